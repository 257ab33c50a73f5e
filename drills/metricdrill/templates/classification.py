"""Metrics of the four counts: read off a matrix, pieced together from prose, or run backwards."""

from functools import cache
from math import isqrt

import metricbook as mb
from metricbook.working import column, given, largest, show, step

from ..dice import Dice
from ..mistakes import classification as wrong
from ..mistakes import counts as miscounted
from ..question import Block
from ..scales import COUNT, SIGNED_SHARE
from ..template import Problem, template
from ._detectors import DETECTORS, counts, margins, story, trigger_happy
from ._printing import table


@template("accuracy", "classification", hint="Two of the four counts are right decisions.")
def accuracy(dice: Dice) -> Problem:
    c = counts(dice)
    tp, fp, fn, tn = wrong.cells(c)
    slips = [
        wrong.hits_over_everything("accuracy", c),
        wrong.precision_instead(c),
        wrong.recall_instead(c),
        wrong.wrong_share("accuracy", tp + tn, fp + fn),
        wrong.misses_counted_right(c),
        wrong.false_alarms_counted_right(c),
        wrong.specificity_instead(c),
        wrong.baseline_instead(c),
    ]
    return Problem([*story(dice, c), "What is its accuracy?"], mb.accuracy(c), slips)


@template("precision", "classification", hint="Look only at what was flagged. How much was right?")
def precision(dice: Dice) -> Problem:
    c = counts(dice)
    tp, fp, _, _ = wrong.cells(c)
    slips = [
        wrong.recall_instead(c),
        wrong.accuracy_instead(c),
        wrong.wrong_share("precision", tp, fp),
        wrong.hits_over_everything("precision", c),
        wrong.both_errors_below("precision", c),
        wrong.odds_not_share("precision", tp, fp),
        wrong.specificity_instead(c),
        wrong.f1_instead(c),
    ]
    return Problem([*story(dice, c), "What is its precision?"], mb.precision(c), slips)


@template(
    "recall", "classification", hint="Look only at the actual positives. How many were found?"
)
def recall(dice: Dice) -> Problem:
    c = counts(dice)
    tp, _, fn, _ = wrong.cells(c)
    slips = [
        wrong.precision_instead(c),
        wrong.accuracy_instead(c),
        wrong.wrong_share("recall", tp, fn),
        wrong.hits_over_everything("recall", c),
        wrong.both_errors_below("recall", c),
        wrong.odds_not_share("recall", tp, fn),
        wrong.specificity_instead(c),
        wrong.f1_instead(c),
    ]
    return Problem([*story(dice, c), "What is its recall?"], mb.recall(c), slips)


@template("f1", "classification", hint="Find precision and recall, then their harmonic mean.")
def f1(dice: Dice) -> Problem:
    c = counts(dice, uneven=True)
    key = mb.f1(c)
    p, r = key.part("precision"), key.part("recall")
    slips = [
        wrong.arithmetic_mean(p, r),
        wrong.precision_instead(c),
        wrong.recall_instead(c),
        wrong.two_dropped(p, r),
        wrong.accuracy_instead(c),
        wrong.both_errors_below("F1", c),
        wrong.not_divided(p, r),
        wrong.doubled_on_top_only(c),
    ]
    return Problem([*story(dice, c), "What is its F1 score?"], key, slips)


@template("fbeta", "classification", hint="Fβ = (1 + β²) × P × R / (β² × P + R).")
def fbeta(dice: Dice) -> Problem:
    c = counts(dice, uneven=True)
    beta = given("β", dice.pick((2, 2, 3, 0.5, 0.5)))
    key = mb.fbeta(c, beta=float(beta))
    p, r = key.part("precision"), key.part("recall")
    slips = [
        wrong.beta_not_squared(p, r, beta),
        wrong.beta_on_recall(p, r, beta),
        wrong.f1_instead(c),
        wrong.factor_still_two(p, r, beta),
        wrong.factor_dropped(p, r, beta),
        wrong.weighted_arithmetic_mean(p, r, beta),
        wrong.recall_instead(c) if beta > 1 else wrong.precision_instead(c),
    ]
    worse = "Misses" if beta > 1 else "False alarms"
    ask = f"{worse} matter more here, so the team sets β = {show(beta)}. What is its Fβ score?"
    return Problem([*story(dice, c), ask], key, slips)


@template("specificity", "classification", hint="Of the actual negatives, how many were passed?")
def specificity(dice: Dice) -> Problem:
    c = trigger_happy(dice)
    _, _, fn, tn = wrong.cells(c)
    slips = [
        wrong.recall_instead(c),
        miscounted.fpr_instead(c),
        miscounted.over_predicted("specificity", tn, fn),
        miscounted.over_everything("specificity", tn, c),
        wrong.precision_instead(c),
        wrong.accuracy_instead(c),
    ]
    return Problem([*story(dice, c), "What is its specificity?"], mb.specificity(c), slips)


@template("fpr", "classification", hint="Of the actual negatives, how many were flagged?")
def fpr(dice: Dice) -> Problem:
    c = trigger_happy(dice)
    tp, fp, _, _ = wrong.cells(c)
    slips = [
        miscounted.over_predicted("FPR", fp, tp),
        wrong.specificity_instead(c),
        miscounted.miss_rate_instead(c),
        miscounted.over_everything("FPR", fp, c),
        miscounted.fp_over_tn(c),
        miscounted.error_rate_instead(c),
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
        miscounted.minority_baseline(c),
        miscounted.baseline_from_predictions(c),
        miscounted.baseline_tn_only(c),
        miscounted.coin_baseline(),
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
        miscounted.balanced_with_precision(c, r),
        wrong.recall_instead(c),
        wrong.specificity_instead(c),
        miscounted.balanced_with_fpr(c, r),
    ]
    also = [miscounted.balanced_over_predicted(c), wrong.f1_instead(c)]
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
        miscounted.mcc_root_forgotten(top, *root.operands),
        miscounted.mcc_errors_left_out(c, root),
        miscounted.mcc_errors_added(c, root),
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
        miscounted.kappa_not_rescaled(observed, chance),
        miscounted.kappa_chance_only(chance),
    ]
    ask = "What is Cohen's kappa between its decisions and the truth?"
    return Problem([*story(dice, c), ask], key, slips, [miscounted.kappa_chance_is_half(observed)])


@template(
    "errors-from-rate",
    "classification",
    hint="Write out the rate that has this error in its denominator, and solve for the error.",
    scale=COUNT,
    typed_only=True,
)
def errors_from_rate(dice: Dice) -> Problem:
    system, items, positive, *_ = dice.pick(DETECTORS)
    c = counts(dice, uneven=True)
    tp = given("TP", c.tp)
    p, r = given("precision", mb.precision(c).value), given("recall", mb.recall(c).value)
    name, errors, rate, other = dice.pick((("FP", "false alarms", p, r), ("FN", "misses", r, p)))
    whole = step("flagged" if rate is p else "positives", tp / rate)
    key = step(name, whole - tp)
    stem = [
        f"{system} correctly flags {c.tp} {items} that are {positive}. "
        f"Its precision is {show(p)} and its recall is {show(r)}.",
        f"How many {errors} ({name}) are there?",
    ]
    slips = [
        miscounted.total_not_errors(name, tp, rate),
        miscounted.wrong_rate(name, tp, other),
        miscounted.rate_applied_to_tp(name, tp, rate),
    ]
    reason = f"A {rate.name} of {show(rate)} means {c.tp} out of {show(whole)}, which leaves "
    return Problem(stem, key.reads(f"{reason}{show(key)} {errors}."), slips)


@template(
    "accuracy-from-prose",
    "classification",
    hint="Draw the matrix. Fill in TP and the totals, and subtract for the other three cells.",
    typed_only=True,
)
def accuracy_from_prose(dice: Dice) -> Problem:
    system, items, positive, *_ = dice.pick(DETECTORS)
    c = counts(dice)
    tp = given("TP", c.tp)
    n = given("n", c.tp + c.fp + c.fn + c.known_tn())
    flagged, positives = given("flagged", c.tp + c.fp), given("positives", c.tp + c.fn)
    fp, fn = step("FP", flagged - tp), step("FN", positives - tp)
    key = mb.accuracy(c).after(fp, fn, step("TN", n - tp - fp - fn))
    stem = [
        f"{system} checks {show(n)} {items}, of which {show(positives)} are {positive}. "
        f"It flags {show(flagged)}, and {c.tp} of those really are {positive}.",
        "What is its accuracy?",
    ]
    slips = [
        wrong.precision_instead(c),
        wrong.recall_instead(c),
        wrong.hits_over_everything("accuracy", c),
        miscounted.flagged_all_false(n, flagged, fn),
    ]
    also = [wrong.misses_counted_right(c), wrong.false_alarms_counted_right(c)]
    return Problem(stem, key, slips, also)


@template(
    "precision-from-rates",
    "classification",
    hint="Turn the percentages into counts: first the two classes, then TP and FP.",
)
def precision_from_rates(dice: Dice) -> Problem | None:
    system, items, positive, negative, _ = dice.pick(DETECTORS)
    size, rare = dice.pick((1000, 2000, 5000)), dice.pick((2, 4, 5, 10, 10, 20, 20))
    caught, alarms = dice.between(60, 95, 5), dice.pick((1, 2, 4, 5, 10))
    if size * rare * caught % 10_000 or size * (100 - rare) * alarms % 10_000:
        return None  # the counts must be whole
    n, r, rate = given("n", size), given("recall", caught / 100), given("FPR", alarms / 100)
    positives = step("positives", n * given("prevalence", rare / 100))
    negatives = step("negatives", n - positives)
    tp, fp = step("TP", positives * r), step("FP", negatives * rate)
    c = mb.Confusion(tp=int(tp), fp=int(fp), fn=int(positives - tp), tn=int(negatives - fp))
    stem = [
        f"{system} checks {size} {items}, of which {rare}% are {positive}. It flags {caught}% of "
        f"those that are {positive}, and {alarms}% of those that are {negative}.",
        "What is its precision?",
    ]
    slips = [
        wrong.recall_instead(c),
        miscounted.base_rate_ignored(r, rate),
        wrong.specificity_instead(c),
        wrong.accuracy_instead(c),
        wrong.hits_over_everything("precision", c),
        wrong.wrong_share("precision", tp, fp),
    ]
    also = [miscounted.fpr_on_everything(tp, n, rate), wrong.both_errors_below("precision", c)]
    return Problem(stem, mb.precision(c).after(tp, fp), slips, also)


@template(
    "compare-f1",
    "classification",
    hint="From counts, F1 = 2 × TP / (2 × TP + FP + FN). Work it out for each model.",
    typed_only=True,
)
def compare_f1(dice: Dice) -> Problem | None:
    _, items, positive, *_ = dice.pick(DETECTORS)
    first = dice.pick(margins(uneven=True))
    second = dice.pick([m for m in margins(uneven=True) if m[2] == first[2]])
    models = [mb.Confusion(tp=tp, fp=f - tp, fn=p - tp) for tp, f, p in (first, second)]
    scores = [mb.f1(c) for c in models]
    worse, better = sorted(scores)
    if not 0.02 < better.value - worse.value < 0.2:
        return None  # the winner should not be plain at a glance
    winner = "AB"[scores.index(better)]
    key = largest(column("F1", scores), "higher F1").after(column("model", "AB"))
    p, r = better.part("precision"), better.part("recall")
    rows = [(name, c.tp, c.fp, c.fn) for name, c in zip("AB", models, strict=True)]
    stem: list[Block] = [
        f"Two models look for {items} that are {positive}, in the same test set.",
        table(("model", "TP", "FP", "FN"), *rows),
        "The one with the higher F1 will ship. What is its F1?",
    ]
    slips = [miscounted.weaker_model(worse), wrong.arithmetic_mean(p, r), wrong.two_dropped(p, r)]
    reason = f"Model {winner} ships, with an F1 of {show(better)} against {show(worse)}."
    return Problem(stem, key.reads(reason), slips)
