"""The one question, as data: a terminal, a notebook, a paper or an LMS prints it in its own way."""

from collections.abc import Iterable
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


class Number(NamedTuple):
    """A value, how far from it a typed answer may be, and its slip unless it is the key."""

    value: Fraction
    tolerance: Fraction
    slip: Slip | None = None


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
    any_count: bool = False  # the stem does not say how many letters are right
    stored: tuple[Number, ...] = ()  # the `numbers` that an exam's manifest fixed

    def __post_init__(self) -> None:
        if self.working is None and len(key := self.key_letters) > 1:
            object.__setattr__(self, "reason", self.reasons(key))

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
    def letters_wanted(self) -> str:
        """Such as "two letters from A to E"."""
        count = len(self.key_letters)
        words = {1: "one letter", 2: "two letters"}.get(count, f"{count} letters")
        words = "one or more letters" if self.any_count else words
        return f"{words} from A to {max(self.lettered)}"

    def reasons(self, letters: Iterable[str]) -> str:
        """Why these options are right or wrong, with each reason after the option it is about."""
        chosen = ((letter, self.lettered[letter]) for letter in letters)
        return " ".join(f"{letter} ({o.text.rstrip('.')}): {o.feedback}" for letter, o in chosen)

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
    def numbers(self) -> tuple[Number, ...]:
        """The key, then each slip. Those on offer come first, in case two give one number."""
        key, scale = self.working, self.scale
        if self.stored or key is None or scale is None:
            return self.stored
        offered = [option.mistake for option in self.options]
        slips = sorted(self.slips, key=lambda slip: slip.mistake not in offered)
        workings = [(key, None), *((slip.working, slip) for slip in slips)]
        return tuple(Number(Fraction(w.value), tolerance(w, scale), slip) for w, slip in workings)

    @property
    def tolerance(self) -> Fraction:
        """How far from the key a typed number may be."""
        return self.numbers[0].tolerance if self.numbers else Fraction(0)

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
