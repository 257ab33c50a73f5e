"""A named mistake, and that mistake made on one question's numbers."""

from typing import NamedTuple

from msgspec import Struct

from metricbook.chapters import TOPICS, Chapter
from metricbook.working import Working


class Mistake(Struct, frozen=True, kw_only=True):
    """A wrong idea. Its `title` stands in lists, and its `feedback` answers whoever made it.

    A `convention` is not wrong elsewhere, but is not what the question asked.
    """

    id: str = ""  # for JSON and commands, and never shown to a learner
    topic: str
    title: str = ""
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


Slips = tuple[list[Slip], list[Slip]]  # the likely ones, and the others
