"""Metrics of scores, before a threshold is chosen. A row is flagged at or above the threshold."""

import math
from collections.abc import Hashable
from functools import partial
from typing import Any, NamedTuple

from ..messages import counted, were
from ..working import Working, given, show, step, total
from . import door, inputs
from .averages import Average
from .classes import ByClass, over_classes
from .counts import Confusion
from .declaration import LABELS, SCORES, declare
from .inputs import InputError, Labels, Numbers
from .short import Column

Array = Any  # a NumPy array

PRICES = {"fp_cost": 1, "fn_cost": 20}

of_scores = partial(declare, task="scoring", topic="thresholds", inputs=SCORES)


class RocCurve(NamedTuple):
    """One point per threshold, from flagging nothing (inf) down to flagging everything."""

    fpr: Array
    tpr: Array
    thresholds: Array


class PrCurve(NamedTuple):
    """One point per distinct score, highest first."""

    precision: Array
    recall: Array
    thresholds: Array


@of_scores(
    "ROC-AUC",
    aliases=("AUC", "AUROC", "area under the ROC curve"),
    formula="(positive-negative pairs in the right order + tied pairs / 2) / all such pairs",
    rewards="It rewards scoring the positives above the negatives. Guessing gives about 0.5.",
    use="Use it to compare models before a threshold is chosen.",
    trap="When positives are rare, it can be high while most flags are false alarms.",
)
def roc_auc(
    y_true: Labels,
    scores: Numbers,
    *,
    positive: Hashable = None,
    labels: Labels | None = None,
    average: Average = None,
) -> Working:
    """The chance that a random positive outscores a random negative; a tie counts half.

    With a column for each of several classes, it is the mean of each class against the rest.
    """
    data = door.scores_or_classes("scores", y_true, scores, positive, labels, average)
    if isinstance(data, ByClass):
        return over_classes(roc_auc, data, positive, average, symmetric=True)
    positives, negatives = _by_class(*data)
    below = negatives.count_below(positives).backwards().named("negatives below")
    wins = total(below, "wins", beside=(positives.backwards().named("positive's score"),))
    not_above = total(negatives.count_below(positives, "right").named("negatives not above"))
    ties = given("ties", not_above.value - wins.value)
    pairs = step("pairs", given("positives", len(positives)) * given("negatives", len(negatives)))
    result = step("AUC", (wins + ties / 2) / pairs, unless="y_true has only one class")
    tied = f", and {were(ties)} tied" if ties else ""
    return result.reads(
        f"Of {counted(pairs, 'pair')} of a positive and a negative, "
        f"{were(wins)} in the right order{tied}."
    ).noting("A tied pair counts half.", when=ties)


@of_scores(
    "PR-AUC",
    aliases=("AUPRC",),
    formula="Σ (rise in recall × precision), over the thresholds",
    rewards="It rewards keeping precision high as more of the positives are found.",
    use="Use it to compare models before a threshold is chosen, when positives are rare.",
    trap="It depends on the share of positives, so compare it only on the same data.",
)
def pr_auc(
    y_true: Labels,
    scores: Numbers,
    *,
    positive: Hashable = None,
    labels: Labels | None = None,
    average: Average = None,
) -> Working:
    """The area under the precision-recall steps, also called average precision.

    Each positive adds an equal step of recall, at the precision reached when it is flagged.
    Joining the points with straight lines (the trapezoid rule) gives a different number.
    """
    data = door.scores_or_classes("scores", y_true, scores, positive, labels, average)
    if isinstance(data, ByClass):
        return over_classes(pr_auc, data, positive, average)
    positives, negatives = _by_class(*data)
    tp = _at_least(positives, positives).named("TP")
    fp = _at_least(negatives, positives).named("FP")
    score = positives.backwards().named("positive's score")
    precisions = total(step("precision", tp / (tp + fp)), beside=(score,))
    area = precisions / given("positives", len(positives))
    if len(positives) == 0 or len(negatives) == 0:
        area = Working(math.nan)
    result = step("PR-AUC", area, unless="y_true has only one class")
    prevalence = len(positives) / (len(positives) + len(negatives))
    return result.reads(
        f"As the threshold falls past each positive, precision averages {show(result)}. "
        f"Flagging everything has a precision of {show(prevalence)}."
    ).noting(
        "The area is a sum of rectangles (the step sum), not of trapezoids. "
        "Tied scores share one rectangle.",
        when=not result.undefined,
    )


@of_scores(
    "ROC curve",
    aliases=("ROC", "receiver operating characteristic"),
    better=None,
    formula="recall against FPR, at every threshold",
    rewards="A good model's curve passes near the top left corner.",
    use="Use it to see how much recall you get at each false positive rate.",
    trap="When positives are rare, even a low FPR can mean more false alarms than true flags.",
)
def roc_curve(y_true: Labels, scores: Numbers, *, positive: Hashable = None) -> RocCurve:
    """False and true positive rates at every threshold."""
    thresholds, tp, fp = _curve(*door.scores(y_true, scores, positive))
    positives, negatives = tp[-1], fp[-1]
    return RocCurve(fpr=fp / negatives, tpr=tp / positives, thresholds=thresholds)


@of_scores(
    "precision-recall curve",
    better=None,
    formula="precision against recall, at every threshold",
    rewards="A good model's curve passes near the top right corner.",
    use="Use it to see how much precision you give up for more recall.",
    trap="Joining its points with straight lines gives an area that differs from PR-AUC.",
)
def pr_curve(y_true: Labels, scores: Numbers, *, positive: Hashable = None) -> PrCurve:
    """Precision and recall at every threshold that flags something."""
    thresholds, tp, fp = (values[1:] for values in _curve(*door.scores(y_true, scores, positive)))
    return PrCurve(precision=tp / (tp + fp), recall=tp / tp[-1], thresholds=thresholds)


@of_scores(
    "expected cost",
    inputs=LABELS,
    high=math.inf,
    better="lower",
    example=PRICES,
    formula="(FP × cost of a false alarm + FN × cost of a miss) / all decisions",
    rewards="It rewards avoiding each kind of error in proportion to its price.",
    use="Use it when you can put a price on a false alarm and on a miss.",
    trap="The cheapest model can change when the prices or the share of positives change.",
)
def expected_cost(
    y_true: Confusion | Labels,
    scores: Numbers | None = None,
    *,
    fp_cost: float,
    fn_cost: float,
    threshold: float | None = None,
    positive: Hashable = None,
) -> Working:
    """The mean cost of a decision, once a false alarm and a miss each have a price.

    It takes a `Confusion`, or `(y_true, scores)` and a threshold, or `(y_true, y_pred)`.
    """
    c = door.counts(y_true, scores, positive, threshold)
    per_alarm, per_miss = _prices(fp_cost, fn_cost)
    cost = step("total cost", given("FP", c.fp) * per_alarm + given("FN", c.fn) * per_miss)
    n = given("n", c.tp + c.fp + c.fn + c.known_tn())
    result = step("expected cost", cost / n, unless="all four counts are 0")
    return result.after(c).reads(
        f"{counted(c.fp, 'false alarm')} and {counted(c.fn, 'miss', 'misses')} "
        f"cost {show(cost)} in all, or {show(result)} per decision."
    )


@of_scores(
    "best threshold",
    low=-math.inf,
    high=math.inf,
    better=None,
    example=PRICES,
    formula="the threshold with the lowest expected cost",
    rewards="It tends to fall when a miss costs more, and to rise when a false alarm does.",
    use="Use it to choose the threshold to ship, once both errors have a price.",
    trap="Its cost looks too low on the data that chose it, so measure that on other data.",
)
def best_threshold(
    y_true: Labels, scores: Numbers, *, fp_cost: float, fn_cost: float, positive: Hashable = None
) -> Working:
    """The threshold with the lowest cost: the highest of equals, or inf to flag nothing."""
    per_alarm, per_miss = _prices(fp_cost, fn_cost)
    thresholds, tp, fp = _sweep(*door.scores(y_true, scores, positive))
    fn = tp.each(lambda tp, positives: positives - tp, tp.cells[-1])
    costs = fp.each(lambda fp, fn, a, b: fp * a + fn * b, fn, per_alarm.value, per_miss.value)
    best = costs.first_least()
    alarms, negatives = fp.cells[best], fp.cells[-1]
    c = Confusion(tp=tp.cells[best], fp=alarms, fn=fn.cells[best], tn=negatives - alarms)
    result = given("best threshold", thresholds.cells[best])
    policy = "flag nothing" if best == 0 else f"flag the scores from {float(result)} up"
    return result.after(expected_cost(c, fp_cost=fp_cost, fn_cost=fn_cost)).reads(
        f"Of {len(thresholds)} possible thresholds, the cheapest on this data is to {policy}."
    )


def _prices(fp_cost: float, fn_cost: float) -> tuple[Working, Working]:
    return (
        given("FP cost", inputs.number("fp_cost", fp_cost, low=0)),
        given("FN cost", inputs.number("fn_cost", fn_cost, low=0)),
    )


def _by_class(actual: Column, scores: Column) -> list[Column]:
    """The scores of the positives and of the negatives, each from low to high."""
    if hasattr(scores, "running"):  # a bootstrap passes the two classes, sorted once for all draws
        return [actual, scores]
    return [scores.sorted_where(actual), scores.sorted_where(actual.equals(False))]


def _at_least(scores: Column, thresholds: Column) -> Column:
    """How many scores each threshold flags, from the highest threshold down."""
    return scores.count_below(thresholds).each(lambda below: len(scores) - below).backwards()


def _sweep(actual: Column, scores: Column) -> list[Column]:
    """Every threshold that makes a difference, highest first, with its TP and FP."""
    positives, negatives = _by_class(actual, scores)
    cuts = positives.thresholds(negatives)
    return [cuts.backwards(), _at_least(positives, cuts), _at_least(negatives, cuts)]


def _curve(actual: Column, scores: Column) -> list[Array]:
    """The sweep as arrays, to be plotted."""
    import numpy as np

    thresholds, tp, fp = (np.asarray(c.cells, float) for c in _sweep(actual, scores))
    if tp[-1] == 0 or fp[-1] == 0:
        raise InputError("y_true has only one class. A curve needs positives and negatives.")
    return [thresholds, tp, fp]
