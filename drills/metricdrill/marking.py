"""The one marker: is an answer right, and if not, which mistake gives it, and at which line?"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from metricbook import InputError
from metricbook.working import Working
from metricbook.working.calculator import inputs
from metricbook.working.layout import Equation, blocks
from metricbook.working.notation import TEXT, Notation
from metricbook.working.rounding import round_half_up

from .mistakes import Mistake
from .parsing import read_letters, read_number
from .question import Question
from .scales import Scale

NO_MATCH = "No known mistake gives that number. Check your steps against the working."
INCOMPLETE = "Right so far, but there is more. Give every letter that applies."

Contrast = tuple[list[Equation], list[Equation]]


class Verdict(NamedTuple):
    """A marked answer. `wrong_working` is the miscalculation that gives it, if one does."""

    question: Question
    answer: str
    correct: bool
    feedback: str
    mistake: Mistake | None = None
    wrong_working: Working | None = None

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """Every mistake made, since each wrong letter of a choose-two can have its own."""
        made = [self.mistake]
        if self.question.working is None:
            made = [self.question.lettered[letter].mistake for letter in self.answer]
        return tuple(dict.fromkeys(filter(None, made)))

    def contrast(self, notation: Notation = TEXT) -> Contrast:
        """The lines of the miscalculation that go wrong, and the right lines in their place."""
        if self.wrong_working is None or self.question.working is None:
            return [], []
        return next(contrasts([self.wrong_working], self.question.working, notation))

    def as_json(self) -> dict[str, Any]:
        mistake = self.mistake and self.mistake.id
        return {"correct": self.correct, "mistake": mistake, "feedback": self.feedback}


def mark(question: Question, answer: str) -> Verdict:
    """Mark letters or a number. An unreadable answer raises InputError: ask for it again."""
    letters = read_letters(answer)
    if question.working is None or question.scale is None or (letters and question.options):
        return _mark_letters(question, letters or "")
    return _mark_number(question, question.scale, " ".join(answer.split()))


def contrasts(
    miscalculations: Iterable[Working], working: Working, notation: Notation
) -> Iterator[Contrast]:
    """The lines of each miscalculation that go wrong, and the right lines in their place."""
    right = _equations(working, notation)
    needed = {notation.word(part.name) for part in inputs(working)}
    for miscalculation in miscalculations:
        wrong = _equations(miscalculation, notation)
        astray = [line for line in wrong if line not in right] or wrong[-1:]
        names = {line.name for line in astray} | needed
        instead = [line for line in right[:-1] if line.name in names and line not in wrong]
        yield astray, instead + right[-1:]


def _mark_letters(question: Question, letters: str) -> Verdict:
    offered, key = question.lettered, question.key_letters
    counted = bool(letters) if question.any_count else len(letters) == len(key)
    if not counted or len(offered.keys() & letters) < len(letters):
        raise InputError(f"Answer with {question.letters_wanted}.")
    if letters == key:
        return Verdict(question, letters, True, question.reason)
    wrong = [letter for letter in letters if letter not in key]
    if not wrong:
        return Verdict(question, letters, False, INCOMPLETE)
    feedback = question.reasons(wrong) if letters[1:] or key[1:] else offered[letters].feedback
    named = next((offered[w] for w in wrong if offered[w].mistake), offered[wrong[0]])
    return Verdict(question, letters, False, feedback, named.mistake, named.working)


def _mark_number(question: Question, scale: Scale, answer: str) -> Verdict:
    typed, numbers = read_number(answer), question.numbers
    readings = [typed]
    if scale.high == 1 and typed[0] >= 2 and not any(sign in answer for sign in "%/"):
        readings.append(tuple(value / 100 for value in typed))  # a percentage without its sign
    for values in readings:
        off = [min(abs(value - number.value) for value in values) for number in numbers]
        if within := [i for i, number in enumerate(numbers) if off[i] <= number.tolerance]:
            slip = numbers[min(within, key=lambda i: (i > 0, round(off[i], 9)))].slip
            if slip is None:
                return Verdict(question, answer, True, question.reason)
            return Verdict(question, answer, False, slip.mistake.feedback, *slip)
    coarse = float(round_half_up(numbers[0].value, scale.places - 1))
    if scale.places and coarse in map(float, typed):
        return Verdict(question, answer, False, f"Close, but too coarse. {scale.instruction}")
    return Verdict(question, answer, False, NO_MATCH)


def _equations(working: Working, notation: Notation) -> list[Equation]:
    return [block for block in blocks(working, notation) if isinstance(block, Equation)]
