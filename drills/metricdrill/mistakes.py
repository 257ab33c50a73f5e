"""A wrong answer is a named mistake: an id, a sentence of feedback, and the miscalculation.

The modules here hold the mistakes, one module for each topic. Any template may use any of them.
"""

from collections.abc import Callable
from typing import NamedTuple, ParamSpec

from metricbook.chapters import TOPICS, Chapter
from metricbook.working import Working

P = ParamSpec("P")


class Mistake(NamedTuple):
    """A wrong idea. A `convention` is not wrong elsewhere, but is not what the question asked."""

    id: str
    topic: str
    feedback: str
    convention: bool = False

    @property
    def chapter(self) -> Chapter:
        """The chapter that cures it."""
        return TOPICS[self.topic]


class Slip(NamedTuple):
    """A mistake made on one question's numbers."""

    mistake: Mistake
    working: Working


DEFINED: dict[str, Mistake] = {}


def define(id: str, topic: str, feedback: str, *, convention: bool = False) -> Mistake:
    """Name a mistake, once. One that has a miscalculation is named with `@mistake` instead."""
    new = Mistake(id, topic, feedback, convention)
    if topic not in TOPICS:
        raise ValueError(f"The mistake {id!r} has the unknown topic {topic!r}.")
    if DEFINED.setdefault(id, new) != new:
        raise ValueError(f"The mistake {id!r} is defined twice.")
    return new


def mistake(
    id: str, topic: str, feedback: str, *, convention: bool = False
) -> Callable[[Callable[P, Working]], Callable[P, Slip]]:
    """Name the miscalculation below. Calling it then gives a `Slip`."""
    named = define(id, topic, feedback, convention=convention)

    def decorate(miscalculate: Callable[P, Working]) -> Callable[P, Slip]:
        def slip(*args: P.args, **kwargs: P.kwargs) -> Slip:
            return Slip(named, miscalculate(*args, **kwargs))

        return slip

    return decorate
