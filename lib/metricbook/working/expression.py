"""The expression tree: a number that remembers where it came from."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from operator import eq, ge, gt, le, lt
from typing import Any, ClassVar, NamedTuple, Protocol

from . import arithmetic as op
from .arithmetic import Operator, Value, as_float, as_typed, is_finite
from .rounding import PLACES, format_half_up, round_half_up

DEEPEST = 100  # operations in a chain; sum() over thousands of results makes one too long to print


class Table(NamedTuple):
    """Rows of text under a header. The first column names the row."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    def table(self) -> Table:
        """So that a table can be shown above a working, as any `Exhibit` can."""
        return self


class Prose(Table):
    """Labelled lines of words, aligned left. Words in [square brackets] stand out."""


class Exhibit(Protocol):
    """Data to show above the working, such as a confusion matrix."""

    def table(self) -> Table: ...


def _binary(sign: Operator, reflected: bool = False) -> Callable[[Working, Operand], Working]:
    def method(self: Working, other: Operand) -> Working:
        if not isinstance(other, (Working, int, Real)):  # Real is the slow test, so it is last
            return NotImplemented  # type: ignore[no-any-return]
        return apply(sign, other, self) if reflected else apply(sign, self, other)

    return method


def _comparison(holds: Callable[[Any, Any], bool]) -> Callable[[Working, object], bool]:
    def method(self: Working, other: object) -> bool:
        value = other.value if isinstance(other, Working) else other
        if not isinstance(value, (int, Real)):
            return NotImplemented  # type: ignore[no-any-return]
        # Against a float, compare as floats: two thirds should equal 2 / 3.
        return holds(float(self) if isinstance(value, float) else self.value, value)

    return method


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Working:
    """A number, with the arithmetic that gave it.

    It converts, compares and formats as that number, and prints as that arithmetic.
    """

    value: Value
    operator: Operator | None = None
    operands: tuple[Working, ...] = ()
    name: str = ""
    cells: Any = None  # a column's numbers, one per row
    head: tuple[Any, ...] = ()  # a copy of its first cells, as the caller may change an array
    shown_with: tuple[Working | Exhibit, ...] = ()
    places: int = PLACES
    zeros: tuple[int, str] = (0, "")  # how many more terms of a total are 0, and what they are
    _reason: str = ""
    _sentence: str = ""
    _notes: tuple[str, ...] = ()
    _depth: int = 0
    _repr_markdown_: ClassVar[Callable[[Working], str]]

    def __init__(
        self,
        value: Value,
        operator: Operator | None = None,
        operands: tuple[Working, ...] = (),
        name: str = "",
        **fields: Any,
    ) -> None:
        # Only what is given is stored: the rest are the defaults above. A metric makes many nodes.
        vars(self).update(fields, value=value, operator=operator, operands=operands, name=name)

    def _with(self, **changes: Any) -> Working:
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **changes)
        return copy

    @property
    def exact(self) -> Fraction | None:
        """The value as a fraction, or None after a root, a logarithm or a long sum of floats."""
        return None if isinstance(self.value, float) else Fraction(self.value)

    @property
    def undefined(self) -> str | None:
        """None, or the reason why there is no value."""
        if self.value == self.value:
            return None
        return self._why() or "it divides by 0, or takes the root or logarithm of a negative number"

    @property
    def sentence(self) -> str:
        """The result in plain words."""
        if self.undefined:
            return f"{self.name or 'The result'} is undefined: {self.undefined}."
        return self._sentence

    @property
    def notes(self) -> tuple[str, ...]:
        """The conventions that bear on this result."""
        return tuple(dict.fromkeys(note for node in self._walk() for note in node._notes))

    def part(self, name: str) -> Working:
        """The step or given number of this name, such as `r2(...).part("RSS")`."""
        named = [node for node in self._walk() if node.name]
        if found := [node for node in named if node.name == name and not node.is_column]:
            return found[-1]
        names = dict.fromkeys(node.name for node in named if not node.is_column)
        raise KeyError(f"no part named {name!r}; there are: {', '.join(names)}")

    def called(self, name: str) -> Working:
        """The same arithmetic under another name, without what was shown before it."""
        return self._with(name=name, shown_with=())

    def alone(self, name: str = "") -> Working:
        """The same working without the data shown above it, to be a part of a larger one."""
        return self._with(name=name or self.name, shown_with=self.context)

    def reads(self, sentence: str) -> Working:
        """The same working, closed by a sentence that reads the result."""
        return self._with(_sentence=sentence)

    def noting(self, note: str, when: object = True) -> Working:
        """The same working, naming a convention when it matters."""
        return self._with(_notes=(*self._notes, note)) if when else self

    def after(self, *context: Working | Exhibit) -> Working:
        """The same working, shown after some data or some other steps."""
        return self._with(shown_with=(*context, *self.shown_with))

    @property
    def is_total(self) -> bool:
        return self.operator in (op.SUM, op.MAX)

    @property
    def is_column(self) -> bool:
        """Whether this stands for one number per row."""
        if self.cells is not None:
            return True
        if not self.operands:
            return False
        return not self.is_total and any(operand.is_column for operand in self.operands)

    @property
    def context(self) -> tuple[Working, ...]:
        if not self.shown_with:
            return ()
        return tuple(item for item in self.shown_with if isinstance(item, Working))

    def _why(self) -> str:
        """The reason given by the earliest step that has no value."""
        reasons = (node._why() for node in self.operands if node.value != node.value)
        return next(filter(None, reasons), self._reason)

    def _walk(self) -> Iterator[Working]:
        """Every node, each after the nodes it is made from."""
        for node in self.context + self.operands:
            yield from node._walk()
        yield self

    # Arithmetic grows the tree.

    __add__, __radd__ = _binary(op.ADD), _binary(op.ADD, reflected=True)
    __sub__, __rsub__ = _binary(op.SUBTRACT), _binary(op.SUBTRACT, reflected=True)
    __mul__, __rmul__ = _binary(op.MULTIPLY), _binary(op.MULTIPLY, reflected=True)
    __truediv__, __rtruediv__ = _binary(op.DIVIDE), _binary(op.DIVIDE, reflected=True)
    __rpow__ = _binary(op.POWER, reflected=True)

    def __pow__(self, exponent: Operand) -> Working:
        if isinstance(exponent, int) and exponent == 2:
            return apply(op.SQUARE, self)
        return apply(op.POWER, self, exponent)

    def __neg__(self) -> Working:
        return apply(op.NEGATE, self)

    def __abs__(self) -> Working:
        return apply(op.ABS, self)

    # Anywhere else, it is its value.

    __eq__ = _comparison(eq)
    __lt__, __le__ = _comparison(lt), _comparison(le)
    __gt__, __ge__ = _comparison(gt), _comparison(ge)

    def __hash__(self) -> int:
        return hash(float(self))

    def __bool__(self) -> bool:
        return bool(self.value)

    def __float__(self) -> float:
        return as_float(self.value)

    def __int__(self) -> int:
        return int(self.value)

    __trunc__ = __int__

    def __round__(self, places: int | None = None) -> float:
        if not is_finite(self.value):
            return round(float(self), places)
        rounded = round_half_up(self.value, places or 0)
        return int(rounded) if places is None else float(rounded)

    def __format__(self, spec: str) -> str:
        return format_half_up(self.value, spec)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        return np.array(float(self), dtype=dtype)


Real.register(Working)

Operand = Working | Value


def _node(operand: Operand) -> Working:
    if not isinstance(operand, Working):
        return Working(as_typed(operand))
    if operand._depth > DEEPEST:
        return Working(operand.value, name="subtotal", _reason=operand._why())
    return operand


def apply(sign: Operator, *operands: Operand) -> Working:
    """The operator on one operand, or on two."""
    a = _node(operands[0])
    if len(operands) == 1:
        return Working(sign.apply(a.value), sign, (a,), _depth=a._depth + 1)
    b = _node(operands[1])
    return Working(sign.apply(a.value, b.value), sign, (a, b), _depth=max(a._depth, b._depth) + 1)


def given(name: str, number: Value) -> Working:
    """A named number that needs no working, such as a count."""
    return Working(as_typed(number), name=name)


def step(name: str, formula: Working, *, unless: str = "", places: int = PLACES) -> Working:
    """A named line of working. `unless` says what it means if the formula has no value."""
    if formula.name or formula.is_total:
        return Working(formula.value, op.SAME, (formula,), name, places=places, _reason=unless)
    return formula._with(name=name, places=places, _reason=unless)


def sqrt(x: Operand) -> Working:
    return apply(op.SQRT, x)


def ln(x: Operand) -> Working:
    return apply(op.LN, x)


def log2(x: Operand) -> Working:
    return apply(op.LOG2, x)


def exp(x: Operand) -> Working:
    return apply(op.EXP, x)
