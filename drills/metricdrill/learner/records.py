"""What is kept about a learner. Days are the learner's own, and any id may be gone later."""

import zlib
from contextlib import suppress
from datetime import date
from fractions import Fraction
from typing import Literal, NamedTuple

from ..questions.marking import Verdict
from ..questions.question import Question
from ..selection import fingerprint

# Asked bare, in steps, or with all but the last steps done.
Guidance = Literal["", "steps", "last steps"]
# That, or after a hint, after a worked example, or as a second try; or not asked, but only shown.
Aid = Guidance | Literal["hint", "example", "again", "shown"]
HELPED = ("hint", "example", "steps", "last steps")
TESTS = ("mock", "placement")  # the modes that give no help, and no feedback as they go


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
    score: int | float  # whole, unless it has part marks
    questions: int


class Attempt(NamedTuple):
    """A checked answer to one of a chapter's exercises."""

    day: date
    exercise: str
    correct: bool
    mistake: str | None


class WrongStep(NamedTuple):
    """The first step that went wrong in one calculation, and whether it was the `last` step."""

    day: date
    skill: str
    step: str
    last: bool


class Asked(NamedTuple):
    """The whole question of the answer that is stored just before it, for `review`."""

    packed: bytes

    @classmethod
    def of(cls, question: Question) -> "Asked":
        from ..questions import storage

        return cls(zlib.compress(storage.dumps([question])))

    def question(self) -> Question | None:
        """None if it is damaged."""
        from ..questions import storage

        with suppress(ValueError, TypeError, zlib.error):
            (question,) = storage.loads(zlib.decompress(self.packed))
            return question
        return None


def as_answer(verdict: Verdict, mode: str, day: date, aid: Aid = "") -> Answer:
    q, mistake = verdict.question, verdict.mistake.id if verdict.mistake else None
    marked = verdict.answer, verdict.correct, mistake
    parts = len(verdict.parts), sum(part.correct for part in verdict.parts)
    return Answer(day, mode, q.id, q.skill, q.topic, *marked, fingerprint(q), aid, *parts)
