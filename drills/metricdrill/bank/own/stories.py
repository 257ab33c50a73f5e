"""An instructor's story and ranges for a built-in calculation, which keeps its solution."""

from dataclasses import dataclass, replace
from functools import partial

from metricbook import InputError
from metrictools.documents import Schema, checked

from ... import bank
from ...questions.question import Block, NumericQuestion
from ..calculation import Calculation, Problem, SettingProblem, StoryProblem
from ..dice import Dice
from ..files import Text, checked_id, within
from ..loader import BLANK
from ..topics.printing import listed
from .families import Family, family_of

LONGEST_STORY = 1500
TRIALS = 4  # questions that must come of the ranges before they are accepted


class _Calculation(Schema):
    id: str
    skill: str
    story: Text
    ranges: dict[str, int | list[int]]
    hint: Text = ""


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
        assert isinstance(base, Calculation) and isinstance(
            base.make, StoryProblem | SettingProblem
        )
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
        try:
            return None if numbers is None else solve(dice, numbers)
        except InputError:  # numbers that cannot be, such as more passes than samples
            return None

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
        and isinstance(skill.make, StoryProblem | SettingProblem)
    ):
        return family_of(skill.make.draw(Dice(0)))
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
