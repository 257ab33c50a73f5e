"""Is an answer right, and if not, which mistake gives it?"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from metricbook import InputError
from metricbook.working import Working
from metricbook.working.calculator import inputs
from metricbook.working.layout import Equation, blocks
from metricbook.working.notation import TEXT, Notation
from metricbook.working.rounding import round_half_up

from .mistakes import Mistake, Slip
from .parsing import read_letters, read_number
from .question import Question
from .scales import Scale, tolerance

NO_MATCH = "No known mistake gives that number. Check your steps against the working."


class Band(NamedTuple):
    """A value, and how far from it a typed number may be."""

    value: Fraction
    tolerance: Fraction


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
        return next(contrasts([self.wrong_working], self.question.working))

    def as_json(self) -> dict[str, Any]:
        mistake = self.mistake and self.mistake.id
        return {"correct": self.correct, "mistake": mistake, "feedback": self.feedback}


def mark(question: Question, answer: str) -> Verdict:
    """Mark letters or a number. An unreadable answer raises InputError: ask for it again."""
    letters = read_letters(answer)
    if question.working is None or question.scale is None or (letters and question.options):
        return _mark_letters(question, letters or "")
    return _mark_number(question, question.working, question.scale, answer)


def check_letters(letters: str, offered: Collection[str], wanted: int) -> None:
    """Refuse anything but `wanted` different letters from those on offer."""
    if not (len(letters) == len(set(letters)) == wanted and set(letters) <= set(offered)):
        count = {1: "one letter", 2: "two letters"}.get(wanted, f"{wanted} letters")
        raise InputError(f"Answer with {count} from A to {max(offered)}.")


def band(working: Working, scale: Scale) -> Band:
    return Band(Fraction(working.value), tolerance(working, scale))


def suspects(question: Question) -> list[Slip]:
    """The slips in order: where two give one number, the one that was on offer is meant."""
    offered = [option.mistake for option in question.options]
    return sorted(question.slips, key=lambda slip: slip.mistake not in offered)


def match(answer: str, bands: Sequence[Band], high: float) -> int | None:
    """Which band a typed number is in, if any. The key's is first, and then each suspect's."""
    typed = read_number(answer)
    readings = [typed]
    if high == 1 and typed[0] >= 2 and not any(sign in answer for sign in "%/"):
        readings.append(tuple(value / 100 for value in typed))  # a percentage without its sign
    for values in readings:
        off = [min(abs(value - centre) for value in values) for centre, _ in bands]
        if within := [i for i, (_, allowed) in enumerate(bands) if off[i] <= allowed]:
            return min(within, key=lambda i: (i > 0, round(off[i], 9)))
    return None


def unmatched(answer: str, key: Fraction, scale: Scale) -> str:
    """The feedback for a number that is in no band."""
    coarse = float(round_half_up(key, scale.places - 1))
    if scale.places and coarse in map(float, read_number(answer)):
        return f"Close, but too coarse. {scale.instruction}"
    return NO_MATCH


def contrasts(
    miscalculations: Iterable[Working], working: Working, notation: Notation = TEXT
) -> Iterator[tuple[list[Equation], list[Equation]]]:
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
    offered = question.lettered
    check_letters(letters, offered, len(question.key_letters))
    wrong = [offered[letter] for letter in letters if not offered[letter].correct]
    if not wrong:
        return Verdict(question, letters, True, question.reason)
    feedback = " ".join(option.feedback for option in wrong)
    named = next((option for option in wrong if option.mistake), wrong[0])
    return Verdict(question, letters, False, feedback, named.mistake, named.working)


def _mark_number(question: Question, key: Working, scale: Scale, answer: str) -> Verdict:
    slips = suspects(question)
    bands = [Band(Fraction(key.value), question.tolerance), *(band(w, scale) for _, w in slips)]
    found, answer = match(answer, bands, scale.high), " ".join(answer.split())
    if found is None:
        return Verdict(question, answer, False, unmatched(answer, bands[0].value, scale))
    if found == 0:
        return Verdict(question, answer, True, question.reason)
    mistake, working = slips[found - 1]
    return Verdict(question, answer, False, mistake.feedback, mistake, working)


def _equations(working: Working, notation: Notation) -> list[Equation]:
    return [block for block in blocks(working, notation) if isinstance(block, Equation)]
