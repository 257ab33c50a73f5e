"""Every row and every student accounted for: a mark, or the reason that there is none."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Literal, NamedTuple

from metricbook import InputError
from metricbook.working.rounding import round_half_up

from .answers import MarkedCell, mark_row
from .manifest import Exam, Paper, Student
from .matching import Match, Register, Unclear, id_key, name_key
from .responses import Response, read_responses

Status = Literal["marked", "provisional", "absent", "unmarked"]
Kind = Literal["unmatched", "repeated", "unreadable", "no row", "absent", "note", "blank"]

URGENT: tuple[Kind, ...] = ("unmatched", "repeated", "unreadable", "no row")
KINDS: tuple[Kind, ...] = (*URGENT, "absent", "note", "blank")  # in the order reported


class RowProblem(NamedTuple):
    row: int | None
    who: str
    kind: Kind
    message: str

    def __str__(self) -> str:
        place = ", ".join(filter(None, [f"Row {self.row}" if self.row else "", self.who]))
        return f"{place}: {self.message}"


@dataclass
class Entry:
    """A line of the marks: a student, or a row that is nobody's."""

    student: Student
    variant: str
    row: int | None
    status: Status
    paper: Paper | None = None
    answers: list[MarkedCell] = field(default_factory=list)
    problems: list[RowProblem] = field(default_factory=list)
    points: list[Fraction | None] = field(default_factory=list)  # None for an unreadable cell
    changed: dict[int, str] = field(default_factory=dict)  # how the instructor changed a column

    @property
    def is_stray(self) -> bool:
        return any(problem.kind == "unmatched" for problem in self.problems)

    @property
    def label(self) -> str:
        return str(self.student) or (f"variant {self.variant}" if self.variant else "")

    @property
    def score(self) -> Fraction:
        return sum(filter(None, self.points), Fraction())

    def change(self, index: int, column: str, points: Fraction, how: str) -> None:
        """Set one column's points. It then no longer matters whether its cell can be read."""
        self.points[index], self.changed[index] = points, how
        self.problems = [p for p in self.problems if not p.message.startswith(f"{column}: ")]
        if all(problem.kind != "unreadable" for problem in self.problems):
            self.status = "marked"

    def report(self, kind: Kind, message: str, row: int | None = None) -> None:
        self.problems.append(RowProblem(row or self.row, self.label, kind, message))


@dataclass
class Marks:
    exam: Exam
    source: Path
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
        return sorted(found, key=lambda problem: (KINDS.index(problem.kind), problem.row or 0))


def exactly(points: float) -> Fraction:
    """Three parts of a third each must add up to one."""
    return Fraction(points).limit_denominator(10**6)


def rounded(points: Fraction) -> int | float:
    """Points as they are shown: to two decimals, as a gradebook keeps them."""
    shown = round_half_up(points, 2)
    return float(shown) if shown % 1 else int(shown)


def mark_sheet(exam: Exam, path: Path) -> Marks:
    responses, notes = read_responses(path, exam.columns)
    if all(response.is_empty for response in responses):
        raise InputError(
            f"{path} holds no answers yet. Type them under Q1 and on, save the file, and give "
            "the one that you filled: there is a CSV and an xlsx."
        )
    register = Register(exam, responses)
    people: dict[tuple[str, str], list[tuple[Response, Match]]] = defaultdict(list)
    strays, unused = [], []
    for response in responses:
        try:
            match = register.match(response)
        except Unclear as why:
            student = Student(response.id, response.name)
            strays.append(Entry(student, response.variant, response.row, "unmarked"))
            strays[-1].report("unmatched", f"{why} The row is not marked.")
            continue
        if response.is_empty and not str(match.student):
            unused.append(f"{match.sat.variant} (row {response.row})")
        else:
            people[_identity(match)].append((response, match))
    if not people:
        raise InputError(
            f"No row of {path} belongs to this exam. Is it another exam's sheet?\n"
            f"{strays[0].problems[0]}"
        )
    if unused:
        notes.append(f"Papers with no name and no answers: {', '.join(unused)}.")

    entries = []
    for paper in exam.papers:
        if rows := people.pop(("roster", paper.variant), None):
            entries.append(_entry(exam, rows))
        elif paper.student:
            entries.append(_missing(paper.student, paper.variant, strays))
    entries += [_entry(exam, rows) for rows in people.values()]
    return Marks(exam, path, entries + strays, notes, [exactly(s.points) for s in exam.skills])


def _identity(match: Match) -> tuple[str, str]:
    if match.own:
        return "roster", match.own.variant
    if match.student.id:
        return "id", match.student.id.casefold()
    if match.student.name:
        return "name", name_key(match.student.name)
    return "variant", match.sat.variant


def _missing(student: Student, variant: str, strays: list[Entry]) -> Entry:
    """Someone with no row is not called absent while an unmatched row may be theirs."""
    rows = [
        str(stray.row)
        for stray in strays
        if stray.variant == variant
        or (student.id and id_key(stray.student.id) == id_key(student.id))
        or (student.name and name_key(stray.student.name) == name_key(student.name))
    ]
    entry = Entry(student, variant, None, "unmarked" if rows else "absent")
    ending = f"; row {' or '.join(rows)} may be theirs." if rows else ", so is listed as absent."
    entry.report("no row", f"Has no row{ending}")
    return entry


def _entry(exam: Exam, rows: list[tuple[Response, Match]]) -> Entry:
    filled = [(response, match) for response, match in rows if not response.is_empty]
    response, match = (filled or rows)[0]
    entry = Entry(match.student, match.sat.variant, response.row, "marked")
    if len({(m.sat.variant, r.cells) for r, m in filled}) > 1:
        entry.status = "unmarked"
        numbers = " and ".join(str(r.row) for r, _ in filled[:10])
        advice = "Delete or correct one" if entry.student.id else "Give each its own id"
        for other, _ in filled:
            message = f"Repeated, with different answers, in rows {numbers}. {advice}."
            entry.report("repeated", f"{message} Until then none is marked.", other.row)
        return entry
    for other, _ in rows:
        if other is not response:
            how = "no answers" if other.is_empty else "the same answers"
            entry.report("repeated", f"Repeats row {entry.row}, with {how}. Used once.", other.row)
    for remark in match.remarks:
        entry.report("note", remark)
    if filled:
        _mark(exam, entry, match.sat, response)
    else:
        entry.status = "absent"
        entry.report("absent", "No answers, so is listed as absent.")
    return entry


def _mark(exam: Exam, entry: Entry, paper: Paper, response: Response) -> None:
    entry.paper = paper
    if response.split:
        entry.status = "provisional"
        entry.report(
            "unreadable",
            f"Has more cells than the header. If {response.split} is one answer, put it in "
            "quotation marks; if not, delete the spare commas at the end.",
        )
    blanks = []
    entry.answers = mark_row(exam, paper.items, response.cells)
    for column, skill, answer in zip(exam.columns, exam.skills, entry.answers, strict=True):
        points = exactly(skill.points) * (answer.outcome == "right")
        entry.points.append(None if answer.outcome == "unread" else points)
        if answer.outcome == "unread":
            entry.status = "provisional"
            entry.report("unreadable", f"{column}: {answer.remark} Retype it from the paper.")
        elif answer.outcome == "blank":
            blanks.append(column)
        elif answer.remark:
            entry.report("note", f"{column}: {answer.remark}")
    if blanks:
        entry.report("blank", f"Left {', '.join(blanks)} blank.")
