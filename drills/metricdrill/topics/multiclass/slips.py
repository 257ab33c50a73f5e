"""Mistakes in making one score of many groups: classes, information needs or slices.

`name` is the metric that was asked for.
"""

from metricbook import Working
from metricbook.working import mean, step, total

from ...mistakes import Slip, slip


def micro_instead(name: str, hits: Working, sizes: Working) -> Slip:
    return slip("micro-not-macro", total(hits) / total(sizes), name)


def macro_instead(name: str, scores: Working) -> Slip:
    return slip("macro-not-micro", mean(scores), name)


def not_averaged(name: str, scores: Working) -> Slip:
    return slip("scores-not-averaged", total(scores), name)


def weighted_instead(name: str, scores: Working, sizes: Working) -> Slip:
    return slip("weighted-not-macro", total(sizes * scores) / total(sizes), name)


def f1_of_macros(hits: Working, actual: Working, predicted: Working) -> Slip:
    p, r = (
        step("macro precision", mean(hits / predicted)),
        step("macro recall", mean(hits / actual)),
    )
    return slip("f1-of-macro-averages", 2 * p * r / (p + r), "macro F1")


def counts_true_negatives(right: Working, errors: Working, classes: Working) -> Slip:
    return slip("micro-counts-tn", 1 - 2 * errors / (classes * (right + errors)), "micro F1")


def whole_matrix(hits: Working, actual: Working) -> Slip:
    return slip("whole-matrix", total(hits) / total(actual), "accuracy")
