"""Turning an argument into a checked column."""

import math
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from operator import ge
from typing import Any

from . import inputs
from .inputs import LARGEST, InputError, Labels, Numbers
from .short import Column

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
    cells = inputs.sequence(name, values)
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
    return as_column(name, values).as_labels(name)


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
