"""A gradebook as Canvas or Moodle exports it, with one column filled and all else as it was."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from metricbook import InputError
from metricbook.messages import how_many
from metrictools.tables import Sheet, fold, read_table

from . import roster
from .manifest import Student
from .marks import Entry, Marks, rounded
from .matching import id_key, name_key
from .responses import MOST_ROWS
from .sheets import edited, guarded

FILE = "gradebook.csv"
MOODLE_IDS = ("Email address", "ID number", "Username")  # what its import can know a student by
ABOUT_THEM = ("Section", "Integration ID", "Root Account", "Institution", "Department")
BRACKET = re.compile(r" ?[(\uff08][^()]*[)\uff09]$")  # Canvas's id, as in (123), or Moodle's (Real)
NOT_POINTS = ("(percentage)", "(letter)", "(feedback)")
CLOSED = {"ex": "Excused", "n/a": "Not assigned"}  # in Canvas


class Gradebook(NamedTuple):
    content: bytes
    notes: list[str]  # what was done, and to whom nothing was


def fill(path: Path, marks: Marks, column: str | None = None) -> Gradebook:
    """Fill `column`; or else the one with the exam's title, which is added if need be."""
    sheet, rows = _read(path)
    canvas, names = roster.is_canvas(sheet), roster.find_name(sheet)
    possible = next((row for row, cells in rows.items() if "Points Possible" in cells[0]), 0)
    ids = roster.titled(sheet, roster.IDS)
    students = {
        row: cells
        for row, cells in rows.items()
        if row != possible
        and any(cells[i] for i in ids + names)
        and not roster.is_test_student(sheet, cells)
    }
    personal = ids + names + roster.titled(sheet, ABOUT_THEM)
    at = _column(sheet, column or marks.exam.title, column is not None, personal)
    out_of, title = marks.out_of, guarded(marks.exam.title)
    if new := at == len(sheet.header):
        cells = dict.fromkeys(rows, "") | {sheet.header_row: title, possible: str(rounded(out_of))}
    else:
        cells, title = {}, sheet.header[at]
        out_of = (possible and _points(sheet, possible, at, rows[possible][at])) or out_of

    owners = _owners(marks.entries, students, ids, names)
    if not owners:
        raise InputError(
            f"No student in {path} has the id or the name of one in this exam. "
            "Is it another class's gradebook?"
        )
    listed, filled = defaultdict(list), 0
    for index, entry in enumerate(marks.entries):
        was = "" if new or index not in owners else rows[owners[index]][at].removesuffix("-")
        who = entry.label + f", who keeps {was}" * bool(was)
        if entry.status != "marked":
            listed[f"Not filled, because {entry.status}"].append(who)
        elif index not in owners:
            listed["Not filled, because no row of the gradebook is clearly theirs"].append(who)
        elif canvas and was.casefold() in CLOSED:
            listed[f"{CLOSED[was.casefold()]} in Canvas, so not filled"].append(entry.label)
        else:
            cells[owners[index]] = mark = str(rounded(entry.score * out_of / marks.out_of))
            filled += 1
            if was and _number(was) != Fraction(mark):
                listed["An earlier mark is replaced"].append(f"{entry.label}, {was} by {mark}")
    for row in sorted(students.keys() - owners.values()):
        who = roster.joined(rows[row], names or ids)
        listed["Matched to nobody in this exam, so not filled"].append(f"{who} (row {row})")

    notes = [f"Filled {title!r} for {how_many(filled, 'student')}, out of {rounded(out_of)}."]
    if out_of != marks.out_of:
        notes[0] += f" The exam is out of {rounded(marks.out_of)}, so the marks are scaled."
    if new:
        notes[0] += " The column is new: to fill one that is there, add --column TITLE."
    notes += [f"{what}: {'; '.join(people)}." for what, people in listed.items()]
    advice = "In Canvas: Grades > Import." if canvas else _for_moodle(sheet, students, out_of)
    return Gradebook(edited(sheet, at, cells), [*notes, *sheet.notes, advice])


def _read(path: Path) -> tuple[Sheet, dict[int, list[str]]]:
    expect = [*roster.IDS, *roster.NAMES, *roster.FIRST, *roster.LAST]
    sheet = read_table(path, expect, most_bytes=roster.MOST_BYTES)
    if not sheet.reading.separator:
        raise InputError(
            f"{path} is not a CSV file, which is what Canvas and Moodle import. "
            "In Moodle, export the grades as a plain text file."
        )
    moodle = roster.find_name(sheet)[1:] or any(map(sheet.has, MOODLE_IDS))
    if not (moodle or roster.is_canvas(sheet)):
        raise InputError(
            f"{path}, row {sheet.header_row}, is not the header of a gradebook. Canvas's begins "
            "with Student and ID, and Moodle's with First name and Last name."
        )
    rows = dict(islice(sheet.rows(), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise InputError(f"{path} has more rows than the limit of {MOST_ROWS:,}.")
    return sheet, rows


def _column(sheet: Sheet, title: str, must_exist: bool, personal: list[int]) -> int:
    """`Midterm` is also `Midterm (123)` or `Quiz: Midterm (Real)`. A new column goes last."""
    bare = [BRACKET.sub("", heading) for heading in sheet.header]
    found: list[int] = []
    for titles in (sheet.header, bare, [heading.partition(": ")[2] for heading in bare]):
        found = found or [i for i, text in enumerate(titles) if text and fold(text) == fold(title)]
    if not found:
        return sheet.find(title) if must_exist else len(sheet.header)
    usable = [
        i for i in found if i not in personal and not fold(sheet.header[i]).endswith(NOT_POINTS)
    ]
    if len(usable) == 1:
        return usable[0]
    choices = " and ".join(repr(sheet.header[i]) for i in usable or found)
    problem = f"{choices} are both called {title!r}" if usable else f"{choices} holds no points"
    raise InputError(
        f"{sheet.path}, row {sheet.header_row}: {problem}. Give --column the whole title of a "
        "column of points. In Moodle, that is one exported as Real."
    )


def _points(sheet: Sheet, row: int, column: int, text: str) -> Fraction | None:
    """What Canvas says that a column is out of."""
    if text and _number(text) is None:
        raise InputError(
            f"{sheet.where(row, column)}: Points Possible is {text[:20]!r}, and not a number. "
            "Give --column an assignment."
        )
    return _number(text)


def _number(text: str) -> Fraction | None:
    """As Canvas reads it: the last point or comma is the decimal mark."""
    if not re.fullmatch(r"[0-9]{1,9}([.,][0-9]{1,9}){0,3}", text):
        return None
    return Fraction(re.sub(r"[.,](?=.*[.,])", "", text).replace(",", "."))


def _owners(
    entries: list[Entry], rows: dict[int, list[str]], ids: list[int], names: list[int]
) -> dict[int, int]:
    """Each entry's row: by the id column that fits most, or by name where an id is missing."""
    people = {i: e.student for i, e in enumerate(entries) if not e.is_stray}
    called = {row: name_key(roster.joined(cells, names)) for row, cells in rows.items()}
    by_name = _grouped(called)

    def by_id(column: int) -> dict[int, list[int]]:
        known = _grouped({row: id_key(cells[column]) for row, cells in rows.items()})
        return {
            i: [row for row in known.get(id_key(student.id), []) if _may_be(student, called[row])]
            for i, student in people.items()
        }

    tried = {column: by_id(column) for column in ids}
    best = max(tried, key=lambda column: sum(map(bool, tried[column].values())), default=-1)
    claims = {i: found for i, found in tried.get(best, {}).items() if found}
    taken, has_ids = {row for found in claims.values() for row in found}, bool(claims)
    for i in people.keys() - claims.keys():
        named = [row for row in by_name.get(name_key(people[i].name), []) if row not in taken]
        claims[i] = [row for row in named if not (has_ids and people[i].id and rows[row][best])]
    wanted = Counter(row for found in claims.values() for row in found)
    return {i: found[0] for i, found in claims.items() if len(found) == 1 == wanted[found[0]]}


def _grouped(keys: dict[int, str]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, key in keys.items():
        if key:
            rows[key].append(row)
    return rows


def _may_be(student: Student, name: str) -> bool:
    """Two lists can give one number to different people, so the names must share a word."""
    ours, theirs = (set(re.findall(r"\w+", text)) for text in (name_key(student.name), name))
    return not (ours and theirs) or bool(ours & theirs)


def _for_moodle(sheet: Sheet, rows: dict[int, list[str]], out_of: Fraction) -> str:
    """Where the identifier is blank, Moodle can give the mark to the student above."""
    full = [i for i in roster.titled(sheet, MOODLE_IDS) if all(c[i] for c in rows.values())]
    key = repr(sheet.header[full[0]]) if full else "a column that no student has left empty"
    return (
        f"In Moodle: set the item's maximum grade to {rounded(out_of)}, then Grades > Import > "
        f"CSV file. Identify users by {key}, and map only the filled column."
    )
