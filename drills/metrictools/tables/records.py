"""What every format is read into: records, as lists of text, a block of them at a time.

Record n is what a spreadsheet would show in row n.
"""

import csv
from collections.abc import Container, Generator, Iterable, Iterator, Sequence
from datetime import datetime, time
from itertools import islice
from typing import Any

BLOCK = 500  # records; few enough that the garbage collector never has many lists to look over
MOST_COLUMNS = 100_000


class Grid:
    """A block that NumPy reads. It is a ValueError unless each line is one record of this width.

    Most columns are never wanted, so at first it reads only those that earlier grids have `used`.
    """

    def __init__(self, lines: list[str], separator: str, width: int, used: set[int]) -> None:
        self._lines, self._separator, self.width, self._used = lines, separator, width, used
        self._table = self._read(used)

    def _read(self, places: Container[int]) -> Any:
        import numpy as np

        kinds = [(str(place), "O" if place in places else "U1") for place in range(self.width)]
        lines = [*self._lines, self._lines[0]]  # one more, for an open quotation mark to swallow
        table = np.loadtxt(lines, kinds, None, self._separator, quotechar='"', ndmin=1)
        if len(table) != len(lines):
            raise ValueError
        return table[:-1]

    def column(self, place: int) -> list[str]:
        self._used.add(place)
        if not self._table.dtype[place].hasobject:
            self._table = self._read(range(self.width))
        cells: list[str] = self._table[str(place)].tolist()
        return cells

    def __len__(self) -> int:
        return len(self._lines)

    def __iter__(self) -> Iterator[list[str]]:
        return csv.reader(self._lines, delimiter=self._separator)


class Columns(Sequence[list[str]]):
    """A grid as a sequence of its columns."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def __len__(self) -> int:
        return self._grid.width

    def __getitem__(self, place: Any) -> Any:
        return self._grid.column(range(len(self))[place])


Block = list[list[str]] | Grid
Blocks = Generator[Block, None, None]


class Numeric(str):
    """A number that the file stores as a number, so that its decimal mark is never in doubt."""

    __slots__ = ()


class TextWithValue(str):
    """A cell's text, with the value behind it: a list, an object, or None for an error."""

    value: object

    @classmethod
    def of(cls, value: object, text: str) -> "TextWithValue":
        cell = cls(text)
        cell.value = value
        return cell


class Uncalculated(str):
    """A workbook's formula, as it is written, where the file does not hold its value."""

    __slots__ = ()


def in_blocks(records: Iterable[list[str]]) -> Blocks:
    rest = iter(records)
    while block := list(islice(rest, BLOCK)):
        yield block


def as_text(value: object) -> str:
    """A typed value as text. A date is ISO, as in 2026-02-03."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e15 else Numeric(value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, list | dict):
        return TextWithValue.of(value, str(value))
    return "" if value is None else str(value)
