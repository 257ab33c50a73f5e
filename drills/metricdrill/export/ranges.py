"""The drill's marking of a typed number, as the ranges that an LMS can test."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from ..questions import markup
from ..questions.marking import NO_MATCH, Verdict, mark
from ..questions.mistake import Slip
from ..questions.question import NumericQuestion, Option, SingleQuestion
from . import content

PLACES = 6
OTHERWISE = markup.paragraph(NO_MATCH)


class Range(NamedTuple):
    """The numbers within `margin` of `centre`, and the HTML to show someone who types one."""

    centre: Decimal
    margin: Decimal
    feedback: str


def key(question: SingleQuestion) -> Range:
    assert isinstance(question, NumericQuestion)
    value, margin, *_ = question.numbers[0]
    return _range(value - margin, value + margin, markup.paragraph(question.reason))


def wrong(question: SingleQuestion) -> list[Range]:
    """The wrong numbers that the drill can explain. To be tested after the key, and in order."""
    assert isinstance(question, NumericQuestion)
    # Where two mistakes give one number, the first names it. The rounding lets two roots agree.
    slips = {round(v, 12): (margin, s) for v, margin, s, _ in reversed(question.numbers) if s}
    values = sorted(slips)
    lows = [value - slips[value][0] for value in values]
    highs = [value + slips[value][0] for value in values]
    # An LMS takes the first range that fits and the drill the nearest, so overlaps are split.
    for i in range(len(values) - 1):
        if highs[i] > lows[i + 1]:
            halfway = (values[i] + values[i + 1]) / 2
            highs[i] = lows[i + 1] = min(max(halfway, lows[i + 1]), highs[i])
    found = [
        _range(low, high, _diagnosis(question, slips[value][1]))
        for value, low, high in zip(values, lows, highs, strict=True)
    ]
    if verdict := too_coarse(question):
        found.append(Range(Decimal(verdict.answer), Decimal(0), markup.paragraph(verdict.feedback)))
    return found


def too_coarse(question: NumericQuestion) -> Verdict | None:
    """The verdict on the key with a decimal too few, unless that is right or a known mistake."""
    if not question.scale.places:
        return None
    verdict = mark(question, f"{question.working:.{question.scale.places - 1}f}")
    return verdict if verdict.nearly else None


def _diagnosis(question: NumericQuestion, slip: Slip) -> str:
    return content.feedback(question, Option("", False, slip.mistake.feedback, *slip))


def _range(low: Fraction, high: Fraction, feedback: str) -> Range:
    """Rounded outwards, so that no number which the drill takes is left out."""
    one = 10**PLACES
    centre = round((low + high) / 2 * one)
    margin = math.ceil(max(high * one - centre, centre - low * one))
    return Range(Decimal(centre) / one, Decimal(margin) / one, feedback)
