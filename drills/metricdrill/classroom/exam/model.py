"""An exam: its papers, and the questions on each. It knows nothing of printing or marking."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...questions.question import PARTS, PartsQuestion, Question, SingleQuestion

PageSize = Literal["a4", "letter"]


class Student(Struct, frozen=True):
    id: str = ""
    name: str = ""
    other: tuple[tuple[str, str], ...] = ()  # the roster's other columns: each title and cell

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id


@dataclass(frozen=True)
class Paper:
    """One student's questions. A paper with no student is a spare, which anyone may sit."""

    variant: str
    student: Student | None
    questions: Sequence[Question]

    @cached_property
    def columns(self) -> list[str]:
        """The titles of the response sheet: one for each question or part, as in Q2 and Q3b."""
        return [
            f"Q{number}{letter}"
            for number, q in enumerate(self.questions, 1)
            for letter in (PARTS[: len(q.parts)] if isinstance(q, PartsQuestion) else [""])
        ]

    @cached_property
    def by_column(self) -> list[SingleQuestion]:
        """What each column asks. Parts share their question's points, and (a) has its scene."""
        asked: list[SingleQuestion] = []
        for q in self.questions:
            if not isinstance(q, PartsQuestion):
                asked += q.separately()
                continue
            for part in q.parts:
                stem = q.stem + part.stem if part is q.parts[0] else part.stem
                share = q.points / len(q.parts)
                asked.append(replace(part, skill=q.skill, topic=q.topic, stem=stem, points=share))
        return asked


@dataclass(kw_only=True)
class Exam:
    """Every paper asks the same skills in the same order, for the same points."""

    title: str
    seed: str
    page: PageSize
    chapters: dict[str, str]  # by topic
    papers: list[Paper]

    @property
    def columns(self) -> list[str]:
        return self.papers[0].columns

    @property
    def by_column(self) -> list[SingleQuestion]:
        """The first paper's, for what all papers share: each column's skill, topic and points."""
        return self.papers[0].by_column


def exactly(points: float) -> Fraction:
    """Points as a fraction, so that three parts of a third each add up to one."""
    return Fraction(points).limit_denominator(10**6)
