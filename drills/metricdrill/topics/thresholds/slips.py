"""Mistakes with scores, thresholds and the price of an error."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from metricbook import Working
from metricbook.working import column, given, mean, step, total

from ...mistakes import Slip, slip

# ROC-AUC, from the pairs of a positive and a negative.


def all_pairs(wins: Working, ties: Working, n: Working) -> Slip:
    return slip("auc-all-pairs", (wins + ties / 2) / step("pairs", n * (n - 1) / 2), "AUC")


def beats_all(positives: Sequence[float], negatives: Sequence[float]) -> Slip:
    clear = given("positives above every negative", sum(p > max(negatives) for p in positives))
    return slip("auc-beats-all", clear / given("positives", len(positives)), "AUC")


def accuracy_at_half(positives: Sequence[float], negatives: Sequence[float]) -> Slip:
    right = sum(p >= 0.5 for p in positives) + sum(n < 0.5 for n in negatives)
    return slip(
        "auc-at-one-threshold",
        given("right", right) / given("n", len(positives) + len(negatives)),
        "accuracy",
    )


# PR-AUC. `labels` are in order of score, highest first.


def _precisions(labels: Sequence[int]) -> list[Fraction]:
    return [Fraction(tp, flagged) for flagged, tp in enumerate(accumulate(labels), 1)]


def roc_auc_instead(labels: Sequence[int]) -> Slip:
    wins = sum(labels[i + 1 :].count(0) for i, label in enumerate(labels) if label)
    return slip(
        "roc-auc-instead",
        given("wins", wins) / given("pairs", labels.count(1) * labels.count(0)),
        "AUC",
    )


def every_row(labels: Sequence[int]) -> Slip:
    return slip("pr-auc-every-row", mean(column("precision", _precisions(labels))), "PR-AUC")


def trapezoid(labels: Sequence[int]) -> Slip:
    curve = [Fraction(1), *_precisions(labels)]
    steps = [i for i, label in enumerate(labels) if label]
    before = column("precision before", [curve[i] for i in steps])
    after = column("precision after", [curve[i + 1] for i in steps])
    return slip(
        "pr-auc-trapezoid", total((before + after) / 2) / given("positives", len(steps)), "PR-AUC"
    )


# Prices.


def one_error_priced(errors: Working, price: Working) -> Slip:
    return slip("one-error-priced", errors * price, "lower cost")


def one_price(fp: Working, fn: Working, price: Working) -> Slip:
    return slip("one-price-for-both", (fp + fn) * price, "lower cost")
