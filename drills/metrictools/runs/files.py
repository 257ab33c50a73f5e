"""Reading a run and its judgments.

Ids are text, so 007 is not 7. A chunk of plain lines is split all at once. Any other chunk is read
a line at a time, which either understands the line or names its fault.
"""

import math
import re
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
from .nested import TOP_GRADE, is_nested, read_nested

RUN_LINE = "A run's line is: query Q0 document rank score tag."
QRELS_LINE = "A judgment's line is: query 0 document grade."
SHORT_LINE = "Its first line has three: query, document and {}."
THIRD_FIELD = "It is the third field of three."
SETTLE = "--third-column rank if 1 is best, or --third-column score if the highest is"
ORDER = "Are the run and --qrels swapped?"

# What a header calls the column of scores or of grades.
HEADINGS = ("score", "sim", "similarity", "grade", "rel", "relevance", "label", "judgment")
THIRD_COLUMNS = ("rank", "score")
SAMPLE = 1000  # lines

Columns = tuple[list[str], list[str], list[Number]]  # queries, documents, and scores or grades


class RankOrScoreError(InputError):
    """A run's third column could be read either way, and the two orders are opposite."""


class Run(NamedTuple):
    scores: Listing[float]
    backwards: bool  # whether the file's own ranks put the lowest scores first
    notes: tuple[str, ...] = ()


class Qrels(NamedTuple):
    grades: Listing[int]
    notes: tuple[str, ...]


def read_run(file: Lines, progress: Progress | None = None, third: str | None = None) -> Run:
    """`third` says what the last column holds, in a file that has only three."""
    scores = Listing[float](file, "d", "Keep only its best score.")
    if is_nested(file):
        read_nested(file, scores, float)
        return Run(scores, backwards=False)
    first, opening, heading = _first_record(file, "results", value_at=4)
    if len(opening) == 3:
        _read_short(file, first, "rank or score", _floats, _rank_or_score, scores, progress)
        return _short_run(file, scores, third or (heading if heading in THIRD_COLUMNS else ""))
    if len(opening) == 4 and _number(opening[3]) is not None:
        raise file.fault(first, f"it has 4 fields, as judgments do. {RUN_LINE} {ORDER}")
    least = 5 if len(opening) == 5 else 6  # the tag may be left out, but not from just some lines

    def at_once(text: str) -> Columns[float]:
        queries, documents, ranks, texts = columns(text, least, 0, 2, 3, 4)
        if not "".join(ranks).isdecimal():
            raise ValueError
        return queries, documents, _floats(texts)

    _read(file, first, at_once, partial(_score, file, least), scores, progress)
    return Run(scores, _is_backwards(file))


def _short_run(file: Lines, listing: Listing[float], third: str) -> Run:
    """A run with one number for each result. Ranks are negated, so that the best is the highest."""
    numbers, notes = listing.numbers(), []
    whole = not any(number % 1 > 0 or number < 0 for each in numbers for number in each)
    said = f"The third column of {file.path}"
    if third == "rank" and not whole:
        raise InputError(f"{said} has fractions or negative numbers, so it cannot hold ranks.")
    if not third and not whole:
        notes.append(f"{said} was read as scores, since it has fractions or negative numbers.")
    elif not third and _counts_up(listing):
        third = "rank"
        notes.append(
            f"{said} counts up for each query, so it was read as ranks, with the lowest best. "
            "If it holds scores, say so with --third-column score."
        )
    elif not third:
        raise RankOrScoreError(f"{said} could hold ranks or scores. Say which, with {SETTLE}.")
    if third == "rank":
        listing.negate()
        return Run(listing, False, tuple(notes))
    steps = (b - a for each in numbers for a, b in pairwise(each))
    return Run(listing, _only_rise(list(islice(steps, SAMPLE))), tuple(notes))


def _counts_up(listing: Listing[Number]) -> bool:
    """Whether every query's numbers go 1, 2, 3 and so on, or every query's go 0, 1, 2."""
    numbers = listing.numbers()
    first = int(numbers[0][0] != 0)
    return all(each.tolist() == list(range(first, first + len(each))) for each in numbers)


def read_qrels(file: Lines, progress: Progress | None = None) -> Qrels:
    grades = Listing[int](file, "l", "Keep one grade for it.", may_repeat=True)
    if is_nested(file):
        read_nested(file, grades, int)
        return Qrels(grades, ())
    first, opening, heading = _first_record(file, "judgments", value_at=3)
    if len(opening) == 3:
        _read_short(file, first, "grade", _grades, _as_grade, grades, progress)
        several = any(len(each) > 1 for each in grades.numbers())
        if heading == "rank" or (not heading and several and _counts_up(grades)):
            raise InputError(
                f"The third column of {file.path} reads as a run's ranks. {ORDER} If it holds "
                "grades, make the first line: query-id corpus-id score."
            )
        return Qrels(grades, ())
    if _is_result(opening):
        raise file.fault(first, f"it reads as a run's result. {QRELS_LINE} {ORDER}")
    notes: list[str] = []

    def at_once(text: str) -> Columns[int]:
        queries, documents, texts = columns(text, 4, 0, 2, 3)
        return queries, documents, _grades(texts)

    def one(number: int, line: str, fields: list[str]) -> int:
        if not notes and len(fields) > 4 and _number(fields[4]) is not None:
            notes.append(
                f"{file.path}, line {number}, has more than one number after the document. "
                "The first is taken as the grade."
            )
        return _grade(file, number, line, fields)

    _read(file, first, at_once, one, grades, progress)
    return Qrels(grades, tuple(notes))


def _floats(texts: list[str]) -> list[float]:
    if math.isnan(sum(numbers := floats(texts))):
        raise ValueError
    return numbers


def _grades(texts: list[str]) -> list[int]:
    grade = {spelling: int(spelling) for spelling in set(texts)}
    if max(map(abs, grade.values())) > TOP_GRADE:
        raise ValueError
    return list(map(grade.__getitem__, texts))


def _read_short(
    file: Lines,
    first: int,
    what: str,
    many: Callable[[list[str]], list[Number]],
    one: Callable[[Lines, int, str], Number],
    listing: Listing[Number],
    progress: Progress | None,
) -> None:
    """Lines of three fields. BEIR writes them as a table, so an id may be in quotation marks."""

    def at_once(text: str) -> Columns[Number]:
        if '"' in text:
            raise ValueError
        queries, documents, texts = columns(text, 3, 0, 1, 2)
        return queries, documents, many(texts)

    def checked(number: int, line: str, fields: list[str]) -> Number:
        if len(fields) != 3:
            found = f"{quoted(line.strip())} has {how_many(len(fields), 'field')}"
            hint = " An id cannot have a space in it." * (len(fields) > 3)
            raise file.fault(number, f"{found}. {SHORT_LINE.format(what)}{hint}")
        fields[:] = map(_unquoted, fields)
        return one(file, number, fields[2])

    _read(file, first, at_once, checked, listing, progress, document_at=1)


def _unquoted(field: str) -> str:
    return field[1:-1].replace('""', '"') if re.fullmatch('"(?:[^"]|"")+"', field) else field


def _read(
    file: Lines,
    first: int,
    at_once: Callable[[str], Columns[Number]],
    one: Callable[[int, str, list[str]], Number],
    listing: Listing[Number],
    progress: Progress | None,
    document_at: int = 2,
) -> None:
    """Add the file's lines to `listing`, from line `first` on."""
    for start, text in file.chunks(progress):
        try:
            queries, ids, values = at_once(text)
        except ValueError:
            found = [record for record in records(start, text) if record[0] >= first]
            values = [one(*record) for record in found]
            queries, ids = ([fields[place] for _, _, fields in found] for place in (0, document_at))
        listing.add(queries, ids, values)


def looks_like_run(path: Path) -> bool:
    try:
        _, fields, _ = _first_record(Lines(path), "results", value_at=4)
    except InputError:
        return False
    return _is_result(fields) and fields[1].upper() == "Q0"


def _first_record(file: Lines, what: str, value_at: int) -> tuple[int, list[str], str]:
    """The first line of data, and if it is under a header, the title of its score or grade."""
    found = list(islice(file.records(), 2))
    top = found[0][1] if found else []
    heading = "".join(top[2:] if len(top) == 3 else top[value_at : value_at + 1]).strip('"').lower()
    if heading in HEADINGS or (heading == "rank" and len(top) == 3):
        del found[0]
    else:
        heading = ""
    if not found:
        raise InputError(f"{file.path} has no {what} in it.")
    return *found[0], heading


def _is_result(fields: list[str]) -> bool:
    shaped = len(fields) >= 6 or (len(fields) == 5 and fields[1].upper() == "Q0")
    return shaped and None not in map(_number, fields[3:5])


def _score(file: Lines, least: int, number: int, line: str, fields: list[str]) -> float:
    _check_fields(file, number, line, fields, least, RUN_LINE)
    rank, score = _number(fields[3]), _orderable(file, number, fields[4], "score", RUN_LINE)
    # The rank is never used, but it shows when the fields are out of place.
    shifted = rank is None and len(fields) > 5 and _number(fields[5]) is not None
    if shifted or (rank is not None and rank % 1 > 0):
        hint = "An id cannot have a space in it." if shifted else RUN_LINE
        raise file.fault(number, f"the rank {quoted(fields[3])} is not a whole number. {hint}")
    return score


def _rank_or_score(file: Lines, number: int, text: str) -> float:
    return _orderable(file, number, text, "rank or score", THIRD_FIELD)


def _orderable(file: Lines, number: int, text: str, what: str, layout: str) -> float:
    if (value := _number(text)) is None:
        hint = "Write it as in 1234.5." if "," in text else layout
        raise file.fault(number, f"the {what} {quoted(text)} is not a number. {hint}")
    if math.isnan(value):
        raise file.fault(number, f"the {what} is {text}, which has no place in an order.")
    return value


def _grade(file: Lines, number: int, line: str, fields: list[str]) -> int:
    _check_fields(file, number, line, fields, 4, QRELS_LINE)
    return _as_grade(file, number, fields[3], QRELS_LINE)


def _as_grade(file: Lines, number: int, text: str, layout: str = THIRD_FIELD) -> int:
    grade = _number(text)
    if grade is None or not grade.is_integer():
        raise file.fault(number, f"the grade {quoted(text)} is not a whole number. {layout}")
    if abs(grade) > TOP_GRADE:
        raise file.fault(number, f"the grade {quoted(text)} is beyond ±{TOP_GRADE:,}.")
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
    return _only_rise([b[2] - a[2] for a, b in pairwise(rows) if a[0] == b[0] and a[1] < b[1]])


def _only_rise(steps: list[float]) -> bool:
    return any(step > 0 for step in steps) and not any(step < 0 for step in steps)
