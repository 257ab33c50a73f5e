"""How one number is shown. Rounding is half up, as on paper: 0.625 is 0.63, not Python's 0.62."""

import math
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, SupportsFloat

from .arithmetic import Value, as_float, as_typed, is_exact, is_finite

PLACES = 3
LONGEST_FRACTION = 10_000  # bits; Python refuses to print a whole number of over 4,300 digits

# A working prints the same few numbers over and over. `typed` keeps 0.5 apart from one half.
remembered = lru_cache(maxsize=4096, typed=True)


class Numeral(NamedTuple):
    """A number as printed: its text, what that text is worth, and whether nothing was lost."""

    text: str
    value: Value
    exact: bool


def round_half_up(value: Value, places: int) -> Decimal:
    """Round a finite value to so many decimal places; halves go away from zero."""
    numerator, denominator = as_typed(value).as_integer_ratio()
    top, bottom = abs(numerator) * 10 ** max(places, 0), denominator * 10 ** max(-places, 0)
    digits = (2 * top + bottom) // (2 * bottom)
    return Decimal(f"{-digits if numerator < 0 else digits}e{-places}")


def format_half_up(value: Value, spec: str) -> str:
    """Python's `format`, but `.2f` and `.1%` round half up."""
    if not (spec.endswith(("f", "%")) and "." in spec and is_finite(value)):
        return format(as_float(value), spec)
    numerator, denominator = as_typed(value).as_integer_ratio()
    with localcontext(prec=400, rounding=ROUND_HALF_UP):
        return format(Decimal(numerator) / denominator, spec)


def decimals(value: Value, places: int) -> int:
    """How many decimals to show: `places`, but more for a small value and fewer for a huge one."""
    if value == 0:
        return places
    numerator, denominator = value.as_integer_ratio()
    magnitude = math.floor(math.log10(abs(numerator)) - math.log10(denominator) + 1e-13)
    if magnitude < 0:
        return places - 1 - magnitude
    return places - magnitude if magnitude >= 12 else places


@remembered
def numeral(value: Value, places: int | None = PLACES) -> Numeral:
    """A value to about so many places, or with None in full: as a fraction, if need be."""
    if type(value) is int and 0 <= value < 10**18:
        return Numeral(str(value), value, exact=True)
    if not is_finite(value):
        return Numeral("undefined" if value != value else "∞" if value > 0 else "−∞", value, True)
    if isinstance(value, float):
        rounded = Decimal(repr(value + 0)) if places is None else _rounded(value, places)
        return Numeral(_digits(rounded), Fraction(rounded), exact=False)

    # One more digit is worth it when that is the last: 0.5625 rather than 0.563.
    longest = 20 if places is None else max(places + 1, decimals(value, places))
    if 10**longest % value.denominator == 0 and (places is None or -(10**18) < value < 10**18):
        shortest = next(n for n in range(longest + 1) if 10**n % value.denominator == 0)
        return Numeral(_digits(round_half_up(value, shortest)), as_typed(value), exact=True)
    if places is None and value.denominator.bit_length() > LONGEST_FRACTION:
        places = 20
    if places is None:
        return Numeral(str(value).replace("-", "−"), value, exact=True)
    rounded = _rounded(value, places)
    return Numeral(_digits(rounded), Fraction(rounded), exact=Fraction(rounded) == value)


@remembered
def agrees(attempt: Value, truth: Value, places: int | None) -> bool:
    """Whether `attempt`, read off a calculator, rounds to `truth` as that is printed."""
    if not (is_finite(attempt) and is_finite(truth)):
        return str(attempt) == str(truth)
    if places is None:
        return attempt == truth
    printed = numeral(truth, places)
    digits = decimals(truth, places)
    if is_exact(truth) and printed.value != round_half_up(truth, digits):
        digits = max(digits, places + 1)
    return round_half_up(attempt, digits) == printed.value


def show(number: SupportsFloat, places: int = PLACES) -> str:
    """A number or a working's result, in the digits that the working would print."""
    value = getattr(number, "value", None)
    return numeral(as_typed(number) if value is None else value, places).text


def _rounded(value: Value, places: int) -> Decimal:
    return round_half_up(value, decimals(value, places))


def _digits(number: Decimal) -> str:
    """Plain digits where they are readable, else a calculator's 1.5e-9."""
    plain = number.adjusted() >= -6 and int(number.as_tuple().exponent) <= 0
    text = format(number, "f" if plain or not number else "e").replace("e+", "e")
    return "−" + text[1:] if text.startswith("-") else text
