"""Mistakes with slices and floors. `name` is the metric that was asked for."""

from functools import partial

from metricbook import Working
from metricbook.working import column, mean, step, total

from ...mistakes import mistake

named = partial(mistake, topic="guardrails")


# From the slices to the whole.


@named(
    "groups-unweighted",
    feedback="That is the plain mean of the groups. They differ in size, so weigh each by its own.",
)
def unweighted(name: str, scores: Working) -> Working:
    return step(name, mean(scores))


@named("weights-swapped", feedback="Each group's score was weighed by the other group's size.")
def weights_swapped(name: str, scores: Working, sizes: Working) -> Working:
    swapped = column(sizes.name, sizes.cells[::-1])
    return step(name, total(swapped * scores) / total(swapped))


@named(
    "recall-weighted-by-items",
    feedback="That weighs each slice by all its items. Recall is a share of the positives only.",
)
def weighted_by_items(recalls: Working, items: Working) -> Working:
    return step("recall", total(items * recalls) / total(items))


# From the whole to a slice.


@named(
    "overall-not-slice",
    feedback="That is the score over all slices together, which can hide a weak one.",
)
def overall_instead(name: str, formula: Working) -> Working:
    return step(name, formula)


@named(
    "mean-not-worst", feedback="That is the mean over the slices. The guardrail takes the lowest."
)
def mean_not_worst(name: str, scores: Working) -> Working:
    return step(name, mean(scores))


@named(
    "most-errors-not-worst",
    feedback="That slice has the most misses, but not the lowest recall. Compare rates.",
)
def most_errors(name: str, score: Working) -> Working:
    return step(name, score)


@named("not-the-worst-slice", feedback="That is one slice's score, but another slice's is lower.")
def another_slice(name: str, score: Working) -> Working:
    return step(name, score)


@named(
    "slices-taken-as-equal",
    feedback="That takes the overall score to lie midway between the slices. The larger pulls it "
    "closer.",
)
def taken_as_equal(overall: Working, known: Working) -> Working:
    return step("slice accuracy", 2 * overall - known)


@named("slice-over-everything", feedback="Divide by the size of that slice, not of the whole set.")
def over_everything(right: Working, n: Working) -> Working:
    return step("slice accuracy", right / n)


@named("slice-error-rate", feedback="That is the slice's error rate. Its accuracy is 1 minus that.")
def error_rate(right: Working, size: Working) -> Working:
    return step("slice accuracy", 1 - right / size)


# A headline and a guardrail.


@named(
    "floor-not-applied",
    feedback="That candidate has a higher recall, but its precision is below the floor.",
)
def floor_not_applied(recall: Working) -> Working:
    return step("shipped recall", recall)


@named(
    "guardrail-maximised",
    feedback="That candidate passes, but so does one with a higher recall. A guardrail only has "
    "to be met.",
)
def guardrail_maximised(recall: Working) -> Working:
    return step("shipped recall", recall)


@named(
    "guardrail-reported",
    feedback="That is the right candidate's precision. The question asks for its recall.",
)
def guardrail_reported(precision: Working) -> Working:
    return step("shipped recall", precision)
