"""The three kinds of exercise: compute by hand, write a function, judge a scenario.

A check never raises, so Run All always reaches the end of a lesson.
"""

import copy
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from numbers import Real
from string import ascii_uppercase
from typing import Any, ClassVar, NamedTuple, SupportsFloat, cast

from metricbook import InputError, Working
from metricbook.display import Note
from metricbook.working import Value, show
from metricbook.working.arithmetic import as_float
from metricbook.working.markdown import escape, working_as_markdown

from .checked import Status, Verdict
from .parsing import read_letters, read_number

BLANK = "Replace the `...` with your answer, and run the cell again."
TOLERANCE = 0.006  # two decimals, and a little for rounding on the way
NEAR = 0.012  # so close that rounding is the likely cause


@dataclass(kw_only=True, repr=False)
class Exercise(ABC):
    """A task in Markdown, and hints that go from a nudge to nearly the answer."""

    kind: ClassVar[str]
    title: str
    task: str
    hints: Sequence[str]
    _turns: Iterator[int] = field(init=False)

    def __post_init__(self) -> None:
        self._turns = cycle(range(1, len(self.hints) + 1))

    def check(self, answer: object = ...) -> Verdict:
        """Mark an answer, and name the mistake if it is a known one."""
        if answer is ... or answer is None or (isinstance(answer, str) and not answer.strip()):
            return Verdict(self.title, "Not attempted", BLANK)
        try:
            return Verdict(self.title, *self._mark(answer))
        except InputError as error:
            return Verdict(self.title, "Not marked", escape(str(error)))

    def hint(self) -> Note:
        """The next hint. After the last, they start again."""
        turn = next(self._turns)
        return Note(f"**Hint {turn} of {len(self.hints)}.** {self.hints[turn - 1]}")

    @abstractmethod
    def _mark(self, answer: object) -> tuple[Status, str]:
        """Raises InputError for an answer that cannot be read."""

    def _statement(self) -> str:
        return self.task

    def __repr__(self) -> str:
        return f"{self.title} ({self.kind})\n\n{self._statement()}"

    def _repr_markdown_(self) -> str:
        return f"**{self.title}** · *{self.kind}*\n\n{self._statement()}"


@dataclass(kw_only=True, repr=False)
class ByHand(Exercise):
    """One number. `mistakes` maps a sentence of feedback to the miscalculation it describes."""

    kind = "by hand"
    key: Working
    mistakes: Mapping[str, Working]
    places: int = 2  # 3 where a mistake lies close to the key

    def _statement(self) -> str:
        asked = "Two decimals are enough." if self.places == 2 else "Give three decimals."
        return f"{self.task} {asked}"

    def _mark(self, answer: object) -> tuple[Status, str]:
        readings = read_number(str(answer.value if isinstance(answer, Working) else answer))

        def matches(working: Working) -> bool:
            allowed = TOLERANCE / 10 ** (self.places - 2)
            return any(abs(reading - float(working)) <= allowed for reading in readings)

        if matches(self.key):
            return "Correct", f"Here is the working.\n\n{working_as_markdown(self.key)}"
        for feedback, miscalculation in self.mistakes.items():
            if matches(miscalculation):
                return "Not yet", feedback
        if any(abs(reading / 100 - float(self.key)) <= TOLERANCE for reading in readings):
            return (
                "Not yet",
                'If that is a percentage, put it in quotes with its sign, as in "25%".',
            )
        if any(abs(reading - float(self.key)) <= NEAR for reading in readings):
            return "Not yet", "That is close. Keep more decimals on the way, and round at the end."
        return "Not yet", "That matches no mistake I know. Check the arithmetic, or take a hint."


@dataclass(kw_only=True, repr=False)
class Function(Exercise):
    """A function, tried on the arguments in each of `cases`; nan stands for undefined.

    `mistakes` maps a sentence of feedback to a function that makes that mistake.
    """

    kind = "write a function"
    key: Callable[..., SupportsFloat]
    cases: Sequence[tuple[Any, ...]]
    mistakes: Mapping[str, Callable[..., SupportsFloat]]

    def _mark(self, answer: object) -> tuple[Status, str]:
        if not callable(answer):
            raise InputError("Pass the function itself: its name, with no brackets after it.")
        results = [_outcome(answer, case) for case in self.cases]
        if all(result is ... or result is None for result in results):
            return "Not attempted", "The function returns nothing yet. Make it `return` its result."
        for case, result in zip(self.cases, results, strict=True):
            expected = self.key(*case)
            if not _same(result, expected):
                call = f"{getattr(answer, '__name__', 'f')}({', '.join(map(repr, case))})"
                report = f"`{call}` should give {_shown(expected)}, but {_told(result)}."
                return "Not yet", f"{self._diagnosis(results)} {report}".strip()
        return "Correct", f"Your function gives the right value on all {len(self.cases)} inputs."

    def _diagnosis(self, results: Sequence[object]) -> str:
        """A mistake is named only if it explains the results on every ordinary input."""
        for feedback, mistaken in self.mistakes.items():
            compared = [
                (result, theirs, self.key(*case))
                for case, result in zip(self.cases, results, strict=True)
                if _is_finite(result) and _is_finite(theirs := _outcome(mistaken, case))
            ]
            explains = all(_same(result, theirs) for result, theirs, _ in compared)
            if explains and any(not _same(result, right) for result, _, right in compared):
                return feedback
        pairs = zip(results, (float(self.key(*case)) for case in self.cases), strict=True)
        finite = [(result, right) for result, right in pairs if math.isfinite(right)]
        if not all(_same(result, right) for result, right in finite):
            for places in range(1, 7):
                if all(_same(result, round(right, places)) for result, right in finite):
                    return "Your function rounds its result. Return it unrounded."
        return ""


class Option(NamedTuple):
    """A possible judgment, and why it is right or wrong."""

    text: str
    reason: str
    correct: bool = False


@dataclass(kw_only=True, repr=False)
class Scenario(Exercise):
    """A judgment, answered with the letter of each right option."""

    kind = "judge a scenario"
    options: Sequence[Option]

    @property
    def _lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    def _statement(self) -> str:
        lines = (f"- **{letter}.** {option.text}" for letter, option in self._lettered.items())
        return "\n".join([self.task, "", *lines])

    def _mark(self, answer: object) -> tuple[Status, str]:
        options = self._lettered
        typed = " ".join(map(str, answer)) if isinstance(answer, list | tuple | set) else answer
        chosen = sorted(set(read_letters(str(typed)) or ""))
        if not chosen or not set(chosen) <= set(options):
            raise InputError(f"Answer with a letter in quotes, from A to {max(options)}.")
        if wrong := [letter for letter in chosen if not options[letter].correct]:
            return "Not yet", " ".join(f"{letter}: {options[letter].reason}" for letter in wrong)
        if len(chosen) < sum(option.correct for option in self.options):
            return "Not yet", "Right so far, but there is more. Give every letter that applies."
        return "Correct", " ".join(options[letter].reason for letter in chosen)


def _outcome(function: Callable[..., object], case: tuple[Any, ...]) -> Any:
    """What a call returns or raises. It gets a copy of the arguments, in case it changes them."""
    try:
        result = function(*copy.deepcopy(case))
        # NumPy's booleans and arrays of no dimension are not Real, but hold one value that is.
        return cast(Any, result).item() if getattr(result, "shape", None) == () else result
    except Exception as error:
        return error


def _number(result: object) -> float | None:
    return as_float(cast(Value, result)) if isinstance(result, Real) else None


def _is_finite(result: object) -> bool:
    value = _number(result)
    return value is not None and math.isfinite(value)


def _same(result: Any, expected: SupportsFloat) -> bool:
    value = _number(result)
    if value is None:
        return False
    if math.isnan(expected):
        return math.isnan(value)
    return math.isclose(value, expected, rel_tol=1e-6, abs_tol=1e-9)


def _told(result: Any) -> str:
    if isinstance(result, Exception):
        return f"it raised {escape(f'{type(result).__name__}: {result}')}"
    if not isinstance(result, Real):
        return f"it returned {escape(repr(result)[:60])}, which is not a number"
    return f"it gave {_shown(result)}"


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return str(value)
    return show(value, 6) if _is_finite(value) else str(_number(value))
