"""Checking what the caller passed.

Short input comes back as a list, to be computed exactly. Long input comes back as a NumPy array.
NumPy is imported only then.
"""

import math
from collections.abc import Collection, Hashable, Iterable, Mapping, Set, Sized
from decimal import Decimal
from numbers import Real
from typing import Any

from ..working import Value, Working
from ..working.arithmetic import as_typed

SHORT = 1000  # rows
LARGEST = 1e100  # so that squares and their sums still fit a float

Numbers = Iterable[Any]
Labels = Iterable[Any]
Cells = Any  # a list if short, else a NumPy array


class InputError(ValueError):
    """Input that no metric can be computed from. The message gives the cause and the remedy."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback, since the fault is not in our source."""
        return [f"InputError: {self}"]


def number(name: str, value: object, low: float = -LARGEST, high: float = LARGEST) -> Value:
    """One number from `low` to `high`, as typed."""
    if isinstance(value, Working):
        value = value.value
    elif hasattr(value, "dtype") and getattr(value, "ndim", None) == 0:
        value = value.item()  # type: ignore[attr-defined]
    if _is_missing(value):
        raise InputError(f"{name} is missing ({value}). Fill it in, or drop that row.")
    if not isinstance(value, int | float | Real | Decimal):
        raise InputError(f"{name} is {value!r:.60}, which is not a number. Pass a number.")
    if not low <= value <= high:  # type: ignore[operator]
        bound = f"at least {low:g}" if value < low else f"at most {high:g}"
        wanted = "a probability, from 0 to 1" if (low, high) == (0, 1) else bound
        raise InputError(f"{name} is {value}, but it must be {wanted}.")
    return as_typed(value)


def whole(name: str, value: object, low: int = 0) -> int:
    """One whole number of at least `low`."""
    if type(value) is int and low <= value < LARGEST:
        return value
    checked = number(name, value, low)
    if checked != int(checked):
        raise InputError(f"{name} is {value}, but it must be a whole number, not a share or rate.")
    return int(checked)


def sequence(name: str, values: Any, *, may_be_empty: bool = False) -> Any:
    """Anything ordered that has a length: a list, an array, a Series."""
    unordered = isinstance(values, str | bytes | Set | Mapping)
    if unordered or not isinstance(values, Iterable) or getattr(values, "ndim", 1) == 0:
        raise InputError(
            f"{name} is of type {type(values).__name__}. Pass a list, an array or a Series."
        )
    values = values if isinstance(values, Sized) else list(values)
    if len(values) == 0 and not may_be_empty:
        raise InputError(f"{name} is empty. Pass at least one value.")
    return values


def same_length(**named: Sized) -> None:
    (first, a), (second, b) = named.items()
    if len(a) != len(b):
        raise InputError(
            f"{first} and {second} differ in length ({len(a)} and {len(b)}). "
            "Pass one value of each for every row."
        )


def numbers(name: str, values: Numbers, low: float = -LARGEST, high: float = LARGEST) -> Cells:
    """A column of numbers from `low` to `high`."""
    cells = _flat(name, values)
    if len(cells) <= SHORT:
        return [number(f"{name}[{i}]", cell, low, high) for i, cell in enumerate(_list(cells))]

    import numpy as np

    try:
        array = np.asarray(cells)
    except ValueError:  # ragged
        array = np.asarray(cells, dtype=object)
    numeric = array.dtype.kind in "biuf" and array.ndim == 1
    if not (numeric and low <= float(array.min()) and float(array.max()) <= high):
        for i, cell in enumerate(_list(cells)):  # slowly, to name the first row at fault
            number(f"{name}[{i}]", cell, low, high)
    return array.astype(float, copy=False)


def labels(name: str, values: Labels) -> Cells:
    """A column of class labels: an array if they are many and all whole numbers, else a list."""
    cells = _flat(name, values)
    if len(cells) > SHORT and hasattr(cells, "dtype"):
        import numpy as np

        array = np.asarray(cells)
        if array.dtype.kind in "biu":
            return array
        if array.dtype.kind == "f" and abs(array).max() < 2**53 and (array == array.round()).all():
            return array.astype(int)

    cells = _list(cells)
    try:
        distinct = set(cells)
    except TypeError:
        raise InputError(f"{name} holds lists. Pass one class label for each row.") from None
    if any(map(_fault, distinct)):
        index, cell = next((i, cell) for i, cell in enumerate(cells) if _fault(cell))
        raise InputError(f"{name}[{index}] is {_fault(cell)}")
    return cells


def classes_in(cells: Cells) -> set[Hashable]:
    if isinstance(cells, list):
        return set(cells)
    low, high = cells.min().item(), cells.max().item()
    return {low, high} if high - low <= 1 else set(cells.tolist())


def positive_class(classes: Collection[Hashable], positive: Hashable) -> Hashable:
    """The label that counts as positive: 1 or True, unless the caller names another."""
    binary = set(classes) <= {0, 1} or set(classes) <= {-1, 1}
    if positive is None and binary:
        return 1
    if positive is None:
        raise InputError(
            f"The labels are {listed(classes)}, so it is not clear which is positive. "
            "Name it with positive=. Over several classes, precision, recall and F take average=."
        )
    if not isinstance(positive, Hashable) or not (
        positive in classes or (binary and positive in (0, 1))
    ):
        raise InputError(
            f"positive={positive!r} is not among the labels. Choose one of {listed(classes)}."
        )
    return positive


def is_positive(y_true: Labels, positive: Hashable) -> Cells:
    """For each row, whether it belongs to the positive class."""
    cells = labels("y_true", y_true)
    positive = positive_class(classes_in(cells), positive)
    if not isinstance(cells, list):
        return cells == positive
    flags = [bool(cell == positive) for cell in cells]
    if len(flags) <= SHORT:
        return flags

    import numpy as np

    return np.array(flags)


def one_of(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name}={value!r} is not known. Choose one of {listed(choices)}.")


def in_order(classes: Iterable[Any]) -> list[Any]:
    """Numbers by size, then anything else by its text."""
    return sorted(classes, key=lambda c: (0, c, "") if isinstance(c, Real) else (1, 0, str(c)))


def listed(classes: Collection[Any]) -> str:
    return ", ".join(map(repr, in_order(classes)[:6])) + (", …" if len(classes) > 6 else "")


def _flat(name: str, values: Any) -> Any:
    cells = sequence(name, values)
    if getattr(cells, "ndim", 1) != 1:
        raise InputError(f"{name} has shape {cells.shape}. Pass a single column.")
    return cells


def _list(cells: Any) -> list[Any]:
    return cells.tolist() if hasattr(cells, "tolist") else list(cells)


def _is_missing(value: Any) -> bool:
    if isinstance(value, Real | Decimal):
        return bool(value != value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def _fault(label: Any) -> str | None:
    if _is_missing(label):
        return f"missing ({label}). Fill it in, or drop that row."
    if isinstance(label, Real) and (math.isinf(label) or label % 1):
        return (
            f"{label}, which looks like a score, not a class label. Turn scores into labels with "
            "confusion(y_true, scores, threshold=0.5), or use roc_auc or pr_auc."
        )
    return None
