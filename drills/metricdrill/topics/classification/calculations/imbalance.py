"""Rates of the negatives, and the scores that allow for unequal classes."""

from functools import cache
from math import isqrt

import metricbook as mb
from metricbook.working import given

from ....dice import Dice
from ....mistakes import slip
from ....scales import SIGNED_SHARE
from ....template import Problem, template
from ...detectors import counts, story, trigger_happy
from .. import slips as wrong


@template("specificity", "classification", hint="Of the actual negatives, how many were passed?")
def specificity(dice: Dice) -> Problem:
    c = trigger_happy(dice)
    _, _, fn, tn = wrong.cells(c)
    slips = [
        wrong.recall_instead(c),
        wrong.fpr_instead(c),
        wrong.over_predicted("specificity", tn, fn),
        wrong.over_everything("specificity", tn, c),
        wrong.precision_instead(c),
        wrong.accuracy_instead(c),
    ]
    return Problem([*story(dice, c), "What is its specificity?"], mb.specificity(c), slips)


@template("fpr", "classification", hint="Of the actual negatives, how many were flagged?")
def fpr(dice: Dice) -> Problem:
    c = trigger_happy(dice)
    tp, fp, _, _ = wrong.cells(c)
    slips = [
        wrong.over_predicted("FPR", fp, tp),
        wrong.specificity_instead(c),
        wrong.miss_rate_instead(c),
        wrong.over_everything("FPR", fp, c),
        wrong.fp_over_tn(c),
        wrong.error_rate_instead(c),
    ]
    ask = "What is its false positive rate (FPR)?"
    return Problem([*story(dice, c), ask], mb.false_positive_rate(c), slips)


@template(
    "baseline-accuracy",
    "classification",
    hint="Forget the model. How large is the larger actual class?",
    typed_only=True,
)
def baseline_accuracy(dice: Dice) -> Problem:
    c = counts(dice)
    slips = [
        wrong.accuracy_instead(c),
        wrong.minority_baseline(c),
        wrong.baseline_from_predictions(c),
        wrong.baseline_tn_only(c),
        slip("baseline-coin", 1 / given("classes", 2), "baseline accuracy"),
    ]
    ask = "What accuracy would always answering the more common class get on the same items?"
    return Problem([*story(dice, c), ask], mb.baseline_accuracy(c), slips)


@template(
    "balanced-accuracy",
    "classification",
    hint="Find the share of each actual class that it gets right, and average the two.",
    typed_only=True,
)
def balanced_accuracy(dice: Dice) -> Problem:
    c = counts(dice)
    key = mb.balanced_accuracy(c)
    r = key.part("recall")
    slips = [
        wrong.accuracy_instead(c),
        wrong.balanced_with_precision(c, r),
        wrong.recall_instead(c),
        wrong.specificity_instead(c),
        wrong.balanced_with_fpr(c, r),
    ]
    also = [wrong.balanced_over_predicted(c), wrong.f1_instead(c)]
    return Problem([*story(dice, c), "What is its balanced accuracy?"], key, slips, also)


@cache
def round_matrices(square: bool) -> list[mb.Confusion]:
    """Better than chance, with round totals. If `square`, their product has a whole root."""
    return [
        mb.Confusion(tp=tp, fp=flagged - tp, fn=positives - tp, tn=n - flagged - positives + tp)
        for n in (50, 100, 200)
        for positives in range(n // 10, n // 2 + 1, n // 10)
        for flagged in range(n // 10, n // 2 + 1, n // 10)
        for product in [positives * flagged * (n - positives) * (n - flagged)]
        if isqrt(product) ** 2 == product or not square
        for tp in range(positives * flagged // n + 2, min(positives, flagged))
    ]


@template(
    "mcc",
    "classification",
    hint="MCC = (TP × TN − FP × FN) / √(the product of both row totals and both column totals).",
    scale=SIGNED_SHARE,
    typed_only=True,
)
def mcc(dice: Dice) -> Problem:
    c = dice.pick(round_matrices(square=True))
    key = mb.mcc(c)
    top, root = key.operands
    slips = [
        wrong.mcc_root_forgotten(top, *root.operands),
        wrong.mcc_errors_left_out(c, root),
        wrong.mcc_errors_added(c, root),
        wrong.accuracy_instead(c),
    ]
    ask = "What is its Matthews correlation coefficient (MCC)?"
    return Problem([*story(dice, c), ask], key, slips)


@template(
    "kappa",
    "classification",
    hint="Kappa = (accuracy − chance) / (1 − chance). For chance, multiply each class's actual "
    "share by its predicted share, and add.",
    scale=SIGNED_SHARE,
    typed_only=True,
)
def kappa(dice: Dice) -> Problem:
    c = dice.pick(round_matrices(square=False))
    key = mb.cohen_kappa(c)
    observed, chance = key.part("accuracy"), key.part("chance")
    slips = [
        wrong.accuracy_instead(c),
        slip("kappa-not-rescaled", observed - chance, "kappa"),
        slip("kappa-chance-only", chance, "kappa"),
    ]
    ask = "What is Cohen's kappa between its decisions and the truth?"
    return Problem(
        [*story(dice, c), ask],
        key,
        slips,
        [slip("kappa-chance-is-half", (observed - 0.5) / (1 - given("chance", 0.5)), "kappa")],
    )
