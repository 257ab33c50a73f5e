"""Reading a run and its judgments.

Ids are text, so 007 is not 7. A chunk of plain lines is split all at once. Any other chunk is read
a line at a time, which either understands the line or names its fault.
"""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

from metricbook.messages import how_many
from metricbook.metrics.inputs import InputError

from ..tables.records import Progress
from .lines import RunFile, columns, quoted
from .listing import Listing, Number
from .nested import is_nested, read_nested
from .order import THIRD_COLUMNS, Run, by_third_column, counts_up, is_backwards
from .values import as_grade, as_grades, as_number, as_orderable, as_rank_or_score, as_scores

RUN_LINE = "A run's line is: query Q0 document rank score tag."
QRELS_LINE = "A judgment's line is: query 0 document grade."
SHORT_LINE = "Its first line has three: query, document and {}."
ORDER = "Are the run and --qrels swapped?"

# What a header calls the column of scores or of grades.
HEADINGS = ("score", "sim", "similarity", "grade", "rel", "relevance", "label", "judgment")

Columns = tuple[list[str], list[str], list[Number]]  # queries, documents, and scores or grades


def read_run(file: RunFile, progress: Progress | None = None, third: str | None = None) -> Run:
    """`third` says what the last column holds, in a file that has only three."""
    scores = Listing[float](file, "d", "Keep only its best score.")
    if is_nested(file):
        read_nested(file, scores, float)
        return Run(scores, backwards=False)
    first, opening, heading = _first_record(file, "results", value_at=4)
    if len(opening) == 3:
        _read_short(file, first, "rank or score", as_scores, as_rank_or_score, scores, progress)
        return by_third_column(file, scores, third or (heading if heading in THIRD_COLUMNS else ""))
    if len(opening) == 4 and as_number(opening[3]) is not None:
        raise file.fault(first, f"it has 4 fields, as judgments do. {RUN_LINE} {ORDER}")
    least = 5 if len(opening) == 5 else 6  # the tag may be left out, but not from just some lines

    def at_once(text: str) -> Columns[float]:
        queries, documents, ranks, texts = columns(text, least, 0, 2, 3, 4)
        if not "".join(ranks).isdecimal():
            raise ValueError
        return queries, documents, as_scores(texts)

    _read(file, first, at_once, partial(_score, file, least), scores, progress)
    return Run(scores, is_backwards(file))


def read_qrels(file: RunFile, progress: Progress | None = None) -> Listing[int]:
    grades = Listing[int](file, "l", "Keep one grade for it.", may_repeat=True)
    if is_nested(file):
        read_nested(file, grades, int)
        return grades
    first, opening, heading = _first_record(file, "judgments", value_at=3)
    if len(opening) == 3:
        _read_short(file, first, "grade", as_grades, as_grade, grades, progress)
        several = any(len(each) > 1 for each in grades.numbers())
        if heading == "rank" or (not heading and several and counts_up(grades)):
            raise InputError(
                f"The third column of {file.path} reads as a run's ranks. {ORDER} If it holds "
                "grades, make the first line: query-id corpus-id score."
            )
        return grades
    if _is_result(opening):
        raise file.fault(first, f"it reads as a run's result. {QRELS_LINE} {ORDER}")

    def at_once(text: str) -> Columns[int]:
        queries, documents, texts = columns(text, 4, 0, 2, 3)
        return queries, documents, as_grades(texts)

    _read(file, first, at_once, partial(_grade, file), grades, progress)
    return grades


def _read_short(
    file: RunFile,
    first: int,
    what: str,
    many: Callable[[list[str]], list[Number]],
    one: Callable[[RunFile, int, str], Number],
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
            hint = " An id cannot have a space in it." if len(fields) > 3 else ""
            raise file.fault(number, f"{found}. {SHORT_LINE.format(what)}{hint}")
        fields[:] = map(_unquoted, fields)
        return one(file, number, fields[2])

    _read(file, first, at_once, checked, listing, progress, document_at=1)


def _unquoted(field: str) -> str:
    return field[1:-1].replace('""', '"') if re.fullmatch('"(?:[^"]|"")+"', field) else field


def _read(
    file: RunFile,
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
            found = [record for record in file.records_in(start, text) if record[0] >= first]
            values = [one(*record) for record in found]
            queries, ids = ([fields[place] for _, _, fields in found] for place in (0, document_at))
        listing.add(queries, ids, values)


def looks_like_run(path: Path) -> bool:
    try:
        _, fields, _ = _first_record(RunFile(path), "results", value_at=4)
    except InputError:
        return False
    return _is_result(fields) and fields[1].upper() == "Q0"


def _first_record(file: RunFile, what: str, value_at: int) -> tuple[int, list[str], str]:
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
    return shaped and None not in map(as_number, fields[3:5])


def _score(file: RunFile, least: int, number: int, line: str, fields: list[str]) -> float:
    _check_fields(file, number, line, fields, least, RUN_LINE)
    rank, score = as_number(fields[3]), as_orderable(file, number, fields[4], "score", RUN_LINE)
    # The rank is never used, but it shows when the fields are out of place.
    shifted = rank is None and len(fields) > 5 and as_number(fields[5]) is not None
    if shifted or (rank is not None and rank % 1 > 0):
        hint = "An id cannot have a space in it." if shifted else RUN_LINE
        raise file.fault(number, f"the rank {quoted(fields[3])} is not a whole number. {hint}")
    return score


def _grade(file: RunFile, number: int, line: str, fields: list[str]) -> int:
    _check_fields(file, number, line, fields, 4, QRELS_LINE)
    if len(fields) > 4 and as_number(fields[4]) is not None:
        raise file.fault(
            number,
            f"the grade could be {quoted(fields[3])} or {quoted(fields[4])}. {QRELS_LINE} "
            "Delete any other column, and any space in an id.",
        )
    return as_grade(file, number, fields[3], QRELS_LINE)


def _check_fields(
    file: RunFile, number: int, line: str, fields: list[str], least: int, layout: str
) -> None:
    if len(fields) < least:
        found = how_many(len(fields), "field")
        hint = " Separate them with spaces or tabs." if set(line) & set(",;|") else ""
        raise file.fault(number, f"{quoted(line.strip())} has {found}. {layout}{hint}")
    if len(fields) > least and len(cells := line.strip().split("\t")) >= least:
        for cell in cells[:3]:
            if len(cell.split()) > 1:
                raise file.fault(number, f"{quoted(cell)} has a space in it, and an id cannot.")
