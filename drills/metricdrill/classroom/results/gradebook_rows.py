"""Which row of a gradebook is each student's. Where that is unclear, none is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from metrictools.tables import fold

from ..exam.model import Student
from ..students.columns import ADDRESSES
from ..students.names import id_key, name_key, name_words

SERIAL = -1  # stands for the column of Canvas's own numbers
OWN_ADDRESS = {fold(title) for title in ADDRESSES}


class ListedStudent(NamedTuple):
    """A student as a row of the gradebook has them."""

    name: str
    ids: dict[int, str]  # by column: a student number, a username, an e-mail address
    serial: str = ""  # Canvas's own number, which has nothing to do with any other

    def id_in(self, column: int) -> str:
        return self.serial if column == SERIAL else self.ids.get(column, "")


def find_rows(students: Mapping[int, Student], rows: Mapping[int, ListedStudent]) -> dict[int, int]:
    """Each student's row. It is the only one that fits them, and it fits nobody else."""
    columns = [SERIAL, *{column for listed in rows.values() for column in listed.ids}]
    fits = {column: _rows_by_id(students, rows, column) for column in columns}
    most = max(map(len, fits.values()))
    id_columns = [column for column in columns if len(fits[column]) == most > 0]
    claims = {i: {row for c in id_columns for row in fits[c].get(i, ())} for i in students}
    taken = set().union(*claims.values())
    free = _grouped(
        (name_key(listed.name), row) for row, listed in rows.items() if row not in taken
    )
    for i, student in students.items():
        if not claims[i]:
            namesakes = free.get(name_key(student.name), [])
            claims[i] = {
                row for row in namesakes if not _has_other_id(student, rows[row], id_columns)
            }
    wanted = Counter(row for found in claims.values() for row in found)
    return {i: min(found) for i, found in claims.items() if len(found) == 1 == wanted[min(found)]}


def _rows_by_id(
    students: Mapping[int, Student], rows: Mapping[int, ListedStudent], column: int
) -> dict[int, list[int]]:
    """The rows with each student's id in this column, where something else supports the id.

    Two lists can give one number to different people. So the name or the e-mail address must
    agree too. If there is no name to compare, most of the class must be in the column.
    """
    key = str if column == SERIAL else _key
    known = _grouped((key(listed.id_in(column)), row) for row, listed in rows.items())
    found = {i: known.get(key(s.id), []) for i, s in students.items() if s.id}
    fits_most = sum(map(bool, found.values())) > min(len(found), len(rows)) / 2

    def agree(student: Student, listed: ListedStudent) -> bool:
        if _addresses(student) & {*map(_key, listed.ids.values())}:
            return True
        return _same_name(student.name, listed.name) if student.name and listed.name else fits_most

    agreed = {i: [row for row in found[i] if agree(students[i], rows[row])] for i in found}
    return {i: agreeing for i, agreeing in agreed.items() if agreeing}


def _has_other_id(student: Student, listed: ListedStudent, id_columns: list[int]) -> bool:
    """Whether a row with the student's name has another id, or another address, than theirs."""
    if student.id and any(listed.id_in(column) for column in id_columns):
        return _key(student.id) not in map(_key, listed.ids.values())
    in_roster, in_gradebook = {student.id, *_addresses(student)} - {""}, {*listed.ids.values()}
    comparable = {*map(_pattern, in_roster)} & {*map(_pattern, in_gradebook)}
    return bool(comparable) and not {*map(_key, in_roster)} & {*map(_key, in_gradebook)}


def _same_name(in_roster: str, in_gradebook: str) -> bool:
    """Each word of the shorter name is in the longer, whole or as an initial."""
    names = (name_key(name).replace("'", "") for name in (in_roster, in_gradebook))
    shorter, longer = sorted(map(name_words, names), key=len)
    missing, spare = Counter(shorter) - Counter(longer), Counter(longer) - Counter(shorter)
    initials = all(any(a == b[0] or a[0] == b for b in spare) for a in missing)
    respaced = sorted("".join(shorter)) == sorted("".join(longer))  # as Chinese names can be
    return respaced or (initials and missing.total() < len(shorter))


def _key(id: str) -> str:
    return id_key(id.removeprefix("#"))  # as Brightspace writes it


def _pattern(id: str) -> str:
    """Ids of one pattern are of one kind, as s1234 and s5678 are, or any two e-mail addresses."""
    return "@" if "@" in id else re.sub("[0-9]", "9", id.removeprefix("#").casefold())


def _addresses(student: Student) -> set[str]:
    """From the roster's columns of e-mail addresses, though not those of a tutor or a parent."""
    cells = [cell for title, cell in student.other if "@" in cell and fold(title) in OWN_ADDRESS]
    return {_key(cell) for cell in [student.id, *cells] if "@" in cell}


def _grouped(keyed: Iterable[tuple[str, int]]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for key, row in keyed:
        if key:
            rows[key].append(row)
    return rows
