"""Mistakes in making one score of many groups: classes, information needs or slices.

`name` is the metric that was asked for.
"""

from metricbook.working import Working, given, mean, step, total
from metricbook.working.rows import length, row
from metricdrill.questions.mistake import Slip, Slips

from ...catalogue import slip


def micro_instead(name: str, hits: Working, sizes: Working) -> Slip:
    return slip("micro-not-macro", total(hits) / total(sizes), name)


def macro_instead(name: str, scores: Working) -> Slip:
    return slip("macro-not-micro", mean(scores), name)


def weighted_instead(name: str, scores: Working, sizes: Working) -> Slip:
    return slip("weighted-not-macro", total(sizes * scores) / total(sizes), name)


def one_only(id: str, name: str, scores: Working) -> list[Slip]:
    """The lowest and the highest score, each taken for the average."""
    each = sorted(row(scores, i).value for i in range(length(scores)))
    lowest, highest = given("lowest score", each[0]), given("highest score", each[-1])
    return [slip(id, lowest, name), slip(id, highest, name)]


def _of_any_macro(
    name: str, scores: Working, hits: Working, actual: Working, predicted: Working
) -> list[Slip]:
    n = given("items", sum(actual.cells))
    return [
        slip("macro-both-errors", mean(hits / (actual + predicted - hits)), name),
        slip("macro-counts-tn", mean((n - actual - predicted + 2 * hits) / n), name),
        slip("macro-over-everything", mean(hits / n), name),
        *one_only("one-class-only", name, scores),
    ]


# Every slip of one metric, the likeliest first.


def of_macro_rate(
    name: str, hits: Working, actual: Working, predicted: Working, by_column: bool
) -> Slips:
    totals, others = (predicted, actual) if by_column else (actual, predicted)
    scores = hits / totals
    slips = [
        micro_instead(name, hits, totals),
        slip("class-totals-swapped", mean(hits / others), name),
        slip("scores-not-averaged", total(scores), name),
    ]
    extra_slips = [weighted_instead(name, scores, actual)] if by_column else []
    extra_slips += _of_any_macro(name, scores, hits, actual, predicted)
    return slips, extra_slips


def of_macro_f1(name: str, hits: Working, actual: Working, predicted: Working) -> Slips:
    scores = step("F1", 2 * hits / (actual + predicted))
    pooled = 2 * total(hits) / (total(actual) + total(predicted))
    slips = [
        slip("micro-not-macro", pooled, name),
        slip("scores-not-averaged", total(scores), name),
    ]
    p = step("macro precision", mean(hits / predicted))
    r = step("macro recall", mean(hits / actual))
    extra_slips = [
        weighted_instead(name, scores, actual),
        slip("f1-of-macro-averages", 2 * p * r / (p + r), name),
        slip("f1-two-dropped", mean(hits / (actual + predicted)), name),
        slip("macro-of-one-rate", r),
        slip("macro-of-one-rate", p),
        *_of_any_macro(name, scores, hits, actual, predicted),
    ]
    return slips, extra_slips


def of_micro_f1(name: str, hits: Working, actual: Working, predicted: Working) -> Slips:
    right, classes = given("right", sum(hits.cells)), given("classes", length(hits))
    errors = given("errors", sum(actual.cells) - sum(hits.cells))
    scores = step("F1", 2 * hits / (actual + predicted))
    slips = [
        macro_instead(name, scores),
        slip("micro-errors-twice", right / (right + 2 * errors), name),
        slip("micro-counts-tn", 1 - 2 * errors / (classes * (right + errors)), name),
    ]
    extra_slips = [
        macro_instead(name, step("recall", hits / actual)),
        slip("micro-errors-once", 2 * right / (2 * right + errors), name),
        slip("f1-two-dropped", right / (2 * right + 2 * errors), name),
        *one_only("one-class-only", name, scores),
    ]
    return slips, extra_slips
