"""Precision, recall and their kin: how well one class is found, or each class on average.

Each takes a `Confusion`, or `(y_true, y_pred)`. With `average=`, it takes labels of any number of
classes, or a list with a `Confusion` for each information need.
"""

from collections.abc import Hashable
from functools import partial
from typing import Literal

from ..working import Working, column, given, show, step
from . import inputs
from .averages import AVERAGES, Metric
from .counts import Confusion, confusion, matrix
from .declaration import LABELS, declare
from .inputs import InputError, Labels
from .words import counted, were

Counts = Confusion | Labels
Average = Literal["macro", "micro", "weighted"] | None

of_decisions = partial(declare, task="classification", topic="classification", inputs=LABELS)


@of_decisions(
    "precision",
    aliases=("ppv", "positive_predictive_value"),
    formula="TP / (TP + FP)",
    rewards="It rewards raising few false alarms.",
    use="Use it when a false alarm is the costly error, as with a ban or a rejected claim.",
    trap="A model that flags only its surest case can score 1, so guard it with recall.",
)
def precision(
    y_true: Counts,
    y_pred: Labels | None = None,
    *,
    positive: Hashable = None,
    average: Average = None,
) -> Working:
    """Of what was flagged, the share that was right."""
    return _score(_precision, y_true, y_pred, positive, average)


@of_decisions(
    "recall",
    aliases=("sensitivity", "tpr", "true_positive_rate"),
    formula="TP / (TP + FN)",
    rewards="It rewards finding every positive.",
    use="Use it when a miss is the costly error, as in screening, fraud or safety.",
    trap="A model that flags everything scores 1, so guard it with precision.",
)
def recall(
    y_true: Counts,
    y_pred: Labels | None = None,
    *,
    positive: Hashable = None,
    average: Average = None,
) -> Working:
    """Of what was there, the share that was found. Also called sensitivity, or TPR."""
    return _score(_recall, y_true, y_pred, positive, average)


@of_decisions(
    "F1",
    formula="2 × precision × recall / (precision + recall)",
    rewards="It rewards precision and recall that are both high.",
    use="Use it when you need one number, and precision and recall matter equally.",
    trap="It is not a cost: a model that makes more errors can have the higher F1.",
)
def f1(
    y_true: Counts,
    y_pred: Labels | None = None,
    *,
    positive: Hashable = None,
    average: Average = None,
) -> Working:
    """The harmonic mean of precision and recall.

    Macro-F1 is the mean of each class's F1. Some texts take the F1 of the two macro averages.
    """
    return _score(_f1, y_true, y_pred, positive, average)


@of_decisions(
    "Fβ",
    example={"beta": 2},
    formula="(1 + β²) × precision × recall / (β² × precision + recall)",
    rewards="It rewards recall more when β is above 1, and precision more when β is below 1.",
    use="Use it when you need one number, and one kind of error is worse than the other.",
    trap="β² is the weight of recall in a harmonic mean. It is not the price of a miss.",
)
def fbeta(
    y_true: Counts,
    y_pred: Labels | None = None,
    *,
    beta: float,
    positive: Hashable = None,
    average: Average = None,
) -> Working:
    """A harmonic mean like F1, in which recall has β² times the weight of precision."""
    weight = given("β", inputs.number("beta", beta))
    if weight <= 0:
        raise InputError(f"beta is {beta}, but it must be above 0. Try 2 to favour recall.")
    return _score(partial(_fbeta, beta=weight), y_true, y_pred, positive, average)


@of_decisions(
    "specificity",
    aliases=("tnr", "true_negative_rate"),
    formula="TN / (TN + FP)",
    rewards="It rewards leaving the negatives alone.",
    use="Use it beside recall, as medical tests do.",
    trap="When negatives are plentiful, it stays near 1 even if most flags are false alarms.",
)
def specificity(
    y_true: Counts, y_pred: Labels | None = None, *, positive: Hashable = None
) -> Working:
    """Of the negatives, the share that was left alone."""
    c = as_confusion(y_true, y_pred, positive)
    tn, fp = given("TN", c.known_tn()), given("FP", c.fp)
    result = step("specificity", tn / (tn + fp), unless="there are no actual negatives")
    return result.after(c).reads(f"Of {counted(tn + fp, 'negative')}, {were(tn)} left alone.")


@of_decisions(
    "FPR",
    aliases=("fpr",),
    better="lower",
    formula="FP / (FP + TN)",
    rewards="It rewards flagging few of the negatives.",
    use="Use it when false alarms must stay below a set rate, as in face unlock.",
    trap="When negatives are plentiful, a small rate can still mean many false alarms.",
)
def false_positive_rate(
    y_true: Counts, y_pred: Labels | None = None, *, positive: Hashable = None
) -> Working:
    """Of the negatives, the share that was flagged: 1 − specificity."""
    c = as_confusion(y_true, y_pred, positive)
    tn, fp = given("TN", c.known_tn()), given("FP", c.fp)
    result = step("FPR", fp / (fp + tn), unless="there are no actual negatives")
    return result.after(c).reads(f"Of {counted(fp + tn, 'negative')}, {were(fp)} flagged.")


def _precision(c: Confusion) -> Working:
    tp, fp = given("TP", c.tp), given("FP", c.fp)
    result = step("precision", tp / (tp + fp), unless="nothing was flagged")
    return result.reads(f"Of {c.tp + c.fp} flagged, {were(c.tp)} right.")


def _recall(c: Confusion) -> Working:
    tp, fn = given("TP", c.tp), given("FN", c.fn)
    result = step("recall", tp / (tp + fn), unless="there are no actual positives")
    return result.reads(f"Of {counted(c.tp + c.fn, 'positive')}, {were(c.tp)} found.")


def _f1(c: Confusion) -> Working:
    p, r = _precision(c), _recall(c)
    if c.tp == 0:
        tp, fp, fn = given("TP", c.tp), given("FP", c.fp), given("FN", c.fn)
        return _count_form("F1", 2 * tp / (2 * tp + fn + fp)).after(p, r)
    result = step("F1", 2 * p * r / (p + r))
    return result.reads(f"F1 is the harmonic mean of precision {show(p)} and recall {show(r)}.")


def _fbeta(c: Confusion, beta: Working) -> Working:
    p, r, name = _precision(c), _recall(c), f"F{show(beta)}"
    if c.tp == 0:
        tp, fp, fn = given("TP", c.tp), given("FP", c.fp), given("FN", c.fn)
        hits = (1 + beta**2) * tp
        return _count_form(name, hits / (hits + beta**2 * fn + fp)).after(p, r)
    result = step(name, (1 + beta**2) * p * r / (beta**2 * p + r))
    return result.reads(
        f"{name} is a harmonic mean of precision {show(p)} and recall {show(r)}, "
        f"in which precision has a weight of 1 and recall a weight of β², or {show(beta**2)}."
    )


def _count_form(name: str, formula: Working) -> Working:
    result = step(name, formula, unless="there are no positives, actual or predicted")
    return result.reads("There is no true positive, so the score is 0.").noting(
        "With TP = 0 the formula in precision and recall has no value, so the count form is used.",
        when=not result.undefined,
    )


def as_confusion(y_true: Counts, y_pred: Labels | None, positive: Hashable) -> Confusion:
    """The counts, whichever way they were passed."""
    if not isinstance(y_true, Confusion):
        return confusion(y_true, required(y_pred), positive=positive)
    if y_pred is not None or positive is not None:
        raise InputError("A Confusion is already counted. Pass it without y_pred or positive.")
    return y_true


def required(y_pred: Labels | None) -> Labels:
    if y_pred is None:
        raise InputError(
            "y_pred is missing. Pass (y_true, y_pred), or one Confusion. "
            "Precision, recall and F also take a list of Confusions, with average=."
        )
    return y_pred


def _score(
    metric: Metric, y_true: Counts, y_pred: Labels | None, positive: Hashable, average: Average
) -> Working:
    if average is None:
        c = as_confusion(y_true, y_pred, positive)
        return metric(c).after(c)

    inputs.one_of("average", average, AVERAGES)
    if positive is not None:
        raise InputError("average= treats each class as positive in turn. Leave out positive=.")
    if isinstance(y_true, Confusion):
        raise InputError("average= needs several Confusions in a list, or (y_true, y_pred).")
    if y_pred is not None:
        counts = matrix(y_true, y_pred)
        groups = [counts.against_rest(label) for label in counts.classes]
        return AVERAGES[average](metric, groups, column("class", map(str, counts.classes))).after(
            counts
        )
    groups = list(inputs.sequence("y_true", y_true))
    if not all(isinstance(group, Confusion) for group in groups):
        raise InputError("y_pred is missing. Pass (y_true, y_pred), or a list of Confusions.")
    return AVERAGES[average](metric, groups, column("need", range(1, len(groups) + 1)))
