"""Mistakes with the four counts of a confusion matrix. `name` is the metric that was asked for."""

import math
from functools import lru_cache

from metricbook import Confusion
from metricbook.working import Working, given, show, step
from metricdrill.questions.mistake import Slip

from ...catalogue import slip


@lru_cache(maxsize=1)
def cells(c: Confusion) -> tuple[Working, Working, Working, Working]:
    """TP, FP, FN and TN, as named numbers. Without TN, a slip that needs it has no value."""
    tn = math.nan if c.tn is None else c.tn
    return given("TP", c.tp), given("FP", c.fp), given("FN", c.fn), given("TN", tn)


@lru_cache(maxsize=1)
def everything(c: Confusion) -> Working:
    tp, fp, fn, tn = cells(c)
    return tp + fp + fn + tn


# Another metric than the one asked for.


def precision_instead(c: Confusion) -> Slip:
    tp, fp, _, _ = cells(c)
    return slip("precision-instead", tp / (tp + fp), "precision")


def recall_instead(c: Confusion) -> Slip:
    tp, _, fn, _ = cells(c)
    return slip("recall-instead", tp / (tp + fn), "recall")


def accuracy_instead(c: Confusion) -> Slip:
    tp, _, _, tn = cells(c)
    return slip("accuracy-instead", (tp + tn) / everything(c), "accuracy")


def f1_instead(c: Confusion) -> Slip:
    tp, fp, fn, _ = cells(c)
    return slip("f1-instead", 2 * tp / (2 * tp + fp + fn), "F1")


def specificity_instead(c: Confusion) -> Slip:
    _, fp, _, tn = cells(c)
    return slip("specificity-instead", tn / (tn + fp), "specificity")


def baseline_instead(c: Confusion) -> Slip:
    tp, fp, fn, tn = cells(c)
    return slip("baseline-instead", max(tn + fp, tp + fn) / everything(c), "baseline")


# The wrong cells.


def hits_over_everything(name: str, c: Confusion) -> Slip:
    tp, *_ = cells(c)
    return slip("hits-over-everything", tp / everything(c), name)


def both_errors_below(name: str, c: Confusion) -> Slip:
    tp, fp, fn, _ = cells(c)
    return slip("both-errors-below", tp / (tp + fp + fn), name)


def wrong_share(name: str, right: Working, wrong: Working) -> Slip:
    return slip("wrong-share", wrong / (right + wrong), name)


# Blending precision and recall.


def arithmetic_mean(p: Working, r: Working) -> Slip:
    return slip("f1-arithmetic-mean", (p + r) / 2, "F1")


def two_dropped(p: Working, r: Working) -> Slip:
    return slip("f1-two-dropped", p * r / (p + r), "F1")


# Every slip of one metric, the likeliest first.


def of_accuracy(c: Confusion) -> list[Slip]:
    tp, fp, fn, tn = cells(c)
    return [
        slip("misses-counted-right", 1 - fp / everything(c), "accuracy"),
        slip("false-alarms-counted-right", 1 - fn / everything(c), "accuracy"),
        hits_over_everything("accuracy", c),
        precision_instead(c),
        recall_instead(c),
        wrong_share("accuracy", tp + tn, fp + fn),
        specificity_instead(c),
        baseline_instead(c),
        slip("true-negatives-only", tn / everything(c), "accuracy"),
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
        slip("odds-not-share", tp / errors, name),
        specificity_instead(c),
        f1_instead(c),
    ]


def of_f1(key: Working, c: Confusion) -> list[Slip]:
    tp, fp, fn, _ = cells(c)
    p, r = key.part("precision"), key.part("recall")
    return [
        arithmetic_mean(p, r),
        precision_instead(c),
        recall_instead(c),
        two_dropped(p, r),
        both_errors_below("F1", c),
        slip("f1-not-divided", 2 * p * r, "F1"),
        slip("f1-doubled-on-top-only", 2 * tp / (tp + fp + fn), "F1"),
    ]


def of_fbeta(key: Working, c: Confusion, beta: Working) -> list[Slip]:
    name, p, r = f"F{show(beta)}", key.part("precision"), key.part("recall")
    return [
        slip("beta-not-squared", (1 + beta) * p * r / (beta * p + r), name),
        slip("beta-on-recall", (1 + beta**2) * p * r / (p + beta**2 * r), name),
        f1_instead(c),
        slip("beta-factor-still-two", 2 * p * r / (beta**2 * p + r), name),
        slip("beta-factor-dropped", p * r / (beta**2 * p + r), name),
        slip("fbeta-arithmetic-mean", (p + beta**2 * r) / (1 + beta**2), name),
        recall_instead(c) if beta > 1 else precision_instead(c),
    ]


def of_fpr(c: Confusion) -> list[Slip]:
    tp, fp, fn, tn = cells(c)
    return [
        slip("over-predicted-class", fp / (fp + tp), "FPR"),
        specificity_instead(c),
        slip("miss-rate-instead", fn / (tp + fn), "miss rate"),
        slip("rate-over-everything", fp / everything(c), "FPR"),
        slip("fpr-over-tn", fp / tn, "FPR"),
        slip("error-rate-instead", (fp + fn) / everything(c), "error rate"),
        slip("fpr-from-misses", fn / (fn + tn), "FPR"),
        slip("fpr-over-positives", fp / (tp + fn), "FPR"),
        slip("prevalence-instead", (tp + fn) / everything(c), "prevalence"),
    ]


def of_kappa(key: Working, c: Confusion) -> list[Slip]:
    tp, fp, fn, tn = cells(c)
    observed, chance, n = key.part("accuracy"), key.part("chance"), given("n", everything(c).value)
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
