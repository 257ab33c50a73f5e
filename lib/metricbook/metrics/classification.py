"""Precision, recall and their kin: how well one class is found, or each class on average.

Each takes a `Confusion`, or `(y_true, y_pred)`. With `average=`, it takes labels of any number of
classes, rows with a 0 or a 1 for each class, or a `Confusion` for each information need.
"""

from functools import partial

from ..messages import counted, were
from ..working import Working, given, show, step
from . import door, inputs
from .averages import Average, averaged
from .declaration import LABELS, declare
from .door import Counts
from .inputs import InputError, Label, Labels

NO_POSITIVES = "there are no positives, actual or predicted"
COUNT_FORM = "With TP = 0, the usual formula has no value, so the count form above is used."

of_decisions = partial(declare, task="classification", topic="classification", inputs=LABELS)


@of_decisions(
    "precision",
    aliases=("PPV", "positive predictive value"),
    formula="TP / (TP + FP)",
    rewards="It rewards being right about the items that are flagged.",
    use="Use it when a false alarm is the costly error, as with a ban or a rejected claim.",
    trap="A model that flags only its surest case can score 1, so guard it with recall.",
)
def precision(
    y_true: Counts, y_pred: Labels | None = None, *, positive: Label = None, average: Average = None
) -> Working:
    """Of what was flagged, the share that was right."""
    if average is not None:
        return averaged(precision, y_true, y_pred, positive, average)
    c = door.counts(y_true, y_pred, positive)
    tp, fp = c.named("TP", "FP")
    result = step("precision", tp / (tp + fp), unless="nothing was flagged")
    return result.after(c).reads(f"Of {c.tp + c.fp} flagged, {were(c.tp)} right.")


@of_decisions(
    "recall",
    aliases=("sensitivity", "TPR", "true positive rate"),
    formula="TP / (TP + FN)",
    rewards="It rewards finding every positive.",
    use="Use it when a miss is the costly error, as in screening, fraud or safety.",
    trap="A model that flags everything scores 1, so guard it with precision.",
)
def recall(
    y_true: Counts, y_pred: Labels | None = None, *, positive: Label = None, average: Average = None
) -> Working:
    """Of what was there, the share that was found. Also called sensitivity, or TPR."""
    if average is not None:
        return averaged(recall, y_true, y_pred, positive, average)
    c = door.counts(y_true, y_pred, positive)
    tp, fn = c.named("TP", "FN")
    result = step("recall", tp / (tp + fn), unless="there are no actual positives")
    return result.after(c).reads(f"Of {counted(c.tp + c.fn, 'positive')}, {were(c.tp)} found.")


@of_decisions(
    "F1",
    aliases=("F-score", "F-measure"),
    formula="2 × precision × recall / (precision + recall)",
    rewards="It rewards precision and recall that are both high.",
    use="Use it when you need one number, and precision and recall matter equally.",
    trap="It ignores TN, and it is not a cost: a model with more errors can have the higher F1.",
)
def f1(
    y_true: Counts, y_pred: Labels | None = None, *, positive: Label = None, average: Average = None
) -> Working:
    """The harmonic mean of precision and recall."""
    if average is not None:
        return averaged(f1, y_true, y_pred, positive, average)
    c = door.counts(y_true, y_pred, positive)
    p, r = precision(c).alone(), recall(c).alone()
    if c.tp == 0:
        tp, fp, fn = c.named("TP", "FP", "FN")
        return _count_form("F1", 2 * tp / (2 * tp + fn + fp)).after(c, p, r)
    result = step("F1", 2 * p * r / (p + r)).after(c)
    return result.reads(f"F1 is the harmonic mean of precision {show(p)} and recall {show(r)}.")


@of_decisions(
    "Fβ",
    example={"beta": 2},
    formula="(1 + β²) × precision × recall / (β² × precision + recall)",
    rewards="It rewards recall more when β is above 1, and precision more when β is below 1.",
    use="Use it when you need one number, and one kind of error is worse than the other.",
    trap="F2 favours recall, but it does not fix how many false alarms one miss is worth.",
)
def fbeta(
    y_true: Counts,
    y_pred: Labels | None = None,
    *,
    beta: float,
    positive: Label = None,
    average: Average = None,
) -> Working:
    """A harmonic mean like F1, in which recall has β² times the weight of precision."""
    b = given("β", inputs.number("beta", beta))
    if b <= 0:
        raise InputError(f"beta is {beta}, but it must be above 0. Try 2 to favour recall.")
    if average is not None:
        return averaged(partial(fbeta, beta=beta), y_true, y_pred, positive, average)
    c = door.counts(y_true, y_pred, positive)
    p, r, name = precision(c).alone(), recall(c).alone(), f"F{show(b)}"
    if c.tp == 0:
        tp, fp, fn = c.named("TP", "FP", "FN")
        found = (1 + b**2) * tp
        return _count_form(name, found / (found + b**2 * fn + fp)).after(c, p, r)
    result = step(name, (1 + b**2) * p * r / (b**2 * p + r)).after(c)
    return result.reads(
        f"{name} is a harmonic mean of precision {show(p)} and recall {show(r)}, "
        f"in which precision has a weight of 1 and recall a weight of {show(b**2)}, which is β²."
    )


@of_decisions(
    "specificity",
    aliases=("TNR", "true negative rate"),
    formula="TN / (TN + FP)",
    rewards="It rewards not flagging the negatives.",
    use="Use it beside recall to show how well negatives are cleared, as medical tests do.",
    trap="When negatives are plentiful, it can be near 1 even if most flags are false alarms.",
)
def specificity(y_true: Counts, y_pred: Labels | None = None, *, positive: Label = None) -> Working:
    """Of the negatives, the share that was left alone."""
    c = door.counts(y_true, y_pred, positive)
    tn, fp = c.named("TN", "FP")
    result = step("specificity", tn / (tn + fp), unless="there are no actual negatives")
    return result.after(c).reads(f"Of {counted(tn + fp, 'negative')}, {were(tn)} left alone.")


@of_decisions(
    "FPR",
    aliases=("FPR", "false positive rate"),
    better="lower",
    formula="FP / (FP + TN)",
    rewards="It rewards flagging few of the negatives.",
    use="Use it when false alarms must stay below a set rate, as in face unlock.",
    trap="When negatives are plentiful, a small rate can still mean many false alarms.",
)
def false_positive_rate(
    y_true: Counts, y_pred: Labels | None = None, *, positive: Label = None
) -> Working:
    """Of the negatives, the share that was flagged: 1 − specificity."""
    c = door.counts(y_true, y_pred, positive)
    tn, fp = c.named("TN", "FP")
    result = step("FPR", fp / (fp + tn), unless="there are no actual negatives")
    return result.after(c).reads(f"Of {counted(fp + tn, 'negative')}, {were(fp)} flagged.")


def _count_form(name: str, formula: Working) -> Working:
    result = step(name, formula, unless=NO_POSITIVES)
    result = result.reads("There is no true positive, so the score is 0.")
    return result.noting(COUNT_FORM, when=not result.undefined)
