"""Typed answers, read as they were meant."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from metricbook import InputError

from .arithmetic import LONGEST, SIGNS, read_arithmetic

LONGEST_NUMBER = 60  # characters

_SIGNS = SIGNS | str.maketrans("’", "'")
_NUMBER = r"[=≈~]? ?([+-]?) ?([^/%]+?)(?: ?/ ?([^/%]+?))? ?(%?)"
_CURRENCY = r"^[€$£] ?| ?([€$£]|euros?)$"
_DECIMAL = r"([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]{1,2})?"
_GROUPED = (
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[ ,.'])[0-9]{3}(?:(?P=mark)[0-9]{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<decimals>[0-9]+))?"
)


def read_number(text: str) -> tuple[Fraction, ...]:
    """Every value that a number or arithmetic can fairly mean: two for the likes of 1,150."""
    return plain_number(text) or (Fraction(read_arithmetic(text).value),)


def plain_number(text: str) -> tuple[Fraction, ...]:
    """The values of a decimal, a fraction, a percentage or a price. Empty for anything else."""
    cleaned = re.sub(_CURRENCY, "", _cleaned(text), count=1)
    # Normalising would turn 3² into 32 and 1½ into 11/2.
    misleading = len(text.strip()) > 1 and any(unicodedata.category(c) == "No" for c in text)
    if not misleading and (match := re.fullmatch(_NUMBER, cleaned)):
        sign, top, bottom, percent = match.groups()
        factor = Fraction(-1 if sign == "-" else 1, 100 if percent else 1)
        tops, bottoms = _readings(top), _readings(bottom or "1")
        if tops and bottoms and len(text) > LONGEST_NUMBER:
            raise InputError(
                f"That has {len(text)} characters; a number may have {LONGEST_NUMBER}."
            )
        if tops and 0 in bottoms:
            raise InputError(f"{text.strip()!r} divides by zero.")
        if tops and bottoms:
            return tuple(dict.fromkeys(factor * a / b for a in tops for b in bottoms))
    return ()


def read_letters(text: str) -> str | None:
    """The letters in "b", "(B)", "a, c" or "A and C", sorted. None if it is not letters."""
    letters = re.sub(r"\band\b|[ ,;&+/().]", "", _cleaned(text)).upper()
    return "".join(sorted(letters)) if re.fullmatch("[A-Z]+", letters) else None


def read_parts(answer: str | Sequence[str], count: int) -> list[str]:
    """An answer for each of `count` parts, from a list or from "0.6; 0.75; -". A dash is blank."""
    answers = (answer if isinstance(answer, str) else ";".join(answer)).split(";")
    if len(answers) != count:
        raise InputError(
            f"This question has {count} parts, so it takes {count} answers, not {len(answers)}. "
            "Give a dash for a blank."
        )
    return ["" if text.strip().translate(_SIGNS) == "-" else text.strip() for text in answers]


def _cleaned(text: str) -> str:
    if len(text) > LONGEST:
        raise InputError(f"That answer has {len(text)} characters; the limit is {LONGEST}.")
    if not text.strip():
        raise InputError("The answer is empty.")
    return " ".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).lower().split())


def _readings(digits: str) -> list[Fraction]:
    """A lone point is always a decimal point. A lone comma may be that, or mark thousands."""
    plain = [Fraction(digits.replace(",", "."))] if re.fullmatch(_DECIMAL, digits) else []
    grouped = re.fullmatch(_GROUPED, digits)
    if not grouped or (plain and "." in digits):
        return plain
    whole = grouped["whole"].replace(grouped["mark"], "")
    return [Fraction(f"{whole}.{grouped['decimals'] or 0}"), *plain]
