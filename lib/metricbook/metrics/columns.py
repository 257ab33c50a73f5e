"""Turning an argument into a checked column."""

import math
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from operator import ge
from typing import Any

from . import inputs
from .inputs import LARGEST, InputError, Labels, Numbers
from .short import SEVERAL_LABELS, Column

SHORT = 1000  # rows
_exact = ContextVar("exact", default=True)


@contextmanager
def in_floats() -> Iterator[None]:
    """Compute short columns with NumPy too: exact fractions are too slow to repeat 1,000 times."""
    before = _exact.set(False)
    try:
        yield
    finally:
        _exact.reset(before)


def as_column(name: str, values: Any, *, of_rows: bool = False) -> Column:
    """The one place where short and long input part ways. NumPy is imported only for long."""
    cells = inputs.sequence(name, values, of_rows=of_rows)
    if getattr(cells, "ndim", 1) != 1 and not of_rows:
        raise InputError(f"{name} has shape {cells.shape}. Pass a single column.")
    if hasattr(cells, "columns"):  # a DataFrame, which would otherwise list its columns' names
        cells = cells.to_numpy()
    if len(cells) <= SHORT and _exact.get():
        return Column(cells)

    from .long import LongColumn

    return LongColumn(cells)


def numbers(name: str, values: Numbers, low: float = -LARGEST, high: float = LARGEST) -> Column:
    """A column of numbers from `low` to `high`."""
    return as_column(name, values).as_numbers(name, low, high)


def labels(name: str, values: Labels) -> Column:
    """A column of class labels."""
    if getattr(values, "ndim", 1) == 2 and (width := inputs.width(values)) > 1:
        raise InputError(f"{name} has {width} columns. Pass a single column. {SEVERAL_LABELS}")
    return as_column(name, values).as_labels(name)


def is_indicators(values: Any) -> bool:
    """Whether each row holds a 0 or a 1 for each class. Any other tuple is one label."""
    if inputs.width(values) < 2:
        return False
    return getattr(values, "ndim", 1) == 2 or all(x in (0, 1) for x in next(iter(values)))


def indicators(name: str, values: Any) -> list[Column]:
    """A column for each class: 1 where the row has that label, and 0 where it has not."""
    rows = inputs.by_position(name, values)
    width = inputs.width(rows)
    ragged = getattr(rows, "ndim", 1) == 1 and any(inputs.width([row]) != width for row in rows)
    found = (
        []
        if ragged
        else [labels(f"column {i} of {name}", inputs.nth(rows, i)) for i in range(width)]
    )
    if not found or not all(each.classes() <= {0, 1} for each in found):
        raise InputError(f"{name} must have a 0 or a 1 for every class, in every row.")
    return found


def is_positive(y_true: Labels, positive: Hashable) -> Column:
    """For each row, whether it belongs to the positive class."""
    truth = labels("y_true", y_true)
    return truth.equals(inputs.positive_class(truth.classes(), positive))


def is_flagged(scores: Numbers, threshold: float) -> Column:
    """For each row, whether its score is at or above the threshold."""
    cut = inputs.number("threshold", threshold, -math.inf, math.inf)
    dtype: Any = getattr(scores, "dtype", None)
    if str(dtype).lower() in ("float16", "float32"):  # where 0.7 is 0.69999999
        cut = inputs.number("threshold", dtype.type(cut), -math.inf, math.inf)
    return numbers("scores", scores).each(ge, cut)
