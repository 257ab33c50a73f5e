"""What every format is read into: records, as lists of text, a block of them at a time.

Record n is what a spreadsheet would show in row n.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice
from typing import Any

BLOCK = 500  # records; few enough that the garbage collector never has many lists to look over
MOST_COLUMNS = 100_000

Progress = Callable[[float], None]  # told what share of the file has been read


@dataclass(frozen=True)
class Grid:
    """Records of one width, as every cell in one list, with a spare one after each record."""

    cells: list[str]
    width: int

    def __len__(self) -> int:
        return len(self.cells) // (self.width + 1)

    def __iter__(self) -> Iterator[list[str]]:
        return map(list, zip(*Columns(self, range(self.width)), strict=True))


@dataclass(frozen=True)
class Columns(Sequence[list[str]]):
    """Some columns of a grid. Most are never wanted, so each is sliced only when it is."""

    grid: Grid
    places: range

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Columns(self.grid, self.places[index])
        return self.grid.cells[self.places[index] :: self.grid.width + 1]


Block = list[list[str]] | Grid
Blocks = Generator[Block, None, None]


class Stored(str):
    """A number that the file stores as a number, so that its decimal mark is never in doubt."""

    __slots__ = ()


class StandIn(str):
    """Text in place of a value that a column of generated text reads otherwise, such as a list."""

    value: object

    @classmethod
    def of(cls, value: object, text: str) -> "StandIn":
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
        return str(int(value)) if value.is_integer() and abs(value) < 1e15 else Stored(value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, list | dict):
        return StandIn.of(value, str(value))
    return "" if value is None else str(value)
