"""Accuracy, and the measures that correct it for unequal classes.

Each takes a `Confusion`, or `(y_true, y_pred)` with any number of classes. None of them depends
on which class is called positive; `positive=` pits that class against all the others.
"""

from functools import partial

from ..messages import counted, percent, were
from ..working import Working, column, given, mean, show, sqrt, step, total
from . import door
from .averages import scored
from .classification import recall, specificity
from .counts import Confusion, Matrix
from .declaration import LABELS, declare
from .door import Counts
from .inputs import Label, Labels

EMPTY = "all four counts are 0"

of_classes = partial(
    declare, task="classification", topic="classification", inputs=LABELS, any_classes=True
)


@of_classes(
    "accuracy",
    formula="right decisions / all decisions",
    rewards="It rewards every right decision equally, whatever its class.",
    use="Use it when the classes are about the same size and the errors cost about the same.",
    trap="If 96% of the rows are negative, a model that flags nothing scores 0.96.",
)
def accuracy(y_true: Counts, y_pred: Labels | None = None, *, positive: Label = None) -> Working:
    """The share of all decisions that were right."""
    counts = door.counts_or_matrix(y_true, y_pred, positive)
    if isinstance(counts, Confusion):
        tp, fp, fn, tn = counts.named("TP", "FP", "FN", "TN")
        correct, n = tp + tn, tp + fp + fn + tn
    else:
        correct, n = given("correct", counts.correct), given("n", counts.size)
    result = step("accuracy", correct / n, unless=EMPTY)
    return result.after(counts).reads(f"Of {counted(n, 'decision')}, {were(correct)} right.")


@of_classes(
    "baseline accuracy",
    inputs=LABELS._replace(optional=("predicted",)),
    better="neither",
    formula="rows in the largest class / all rows",
    rewards="It rewards nothing that a model does, because it depends only on the true labels.",
    use="Use it beside accuracy, to see whether the model beats always giving one answer.",
    trap="It describes the data, so a higher baseline does not mean a better model.",
)
def baseline_accuracy(
    y_true: Counts, y_pred: Labels | None = None, *, positive: Label = None
) -> Working:
    """The accuracy of always answering the most common class. It needs no predictions."""
    counts = door.counts_or_matrix(y_true, y_pred, positive, needs_y_pred=False)
    actual = _as_matrix(counts).actual
    most, n = given("largest class", max(actual.values())), given("n", actual.total())
    result = step("baseline accuracy", most / n, unless=EMPTY).reads(
        f"Always answering the most common class gets {show(most)} of {show(n)} right."
    )
    return result.after(counts) if y_pred is not None or counts is y_true else result


@of_classes(
    "balanced accuracy",
    formula="mean of each class's recall",
    rewards="It rewards finding every class, small or large.",
    use="Use it in place of accuracy when the classes differ in size.",
    trap="It can be high while most flags for a rare class are false alarms.",
)
def balanced_accuracy(
    y_true: Counts, y_pred: Labels | None = None, *, positive: Label = None
) -> Working:
    """The mean recall of the classes in `y_true`. Always answering one of two scores 0.5."""
    counts = door.counts_or_matrix(y_true, y_pred, positive)
    m = _as_matrix(counts)
    present = [label for label in m.classes if m.actual[label]]
    if isinstance(counts, Confusion) and len(present) != 1:
        formula = (recall(counts) + specificity(counts)) / 2
    else:
        recalls = column("recall", [scored(recall, c) for c in m.by_class if c.tp + c.fn])
        formula = mean(recalls, beside=(column("class", map(str, present)),))
    result = step("balanced accuracy", formula).after(counts)
    return result.reads(
        f"Recall averages {percent(result)}, with large and small classes counting the same."
    ).noting(
        "A class that never occurs in the truth has no recall, and is left out of the mean.",
        when=0 < len(present) < len(m.classes),
    )


@of_classes(
    "MCC",
    aliases=("Matthews correlation", "Matthews correlation coefficient"),
    low=-1,
    formula="two classes: (TP × TN − FP × FN) / √((TP + FP) × (TP + FN) × (TN + FP) × (TN + FN))",
    rewards="It rewards doing well on the positives and on the negatives at once.",
    use="Use it when the classes differ in size, and none matters more than another.",
    trap="A model that guesses scores about 0, so do not read it as a share of right answers.",
)
def mcc(y_true: Counts, y_pred: Labels | None = None, *, positive: Label = None) -> Working:
    """Matthews correlation between truth and prediction, from −1 to 1."""
    counts = door.counts_or_matrix(y_true, y_pred, positive)
    if isinstance(counts, Confusion):
        tp, fp, fn, tn = counts.named("TP", "FP", "FN", "TN")
        formula = (tp * tn - fp * fn) / sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    else:
        names, actual, predicted = _margins(counts)
        correct, n = given("correct", counts.correct), given("n", counts.size)
        both = total(actual * predicted, "Sap", beside=(names,))
        aa = total(actual**2, "Saa", beside=(names,))
        pp = total(predicted**2, "Spp", beside=(names,))
        formula = (correct * n - both) / sqrt((n**2 - aa) * (n**2 - pp))
    result = step("MCC", formula, unless="the truth or the prediction has only one class")
    return result.after(counts).reads(
        f"The correlation between truth and prediction is {show(result)}. "
        "A perfect model scores 1, and guessing scores about 0."
    )


@of_classes(
    "Cohen's kappa",
    aliases=("kappa",),
    low=-1,
    formula="(accuracy − chance agreement) / (1 − chance agreement)",
    rewards="It rewards agreement beyond what chance would give.",
    use="Use it to compare two sets of labels, such as a person's and a judge model's.",
    trap="When one class is very common, kappa can be low although most labels agree.",
)
def cohen_kappa(y_true: Counts, y_pred: Labels | None = None, *, positive: Label = None) -> Working:
    """How much of the way from chance agreement to perfect agreement the predictions get."""
    counts = door.counts_or_matrix(y_true, y_pred, positive)
    m = _as_matrix(counts)
    names, actual, predicted = _margins(m)
    matches = total(actual * predicted, "chance matches", beside=(names,))
    chance = step("chance", matches / given("n", m.size) ** 2)
    observed = accuracy(counts)
    result = step(
        "kappa",
        (observed - chance) / (1 - chance),
        unless="truth and prediction hold only one class",
    )
    return result.after(counts).reads(
        f"The labels agree on {percent(observed)} of the rows. Guessing each class as often as "
        f"it was predicted would agree on {percent(chance)}."
    )


def _as_matrix(c: Confusion | Matrix) -> Matrix:
    if isinstance(c, Matrix):
        return c
    yes, no = "positive", "negative"
    return Matrix({(yes, yes): c.tp, (yes, no): c.fn, (no, yes): c.fp, (no, no): c.known_tn()})


def _margins(m: Matrix) -> tuple[Working, Working, Working]:
    return (
        column("class", map(str, m.classes)),
        column("actual", [m.actual[label] for label in m.classes]),
        column("predicted", [m.predicted[label] for label in m.classes]),
    )
