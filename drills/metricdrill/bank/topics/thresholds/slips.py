"""Mistakes with scores, thresholds and the price of an error."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, compress

import metricbook as mb
from metricbook import Working
from metricbook.working import column, given, mean, step, total
from metricdrill.questions.mistake import Slip, Slips

from ...catalogue import slip

# ROC-AUC, from the pairs of a positive and a negative.


def all_pairs(wins: Working, ties: Working, n: Working) -> Slip:
    return slip("auc-all-pairs", (wins + ties / 2) / step("pairs", n * (n - 1) / 2), "AUC")


def beats_all(positives: Sequence[float], negatives: Sequence[float]) -> Slip:
    clear = given("positives above every negative", sum(p > max(negatives) for p in positives))
    return slip("auc-beats-all", clear / given("positives", len(positives)), "AUC")


def beats_any(positives: Sequence[float], negatives: Sequence[float]) -> Slip:
    clear = given("positives above some negative", sum(p > min(negatives) for p in positives))
    return slip("auc-beats-any", clear / given("positives", len(positives)), "AUC")


def recall_at_half(positives: Sequence[float]) -> Slip:
    tp = given("TP", sum(p >= 0.5 for p in positives))
    return slip("auc-as-recall", tp / given("positives", len(positives)), "recall")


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


def other_summaries(labels: Sequence[int]) -> list[Slip]:
    """Other things to make of the points at the positives than their mean precision."""
    points = list(compress(_precisions(labels), labels))
    recalls = [Fraction(tp + 1, len(points)) for tp in range(len(points))]
    raised = [max(points[i:]) for i in range(len(points))]
    return [
        slip("pr-auc-one-point", given("highest precision", max(points)), "PR-AUC"),
        slip("pr-auc-one-point", given("last precision", points[-1]), "PR-AUC"),
        slip("pr-auc-mean-recall", mean(column("recall", recalls)), "PR-AUC"),
        slip("pr-auc-interpolated", mean(column("best precision", raised)), "PR-AUC"),
    ]


# Prices.


def one_error_priced(errors: Working, price: Working) -> Slip:
    return slip("one-error-priced", errors * price, "lower cost")


def one_price(fp: Working, fn: Working, price: Working) -> Slip:
    return slip("one-price-for-both", (fp + fn) * price, "lower cost")


# Every slip of one metric, the likeliest first.


def of_roc_auc(key: Working, highs: list[float], lows: list[float]) -> Slips:
    wins, ties, pairs = map(key.part, ("wins", "ties", "pairs"))
    slips = [
        slip("auc-reversed", (step("losses", pairs - wins - ties) + ties / 2) / pairs, "AUC"),
        *(
            [
                slip("auc-tie-wins", (wins + ties) / pairs, "AUC"),
                slip("auc-tie-loses", wins / pairs, "AUC"),
            ]
            if ties
            else []
        ),
        all_pairs(wins, ties, given("n", len(highs + lows))),
    ]
    extra_slips = [
        beats_all(highs, lows),
        accuracy_at_half(highs, lows),
        beats_any(highs, lows),
        recall_at_half(highs),
        slip("auc-tie-dropped", wins / (pairs - ties), "AUC"),
        slip("auc-mean-score", mean(column("score", highs)), "AUC"),
        slip("pr-auc-instead", mb.pr_auc([1] * len(highs) + [0] * len(lows), highs + lows)),
    ]
    return slips, extra_slips


def of_pr_auc(key: Working, labels: Sequence[int]) -> Slips:
    summed, _ = key.operands
    slips = [
        every_row(labels),
        slip("pr-auc-over-all-items", summed / given("n", len(labels)), "PR-AUC"),
    ]
    extra_slips = [
        roc_auc_instead(labels),
        trapezoid(labels),
        slip("pr-auc-not-divided", summed, "PR-AUC"),
        slip(
            "pr-auc-of-all-flagged",
            given("positives", sum(labels)) / given("n", len(labels)),
            "PR-AUC",
        ),
        *other_summaries(labels),
    ]
    return slips, extra_slips


def of_cost(cost: Working, c: mb.Confusion) -> list[Slip]:
    tp, fp, fn = c.named("TP", "FP", "FN")
    per_alarm, per_miss = cost.part("FP cost"), cost.part("FN cost")
    return [
        slip("prices-swapped", fp * per_miss + fn * per_alarm, "lower cost"),
        one_error_priced(fn, per_miss),
        one_error_priced(fp, per_alarm),
        one_price(fp, fn, per_alarm),
        one_price(fp, fn, per_miss),
        slip("hits-priced", cost + tp * per_alarm, "lower cost"),
    ]
