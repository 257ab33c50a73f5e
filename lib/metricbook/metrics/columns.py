"""An argument with a value for each row, in whatever container, and its checked columns."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from ..working import Value
from .inputs import LARGEST, InputError, Numbers, number
from .short import SEVERAL_LABELS, Column

SHORT = 1000  # rows
_exact = ContextVar("exact", default=True)


class Argument:
    """A list, an array, a Series or a DataFrame. No other code tells them apart.

    `cells` is a list or an array, indexed by position. `width` is the length of its rows, or 0 if
    it holds single values. `headers` are the names of a DataFrame's columns.
    """

    def __init__(
        self, name: str, values: Any, *, may_be_empty: bool = False, of_rows: bool = False
    ) -> None:
        """Rows of one cell each are read as single values, unless `of_rows`."""
        unordered = isinstance(values, str | bytes | Set | Mapping)
        if unordered or not isinstance(values, Iterable) or getattr(values, "ndim", 1) == 0:
            raise InputError(
                f"{name} is of type {type(values).__name__}. Pass a list, an array or a Series."
            )
        cells: Any = values.to_numpy() if hasattr(values, "to_numpy") else values
        self.is_array = hasattr(cells, "dtype")
        if self.is_array and str(cells.dtype) in ("datetime64[ns]", "timedelta64[ns]"):
            cells = cells.astype(str(cells.dtype).replace("ns", "us"))  # else they list as integers
        self.name = name
        self.cells: Any = cells if self.is_array else list(cells)
        if len(self) == 0 and not may_be_empty:
            raise InputError(f"{name} is empty. Pass at least one value.")
        self.headers = list(getattr(values, "columns", ()))
        self.width = _width(self.cells[0]) if len(self) else 0
        is_column = self.width == 1 and self._is_rectangle() and not _width(self.cells[0][0])
        if is_column and not of_rows:
            self.cells, self.width = self.nth(0).cells, 0

    def __len__(self) -> int:
        return len(self.cells)

    def tolist(self) -> list[Any]:
        return list(self.cells.tolist() if self.is_array else self.cells)

    def take(self, rows: Any) -> Any:
        return self.cells[rows] if self.is_array else [self.cells[row] for row in rows]

    def nth(self, place: int) -> Argument:
        """One cell of each row."""
        cells = self.cells[:, place] if self._is_grid else [row[place] for row in self.cells]
        return Argument(f"column {place} of {self.name}", cells, of_rows=True)

    def column(self) -> Column:
        """The one place where short and long input part ways. NumPy is imported only for long."""
        if len(self) <= SHORT and _exact.get():
            return Column(self.cells)

        from .long import LongColumn

        return LongColumn(self.cells)

    def numbers(self, low: float = -LARGEST, high: float = LARGEST) -> Column:
        return self._single().as_numbers(self.name, low, high)

    def labels(self) -> Column:
        if getattr(self.cells, "ndim", 1) == 2:
            raise InputError(
                f"{self.name} has {self.width} columns. Pass a single column. {SEVERAL_LABELS}"
            )
        return self._single().as_labels(self.name)

    @property
    def is_indicators(self) -> bool:
        """Whether each row holds a 0 or a 1 for each class. Any other tuple is one label."""
        return self.width > 1 and (self._is_grid or all(x in (0, 1) for x in self.cells[0]))

    def indicators(self) -> list[Column]:
        """A column for each class: 1 where the row has that label, and 0 where it has not."""
        found = [self.nth(i).labels() for i in range(self.width)] if self._is_rectangle() else []
        if not found or not all(each.classes() <= {0, 1} for each in found):
            raise InputError(f"{self.name} must have a 0 or a 1 for every class, in every row.")
        return found

    def threshold(self, threshold: float) -> Value:
        """A threshold in the precision of these scores. In float32, 0.7 is 0.69999999."""
        cut = number("threshold", threshold, -math.inf, math.inf)
        if self.is_array and str(self.cells.dtype) in ("float16", "float32"):
            return number("threshold", self.cells.dtype.type(cut), -math.inf, math.inf)
        return cut

    def _single(self) -> Column:
        if self._is_grid:
            raise InputError(f"{self.name} has shape {self.cells.shape}. Pass a single column.")
        return self.column()

    @property
    def _is_grid(self) -> bool:
        return getattr(self.cells, "ndim", 1) > 1

    def _is_rectangle(self) -> bool:
        return self._is_grid or all(_width(row) == self.width for row in self.cells)


def _width(cell: Any) -> int:
    return len(cell) if isinstance(cell, list | tuple) or getattr(cell, "ndim", 0) > 0 else 0


def same_length(first: Argument, second: Argument) -> None:
    if len(first) != len(second):
        raise InputError(
            f"{first.name} and {second.name} differ in length ({len(first)} and {len(second)}). "
            "Pass one value of each for every row."
        )


def numbers(name: str, values: Numbers, low: float = -LARGEST, high: float = LARGEST) -> Column:
    """A column of numbers from `low` to `high`."""
    return Argument(name, values).numbers(low, high)


@contextmanager
def in_floats() -> Iterator[None]:
    """Compute short columns with NumPy too: exact fractions are too slow to repeat 1,000 times."""
    before = _exact.set(False)
    try:
        yield
    finally:
        _exact.reset(before)
