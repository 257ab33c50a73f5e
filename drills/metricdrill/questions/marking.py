"""The one marker: is an answer right, and if not, which mistake gives it?"""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from metricbook import InputError
from metricbook.messages import listed
from metricbook.working import Working
from metricbook.working.rounding import round_half_up

from . import follow_through
from .mistake import Mistake
from .parsing import read_letters, read_number, read_parts
from .question import (
    PARTS,
    NumericQuestion,
    PartsQuestion,
    Question,
    SingleQuestion,
    VerbalQuestion,
    WrittenQuestion,
)

NO_MATCH = "No known mistake gives that number. Check your steps against the working."
PERCENT = re.compile(r"(?<=\d) ?(%|pp|per ?cent|(percentage |% ?)?points?)$", re.IGNORECASE)
AS_A_SHARE = (
    "Check the units. That is a share, and the question asks for percent or percentage points, "
    "so multiply it by 100."
)
INCOMPLETE = "Right so far, but there is more. Give every letter that applies."


class Verdict(NamedTuple):
    """A marked answer. `wrong_working` is the miscalculation that gives it, if one does.

    A part that was judged on the learner's own earlier answers has the working on those in
    `followed`. A question in parts is `correct` if all of its `parts` are. An answer that is
    `nearly` right has too few decimals or the wrong unit: practice asks again, and an exam cannot.
    """

    question: Question
    answer: str
    correct: bool
    feedback: str
    mistake: Mistake | None = None
    wrong_working: Working | None = None
    followed: Working | None = None
    parts: tuple["Verdict", ...] = ()
    nearly: bool = False

    @property
    def credit(self) -> Fraction:
        """The share of the question's marks that it earns. Parts count equally."""
        marked = self.parts or (self,)
        return Fraction(sum(verdict.correct for verdict in marked), len(marked))

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """Every mistake made, since each wrong letter of a choose-two can have its own."""
        made = [self.mistake]
        if self.parts:
            made = [part.mistake for part in self.parts]
        elif isinstance(self.question, VerbalQuestion):
            made = [self.question.lettered[letter].mistake for letter in self.answer]
        return tuple(dict.fromkeys(filter(None, made)))

    def as_json(self) -> dict[str, Any]:
        mistake = self.mistake and self.mistake.id
        parts = [
            part.as_json() | {"follow_through": part.correct and part.followed is not None}
            for part in self.parts
        ]
        said = {"correct": self.correct, "mistake": mistake, "feedback": self.feedback}
        return said | ({"parts": parts} if parts else {})


def mark(question: Question, answer: str | Sequence[str]) -> Verdict:
    """Mark letters or a number. An unreadable answer raises InputError: ask for it again.

    A question in parts takes an answer for each, in a list or as "0.6; 0.75; -". A dash is a blank.
    """
    if isinstance(question, WrittenQuestion):
        raise InputError("A written answer is marked by hand.")
    if isinstance(question, PartsQuestion):
        return _mark_parts(question, read_parts(answer, len(question.parts)))
    if not isinstance(answer, str):
        if len(answer) != 1:
            raise InputError(f"This question takes one answer, not {len(answer)}.")
        answer = answer[0]
    letters = read_letters(answer)
    if isinstance(question, NumericQuestion) and not (letters and question.options):
        return _mark_number(question, " ".join(answer.split()))
    assert isinstance(question, SingleQuestion) and question.is_choice
    return _mark_letters(question, letters or "")


def blank(question: Question) -> Verdict:
    """The verdict on a question that was skipped or left blank."""
    return Verdict(question, "", False, "Left blank.")


def with_part(question: PartsQuestion, so_far: str, number: int, answer: str) -> Verdict:
    """Mark the parts `so_far`, which may be none, with one of them answered anew."""
    answers = so_far.split(";") if so_far else ["-"] * len(question.parts)
    return mark(question, [*answers[:number], one_part(answer) or "-", *answers[number + 1 :]])


def one_part(answer: str) -> str:
    """What was typed for one part. A dash gives an empty answer."""
    if not answer.strip() or ";" in answer:
        raise InputError("Type one number, or a dash to leave this part blank.")
    return read_parts(answer, 1)[0]


def mark_part(part: NumericQuestion, answer: str, earlier: Sequence[Verdict | None]) -> Verdict:
    """Mark it on the true values, and failing that on the learner's own earlier answers."""
    verdict = mark(part, answer)
    if verdict.correct or not earlier:
        return verdict
    given = [_meant(before) if before else [] for before in earlier]
    for again, used, flaw in follow_through.followed_parts(part, given):
        own = mark(again, answer)._replace(question=part, followed=again.working)
        parts = listed(f"({PARTS[number]})" for number in used)
        yours = f"your answers to {parts}" if used[1:] else f"your answer to {parts}"
        if own.correct and not flaw:
            return own._replace(feedback=f"Follow-through mark: this is right on {yours}.")
        if verdict.feedback != NO_MATCH:
            continue
        if own.correct:
            said = f"That follows from {yours}, but {flaw}, so it gets no follow-through mark."
            verdict = verdict._replace(feedback=said)
        elif own.feedback != NO_MATCH and not flaw:
            verdict = own._replace(feedback=f"This was checked on {yours}. {own.feedback}")
    return verdict


def _mark_parts(question: PartsQuestion, answers: list[str]) -> Verdict:
    marked: dict[str, Verdict] = {}
    for (label, part), answer in zip(question.labelled.items(), answers, strict=True):
        try:
            marked[label] = mark_part(part, answer, [*marked.values()]) if answer else blank(part)
        except InputError as error:
            raise InputError(f"Part {label}: {error}") from None
    return combined(question, [*marked.values()])


def combined(question: PartsQuestion, parts: Sequence[Verdict]) -> Verdict:
    """The verdict on the whole question, from one on each part."""
    marked = dict(zip(question.labelled, parts, strict=True))
    return Verdict(
        question,
        "; ".join(part.answer or "-" for part in parts),
        all(part.correct for part in parts),
        " ".join(f"{label} {part.feedback or 'Right.'}" for label, part in marked.items()),
        next((part.mistake for part in parts if part.mistake), None),
        parts=tuple(parts),
    )


def _meant(verdict: Verdict) -> list[Fraction]:
    """What a later part may be built on: the number as written, or before it was rounded.

    Nothing, if the answer is blank or is a value that the metric cannot have.
    """
    part, known = verdict.question, verdict.wrong_working
    if not verdict.answer or not isinstance(part, NumericQuestion):
        return []
    scale = part.scale
    if verdict.correct:
        known = part.working if verdict.followed is None else verdict.followed
    values = [value for reading in _readings(part, verdict.answer) for value in reading]
    if known is not None:
        unrounded = Fraction(known.value)
        values = [min(values, key=lambda value: abs(value - unrounded)), unrounded]
    return [value for value in dict.fromkeys(values) if scale.low <= value <= scale.high]


def _readings(question: NumericQuestion, answer: str) -> list[tuple[Fraction, ...]]:
    typed = read_number(PERCENT.sub("", answer) if question.in_percent else answer)
    if question.scale.high == 1 and typed[0] >= 2 and not any(sign in answer for sign in "%/"):
        return [typed, tuple(value / 100 for value in typed)]  # a percentage without its sign
    return [typed]


def _mark_letters(question: SingleQuestion, letters: str) -> Verdict:
    offered, key = question.lettered, question.key_letters
    if not question.takes(len(letters)) or len(offered.keys() & letters) < len(letters):
        raise InputError(f"Answer with {question.letters_wanted}.")
    if letters == key:
        return Verdict(question, letters, True, question.reason)
    wrong = [letter for letter in letters if letter not in key]
    if not wrong:
        return Verdict(question, letters, False, INCOMPLETE)
    feedback = question.reasons(wrong) if letters[1:] or key[1:] else offered[letters].feedback
    named = next((offered[w] for w in wrong if offered[w].mistake), offered[wrong[0]])
    return Verdict(question, letters, False, feedback, named.mistake, named.working)


def _mark_number(question: NumericQuestion, answer: str) -> Verdict:
    scale = question.scale
    readings, numbers = _readings(question, answer), question.numbers
    key, near, *_ = numbers[0]
    share = question.in_percent and any(
        abs(100 * v - key) <= near < abs(v - key) for v in readings[0]
    )
    for values in readings:
        off = [min(abs(value - number.value) for value in values) for number in numbers]
        if within := [i for i, number in enumerate(numbers) if off[i] <= number.tolerance]:
            slip = numbers[min(within, key=lambda i: (i > 0, round(off[i], 9)))].slip
            if slip is None:
                return Verdict(question, answer, True, question.reason)
            said = f"{slip.mistake.feedback} {AS_A_SHARE}" if share else slip.mistake.feedback
            return Verdict(question, answer, False, said, *slip)
    if share:
        return Verdict(question, answer, False, AS_A_SHARE, nearly=True)
    coarse = float(round_half_up(key, scale.places - 1))
    if scale.places and coarse in map(float, readings[0]):
        said = f"Close, but too coarse. {scale.instruction}"
        return Verdict(question, answer, False, said, nearly=True)
    return Verdict(question, answer, False, NO_MATCH)
