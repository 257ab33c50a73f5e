"""An instructor's story and ranges for a built-in calculation, which keeps its solution."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import metricbook as mb
from metricbook import InputError
from metrictools.documents import Schema, checked

from ... import bank
from ...questions.question import Block, NumericQuestion
from ..calculation import Calculation, Problem, StoryProblem
from ..dice import Dice
from ..files import Text, checked_id, within
from ..loader import BLANK
from ..topics.printing import listed, numbered, table, yes_or_no
from ..topics.regression.calculations import Forecast, Target
from ..topics.searches import ranking

LARGEST = 1_000_000
LONGEST_STORY = 1500
TRIALS = 4  # questions that must come of the ranges before they are accepted

Ranges = dict[str, range]


class _Calculation(Schema):
    id: str
    skill: str
    story: Text
    ranges: dict[str, int | list[int]]
    hint: Text = ""


class Family(NamedTuple):
    """One kind of numbers. A story that leaves out any `needed` blank is followed by the table."""

    limits: dict[str, tuple[int, int]]
    draw: Callable[[Ranges, Dice], Any]  # None to draw again
    blanks: Callable[[Any], dict[str, object]]
    needed: set[str]
    table: Callable[[Any], list[Block]]


def _counts(ranges: Ranges, dice: Dice) -> mb.Confusion:
    return mb.Confusion(**{name: dice.pick(ranges[name]) for name in ("tp", "fp", "fn", "tn")})


def _count_blanks(c: mb.Confusion) -> dict[str, object]:
    tp, fp, fn, tn = c.tp, c.fp, c.fn, c.known_tn()
    totals = {"positives": tp + fn, "negatives": fp + tn, "flagged": tp + fp}
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "n": tp + fp + fn + tn, **totals}


def _matrix(c: mb.Confusion) -> list[Block]:
    rows = ("actually positive", c.tp, c.fn), ("actually negative", c.fp, c.tn)
    return [table(("", "predicted positive", "predicted negative"), *rows)]


def _forecast(ranges: Ranges, dice: Dice) -> Forecast | None:
    """As in the built-in ones, the mean is whole and the errors go both ways."""
    n = dice.form("rows", ranges["rows"])
    actual = [dice.pick(ranges["actual"]) for _ in range(n)]
    signs = dice.shuffled([1, -1, *(dice.pick((1, -1)) for _ in range(n - 2))])
    predicted = [a + s * dice.pick(ranges["error"]) for a, s in zip(actual, signs, strict=True)]
    if sum(actual) % n or len(set(actual)) == 1 or min(predicted) < 0 <= ranges["actual"].start:
        return None
    return Forecast(actual, predicted, Target("", "", 0, 0))


def _results(ranges: Ranges, dice: Dice) -> mb.Ranking | None:
    length, hits = dice.form("rows", ranges["length"]), dice.pick(ranges["hits"])
    ranks = dice.sample(range(1, length + 1), hits)
    return ranking(ranks, length, hits + dice.pick(ranges["missed"])) if hits < length else None


FAMILIES: dict[type, Family] = {
    mb.Confusion: Family(
        dict.fromkeys(("tp", "fp", "fn", "tn"), (1, LARGEST)),
        _counts,
        _count_blanks,
        {"tp", "fp", "fn", "tn"},
        _matrix,
    ),
    Forecast: Family(
        {"rows": (3, 8), "actual": (-LARGEST, LARGEST), "error": (0, LARGEST)},
        _forecast,
        lambda f: {
            "rows": len(f.actual),
            "actual": listed(f.actual),
            "predicted": listed(f.predicted),
        },
        {"actual", "predicted"},
        lambda f: [numbered("", {"actual": f.actual, "predicted": f.predicted})],
    ),
    mb.Ranking: Family(
        {"length": (5, 15), "hits": (2, 14), "missed": (0, 100)},
        _results,
        lambda r: {"length": len(r.grades), "relevant": len(r.judged), "ranks": listed(r.hits)},
        {"length", "relevant", "ranks"},
        lambda r: [
            numbered("rank", {"relevant": yes_or_no(r.grades)}),
            f"The whole collection has {len(r.judged)} relevant results.",
        ],
    ),
}


@dataclass(frozen=True, kw_only=True)
class OwnCalculation(Calculation):
    """A skill whose failure is its file's fault, and not the program's."""

    place: str
    built_on: str  # the id of the built-in skill

    def ask(self, id: str, dice: Dice, typed: bool) -> NumericQuestion:
        try:
            return super().ask(id, dice, typed)
        except RuntimeError:
            raise InputError(
                f"{self.place}: Its ranges give no question. On their numbers the calculation does "
                "not apply, or a wrong method gives the right answer. Widen or move them."
            ) from None


def read_calculation(keys: object, place: str) -> Calculation:
    """One [[calculation]], if its ranges can give a question."""
    own = checked(keys, _Calculation, place)
    with within(place):
        checked_id(own.id)
        base = bank.skill(own.skill)
        if not (family := _family(base)):
            able = ", ".join(skill.id for skill in bank.skills() if _family(skill))
            raise InputError(f"The skill {base.id!r} cannot take your story. These can: {able}.")
        assert isinstance(base, Calculation) and isinstance(base.make, StoryProblem)
        if own.ranges.keys() != family.limits.keys():
            raise InputError(f"For {base.id}, ranges must give just {listed(family.limits)}.")
        ranges = {name: _range(name, own.ranges[name], *family.limits[name]) for name in own.ranges}
        known = family.blanks(base.make.draw(Dice(0)))
        if unknown := set(BLANK.findall(own.story)) - known.keys():
            blanks = listed(f"{{{name}}}" for name in known)
            raise InputError(f"There is no blank {{{min(unknown)}}}. The story may have {blanks}.")
        if len(own.story) > LONGEST_STORY:
            raise InputError(f"A story has at most {LONGEST_STORY:,} characters.")
    solve = base.make.solve

    def solved(dice: Dice, numbers: object) -> Problem | None:
        return None if numbers is None else solve(dice, numbers)

    make = StoryProblem(partial(family.draw, ranges), partial(_story, family, own.story), solved)
    changed = replace(base, id=own.id, make=make, hint=own.hint or base.hint)
    calculation = OwnCalculation(**vars(changed), place=place, built_on=base.id)
    for seed in range(TRIALS):
        bank.ask(calculation, seed, typed=True)
    return calculation


def _family(skill: bank.Skill) -> Family | None:
    if (
        type(skill) is Calculation
        and skill.form == "plain"
        and isinstance(skill.make, StoryProblem)
    ):
        return FAMILIES.get(type(skill.make.draw(Dice(0))))
    return None


def _range(name: str, given: int | list[int], least: int, most: int) -> range:
    """20, [20, 60], or with a step, [20, 60, 5]."""
    match [given] if isinstance(given, int) else given:
        case [low] if least <= low <= most:
            return range(low, low + 1)
        case [low, high, *step] if least <= low <= high <= most and min(step, default=1) > 0:
            if len(step) < 2:
                return range(low, high + 1, *step)
    raise InputError(
        f"ranges.{name} is {given}. Give [lowest, highest] or [lowest, highest, step], in whole "
        f"numbers from {least:,} to {most:,}."
    )


def _story(family: Family, story: str, dice: Dice, numbers: object) -> list[Block]:
    blanks = family.blanks(numbers)
    paragraphs = BLANK.sub(lambda blank: str(blanks[blank[1]]), story).strip().split("\n\n")
    complete = family.needed <= set(BLANK.findall(story))
    return [*paragraphs, *([] if complete else family.table(numbers))]
