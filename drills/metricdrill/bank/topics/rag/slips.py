"""Mistakes with a percentile."""

import math
from collections.abc import Sequence
from fractions import Fraction

from metricbook.working import Value, Working, column, given, mean
from metricdrill.questions.mistake import Slips

from ...catalogue import slip


def of_percentile(key: Working, ordered: Sequence[Value], average: Working) -> Slips:
    name, n, p, rank = key.name, len(ordered), key.part("p").value, int(key.part("rank"))

    def at(place: int) -> Working:
        return given(f"value at rank {place}", ordered[place - 1] if 0 < place <= n else math.nan)

    place = given("position", Fraction(p) * (n - 1) / 100 + 1)
    between = at(int(place)) + (place - int(place)) * (at(int(place) + 1) - at(int(place)))
    slips = [
        slip("mean-for-percentile", average, "mean"),
        slip("median-for-percentile", given("median", ordered[(n - 1) // 2]), name),
        slip("maximum-for-percentile", at(n), "largest value"),
    ]
    extra_slips = [
        slip("percentile-rank-off", at(rank + 1), name),
        slip("percentile-rank-off", at(rank - 1), name),
        slip("percentile-interpolated", between, name),
        slip("percentile-of-maximum", given("p", p) / 100 * at(n), name),
        slip("percentile-tail-mean", mean(column("value", ordered[rank:])), name),
    ]
    return slips, extra_slips
