"""The drill's marking of a typed number, as the ranges that an LMS can test."""

import math
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from ..questions.marking import NO_MATCH, Verdict, mark
from ..questions.printing import markup
from ..questions.question import Number, NumericQuestion, Option, SingleQuestion
from . import content

PLACES = 6
OTHERWISE = markup.paragraph(NO_MATCH)


class Range(NamedTuple):
    """The numbers within `margin` of `centre`, and the HTML and the grade for typing one."""

    centre: Decimal
    margin: Decimal
    feedback: str
    percent: int = 0


def key(question: SingleQuestion) -> Range:
    assert isinstance(question, NumericQuestion)
    value, margin, *_ = question.numbers[0]
    right = _range(value - margin, value + margin, markup.paragraph(question.reason))
    return right._replace(percent=100)


def in_order(question: SingleQuestion) -> Iterator[Range]:
    """The key, then the wrong numbers that the drill can explain.

    An LMS takes the first range that fits, and the drill the nearest mistake. The two agree if
    narrow ranges come first, and each ends no further than halfway to any that follows it.
    """
    assert isinstance(question, NumericQuestion)
    yield key(question)
    wrong = sorted(_named(question), key=lambda number: number.tolerance)
    for place, (value, margin, slip, _) in enumerate(wrong, 1):
        halfway = [(value + other.value) / 2 for other in wrong[place:]]
        low = max([value - margin, *(point for point in halfway if point < value)])
        high = min([value + margin, *(point for point in halfway if point > value)])
        assert slip
        picked = Option("", False, slip.mistake.feedback, *slip)
        yield _range(low, high, content.feedback(question, picked))
    if verdict := too_coarse(question):
        yield Range(Decimal(verdict.answer), Decimal(0), markup.paragraph(verdict.feedback))


def too_coarse(question: NumericQuestion) -> Verdict | None:
    """The verdict on the key with a decimal too few, unless that is right or a known mistake."""
    if not question.scale.places:
        return None
    verdict = mark(question, f"{question.working:.{question.scale.places - 1}f}")
    return verdict if verdict.nearly else None


def _named(question: NumericQuestion) -> Iterator[Number]:
    """Its slips. Where two give one number, the second is named only if its range is wider."""
    widest: dict[Fraction, Fraction] = {}
    for number in question.numbers[1:]:
        value = round(number.value, 12)  # so that two ways to one root agree
        if number.tolerance > widest.get(value, -1):
            widest[value] = number.tolerance
            yield number._replace(value=value)


def _range(low: Fraction, high: Fraction, feedback: str) -> Range:
    """Rounded outwards, so that no number which the drill takes is left out."""
    one = 10**PLACES
    centre = round((low + high) / 2 * one)
    margin = math.ceil(max(high * one - centre, centre - low * one))
    return Range(Decimal(centre) / one, Decimal(margin) / one, feedback)
