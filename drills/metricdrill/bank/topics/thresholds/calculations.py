"""Scores before a threshold, counts at one, and choosing one by its cost."""

from collections.abc import Callable
from typing import NamedTuple

import metricbook as mb
from metricbook.messages import listed
from metricbook.working import given, show, step
from metricdrill.questions.question import Block
from metricdrill.questions.scales import AMOUNT, COUNT

from ...calculation import Problem, calculation, with_setting
from ...catalogue import slip
from ...dice import Dice
from ..classification import slips as confused
from ..detector_stories import detector, set_size
from ..stem_tables import table, yes_or_no
from . import slips as wrong

SCORES = [hundredths / 100 for hundredths in range(5, 100, 5)]


def higher(positive: str) -> str:
    return f"It gives higher scores to those that it thinks are {positive}."


@calculation("auc-pairs", "thresholds")
def auc_pairs(dice: Dice) -> Problem | None:
    """Pair each positive with each negative. In what share of the pairs does the positive score
    higher? A tie counts half.
    """
    highs = [n / 10 for n in dice.sample(range(3, 10), dice.form("positives", (3, 4)))]
    lows = [n / 10 for n in dice.sample(range(1, 9), dice.form("negatives", (4, 5)))]
    key = mb.roc_auc([1] * len(highs) + [0] * len(lows), highs + lows)
    ties = key.part("ties")
    if not 0.55 < key < 0.95 or ties > 2:
        return None
    system, items, positive, negative, *_ = detector(dice, len(highs), len(highs + lows))
    stem = [
        f"{system} scores {len(highs + lows)} {items}. {higher(positive)} "
        f"Those that are {positive} score {listed(highs)}. "
        f"Those that are {negative} score {listed(lows)}.",
        "What is its ROC-AUC, counting a tie as half?" if ties else "What is its ROC-AUC?",
    ]
    slips, extra_slips = wrong.of_roc_auc(key, highs, lows)
    return Problem(stem, key, slips, extra_slips)


class Scored(NamedTuple):
    """Labels of 1 and 0, by falling score."""

    labels: list[int]
    scores: list[float]

    def table(self, positive: str = "positive") -> Block:
        scores = (f"{score:.2f}" for score in self.scores)
        return table(("score", *scores), (positive, *yes_or_no(self.labels)))


def scored(dice: Dice, n: int, positives: int) -> tuple[list[Block], Scored]:
    """A table of labels by falling score, where the positives tend to come first."""
    system, items, positive, *_ = detector(dice, positives, n)
    scores = sorted(dice.sample(SCORES, n), reverse=True)
    places = sorted(range(n), key=lambda place: place + dice.between(0, n + 2))[:positives]
    rows = Scored([int(place in places) for place in range(n)], scores)
    return [f"{system} scores {n} {items}. {higher(positive)}", rows.table(positive)], rows


@calculation("pr-auc", "thresholds")
@with_setting(lambda dice: scored(dice, dice.form("rows", (7, 8)), dice.form("positives", (3, 4))))
def pr_auc(dice: Dice, rows: Scored) -> Problem | None:
    """Go down the scores. At each positive, note the precision so far. Then average."""
    labels, scores = rows
    if labels == sorted(labels, reverse=True):
        return None  # a perfect order leaves nothing to work out
    key = mb.pr_auc(labels, scores)
    slips, extra_slips = wrong.of_pr_auc(key, labels)
    ask = "What is its PR-AUC, taken as a step sum (average precision)?"
    return Problem([ask], key, slips, extra_slips)


@calculation("at-threshold", "thresholds")
@with_setting(lambda dice: scored(dice, dice.form("rows", (9, 10)), dice.between(3, 5)))
def at_threshold(dice: Dice, rows: Scored) -> Problem | None:
    """Draw a line after the last score that is flagged. Count TP, FP, FN and TN."""
    labels, scores = rows
    flagged = dice.between(3, 6)

    def flagging(start: int, stop: int) -> mb.Confusion:
        tp, fp = labels[start:stop].count(1), labels[start:stop].count(0)
        return mb.Confusion(tp=tp, fp=fp, fn=labels.count(1) - tp, tn=labels.count(0) - fp)

    c = flagging(0, flagged)
    if 0 in (c.tp, c.fp, c.fn, c.tn):
        return None
    metrics = {
        "precision": mb.precision,
        "recall": mb.recall,
        "false positive rate": mb.false_positive_rate,
    }
    asked = dice.form("metric", list(metrics))
    metric: Callable[[mb.Confusion], mb.Working] = metrics[asked]
    slips = confused.of_fpr(c) if "false" in asked else confused.of_precision_or_recall(asked, c)
    extra_slips = [
        slip("threshold-excluded", metric(flagging(0, flagged - 1))),
        slip("threshold-reversed", metric(flagging(flagged, len(labels)))),
        slip("threshold-assumed", metric(flagging(0, sum(score >= 0.5 for score in scores)))),
    ]
    ask = f"It flags every score of {scores[flagged - 1]:.2f} or more. What is its {asked}?"
    return Problem([ask], metric(c), slips[:2], extra_slips + slips[2:])


class TwoThresholds(NamedTuple):
    stem: list[Block]
    strict: mb.Confusion
    loose: mb.Confusion
    alarm_cost: int


def two_thresholds(dice: Dice) -> TwoThresholds:
    positives, fp, fn = dice.between(40, 100, 10), dice.between(5, 30, 5), dice.between(12, 24, 2)
    n = set_size(dice, positives, (400, 500, 1000, 2000, 4000))
    system, items, positive, *_, cost = detector(dice, positives, n, priced=True)
    errors = (fp, fn), (fp + dice.between(20, 80, 10), fn - dice.pick((4, 5, 8, 10)))
    strict, loose = (
        mb.Confusion(tp=positives - fn, fp=fp, fn=fn, tn=n - positives - fp) for fp, fn in errors
    )
    rows = [(name, c.tp, c.fp, c.fn) for name, c in (("strict", strict), ("loose", loose))]
    opening = (
        f"{system} checks {n} {items} to flag those that are {positive}. "
        "It is tested at two thresholds."
    )
    stem: list[Block] = [opening, table(("threshold", "TP", "FP", "FN"), *rows)]
    return TwoThresholds(stem, strict, loose, cost * dice.pick((1, 2, 4)))


@calculation("cheaper-threshold", "thresholds", scale=COUNT)
def cheaper_threshold(dice: Dice) -> Problem:
    """At each threshold, price the false alarms (FP) and the misses (FN), and add."""
    stem, strict, loose, alarm = two_thresholds(dice)
    miss = alarm * dice.pick((3, 4, 5, 8, 10, 15, 20))
    models = {"strict": strict, "loose": loose}
    costs = {
        name: mb.expected_cost(c, fp_cost=alarm, fn_cost=miss).part("total cost")
        for name, c in models.items()
    }
    costs = {name: cost.called(f"{name} cost") for name, cost in costs.items()}
    best, other = sorted(costs, key=costs.__getitem__)
    reason = f"The {best} threshold is cheaper: {show(costs[best])} euros against "
    key = step("lower cost", costs[best]).after(*costs.values())
    dearer = slip("dearer-threshold", costs[other], key.name)
    slips = [dearer, *wrong.of_cost(key.name, costs[best], models[best])]
    ask = (
        f"A false alarm costs {alarm} euros and a miss costs {miss} euros. "
        "What do the errors cost in all, in euros, at the cheaper threshold?"
    )
    return Problem([*stem, ask], key.reads(f"{reason}{show(costs[other])}."), slips)


@calculation("break-even", "thresholds", scale=AMOUNT)
def break_even(dice: Dice) -> Problem:
    """The loose threshold adds false alarms and avoids misses. When do those cost the same?"""
    stem, strict, loose, alarm = two_thresholds(dice)
    price = given("FP cost", alarm)
    fp, fn = given("loose FP", loose.fp), given("strict FN", strict.fn)
    extra = step("extra false alarms", fp - given("strict FP", strict.fp))
    avoided = step("misses avoided", fn - given("loose FN", loose.fn))
    key = step("break-even price", price * extra / avoided)
    slips = [
        slip("break-even-in-alarms", extra / avoided, key.name),
        slip("break-even-upside-down", price * avoided / extra, key.name),
        slip("break-even-from-totals", price * fp / fn, key.name),
    ]
    extra_slips = [
        slip("break-even-every-alarm", price * fp / avoided, key.name),
        slip("break-even-not-divided", price * extra, key.name),
        slip("break-even-every-miss", price * extra / fn, key.name),
        slip("break-even-every-miss", price * extra / given("loose FN", loose.fn), key.name),
        slip("break-even-from-totals", price * fp / given("loose FN", loose.fn), key.name),
    ]
    ask = (
        f"A false alarm costs {show(price)} euros. At what price of a miss, in euros, "
        "do the two thresholds cost the same?"
    )
    reason = f"If a miss costs more than {show(key)} euros, the loose threshold is cheaper."
    return Problem([*stem, ask], key.reads(reason), slips, extra_slips)
