"""The marking of typed numbers, as tables in which the practice page looks a number up.

A line of a table is a centre, a margin and a result. The first line that holds the number decides.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from metricbook.working.rounding import PLACES, decimals, numeral, round_half_up

from ..questions.marking import AS_A_SHARE, Verdict
from ..questions.question import NumericQuestion
from ..questions.steps.derive import Step
from ..questions.steps.marking import Written, following, is_coarse, places_needed, rounds_to
from ..questions.steps.quantities import Quantity
from . import ranges

Line = tuple[float, float, int]
WRONG, RIGHT, COARSE = range(3)


def typed(question: NumericQuestion) -> Iterator[tuple[float, float, Verdict]]:
    """The key comes first. Of two slips that hold a number, the page takes the nearer."""
    key, near, *_ = question.numbers[0]
    yield _short(key), _short(near), Verdict(question, "0", True, question.reason)
    if question.in_percent:
        as_a_share = Verdict(question, "0", False, AS_A_SHARE, nearly=True)
        yield _short(key / 100), _short(near / 100), as_a_share
    for value, margin, slip, _ in question.numbers:
        if slip:
            verdict = Verdict(question, "0", False, slip.mistake.feedback, *slip)
            yield _short(value), _short(margin), verdict
    if coarse := ranges.too_coarse(question):
        yield float(coarse.answer), 0, coarse


def cell(each: Quantity, before: Sequence[Step], places: int | None) -> list[Line]:
    """One number of a step. It may follow from earlier steps as shown, or at their coarsest."""
    exact = float(each.value)
    ways = _written(before, _as_shown), _written(before, _coarsest)
    values = {round(v, 12) for way in ways for v in following(each, way) if math.isfinite(v)}

    def result(number: float) -> int:
        if any(rounds_to(value, number, places) for value in values):
            return RIGHT
        return COARSE if is_coarse(exact, number) else WRONG

    return _table(sorted(values), result)


def near(value: float) -> list[Line]:
    """The numbers that are this one, rounded as a step may be."""
    finite = [value] if math.isfinite(value) else []
    return _table(finite, lambda number: RIGHT if rounds_to(value, number, None) else WRONG)


def _table(values: Sequence[float], result: Callable[[float], int]) -> list[Line]:
    """A number with few decimals is judged by how many it has, so each has its own line."""
    bands, short = [], set()
    for value in values:
        most = decimals(value, PLACES)
        bands.append((_short(value), _short(0.999 * 10.0**-most), RIGHT))
        for unit in (10**places for places in range(most + 1)):
            short |= {math.floor(value * unit) / unit, math.ceil(value * unit) / unit}
    points = [
        (_short(number), 0, found)
        for number in sorted(short)
        if (found := result(number)) != any(abs(number - c) <= margin for c, margin, _ in bands)
    ]
    return [*points, *dict.fromkeys(bands)]


def _written(steps: Sequence[Step], rounded: Callable[[Quantity], float]) -> list[Written]:
    return [{each: rounded(each) for each in step.quantities} for step in steps]


def _as_shown(each: Quantity) -> float:
    return float(numeral(each.value).value)


def _coarsest(each: Quantity) -> float:
    return float(round_half_up(each.value, places_needed(float(each.value))))


def _short(number: float | Fraction) -> float:
    return int(number) if number == int(number) else round(float(number), 10)
