"""Questions of several steps: backwards, from prose, or comparing two models."""

import metricbook as mb
from metricbook.working import column, given, largest, show, step
from metricdrill.bank.calculation import Problem, calculation
from metricdrill.bank.catalogue import slip
from metricdrill.bank.dice import Dice
from metricdrill.questions.question import Block
from metricdrill.questions.scales import COUNT, FINE_SHARE

from ...detector_stories import (
    DETECTORS,
    RARE,
    counts,
    detector,
    from_totals,
    margins,
    prevalence,
    set_size,
)
from ...stem_tables import table
from .. import slips as wrong


@calculation("errors-from-rate", "classification", scale=COUNT)
def errors_from_rate(dice: Dice) -> Problem:
    """Write out the rate that has this error in its denominator, and solve for the error."""
    system, items, positive, *_ = dice.pick(DETECTORS)
    c = counts(dice, uneven=True)
    tp = given("TP", c.tp)
    p, r = given("precision", mb.precision(c).value), given("recall", mb.recall(c).value)
    name, errors, rate, other = dice.form(
        "error", (("FP", "false alarms", p, r), ("FN", "misses", r, p))
    )
    whole = step("flagged" if rate is p else "positives", tp / rate)
    key = step(name, whole - tp)
    stem = [
        f"{system} correctly flags {c.tp} {items} that are {positive}. "
        f"Its precision is {show(p)} and its recall is {show(r)}.",
        f"How many {errors} ({name}) are there?",
    ]
    slips = [
        slip("total-not-errors", tp / rate, name),
        slip("wrong-rate-for-error", tp / other - tp, name),
        slip("rate-applied-to-tp", tp * (1 - rate), name),
    ]
    extra_slips = [
        slip("wrong-rate-total", tp / other, name),
        slip("both-errors-counted", tp / p + tp / r - 2 * tp, name),
        slip("tp-times-rate", tp * rate, name),
        slip("wrong-rate-applied-to-tp", tp * (1 - other), name),
        slip("tp-over-error-share", tp / (1 - rate) - tp, name),
    ]
    reason = f"A {rate.name} of {show(rate)} means {c.tp} out of {show(whole)}, which leaves "
    return Problem(stem, key.reads(f"{reason}{show(key)} {errors}."), slips, extra_slips)


@calculation("accuracy-from-prose", "classification", scale=FINE_SHARE)
def accuracy_from_prose(dice: Dice) -> Problem:
    """Draw the matrix. Fill in TP and the totals, and subtract for the other three cells."""
    c = counts(dice)
    tp = given("TP", c.tp)
    n = given("n", c.tp + c.fp + c.fn + c.known_tn())
    flagged, positives = given("flagged", c.tp + c.fp), given("positives", c.tp + c.fn)
    system, items, positive, *_ = detector(dice, int(positives), int(n))
    fp, fn = step("FP", flagged - tp), step("FN", positives - tp)
    key = mb.accuracy(c).after(fp, fn, step("TN", n - tp - fp - fn))
    stem = [
        f"{system} checks {show(n)} {items}, of which {show(positives)} are {positive}. "
        f"It flags {show(flagged)}, and {c.tp} of those really are {positive}.",
        "What is its accuracy?",
    ]
    slips = [slip("flagged-all-false", (n - flagged - fn) / n, "accuracy"), *wrong.of_accuracy(c)]
    return Problem(stem, key, slips[:6], slips[6:])


@calculation("precision-from-rates", "classification")
def precision_from_rates(dice: Dice) -> Problem:
    """Turn the percentages into counts: first the two classes, then TP and FP."""
    rare = dice.pick((1, 2, 4, 5) if prevalence(dice) == RARE else (8, 10, 20, 25))
    caught, alarms = dice.between(60, 95, 5), dice.pick((1, 2, 4, 5, 10))
    shares = rare * caught, (100 - rare) * alarms  # of TP and FP, whose counts must be whole
    sizes = [n for n in (1000, 2000, 5000, 10_000) if not any(n * s % 10_000 for s in shares)]
    size = dice.pick(sizes[:2])
    system, items, positive, negative, *_ = detector(dice, rare, 100)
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
        slip("base-rate-ignored", r / (r + rate), "precision"),
        wrong.specificity_instead(c),
        wrong.accuracy_instead(c),
        wrong.hits_over_everything("precision", c),
        wrong.wrong_share("precision", tp, fp),
    ]
    extra_slips = [
        slip("fpr-on-everything", tp / (tp + step("FP", n * rate)), "precision"),
        wrong.both_errors_below("precision", c),
        slip("alarms-from-recall", tp / (tp + step("FP", negatives * (1 - r))), "precision"),
        slip("every-positive-caught", positives / (positives + fp), "precision"),
        slip("odds-not-share", tp / fp, "precision"),
        wrong.f1_instead(c),
    ]
    return Problem(stem, mb.precision(c).after(tp, fp), slips, extra_slips)


@calculation("compare-f1", "classification")
def compare_f1(dice: Dice) -> Problem | None:
    """From counts, F1 = 2 × TP / (2 × TP + FP + FN). Work it out for each model."""
    first = dice.pick(margins(uneven=True))
    found, flagged, positives = first
    rivals = [  # with the better recall and the worse precision, and an F1 that is not far off
        (tp, f, p)
        for tp, f, p in margins(uneven=True)
        if p == positives and tp > found and tp * flagged < found * f
        if 0.02 < abs(2 * tp / (f + p) - 2 * found / (flagged + p)) < 0.2
    ]
    if not rivals:
        return None
    both = dice.shuffled([first, dice.pick(rivals)])
    totals = (500, 1000, 2000, 3000, 5000) if positives > 25 else (300, 500, 1000)
    n = set_size(dice, positives, totals)
    models = [from_totals(*margin, n) for margin in both]
    scores = [mb.f1(c) for c in models]
    worse, better = sorted(scores)
    winner = scores.index(better)
    key = largest(column("F1", scores), "higher F1").after(column("model", "AB"))
    _, items, positive, *_ = detector(dice, positives, n)
    rows = [(name, c.tp, c.fp, c.fn) for name, c in zip("AB", models, strict=True)]
    stem: list[Block] = [
        f"Two models check the same {n} {items} to flag those that are {positive}.",
        table(("model", "TP", "FP", "FN"), *rows),
        "The team will use the model with the higher F1. What is that model's F1?",
    ]
    p, r = (max(score.part(name) for score in scores) for name in ("precision", "recall"))
    slips = [slip("one-model-only", worse, "higher F1"), *wrong.of_f1(better, models[winner])]
    extra_slips = [slip("f1-of-two-models", 2 * p * r / (p + r), "F1")]
    reason = f"Model {'AB'[winner]} has the higher F1: {show(better)} against {show(worse)}."
    return Problem(stem, key.reads(reason), slips[:5], slips[5:] + extra_slips)
