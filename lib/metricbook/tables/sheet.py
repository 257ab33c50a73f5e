"""Finding the header of a table, and reading the rows under it."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from ..metrics.inputs import InputError
from .formats import Progress, Reading, readings
from .textfile import MOST_BYTES

MOST_ROWS = 20_000_000
HEADER_WITHIN = 100  # rows from the top
BATCH = 500  # rows; small enough that the garbage collector never has many lists to look over

INVISIBLE = re.compile("[\u200b\u2060\ufeff\u00ad]")


class Batch(NamedTuple):
    """Some rows, a column at a time, with the numbers that a spreadsheet would give those rows."""

    rows: Sequence[int]
    columns: list[Sequence[str]]


def tidy(text: str) -> str:
    """A cell without stray spaces or invisible characters, and with accents composed."""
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
    notes: tuple[str, ...] = ()  # what the reader had to decide, for passing on to the user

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
            titles = ", ".join(repr(title[:40]) for title in self.header[:40] if title)
            raise InputError(f"{self.path} has no column {name!r}. Its columns are {titles}.")
        return matches[0]

    def where(self, row: int, column: int) -> str:
        """A cell, as a message should name it."""
        return f"{self.path}, row {row}, column {self.header[column]!r}"

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row's number and its tidied cells, one for each column of the header."""
        for batch in self.batches():
            for number, *cells in zip(batch.rows, *batch.columns, strict=True):
                yield number, list(map(tidy, cells))

    def batches(self, progress: Progress | None = None) -> Iterator[Batch]:
        """The rows under the header, untidied, less empty rows and repeats of the header."""
        width, start = len(self.header), self.header_row + 1
        with closing(self.reading.records(progress)) as records:
            titles = next(islice(records, self.header_row - self.reading.first_row, None))
            while chunk := list(islice(records, BATCH)):
                numbers: Sequence[int] = range(start, start + len(chunk))
                start += len(chunk)
                if start - self.header_row > MOST_ROWS + 1:
                    raise InputError(f"{self.path} has more rows than the limit of {MOST_ROWS:,}.")
                columns: list[Sequence[str]] = list(zip(*chunk, strict=False))
                regular = set(map(len, chunk)) == {width} and titles[0] not in columns[0]
                if not (regular and all(map(str.strip, columns[0]))):
                    numbers, chunk = self._regular(numbers, chunk)
                    columns = list(zip(*chunk, strict=True))
                if chunk:
                    yield Batch(numbers, columns)

    def _regular(
        self, numbers: Sequence[int], chunk: list[list[str]]
    ) -> tuple[list[int], list[list[str]]]:
        """The rows that hold data, each as wide as the header."""
        width, kept = len(self.header), {}
        for number, cells in zip(numbers, chunk, strict=True):
            if any(map(str.strip, cells[width:])):
                raise InputError(
                    f"{self.path}, row {number}, has more cells than the {width} of its header "
                    f"(row {self.header_row}). Put quotation marks round a value that holds "
                    f"{self.reading.separator or 'a separator'!r}, or name every column."
                )
            cells = cells[:width] + [""] * (width - len(cells))
            again = all(tidy(cell) == title for cell, title in zip(cells, self.header, strict=True))
            if any(map(str.strip, cells)) and not again:
                kept[number] = cells
        return list(kept), list(kept.values())


def read_table(
    path: str | PathLike[str], expect: Collection[str] = (), *, most_bytes: int = MOST_BYTES
) -> Sheet:
    """Open a table. `expect` has names that its header may hold, which tell it from a title."""
    path = Path(path)
    wanted = set(map(fold, expect))
    found = [c for reading in readings(path, most_bytes) if (c := _best_header(reading, wanted))]
    if not found:
        raise InputError(f"{path} has no table in its first {HEADER_WITHIN} rows.")
    best = max(found, key=lambda candidate: candidate.fit)
    reading, notes = best.reading, []
    if reading.worksheet and len(found) > 1:
        # Among worksheets, a wider table is no better a guess than the first that has the columns.
        best = max(found, key=lambda candidate: candidate.fit[0])
        reading = best.reading
        notes.append(f"Read the worksheet {reading.worksheet!r}, of {len(found)} in {path.name}.")
    if reading.encoding == "cp1252":
        notes.append(f"{path.name} is not UTF-8, so it was read as Windows-1252.")
    return Sheet(path, best.header, best.row, reading, tuple(notes))


class _Candidate(NamedTuple):
    fit: tuple[int, bool, int]  # expected names found; whether the rows fit under it; its titles
    header: tuple[str, ...]
    row: int
    reading: Reading


def _best_header(reading: Reading, wanted: set[str]) -> _Candidate | None:
    """The first row with most of the expected names, or failing any, with most cells."""
    sample: dict[int, tuple[str, ...]] = {}
    # A fault may come only from trying the wrong separator. A real one is met again with the rows.
    faults = (InputError,) if reading.separator else ()
    with closing(reading.records(None)) as records, suppress(*faults):
        for number, record in enumerate(islice(records, HEADER_WITHIN), reading.first_row):
            cells = list(map(tidy, record))
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                sample[number] = tuple(cells)
    if not sample:
        return None

    def named(row: int) -> int:
        return len(wanted.intersection(map(fold, sample[row])))

    def titles(row: int) -> int:
        return sum(any(map(str.isalpha, cell)) for cell in sample[row])

    row = max(sample, key=lambda row: (named(row), titles(row)))
    fits = all(len(cells) <= len(sample[row]) for number, cells in sample.items() if number > row)
    return _Candidate((named(row), titles(row) > 1 or fits, titles(row)), sample[row], row, reading)
