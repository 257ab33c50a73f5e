"""A calculation asked one step at a time, as blocks for a face to print."""

from contextlib import suppress

from metricbook import InputError
from metricbook.working import Table, show
from metricbook.working.layout import blocks
from metricbook.working.notation import Notation
from metricbook.working.rounding import numeral

from ..feedback import Feedback, Heading, Outcome, named
from ..marking import Verdict, mark
from ..question import NumericQuestion
from .derive import Step, steps
from .marking import Fault, Written, accepted, fault, read_row

LEADS = "If you go on from there, you reach a well-known wrong result."
DRIFTED = "That follows from your rounded numbers. Without rounding, it is a little different."


class Walk:
    """The steps before the one at `start` are shown done. Below 0, it counts from the end.

    The first step is then always shown, and the last is always left to the learner.

    A wrong step is asked once more, unless the answers were given beforehand and cannot be asked
    `again`.
    """

    def __init__(self, question: NumericQuestion, start: int = 0, *, again: bool = True) -> None:
        self.question, self.steps, self._again = question, steps(question), again
        count = len(self.steps)
        self.start = min(start if start >= 0 else max(1, count + start), count - 1)
        self.first_wrong: str | None = None  # a step that was got wrong, or skipped
        self._written: list[Written] = [_as_shown(step) for step in self.steps[: self.start]]
        self._fault, self._typed, self._tried = Fault(""), "", False

    @property
    def done(self) -> bool:
        return len(self._written) == len(self.steps)

    @property
    def step(self) -> Step:
        """The one that is being asked, or once done the last."""
        return self.steps[min(len(self._written), len(self.steps) - 1)]

    @property
    def verdict(self) -> Verdict:
        """Correct only if every step that was asked was right at the first try."""
        if self.first_wrong is None:
            return Verdict(self.question, self._typed, True, self.question.reason)
        said = f"The first wrong step was {self.first_wrong}. {self._fault.said}".strip()
        made = (slip.working for slip in self.question.slips if slip.mistake == self._fault.mistake)
        return Verdict(
            self.question, self._typed, False, said, self._fault.mistake, next(made, None)
        )

    def opening(self, notation: Notation) -> list[Feedback]:
        return [
            block
            for number, step in enumerate(self.steps[: self.start], 1)
            for block in (self._heading(number), step.task, *shown(step, notation))
        ]

    def prompt(self) -> list[Feedback]:
        return [self._heading(len(self._written) + 1), self.step.ask]

    def answer(self, text: str, notation: Notation) -> list[Feedback]:
        """Check the step. An answer that is unreadable or too coarse raises InputError."""
        step, checked = self.step, self._check(text)
        if isinstance(checked, Fault) and checked.coarse and self._again:
            raise InputError(checked.said)
        if step.is_last and not self._tried:
            self._typed = text.strip()
        if not isinstance(checked, Fault):
            self._go_on(checked)
            drifted = any(accepted(each, (n,), ()) is None for each, n in checked.items())
            return [Outcome("right", "Right.", DRIFTED if drifted else ""), *shown(step, notation)]
        self._went_wrong(checked)
        mistake = checked.mistake
        leads = "" if step.is_last else LEADS  # a mistake's words are about the result
        said: list[Feedback] = [Outcome("wrong", "Not quite.", leads if mistake else checked.said)]
        said += [named(mistake), checked.said] if mistake else []
        if self._tried or not self._again:
            return [*said, *self.skip(notation)]
        self._tried = True
        return [*said, "Try this step once more."]

    def skip(self, notation: Notation) -> list[Feedback]:
        """Show this step, and go on."""
        step = self.step
        self._went_wrong(Fault(""))
        self._go_on(_as_shown(step))
        return ["Here is this step.", *shown(step, notation)]

    def _check(self, text: str) -> Written | Fault:
        step, question = self.step, self.question
        last, marked = step.is_last, None
        if last:
            with suppress(InputError):  # if it is unreadable, it is refused below
                marked = mark(question, text)
            if marked and marked.correct:
                return _as_shown(step)
        if marked and marked.mistake and text.strip().isalpha():
            return Fault(marked.feedback, marked.mistake)
        typed = read_row(text, len(step.quantities))
        places = question.scale.places if last else None
        pairs = zip(step.quantities, typed, strict=True)
        numbers = {
            each: accepted(each, readings, self._written, places) for each, readings in pairs
        }
        right = {each: number for each, number in numbers.items() if number is not None}
        if len(right) == len(numbers):
            return right
        if marked and marked.mistake:
            return Fault(marked.feedback, marked.mistake)
        return fault(question, step, typed, [each in right for each in step.quantities])

    def _went_wrong(self, how: Fault) -> None:
        if self.first_wrong is None:
            self.first_wrong, self._fault = self.step.name, how

    def _go_on(self, written: Written) -> None:
        self._written.append(written)
        self._tried = False

    def _heading(self, number: int) -> Heading:
        return Heading(f"Step {number} of {len(self.steps)}")


def shown(step: Step, notation: Notation) -> list[Feedback]:
    """The step done: its line of working, or its row."""
    first = step.quantities[0]
    if step.labels:
        values = tuple(show(each.value) for each in step.quantities)
        if first.row or first.operator:
            return [
                Table(("", *step.labels), ((first.title if first.row else step.name, *values),))
            ]
        return [", ".join(map(" = ".join, zip(step.labels, values, strict=True)))]
    working = first.working if first.name or first.is_total else first.working.called(step.name)
    return [blocks(working, notation)[-1]]


def _as_shown(step: Step) -> Written:
    return {each: float(numeral(each.value).value) for each in step.quantities}
