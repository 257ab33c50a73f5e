"""A conceptual template: verbal options, each with its reason, in one or more scenarios."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from .dice import Dice
from .question import Block, Option, Question


class Variant(NamedTuple):
    """One scenario. With two correct options it is a choose-two, and its stem must say so."""

    stem: tuple[Block, ...]
    options: tuple[Option, ...]


@dataclass(frozen=True, eq=False)
class Concept:
    """An idea, asked through one of its variants with the options in a fresh order."""

    id: str
    topic: str
    hint: str
    scenarios: Iterable[Variant]  # not read until they are needed, so that a quiz starts quickly
    was: tuple[str, ...] = ()  # the ids of earlier questions that this one took over
    numeric: ClassVar[bool] = False

    @cached_property
    def variants(self) -> tuple[Variant, ...]:
        return tuple(self.scenarios)

    def ask(self, id: str, dice: Dice, typed: bool) -> Question:
        stem, options = dice.pick(self.variants)
        reason = " ".join(option.feedback for option in options if option.correct)
        shuffled = tuple(dice.shuffled(options))
        return Question(id, self.id, self.topic, stem, self.hint, reason, shuffled)
