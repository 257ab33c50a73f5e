"""Giving each response to its student, and marking it if it is their only one."""

from collections import defaultdict
from pathlib import Path

from metricbook import InputError
from metrictools.terminal import for_shell

from ..exam.model import Exam, Paper, exactly
from ..responses.cells import UNREAD
from ..responses.homework import read_homework
from ..responses.sheet import read_responses
from ..students.matching import Match, Place, Register, Response
from .answers import MarkedCell, mark_row
from .marks import Entry, Marks
from .misplaced import doubt_misplaced
from .terms import NOTEBOOKS, SHEET, Terms


def mark_sheet(exam: Exam, path: Path) -> Marks:
    responses, notes = read_responses(exam, path)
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
        register, (rows, _) = Register(exam.papers), read_responses(exam, sheet)
        typed = {m.person: row.cells for row, m in register.match(rows) if m.sat and not m.doubt}
        for n, (one, match) in enumerate(register.match(responses)):
            points = typed.get(match.person) if match.sat else None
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
    unmatched, unused = [], []
    for response, match in Register(exam.papers).match(responses):
        for variant in () if response.is_empty else match.named:
            claims[variant].append(response.row)
        if not match.sat:
            entry = Entry(match.student, response.variant, response.row, "unmarked")
            why = match.doubt if response.cells and response.is_empty else response.flaw
            entry.report("unmatched", f"{why or match.doubt} The {terms.noun} is not marked.")
            unmatched.append(entry)
        elif response.is_empty and not str(match.student):
            unused.append(f"{match.sat.variant} ({terms.noun} {response.row})")
        else:
            people[match.person].append((response, match))
    if not people:
        raise InputError(
            f"No {terms.noun} of {source} belongs to this exam. Is it another exam's?\n"
            f"{unmatched[0].problems[0]}"
        )
    if unused:
        notes = [*notes, f"Papers with no name and no answers: {', '.join(unused)}."]

    entries = {
        ("roster", paper.variant): Entry(paper.student, paper.variant, None, "absent")
        for paper in exam.papers
        if paper.student
    }
    found = {person: _entry(rows, terms) for person, rows in people.items()}
    entries |= found
    for variant, row in doubt_misplaced(exam, list(found.values()), responses, terms):
        claims[variant].append(row)
    for (kind, key), entry in entries.items():
        if entry.status == "absent":
            _explain_absence(entry, claims[key] if kind == "roster" else [], terms.noun)
    worth = [exactly(question.points) for question in exam.by_column]
    return Marks(exam, source, terms, [*entries.values(), *unmatched], notes, worth)


def _explain_absence(entry: Entry, claims: list[Place], noun: str) -> None:
    """Someone with no answers is not called absent while another row may be theirs."""
    if claims:
        entry.status = "unmarked"
        rows = " or ".join(map(str, claims[:10]))
        message = f"Has no answers, but {noun} {rows} may be theirs. Settle that first."
        entry.report("no row", message)
    elif entry.row:
        entry.report("absent", "No answers, so is listed as absent.")
    else:
        entry.report("no row", f"Has no {noun}, so is listed as absent.")


def _entry(rows: list[tuple[Response, Match]], terms: Terms) -> Entry:
    """One person's line of the marks, from all the rows or files that are theirs."""
    filled = [(response, match) for response, match in rows if not response.is_empty]
    response, match = (filled or rows)[0]
    assert match.sat is not None
    entry = Entry(match.student, match.sat.variant, response.row, "marked" if filled else "absent")
    for other, its in filled:
        # A file's flaw already says what the matcher would say of a row.
        for doubt in filter(None, [other.flaw, its.doubt if terms is SHEET else ""]):
            entry.doubt(doubt, other.row)
    for other, _ in rows:
        if not other.cells:  # a file that cannot be used
            entry.doubt(other.flaw, other.row)
            entry.status = entry.status if filled else "unmarked"
    if len({(m.student.name, m.sat and m.sat.variant, r.cells) for r, m in filled}) > 1:
        entry.status = "unmarked"
        numbers = " and ".join(str(r.row) for r, _ in filled[:10])
        may_be_namesakes = terms is SHEET and not entry.student.id
        advice = "Give each its own id" if may_be_namesakes else terms.repeated
        message = f"Repeated in {terms.noun}s {numbers}, which differ. {advice}."
        for other, _ in filled:
            entry.report("repeated", f"{message} Until then none is marked.", other.row)
        return entry
    for other, _ in rows:
        if other.cells and other is not response:
            how = "no answers" if other.is_empty else "the same answers"
            message = f"Repeats {terms.noun} {entry.row}, with {how}. Used once."
            entry.report("repeated", message, other.row)
    for remark in match.remarks:
        entry.report("note", remark.replace("the row says", f"the {terms.noun} says"))
    if filled:
        _mark(entry, match.sat, response, terms)
    return entry


def _mark(entry: Entry, paper: Paper, response: Response, terms: Terms) -> None:
    entry.paper, entry.answers, blanks = paper, mark_row(paper, response.cells), []
    for index, why in response.unread.items():
        remark = why[0].upper() + why[1:]
        entry.answers[index] = MarkedCell(paper.by_column[index], "unread", remark=remark)
    for column, answer in zip(paper.columns, entry.answers, strict=True):
        entry.points.append(answer.earned)
        if answer.outcome == "unread":
            entry.status, who = "provisional", for_shell(entry.student.id or entry.variant)
            advice = terms.written if answer.question.kind == "written" else terms.unreadable
            advice = advice.format(who=who, number=column[1:])
            entry.report("unreadable", f"{column}: {answer.remark} {advice}")
        elif answer.outcome == "blank":
            blanks.append(column)
        elif answer.remark:
            entry.report("note", f"{column}: {answer.remark}")
    if blanks:
        entry.report("blank", f"Left {', '.join(blanks)} blank.")
