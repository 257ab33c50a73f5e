"""More mistakes with the four counts: rates of the negatives, chance, and finding the counts."""

from functools import partial

from metricbook import Confusion, Working
from metricbook.working import given, step

from ...mistakes import mistake
from .slips import cells

named = partial(mistake, topic="classification")


# Rates of the negatives. `name` is the metric that was asked for.


@named("fpr-instead", feedback="That is the false positive rate. Specificity is 1 minus it.")
def fpr_instead(c: Confusion) -> Working:
    _, fp, _, tn = cells(c)
    return step("FPR", fp / (fp + tn))


@named(
    "over-predicted-class",
    feedback="That divides by what the model said. This rate divides by the actual negatives, "
    "FP + TN.",
)
def over_predicted(name: str, top: Working, other: Working) -> Working:
    return step(name, top / (top + other))


@named(
    "rate-over-everything",
    feedback="That divides by all items. This rate divides by the actual negatives only.",
)
def over_everything(name: str, top: Working, c: Confusion) -> Working:
    tp, fp, fn, tn = cells(c)
    return step(name, top / (tp + fp + fn + tn))


@named(
    "miss-rate-instead",
    feedback="That is the share of positives missed. A false positive is a negative, flagged.",
)
def miss_rate_instead(c: Confusion) -> Working:
    tp, _, fn, _ = cells(c)
    return step("miss rate", fn / (tp + fn))


@named(
    "error-rate-instead", feedback="That is the error rate: both kinds of error, over all items."
)
def error_rate_instead(c: Confusion) -> Working:
    tp, fp, fn, tn = cells(c)
    return step("error rate", (fp + fn) / (tp + fp + fn + tn))


@named("fpr-over-tn", feedback="The actual negatives are FP + TN, not TN alone.")
def fp_over_tn(c: Confusion) -> Working:
    _, fp, _, tn = cells(c)
    return step("FPR", fp / tn)


# Baselines and chance.


@named(
    "baseline-minority",
    feedback="That is the score for always answering the rare class. The common one does better.",
)
def minority_baseline(c: Confusion) -> Working:
    tp, fp, fn, tn = cells(c)
    return step("baseline accuracy", (tp + fn) / (tp + fp + fn + tn))


@named(
    "baseline-coin",
    feedback="A coin scores 0.5. With unequal classes, always giving one answer does better.",
)
def coin_baseline() -> Working:
    return step("baseline accuracy", 1 / given("classes", 2))


@named(
    "baseline-from-predictions",
    feedback="That counts what the model passed. The baseline depends only on the actual classes.",
)
def baseline_from_predictions(c: Confusion) -> Working:
    tp, fp, fn, tn = cells(c)
    return step("baseline accuracy", (tn + fn) / (tp + fp + fn + tn))


@named(
    "baseline-tn-only",
    feedback="The false positives are actual negatives too, and flagging nothing gets them right.",
)
def baseline_tn_only(c: Confusion) -> Working:
    tp, fp, fn, tn = cells(c)
    return step("baseline accuracy", tn / (tp + fp + fn + tn))


@named(
    "balanced-with-precision",
    feedback="That averages recall with precision. Balanced accuracy averages it with specificity.",
)
def balanced_with_precision(c: Confusion, recall: Working) -> Working:
    tp, fp, _, _ = cells(c)
    return step("balanced accuracy", (recall + step("precision", tp / (tp + fp))) / 2)


@named(
    "balanced-with-fpr",
    feedback="That averages recall with the false positive rate. Use 1 minus it: the specificity.",
)
def balanced_with_fpr(c: Confusion, recall: Working) -> Working:
    return step("balanced accuracy", (recall + fpr_instead(c).working) / 2)


@named(
    "balanced-over-predicted",
    feedback="Each class's hits are divided by its actual size, not by how often it was predicted.",
)
def balanced_over_predicted(c: Confusion) -> Working:
    tp, fp, fn, tn = cells(c)
    return step("balanced accuracy", (tp / (tp + fp) + tn / (tn + fn)) / 2)


@named("mcc-root-forgotten", feedback="The product of the four totals goes under a square root.")
def mcc_root_forgotten(top: Working, product: Working) -> Working:
    return step("MCC", top / product)


@named("mcc-errors-left-out", feedback="The errors count against it: the top is TP × TN − FP × FN.")
def mcc_errors_left_out(c: Confusion, root: Working) -> Working:
    tp, _, _, tn = cells(c)
    return step("MCC", tp * tn / root)


@named("mcc-errors-added", feedback="FP × FN is subtracted from TP × TN, not added to it.")
def mcc_errors_added(c: Confusion, root: Working) -> Working:
    tp, fp, fn, tn = cells(c)
    return step("MCC", (tp * tn + fp * fn) / root)


@named(
    "kappa-not-rescaled",
    feedback="That is the gain over chance. Divide it by the most that could be gained, "
    "1 − chance.",
)
def kappa_not_rescaled(accuracy: Working, chance: Working) -> Working:
    return step("kappa", accuracy - chance)


@named(
    "kappa-chance-is-half",
    feedback="That takes chance to be 0.5. It comes from how often each side names each class.",
)
def kappa_chance_is_half(accuracy: Working) -> Working:
    return step("kappa", (accuracy - 0.5) / (1 - given("chance", 0.5)))


@named("kappa-chance-only", feedback="That is the agreement expected by chance, only a first step.")
def kappa_chance_only(chance: Working) -> Working:
    return step("kappa", chance)


# Finding the counts.


@named(
    "total-not-errors",
    feedback="TP divided by the rate is the whole denominator. Take TP off to leave the errors.",
)
def total_not_errors(name: str, tp: Working, rate: Working) -> Working:
    return step(name, tp / rate)


@named(
    "rate-applied-to-tp",
    feedback="The rate is a share of TP plus the errors, not of TP. Divide TP by it first.",
)
def rate_applied_to_tp(name: str, tp: Working, rate: Working) -> Working:
    return step(name, tp * (1 - rate))


@named(
    "wrong-rate-for-error",
    feedback="That finds the other kind of error. False alarms lower precision; misses lower "
    "recall.",
)
def wrong_rate(name: str, tp: Working, other_rate: Working) -> Working:
    return step(name, tp / other_rate - tp)


@named(
    "base-rate-ignored",
    feedback="That treats the classes as equal in size. Turn each rate into a count first.",
)
def base_rate_ignored(recall: Working, fpr: Working) -> Working:
    return step("precision", recall / (recall + fpr))


@named(
    "fpr-on-everything",
    feedback="Only a negative can be a false alarm, so that rate applies to the negatives alone.",
)
def fpr_on_everything(tp: Working, n: Working, fpr: Working) -> Working:
    return step("precision", tp / (tp + step("FP", n * fpr)))


@named(
    "flagged-all-false",
    feedback="That takes every flag as a false alarm. FP is the flags minus the right ones.",
)
def flagged_all_false(n: Working, flagged: Working, fn: Working) -> Working:
    return step("accuracy", (n - flagged - fn) / n)


@named("one-model-only", feedback="That is the F1 of the other model, which is the lower.")
def weaker_model(f1: Working) -> Working:
    return step("higher F1", f1)
