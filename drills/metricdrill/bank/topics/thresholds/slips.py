"""Mistakes with scores, thresholds and the price of an error, the likeliest first."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

import metricbook as mb
from metricbook.working import Working, column, given, mean, step, total
from metricdrill.questions.mistake import Slip, Slips

from ...catalogue import slip


def of_roc_auc(key: Working, highs: list[float], lows: list[float]) -> Slips:
    """`highs` are the scores of the positives, and `lows` those of the negatives."""
    wins, ties, pairs = map(key.part, ("wins", "ties", "pairs"))
    n, positives = given("n", len(highs + lows)), given("positives", len(highs))
    slips = [slip("auc-reversed", (step("losses", pairs - wins - ties) + ties / 2) / pairs, "AUC")]
    if ties:
        slips.append(slip("auc-tie-wins", (wins + ties) / pairs, "AUC"))
        slips.append(slip("auc-tie-loses", wins / pairs, "AUC"))
    slips.append(slip("auc-all-pairs", (wins + ties / 2) / step("pairs", n * (n - 1) / 2), "AUC"))
    above_all = given("positives above every negative", sum(high > max(lows) for high in highs))
    above_any = given("positives above some negative", sum(high > min(lows) for high in highs))
    tp, tn = sum(high >= 0.5 for high in highs), sum(low < 0.5 for low in lows)
    extra_slips = [
        slip("auc-beats-all", above_all / positives, "AUC"),
        slip("auc-at-one-threshold", given("right", tp + tn) / n, "accuracy"),
        slip("auc-beats-any", above_any / positives, "AUC"),
        slip("auc-as-recall", given("TP", tp) / positives, "recall"),
        slip("auc-tie-dropped", wins / (pairs - ties), "AUC"),
        slip("auc-mean-score", mean(column("score", highs)), "AUC"),
        slip("pr-auc-instead", mb.pr_auc([1] * len(highs) + [0] * len(lows), highs + lows)),
    ]
    return slips, extra_slips


def of_pr_auc(key: Working, labels: Sequence[int]) -> Slips:
    """`labels` are in order of score, highest first."""
    name, (summed, _) = "PR-AUC", key.operands
    n, positives = given("n", len(labels)), given("positives", sum(labels))
    precisions = [Fraction(tp, flagged) for flagged, tp in enumerate(accumulate(labels), 1)]
    slips = [
        slip("pr-auc-every-row", mean(column("precision", precisions)), name),
        slip("pr-auc-over-all-items", summed / n, name),
    ]
    hits = [i for i, label in enumerate(labels) if label]
    wins = given("wins", sum(labels[i:].count(0) for i in hits))
    points = [precisions[i] for i in hits]
    before = column("precision before", [precisions[i - 1] if i else Fraction(1) for i in hits])
    recalls = column("recall", [Fraction(tp + 1, len(hits)) for tp in range(len(hits))])
    raised = column("best precision", [max(points[i:]) for i in range(len(hits))])
    trapezoids = total((before + column("precision after", points)) / 2)
    extra_slips = [
        slip("roc-auc-instead", wins / given("pairs", len(hits) * labels.count(0)), "AUC"),
        slip("pr-auc-trapezoid", trapezoids / positives, name),
        slip("pr-auc-not-divided", summed, name),
        slip("pr-auc-of-all-flagged", positives / n, name),
        slip("pr-auc-one-point", given("highest precision", max(points)), name),
        slip("pr-auc-one-point", given("last precision", points[-1]), name),
        slip("pr-auc-mean-recall", mean(recalls), name),
        slip("pr-auc-interpolated", mean(raised), name),
    ]
    return slips, extra_slips


def of_cost(name: str, cost: Working, c: mb.Confusion) -> list[Slip]:
    tp, fp, fn = c.named("TP", "FP", "FN")
    per_alarm, per_miss = cost.part("FP cost"), cost.part("FN cost")
    return [
        slip("prices-swapped", fp * per_miss + fn * per_alarm, name),
        slip("one-error-priced", fn * per_miss, name),
        slip("one-error-priced", fp * per_alarm, name),
        slip("one-price-for-both", (fp + fn) * per_alarm, name),
        slip("one-price-for-both", (fp + fn) * per_miss, name),
        slip("hits-priced", cost + tp * per_alarm, name),
    ]
