"""Checking single values and settings, and the error that all bad input raises."""

import inspect
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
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
            f"The labels are {quoted(classes)}, so it is not clear which is positive. "
            "Name it with positive=. Over several classes, many metrics take average=."
        )
    if not isinstance(positive, Hashable) or not (
        positive in classes or (binary and positive in (0, 1))
    ):
        raise InputError(
            f"positive={positive!r} is not among the labels. Choose one of {quoted(classes)}."
        )
    return positive


def one_of(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name}={value!r} is not known. Choose one of {quoted(choices)}.")


def check_average(average: object, positive: Label, *more: str) -> None:
    one_of("average", average, ("macro", "micro", "weighted", *more))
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


def quoted(classes: Collection[Any]) -> str:
    """The first few, in order, for a message."""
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
