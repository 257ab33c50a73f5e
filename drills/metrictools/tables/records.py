"""What every format is read into: records, as lists of text, a block of them at a time.

Record n is what a spreadsheet would show in row n.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice
from typing import Any, Protocol

BLOCK = 500  # records; few enough that the garbage collector never has many lists to look over

Progress = Callable[[float], None]  # told what share of the file has been read


class Grid(Protocol):
    """Records of one width, whose columns are quick to get."""

    @property
    def width(self) -> int: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[list[str]]: ...
    def column(self, index: int) -> list[str]: ...


@dataclass(frozen=True)
class FlatGrid:
    """Every cell in one list, with a spare one after each record."""

    cells: list[str]
    width: int

    def __len__(self) -> int:
        return len(self.cells) // (self.width + 1)

    def __iter__(self) -> Iterator[list[str]]:
        starts = range(0, len(self.cells), self.width + 1)
        return (self.cells[start : start + self.width] for start in starts)

    def column(self, index: int) -> list[str]:
        return self.cells[index :: self.width + 1]


@dataclass(frozen=True)
class Columns(Sequence[list[str]]):
    """The first columns of a grid. Most are never wanted, so each is sliced only when it is."""

    grid: Grid
    width: int

    def __len__(self) -> int:
        return self.width

    def __getitem__(self, index: Any) -> Any:
        return self.grid.column(range(self.width)[index])


Block = list[list[str]] | Grid
Blocks = Generator[Block, None, None]


class Stored(str):
    """A number that the file stores as a number, so that its decimal mark is never in doubt."""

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
    return "" if value is None else str(value)
