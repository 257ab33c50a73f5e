"""The four kinds of question, as data. Each face prints them in its own way."""

import re
from abc import abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from metricbook.working import Table, Working
from metricbook.working.layout import Equation, blocks
from metricbook.working.notation import Notation
from metricbook.working.text import table_as_text

from .formula import Formula, formula
from .mistake import Mistake, Slip
from .picture import Picture
from .scales import Scale, tolerance

LETTERS = "ABCDEFG"  # H would be a request for a hint
PARTS = "abcdefgh"
IN_PERCENT = r"\b(in (percent(age points)?|points|%)|as a percentage)\?"

Kind = Literal["choice", "multi", "number", "parts", "written"]  # how a question is answered
# What a face must be able to do, to ask it. "plain" is text, answered by letters or by a number.
Form = Literal["plain", "parts", "picture", "written"]
Block = str | Table | Picture  # a string is a paragraph, which may be `Rich`


class Option(NamedTuple):
    """One answer on offer. `feedback` says why it is right or wrong, and may be empty."""

    text: str
    correct: bool
    feedback: str
    mistake: Mistake | None = None
    working: Working | None = None
    last: bool = False  # it is never shuffled, as with "None of the above"

    @property
    def value(self) -> float | None:
        return None if self.working is None else float(self.working)


class Number(NamedTuple):
    """A value, how far from it a typed answer may be, and its slip unless it is the key."""

    value: Fraction
    tolerance: Fraction
    slip: Slip | None = None
    formula: Formula | None = None  # in a later part, how it follows from the earlier ones


class Question(Struct, frozen=True, kw_only=True):
    """What every kind of question has."""

    id: str
    skill: str
    topic: str
    stem: tuple[Block, ...]
    hint: str
    points: float = 1  # as a blueprint gives them

    @property
    @abstractmethod
    def kind(self) -> Kind: ...

    @property
    @abstractmethod
    def answer(self) -> float | str | list[float]:
        """The key: a number, the right letters, or a number for each part."""

    @property
    @abstractmethod
    def answer_text(self) -> str:
        """The key as one would say it: "0.667", "B (0.667)" or "A and D"."""

    @property
    @abstractmethod
    def solution(self) -> str:
        """The working as text, or the reason for a verbal answer."""

    @property
    @abstractmethod
    def mistakes(self) -> list[Mistake]:
        """Every mistake that it can diagnose."""

    @abstractmethod
    def separately(self) -> list["SingleQuestion"]:
        """The question itself, or each of its parts as a question with no follow-through."""

    @property
    def pictures(self) -> list[Picture]:
        return [block for block in self.stem if isinstance(block, Picture)]

    @property
    def stem_text(self) -> str:
        return "\n\n".join(map(block_as_text, self.stem))

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "template": self.skill,
            "topic": self.topic,
            "kind": self.kind,
            "stem": self.stem_text,
            "answer": self.answer,
            "solution": self.solution,
            "options": [],
        } | ({"pictures": to_builtins(self.pictures)} if self.pictures else {})


class SingleQuestion(Question, frozen=True, kw_only=True):
    """A question that takes one answer. Without options, the answer is typed."""

    options: tuple[Option, ...] = ()

    @property
    @abstractmethod
    def reason(self) -> str:
        """What to say to someone who has it right."""

    @property
    def solution(self) -> str:
        return self.reason

    @property
    def mistakes(self) -> list[Mistake]:
        return [option.mistake for option in self.options if option.mistake]

    @property
    def is_choice(self) -> bool:
        """Whether it is answered by picking options, each of which is right or wrong."""
        return self.kind in ("choice", "multi")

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
        return f"{words} from A to {max(self.lettered)}"

    @property
    def keeps_order(self) -> bool:
        """Whether an LMS must not shuffle its options."""
        return any(option.last for option in self.options)

    def takes(self, count: int) -> bool:
        """Whether an answer may have this many letters."""
        return count == len(self.key_letters)

    def reasons(self, letters: Iterable[str]) -> str:
        """Why these options are right or wrong, a line for each, after the option it is about."""
        chosen = ((each, self.lettered[each]) for each in letters if self.lettered[each].feedback)
        return "\n".join(f"{letter} ({o.text.rstrip('.')}): {o.feedback}" for letter, o in chosen)

    def separately(self) -> list["SingleQuestion"]:
        return [self]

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
        return super().as_json() | {"options": options}


class VerbalQuestion(SingleQuestion, frozen=True, kw_only=True):
    """A question whose options are words, each with its reason."""

    any_count: bool = False  # the stem does not say how many letters are right

    @property
    def kind(self) -> Kind:
        return "multi" if len(self.key_letters) > 1 else "choice"

    @property
    def reason(self) -> str:
        key = self.key_letters
        return self.reasons(key) if len(key) > 1 else self.lettered[key].feedback

    @property
    def answer(self) -> str:
        return self.key_letters

    @property
    def answer_text(self) -> str:
        return " and ".join(self.key_letters)

    @property
    def letters_wanted(self) -> str:
        if self.any_count:
            return f"one or more letters from A to {max(self.lettered)}"
        return super().letters_wanted

    def takes(self, count: int) -> bool:
        return count > 0 if self.any_count else super().takes(count)


class WrittenQuestion(SingleQuestion, frozen=True, kw_only=True):
    """A question that is answered in sentences, and that a person marks out of its `points`."""

    model: tuple[str, ...]  # the paragraphs of a model answer
    lines: int  # of room to write in

    @property
    def kind(self) -> Kind:
        return "written"

    @property
    def reason(self) -> str:
        return "\n\n".join(self.model)

    @property
    def answer(self) -> str:
        return self.reason

    @property
    def answer_text(self) -> str:
        return "written"


class NumericQuestion(SingleQuestion, frozen=True, kw_only=True, dict=True):
    """A calculation: the working of its key, and the miscalculations that it can diagnose."""

    working: Working
    scale: Scale
    slips: tuple[Slip, ...]
    earlier: tuple[Working, ...] = ()  # in a part, the keys of the parts before it
    tolerances: tuple[Fraction, ...] = ()  # of its `numbers`, once storing it has fixed them
    own_names: bool = False  # an instructor named its steps, so they do not mean what ours do

    @property
    def kind(self) -> Kind:
        return "choice" if self.options else "number"

    @property
    def reason(self) -> str:
        return self.working.sentence or ("" if self.own_names else self.hint)

    @property
    def answer(self) -> float:
        return float(self.working)

    @property
    def answer_text(self) -> str:
        number = self.scale.text(self.working)
        return f"{self.key_letters} ({number})" if self.options else number

    @property
    def solution(self) -> str:
        return str(self.working)

    @property
    def mistakes(self) -> list[Mistake]:
        return [slip.mistake for slip in self.slips]

    @cached_property
    def numbers(self) -> tuple[Number, ...]:
        """The key, then each slip. Those on offer come first, in case two give one number."""
        offered = [option.mistake for option in self.options]
        slips = sorted(self.slips, key=lambda slip: slip.mistake not in offered)
        workings = [self.working, *(slip.working for slip in slips)]
        tolerances = self.tolerances or [tolerance(w, self.scale) for w in workings]
        return tuple(
            Number(
                Fraction(w.value), near, slip, formula(w, self.earlier) if self.earlier else None
            )
            for w, near, slip in zip(workings, tolerances, [None, *slips], strict=True)
        )

    @property
    def in_percent(self) -> bool:
        """Whether it asks for percent or percentage points, so that 7.84% means 7.84."""
        asks = block_as_text(self.stem[-1]) if self.stem else ""
        return self.scale.high != 1 and bool(re.search(IN_PERCENT, asks))

    @property
    def tolerance(self) -> Fraction:
        """How far from the key a typed number may be."""
        return self.numbers[0].tolerance

    def lines(self, notation: Notation) -> list[Equation | Table]:
        """The lines and tables of its working, less those that earlier parts have shown."""
        shown = {block for key in self.earlier for block in blocks(key, notation)}
        return [block for block in blocks(self.working, notation) if block not in shown]


class PartsQuestion(Question, frozen=True, kw_only=True):
    """One scene, which is its stem, and several numbers to type. Later ones follow from earlier."""

    parts: tuple[NumericQuestion, ...]

    @property
    def kind(self) -> Kind:
        return "parts"

    @property
    def labelled(self) -> dict[str, NumericQuestion]:
        """Its parts, under "(a)", "(b)" and so on."""
        return {f"({letter})": part for letter, part in zip(PARTS, self.parts, strict=False)}

    @property
    def answer(self) -> list[float]:
        return [part.answer for part in self.parts]

    @property
    def answer_text(self) -> str:
        return ", ".join(f"{label} {part.answer_text}" for label, part in self.labelled.items())

    @property
    def solution(self) -> str:
        return "\n\n".join(f"{label}\n{part.solution}" for label, part in self.labelled.items())

    @property
    def mistakes(self) -> list[Mistake]:
        return [mistake for part in self.parts for mistake in part.mistakes]

    def separately(self) -> list[SingleQuestion]:
        return [
            replace(
                part,
                id=f"{self.id}-{letter}",
                skill=f"{self.skill}-{letter}",
                stem=self.stem + part.stem,
                earlier=(),
                points=self.points / len(self.parts),
            )
            for letter, part in zip(PARTS, self.parts, strict=False)
        ]

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"parts": [part.as_json() for part in self.parts]}


def with_last_at_the_end(shuffled: Iterable[Option]) -> tuple[Option, ...]:
    """Those that stay last go in a fixed order: True before False, and All before None."""
    return tuple(
        sorted(shuffled, key=lambda o: (o.last, o.last and (o.text[:4].lower() != "true", o.text)))
    )


def block_as_text(block: Block) -> str:
    if isinstance(block, Picture):
        return f"[Picture: {block.alt}]"
    return block if isinstance(block, str) else table_as_text(block)
