"""Three ways to make one score of many classes, or of many information needs.

Each takes a metric, a `Confusion` for each group, and a column of the groups' names.
"""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, reduce
from typing import Literal

from ..working import Working, column, given, mean, step, total
from . import columns, inputs
from .counts import Confusion, Counts, Matrix, matrix
from .inputs import InputError, Label, Labels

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


AVERAGES = {"macro": macro, "micro": micro, "weighted": weighted}


def averaged(
    metric: OfCounts, y_true: Counts, y_pred: Labels | None, positive: Label, average: str
) -> Working:
    """`metric` averaged over the classes of some labels, or over a list of `Confusion`s."""
    if y_pred is not None and not isinstance(y_true, Confusion | Matrix):
        y_true = inputs.sequence("y_true", y_true)
        if columns.is_indicators(y_true):
            inputs.check_average(average, [*AVERAGES, "samples"], positive)
            return _of_indicators(metric, y_true, y_pred, average)
    inputs.check_average(average, AVERAGES, positive)
    if isinstance(y_true, Confusion):
        raise InputError("average= needs several Confusions in a list, or (y_true, y_pred).")
    if y_pred is not None:
        m = matrix(y_true, y_pred)
        return AVERAGES[average](metric, m.by_class, column("class", map(str, m.classes))).after(m)
    groups = list(inputs.sequence("y_true", y_true))
    if not all(isinstance(group, Confusion) for group in groups):
        raise InputError("y_pred is missing. Pass (y_true, y_pred), or a list of Confusions.")
    return AVERAGES[average](metric, groups, column("need", range(1, len(groups) + 1)))


def _of_indicators(metric: OfCounts, y_true: Labels, y_pred: Labels, average: str) -> Working:
    """Each column is a class. "samples" scores each row instead, and takes the mean."""
    actual, predicted = columns.indicators("y_true", y_true), columns.indicators("y_pred", y_pred)
    inputs.same_length(y_true=actual[0], y_pred=predicted[0])
    names = list(getattr(y_true, "columns", range(len(actual))))
    theirs = list(getattr(y_pred, "columns", ()))
    if len(actual) != len(predicted) or (set(names) == set(theirs) and names != theirs):
        raise InputError("y_true and y_pred must have the same columns, in the same order.")
    if average != "samples":
        pairs = (a.count_pairs(p) for a, p in zip(actual, predicted, strict=True))
        groups = [Matrix(each).against_rest(1) for each in pairs]
        return AVERAGES[average](metric, groups, column("class", map(str, names)))
    rows = (zip(*(each.tolist() for each in side), strict=True) for side in (actual, predicted))
    groups = [Matrix(Counter(each)).against_rest(1) for each in map(zip, *rows)]
    result = macro(metric, groups, column("row", range(1, len(groups) + 1)))
    return result.called(result.name.replace("macro", "mean"))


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
