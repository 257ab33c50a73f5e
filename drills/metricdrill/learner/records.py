"""What is kept about a learner. Days are the learner's own, and any id may be gone later."""

from datetime import date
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
    template: str
    topic: str
    given: str
    correct: bool
    mistake: str | None
    stem: str = ""
    aid: Aid = ""


class Mock(NamedTuple):
    """A mock exam that was handed in."""

    day: date
    track: str
    score: int
    questions: int


class Attempt(NamedTuple):
    """A checked answer to one of a chapter's exercises."""

    day: date
    exercise: str
    correct: bool
    mistake: str | None


def as_answer(verdict: Verdict, mode: str, day: date, aid: Aid = "") -> Answer:
    q, mistake = verdict.question, verdict.mistake.id if verdict.mistake else None
    given, correct = verdict.answer, verdict.correct
    return Answer(day, mode, q.id, q.skill, q.topic, given, correct, mistake, fingerprint(q), aid)
