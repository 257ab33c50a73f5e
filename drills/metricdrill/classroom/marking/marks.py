"""A mark for every student and every row, or else the reason why there is none."""

from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Literal, NamedTuple

from metricbook.working.rounding import round_half_up

from ..exam.model import Exam, Paper, Student
from ..students.matching import FileName, Place
from .answers import MarkedCell
from .terms import Terms

Status = Literal["marked", "provisional", "absent", "unmarked"]
Kind = Literal[
    "unmatched", "repeated", "in doubt", "unreadable", "no row", "absent", "note", "blank"
]

URGENT: tuple[Kind, ...] = ("unmatched", "repeated", "in doubt", "unreadable", "no row")
KINDS: tuple[Kind, ...] = (*URGENT, "absent", "note", "blank")  # in the order reported


class RowProblem(NamedTuple):
    row: Place | None
    who: str
    kind: Kind
    message: str

    def __str__(self) -> str:
        row = f"Row {self.row}" if self.row and not isinstance(self.row, FileName) else self.row
        return f"{', '.join(map(str, filter(None, [row, self.who])))}: {self.message}"


@dataclass
class Entry:
    """A line of the marks: a student, or a row that is nobody's."""

    student: Student
    variant: str
    row: Place | None
    status: Status
    paper: Paper | None = None
    answers: list[MarkedCell] = field(default_factory=list)
    problems: list[RowProblem] = field(default_factory=list)
    points: list[Fraction | None] = field(default_factory=list)  # None for an unreadable cell
    changed: dict[int, str] = field(default_factory=dict)  # how the instructor changed a column

    @property
    def is_unmatched(self) -> bool:
        return any(problem.kind == "unmatched" for problem in self.problems)

    @property
    def in_doubt(self) -> bool:
        """Whether the answers may be someone else's, to another paper, or out of place."""
        return any(problem.kind == "in doubt" for problem in self.problems)

    @property
    def label(self) -> str:
        return str(self.student) or (f"variant {self.variant}" if self.variant else "")

    @property
    def score(self) -> Fraction:
        return sum(filter(None, self.points), Fraction())

    def change(self, index: int, column: str, points: Fraction, how: str) -> None:
        """Set one column's points, after which its cell need not be readable."""
        self.points[index], self.changed[index] = points, how
        self.problems = [p for p in self.problems if not p.message.startswith(f"{column}: ")]
        if not self.in_doubt and all(problem.kind != "unreadable" for problem in self.problems):
            self.status = "marked"

    def doubt(self, message: str, row: Place | None = None) -> None:
        self.report("in doubt", message, row)
        if self.status == "marked":
            self.status = "provisional"

    def report(self, kind: Kind, message: str, row: Place | None = None) -> None:
        self.problems.append(RowProblem(row or self.row, self.label, kind, message))


@dataclass
class Marks:
    exam: Exam
    source: Path
    terms: Terms
    entries: list[Entry]  # the roster in order, and then everyone else
    notes: list[str]
    worth: list[Fraction]  # each column's points: none for a voided one
    withdrawn: dict[int, str] = field(default_factory=dict)  # "voided" or "full credit", by column
    changes: list[str] = field(default_factory=list)

    @property
    def out_of(self) -> Fraction:
        return sum(self.worth, Fraction())

    @property
    def scored(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.answers]

    @property
    def problems(self) -> list[RowProblem]:
        found = [problem for entry in self.entries for problem in entry.problems]
        return sorted(found, key=lambda p: (KINDS.index(p.kind), len(str(p.row)), str(p.row)))


def rounded(points: Fraction) -> int | float:
    """Points as they are shown: to two decimals, as a gradebook keeps them."""
    shown = round_half_up(points, 2)
    return float(shown) if shown % 1 else int(shown)
