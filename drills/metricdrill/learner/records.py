"""What is kept about a learner. Days are the learner's own, and any id may be gone later."""

from datetime import date
from fractions import Fraction
from typing import Literal, NamedTuple

from ..questions.marking import Verdict
from ..selection import fingerprint

# Given after a hint, after a worked example, or as a second try; or not asked, but only shown.
Aid = Literal["", "hint", "example", "again", "shown"]


class Answer(NamedTuple):
    """A question that was put. `given` is empty for a skip, and `stem` for a row of format 1."""

    day: date
    mode: str
    question: str
    skill: str
    topic: str
    given: str
    correct: bool
    mistake: str | None
    stem: str = ""
    aid: Aid = ""
    parts: int = 0  # of a question in parts that was answered, from format 3 on
    parts_right: int = 0

    @property
    def credit(self) -> int | Fraction:
        """The share of the question's mark that it earned."""
        return Fraction(self.parts_right, self.parts) if self.parts else self.correct


class Mock(NamedTuple):
    """A mock exam that was handed in."""

    day: date
    track: str
    score: float  # whole, unless it has part marks
    questions: int


class Attempt(NamedTuple):
    """A checked answer to one of a chapter's exercises."""

    day: date
    exercise: str
    correct: bool
    mistake: str | None


def as_answer(verdict: Verdict, mode: str, day: date, aid: Aid = "") -> Answer:
    q, mistake = verdict.question, verdict.mistake.id if verdict.mistake else None
    marked = verdict.answer, verdict.correct, mistake
    parts = len(verdict.parts), sum(part.correct for part in verdict.parts)
    return Answer(day, mode, q.id, q.skill, q.topic, *marked, fingerprint(q), aid, *parts)
