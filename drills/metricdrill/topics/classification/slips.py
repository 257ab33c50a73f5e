"""Mistakes with the four counts of a confusion matrix."""

from functools import lru_cache, partial

from metricbook import Confusion, Working
from metricbook.working import given, show, step

from ...mistakes import mistake

named = partial(mistake, topic="classification")


@lru_cache(maxsize=1)
def cells(c: Confusion) -> tuple[Working, Working, Working, Working]:
    """TP, FP, FN and TN, as named numbers."""
    return given("TP", c.tp), given("FP", c.fp), given("FN", c.fn), given("TN", c.known_tn())


# Another metric than the one asked for.


@named(
    "precision-instead",
    feedback="That is precision, which divides by what was flagged and never sees a miss.",
)
def precision_instead(c: Confusion) -> Working:
    tp, fp, _, _ = cells(c)
    return step("precision", tp / (tp + fp))


@named(
    "recall-instead",
    feedback="That is recall, which divides by the actual positives and never sees a false alarm.",
)
def recall_instead(c: Confusion) -> Working:
    tp, _, fn, _ = cells(c)
    return step("recall", tp / (tp + fn))


@named(
    "accuracy-instead",
    feedback="That is accuracy: the share of all decisions, positive or negative, that were right.",
)
def accuracy_instead(c: Confusion) -> Working:
    tp, fp, fn, tn = cells(c)
    return step("accuracy", (tp + tn) / (tp + fp + fn + tn))


@named("f1-instead", feedback="That is F1, which blends precision and recall with equal weight.")
def f1_instead(c: Confusion) -> Working:
    tp, fp, fn, _ = cells(c)
    return step("F1", 2 * tp / (2 * tp + fp + fn))


@named(
    "specificity-instead",
    feedback="That is specificity: the share of the actual negatives that was left alone.",
)
def specificity_instead(c: Confusion) -> Working:
    _, fp, _, tn = cells(c)
    return step("specificity", tn / (tn + fp))


@named(
    "baseline-instead",
    feedback="That is the accuracy of flagging nothing: the baseline, not the model's score.",
)
def baseline_instead(c: Confusion) -> Working:
    tp, fp, fn, tn = cells(c)
    return step("baseline", (tn + fp) / (tp + fp + fn + tn))


# The wrong cells. `name` is the metric that was asked for.


@named(
    "hits-over-everything",
    feedback="That is the true positives as a share of all items, not the metric asked for.",
)
def hits_over_everything(name: str, c: Confusion) -> Working:
    tp, fp, fn, tn = cells(c)
    return step(name, tp / (tp + fp + fn + tn))


@named(
    "both-errors-below",
    feedback="That divides by TP and both kinds of error. Precision takes FP, recall takes FN, "
    "and F1 takes half of each.",
)
def both_errors_below(name: str, c: Confusion) -> Working:
    tp, fp, fn, _ = cells(c)
    return step(name, tp / (tp + fp + fn))


@named(
    "wrong-share",
    feedback="That is the share that went wrong. The metric is the share that went right.",
)
def wrong_share(name: str, right: Working, wrong: Working) -> Working:
    return step(name, wrong / (right + wrong))


@named(
    "odds-not-share",
    feedback="That compares the hits with the errors. A share has the hits in its denominator too.",
)
def odds_not_share(name: str, right: Working, wrong: Working) -> Working:
    return step(name, right / wrong)


@named("misses-counted-right", feedback="That counts the misses as right. FN are errors too.")
def misses_counted_right(c: Confusion) -> Working:
    tp, fp, fn, tn = cells(c)
    return step("accuracy", 1 - fp / (tp + fp + fn + tn))


@named(
    "false-alarms-counted-right",
    feedback="That counts the false alarms as right. FP are errors too.",
)
def false_alarms_counted_right(c: Confusion) -> Working:
    tp, fp, fn, tn = cells(c)
    return step("accuracy", 1 - fn / (tp + fp + fn + tn))


# Blending precision and recall.


@named(
    "f1-arithmetic-mean",
    feedback="That is the arithmetic mean. F1 is the harmonic mean, which sits nearer the lower "
    "of the two.",
)
def arithmetic_mean(p: Working, r: Working) -> Working:
    return step("F1", (p + r) / 2)


@named("f1-two-dropped", feedback="The factor 2 is missing, so that is half of F1.")
def two_dropped(p: Working, r: Working) -> Working:
    return step("F1", p * r / (p + r))


@named("f1-not-divided", feedback="That is only the numerator. Divide it by precision + recall.")
def not_divided(p: Working, r: Working) -> Working:
    return step("F1", 2 * p * r)


@named(
    "f1-doubled-on-top-only",
    feedback="In counts, TP is doubled below the line too: F1 = 2TP / (2TP + FP + FN).",
)
def doubled_on_top_only(c: Confusion) -> Working:
    tp, fp, fn, _ = cells(c)
    return step("F1", 2 * tp / (tp + fp + fn))


@named("beta-not-squared", feedback="β enters the formula squared, above the line and below it.")
def beta_not_squared(p: Working, r: Working, beta: Working) -> Working:
    return step(f"F{show(beta)}", (1 + beta) * p * r / (beta * p + r))


@named(
    "beta-on-recall",
    feedback="Below the line, β² multiplies precision. On recall it favours the wrong one.",
)
def beta_on_recall(p: Working, r: Working, beta: Working) -> Working:
    return step(f"F{show(beta)}", (1 + beta**2) * p * r / (p + beta**2 * r))


@named(
    "beta-factor-still-two",
    feedback="The factor in front is 1 + β². It is 2 only for F1.",
)
def factor_still_two(p: Working, r: Working, beta: Working) -> Working:
    return step(f"F{show(beta)}", 2 * p * r / (beta**2 * p + r))


@named("beta-factor-dropped", feedback="The factor 1 + β² in front is missing.")
def factor_dropped(p: Working, r: Working, beta: Working) -> Working:
    return step(f"F{show(beta)}", p * r / (beta**2 * p + r))


@named(
    "fbeta-arithmetic-mean",
    feedback="That is a weighted arithmetic mean. Fβ is a weighted harmonic mean.",
)
def weighted_arithmetic_mean(p: Working, r: Working, beta: Working) -> Working:
    return step(f"F{show(beta)}", (p + beta**2 * r) / (1 + beta**2))
