"""Three ways to make one score of many classes, or of many information needs.

Each takes a metric, a `Confusion` for each group, and a column of the groups' names.
"""

from collections.abc import Callable
from functools import reduce
from typing import Literal

from ..working import Working, column, given, mean, step, total
from . import inputs
from .counts import Confusion, Counts, matrix
from .inputs import InputError, Label, Labels

OfCounts = Callable[[Confusion], Working]
Average = Literal["macro", "micro", "weighted"] | None


def macro(metric: OfCounts, groups: list[Confusion], names: Working) -> Working:
    """Score each group, then take the mean."""
    scores = [metric(group) for group in groups]
    name = scores[0].name
    result = step(f"macro {name}", mean(or_zero(scores), beside=(names, *_counts(groups))))
    result = result.reads(f"Each {names.name} counts the same, however small it is.")
    return noting_zeros(result, scores).noting(
        f"This is the mean of each {names.name}'s {name}, "
        f"not the {name} of macro precision and macro recall.",
        when=name not in ("precision", "recall") and len(groups) > 1,
    )


def micro(metric: OfCounts, groups: list[Confusion], names: Working) -> Working:
    """Pool the counts, then score once."""
    tp, fp, fn = (total(counts, f"pooled {counts.name}") for counts in _counts(groups))
    pooled = metric(Confusion(tp=int(tp), fp=int(fp), fn=int(fn)))
    result = pooled.alone(f"micro {pooled.name}").after(tp, fp, fn)
    return result.reads(f"The counts are added up first, so a large {names.name} matters more.")


def weighted(metric: OfCounts, groups: list[Confusion], names: Working) -> Working:
    """Score each group, then weigh each score by the group's actual positives."""
    scores = [metric(group) for group in groups]
    support = column("support", [group.tp + group.fn for group in groups])
    summed = total(support * or_zero(scores), "weighted sum", beside=(names,))
    result = step(
        f"weighted {scores[0].name}",
        summed / total(support),
        unless="there are no actual positives",
    )
    weights = f"Each {names.name} is weighted by its support: its number of actual positives."
    return noting_zeros(result.reads(weights), scores)


AVERAGES = {"macro": macro, "micro": micro, "weighted": weighted}


def averaged(
    metric: OfCounts, y_true: Counts, y_pred: Labels | None, positive: Label, average: str
) -> Working:
    """`metric` averaged over the classes of some labels, or over a list of `Confusion`s."""
    inputs.one_of("average", average, AVERAGES)
    if positive is not None:
        raise InputError("average= treats each class as positive in turn. Leave out positive=.")
    if isinstance(y_true, Confusion):
        raise InputError("average= needs several Confusions in a list, or (y_true, y_pred).")
    if y_pred is not None:
        m = matrix(y_true, y_pred)
        groups = [m.against_rest(label) for label in m.classes]
        return AVERAGES[average](metric, groups, column("class", map(str, m.classes))).after(m)
    groups = list(inputs.sequence("y_true", y_true))
    if not all(isinstance(group, Confusion) for group in groups):
        raise InputError("y_pred is missing. Pass (y_true, y_pred), or a list of Confusions.")
    return AVERAGES[average](metric, groups, column("need", range(1, len(groups) + 1)))


def or_zero(scores: list[Working]) -> Working:
    """A column of these scores and their notes, with 0 for any that is undefined."""
    name = scores[0].name
    cells = column(name, [given(name, 0) if score.undefined else score for score in scores])
    notes = dict.fromkeys(note for score in scores for note in score.notes)
    return reduce(Working.noting, notes, cells)


def noting_zeros(result: Working, scores: list[Working]) -> Working:
    reasons = [score.undefined for score in scores if score.undefined]
    if not reasons:
        return result
    return result.noting(
        f"{scores[0].name} is undefined for {len(reasons)} of the {len(scores)} "
        f"({reasons[0]}), and counts 0 there."
    )


def _counts(groups: list[Confusion]) -> tuple[Working, Working, Working]:
    return (
        column("TP", [group.tp for group in groups]),
        column("FP", [group.fp for group in groups]),
        column("FN", [group.fn for group in groups]),
    )
