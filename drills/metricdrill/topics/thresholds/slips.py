"""Mistakes with scores, thresholds and the price of an error."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate

from metricbook import Working
from metricbook.working import column, given, mean, step, total

from ...mistakes import mistake

named = partial(mistake, topic="thresholds")


# ROC-AUC, from the pairs of a positive and a negative.


@named(
    "auc-reversed",
    feedback="That counts the pairs in the wrong order. A pair is won when the positive is higher.",
)
def auc_reversed(wins: Working, ties: Working, pairs: Working) -> Working:
    return step("AUC", (step("losses", pairs - wins - ties) + ties / 2) / pairs)


@named("auc-tie-wins", feedback="That counts a tied pair as a win. It counts half.")
def tie_wins(wins: Working, ties: Working, pairs: Working) -> Working:
    return step("AUC", (wins + ties) / pairs)


@named("auc-tie-loses", feedback="That counts a tied pair as a loss. It counts half.")
def tie_loses(wins: Working, pairs: Working) -> Working:
    return step("AUC", wins / pairs)


@named(
    "auc-all-pairs",
    feedback="That divides by every pair of items. Only pairs of a positive and a negative count.",
)
def all_pairs(wins: Working, ties: Working, n: Working) -> Working:
    return step("AUC", (wins + ties / 2) / step("pairs", n * (n - 1) / 2))


@named(
    "auc-beats-all",
    feedback="That credits a positive only if it beats every negative. Each pair counts by itself.",
)
def beats_all(positives: Sequence[float], negatives: Sequence[float]) -> Working:
    clear = given("positives above every negative", sum(p > max(negatives) for p in positives))
    return step("AUC", clear / given("positives", len(positives)))


@named(
    "auc-at-one-threshold",
    feedback="That is the accuracy at a threshold of 0.5. AUC uses no threshold, only the order.",
)
def accuracy_at_half(positives: Sequence[float], negatives: Sequence[float]) -> Working:
    right = sum(p >= 0.5 for p in positives) + sum(n < 0.5 for n in negatives)
    return step("accuracy", given("right", right) / given("n", len(positives) + len(negatives)))


# PR-AUC. `labels` are in order of score, highest first.


def _precisions(labels: Sequence[int]) -> list[Fraction]:
    return [Fraction(tp, flagged) for flagged, tp in enumerate(accumulate(labels), 1)]


@named("roc-auc-instead", feedback="That is the ROC-AUC, from pairs. PR-AUC averages precisions.")
def roc_auc_instead(labels: Sequence[int]) -> Working:
    wins = sum(labels[i + 1 :].count(0) for i, label in enumerate(labels) if label)
    return step("AUC", given("wins", wins) / given("pairs", labels.count(1) * labels.count(0)))


@named(
    "pr-auc-every-row",
    feedback="That averages the precision at every score. Recall steps up only at a positive.",
)
def every_row(labels: Sequence[int]) -> Working:
    return step("PR-AUC", mean(column("precision", _precisions(labels))))


@named(
    "pr-auc-over-all-items",
    feedback="That divides by all items. Each step of recall is 1 over the number of positives.",
)
def over_all_items(summed: Working, labels: Sequence[int]) -> Working:
    return step("PR-AUC", summed / given("n", len(labels)))


@named(
    "pr-auc-trapezoid",
    feedback="That joins the points with straight lines, as some tools do. Here it is a step sum.",
    convention=True,
)
def trapezoid(labels: Sequence[int]) -> Working:
    curve = [Fraction(1), *_precisions(labels)]
    steps = [i for i, label in enumerate(labels) if label]
    before = column("precision before", [curve[i] for i in steps])
    after = column("precision after", [curve[i + 1] for i in steps])
    return step("PR-AUC", total((before + after) / 2) / given("positives", len(steps)))


# One threshold. `score` is the metric asked for, on the wrong counts.


@named("threshold-excluded", feedback="A score equal to the threshold is flagged too.")
def threshold_excluded(score: Working) -> Working:
    return score


@named("threshold-reversed", feedback="That flags the low scores. The high ones are flagged.")
def threshold_reversed(score: Working) -> Working:
    return score


@named("threshold-assumed", feedback="That uses a threshold of 0.5, not the one given.")
def threshold_assumed(score: Working) -> Working:
    return score


# Prices.


@named("dearer-threshold", feedback="That is the cost at the other threshold, which is dearer.")
def dearer(cost: Working) -> Working:
    return step("lower cost", cost)


@named("prices-swapped", feedback="The prices are swapped. FP is a false alarm, and FN is a miss.")
def prices_swapped(fp: Working, fn: Working, per_alarm: Working, per_miss: Working) -> Working:
    return step("lower cost", fp * per_miss + fn * per_alarm)


@named("one-error-priced", feedback="That prices one kind of error only. Add the cost of both.")
def one_error_priced(errors: Working, price: Working) -> Working:
    return step("lower cost", errors * price)


@named("one-price-for-both", feedback="That charges both kinds of error alike. Each has its price.")
def one_price(fp: Working, fn: Working, price: Working) -> Working:
    return step("lower cost", (fp + fn) * price)


@named("hits-priced", feedback="That charges for every flag. A right flag costs nothing here.")
def hits_priced(tp: Working, cost: Working, per_alarm: Working) -> Working:
    return step("lower cost", cost + tp * per_alarm)


@named(
    "break-even-upside-down",
    feedback="The ratio is upside down. The extra false alarms are paid for by the misses avoided.",
)
def break_even_upside_down(extra: Working, avoided: Working, price: Working) -> Working:
    return step("break-even price", price * avoided / extra)


@named(
    "break-even-in-alarms",
    feedback="That is the price of a miss in false alarms. Multiply it by what one of those costs.",
)
def break_even_in_alarms(extra: Working, avoided: Working) -> Working:
    return step("break-even price", extra / avoided)


@named(
    "break-even-from-totals",
    feedback="Both thresholds make both errors. Only the differences between them matter.",
)
def break_even_from_totals(fp: Working, fn: Working, price: Working) -> Working:
    return step("break-even price", price * fp / fn)
