"""Ways to make one score of many classes, or of many information needs.

Each takes a metric, a `Confusion` for each group, and a column of the groups' names.
"""

from collections.abc import Callable
from functools import lru_cache, reduce
from typing import Literal

from ..working import Working, column, given, mean, step, total
from . import door
from .counts import Confusion
from .inputs import Label, Labels

OfCounts = Callable[[Confusion], Working]
Average = Literal["macro", "micro", "weighted", "samples", "binary"] | None


@lru_cache(1024)
def scored(metric: OfCounts, counts: Confusion) -> Working:
    """Classes with the same counts share one working, so that a thousand classes cost little."""
    return metric(counts)


def macro(metric: OfCounts, groups: list[Confusion], names: Working) -> Working:
    """Score each group, then take the mean."""
    scores = [scored(metric, group) for group in groups]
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
    scores = [scored(metric, group) for group in groups]
    support = column("support", [group.tp + group.fn for group in groups])
    summed = total(support * or_zero(scores), "weighted sum", beside=(names,))
    result = step(
        f"weighted {scores[0].name}",
        summed / total(support),
        unless="there are no actual positives",
    )
    weights = f"Each {names.name} is weighted by its support: its number of actual positives."
    return noting_zeros(result.reads(weights), scores)


def samples(metric: OfCounts, groups: list[Confusion], names: Working) -> Working:
    """Where a row has several labels: score each row, then take the mean."""
    result = macro(metric, groups, names)
    return result.called(result.name.replace("macro", "mean"))


AVERAGES = {"macro": macro, "micro": micro, "weighted": weighted, "samples": samples}


def averaged(
    metric: OfCounts, y_true: door.Counts, y_pred: Labels | None, positive: Label, average: str
) -> Working:
    """`metric` averaged over the classes of some labels, or over a list of `Confusion`s."""
    groups = door.groups(y_true, y_pred, positive, average)
    return AVERAGES[average](metric, groups.counts, groups.names).after(*groups.shown)


def or_zero(scores: list[Working]) -> Working:
    """A column of these scores and their notes, with 0 for any that is undefined."""
    name, distinct = scores[0].name, {id(score): score for score in scores}
    zero = given(name, 0)
    cells = column(name, [zero if score.value != score.value else score for score in scores])
    notes = dict.fromkeys(note for score in distinct.values() for note in score.notes)
    return reduce(Working.noting, notes, cells)


def noting_zeros(result: Working, scores: list[Working]) -> Working:
    undefined = [score for score in scores if score.value != score.value]
    if not undefined:
        return result
    return result.noting(
        f"{scores[0].name} is undefined for {len(undefined)} of the {len(scores)} "
        f"({undefined[0].undefined}), and counts 0 there."
    )


def _counts(groups: list[Confusion]) -> tuple[Working, Working, Working]:
    return (
        column("TP", [group.tp for group in groups]),
        column("FP", [group.fp for group in groups]),
        column("FN", [group.fn for group in groups]),
    )
