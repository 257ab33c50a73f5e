"""A column of up to 1,000 rows: a list, computed exactly. `long` does the same with NumPy."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import compress, repeat
from numbers import Real
from typing import Any, Literal

from ..working import Value, Working, column, show
from .inputs import InputError, is_missing, number

ROW_TOLERANCE = 0.0011  # a row of probabilities may be typed as 0.333, 0.333, 0.333
MOST_ROUNDING = 0.1  # in a row's total, however many classes there are
SEVERAL_LABELS = (
    "For several labels to a row, precision, recall and F take a 0 or a 1 for each class, "
    "with average=."
)


class Column:
    """One cell for each row, and all that a metric needs to do with them."""

    def __init__(self, cells: Any) -> None:
        self.cells: Any = cells.tolist() if hasattr(cells, "tolist") else list(cells)

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.tolist())

    def tolist(self) -> list[Any]:
        return list(self.cells)

    def named(self, name: str) -> Working:
        return column(name, self.cells)

    def backwards(self) -> Column:
        return type(self)(self.cells[::-1])

    def as_numbers(self, name: str, low: float, high: float) -> Column:
        return type(self)(
            [number(f"{name}[{i}]", cell, low, high) for i, cell in enumerate(self.tolist())]
        )

    def as_labels(self, name: str) -> Column:
        try:
            faulty = any(map(_is_no_label, self.classes()))
        except TypeError:
            fault = f"{name} holds lists. Pass one class label for each row. {SEVERAL_LABELS}"
            raise InputError(fault) from None
        if not faulty:
            return self
        i, cell = next((i, cell) for i, cell in enumerate(self.tolist()) if _is_no_label(cell))
        if is_missing(cell):
            raise InputError(f"{name}[{i}] is missing ({cell}). Fill it in, or drop that row.")
        raise InputError(
            f"{name}[{i}] is {cell}, which looks like a score, not a class label. Turn scores into "
            "labels with confusion(y_true, scores, threshold=0.5), or use roc_auc or pr_auc."
        )

    def check_distributions(self) -> float:
        """Each cell must be a row of probabilities that add up to 1. Gives the largest gap."""
        gaps = []
        for i, cell in enumerate(self.cells):
            row = Column(cell if isinstance(cell, Iterable) else [cell])
            if len(row) != len(self.cells[0]):
                raise InputError(
                    f"probabilities[{i}] has {len(row)} columns, but the first row has "
                    f"{len(self.cells[0])}. Pass a probability for every class."
                )
            row = row.as_numbers(f"probabilities[{i}]", 0, 1)
            gaps.append(float(abs((whole := sum(row.cells)) - 1)))
            if gaps[-1] > ROW_TOLERANCE and gaps[-1] > rounding(len(row), row.moved_by_rounding):
                raise InputError(
                    f"probabilities[{i}] adds up to {show(whole)}, not 1. "
                    "Pass a probability for every class; scores or logits need a softmax first."
                )
        return max(gaps)

    def moved_by_rounding(self, places: int) -> float:
        return float(max(abs(cell - round(cell, places)) for cell in self.cells))

    def pick(self, places: list[int]) -> Column:
        """From each cell, which is a row, the value at that row's place."""
        return type(self)([list(row)[i] for row, i in zip(self.cells, places, strict=True)])

    def each(self, formula: Callable[..., Any], *others: Column | Value) -> Column:
        """`formula` of each cell, and of the same row of other columns or of single numbers."""
        rest = (other.cells if isinstance(other, Column) else repeat(other) for other in others)
        return Column(map(formula, self.cells, *rest))

    def equals(self, label: Hashable) -> Column:
        return type(self)([bool(cell == label) for cell in self.tolist()])

    def clip(self, low: Value, high: Value) -> Column:
        return Column(min(max(cell, low), high) for cell in self.cells)

    def without_long_nines(self) -> Column:
        """1 − 1e-200 becomes "about 1", which is easier to read than two hundred nines."""
        return Column(Working(1.0) if 0 < 1 - cell < 1e-16 else cell for cell in self.cells)

    def classes(self) -> set[Hashable]:
        return set(self.tolist())

    def is_constant(self) -> bool:
        return len(self.classes()) == 1

    def count_pairs(self, other: Column) -> Mapping[tuple[Any, Any], int]:
        return Counter(zip(self.tolist(), other.tolist(), strict=True))

    def sorted_where(self, flags: Column) -> Column:
        return Column(sorted(compress(self.cells, flags.cells)))

    def thresholds(self, other: Column) -> Column:
        """The distinct cells of both columns from low to high, and then infinity."""
        return Column(sorted({*self.cells, *other.cells, math.inf}))

    def count_below(self, limits: Column, side: Literal["left", "right"] = "left") -> Column:
        """How many of these sorted cells are below each limit. With "right", equal ones count."""
        bisect = bisect_left if side == "left" else bisect_right
        return Column(bisect(self.cells, limit) for limit in limits.cells)

    def first_least(self) -> int:
        return int(self.cells.index(min(self.cells)))


def rounding(width: int, moved: Callable[[int], float]) -> float:
    """How far a row's total may be from 1, if its cells were rounded to two or more decimals."""
    places = next((places for places in (2, 3, 4) if moved(places) < 1e-7), math.inf)
    return min(width * 10**-places / 2, MOST_ROUNDING) + 1e-6


def _is_no_label(cell: Any) -> bool:
    return is_missing(cell) or (isinstance(cell, Real) and bool(math.isinf(cell) or cell % 1))
