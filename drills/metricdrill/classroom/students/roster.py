"""Who is in the class, from a list as an LMS or a person saves it."""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from metricbook import InputError
from metrictools.tables import Sheet, fold, read_table, tidy

from ..exam.model import Student
from .columns import ADDRESSES, IDS, IDS_AND_NAMES, MOST_BYTES, NAMES, StudentTable, joined
from .lms import System, is_test_student, system_of
from .names import LONGEST, SHORTENED, printable

MOST_PAPERS = 4000
NOT_STUDENTS = {"pointspossible", "total", "totals", "average"}  # other rows of a gradebook
WORDS = re.compile(r"[^\W\d][^\d@]+")


class Roster(NamedTuple):
    students: list[Student]
    notes: list[str]


def read_roster(path: Path, id_column: str | None = None, names: Sequence[str] = ()) -> Roster:
    """The students in order. `names` are columns to join, such as a first and a last name."""
    given = [*names, *filter(None, [id_column])]
    sheet = read_table(path, [*IDS_AND_NAMES, *given], most_bytes=MOST_BYTES)
    system = system_of(table := StudentTable(sheet))
    ids = [sheet.find(id_column)] if id_column else _id_column(table)
    if not ids and system == "Moodle":  # in any language
        ids = table.address_columns()
    parts = [sheet.find(name) for name in names] or table.name_columns(system == "Moodle")
    if not names:
        _refuse_half_a_name(table, parts)
    if not id_column and set(ids) <= set(parts):
        ids = []
    notes = list(sheet.notes)
    if ids or parts:
        used = [
            f"{what} from {' and '.join(repr(sheet.header[i]) for i in columns)}"
            for what, columns in (("ids", ids), ("names", parts))
            if columns
        ]
        notes.append(f"Read {', and '.join(used)}.")
        found = _students(table, system, ids, parts, notes)
    else:
        found = _bare_list(sheet, notes)
    if len(found) > MOST_PAPERS:
        raise InputError(f"{path} has more students than the limit of {MOST_PAPERS:,}.")
    if not (students := _distinct(path, found, notes)):
        raise InputError(
            f"{path} has no students under its header. If they are in other columns, name those "
            "with --id and --name."
        )
    return Roster(students, notes)


def _students(
    table: StudentTable, system: System | None, ids: list[int], names: list[int], notes: list[str]
) -> list[tuple[int, Student]]:
    """Each row's student, with whatever else the roster says of them."""
    titles = {
        i: printable(title) or f"column {i + 1}"
        for i, title in enumerate(table.header)
        if i not in ids + names and (title or any(table.cells(i)))
    }
    found, usual_names = [], table.name_columns()
    for row, cells in table.rows.items():
        if is_test_student(system, joined(cells, usual_names)):
            notes.append(f"Row {row} is Canvas's Test Student, and gets no paper.")
            continue
        other = tuple((title, printable(cells[i])) for i, title in titles.items())
        id = joined(cells, ids).removeprefix("#" if system == "Brightspace" else "")
        found.append((row, Student(id, joined(cells, names), other)))
    return found


def _id_column(table: StudentTable) -> list[int]:
    """The id column, if any: the likeliest that is filled for most students, or else for some."""
    addresses = table.titled(ADDRESSES)  # a form puts "anonymous" in these
    filled = {
        i: table.count_addresses(i) if i in addresses else sum(map(bool, table.cells(i)))
        for i in table.id_columns()
    }
    most = max(filled.values(), default=0)
    return [i for i, count in filled.items() if count > most / 2][:1]


def _refuse_half_a_name(table: StudentTable, parts: list[int]) -> None:
    """A first or a last name alone will do, unless the other half may be in the next column."""
    if len(parts) != 1 or parts[0] in table.titled(NAMES):
        return
    for i in {parts[0] - 1, parts[0] + 1} & {*range(len(table.header))} - {*table.titled(IDS)}:
        if len({*filter(WORDS.fullmatch, table.cells(i))}) > len(table.rows) / 2:
            known, other = table.header[parts[0]], table.header[i]
            raise InputError(
                f"{table.sheet.path}: {known!r} may be only a part of each name, and "
                f"{other[:40]!r} the rest. Give --name COLUMN for each column that is part of the "
                "name."
            )


def _bare_list(sheet: Sheet, notes: list[str]) -> list[tuple[int, Student]]:
    """One column with no header: ids if each has a digit or an @ and no space, or else names."""
    rows = sheet.reading.records()
    filled = ((row, cells) for row, record in rows if (cells := [*filter(tidy, record)]))
    lines = list(islice(filled, MOST_PAPERS + 1))
    if any(len(cells) > 1 for _, cells in lines):
        titles = ", ".join(repr(title[:30]) for title in sheet.header[:12] if title)
        raise InputError(
            f"{sheet.path} has no column called name, id or email. Row {sheet.header_row} holds "
            f"{titles}. Add a header row, or pick columns with --name and --id."
        )
    texts = {row: printable(cell) for row, (cell,) in lines}
    are_ids = all(re.search(r"[\d@]", text) and " " not in text for text in texts.values())
    row, first = next(iter(texts.items()))
    notes.append(
        f"{sheet.path.name} has no known header, so row {row}, {first[:40]!r}, is taken as a "
        "student. If it is the header, give it as --name or --id."
    )
    return [(row, Student(id=t) if are_ids else Student(name=t)) for row, t in texts.items()]


def _distinct(path: Path, found: list[tuple[int, Student]], notes: list[str]) -> list[Student]:
    """One id is one student. One name may be two."""
    students: list[Student] = []
    by_id: dict[str, tuple[int, Student]] = {}
    by_name: dict[str, int] = {}
    has_ids = any(student.id for _, student in found)
    has_names = any(student.name for _, student in found)
    for row, student in found:
        id, name = student.id.casefold(), student.name.casefold()
        if max(len(student.id), len(student.name)) > LONGEST:
            raise InputError(f"{path}, row {row}: a name or an id has over {LONGEST} characters.")
        if SHORTENED.fullmatch(id):
            raise InputError(
                f"{path}, row {row}: a spreadsheet has shortened the id to {student.id}. "
                "Export the list again, and do not save it from a spreadsheet."
            )
        if fold(name or id) in NOT_STUDENTS or not any(map(str.isalnum, id + name)):
            notes.append(f"Row {row} names no student, and gets no paper.")
            continue
        if id in by_id:
            before, other = by_id[id]
            if other.name.casefold() != name:
                raise InputError(
                    f"{path}, rows {before} and {row}: {other.name!r} and {student.name!r} have "
                    f"the same id, {student.id!r}. Correct one, or pick a column with --id."
                )
            notes.append(f"Row {row} repeats row {before}, {student}, who gets one paper.")
            continue
        if id:
            by_id[id] = row, student
        elif has_ids:
            notes.append(f"Row {row}, {student}, has no id, and will be matched by name.")
        if has_names and not name:
            notes.append(f"Row {row}, {student}, has no name.")
        if name and by_name.setdefault(name, row) != row:
            notes.append(
                f"Rows {by_name[name]} and {row} are both called {student.name}. Each gets a "
                f"paper; the {'id' if id else 'variant code'} tells them apart."
            )
        students.append(student)
    return students
