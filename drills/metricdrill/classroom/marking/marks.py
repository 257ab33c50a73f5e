"""A mark for every student and every row, or else the reason why there is none."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import compress
from pathlib import Path
from typing import Literal, NamedTuple

from metricbook import InputError
from metricbook.working.rounding import round_half_up
from metrictools.terminal import for_shell

from ..exam.model import Exam, Paper, Student, exactly
from ..responses.cells import UNREAD
from ..responses.homework import read_homework
from ..responses.sheet import read_responses
from ..students.matching import FileName, Match, Place, Register, Response, id_key, name_key
from .answers import MarkedCell, mark_row
from .misplaced import BETTER, Keys
from .terms import NOTEBOOKS, SHEET, Terms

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
    terms: Terms = SHEET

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


def mark_homework(exam: Exam, path: Path, sheet: Path) -> Marks:
    """The `sheet` has the points for any written answers, which no notebook can give itself."""
    responses, notes = read_homework(exam, path)
    if written := {i for i, question in enumerate(exam.by_column) if question.kind == "written"}:
        register = Register(exam)
        rows, _ = read_responses(sheet, exam.columns, register.has_id)
        matched = zip(rows, register.match(rows), strict=True)
        typed = {_identity(m, m.sat): row.cells for row, m in matched if m.sat and not m.doubt}
        for n, (one, match) in enumerate(zip(responses, register.match(responses), strict=True)):
            points = typed.get(_identity(match, match.sat)) if match.sat else None
            cells = [
                (points and points[i]) or UNREAD if i in written else cell
                for i, cell in enumerate(one.cells)
            ]
            unread = {i: why for i, why in one.unread.items() if i not in written}
            responses[n] = one._replace(cells=tuple(cells), unread=unread)
    return mark_responses(exam, responses, path, notes, NOTEBOOKS)


def mark_responses(
    exam: Exam, responses: list[Response], source: Path, notes: list[str], terms: Terms = SHEET
) -> Marks:
    """Mark each student's answers, however they were read from `source`."""
    people: dict[tuple[str, str], list[tuple[Response, Match]]] = defaultdict(list)
    claims: dict[str, list[Place]] = defaultdict(list)  # the rows that may be each student's
    strays, unused = [], []
    for response, match in zip(responses, Register(exam).match(responses), strict=True):
        for variant in () if response.is_empty else match.named:
            claims[variant].append(response.row)
        if not match.sat:
            strays.append(Entry(match.student, response.variant, response.row, "unmarked"))
            why = match.doubt if response.cells and response.is_empty else response.flaw
            strays[-1].report("unmatched", f"{why or match.doubt} The {terms.thing} is not marked.")
        elif response.is_empty and not str(match.student):
            unused.append(f"{match.sat.variant} ({terms.thing} {response.row})")
        else:
            people[_identity(match, match.sat)].append((response, match))
    if not people:
        raise InputError(
            f"No {terms.thing} of {source} belongs to this exam. Is it another exam's?\n"
            f"{strays[0].problems[0]}"
        )
    if unused:
        notes = [*notes, f"Papers with no name and no answers: {', '.join(unused)}."]

    entries = {who: _entry(exam, rows, terms) for who, rows in people.items()}
    _doubt_misplaced(exam, list(entries.values()), {r.row: r for r in responses}, claims, terms)
    enrolled = []
    for paper in exam.papers:
        if paper.student:
            missing = Entry(paper.student, paper.variant, None, "absent")
            enrolled.append(entries.pop(("roster", paper.variant), missing))
            if enrolled[-1].status == "absent":
                _explain_absence(enrolled[-1], claims[paper.variant], terms.thing)
    for entry in entries.values():
        if entry.status == "absent":
            _explain_absence(entry, [], terms.thing)
    worth = [exactly(question.points) for question in exam.by_column]
    return Marks(exam, source, [*enrolled, *entries.values(), *strays], notes, worth, terms=terms)


def _identity(match: Match, sat: Paper) -> tuple[str, str]:
    if match.own:
        return "roster", match.own.variant
    if match.student.id:
        return "id", id_key(match.student.id)
    if match.student.name:
        return "name", name_key(match.student.name)
    return "variant", sat.variant


def _explain_absence(entry: Entry, claims: list[Place], thing: str) -> None:
    """Someone with no answers is not called absent while another row may be theirs."""
    if claims:
        entry.status = "unmarked"
        rows = " or ".join(map(str, claims[:10]))
        message = f"Has no answers, but {thing} {rows} may be theirs. Settle that first."
        entry.report("no row", message)
    elif entry.row:
        entry.report("absent", "No answers, so is listed as absent.")
    else:
        entry.report("no row", f"Has no {thing}, so is listed as absent.")


def _entry(exam: Exam, rows: list[tuple[Response, Match]], terms: Terms) -> Entry:
    filled = [(response, match) for response, match in rows if not response.is_empty]
    response, match = (filled or rows)[0]
    assert match.sat is not None
    entry = Entry(match.student, match.sat.variant, response.row, "marked" if filled else "absent")
    for other, its in filled:
        # A file's flaw already says what the matcher would say of a row.
        for doubt in filter(None, [other.flaw, its.doubt if terms is SHEET else ""]):
            entry.doubt(doubt, other.row)
    for other, _ in rows:
        if not other.cells:
            entry.doubt(other.flaw, other.row)
            entry.status = entry.status if filled else "unmarked"
    rows = [(other, its) for other, its in rows if other.cells]
    if len({(m.student.name, m.sat and m.sat.variant, r.cells) for r, m in filled}) > 1:
        entry.status = "unmarked"
        numbers = " and ".join(str(r.row) for r, _ in filled[:10])
        advice = (
            terms.repeated if entry.student.id or terms is not SHEET else "Give each its own id"
        )
        for other, _ in filled:
            message = f"Repeated in {terms.thing}s {numbers}, which differ. {advice}."
            entry.report("repeated", f"{message} Until then none is marked.", other.row)
        return entry
    for other, _ in rows:
        if other is not response:
            how = "no answers" if other.is_empty else "the same answers"
            message = f"Repeats {terms.thing} {entry.row}, with {how}. Used once."
            entry.report("repeated", message, other.row)
    for remark in match.remarks:
        entry.report("note", remark.replace("the row says", f"the {terms.thing} says"))
    if filled:
        _mark(exam, entry, match.sat, response, terms)
    return entry


def _doubt_misplaced(
    exam: Exam,
    entries: list[Entry],
    rows: dict[Place, Response],
    claims: dict[str, list[Place]],
    terms: Terms,
) -> None:
    """Query the rows that fit another paper's key, and those that they may have displaced."""
    keys, thing = Keys(exam), terms.thing
    tried = [
        (entry, entry.row, keys.fit(entry.paper, rows[entry.row].cells))
        for entry in entries
        if entry.paper and entry.row and not entry.in_doubt and not rows[entry.row].checked
    ]
    advice = (
        f"Check whose answers these are, and the variant. If the {thing} is right, {terms.vouch}."
    )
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
            entry.doubt(
                f"{thing.capitalize()} {other} fits this paper's key far better than this "
                f"{thing}. {advice}"
            )
        elif jumbled:
            entry.doubt(f"{count} {thing}s fit another paper's key, and so may this one. {advice}")


def _mark(exam: Exam, entry: Entry, paper: Paper, response: Response, terms: Terms) -> None:
    entry.paper = paper
    blanks = []
    entry.answers = mark_row(paper, response.cells)
    for index, why in response.unread.items():
        entry.answers[index] = MarkedCell("", "unread", remark=why[0].upper() + why[1:])
    for column, asked, answer in zip(exam.columns, paper.by_column, entry.answers, strict=True):
        points = exactly(asked.points) * (answer.outcome == "right")
        points = answer.points or points
        entry.points.append(None if answer.outcome == "unread" else points)
        if answer.outcome == "unread":
            entry.status = "provisional"
            who = for_shell(entry.student.id or entry.variant)
            advice = terms.unreadable.format(who=who, number=column[1:])
            if asked.kind == "written":
                advice = terms.written
            entry.report("unreadable", f"{column}: {answer.remark} {advice}")
        elif answer.outcome == "blank":
            blanks.append(column)
        elif answer.remark:
            entry.report("note", f"{column}: {answer.remark}")
    if blanks:
        entry.report("blank", f"Left {', '.join(blanks)} blank.")
