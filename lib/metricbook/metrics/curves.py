"""Metrics of scores, before a threshold is chosen. A row is flagged at or above the threshold."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Hashable
from functools import partial
from typing import Any, Literal, NamedTuple

from ..working import Value, Working, column, given, show, step, total
from . import inputs
from .classification import as_confusion
from .counts import Confusion, confusion
from .declaration import LABELS, SCORES, declare
from .inputs import Cells, InputError, Labels, Numbers
from .words import counted, were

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
    aliases=("auc", "auroc"),
    formula="(positive-negative pairs in the right order + tied pairs / 2) / all such pairs",
    rewards="It rewards giving the positives higher scores than the negatives.",
    use="Use it to compare models before a threshold is chosen.",
    trap="When positives are rare, it can be high while most flags are false alarms.",
)
def roc_auc(y_true: Labels, scores: Numbers, *, positive: Hashable = None) -> Working:
    """The chance that a random positive outscores a random negative; a tie counts half."""
    positives, negatives = _by_class(y_true, scores, positive)
    below = _count(negatives, "left", positives)
    wins = total(
        column("negatives below", below[::-1]),
        "wins",
        beside=(column("positive's score", positives[::-1]),),
    )
    not_above = total(column("", _count(negatives, "right", positives)))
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
    aliases=("auprc",),
    formula="Σ (rise in recall × precision), over the thresholds",
    rewards="It rewards keeping precision high as more of the positives are found.",
    use="Use it to compare models before a threshold is chosen, when positives are rare.",
    trap="It moves with the share of positives, so it does not compare across data sets.",
)
def pr_auc(y_true: Labels, scores: Numbers, *, positive: Hashable = None) -> Working:
    """The area under the precision-recall steps, also called average precision.

    Each positive adds an equal step of recall, at the precision reached when it is flagged.
    Joining the points with straight lines (the trapezoid rule) gives a different number.
    """
    positives, negatives = _by_class(y_true, scores, positive)
    tp = column("TP", _at_least(positives, positives)[::-1])
    fp = column("FP", _at_least(negatives, positives)[::-1])
    precisions = total(
        step("precision", tp / (tp + fp)), beside=(column("positive's score", positives[::-1]),)
    )
    area = precisions / given("positives", len(positives))
    if len(positives) == 0 or len(negatives) == 0:
        area = Working(math.nan)
    result = step("PR-AUC", area, unless="y_true has only one class")
    prevalence = len(positives) / (len(positives) + len(negatives))
    return result.reads(
        f"As the threshold falls past each positive, precision averages {show(result)}; "
        f"flagging everything gives {show(prevalence)}."
    ).noting(
        "This is the step sum, not the trapezoid. Tied scores form one step.",
        when=not result.undefined,
    )


@of_scores(
    "ROC curve",
    better=None,
    formula="recall against FPR, at every threshold",
    rewards="A good model's curve passes near the top left corner.",
    use="Use it to see how much recall you get at each false positive rate.",
    trap="When positives are rare, a small step to the right is many false alarms.",
)
def roc_curve(y_true: Labels, scores: Numbers, *, positive: Hashable = None) -> RocCurve:
    """False and true positive rates at every threshold."""
    thresholds, tp, fp = _curve(y_true, scores, positive)
    return RocCurve(fp / fp[-1], tp / tp[-1], thresholds)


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
    thresholds, tp, fp = (values[1:] for values in _curve(y_true, scores, positive))
    return PrCurve(tp / (tp + fp), tp / tp[-1], thresholds)


@of_scores(
    "expected cost",
    inputs=LABELS,
    high=math.inf,
    better="lower",
    example=PRICES,
    formula="(FP × cost of a false alarm + FN × cost of a miss) / all decisions",
    rewards="It rewards avoiding each kind of error in proportion to its price.",
    use="Use it when you can put a price on a false alarm and on a miss.",
    trap="It holds only for these prices and this share of positives.",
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
    if isinstance(y_true, Confusion) or threshold is None:
        if threshold is not None:
            raise InputError("A Confusion is already counted. Pass it without threshold.")
        c = as_confusion(y_true, scores, positive)
    elif scores is None:
        raise InputError("scores is missing. Pass (y_true, scores) with a threshold.")
    else:
        c = confusion(y_true, scores, threshold=threshold, positive=positive)
    per_alarm, per_miss = _prices(fp_cost, fn_cost)
    cost = step("total cost", given("FP", c.fp) * per_alarm + given("FN", c.fn) * per_miss)
    n = given("n", c.tp + c.fp + c.fn + c.known_tn())
    result = step("expected cost", cost / n, unless="all four counts are 0")
    return result.after(c).reads(
        f"{counted(c.fp, 'false alarm')} and {counted(c.fn, 'miss', 'misses')} "
        f"cost {show(cost)} in all, or {show(result)} a decision."
    )


@of_scores(
    "best threshold",
    low=-math.inf,
    high=math.inf,
    better=None,
    example=PRICES,
    formula="the threshold with the lowest expected cost",
    rewards="It moves down when a miss costs more, and up when a false alarm costs more.",
    use="Use it to choose the threshold to ship, once both errors have a price.",
    trap="It is fitted to this data, so measure its cost on other data.",
)
def best_threshold(
    y_true: Labels, scores: Numbers, *, fp_cost: float, fn_cost: float, positive: Hashable = None
) -> Working:
    """The threshold with the lowest cost: the highest of equals, or inf to flag nothing."""
    per_alarm, per_miss = _prices(fp_cost, fn_cost)
    thresholds, tp, fp = _sweep(y_true, scores, positive)
    best = _cheapest(tp, fp, per_alarm.value, per_miss.value)
    c = Confusion(tp=tp[best], fp=fp[best], fn=tp[-1] - tp[best], tn=fp[-1] - fp[best])
    result = given("best threshold", thresholds[best])
    policy = "Flagging nothing" if best == 0 else f"Flagging from {float(result)} up"
    return result.after(expected_cost(c, fp_cost=fp_cost, fn_cost=fn_cost)).reads(
        f"{policy} is cheapest on this data, of {len(thresholds)} possible thresholds."
    )


def _prices(fp_cost: float, fn_cost: float) -> tuple[Working, Working]:
    return (
        given("FP cost", inputs.number("fp_cost", fp_cost, low=0)),
        given("FN cost", inputs.number("fn_cost", fn_cost, low=0)),
    )


def _cheapest(tp: Cells, fp: Cells, per_alarm: Value, per_miss: Value) -> int:
    """The first point of a sweep with the lowest cost."""
    if isinstance(tp, list):
        return min(range(len(tp)), key=lambda i: fp[i] * per_alarm + (tp[-1] - tp[i]) * per_miss)
    costs = fp * float(per_alarm) + (tp[-1] - tp) * float(per_miss)
    return int((costs <= costs.min() * (1 + 1e-12)).argmax())  # rounding must not break a tie


def _by_class(y_true: Labels, scores: Numbers, positive: Hashable) -> tuple[Cells, Cells]:
    """The scores of the positives and of the negatives, each from low to high."""
    flags, values = inputs.is_positive(y_true, positive), inputs.numbers("scores", scores)
    inputs.same_length(y_true=flags, scores=values)
    if isinstance(values, list):
        rows = sorted(zip(values, flags, strict=True))
        return [s for s, flag in rows if flag], [s for s, flag in rows if not flag]
    positives, negatives = values.compress(flags), values.compress(~flags)
    positives.sort()
    negatives.sort()
    return positives, negatives


def _count(ordered: Cells, side: Literal["left", "right"], thresholds: Cells) -> Cells:
    """How many of `ordered` are below each threshold; from the right, below or equal to it."""
    if isinstance(ordered, list):
        bisect = bisect_left if side == "left" else bisect_right
        return [bisect(ordered, threshold) for threshold in thresholds]
    return ordered.searchsorted(thresholds, side)


def _at_least(ordered: Cells, thresholds: Cells) -> Cells:
    below = _count(ordered, "left", thresholds)
    return [len(ordered) - n for n in below] if isinstance(below, list) else len(ordered) - below


def _sweep(y_true: Labels, scores: Numbers, positive: Hashable) -> tuple[Cells, Cells, Cells]:
    """Every threshold that makes a difference, highest first, with its TP and FP."""
    positives, negatives = _by_class(y_true, scores, positive)
    if isinstance(positives, list):
        thresholds: Cells = sorted({*positives, *negatives, math.inf})
    else:
        import numpy as np

        thresholds = np.unique(np.concatenate([positives, negatives, [math.inf]]))
    tp, fp = _at_least(positives, thresholds), _at_least(negatives, thresholds)
    return thresholds[::-1], tp[::-1], fp[::-1]


def _curve(y_true: Labels, scores: Numbers, positive: Hashable) -> list[Array]:
    """The sweep as arrays, to be plotted."""
    import numpy as np

    thresholds, tp, fp = _sweep(y_true, scores, positive)
    if tp[-1] == 0 or fp[-1] == 0:
        raise InputError("y_true has only one class. A curve needs positives and negatives.")
    return [np.asarray(cells, float) for cells in (thresholds, tp, fp)]
