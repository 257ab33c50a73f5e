"""A mark for every student and every row, or else the reason why there is none."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import compress
from pathlib import Path
from typing import Literal, NamedTuple

from metricbook import InputError
from metricbook.working.rounding import round_half_up

from ..exam.model import Exam, Paper, Student, exactly
from ..reading.matching import VOUCH, Match, Place, Register, Response, id_key, name_key
from ..reading.responses import read_responses
from .answers import SPOILT, MarkedCell, mark_row
from .misplaced import BETTER, Keys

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
        place = ", ".join(filter(None, [f"Row {self.row}" if self.row else "", self.who]))
        return f"{place}: {self.message}"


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
    def is_stray(self) -> bool:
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
        """Set one column's points. It then no longer matters whether its cell can be read."""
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


def mark_sheet(exam: Exam, path: Path) -> Marks:
    responses, notes = read_responses(path, exam.columns, Register(exam).has_id)
    if all(response.is_empty for response in responses):
        raise InputError(
            f"{path} holds no answers yet. Type them under Q1 and on, save the file, and give "
            "the one that you filled: there is a CSV and an xlsx."
        )
    return mark_responses(exam, responses, path, notes)


def mark_responses(exam: Exam, responses: list[Response], source: Path, notes: list[str]) -> Marks:
    """Mark each student's answers, however they were read from `source`."""
    people: dict[tuple[str, str], list[tuple[Response, Match]]] = defaultdict(list)
    claims: dict[str, list[Place]] = defaultdict(list)  # the rows that may be each student's
    strays, unused = [], []
    for response, match in zip(responses, Register(exam).match(responses), strict=True):
        for variant in () if response.is_empty else match.named:
            claims[variant].append(response.row)
        if not match.sat:
            strays.append(Entry(match.student, response.variant, response.row, "unmarked"))
            why = match.doubt if response.is_empty else response.flaw or match.doubt
            strays[-1].report("unmatched", f"{why} The row is not marked.")
        elif response.is_empty and not str(match.student):
            unused.append(f"{match.sat.variant} (row {response.row})")
        else:
            people[_identity(match, match.sat)].append((response, match))
    if not people:
        raise InputError(
            f"No row of {source} belongs to this exam. Is it another exam's sheet?\n"
            f"{strays[0].problems[0]}"
        )
    if unused:
        notes = [*notes, f"Papers with no name and no answers: {', '.join(unused)}."]

    entries = {who: _entry(exam, rows) for who, rows in people.items()}
    _doubt_misplaced(exam, list(entries.values()), {r.row: r for r in responses}, claims)
    enrolled = []
    for paper in exam.papers:
        if paper.student:
            missing = Entry(paper.student, paper.variant, None, "absent")
            enrolled.append(entries.pop(("roster", paper.variant), missing))
            if enrolled[-1].status == "absent":
                _explain_absence(enrolled[-1], claims[paper.variant])
    for entry in entries.values():
        if entry.status == "absent":
            _explain_absence(entry, [])
    worth = [exactly(question.points) for question in exam.by_column]
    return Marks(exam, source, [*enrolled, *entries.values(), *strays], notes, worth)


def _identity(match: Match, sat: Paper) -> tuple[str, str]:
    if match.own:
        return "roster", match.own.variant
    if match.student.id:
        return "id", id_key(match.student.id)
    if match.student.name:
        return "name", name_key(match.student.name)
    return "variant", sat.variant


def _explain_absence(entry: Entry, claims: list[Place]) -> None:
    """Someone with no answers is not called absent while another row may be theirs."""
    if claims:
        entry.status = "unmarked"
        rows = " or ".join(map(str, claims[:10]))
        entry.report("no row", f"Has no answers, but row {rows} may be theirs. Settle that first.")
    elif entry.row:
        entry.report("absent", "No answers, so is listed as absent.")
    else:
        entry.report("no row", "Has no row, so is listed as absent.")


def _entry(exam: Exam, rows: list[tuple[Response, Match]]) -> Entry:
    filled = [(response, match) for response, match in rows if not response.is_empty]
    response, match = (filled or rows)[0]
    assert match.sat is not None
    entry = Entry(match.student, match.sat.variant, response.row, "marked" if filled else "absent")
    for other, its in filled:
        for doubt in filter(None, [other.flaw, its.doubt]):
            entry.doubt(doubt, other.row)
    if len({(m.student.name, m.sat and m.sat.variant, r.cells) for r, m in filled}) > 1:
        entry.status = "unmarked"
        numbers = " and ".join(str(r.row) for r, _ in filled[:10])
        advice = "Delete or correct one" if entry.student.id else "Give each its own id"
        for other, _ in filled:
            message = f"Repeated in rows {numbers}, which differ. {advice}."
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
    return entry


def _doubt_misplaced(
    exam: Exam, entries: list[Entry], rows: dict[Place, Response], claims: dict[str, list[Place]]
) -> None:
    """Query the rows that fit another paper's key, and those that they may have displaced."""
    keys = Keys(exam)
    tried = [
        (entry, entry.row, keys.fit(entry.paper, rows[entry.row].cells))
        for entry in entries
        if entry.paper and entry.row and not entry.in_doubt and not rows[entry.row].checked
    ]
    advice = f"Check whose answers these are, and the variant. If the row is right, {VOUCH}."
    taken: dict[str, Place] = {}
    for entry, row, fit in compress(tried, keys.misplaced([fit for *_, fit in tried])):
        whose = f", made for {fit.other.student}" if fit.other.student else ""
        entry.doubt(
            f"Has {fit.right[0]} right on {fit.sat.variant}, but would have {fit.right[1]} on "
            f"the paper {fit.other.variant}{whose}. {advice}"
        )
        if fit.other.student:
            taken[fit.other.variant] = row
            claims[fit.other.variant].append(row)
    # A block that was sorted or pasted out of line shows only in the stronger students' rows.
    count = sum(entry.in_doubt for entry, *_ in tried)
    jumbled = count >= max(3, len(tried) / 4)
    for entry, _, fit in tried:
        if entry.in_doubt or fit.likelihood > BETTER:
            continue
        if other := taken.get(fit.sat.variant):
            entry.doubt(f"Row {other} fits this paper's key far better than this row. {advice}")
        elif jumbled:
            entry.doubt(f"{count} rows fit another paper's key, and so may this one. {advice}")


def _mark(exam: Exam, entry: Entry, paper: Paper, response: Response) -> None:
    entry.paper = paper
    blanks = []
    entry.answers = mark_row(paper, response.cells)
    for column, asked, answer in zip(exam.columns, paper.by_column, entry.answers, strict=True):
        points = exactly(asked.points) * (answer.outcome == "right")
        entry.points.append(None if answer.outcome == "unread" else points)
        if answer.outcome == "unread":
            entry.status = "provisional"
            advice = f"Retype it from the paper, or type {SPOILT} if it earns no mark as written."
            entry.report("unreadable", f"{column}: {answer.remark} {advice}")
        elif answer.outcome == "blank":
            blanks.append(column)
        elif answer.remark:
            entry.report("note", f"{column}: {answer.remark}")
    if blanks:
        entry.report("blank", f"Left {', '.join(blanks)} blank.")
