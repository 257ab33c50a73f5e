"""Accuracy, precision, recall and the F scores, from the four counts."""

import metricbook as mb
from metricbook.working import given, show

from ....dice import Dice
from ....mistakes import slip
from ....template import Problem, template
from ...detectors import counts, story
from .. import slips as wrong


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
        slip("f1-not-divided", 2 * p * r, "F1"),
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
        slip("beta-not-squared", (1 + beta) * p * r / (beta * p + r), f"F{show(beta)}"),
        slip("beta-on-recall", (1 + beta**2) * p * r / (p + beta**2 * r), f"F{show(beta)}"),
        wrong.f1_instead(c),
        slip("beta-factor-still-two", 2 * p * r / (beta**2 * p + r), f"F{show(beta)}"),
        slip("beta-factor-dropped", p * r / (beta**2 * p + r), f"F{show(beta)}"),
        slip("fbeta-arithmetic-mean", (p + beta**2 * r) / (1 + beta**2), f"F{show(beta)}"),
        wrong.recall_instead(c) if beta > 1 else wrong.precision_instead(c),
    ]
    worse = "Misses" if beta > 1 else "False alarms"
    ask = f"{worse} matter more here, so the team sets β = {show(beta)}. What is its Fβ score?"
    return Problem([*story(dice, c), ask], key, slips)
