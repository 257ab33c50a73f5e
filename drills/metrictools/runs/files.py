"""Reading a run and its judgments.

Ids are text, so 007 is not 7. A chunk of plain lines is split all at once. Any other chunk is read
a line at a time, which either understands the line or names its fault.
"""

import math
from collections.abc import Callable
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from metricbook.messages import how_many
from metricbook.metrics.inputs import InputError

from ..tables.numbers import floats
from ..tables.records import Progress
from .lines import Lines, columns, quoted, records
from .listing import Listing, Number

RUN_LINE = "A run's line is: query Q0 document rank score tag."
QRELS_LINE = "A judgment's line is: query 0 document grade."
ORDER = "Are the run and --qrels swapped?"

# What a header calls the column of scores or of grades.
HEADINGS = ("score", "sim", "similarity", "grade", "rel", "relevance", "label", "judgment")
TOP_GRADE = 10**9
SAMPLE = 1000  # lines

Columns = tuple[list[str], list[str], list[Number]]  # queries, documents, and scores or grades


class Run(NamedTuple):
    scores: Listing[float]
    backwards: bool  # whether the file's own ranks put the lowest scores first


class Qrels(NamedTuple):
    grades: Listing[int]
    notes: tuple[str, ...]


def read_run(file: Lines, progress: Progress | None = None) -> Run:
    first, opening = _first_record(file, "results", value_at=4)
    if len(opening) == 4 and _number(opening[3]) is not None:
        raise file.fault(first, f"it has 4 fields, as judgments do. {RUN_LINE} {ORDER}")
    least = 5 if len(opening) == 5 else 6  # the tag may be left out, but not from just some lines

    def at_once(text: str) -> Columns[float]:
        queries, documents, ranks, texts = columns(text, least, 0, 2, 3, 4)
        scores = floats(texts)
        if math.isnan(sum(scores)) or not "".join(ranks).isdecimal():
            raise ValueError
        return queries, documents, scores

    scores = Listing[float](file, "d", "Keep only its best score.")
    _read(file, first, at_once, partial(_score, file, least), scores, progress)
    return Run(scores, _is_backwards(file))


def read_qrels(file: Lines, progress: Progress | None = None) -> Qrels:
    first, opening = _first_record(file, "judgments", value_at=3)
    if _is_result(opening):
        raise file.fault(first, f"it reads as a run's result. {QRELS_LINE} {ORDER}")
    notes: list[str] = []

    def at_once(text: str) -> Columns[int]:
        queries, documents, texts = columns(text, 4, 0, 2, 3)
        grade = {spelling: int(spelling) for spelling in set(texts)}
        if max(map(abs, grade.values())) > TOP_GRADE:
            raise ValueError
        return queries, documents, list(map(grade.__getitem__, texts))

    def one(number: int, line: str, fields: list[str]) -> int:
        if not notes and len(fields) > 4 and _number(fields[4]) is not None:
            notes.append(
                f"{file.path}, line {number}, has more than one number after the document. "
                "The first is taken as the grade."
            )
        return _grade(file, number, line, fields)

    grades = Listing[int](file, "l", "Keep one grade for it.")
    _read(file, first, at_once, one, grades, progress)
    return Qrels(grades, tuple(notes))


def _read(
    file: Lines,
    first: int,
    at_once: Callable[[str], Columns[Number]],
    one: Callable[[int, str, list[str]], Number],
    listing: Listing[Number],
    progress: Progress | None,
) -> None:
    """Add the file's lines to `listing`, from line `first` on."""
    for start, text in file.chunks(progress):
        try:
            queries, ids, values = at_once(text)
        except ValueError:
            found = [record for record in records(start, text) if record[0] >= first]
            values = [one(*record) for record in found]
            queries, ids = ([fields[place] for _, _, fields in found] for place in (0, 2))
        listing.add(queries, ids, values)


def looks_like_run(path: Path) -> bool:
    try:
        _, fields = _first_record(Lines(path), "results", value_at=4)
    except InputError:
        return False
    return _is_result(fields) and fields[1].upper() == "Q0"


def _first_record(file: Lines, what: str, value_at: int) -> tuple[int, list[str]]:
    """The first line of data, which may be under a header."""
    found = list(islice(file.records(), 2))
    if found and "".join(found[0][1][value_at : value_at + 1]).lower() in HEADINGS:
        del found[0]
    if not found:
        raise InputError(f"{file.path} has no {what} in it.")
    return found[0]


def _is_result(fields: list[str]) -> bool:
    shaped = len(fields) >= 6 or (len(fields) == 5 and fields[1].upper() == "Q0")
    return shaped and None not in map(_number, fields[3:5])


def _score(file: Lines, least: int, number: int, line: str, fields: list[str]) -> float:
    _check_fields(file, number, line, fields, least, RUN_LINE)
    rank, score = _number(fields[3]), _number(fields[4])
    if score is None:
        hint = "Write it as in 1234.5." if "," in fields[4] else RUN_LINE
        raise file.fault(number, f"the score {quoted(fields[4])} is not a number. {hint}")
    if math.isnan(score):
        raise file.fault(number, f"the score is {fields[4]}, which has no place in an order.")
    # The rank is never used, but it shows when the fields are out of place.
    shifted = rank is None and len(fields) > 5 and _number(fields[5]) is not None
    if shifted or (rank is not None and rank % 1 > 0):
        hint = "An id cannot have a space in it." if shifted else RUN_LINE
        raise file.fault(number, f"the rank {quoted(fields[3])} is not a whole number. {hint}")
    return score


def _grade(file: Lines, number: int, line: str, fields: list[str]) -> int:
    _check_fields(file, number, line, fields, 4, QRELS_LINE)
    grade = _number(fields[3])
    if grade is None or not grade.is_integer():
        cause = f"the grade {quoted(fields[3])} is not a whole number. {QRELS_LINE}"
        raise file.fault(number, cause)
    if abs(grade) > TOP_GRADE:
        raise file.fault(number, f"the grade {quoted(fields[3])} is beyond ±{TOP_GRADE:,}.")
    return int(grade)


def _check_fields(
    file: Lines, number: int, line: str, fields: list[str], least: int, layout: str
) -> None:
    if len(fields) < least:
        found = how_many(len(fields), "field")
        hint = " Separate them with spaces or tabs." if set(line) & set(",;|") else ""
        raise file.fault(number, f"{quoted(line.strip())} has {found}. {layout}{hint}")
    if len(fields) > least and len(cells := line.strip().split("\t")) >= least:
        for cell in cells[:3]:
            if len(cell.split()) > 1:
                raise file.fault(number, f"{quoted(cell)} has a space in it, and an id cannot.")


def _number(text: str) -> float | None:
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        return None


def _is_backwards(file: Lines) -> bool:
    """Whether, in the first lines, scores rise with the rank and never fall, as distances do."""
    rows = sorted(
        (fields[0], int(fields[3]), score)
        for _, fields in islice(file.records(), SAMPLE)
        if fields[3].isdecimal() and len(fields[3]) < 10 and (score := _number(fields[4]))
    )
    steps = [b[2] - a[2] for a, b in pairwise(rows) if a[0] == b[0] and a[1] < b[1]]
    return any(step > 0 for step in steps) and not any(step < 0 for step in steps)
