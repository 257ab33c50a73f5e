"""Scenarios for a yes-or-no decision, and counts that suit hand arithmetic."""

from functools import cache
from typing import NamedTuple

import metricbook as mb
from metricbook.working import Table

from ..dice import Dice
from ..question import Block


class Detector(NamedTuple):
    """A yes-or-no decision. `positive` and `negative` each follow the word "are"."""

    system: str
    items: str
    positive: str
    negative: str
    priced: bool = False  # whether a team would put a price on each error


DETECTORS = (
    Detector("A spam filter", "emails", "spam", "genuine"),
    Detector("A fraud model", "insurance claims", "fraudulent", "honest", priced=True),
    Detector("A moderation model", "forum posts", "abusive", "harmless"),
    Detector("A screening test", "blood samples", "infected", "healthy"),
    Detector("A factory camera", "circuit boards", "faulty", "sound", priced=True),
    Detector("A chatbot's guardrail", "prompts", "malicious", "benign"),
    Detector("A hallucination detector", "generated answers", "invented", "grounded"),
    Detector("A triage model", "support tickets", "urgent", "routine", priced=True),
    Detector("A virus scanner", "attachments", "infected", "clean"),
    Detector("A crop drone", "vines", "diseased", "healthy", priced=True),
    Detector("A shop's review filter", "product reviews", "fake", "real", priced=True),
    Detector("A bridge inspection model", "welds", "cracked", "intact"),
)
SIZES = (20, 25, 30, 40, 45, 50, 60, 70, 75, 80, 90, 100, 120, 150)
TOTALS = (100, 150, 200, 250, 300, 400, 500, 600, 800, 1000, 1500)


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
    """A matrix with round margins. Positives are the minority, and recall is well above the FPR."""
    tp, flagged, positives = dice.pick(margins(uneven))
    negatives = max(positives + 1, 2 * (flagged - tp) * positives / tp)
    n = dice.pick([n for n in TOTALS if n >= positives + negatives][:3])
    return mb.Confusion(tp=tp, fp=flagged - tp, fn=positives - tp, tn=n - flagged - positives + tp)


def trigger_happy(dice: Dice) -> mb.Confusion:
    """A matrix with round class sizes, where false alarms take a good share of the negatives."""
    positives, negatives = dice.pick((20, 25, 40, 50, 80, 100)), dice.pick((40, 50, 80, 100, 200))
    tp = dice.between(positives * 3 // 5, positives - 2)
    fp = dice.between(negatives // 10, negatives * 9 // 20)
    return mb.Confusion(tp=tp, fp=fp, fn=positives - tp, tn=negatives - fp)


def story(dice: Dice, c: mb.Confusion) -> list[Block]:
    """The counts in a scenario: as a table, in prose, or by name."""
    system, items, positive, negative, _ = dice.pick(DETECTORS)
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
            f"It lets through {c.fn} that are {positive} and {tn} that are {negative}."
        ]
    return [f"{opening} It ends with TP = {c.tp}, FP = {c.fp}, FN = {c.fn} and TN = {tn}."]
