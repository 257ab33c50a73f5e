"""An exported gradebook, with one column filled and all else as it was."""

import re
from collections import defaultdict
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from metricbook import InputError
from metricbook.messages import how_many
from metrictools.tables import fold, read_table

from ..exam.model import exactly
from ..marking.marks import Marks, rounded
from ..spreadsheets import edited, guarded
from ..students import lms
from ..students.columns import IDS, IDS_AND_NAMES, MOST_BYTES, MOST_ROWS, StudentTable, joined
from .gradebook_rows import ListedStudent, find_rows

KEYS = ("ID number", "Username")  # what Moodle can know a student by, beside an e-mail address
CLOSED = {"ex": "Excused", "n/a": "Not assigned"}  # in Canvas


class Gradebook(NamedTuple):
    content: bytes
    notes: list[str]  # what was done, and to whom nothing was


class ExportedGrades(StudentTable):
    """A gradebook as an LMS exported it."""

    def __init__(self, path: Path) -> None:
        sheet = read_table(path, IDS_AND_NAMES, most_bytes=MOST_BYTES)
        super().__init__(sheet)
        if not sheet.reading.separator:
            raise InputError(
                f"{path} is not a CSV file, which is what a gradebook imports. Export the grades "
                "as CSV, which Moodle calls a plain text file."
            )
        if len(self.rows) > MOST_ROWS:
            raise InputError(f"{path} has more rows than the limit of {MOST_ROWS:,}.")
        if not (system := lms.system_of(self)):
            raise InputError(
                f"{path}, row {sheet.header_row}, is not the header of a gradebook as Canvas, "
                "Moodle or Brightspace exports it. For another system, take the marks from "
                "marks.csv."
            )
        self.system, self.grades = system, lms.grade_columns(sheet, system)
        # Canvas has a row that says what each column is out of. 0 stands for no such row.
        self.points_row = next((n for n, c in self.rows.items() if "Points Possible" in c[0]), 0)
        self.students = self._students()
        if short := sheet.short_rows().keys() & {*self.students, self.points_row}:
            raise InputError(
                f"{path}, row {min(short)}, has fewer cells than the header, so its grades may be "
                "in the wrong columns. Export the gradebook again."
            )

    def _students(self) -> dict[int, ListedStudent]:
        names = self.name_columns(self.system == "Moodle")
        serial = [self.sheet.find("ID")] if self.system == "Canvas" else []
        ids = {*self.titled(IDS), *self.address_columns()} - {*serial}
        if self.system == "Moodle" and self.grades:
            ids.update(range(2, self.grades[0].place))  # in any language, these follow the names
        found = {}
        for row, cells in self.rows.items():
            name, known_as = joined(cells, names), {i: cells[i] for i in ids if cells[i]}
            is_student = row != self.points_row and not lms.is_test_student(self.system, name)
            if is_student and (name or known_as):
                found[row] = ListedStudent(name, known_as, cells[serial[0]] if serial else "")
        return found

    def held(self, column: int) -> dict[int, str]:
        """What the students' cells hold already, by row. Moodle writes a dash for nothing."""
        cells = {row: "".join(self.rows[row][column : column + 1]) for row in self.students}
        return {row: cell for row, cell in cells.items() if cell not in ("", "-")}


def fill(
    path: Path, marks: Marks, column: str | None = None, out_of: float | None = None
) -> Gradebook:
    """Fill `column`, or else the one with the exam's title. Canvas gets a new one if need be."""
    book = ExportedGrades(path)
    people = {i: entry.student for i, entry in enumerate(marks.entries) if not entry.is_unmatched}
    if not (owners := find_rows(people, book.students)):
        raise InputError(
            f"No student in {path} is clearly one in this exam, by id and name. "
            "Is it another class's gradebook?"
        )
    at = _column(book, column or marks.exam.title, may_add=not column)
    scale = _scale(book, at, marks, None if out_of is None else exactly(out_of))
    cells, listed = _cells(book, at, scale, marks, owners)
    is_new = at == len(book.header)
    title = guarded(marks.exam.title) if is_new else book.header[at]
    said = f"Filled {title!r} for {how_many(len(cells), 'student')}, out of {rounded(scale)}."
    if scale != marks.out_of:
        said += f" The exam is out of {rounded(marks.out_of)}, so the marks are scaled."
    if is_new:
        said += " The column is new: to fill one that is there, add --column TITLE."
        heading = {book.sheet.header_row: title, book.points_row: str(rounded(scale))}
        cells = dict.fromkeys(book.rows, "") | heading | cells
    notes = [said, *listed, *book.sheet.notes, _how_to_import(book, scale, is_new)]
    return Gradebook(edited(book.sheet, at, cells), notes)


def _column(book: ExportedGrades, title: str, may_add: bool) -> int:
    """The one column of points with this title, or with this name in its title."""

    def is_title(text: str) -> bool:  # Quiz 1-2 is not Quiz 12
        return fold(text) == fold(title) and re.findall(r"\d+", text) == re.findall(r"\d+", title)

    sheet, columns = book.sheet, book.grades
    whole = [place for place, text in enumerate(sheet.header) if is_title(text)]
    usable = [c.place for c in columns if c.place in whole and c.is_points is not False]
    named = [column for column in columns if any(map(is_title, column.names))]
    if may_add or not whole:
        usable = sorted({*usable, *(column.place for column in named if column.is_points)})
    found = whole or [column.place for column in named]
    # Moodle's titles may not tell points from percentages or words, but its cells do.
    if len(usable) == 1 and (
        book.system != "Moodle" or None not in map(_number, book.held(usable[0]).values())
    ):
        return usable[0]
    found = usable or found
    if not found and may_add and book.system == "Canvas":
        return len(sheet.header)
    titles = " and ".join(repr(sheet.header[place]) for place in found)
    problem = (
        f"{titles} are both called {title!r}" if usable[1:] else f"{titles} may not hold points"
    )
    others = ", ".join(
        repr(sheet.header[c.place]) for c in columns[:40] if c.is_points is not False
    )
    advice = f"Give --column the whole title of the exam's column of points: {others}. "
    raise InputError(
        f"{sheet.path}, row {sheet.header_row}: "
        f"{problem if found else f'there is no column {title!r}'}. {advice if others else ''}"
        f"If the exam has no grade item in {book.system}, make one, and export again with points."
    )


def _scale(book: ExportedGrades, at: int, marks: Marks, given: Fraction | None) -> Fraction:
    """What the column is out of: as the file says, as given, or else as the exam was set.

    A voided question does not change it, since the marks of a make-up go in the same column.
    """
    as_set = sum((exactly(question.points) for question in marks.exam.by_column), Fraction())
    if at == len(book.header):
        return given or as_set
    column = f"{book.sheet.path}, column {book.header[at]!r},"
    stated = _stated_scale(book, at)
    if stated and given and stated != given:
        raise InputError(
            f"{column} is out of {rounded(stated)}, and not {rounded(given)}. Leave out --out-of, "
            f"or change the points in {book.system} and export again."
        )
    if scale := stated or given:
        return scale
    doubt = _contradiction(book, at, as_set)
    if doubt or book.system != "Moodle":  # whose export never says
        raise InputError(f"{column} does not say what it is out of. {doubt}Add --out-of POINTS.")
    return as_set


def _stated_scale(book: ExportedGrades, at: int) -> Fraction | None:
    if book.system == "Brightspace":
        found = re.search(r"<Numeric MaxPoints:([0-9.,]+)", book.header[at], re.IGNORECASE)
        return _number(found[1]) if found else None
    text = book.rows[book.points_row][at] if book.points_row else ""
    if text and (_number(text) is None or text[0] == "-"):
        raise InputError(
            f"{book.sheet.where(book.points_row, at)}: Points Possible is {text[:20]!r}, and not a "
            "number. Give --column an assignment."
        )
    return _number(text)


def _contradiction(book: ExportedGrades, at: int, scale: Fraction) -> str:
    """A mark in the column that cannot be on this scale, going by its percentage if it has one."""
    names = {c.place: c.names[0] for c in book.grades}
    twins = [place for place, name in names.items() if name == names[at]]
    for row, cell in book.held(at).items():
        mark, cells = _number(cell) or 0, book.rows[row]
        for shown in (cells[i] for i in twins if cells[i].endswith("%")):
            if abs(100 * mark / scale - (_number(shown.rstrip(" %")) or 0)) > 1:
                return f"Row {row} has {cell} as {shown}, so it is not out of {rounded(scale)}. "
        if mark > rounded(scale) + Fraction(1, 100):
            return f"Row {row} has {cell}, which is more than the exam's {rounded(scale)}. "
    return ""


def _cells(
    book: ExportedGrades, at: int, scale: Fraction, marks: Marks, owners: dict[int, int]
) -> tuple[dict[int, str], list[str]]:
    """The marks to write, by row, and notes on everyone who gets none or loses an earlier one."""
    cells, listed, held = {}, defaultdict(list), book.held(at)
    for index, entry in enumerate(marks.entries):
        was = held.get(owners.get(index, 0), "")
        who = entry.label + (f", who keeps {was}" if was else "")
        if entry.status != "marked":
            listed[f"Not filled, because {entry.status}"].append(who)
        elif index not in owners:
            listed["Not filled, because no row of the gradebook is clearly theirs"].append(who)
        elif was.casefold() in CLOSED:
            listed[f"{CLOSED[was.casefold()]} in {book.system}, so not filled"].append(entry.label)
        elif was and _number(was) is None:
            listed["Not filled, because the cell holds something other than points"].append(who)
        else:
            cells[owners[index]] = mark = str(rounded(entry.score * scale / marks.out_of))
            if was and _number(was) != Fraction(mark):
                listed["An earlier mark is replaced"].append(f"{entry.label}, {was} by {mark}")
    for row in sorted(book.students.keys() - owners.values()):
        who = book.students[row].name or ", ".join(book.students[row].ids.values())
        listed["Matched to nobody in this exam, so not filled"].append(f"{who} (row {row})")
    return cells, [f"{what}: {'; '.join(people)}." for what, people in listed.items()]


def _number(text: str) -> Fraction | None:
    """As Canvas reads it: the last point or comma is the decimal mark."""
    if not re.fullmatch(r"-?[0-9]{1,9}([.,][0-9]{1,9}){0,3}", text):
        return None
    return Fraction(re.sub(r"[.,](?=.*[.,])", "", text).replace(",", "."))


def _how_to_import(book: ExportedGrades, scale: Fraction, is_new: bool) -> str:
    if book.system == "Brightspace":
        return "In Brightspace: Grades > Enter Grades > Import."
    if book.system == "Canvas":
        return "In Canvas: Grades > Import." + (
            " Import the column as a new assignment." if is_new else ""
        )
    # Where the identifier is blank, Moodle can give the mark to the student above.
    people = book.students.values()
    keys = [
        repr(book.header[i])
        for i in [*book.address_columns(), *book.titled(KEYS)]
        if len({person.ids.get(i) for person in people} - {None}) == len(people)
    ]
    return (
        f"In Moodle, the item's maximum grade must be {rounded(scale)}: for another, add --out-of "
        f"POINTS. Then Grades > Import > CSV file. Identify users by "
        f"{keys[0] if keys else 'a column that no student has left empty'}, and map only the "
        "filled column."
    )
