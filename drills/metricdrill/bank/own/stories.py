"""An instructor's story and ranges for a built-in calculation, which keeps its solution."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from metricbook import InputError
from metricbook.messages import listed
from metrictools.documents import Schema

from ... import bank
from ...questions.question import Block, NumericQuestion
from ...questions.rich_text import MARKUP
from ..calculation import Calculation, Problem, SettingProblem, StoryProblem
from ..dice import Dice
from ..files import VERSION, Faults, Text, checked_id, made_id
from ..loader import BLANK, Filler, read_hint
from .families import Family, Ranges, family_of

LONGEST_STORY = 1500
TRIALS = 4  # questions that must come of the ranges before they are accepted


class _Calculation(Schema):
    id: str = ""
    skill: str = ""
    story: Text = ""
    ranges: dict[str, int | list[int]] = {}
    hint: Text = ""
    table: bool = True


class OwnCalculation(Calculation, frozen=True, kw_only=True):
    """A built-in calculation, retold. If it gives no question, the message names its file."""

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


class _BuiltIn(NamedTuple):
    """A skill that can take another story."""

    skill: Calculation
    family: Family
    blanks: list[str]
    solve: Callable[[Dice, Any], Problem | None]

    def solved(self, dice: Dice, numbers: object) -> Problem | None:
        try:
            return None if numbers is None else self.solve(dice, numbers)
        except InputError:  # numbers that cannot be, such as more passes than samples
            return None


def read_calculation(keys: dict[str, Any], place: str, version: int = VERSION) -> Calculation:
    """One [[calculation]], if its ranges can give a question."""
    faults, ranges = Faults(place), {}
    own = faults.checked(keys, _Calculation)
    for key in (["id"] if version < 3 else []) + ["skill", "story", "ranges"]:
        if key not in keys:
            faults.add(f"{key} is missing.")
    with faults.noting():
        id = checked_id(own.id or made_id(own.story, own.skill))
    if len(own.story) > LONGEST_STORY:
        faults.add(f"A story has at most {LONGEST_STORY:,} characters.")
    hint = read_hint(own.hint, faults, version) if version >= 3 else own.hint
    with faults.noting():
        base, family, blanks, _ = built_in = _named(own.skill)
        if (own.ranges and own.ranges.keys() != family.limits.keys()) or keys.get("ranges") == {}:
            faults.add(f"For {base.id}, ranges must give just {listed(family.limits)}.")
        for name in filter(family.limits.__contains__, own.ranges):
            with faults.noting():
                ranges[name] = _range(name, own.ranges[name], *family.limits[name])
        _check_story(own.story, blanks, faults, version)
        if not (own.table or family.enough):
            faults.add(f"The numbers of {base.id} do not fit in a story, so it needs its table.")
    faults.stop_at_any()
    story = partial(_story, family, own, version)
    make = StoryProblem(partial(family.draw, ranges), story, built_in.solved)
    for name in () if own.table else ranges:
        if _is_missing(name, ranges, family, make):
            faults.add(f"The answer depends on {name}. Put it in the story, or keep the table.")
    faults.stop_at_any()
    calculation = OwnCalculation(
        id=id,
        topic=base.topic,
        hint=hint or base.hint,
        make=make,
        scale=base.scale,
        place=place,
        built_on=base.id,
    )
    for seed in range(TRIALS):
        bank.ask(calculation, seed, typed=True)
    return calculation


def _named(id: str) -> _BuiltIn:
    skill = bank.skill(id)
    if built_in := _built_in(skill):
        return built_in
    able = ", ".join(each.id for each in bank.skills() if _built_in(each))
    raise InputError(f"The skill {skill.id!r} cannot take your story. These can: {able}.")


def _built_in(skill: bank.Skill) -> _BuiltIn | None:
    if type(skill) is not Calculation or not isinstance(skill.make, StoryProblem | SettingProblem):
        return None
    example = skill.make.draw(Dice(0))
    if not (family := family_of(example)):
        return None
    return _BuiltIn(skill, family, list(family.blanks(example)), skill.make.solve)


def _check_story(story: str, blanks: list[str], faults: Faults, version: int) -> None:
    used = BLANK.findall(story if version < 3 else MARKUP.sub("", story))
    allowed = listed(f"{{{name}}}" for name in blanks)
    for unknown in sorted(set(used) - set(blanks)):
        faults.add(f"There is no blank {{{unknown}}}. The story may have {allowed}.")
    Filler(dict.fromkeys([*blanks, *used], "1"), faults, version).paragraphs(story)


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


def _story(
    family: Family, own: _Calculation, version: int, dice: Dice, numbers: object
) -> list[Block]:
    blanks = {name: str(value) for name, value in family.blanks(numbers).items()}
    filler = Filler(blanks, Faults(own.id), version)
    paragraphs = filler.paragraphs(own.story)
    tells_all = family.enough and family.enough.isdisjoint(filler.unused)
    return [*paragraphs, *(family.table(numbers) if own.table and not tells_all else [])]


def _is_missing(name: str, ranges: Ranges, family: Family, make: StoryProblem[Any]) -> bool:
    """Whether moving this range can change the key and leave the story as it was."""
    moved = ranges | {name: range(ranges[name].start + 1, ranges[name].stop + 1, ranges[name].step)}
    if moved[name][-1] > family.limits[name][1]:
        moved[name] = ranges[name][:1]
    other = replace(make, draw=partial(family.draw, moved))
    for seed in range(20):
        one, two = make(Dice(seed)), other(Dice(seed))
        if one and two and one.stem == two.stem and one.key != two.key:
            return True
    return False
