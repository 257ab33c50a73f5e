"""Mistakes in making one score of many groups: classes, information needs or slices.

`name` is the metric that was asked for.
"""

from functools import partial

from metricbook import Working
from metricbook.working import mean, step, total

from ...mistakes import mistake

named = partial(mistake, topic="multiclass")


@named(
    "micro-not-macro",
    feedback="That pools the counts, which is the micro average. Macro scores each separately, "
    "then takes the mean.",
)
def micro_instead(name: str, hits: Working, sizes: Working) -> Working:
    return step(name, total(hits) / total(sizes))


@named(
    "macro-not-micro",
    feedback="That is a mean of separate scores: a macro average. Micro pools the counts first.",
)
def macro_instead(name: str, scores: Working) -> Working:
    return step(name, mean(scores))


@named(
    "class-totals-swapped",
    feedback="That reads the matrix the wrong way. Recall divides by an actual class's total, "
    "precision by a predicted class's.",
)
def axes_swapped(name: str, hits: Working, other_totals: Working) -> Working:
    return step(name, mean(hits / other_totals))


@named(
    "scores-not-averaged", feedback="That is the sum of the scores. Divide by how many there are."
)
def not_averaged(name: str, scores: Working) -> Working:
    return step(name, total(scores))


@named(
    "weighted-not-macro",
    feedback="That weighs each class by its size. In a macro average every class counts the same.",
)
def weighted_instead(name: str, scores: Working, sizes: Working) -> Working:
    return step(name, total(sizes * scores) / total(sizes))


@named(
    "f1-of-macro-averages",
    feedback="That is the F1 of macro precision and macro recall, as some texts define it. "
    "Here it is the mean of the classes' F1 scores.",
    convention=True,
)
def f1_of_macros(hits: Working, actual: Working, predicted: Working) -> Working:
    p, r = (
        step("macro precision", mean(hits / predicted)),
        step("macro recall", mean(hits / actual)),
    )
    return step("macro F1", 2 * p * r / (p + r))


@named(
    "micro-errors-twice",
    feedback="Each error is one class's FP and another's FN, but F1 takes only half of each. "
    "With one label per item, micro F1 is the accuracy.",
)
def errors_twice(right: Working, errors: Working) -> Working:
    return step("micro F1", right / (right + 2 * errors))


@named(
    "micro-counts-tn",
    feedback="That pools the true negatives of every class too. F1 never counts them.",
)
def counts_true_negatives(right: Working, errors: Working, classes: Working) -> Working:
    return step("micro F1", 1 - 2 * errors / (classes * (right + errors)))


@named("whole-matrix", feedback="That is the accuracy over all classes, not one class's score.")
def whole_matrix(hits: Working, actual: Working) -> Working:
    return step("accuracy", total(hits) / total(actual))
