"""Scenarios for a yes-or-no decision, and counts that suit hand arithmetic."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import metricbook as mb

from ...questions.question import Block
from ..dice import Dice
from .stem_tables import table


class Detector(NamedTuple):
    """A yes-or-no decision. `positive` and `negative` each follow the word "are"."""

    system: str
    items: str
    positive: str
    negative: str
    percents: tuple[int, int]  # the lowest and highest prevalence that one could believe
    alarm_cost: int = 0  # in euros, where a team would put a price on each error


DETECTORS = (
    Detector("A spam filter", "emails", "spam", "genuine", (10, 60)),
    Detector("A fraud model", "insurance claims", "fraudulent", "honest", (1, 10), alarm_cost=50),
    Detector("A moderation model", "forum posts", "abusive", "harmless", (1, 12)),
    Detector("A screening test", "blood samples", "infected", "healthy", (1, 8)),
    Detector("A factory camera", "circuit boards", "faulty", "sound", (1, 8), alarm_cost=5),
    Detector("A chatbot's guardrail", "prompts", "malicious", "harmless", (1, 6)),
    Detector("A hallucination detector", "generated answers", "invented", "grounded", (4, 30)),
    Detector("A triage model", "support tickets", "urgent", "routine", (5, 30), alarm_cost=5),
    Detector("A virus scanner", "attachments", "infected", "clean", (1, 3)),
    Detector("A crop drone", "vines", "diseased", "healthy", (3, 40), alarm_cost=2),
    Detector("A shop's review filter", "product reviews", "fake", "real", (4, 30), alarm_cost=2),
    Detector("A bridge inspection model", "welds", "cracked", "intact", (1, 5)),
    Detector("A sorting camera", "windfall apples", "bruised", "undamaged", (15, 60)),
    Detector("An inbox assistant", "messages", "adverts", "personal", (20, 60)),
)
RARE, COMMON = (1, 5), (6, 40)  # prevalence, in per cent
SIZES = (20, 25, 30, 40, 45, 50, 60, 70, 75, 80, 90, 100, 120, 150)
TOTALS = (100, 150, 200, 250, 300, 400, 500, 600, 800, 1000, 1500, 2000, 2500, 3000, 4000, 5000)


def prevalence(dice: Dice) -> tuple[int, int]:
    """Its range. This is kept when numbers are drawn again, so rare positives stay as frequent."""
    return dice.form("prevalence", (RARE, COMMON))


def within(percents: tuple[int, int], positives: int, n: int) -> bool:
    return percents[0] * n <= 100 * positives <= percents[1] * n


def set_size(dice: Dice, positives: int, totals: Iterable[int] = TOTALS) -> int:
    """How many items to test, for so many positives."""
    percents = prevalence(dice)
    return dice.pick([n for n in totals if within(percents, positives, n)])


def detector(dice: Dice, positives: int, n: int, *, priced: bool = False) -> Detector:
    """A setting in which so many positives among `n` items are believable."""
    fitting = (d for d in DETECTORS if within(d.percents, positives, n))
    return dice.pick([d for d in fitting if d.alarm_cost or not priced])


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


def from_totals(tp: int, flagged: int, positives: int, n: int) -> mb.Confusion:
    return mb.Confusion(tp=tp, fp=flagged - tp, fn=positives - tp, tn=n - flagged - positives + tp)


def counts(dice: Dice, *, uneven: bool = False) -> mb.Confusion:
    """A matrix with round margins. Positives are the minority, and recall is well above the FPR."""
    tp, flagged, positives = dice.pick(margins(uneven))
    least = positives + 2 * (flagged - tp) * positives / tp
    n = set_size(dice, positives, (n for n in TOTALS if n >= least))
    return from_totals(tp, flagged, positives, n)


def uneven_counts(dice: Dice) -> mb.Confusion:
    return counts(dice, uneven=True)


def many_false_alarms(dice: Dice) -> mb.Confusion:
    """A matrix with round class sizes, where false alarms take a good share of the negatives."""
    positives = dice.pick((20, 25, 40, 50, 80, 100))
    totals = (positives + negatives for negatives in (50, 100, 200, 400, 500, 1000, 2000))
    negatives = set_size(dice, positives, totals) - positives
    tp = dice.between(positives * 3 // 5, positives - 1)
    fp = dice.between(negatives // 25, negatives * 3 // 10)
    return mb.Confusion(tp=tp, fp=fp, fn=positives - tp, tn=negatives - fp)


def story(dice: Dice, c: mb.Confusion) -> list[Block]:
    """The counts in a scenario: as a table, in prose, or by name."""
    tn = c.known_tn()
    n = c.tp + c.fp + c.fn + tn
    system, items, positive, negative, *_ = detector(dice, c.tp + c.fn, n)
    opening = f"{system} checks {n} {items} to flag those that are {positive}."
    form = dice.form("layout", ("table", "table", "prose", "prose", "names"))
    if form == "table":
        rows = (f"actually {positive}", c.tp, c.fn), (f"actually {negative}", c.fp, tn)
        return [opening, table(("", "flagged", "not flagged"), *rows)]
    if form == "prose":
        return [
            f"{opening} It flags {c.tp} that are {positive} and {c.fp} that are {negative}. "
            f"It lets through {c.fn} that are {positive} and {tn} that are {negative}."
        ]
    return [f"{opening} Its counts are TP = {c.tp}, FP = {c.fp}, FN = {c.fn} and TN = {tn}."]
