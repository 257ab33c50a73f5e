"""Opening a table: which separator or worksheet it has, and which row is its header."""

import os
from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from metricbook.metrics.inputs import InputError, quoted

from .formats import Reading, readings
from .records import MOST_COLUMNS
from .sheet import LISTED, Sheet, fold, tidy
from .textfile import MOST_BYTES, LimitError

HEADER_WITHIN = 100  # rows from the top
LONGEST_TITLE = 10_000  # characters


def read_table(
    path: str | os.PathLike[str],
    expect: Collection[str] = (),
    *,
    most_bytes: int = MOST_BYTES,
    sheet: str | None = None,
    multiline: bool | None = None,
) -> Sheet:
    """Open a table. `expect` has names that its header may hold, which tell it from a title.

    `sheet` names a worksheet. `multiline` allows a cell whose lines look like rows, and is None
    for a command that has no such option.
    """
    path, wanted = Path(path), set(map(fold, expect))
    ways = readings(path, most_bytes)
    notes: list[str] = []
    rivals: list[str] = []
    if sheet is not None and any(way.worksheet for way in ways):
        ways = [_worksheet_named(sheet, ways, path)]
    elif sheet is not None:
        notes.append(f"{path.name} is not a workbook, so it has no worksheet {sheet!r} to pick.")
    found = _headers(path, ways, wanted)
    if found[0].reading.worksheet:
        # Among worksheets, a wider table is no better a guess than the first that has the columns.
        best = max(found, key=lambda candidate: candidate.named)
        name = best.reading.worksheet
        if len(found) > 1:
            notes.append(f"Read the worksheet {name!r}, of {len(found)} in {path.name}.")
        if rivals := [c.reading.worksheet for c in found if c.named == best.named > 0][1:]:
            notes[0] += f" The columns are also in {quoted(rivals)}. To read one, move it first."
    else:
        best = max(found, key=lambda candidate: (candidate.named, candidate.fit))
    if (encoding := best.reading.encoding) and not encoding.lower().startswith("utf"):
        notes.append(f"{path.name} is not UTF-8, so it was read as {encoding}.")
    header = tuple(map(tidy, best.titles))
    expected = tuple(place for place, title in enumerate(header) if fold(title) in wanted)
    table = Sheet(path, header, best.row, best.reading, best.titles, tuple(notes), multiline)
    return replace(table, rivals=tuple(rivals), expected=expected)


def read_tables(
    path: str | os.PathLike[str], expect: Collection[str] = (), *, most_bytes: int = MOST_BYTES
) -> list[Sheet]:
    """The table of each visible worksheet that is not empty, or the one table of any other file."""
    ways = [way for way in readings(Path(path), most_bytes) if way.worksheet]
    names: list[str | None] = [way.worksheet for way in ways if _best_header(way, set())]
    return [read_table(path, expect, most_bytes=most_bytes, sheet=name) for name in names or [None]]


def _worksheet_named(name: str, ways: list[Reading], path: Path) -> Reading:
    """An exact match comes before one in another letter case."""
    alike = [way for way in ways if fold(way.worksheet) == fold(name)]
    if not alike:
        names = ", ".join(repr(way.worksheet) for way in ways[:LISTED])
        raise InputError(f"{path} has no visible worksheet {name!r}. It has {names}.")
    return next((way for way in alike if way.worksheet == name), alike[0])


class _Candidate(NamedTuple):
    named: int  # how many of the expected names it has
    fit: tuple[bool, int]  # whether the rows fit under it; how many of its titles are words
    titles: tuple[str, ...]
    row: int
    reading: Reading


def _headers(path: Path, ways: list[Reading], wanted: set[str]) -> list[_Candidate]:
    """The best header by each reading. A separator that fails at once is ruled out."""
    found: list[_Candidate] = []
    faults = [InputError(f"{path} has no table in its first {HEADER_WITHIN} rows.")]
    for way in ways:
        try:
            found += filter(None, [_best_header(way, wanted)])
        except InputError as fault:
            if not way.separator or isinstance(fault, LimitError):
                raise
            faults.append(fault)
    if not found:
        raise faults[-1]
    return found


def _best_header(reading: Reading, wanted: set[str]) -> _Candidate | None:
    """Of the rows with most of the expected names, the first, or the first with most cells."""
    sample: dict[int, tuple[str, ...]] = {}
    try:
        for number, record in islice(reading.records(), HEADER_WITHIN):
            cells = [cell[:LONGEST_TITLE].strip() for cell in record]
            while cells and not (cells[-1] and tidy(cells[-1])):
                cells.pop()
            if cells:
                sample[number] = tuple(cells)
            if sum(map(len, sample.values())) > MOST_COLUMNS:
                break
    except InputError:
        # It may come only from trying the wrong separator. A real one is met again with the rows.
        if not (sample and reading.separator):
            raise
    if not sample:
        return None

    def named(row: int) -> int:
        return len(wanted.intersection(map(fold, sample[row])))

    def filled(row: int) -> int:
        """pandas and R leave the first column unnamed."""
        return 1 + sum(map(bool, sample[row][1:]))

    # A title may be one of the names by chance. A row with two is a header, however narrow.
    row = max(sample, key=lambda row: (count := named(row), count > 1 or filled(row)))
    words = sum(any(map(str.isalpha, cell)) for cell in sample[row])
    fits = all(len(cells) <= len(sample[row]) for number, cells in sample.items() if number > row)
    return _Candidate(named(row), (words > 1 or fits, words), sample[row], row, reading)
