"""Accuracy, precision, recall and the F scores, from the four counts."""

from functools import cache
from typing import NamedTuple

import metricbook as mb
from metricbook.working import Table, given, show

from ..dice import Dice
from ..mistakes import classification as wrong
from ..question import Block
from ..template import Problem, template


class Detector(NamedTuple):
    """A yes-or-no decision. `positive` and `negative` each follow the word "are"."""

    system: str
    items: str
    positive: str
    negative: str


DETECTORS = (
    Detector("A spam filter", "emails", "spam", "genuine"),
    Detector("A fraud model", "insurance claims", "fraudulent", "honest"),
    Detector("A moderation model", "forum posts", "abusive", "harmless"),
    Detector("A screening test", "blood samples", "infected", "healthy"),
    Detector("A factory camera", "circuit boards", "faulty", "sound"),
    Detector("A chatbot's guardrail", "prompts", "malicious", "benign"),
    Detector("A fact checker", "generated answers", "invented", "grounded"),
    Detector("A triage model", "support tickets", "urgent", "routine"),
    Detector("A virus scanner", "attachments", "infected", "clean"),
    Detector("A crop drone", "vines", "diseased", "healthy"),
    Detector("A review checker", "product reviews", "fake", "real"),
    Detector("A bridge inspection model", "welds", "cracked", "intact"),
)
SIZES = (20, 25, 30, 40, 45, 50, 60, 70, 75, 80, 90, 100, 120, 150)


@cache
def margins(uneven: bool) -> list[tuple[int, int, int]]:
    """Each (TP, flagged, positives) on offer. If `uneven`, P and R are short and far apart."""
    return [
        (tp, flagged, positives)
        for flagged in SIZES
        for positives in SIZES
        for tp in range(max(flagged, positives) // 5, min(flagged, positives) - 1)
        if flagged != positives
        if not uneven
        or (
            100 * tp % flagged == 100 * tp % positives == 0
            and abs(100 * tp // flagged - 100 * tp // positives) >= 25
        )
    ]


def counts(dice: Dice, *, uneven: bool = False) -> mb.Confusion:
    """A believable matrix with round margins, where positives are the minority."""
    tp, flagged, positives = dice.pick(margins(uneven))
    least = max(2 * positives + 1, positives + 2 * (flagged - tp) + 10)
    n = dice.pick([n for n in (100, 150, 200, 250, 300, 400, 500, 600, 800) if n >= least][:3])
    return mb.Confusion(tp=tp, fp=flagged - tp, fn=positives - tp, tn=n - flagged - positives + tp)


def story(dice: Dice, c: mb.Confusion) -> list[Block]:
    """The counts in a scenario: as a table, in prose, or by name."""
    system, items, positive, negative = dice.pick(DETECTORS)
    tn = c.known_tn()
    opening = (
        f"{system} checks {c.tp + c.fp + c.fn + tn} {items} to flag those that are {positive}."
    )
    form = dice.pick(("table", "table", "prose", "prose", "names"))
    if form == "table":
        rows = (
            (f"actually {positive}", str(c.tp), str(c.fn)),
            (f"actually {negative}", str(c.fp), str(tn)),
        )
        return [opening, Table(("", "flagged", "not flagged"), rows)]
    if form == "prose":
        return [
            f"{opening} It flags {c.tp} that are {positive} and {c.fp} that are {negative}. "
            f"It passes {c.fn} that are {positive} and {tn} that are {negative}."
        ]
    return [f"{opening} It ends with TP = {c.tp}, FP = {c.fp}, FN = {c.fn} and TN = {tn}."]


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
