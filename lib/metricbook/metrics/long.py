"""A column of over 1,000 rows: a NumPy array. Where NumPy cannot help, it acts as a short one."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import Any, Literal

import numpy as np

from ..working import Value
from .short import ROW_TOLERANCE, Column, rounding

NUMERIC = (int, float, np.number, np.bool_)


class LongColumn(Column):
    def __init__(self, cells: Any) -> None:
        if hasattr(cells, "dtype") and (array := np.asarray(cells)).dtype.kind in "biuf":
            self.cells = array
            return
        cells = Column(cells).cells
        kinds = set(map(type, cells))
        numeric = all(issubclass(kind, NUMERIC) for kind in kinds)
        if numeric and not (int in kinds and max(map(abs, cells)) > 2**53):  # floats would blur it
            self.cells = np.array(cells)
        else:
            self.cells = np.fromiter(cells, object, len(cells))

    def tolist(self) -> list[Any]:
        return self.cells.tolist()  # type: ignore[no-any-return]

    def as_numbers(self, name: str, low: float, high: float) -> Column:
        if self.cells.dtype != object:
            array = self.cells.astype(float, copy=False)
            # One pass usually settles it: no number is larger than the root of the sum of squares.
            small = low == -high and np.einsum("i,i", array, array) <= high**2
            if small or (low <= array.min() and array.max() <= high):
                return LongColumn(array)
        return LongColumn(super().as_numbers(name, low, high).cells.astype(float))

    def as_labels(self, name: str) -> Column:
        cells, kind = self.cells, self.cells.dtype.kind
        if kind == "f" and abs(cells).max() < 2**53 and (cells == cells.round()).all():
            return LongColumn(cells.astype(int))
        return self if kind in "biu" else super().as_labels(name)

    def check_distributions(self) -> float:
        with suppress(ValueError, TypeError):
            rows = np.array(self.tolist()) if self.cells.dtype == object else self.cells
            if rows.ndim == 2 and rows.min() >= 0 and rows.max() <= 1:
                gap, width = abs(rows @ np.ones(rows.shape[1]) - 1).max(), rows.shape[1]
                moved = LongColumn(rows).moved_by_rounding
                if gap <= ROW_TOLERANCE or gap <= rounding(width, moved):
                    return float(gap)
        return super().check_distributions()

    def moved_by_rounding(self, places: int) -> float:
        return float(abs(self.cells - self.cells.round(places)).max())

    def pick(self, places: list[int]) -> Column:
        if self.cells.ndim == 1:
            return super().pick(places)
        return LongColumn(self.cells[np.arange(len(places)), places])

    def each(self, formula: Callable[..., Any], *others: Column | Value) -> Column:
        rest = (other.cells if isinstance(other, Column) else float(other) for other in others)
        return LongColumn(formula(self.cells, *rest))

    def equals(self, label: Hashable) -> Column:
        if self.cells.dtype == object:
            return super().equals(label)
        return LongColumn(self.cells == label)

    def clip(self, low: Value, high: Value) -> Column:
        return LongColumn(self.cells.clip(float(low), float(high)))

    def without_long_nines(self) -> Column:
        return self

    def classes(self) -> set[Hashable]:
        if self.cells.dtype.kind not in "biu":
            return super().classes()
        low, high = self.cells.min().item(), self.cells.max().item()
        return {low, high} if high - low <= 1 else super().classes()

    def is_constant(self) -> bool:
        return bool(self.cells[0] == self.cells[-1] and self.cells.min() == self.cells.max())

    def count_pairs(self, other: Column) -> Mapping[tuple[Any, Any], int]:
        first, second = self.cells, other.cells
        if first.dtype.kind in "biu" and second.dtype.kind in "biu":
            low = min(int(first.min()), int(second.min()))
            span = max(int(first.max()), int(second.max())) - low + 1
            if span <= 1000 and abs(low) < 2**32:  # number each pair, and count the numbers
                codes = first.astype(np.intp) * span
                codes += second.astype(np.intp, copy=False)
                codes -= low * span + low
                tally = np.bincount(codes)
                seen = np.flatnonzero(tally).tolist()
                return {(low + code // span, low + code % span): int(tally[code]) for code in seen}
        return super().count_pairs(other)

    def sorted_where(self, flags: Column) -> Column:
        kept = self.cells.compress(flags.cells)
        kept.sort()
        return LongColumn(kept)

    def thresholds(self, other: Column) -> Column:
        return LongColumn(np.unique(np.concatenate([self.cells, other.cells, [np.inf]])))

    def count_below(self, limits: Column, side: Literal["left", "right"] = "left") -> Column:
        return LongColumn(self.cells.searchsorted(limits.cells, side))

    def first_least(self) -> int:
        near = self.cells <= self.cells.min() * (1 + 1e-12)  # rounding must not break a tie
        return int(near.argmax())
