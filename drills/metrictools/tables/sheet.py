"""Finding the header of a table, and reading the rows under it."""

import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from metricbook.messages import suggest
from metricbook.metrics.inputs import InputError, listed

from .delimited import Spanning, swallows_rows
from .formats import Reading, readings
from .records import MOST_COLUMNS, Block, Columns, Grid, Progress, Uncalculated
from .textfile import MOST_BYTES, MOST_LINES, LimitError, lines_of, too_long

HEADER_WITHIN = 100  # rows from the top
LONGEST_TITLE = 10_000  # characters
LISTED = 40  # columns, in a message
FEW = 5  # bad cells, in a message
SEARCHED = 100_000  # rows after the first bad cell, for more

INVISIBLE = re.compile("[\0\u200b\u2060\ufeff\u00ad]")
UNDECODED = re.compile("[\udc80-\udcff]+")  # what is typed beyond ASCII, under an ASCII locale


class Batch(NamedTuple):
    """Some rows, a column at a time, with the numbers that a spreadsheet would give those rows."""

    rows: Sequence[int]
    columns: Sequence[Sequence[str]]


def tidy(text: str) -> str:
    """A cell without stray spaces or invisible characters, and with accents composed."""
    text = UNDECODED.sub(lambda typed: os.fsencode(typed[0]).decode(errors="ignore"), text)
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def fold(name: str) -> str:
    """A column name, so that `Student ID`, `student_id ` and `studentid` are the same."""
    return re.sub(r"[\s_-]+", "", tidy(name)).casefold()


@dataclass(frozen=True)
class Sheet:
    """A table in a file. Its rows are read afresh, a batch at a time, whenever they are wanted."""

    path: Path
    header: tuple[str, ...]
    header_row: int
    reading: Reading
    titles: tuple[str, ...]  # the header as the file spells it
    notes: tuple[str, ...] = ()  # what the reader had to decide, for passing on to the user
    multiline: bool | None = None  # as for `read_table`
    rivals: tuple[str, ...] = ()  # other worksheets that have as many of the expected columns
    expected: tuple[int, ...] = ()  # the columns that were asked for
    needed: tuple[int, ...] = ()  # columns whose blank cells are listed with any other bad cell
    wanted: Callable[[Batch], Batch] = lambda batch: batch  # the rows in which to look for them

    def has(self, name: str) -> bool:
        return fold(name) in map(fold, self.header)

    def find(self, name: str) -> int:
        """Which column has this name. An exact match comes before one in another letter case."""
        matches = [i for i, title in enumerate(self.header) if title == name.strip()] or [
            i for i, title in enumerate(self.header) if fold(title) == fold(name)
        ]
        if len(matches) > 1:
            raise InputError(f"{self.path} has {len(matches)} columns named {name!r}. Rename one.")
        if not matches:
            raise InputError(f"{self.path} has no column {name!r}. {self._columns_like(name)}")
        return matches[0]

    def _columns_like(self, name: str) -> str:
        titles = [title for title in self.header if title]
        if len(titles) == 1 and self.reading.separator:
            return f"Its only column is {titles[0][:40]!r}. Columns end at , ; | or a tab."
        shown = ", ".join(repr(title[:40]) for title in titles[:LISTED])
        more = f", and more. {suggest(name, titles)}" if titles[LISTED:] else "."
        return f"Its columns are {shown}{more}".rstrip()

    def where(self, row: int, column: int) -> str:
        """A cell, as a message should name it."""
        return f"{self.path}, row {row}, column {self.header[column]!r}"

    def bad_cells(self, row: int, column: int, problem: Callable[[str], str]) -> InputError:
        """The error for a cell and the next few like it. `problem` says what is wrong with one."""
        checks: dict[int, Callable[[str], str]] = dict.fromkeys(self.needed, _blank)
        checks[column] = lru_cache(problem)
        found: list[tuple[int, int, str]] = []
        with suppress(InputError):  # a fault of another kind can wait its turn
            for batch in self.batches():
                rows, columns = self.wanted(batch)
                found += [
                    (number, place, cause)
                    for place, check in checks.items()
                    for number, cell in zip(rows, columns[place], strict=True)
                    if (number >= row or place != column) and (cause := check(cell))
                ]
                if len(found) > FEW or batch.rows[-1] > row + SEARCHED:
                    break
        lines = [f"{self.where(*at)}: {cause}" for *at, cause in sorted(found)[:FEW]]
        return InputError("\n  ".join(lines + ["There are more."] * (len(found) > FEW)))

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row's number and its tidied cells, one for each column of the header."""
        for batch in self.batches():
            for number, *cells in zip(batch.rows, *batch.columns, strict=True):
                yield number, list(map(tidy, cells))

    def short_rows(self) -> dict[int, int]:
        """How many cells each row has, if it has fewer than the header. Only text can be short."""
        return {
            number: len(cells)
            for number, cells in (self.reading.records() if self.reading.separator else ())
            if number > self.header_row and len(cells) < len(self.header) and "".join(cells).strip()
        }

    def batches(self, progress: Progress | None = None) -> Iterator[Batch]:
        """The rows under the header, untidied, less empty rows and repeats of the header."""
        end = self.reading.first_row
        for block in self.reading.blocks(progress):
            start, end = end, end + len(block)
            if end > MOST_LINES + 1:
                raise too_long(self.path)
            if isinstance(block, Spanning) and not self.multiline:
                self._refuse_swallowed(block, start)
            if self.reading.worksheet:
                self._refuse_uncalculated(block, start)
            if start > self.header_row and (columns := self._plain(block)):
                yield Batch(range(start, end), columns)
            elif kept := self._regular(enumerate(block, start)):
                yield Batch(list(kept), list(zip(*kept.values(), strict=True)))

    def _refuse_uncalculated(self, block: Block, start: int) -> None:
        for row, record in enumerate(block, start):
            for column, cell in enumerate(record if row > self.header_row else ()):
                if isinstance(cell, Uncalculated) and column in self.expected:
                    raise InputError(
                        f"{self.where(row, column)}: {cell[:40]!r} is a formula with no value. "
                        "Open the file in a spreadsheet, and save it."
                    )

    def _refuse_swallowed(self, block: Block, start: int) -> None:
        """Two stray quotation marks are legal CSV, and make one cell of all the rows between."""
        separator, width = self.reading.separator, len(self.header)
        padded = f"{separator} ".join(self.titles) in re.sub(" +", " ", self.reading.start)
        for row, record in enumerate(block, start):
            for column, cell in enumerate(record if row >= self.header_row else ()):
                if ("\n" in cell or "\r" in cell) and swallows_rows(
                    record, column, separator, width, padded
                ):
                    raise self._swallowed(row, min(column, width - 1), lines_of(cell + " "))

    def _swallowed(self, row: int, column: int, lines: list[str]) -> InputError:
        meant = "save the table as xlsx" if self.multiline is None else "add --multiline"
        return InputError(
            f"{self.where(row, column)}: this cell spans {len(lines):,} lines that look like rows, "
            f"from {lines[0].strip()[:30]!r} to {lines[-1].strip()[-30:]!r}. If the quotation "
            "marks round it are there by accident, delete them, or those rows are lost. If it is "
            f"one value, {meant}."
        )

    def _plain(self, block: Block) -> Sequence[Sequence[str]]:
        """The block's columns, if a glance shows that every row is data of the right width."""
        width = len(self.header)
        columns: Sequence[Sequence[str]] = ()
        if isinstance(block, Grid):
            columns = Columns(block, range(block.width))
        elif len(set(map(len, block))) == 1:
            columns = list(zip(*block, strict=True))
        if len(columns) < width or any("".join(cells).strip() for cells in columns[width:]):
            return ()
        # A column that is never blank and never has a title rules out both kinds of stray row.
        stray = {"", *self.titles}
        if any(stray.isdisjoint(map(str.strip, cells)) for cells in columns[:width]):
            return columns[:width]
        return ()

    def _regular(self, records: Iterable[tuple[int, list[str]]]) -> dict[int, list[str]]:
        """The rows that hold data, by number, each as wide as the header."""
        width, kept = len(self.header), {}
        for number, cells in records:
            if number <= self.header_row:
                continue
            # In a worksheet no cell can have slipped sideways, so one beside the table is a remark.
            if self.reading.separator and any(map(str.strip, cells[width:])):
                raise InputError(
                    f"{self.path}, row {number}, has more cells than the {width} of its header "
                    f"(row {self.header_row}). Put quotation marks round a value that holds the "
                    "separator, or name every column (in R, write with row.names = FALSE)."
                )
            if any(map(str.strip, cells[:width])):
                kept[number] = cells[:width] + [""] * (width - len(cells))
        for number in self._headers_among(kept):
            if tuple(map(tidy, kept.pop(number))) != self.header:
                raise InputError(
                    f"{self.path}, row {number}, repeats the header with its columns in another "
                    "order. Put every row in the order of the first header."
                )
        return kept

    def _headers_among(self, rows: dict[int, list[str]]) -> list[int]:
        """Rows that hold the titles. Where titles are values too, as 0 and 1 can be, none is."""
        titles = set(self.header)
        found = {
            number
            for number, cells in rows.items()
            if all(tidy(cell) in titles for cell in cells) and set(map(tidy, cells)) == titles
        }
        others = (cells for number, cells in rows.items() if found and number not in found)
        values = {"", *map(str.strip, chain.from_iterable(others))}
        return [] if titles <= values or "".join(titles).isdigit() else sorted(found)


def _blank(cell: str) -> str:
    return "" if cell.strip() else "the value is missing. Fill it in, or delete the row."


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
            notes[0] += f" The columns are also in {listed(rivals)}. To read one, move it first."
    else:
        best = max(found, key=lambda candidate: (candidate.named, candidate.fit))
    if (encoding := best.reading.encoding) and not encoding.lower().startswith("utf"):
        notes.append(f"{path.name} is not UTF-8, so it was read as {encoding}.")
    header = tuple(map(tidy, best.titles))
    return Sheet(
        *(path, header, best.row, best.reading, best.titles, tuple(notes), multiline),
        rivals=tuple(rivals),
        expected=tuple(place for place, title in enumerate(header) if fold(title) in wanted),
    )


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
