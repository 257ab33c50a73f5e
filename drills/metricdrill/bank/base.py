"""What every skill has. Each way of making questions is a subclass, in a module of its own."""

from abc import abstractmethod
from typing import ClassVar

from msgspec import Struct

from ..questions.question import Form, Kind, Question
from .dice import Dice


class Skill(Struct, frozen=True, kw_only=True, eq=False):
    """One thing to learn, which can be asked again and again."""

    id: str
    topic: str
    hint: str
    form: Form
    was: tuple[str, ...] = ()  # the ids of earlier skills that this one took over
    numeric: ClassVar[bool] = False

    @property
    @abstractmethod
    def kinds(self) -> set[Kind]:
        """The kinds of question that it can make."""

    @abstractmethod
    def ask(self, id: str, dice: Dice, typed: bool) -> Question:
        """A question, which the dice decide. A `typed` calculation has no options."""
