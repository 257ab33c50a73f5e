"""Who is in the class, from a list as an LMS or a person saves it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from metricbook import InputError
from metrictools.tables import Sheet, fold, read_table, tidy
from metrictools.tables.textfile import COLOUR

from ..exam.model import Student
from .lms import Row, System, is_test_student, system_of

MOST_PAPERS = 4000
MOST_BYTES = 20 * 2**20
LONGEST = 300  # characters in a name or an id

# Column titles, the likeliest first.
ADDRESSES = (
    "email", "email address", "student email", "mail", "adresse de courriel", "courriel",
    "dirección de correo", "correo", "e-mail-adresse",
)  # fmt: skip
IDS = (
    "student id", "student number", "student no", "student #", "sis user id", "id number",
    "candidate number", "matriculation number", "registration number", "orgdefinedid",
    "matrikelnummer", "matrikel-nr", "matr.-nr", "id-nummer", "numéro d'identification",
    "numéro d’identification", "numéro étudiant", "número de id", "id", "roll number", "roll no",
    "sid", "uid", "user id", "netid", "username", "login", "sis login id", *ADDRESSES,
)  # fmt: skip
NAMES = ("name", "full name", "student name", "student", "names", "students", "display name")
FIRST = (
    "first name", "given name", "given names", "forename", "first", "vorname", "prénom", "nombre",
)  # fmt: skip
LAST = (
    "last name", "surname", "family name", "last", "nachname", "nom de famille", "nom",
    "apellido(s)", "apellidos", "apellido", "name",
)  # fmt: skip
NOT_STUDENTS = {"pointspossible", "total", "totals", "average"}  # other rows of a gradebook

SHORTENED = re.compile(r"\d([.,]\d+)?E\+\d\d", re.IGNORECASE)  # a long id, after a spreadsheet
TURNS = re.compile("[\u202a-\u202e\u2066-\u2069\ufffe\uffff]")  # these can reverse the text after

TIME = re.compile(r"[0-9]:[0-9]{2}|[0-9]([./-])[0-9]{1,2}\1[0-9]")  # or only a date
WORDS = re.compile(r"[^\W\d][^\d@]+")


class Roster(NamedTuple):
    students: list[Student]
    notes: list[str]


def read_roster(path: Path, id_column: str | None = None, names: Sequence[str] = ()) -> Roster:
    """The students in order. `names` are columns to join, such as a first and a last name."""
    given = [*names, *filter(None, [id_column])]
    sheet = read_table(path, [*IDS, *NAMES, *FIRST, *LAST, *given], most_bytes=MOST_BYTES)
    rows = list(islice(sheet.rows(), 2 * MOST_PAPERS))
    system = system_of(sheet, rows)
    ids = [sheet.find(id_column)] if id_column else find_id(sheet, rows)
    if not ids and system == "Moodle":  # in any language
        ids = address_columns(rows)
    parts = [sheet.find(name) for name in names] or find_name(sheet, system)
    if not names:
        _refuse_half_a_name(sheet, rows, parts)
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
        found = _students(sheet, system, rows, ids, parts, notes)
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
    sheet: Sheet,
    system: System | None,
    rows: list[Row],
    ids: list[int],
    names: list[int],
    notes: list[str],
) -> list[tuple[int, Student]]:
    """Each row's student, with whatever else the roster says of them."""
    titles = {
        i: printable(title) or f"column {i + 1}"
        for i, title in enumerate(sheet.header)
        if i not in ids + names and (title or any(cells[i] for _, cells in rows))
    }
    found = []
    for row, cells in rows:
        if is_test_student(system, joined(cells, find_name(sheet))):
            notes.append(f"Row {row} is Canvas's Test Student, and gets no paper.")
            continue
        other = tuple((title, printable(cells[i])) for i, title in titles.items())
        id = joined(cells, ids).removeprefix("#" if system == "Brightspace" else "")
        found.append((row, Student(id, joined(cells, names), other)))
    return found


def find_id(sheet: Sheet, rows: Sequence[Row]) -> list[int]:
    """The id column, if any: the likeliest that is filled for most students, or else for some."""
    addresses = titled(sheet, ADDRESSES)  # a form puts "anonymous" in these
    filled = {
        i: sum("@" in cells[i] if i in addresses else bool(cells[i]) for _, cells in rows)
        for i in titled(sheet, IDS)
        if not counts_submissions(sheet, rows, i)
    }
    most = max(filled.values(), default=0)
    return [i for i, count in filled.items() if count > most / 2][:1]


def counts_submissions(sheet: Sheet, rows: Sequence[Row], column: int) -> bool:
    """A form numbers its submissions in a column called ID, with their times in the next."""
    if sheet.has("start time") or sheet.has("completion time"):  # even if it was edited since
        return column in titled(sheet, ["id"])[:1]
    return column in titled(sheet, ["id"]) and all(
        re.fullmatch("[1-9][0-9]{0,3}", cells[column])
        and TIME.search("".join(cells[column + 1 : column + 2]))
        for _, cells in rows
    )


def find_name(sheet: Sheet, system: System | None = None) -> list[int]:
    """The column with the whole name, or those with its parts. `Name` can be either."""
    first, last = titled(sheet, FIRST)[:1], titled(sheet, LAST)[:1]
    first = first or [i for i in titled(sheet, ["name"])[:1] if i not in last]
    if first and last:
        return first + last
    if system == "Moodle" and not titled(sheet, NAMES) and min(titled(sheet, IDS), default=2) > 1:
        return [0, 1]  # in any language
    return titled(sheet, NAMES)[:1] or first + last


def _refuse_half_a_name(sheet: Sheet, rows: Sequence[Row], parts: list[int]) -> None:
    """A first or a last name alone will do, unless the other half may be in the next column."""
    if len(parts) != 1 or parts[0] in titled(sheet, NAMES):
        return
    for i in {parts[0] - 1, parts[0] + 1} & {*range(len(sheet.header))} - {*titled(sheet, IDS)}:
        if len({cells[i] for _, cells in rows if WORDS.fullmatch(cells[i])}) > len(rows) / 2:
            known, other = sheet.header[parts[0]], sheet.header[i]
            raise InputError(
                f"{sheet.path}: {known!r} may be only a part of each name, and {other[:40]!r} the "
                "rest. Give --name COLUMN for each column that is part of the name."
            )


def address_columns(rows: Sequence[Row]) -> list[int]:
    """The first column that holds e-mail addresses, whatever it is called."""
    columns = zip(*(cells for _, cells in rows), strict=True)
    return [i for i, cells in enumerate(columns) if sum("@" in c for c in cells) > len(rows) / 2][
        :1
    ]


def joined(cells: Sequence[str], columns: Iterable[int]) -> str:
    return printable(" ".join(cells[i] for i in columns))


def printable(text: str) -> str:
    """Without control characters, which no spreadsheet or terminal can be trusted with."""
    text = tidy(COLOUR.sub("", text))
    kept = (char for char in text if unicodedata.category(char) not in ("Cc", "Cs"))
    return tidy(TURNS.sub("", "".join(kept)))


def titled(sheet: Sheet, titles: Iterable[str]) -> list[int]:
    """The columns that have these titles, in the order of the titles."""
    header = [fold(title).strip(".:*") for title in sheet.header]
    return [i for title in titles for i, found in enumerate(header) if found == fold(title)]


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
