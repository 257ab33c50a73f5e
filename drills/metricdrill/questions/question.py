"""The one question, as data: a terminal, a notebook, a paper or an LMS prints it in its own way."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple

from msgspec import to_builtins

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

Kind = Literal["choice", "multi", "number", "parts"]
Form = Literal["plain", "parts", "picture"]  # of a skill; only plain ones are drawn unasked
Block = str | Table | Picture  # a string is a paragraph of plain text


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
    formula: Formula | None = None  # in a later part, how it follows from the earlier ones


@dataclass(frozen=True)
class Question:
    """A numeric question has a `working`, a `scale` and `slips`; a verbal one has only options.

    One in `parts` has only the stem that they share, and each part is a numeric question.
    """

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
    points: float = 1  # as a blueprint gives them
    slot: tuple[str, int] | None = None  # in an export of a blueprint: its title, and the position
    parts: tuple["Question", ...] = ()
    earlier: tuple[Working, ...] = ()  # in a part, the keys of the parts before it

    def __post_init__(self) -> None:
        if self.working is None and len(key := self.key_letters) > 1:
            object.__setattr__(self, "reason", self.reasons(key))

    @property
    def kind(self) -> Kind:
        if not self.options:
            return "parts" if self.parts else "number"
        return "multi" if len(self.key_letters) > 1 else "choice"

    @property
    def labelled(self) -> dict[str, "Question"]:
        """Its parts, under "(a)", "(b)" and so on."""
        return {f"({letter})": part for letter, part in zip(PARTS, self.parts, strict=False)}

    @property
    def pictures(self) -> list[Picture]:
        return [block for block in self.stem if isinstance(block, Picture)]

    def separately(self) -> list["Question"]:
        """Each part as a question of its own, with no follow-through. Or else just itself."""
        return [
            replace(
                part,
                id=f"{self.id}-{letter}",
                template=f"{self.template}-{letter}",
                stem=self.stem + part.stem,
                earlier=(),
                points=self.points / len(self.parts) if self.slot else 1,
                slot=self.slot,
            )
            for letter, part in zip(PARTS, self.parts, strict=False)
        ] or [self]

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
        """Why these options are right or wrong, a line for each, after the option it is about."""
        chosen = ((letter, self.lettered[letter]) for letter in letters)
        return "\n".join(f"{letter} ({o.text.rstrip('.')}): {o.feedback}" for letter, o in chosen)

    @property
    def answer(self) -> float | str | list[Any]:
        """The key's value where that is a number, else its letters; or one for each part."""
        if self.parts:
            return [part.answer for part in self.parts]
        return self.key_letters if self.working is None else float(self.working)

    @property
    def answer_text(self) -> str:
        """The key as one would say it: "0.667", "B (0.667)" or "A and D"."""
        if self.parts:
            return ", ".join(f"{label} {part.answer_text}" for label, part in self.labelled.items())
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
        formulas = [formula(w, self.earlier) if self.earlier else None for w, _ in workings]
        return tuple(
            Number(Fraction(w.value), tolerance(w, scale), slip, follows)
            for (w, slip), follows in zip(workings, formulas, strict=True)
        )

    @property
    def tolerance(self) -> Fraction:
        """How far from the key a typed number may be."""
        return self.numbers[0].tolerance if self.numbers else Fraction(0)

    @property
    def stem_text(self) -> str:
        return "\n\n".join(map(block_as_text, self.stem))

    @cached_property
    def solution(self) -> str:
        """The working as text, or the reason for a verbal answer."""
        if self.parts:
            return "\n\n".join(f"{label}\n{part.solution}" for label, part in self.labelled.items())
        return self.reason if self.working is None else str(self.working)

    def steps(self, notation: Notation) -> list[Equation | Table]:
        """The lines and tables of its working, less those that earlier parts have shown."""
        shown = {block for key in self.earlier for block in blocks(key, notation)}
        own = [] if self.working is None else blocks(self.working, notation)
        return [block for block in own if block not in shown]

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
        more = {"parts": [p.as_json() for p in self.parts], "pictures": to_builtins(self.pictures)}
        return {
            "id": self.id,
            "template": self.template,
            "topic": self.topic,
            "kind": self.kind,
            "stem": self.stem_text,
            "answer": self.answer,
            "solution": self.solution,
            "options": options,
        } | {name: items for name, items in more.items() if items}


def block_as_text(block: Block) -> str:
    if isinstance(block, Picture):
        return f"[Picture: {block.alt}]"
    return block if isinstance(block, str) else table_as_text(block)
