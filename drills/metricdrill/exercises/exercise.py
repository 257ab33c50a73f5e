"""The three kinds of exercise: compute by hand, write a function, judge a scenario.

A number or a judgment is a Question, and goes to the drill's marker. A check never raises,
so Run All always reaches the end of a lesson.
"""

import copy
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar, SupportsFloat, cast

from metricbook import InputError, Working
from metricbook.working import Value, show
from metricbook.working.arithmetic import as_float
from metricbook.working.markdown import escape

from ..bank import catalogue
from ..learner.log import Log
from ..learner.records import Attempt
from ..learner.store import Store, StoreError
from ..questions.marking import NO_MATCH, Verdict, mark
from ..questions.mistake import Mistake, Slip
from ..questions.parsing import read_number
from ..questions.question import NumericQuestion, Option, VerbalQuestion
from ..questions.scales import Scale
from .replies import Checked, Reply, Status, explained

if TYPE_CHECKING:
    from .stepping import Steps

BLANK = "Replace the `...` with your answer, and run the cell again."
CLOSE = "That is close. Keep more decimals on the way, and round at the end."
UNKNOWN = "No known mistake gives that number."
OFFER = "To find the step that goes wrong, run `ex.{}.steps()` in a new cell."
STEPPED = "You took this one step by step, so your progress does not count it as solved alone."
COMMA = (
    "Python reads a comma as the start of a second answer. Type one number with a decimal point, "
    'as in 2.5, or put it in quotes, as in "2,5".'
)
NEAR = 0.012  # so close that rounding is the likely cause


@dataclass(kw_only=True, repr=False)
class Exercise(ABC):
    """A task in Markdown, and hints that go from a nudge to nearly the answer."""

    kind: ClassVar[str]
    recording: ClassVar[bool] = True
    title: str
    task: str
    hints: Sequence[str]
    id: str = ""  # given to a chapter's own exercises, whose checks are recorded
    _last_hint: int = 0  # its number, from 1

    def check(self, answer: object = ..., *more: object) -> Checked:
        """Mark an answer, and name the mistake if it is a known one."""
        if answer is ... or answer is None or (isinstance(answer, str) and not answer.strip()):
            return Checked(self.title, "Not attempted", BLANK)
        try:
            checked = self._check((answer, *more) if more else answer)
        except InputError as error:
            return Checked(self.title, "Not marked", escape(str(error)))
        solved = checked.status == "Correct"
        if solved and self._needed_steps():
            checked.text += f"\n\n{STEPPED}"
        elif checked.status != "Not attempted":
            self._record(self.id, solved, checked.mistake)
        return checked

    def needs_quotes(self, typed: str) -> Checked:
        """The reply to a check that Python could not have run as it was typed."""
        what = "letter" if isinstance(self, Scenario) else "answer"
        advice = f'Put the {what} in quotes, as in `check("{typed}")`.'
        return Checked(self.title, "Not marked", advice)

    def steps(self) -> "Steps | Reply":
        """Take a calculation one step at a time, with each step checked."""
        return Reply("Only a calculation by hand has steps. For this exercise, use `hint()`.")

    def hint(self) -> Reply:
        """The next hint. After the last, they start again."""
        turn = self._last_hint = self._last_hint % len(self.hints) + 1
        return Reply(f"**Hint {turn} of {len(self.hints)}.** {self.hints[turn - 1]}")

    @abstractmethod
    def _check(self, answer: object) -> Checked:
        """Raises InputError for an answer that cannot be read."""

    def _record(self, id: str, solved: bool = False, made: Mistake | None = None) -> None:
        if self.id and Exercise.recording:
            attempt = Attempt(date.today(), id, solved, made.id if made else None)
            Log("exercise", print).save(attempt)

    def _needed_steps(self) -> bool:
        """Whether it was taken step by step, on any day, before it was solved."""
        with suppress(StoreError):
            for attempt in Store().attempts() if Exercise.recording else ():
                if attempt.exercise == f"{self.id}.steps":
                    return True
                if attempt.exercise == self.id and attempt.correct:
                    break
        return False

    def _as_question(self) -> dict[str, Any]:
        """What a question needs besides its answers."""
        named = {"id": self.id, "skill": self.id, "topic": self.id.partition(".")[0]}
        return named | {"stem": (self.task,), "hint": self.hints[0]}

    def _reply(self, verdict: Verdict) -> Checked:
        status: Status = "Correct" if verdict.correct else "Not yet"
        return Checked(self.title, status, verdict.feedback, verdict.mistake, explained(verdict))

    def _statement(self) -> str:
        return self.task

    def __repr__(self) -> str:
        return f"{self.title} ({self.kind})\n\n{self._statement()}"

    def _repr_markdown_(self) -> str:
        self._last_hint = 0  # or each Run All would show a later hint
        return f"**{self.title}** · *{self.kind}*\n\n{self._statement()}"


@dataclass(kw_only=True, repr=False)
class ByHand(Exercise):
    """One number. `mistakes` maps an id in the catalogue to its miscalculation on these numbers."""

    kind = "by hand"
    key: Working
    mistakes: Mapping[str, Working | tuple[Working, ...]]  # several, if it has several results
    places: int = 2  # 3 where a mistake lies close to the key
    share: bool = True  # False for an amount that happens to be below 1: 30 is then not 30%

    @cached_property
    def question(self) -> NumericQuestion:
        high = 1 if self.share and float(self.key) <= 1 else math.inf
        return NumericQuestion(
            **self._as_question(),
            working=self.key,
            scale=Scale(-math.inf, high, self.places, self.places + 1),
            slips=tuple(
                Slip(catalogue.mistake(id), working)
                for id, made in self.mistakes.items()
                for working in (made if isinstance(made, tuple) else [made])
            ),
        )

    def steps(self) -> "Steps":
        from .stepping import Steps  # ipywidgets is slow to import

        page = f"**{self.title}** · *step by step*\n\n{self.task}"
        return Steps(self.question, page, lambda: self._record(f"{self.id}.steps"))

    def _statement(self) -> str:
        asked = "Two decimals are enough." if self.places == 2 else "Give three decimals."
        return f"{self.task} {asked}"

    def _check(self, answer: object) -> Checked:
        # Python has lost the zero of (1, 000) and the sign of (-0, 5), so neither is guessed back.
        if isinstance(answer, tuple):
            raise InputError(COMMA)
        text = str(answer.value if isinstance(answer, Working) else answer)
        verdict = mark(self.question, text)
        if verdict.nearly:
            raise InputError(verdict.feedback)
        if verdict.feedback == NO_MATCH:  # which points to a working that is not shown yet
            near = any(abs(reading - float(self.key)) <= NEAR for reading in read_number(text))
            offer = OFFER.format(self.id.partition(".")[2])
            return Checked(self.title, "Not yet", f"{CLOSE if near else UNKNOWN} {offer}")
        return self._reply(verdict)


@dataclass(kw_only=True, repr=False)
class Function(Exercise):
    """A function, tried on the arguments in each of `cases`; nan stands for undefined.

    `mistakes` maps an id in the catalogue to a function that makes that mistake.
    """

    kind = "write a function"
    key: Callable[..., SupportsFloat]
    cases: Sequence[tuple[Any, ...]]
    mistakes: Mapping[str, Callable[..., SupportsFloat]]

    def _check(self, answer: object) -> Checked:
        if not callable(answer):
            raise InputError("Pass the function itself: its name, with no brackets after it.")
        results = [_outcome(answer, case) for case in self.cases]
        if all(result is ... or result is None for result in results):
            advice = "The function returns nothing yet. Make it `return` its result."
            return Checked(self.title, "Not attempted", advice)
        expected = [self.key(*case) for case in self.cases]
        for case, result, right in zip(self.cases, results, expected, strict=True):
            if not _same(result, right):
                call = f"{getattr(answer, '__name__', 'f')}({', '.join(map(repr, case))})"
                report = f"`{call}` should give {_shown(right)}, but {_what_happened(result)}."
                why, made = self._diagnosis(results, expected)
                return Checked(self.title, "Not yet", f"{why} {report}".strip(), made)
        report = f"Your function gives the right value on all {len(self.cases)} inputs."
        return Checked(self.title, "Correct", report)

    def _diagnosis(self, results: list[Any], expected: list[Any]) -> tuple[str, Mistake | None]:
        """A mistake is named only if it explains the results on every ordinary input."""
        for id, mistaken in self.mistakes.items():
            compared = [
                (result, theirs, right)
                for case, result, right in zip(self.cases, results, expected, strict=True)
                if _is_finite(result) and _is_finite(theirs := _outcome(mistaken, case))
            ]
            explains = all(_same(result, theirs) for result, theirs, _ in compared)
            if explains and any(not _same(result, right) for result, _, right in compared):
                made = catalogue.mistake(id)
                return made.feedback, made
        pairs = zip(results, map(float, expected), strict=True)
        finite = [(result, right) for result, right in pairs if math.isfinite(right)]
        if not all(_same(result, right) for result, right in finite):
            for places in range(1, 7):
                if all(_same(result, round(right, places)) for result, right in finite):
                    return "Your function rounds its result. Return it unrounded.", None
        return "", None


def option(text: str, reason: str, correct: bool = False, mistake: str = "") -> Option:
    """A possible judgment, why it is right or wrong, and the id of the mistake behind it."""
    return Option(text, correct, reason, catalogue.mistake(mistake) if mistake else None)


@dataclass(kw_only=True, repr=False)
class Scenario(Exercise):
    """A judgment, answered with the letter of each right option."""

    kind = "judge a scenario"
    options: Sequence[Option]

    @cached_property
    def question(self) -> VerbalQuestion:
        return VerbalQuestion(**self._as_question(), options=tuple(self.options), any_count=True)

    def _statement(self) -> str:
        lines = (f"- **{letter}.** {o.text}" for letter, o in self.question.lettered.items())
        return "\n".join([self.task, "", *lines])

    def _check(self, answer: object) -> Checked:
        letters = answer if isinstance(answer, list | tuple | set) else [answer]
        try:
            return self._reply(mark(self.question, " ".join(map(str, letters))))
        except InputError as error:
            raise InputError(f'{error} Put them in quotes, as in "A".') from None


def name_exercises(chapter: str, names: Mapping[str, object]) -> None:
    """Give each exercise the id under which it is recorded, such as `losses.its_name`."""
    for name, item in names.items():
        if isinstance(item, Exercise):
            item.id = f"{chapter}.{name}"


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


def _what_happened(result: Any) -> str:
    if isinstance(result, Exception):
        return f"it raised {escape(f'{type(result).__name__}: {result}')}"
    if not isinstance(result, Real):
        return f"it returned {escape(repr(result)[:60])}, which is not a number"
    return f"it gave {_shown(result)}"


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return str(value)
    return show(value, 6) if _is_finite(value) else str(_number(value))
