"""Reading a run and its judgments, in whichever layout each file has."""

from itertools import islice
from pathlib import Path

from metricbook.metrics.inputs import InputError

from ..tables.numbers import as_number
from .layouts import QRELS, RUN, SHORT_QRELS, SHORT_RUN, LineLayout
from .lines import RunFile
from .listing import Listing, Number
from .nested import is_nested, read_nested
from .order import THIRD_COLUMNS, Run, by_third_column, counts_up, is_backwards

SWAPPED = "Are the run and --qrels swapped?"

# What a header calls the column of scores or of grades.
HEADINGS = ("score", "sim", "similarity", "grade", "rel", "relevance", "label", "judgment")


def read_run(file: RunFile, third: str | None = None) -> Run:
    """`third` says what the last column holds, in a file that has only three."""
    scores = Listing(file, float)
    if is_nested(file):
        read_nested(file, scores)
        return Run(scores, backwards=False)
    first, opening, heading = _first_record(file, "results", RUN)
    if len(opening) == 3:
        _read(file, first, SHORT_RUN, scores)
        return by_third_column(file, scores, third or (heading if heading in THIRD_COLUMNS else ""))
    if len(opening) == 4 and as_number(opening[3]) is not None:
        raise file.fault(first, f"it has 4 fields, as judgments do. {RUN.rule} {SWAPPED}")
    # The tag may be left out, but not from just some lines.
    _read(file, first, RUN._replace(width=5) if len(opening) == 5 else RUN, scores)
    return Run(scores, is_backwards(file))


def read_qrels(file: RunFile) -> Listing[int]:
    grades = Listing(file, int)
    if is_nested(file):
        read_nested(file, grades)
        return grades
    first, opening, heading = _first_record(file, "judgments", QRELS)
    if _is_result(opening):
        raise file.fault(first, f"it reads as a run's result. {QRELS.rule} {SWAPPED}")
    _read(file, first, SHORT_QRELS if len(opening) == 3 else QRELS, grades)
    if len(opening) == 3:
        several = any(len(each) > 1 for each in grades.numbers())
        if heading == "rank" or (not heading and several and counts_up(grades)):
            raise InputError(
                f"The third column of {file.path} reads as a run's ranks. {SWAPPED} If it holds "
                "grades, make the first line: query-id corpus-id score."
            )
    return grades


def _read(file: RunFile, first: int, layout: LineLayout, listing: Listing[Number]) -> None:
    """Add the lines from `first` on: a chunk at once where that can be done, or else singly."""
    for start, text in file.chunks():
        try:
            listing.add(*layout.read_chunk(text))
        except ValueError:
            rows = []
            for number, line, fields in file.records_in(start, text):
                try:
                    rows += [layout.read_line(line, fields)] if number >= first else []
                except InputError as error:
                    raise file.fault(number, str(error)) from None
            listing.add(*([row[place] for row in rows] for place in range(3)))


def looks_like_run(path: Path) -> bool:
    try:
        _, fields, _ = _first_record(RunFile(path), "results", RUN)
    except InputError:
        return False
    return _is_result(fields) and fields[1].upper() == "Q0"


def _first_record(file: RunFile, what: str, layout: LineLayout) -> tuple[int, list[str], str]:
    """The first line of data, and if it is under a header, the title of its score or grade."""
    found = list(islice(file.records(), 2))
    top = found[0][1] if found else []
    place = 2 if len(top) == 3 else layout.value_at
    heading = "".join(top[place : place + 1]).strip('"').lower()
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
