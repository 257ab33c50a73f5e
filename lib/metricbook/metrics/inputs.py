"""Checking what the caller passed."""

import inspect
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Set, Sized
from decimal import Decimal
from functools import wraps
from numbers import Real
from typing import Any, TypeVar, cast

from ..working import Value, Working
from ..working.arithmetic import as_typed

LARGEST = 1e100  # so that squares and their sums still fit a float

Numbers = Iterable[Any]
Label = Hashable
Labels = Iterable[Any]
Function = TypeVar("Function", bound=Callable[..., Any])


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
    if is_missing(value):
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


def sequence(name: str, values: Any, *, may_be_empty: bool = False, of_rows: bool = False) -> Any:
    """Anything ordered that has a length. Rows of one cell are a column, unless `of_rows`."""
    unordered = isinstance(values, str | bytes | Set | Mapping)
    if unordered or not isinstance(values, Iterable) or getattr(values, "ndim", 1) == 0:
        raise InputError(
            f"{name} is of type {type(values).__name__}. Pass a list, an array or a Series."
        )
    values = values if isinstance(values, Sized) else list(values)
    if len(values) == 0 and not may_be_empty:
        raise InputError(f"{name} is empty. Pass at least one value.")
    if of_rows or width(values) != 1:
        return values
    if getattr(values, "ndim", 1) == 2:
        return nth(values.to_numpy() if hasattr(values, "columns") else values, 0)
    single = all(_is_row(row) and len(row) == 1 and not _is_row(row[0]) for row in values)
    return nth(values, 0) if single else values


def width(values: Any) -> int:
    """How many cells the first row has, or 0 if it is a single value."""
    if getattr(values, "ndim", 1) > 1:
        return int(values.shape[1])
    first: Any = next(iter(values), None)
    return len(first) if _is_row(first) else 0


def _is_row(cell: Any) -> bool:
    return isinstance(cell, list | tuple) or getattr(cell, "ndim", 0) == 1


def nth(rows: Any, place: int) -> Any:
    """One column of some rows."""
    return rows[:, place] if getattr(rows, "ndim", 1) == 2 else [row[place] for row in rows]


def same_length(**named: Sized) -> None:
    (first, a), (second, b) = named.items()
    if len(a) != len(b):
        raise InputError(
            f"{first} and {second} differ in length ({len(a)} and {len(b)}). "
            "Pass one value of each for every row."
        )


def is_binary(classes: Iterable[Hashable]) -> bool:
    """Whether 1 or True is the obvious positive class."""
    return set(classes) <= {0, 1} or set(classes) <= {-1, 1}


def positive_class(classes: Collection[Hashable], positive: Hashable) -> Hashable:
    """The label that counts as positive: 1 or True, unless the caller names another."""
    binary = is_binary(classes)
    if positive is None and binary:
        return 1
    if positive is None:
        raise InputError(
            f"The labels are {listed(classes)}, so it is not clear which is positive. "
            "Name it with positive=. Over several classes, many metrics take average=."
        )
    if not isinstance(positive, Hashable) or not (
        positive in classes or (binary and positive in (0, 1))
    ):
        raise InputError(
            f"positive={positive!r} is not among the labels. Choose one of {listed(classes)}."
        )
    return positive


def one_of(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name}={value!r} is not known. Choose one of {listed(choices)}.")


def check_average(average: object, choices: Collection[str], positive: Label) -> None:
    one_of("average", average, choices)
    if positive is not None:
        raise InputError("average= treats each class as positive in turn. Leave out positive=.")


def in_our_words(settings: Mapping[str, Any]) -> dict[str, Any]:
    """scikit-learn's `pos_label` is `positive`, and its `average="binary"` is no average."""
    ours = dict(settings)
    if (label := ours.pop("pos_label", None)) is not None:
        if ours.get("positive") not in (None, label):
            raise InputError("pos_label= is another name for positive=. Pass only one of them.")
        ours["positive"] = label
    if ours.get("average") == "binary":
        del ours["average"]
    return ours


def either_words(function: Function) -> Function:
    """The same function, which also takes scikit-learn's words for its settings."""

    @wraps(function)
    def translated(*data: Any, **settings: Any) -> Any:
        return function(*data, **in_our_words(settings))

    return cast(Function, translated)


def in_order(classes: Iterable[Any]) -> list[Any]:
    """Numbers by size, then anything else by its text."""
    return sorted(classes, key=lambda c: (0, c, "") if isinstance(c, Real) else (1, 0, str(c)))


def listed(classes: Collection[Any]) -> str:
    return ", ".join(map(repr, in_order(classes)[:6])) + (", …" if len(classes) > 6 else "")


def is_missing(value: Any) -> bool:
    if isinstance(value, Real | Decimal):
        return bool(value != value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def takes_one_argument(metric: Callable[..., Any], settings: Mapping[str, Any]) -> bool:
    try:
        inspect.signature(metric).bind("y_true", "y_pred", **settings)
    except TypeError:
        return True
    return False


def by_position(name: str, values: Any) -> Any:
    """A list or an array, which unlike a Series is indexed by position."""
    cells = sequence(name, values)
    if hasattr(cells, "to_numpy"):
        return cells.to_numpy()
    return cells if hasattr(cells, "dtype") else list(cells)


def plain(cells: Any) -> list[Any]:
    return cells.tolist() if hasattr(cells, "dtype") else cells  # type: ignore[no-any-return]


def take(cells: Any, rows: Any) -> Any:
    return cells[rows] if hasattr(cells, "dtype") else [cells[row] for row in rows]
