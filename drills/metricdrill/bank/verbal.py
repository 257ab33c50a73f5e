"""A verbal skill: options in words, each with its reason, in one or more scenarios."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from ..questions.question import (
    Block,
    Form,
    Kind,
    Option,
    SingleQuestion,
    VerbalQuestion,
    WrittenQuestion,
    with_last_at_the_end,
)
from .base import Skill
from .calculation import hint_of
from .catalogue import mistake
from .dice import Dice


class Variant(NamedTuple):
    """One scenario. With two correct options it is a choose-two, and its stem must say so."""

    stem: tuple[Block, ...]
    options: tuple[Option, ...]

    @property
    def kind(self) -> Kind:
        if not self.options:
            return "written"
        return "multi" if sum(option.correct for option in self.options) > 1 else "choice"


class VerbalSkill(Skill, frozen=True, kw_only=True, dict=True):
    """An idea, asked through one of its variants with the options in a fresh order."""

    scenarios: Iterable[Variant]  # not read until they are needed, so that a quiz starts quickly
    form: Form = "plain"

    @cached_property
    def variants(self) -> tuple[Variant, ...]:
        return tuple(self.scenarios)

    @property
    def kinds(self) -> set[Kind]:
        return {variant.kind for variant in self.variants}

    def stems(self, kind: Kind | None) -> list[tuple[Block, ...]]:
        """The different stems of this kind, or else of the first one's kind."""
        kind = kind or self.variants[0].kind
        return list(dict.fromkeys(v.stem for v in self.variants if v.kind == kind))

    def ask(self, id: str, dice: Dice, typed: bool) -> SingleQuestion:
        return _question(self, id, dice.pick(self.variants), dice)


class WrittenSkill(VerbalSkill, frozen=True, kw_only=True):
    """An idea that is answered in sentences. Its one variant has no options."""

    model: tuple[str, ...]
    lines: int
    form: Form = "written"

    def ask(self, id: str, dice: Dice, typed: bool) -> SingleQuestion:
        return WrittenQuestion(
            id=id,
            skill=self.id,
            topic=self.topic,
            stem=self.variants[0].stem,
            hint=self.hint,
            model=self.model,
            lines=self.lines,
        )


class PictureSkill(Skill, frozen=True, kw_only=True):
    """An idea asked of a picture. Its options are words, and its data are fresh each time."""

    make: Callable[[Dice], Variant]
    form: Form = "picture"

    @property
    def kinds(self) -> set[Kind]:
        return {"choice"}

    def ask(self, id: str, dice: Dice, typed: bool) -> VerbalQuestion:
        return _question(self, id, self.make(dice), dice)


def picture_skill(id: str, topic: str) -> Callable[[Callable[[Dice], Variant]], PictureSkill]:
    """As `calculation`, for a function that returns a variant with one key."""
    return lambda make: PictureSkill(id=id, topic=topic, hint=hint_of(make), make=make)


def right(text: str, reason: str) -> Option:
    return Option(text, True, reason)


def wrong(text: str, reason: str, mistake_id: str) -> Option:
    return Option(text, False, reason, mistake(mistake_id))


def _question(skill: Skill, id: str, variant: Variant, dice: Dice) -> VerbalQuestion:
    options = with_last_at_the_end(dice.shuffled(variant.options))
    return VerbalQuestion(
        id=id,
        skill=skill.id,
        topic=skill.topic,
        stem=variant.stem,
        hint=skill.hint,
        options=options,
    )
