"""Rates of the negatives, and the scores that allow for unequal classes."""

from functools import cache
from math import isqrt

import metricbook as mb
from metricbook.working import given, step
from metricdrill.bank.calculation import Problem, calculation, with_story
from metricdrill.bank.catalogue import slip
from metricdrill.bank.dice import Dice
from metricdrill.questions.scales import FINE_SHARE, SIGNED_SHARE

from ...detector_stories import (
    RARE,
    counts,
    from_totals,
    many_false_alarms,
    prevalence,
    story,
    within,
)
from .. import slips as wrong


@calculation("specificity", "classification", scale=FINE_SHARE)
@with_story(many_false_alarms, story)
def specificity(dice: Dice, c: mb.Confusion) -> Problem:
    """Look only at the actual negatives. How many of them were not flagged?"""
    _, fp, fn, tn = wrong.cells(c)
    slips = [
        wrong.recall_instead(c),
        slip("fpr-instead", fp / (fp + tn), "FPR"),
        slip("over-predicted-class", tn / (tn + fn), "specificity"),
        slip("rate-over-everything", tn / wrong.everything(c), "specificity"),
        wrong.precision_instead(c),
    ]
    extra_slips = [
        wrong.accuracy_instead(c),
        wrong.baseline_instead(c),
        slip("fpr-over-tn", 1 - fp / tn, "specificity"),
    ]
    return Problem(["What is its specificity?"], mb.specificity(c), slips, extra_slips)


@calculation("fpr", "classification", scale=FINE_SHARE)
@with_story(many_false_alarms, story)
def fpr(dice: Dice, c: mb.Confusion) -> Problem:
    """Look only at the actual negatives. How many of them were flagged?"""
    slips, ask = wrong.of_fpr(c), "What is its false positive rate (FPR)?"
    return Problem([ask], mb.false_positive_rate(c), slips[:3], slips[3:])


@calculation("baseline-accuracy", "classification", scale=FINE_SHARE)
@with_story(counts, story)
def baseline_accuracy(dice: Dice, c: mb.Confusion) -> Problem:
    """Forget the model. What share of the items is in the larger actual class?"""
    key, (tp, fp, fn, tn) = mb.baseline_accuracy(c), wrong.cells(c)
    n = wrong.everything(c)
    share = step("prevalence", (tp + fn) / n)
    slips = [
        wrong.accuracy_instead(c),
        slip("baseline-minority", min(tp + fn, tn + fp) / n, key.name),
        slip("baseline-from-predictions", (tn + fn) / n, key.name),
        slip("baseline-tn-only", tn / n, key.name),
        slip("baseline-coin", 1 / given("classes", 2), key.name),
    ]
    extra_slips = [
        slip("baseline-negatives-only", (tn + fp) / (tn + fp), key.name),
        slip("baseline-random", share**2 + (1 - share) ** 2, key.name),
        wrong.specificity_instead(c),
    ]
    ask = (
        "A baseline always answers with the more common class. What is its accuracy on these items?"
    )
    return Problem([ask], key, slips, extra_slips)


@calculation("balanced-accuracy", "classification")
@with_story(counts, story)
def balanced_accuracy(dice: Dice, c: mb.Confusion) -> Problem:
    """Find the share of each actual class that it gets right, and average the two."""
    key, (tp, fp, fn, tn) = mb.balanced_accuracy(c), wrong.cells(c)
    r, accuracy = mb.recall(c), wrong.accuracy_instead(c)
    slips = [
        accuracy,
        slip("balanced-with-precision", (r + step("precision", tp / (tp + fp))) / 2, key.name),
        wrong.recall_instead(c),
        wrong.specificity_instead(c),
        slip("balanced-with-fpr", (r + step("FPR", fp / (fp + tn))) / 2, key.name),
    ]
    extra_slips = [
        slip("balanced-over-predicted", (tp / (tp + fp) + tn / (tn + fn)) / 2, key.name),
        wrong.f1_instead(c),
        wrong.baseline_instead(c),
        slip("balanced-with-accuracy", (r + accuracy.working) / 2, key.name),
        wrong.precision_instead(c),
    ]
    return Problem(["What is its balanced accuracy?"], key, slips, extra_slips)


@cache
def round_matrices(percents: tuple[int, int], square: bool) -> list[tuple[int, int, int, int]]:
    """TP, flagged, positives and n, all but TP round. If `square`, the MCC's root is whole."""
    sizes, grain = ((200, 500, 1000), 100) if percents == RARE else ((50, 100, 200), 10)
    return [
        (tp, flagged, positives, n)
        for n in sizes
        for positives in range(n // grain, n // 2, n // grain)
        for flagged in (n * percent // 100 for percent in (2, 5, 10, 20, 30, 40, 50))
        if within(percents, positives, n) and 5 * positives >= flagged >= 10 <= positives
        for product in [positives * flagged * (n - positives) * (n - flagged)]
        if (isqrt(product) ** 2 == product if square else 20 * flagged >= n)
        for tp in range(positives * flagged // n + positives // 10 + 1, min(positives, flagged))
    ]


def round_counts(dice: Dice, square: bool = False) -> mb.Confusion:
    return from_totals(*dice.pick(round_matrices(prevalence(dice), square)))


@calculation("mcc", "classification", scale=SIGNED_SHARE)
@with_story(lambda dice: round_counts(dice, square=True), story)
def mcc(dice: Dice, c: mb.Confusion) -> Problem:
    """MCC = (TP × TN − FP × FN) / √(the product of both row totals and both column totals)."""
    key, (tp, fp, fn, tn) = mb.mcc(c), wrong.cells(c)
    top, root = key.operands
    slips = [slip("mcc-root-forgotten", top / root.operands[0], "MCC"), wrong.accuracy_instead(c)]
    extra_slips = [
        slip("mcc-errors-left-out", tp * tn / root, "MCC"),
        slip("mcc-errors-added", (tp * tn + fp * fn) / root, "MCC"),
        slip("mcc-two-totals", top / ((tp + fn) * (fp + tn)), "MCC"),
        slip("mcc-two-totals", top / ((tp + fp) * (fn + tn)), "MCC"),
        slip("mcc-wrong-pairs", (tp * fp - tn * fn) / root, "MCC"),
        slip("mcc-over-all-items", top / wrong.everything(c) ** 2, "MCC"),
        slip("balanced-instead", (tp / (tp + fn) + tn / (tn + fp)) / 2, "balanced accuracy"),
        wrong.f1_instead(c),
        wrong.precision_instead(c),
        wrong.recall_instead(c),
    ]
    return Problem(["What is its Matthews correlation coefficient (MCC)?"], key, slips, extra_slips)


@calculation("kappa", "classification", scale=SIGNED_SHARE)
@with_story(round_counts, story)
def kappa(dice: Dice, c: mb.Confusion) -> Problem:
    """Kappa = (accuracy − chance) / (1 − chance). For chance, multiply each class's actual share by
    its predicted share, and add.
    """
    key = mb.cohen_kappa(c)
    not_rescaled, chance_only, *extra_slips = wrong.of_kappa(key, c)
    slips = [wrong.accuracy_instead(c), not_rescaled, chance_only]
    extra_slips += [wrong.precision_instead(c), wrong.recall_instead(c)]
    ask = "What is Cohen's kappa between its decisions and the truth?"
    return Problem([ask], key, slips, extra_slips)
