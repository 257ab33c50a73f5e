"""Is an answer right, and if not, which mistake gives it?"""

from fractions import Fraction
from typing import Any, NamedTuple

from metricbook import InputError
from metricbook.working import Working
from metricbook.working.calculator import inputs
from metricbook.working.layout import Equation, blocks
from metricbook.working.notation import TEXT

from .mistakes import Mistake
from .parsing import read_letters, read_number
from .question import Question
from .scales import Scale, tolerance

NO_MATCH = "No known mistake gives that number. Check your steps against the working."


class Verdict(NamedTuple):
    """A marked answer. `wrong_working` is the miscalculation that gives it, if one does."""

    question: Question
    answer: str
    correct: bool
    feedback: str
    mistake: Mistake | None = None
    wrong_working: Working | None = None

    def contrast(self) -> tuple[list[Equation], list[Equation]]:
        """The lines of the miscalculation that go wrong, and the right lines in their place."""
        if self.wrong_working is None or self.question.working is None:
            return [], []
        wrong, right = _equations(self.wrong_working), _equations(self.question.working)
        astray = [line for line in wrong if line not in right] or wrong[-1:]
        names = {line.name for line in astray} | {n.name for n in inputs(self.question.working)}
        instead = [line for line in right[:-1] if line.name in names and line not in wrong]
        return astray, instead + right[-1:]

    def as_json(self) -> dict[str, Any]:
        mistake = self.mistake and self.mistake.id
        return {"correct": self.correct, "mistake": mistake, "feedback": self.feedback}


def mark(question: Question, answer: str) -> Verdict:
    """Mark letters or a number. An unreadable answer raises InputError: ask for it again."""
    letters = read_letters(answer)
    if question.working is None or question.scale is None or (letters and question.options):
        return _mark_letters(question, letters or "")
    return _mark_number(question, question.working, question.scale, answer)


def _mark_letters(question: Question, letters: str) -> Verdict:
    offered, wanted = question.lettered, len(question.key_letters)
    if not (len(letters) == len(set(letters)) == wanted and set(letters) <= offered.keys()):
        count = {1: "one letter", 2: "two letters"}.get(wanted, f"{wanted} letters")
        raise InputError(f"Answer with {count} from A to {max(offered)}.")
    wrong = [offered[letter] for letter in letters if not offered[letter].correct]
    if not wrong:
        return Verdict(question, letters, True, question.reason)
    feedback = " ".join(option.feedback for option in wrong)
    named = next((option for option in wrong if option.mistake), wrong[0])
    return Verdict(question, letters, False, feedback, named.mistake, named.working)


def _mark_number(question: Question, key: Working, scale: Scale, answer: str) -> Verdict:
    typed, answer = read_number(answer), " ".join(answer.split())
    readings = [typed]
    if scale.high == 1 and typed[0] >= 2 and not any(sign in answer for sign in "%/"):
        readings.append(tuple(value / 100 for value in typed))  # a percentage without its sign

    # Where two mistakes give one number, the one that was on offer is meant.
    offered = [option.mistake for option in question.options]
    slips = sorted(question.slips, key=lambda slip: slip.mistake not in offered)
    for values in readings:
        if _distance(values, key) <= question.tolerance:
            return Verdict(question, answer, True, question.reason)
        for mistake, working in sorted(slips, key=lambda s: round(_distance(values, s.working), 9)):
            if _distance(values, working) <= tolerance(working, scale):
                return Verdict(question, answer, False, mistake.feedback, mistake, working)

    if scale.places and round(key, scale.places - 1) in map(float, typed):
        return Verdict(question, answer, False, f"Close, but too coarse. {scale.instruction}")
    return Verdict(question, answer, False, NO_MATCH)


def _distance(values: tuple[Fraction, ...], working: Working) -> Fraction:
    return min(abs(value - Fraction(working.value)) for value in values)


def _equations(working: Working) -> list[Equation]:
    return [block for block in blocks(working, TEXT) if isinstance(block, Equation)]
