"""Mistakes with the four counts of a confusion matrix."""

import math
from functools import lru_cache

from metricbook import Confusion, Working
from metricbook.working import (
    given,
    show,
    step,
)
from metricdrill.questions.mistake import Slip

from ...catalogue import slip


@lru_cache(maxsize=1)
def cells(c: Confusion) -> tuple[Working, Working, Working, Working]:
    """TP, FP, FN and TN, as named numbers. Without TN, a slip that needs it has no value."""
    tn = math.nan if c.tn is None else c.tn
    return given("TP", c.tp), given("FP", c.fp), given("FN", c.fn), given("TN", tn)


# Another metric than the one asked for.


def precision_instead(c: Confusion) -> Slip:
    tp, fp, _, _ = cells(c)
    return slip("precision-instead", tp / (tp + fp), "precision")


def recall_instead(c: Confusion) -> Slip:
    tp, _, fn, _ = cells(c)
    return slip("recall-instead", tp / (tp + fn), "recall")


def accuracy_instead(c: Confusion) -> Slip:
    tp, fp, fn, tn = cells(c)
    return slip("accuracy-instead", (tp + tn) / (tp + fp + fn + tn), "accuracy")


def f1_instead(c: Confusion) -> Slip:
    tp, fp, fn, _ = cells(c)
    return slip("f1-instead", 2 * tp / (2 * tp + fp + fn), "F1")


def specificity_instead(c: Confusion) -> Slip:
    _, fp, _, tn = cells(c)
    return slip("specificity-instead", tn / (tn + fp), "specificity")


def baseline_instead(c: Confusion) -> Slip:
    tp, fp, fn, tn = cells(c)
    return slip("baseline-instead", max(tn + fp, tp + fn) / (tp + fp + fn + tn), "baseline")


# The wrong cells. `name` is the metric that was asked for.


def hits_over_everything(name: str, c: Confusion) -> Slip:
    tp, fp, fn, tn = cells(c)
    return slip("hits-over-everything", tp / (tp + fp + fn + tn), name)


def both_errors_below(name: str, c: Confusion) -> Slip:
    tp, fp, fn, _ = cells(c)
    return slip("both-errors-below", tp / (tp + fp + fn), name)


def wrong_share(name: str, right: Working, wrong: Working) -> Slip:
    return slip("wrong-share", wrong / (right + wrong), name)


def odds_not_share(name: str, right: Working, wrong: Working) -> Slip:
    return slip("odds-not-share", right / wrong, name)


def misses_counted_right(c: Confusion) -> Slip:
    tp, fp, fn, tn = cells(c)
    return slip("misses-counted-right", 1 - fp / (tp + fp + fn + tn), "accuracy")


def false_alarms_counted_right(c: Confusion) -> Slip:
    tp, fp, fn, tn = cells(c)
    return slip("false-alarms-counted-right", 1 - fn / (tp + fp + fn + tn), "accuracy")


# Blending precision and recall.


def arithmetic_mean(p: Working, r: Working) -> Slip:
    return slip("f1-arithmetic-mean", (p + r) / 2, "F1")


def two_dropped(p: Working, r: Working) -> Slip:
    return slip("f1-two-dropped", p * r / (p + r), "F1")


def doubled_on_top_only(c: Confusion) -> Slip:
    tp, fp, fn, _ = cells(c)
    return slip("f1-doubled-on-top-only", 2 * tp / (tp + fp + fn), "F1")


# Rates of the negatives. `name` is the metric that was asked for.


def fpr_instead(c: Confusion) -> Slip:
    _, fp, _, tn = cells(c)
    return slip("fpr-instead", fp / (fp + tn), "FPR")


def over_predicted(name: str, top: Working, other: Working) -> Slip:
    return slip("over-predicted-class", top / (top + other), name)


def over_everything(name: str, top: Working, c: Confusion) -> Slip:
    tp, fp, fn, tn = cells(c)
    return slip("rate-over-everything", top / (tp + fp + fn + tn), name)


def miss_rate_instead(c: Confusion) -> Slip:
    tp, _, fn, _ = cells(c)
    return slip("miss-rate-instead", fn / (tp + fn), "miss rate")


def error_rate_instead(c: Confusion) -> Slip:
    tp, fp, fn, tn = cells(c)
    return slip("error-rate-instead", (fp + fn) / (tp + fp + fn + tn), "error rate")


def fp_over_tn(c: Confusion) -> Slip:
    _, fp, _, tn = cells(c)
    return slip("fpr-over-tn", fp / tn, "FPR")


# Every slip of one metric, the likeliest first.


def of_accuracy(c: Confusion) -> list[Slip]:
    tp, fp, fn, tn = cells(c)
    return [
        misses_counted_right(c),
        false_alarms_counted_right(c),
        hits_over_everything("accuracy", c),
        precision_instead(c),
        recall_instead(c),
        wrong_share("accuracy", tp + tn, fp + fn),
        specificity_instead(c),
        baseline_instead(c),
        slip("true-negatives-only", tn / (tp + fp + fn + tn), "accuracy"),
        slip("npv-instead", tn / (tn + fn), "NPV"),
    ]


def of_precision_or_recall(name: str, c: Confusion) -> list[Slip]:
    tp, fp, fn, _ = cells(c)
    other, errors = (recall_instead, fp) if name == "precision" else (precision_instead, fn)
    return [
        other(c),
        accuracy_instead(c),
        wrong_share(name, tp, errors),
        hits_over_everything(name, c),
        both_errors_below(name, c),
        odds_not_share(name, tp, errors),
        specificity_instead(c),
        f1_instead(c),
    ]


def of_f1(c: Confusion, key: Working) -> list[Slip]:
    p, r = key.part("precision"), key.part("recall")
    return [
        arithmetic_mean(p, r),
        precision_instead(c),
        recall_instead(c),
        two_dropped(p, r),
        both_errors_below("F1", c),
        slip("f1-not-divided", 2 * p * r, "F1"),
        doubled_on_top_only(c),
    ]


def of_fbeta(c: Confusion, key: Working, beta: Working) -> list[Slip]:
    p, r = key.part("precision"), key.part("recall")
    return [
        slip("beta-not-squared", (1 + beta) * p * r / (beta * p + r), f"F{show(beta)}"),
        slip("beta-on-recall", (1 + beta**2) * p * r / (p + beta**2 * r), f"F{show(beta)}"),
        f1_instead(c),
        slip("beta-factor-still-two", 2 * p * r / (beta**2 * p + r), f"F{show(beta)}"),
        slip("beta-factor-dropped", p * r / (beta**2 * p + r), f"F{show(beta)}"),
        slip("fbeta-arithmetic-mean", (p + beta**2 * r) / (1 + beta**2), f"F{show(beta)}"),
        recall_instead(c) if beta > 1 else precision_instead(c),
    ]


def of_fpr(c: Confusion) -> list[Slip]:
    tp, fp, fn, tn = cells(c)
    return [
        over_predicted("FPR", fp, tp),
        specificity_instead(c),
        miss_rate_instead(c),
        over_everything("FPR", fp, c),
        fp_over_tn(c),
        error_rate_instead(c),
        slip("fpr-from-misses", fn / (fn + tn), "FPR"),
        slip("fpr-over-positives", fp / (tp + fn), "FPR"),
        slip("prevalence-instead", (tp + fn) / (tp + fp + fn + tn), "prevalence"),
    ]


# Baselines and chance.


def minority_baseline(c: Confusion) -> Slip:
    tp, fp, fn, tn = cells(c)
    return slip(
        "baseline-minority", min(tp + fn, tn + fp) / (tp + fp + fn + tn), "baseline accuracy"
    )


def baseline_from_predictions(c: Confusion) -> Slip:
    tp, fp, fn, tn = cells(c)
    return slip("baseline-from-predictions", (tn + fn) / (tp + fp + fn + tn), "baseline accuracy")


def baseline_tn_only(c: Confusion) -> Slip:
    tp, fp, fn, tn = cells(c)
    return slip("baseline-tn-only", tn / (tp + fp + fn + tn), "baseline accuracy")


def balanced_with_precision(c: Confusion, recall: Working) -> Slip:
    tp, fp, _, _ = cells(c)
    return slip(
        "balanced-with-precision",
        (recall + step("precision", tp / (tp + fp))) / 2,
        "balanced accuracy",
    )


def balanced_with_fpr(c: Confusion, recall: Working) -> Slip:
    return slip("balanced-with-fpr", (recall + fpr_instead(c).working) / 2, "balanced accuracy")


def balanced_over_predicted(c: Confusion) -> Slip:
    tp, fp, fn, tn = cells(c)
    return slip(
        "balanced-over-predicted", (tp / (tp + fp) + tn / (tn + fn)) / 2, "balanced accuracy"
    )


def of_kappa(c: Confusion, kappa: Working) -> list[Slip]:
    """Wrong ways to allow for chance, the likeliest first."""
    tp, fp, fn, tn = cells(c)
    observed, chance = kappa.part("accuracy"), kappa.part("chance")
    n = given("n", (tp + fp + fn + tn).value)
    guesses = (
        ("kappa-chance-is-half", given("chance", 0.5)),
        ("kappa-chance-is-baseline", step("chance", (fp + tn) / n)),
        ("kappa-chance-one-class", step("chance", (tp + fp) / n * ((tp + fn) / n))),
        ("kappa-chance-one-class", step("chance", (tn + fn) / n * ((tn + fp) / n))),
    )
    return [
        slip("kappa-not-rescaled", observed - chance, "kappa"),
        slip("kappa-chance-only", chance, "kappa"),
        *(slip(id, (observed - guess) / (1 - guess), "kappa") for id, guess in guesses),
        slip("kappa-over-chance", (observed - chance) / chance, "kappa"),
    ]
