"""A table whose header has been found, and the rows under it."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from metricbook.messages import suggest
from metricbook.metrics.inputs import InputError

from .delimited import MultilineBlock, swallows_rows
from .formats import Reading
from .records import Block, Columns, Grid, Uncalculated
from .textfile import MOST_LINES, lines_of, too_long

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
    required: tuple[int, ...] = ()  # columns whose blank cells are listed with any other bad cell
    kept: Callable[[Batch], Batch] = lambda batch: batch  # the rows in which to look for them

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
        checks: dict[int, Callable[[str], str]] = dict.fromkeys(self.required, _blank)
        checks[column] = lru_cache(problem)
        found: list[tuple[int, int, str]] = []
        with suppress(InputError):  # a fault of another kind can wait its turn
            for batch in self.batches():
                rows, columns = self.kept(batch)
                found += [
                    (number, place, cause)
                    for place, check in checks.items()
                    for number, cell in zip(rows, columns[place], strict=True)
                    if (number >= row or place != column) and (cause := check(cell))
                ]
                if len(found) > FEW or batch.rows[-1] > row + SEARCHED:
                    break
        lines = [f"{self.where(*at)}: {cause}" for *at, cause in sorted(found)[:FEW]]
        return InputError("\n  ".join(lines + (["There are more."] if len(found) > FEW else [])))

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

    def batches(self, short: list[int] | None = None) -> Iterator[Batch]:
        """The rows under the header, untidied, less empty rows and repeats of the header.

        A row of text with too few cells is padded, and its number is added to `short`.
        """
        end = self.reading.first_row
        for block in self.reading.blocks():
            start, end = end, end + len(block)
            if end > MOST_LINES + 1:
                raise too_long(self.path)
            if isinstance(block, MultilineBlock) and not self.multiline:
                self._refuse_swallowed(block, start)
            if self.reading.worksheet:
                self._refuse_uncalculated(block, start)
            if start > self.header_row and (columns := self._columns_if_clean(block)):
                yield Batch(range(start, end), columns)
            elif kept := self._rows_of_data(enumerate(block, start)):
                if short is not None and self.reading.separator:
                    records = enumerate(block, start)
                    short += (n for n, cells in records if len(cells) < len(kept.get(n, ())))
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
        meant = "save the table as xlsx" if self.multiline is None else "add --multiline"
        for row, record in enumerate(block, start):
            for column, cell in enumerate(record if row >= self.header_row else ()):
                spans = re.search("[\r\n]", cell if width > 1 else cell.strip())
                if spans and swallows_rows(record, column, separator, width, padded):
                    lines = lines_of(cell + " ")
                    raise InputError(
                        f"{self.where(row, min(column, width - 1))}: this cell spans "
                        f"{len(lines):,} lines that look like rows, from {lines[0].strip()[:30]!r} "
                        f"to {lines[-1].strip()[-30:]!r}. If the quotation marks round it are "
                        "there by accident, delete them, or those rows are lost. If it is one "
                        f"value, {meant}."
                    )

    def _columns_if_clean(self, block: Block) -> Sequence[Sequence[str]]:
        """The block's columns, if a glance shows that every row is data of the right width."""
        width = len(self.header)
        columns: Sequence[Sequence[str]] = ()
        if isinstance(block, Grid) and block.width == width:
            columns = Columns(block)
        elif len(set(map(len, records := list(block)))) == 1:
            whole = list(zip(*records, strict=True))
            columns = () if "".join(chain(*whole[width:])).strip() else whole[:width]
        # A column that is never blank and never has a title rules out both kinds of stray row.
        stray = {"", *self.titles}
        for place in (*self.expected, *range(width)) if len(columns) == width else ():
            if stray.isdisjoint(map(str.strip, columns[place])):
                return columns
        return ()

    def _rows_of_data(self, records: Iterable[tuple[int, list[str]]]) -> dict[int, list[str]]:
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
