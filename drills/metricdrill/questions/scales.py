"""The range of a numeric answer, the precision asked for, and how near is near enough."""

import math
from fractions import Fraction
from typing import NamedTuple

from metricbook.messages import how_many
from metricbook.working import Value, Working
from metricbook.working.rounding import round_half_up
from metricbook.working.rows import length, row


class Scale(NamedTuple):
    """Possible values run from `low` to `high`. Answers need `places`; options show `shown`."""

    low: float
    high: float
    places: int
    shown: int

    @property
    def unit(self) -> Fraction:
        """One in the last place that is asked for."""
        return Fraction(1, 10**self.places)

    @property
    def instruction(self) -> str:
        if self.places == 0:
            return "Give a whole number."
        return f"Give at least {how_many(self.places, 'decimal place')}."

    def text(self, number: Working) -> str:
        return f"{number:.{self.shown}f}".replace("-", "−")


SHARE = Scale(0, 1, places=2, shown=3)
FINE_SHARE = Scale(0, 1, places=3, shown=3)  # for a share that lies close to 0 or 1
AT_MOST_ONE = Scale(-math.inf, 1, places=2, shown=3)
SIGNED_SHARE = Scale(-1, 1, places=2, shown=3)
AMOUNT = Scale(0, math.inf, places=1, shown=2)
FINE_AMOUNT = Scale(0, math.inf, places=2, shown=3)
COUNT = Scale(0, math.inf, places=0, shown=0)

# Both are in units of the last place asked for. So a mistake, even rounded, is never marked right.
APART = 2  # options are further apart than this, as is every mistake from a typed key
WIDEST_TOLERANCE = Fraction(3, 2)


def tolerance(working: Working, scale: Scale) -> Fraction:
    """Half a unit for rounding the result, plus the drift from rounding honestly on the way."""
    places = max(scale.places, 2)
    by_hand = _by_hand(working, places, every=False), _by_hand(working, places + 1, every=True)
    truth = Fraction(working.value)
    drift = max((abs(Fraction(v) - truth) for v in by_hand if math.isfinite(v)), default=0)
    return min(scale.unit / 2 + drift, scale.unit * WIDEST_TOLERANCE)


def _by_hand(node: Working, places: int, every: bool) -> Value:
    """The result if each named step and term of a sum, or `every` operation, is rounded."""

    def written_down(part: Working) -> Value:
        value = _by_hand(part, places, every)
        rounded = part.operator and (every or part.name or node.is_total) and math.isfinite(value)
        return Fraction(round_half_up(value, places)) if rounded else value

    if node.operator is None:
        return node.value
    if node.is_total:
        (term,) = node.operands
        operands: list[object] = [[written_down(row(term, i)) for i in range(length(term))]]
    else:
        operands = [written_down(part) for part in node.operands]
    result: Value = node.operator.apply(*operands)
    return result
