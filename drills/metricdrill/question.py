"""A question as data, for a terminal, a notebook, a paper or an LMS to print in its own way."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple

from metricbook.working import Table, Working
from metricbook.working.text import table_as_text

from .mistakes import Mistake, Slip
from .scales import Scale, tolerance

LETTERS = "ABCDEFG"  # H would be a request for a hint

Kind = Literal["choice", "multi", "number"]
Block = str | Table  # a paragraph of plain text, or a small table


class Option(NamedTuple):
    """One answer on offer. `feedback` says why it is right or wrong."""

    text: str
    correct: bool
    feedback: str
    mistake: Mistake | None = None
    working: Working | None = None

    @property
    def value(self) -> float | None:
        return None if self.working is None else float(self.working)


@dataclass(frozen=True)
class Question:
    """A numeric question has a `working`, a `scale` and `slips`; a verbal one has only options."""

    id: str
    template: str
    topic: str
    stem: tuple[Block, ...]
    hint: str
    reason: str
    options: tuple[Option, ...] = ()
    working: Working | None = None
    scale: Scale | None = None
    slips: tuple[Slip, ...] = ()

    @property
    def kind(self) -> Kind:
        if not self.options:
            return "number"
        return "multi" if len(self.key_letters) > 1 else "choice"

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(LETTERS, self.options, strict=False))

    @property
    def key_letters(self) -> str:
        """Such as "B", or "AD" for choose-two. Empty where there are no options."""
        return "".join(letter for letter, option in self.lettered.items() if option.correct)

    @property
    def answer(self) -> float | str:
        """The key's value where that is a number, else its letters."""
        return self.key_letters if self.working is None else float(self.working)

    @property
    def answer_text(self) -> str:
        """The key as one would say it: "0.667", "B (0.667)" or "A and D"."""
        letters = " and ".join(self.key_letters)
        if self.working is None or self.scale is None:
            return letters
        number = self.scale.text(self.working)
        return f"{letters} ({number})" if letters else number

    @cached_property
    def tolerance(self) -> Fraction:
        """How far from the key a typed number may be."""
        if self.working is None or self.scale is None:
            return Fraction(0)
        return tolerance(self.working, self.scale)

    @property
    def stem_text(self) -> str:
        return "\n\n".join(b if isinstance(b, str) else table_as_text(b) for b in self.stem)

    @cached_property
    def solution(self) -> str:
        """The working as text, or the reason for a verbal answer."""
        return self.reason if self.working is None else str(self.working)

    def as_json(self) -> dict[str, Any]:
        options = [
            {
                "text": option.text,
                "value": option.value,
                "correct": option.correct,
                "mistake": option.mistake and option.mistake.id,
                "feedback": option.feedback,
            }
            for option in self.options
        ]
        return {
            "id": self.id,
            "template": self.template,
            "topic": self.topic,
            "kind": self.kind,
            "stem": self.stem_text,
            "answer": self.answer,
            "solution": self.solution,
            "options": options,
        }
