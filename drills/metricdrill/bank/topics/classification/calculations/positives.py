"""Accuracy, precision, recall and the F scores, from the four counts."""

import metricbook as mb
from metricbook.working import given, show
from metricdrill.bank.calculation import Problem, calculation, with_story
from metricdrill.bank.dice import Dice
from metricdrill.questions.scales import FINE_SHARE

from ...detector_stories import counts, story, uneven_counts
from .. import slips as wrong


@calculation("accuracy", "classification", scale=FINE_SHARE)
@with_story(counts, story)
def accuracy(dice: Dice, c: mb.Confusion) -> Problem:
    """Two of the four counts are right decisions."""
    slips = wrong.of_accuracy(c)
    return Problem(["What is its accuracy?"], mb.accuracy(c), slips[:5], slips[5:])


@calculation("precision", "classification")
@with_story(counts, story)
def precision(dice: Dice, c: mb.Confusion) -> Problem:
    """Look only at what was flagged. How much was right?"""
    slips = wrong.of_precision_or_recall("precision", c)
    return Problem(["What is its precision?"], mb.precision(c), slips[:5], slips[5:])


@calculation("recall", "classification")
@with_story(counts, story)
def recall(dice: Dice, c: mb.Confusion) -> Problem:
    """Look only at the actual positives. How many were found?"""
    slips = wrong.of_precision_or_recall("recall", c)
    return Problem(["What is its recall?"], mb.recall(c), slips[:5], slips[5:])


@calculation("f1", "classification")
@with_story(uneven_counts, story)
def f1(dice: Dice, c: mb.Confusion) -> Problem:
    """Find precision and recall, then their harmonic mean."""
    key = mb.f1(c)
    return Problem(["What is its F1 score?"], key, wrong.of_f1(key, c), [wrong.accuracy_instead(c)])


@calculation("fbeta", "classification")
@with_story(uneven_counts, story)
def fbeta(dice: Dice, c: mb.Confusion) -> Problem:
    """Fβ = (1 + β²) × P × R / (β² × P + R)."""
    beta = given("β", dice.form("β", (2, 2, 3, 0.5, 0.5)))
    key = mb.fbeta(c, beta=float(beta))
    worse = "Misses" if beta > 1 else "False alarms"
    ask = f"{worse} matter more here, so the team sets β = {show(beta)}. What is its Fβ score?"
    return Problem([ask], key, wrong.of_fbeta(key, c, beta))
