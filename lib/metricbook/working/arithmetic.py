"""Operators on numbers that stay exact until a root or a logarithm forces a float.

So a float is always an approximation, and nan always means undefined.
"""

import math
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import Any, NamedTuple, SupportsFloat

Value = int | Fraction | float


def as_typed(number: SupportsFloat) -> Value:
    """The number that was meant: 0.1 is one tenth, not the nearest binary float."""
    if type(number) is int or type(number) is Fraction:
        return number
    if isinstance(number, Integral):
        return int(number)
    if isinstance(number, Fraction):
        return number
    if not math.isfinite(number := float(number)):
        return number
    numerator, denominator = Decimal(repr(number)).as_integer_ratio()
    return numerator if denominator == 1 else Fraction(numerator, denominator)


def as_float(value: Value) -> float:
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def is_exact(value: Value) -> bool:
    return not isinstance(value, float)


def is_finite(value: Value) -> bool:
    return is_exact(value) or math.isfinite(value)


def _multiply(a: Value, b: Value) -> Value:
    product = a * b
    return 0 if product == 0 and any(is_exact(x) and x == 0 for x in (a, b)) else product


def _divide(a: Value, b: Value) -> Value:
    if b == 0:
        return math.nan
    if isinstance(a, int) and isinstance(b, int):
        return Fraction(a, b) if a else 0
    if is_exact(a) and (a == 0 if is_finite(b) else b == b):  # 0 / x and x / ∞ are exactly 0
        return 0
    return a / b


def _power(base: Value, exponent: Value) -> Value:
    if base != base or exponent != exponent:  # Python has nan ** 0 == 1
        return math.nan
    if isinstance(exponent, int) and exponent < 0:
        return _divide(1, base**-exponent)
    if is_exact(base) and base in (0, 1) and exponent > 0:
        return base
    result = base**exponent
    return math.nan if isinstance(result, complex) else result


def _square(x: Value) -> Value:
    return x * x


def _sqrt(x: Value) -> Value:
    if not x >= 0:
        return math.nan
    if isinstance(x, float):
        return math.sqrt(x)
    root = Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator))
    return root if root**2 == x else math.sqrt(as_float(x))


def _ln(x: Value) -> Value:
    if not x > 0:
        return -math.inf if x == 0 else math.nan
    if is_exact(x) and x == 1:
        return 0
    return math.log1p(x - 1) if 0.5 < x < 2 else math.log(x)


def _log2(x: Value) -> Value:
    if isinstance(x, int) and x > 0 and x.bit_count() == 1:
        return x.bit_length() - 1
    return math.log2(x) if x > 0 else _ln(x)


def _exp(x: Value) -> Value:
    if is_exact(x) and x == 0:
        return 1
    try:
        return math.exp(x)
    except OverflowError:
        return math.inf


class Operator(NamedTuple):
    """An operation on single numbers, and the name of NumPy's function for long columns."""

    apply: Callable[..., Any]
    numpy: str


SAME = Operator(operator.pos, "positive")
ADD = Operator(operator.add, "add")
SUBTRACT = Operator(operator.sub, "subtract")
MULTIPLY = Operator(_multiply, "multiply")
DIVIDE = Operator(_divide, "divide")
POWER = Operator(_power, "power")
SQUARE = Operator(_square, "square")
NEGATE = Operator(operator.neg, "negative")
ABS = Operator(abs, "absolute")
SQRT = Operator(_sqrt, "sqrt")
LN = Operator(_ln, "log")
LOG2 = Operator(_log2, "log2")
EXP = Operator(_exp, "exp")

# These two reduce a whole column to one number.
SUM = Operator(sum, "add")
MAX = Operator(max, "maximum")
