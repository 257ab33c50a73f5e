"""A ranking metric's value without its working, since a working for every query is slow to build.

The metric's formula is built once, on a `SampleList`. Each number that is read off that list
remembers how it was read, so any other query's hits can be put through the same formula.
"""

import math
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import repeat
from typing import Any

from metricbook.metrics.ranked_list import Hits, Ranking
from metricbook.working import Value, Working
from metricbook.working.arithmetic import DIVIDE, LOG2, SUM, Operator

EXACT_UP_TO = 1000  # beyond this divisor, a common denominator would run to thousands of digits
IN_FLOATS: dict[Operator, Callable[..., Any]] = {DIVIDE: operator.truediv, LOG2: math.log2}


class ReadNumber(Working):
    """A number or a column of a ranked list, with the function that reads it off any list."""

    reader: Callable[[Hits], Any]


class SampleList(Ranking):
    def read(self, name: str, reader: Callable[[Hits], Any]) -> Working:
        return ReadNumber(**vars(super().read(name, reader)), reader=reader)


def formula_of(node: Working) -> Callable[[Hits], Any]:
    """The arithmetic of `node` as a function of a query's hits."""
    if isinstance(node, ReadNumber):
        return node.reader
    if node.operator is None:
        return lambda _: node.value
    apply, term = node.operator.apply, node.operands[0]
    is_ratio = term.operator is DIVIDE and all(isinstance(x, ReadNumber) for x in term.operands)
    if node.operator is SUM and is_ratio:
        tops, bottoms = map(formula_of, term.operands)
        return lambda hits: _sum_of_ratios(tops(hits), bottoms(hits))
    if node.is_column:
        apply, columns = IN_FLOATS.get(node.operator, apply), list(map(_as_column, node.operands))
        return lambda hits: map(apply, *[column(hits) for column in columns])
    first, last = formula_of(term), formula_of(node.operands[-1])
    if len(node.operands) == 1:
        return lambda hits: apply(first(hits))
    return lambda hits: apply(first(hits), last(hits))


def _as_column(node: Working) -> Callable[[Hits], Iterable[Value]]:
    formula = formula_of(node)
    return formula if node.is_column else lambda hits: repeat(formula(hits))


def _sum_of_ratios(tops: Iterable[int], bottoms: list[int]) -> Value:
    """Exact where that is cheap: one fraction is reduced, and not one for each term."""
    if max(bottoms, default=0) > EXACT_UP_TO:
        return math.fsum(map(operator.truediv, tops, bottoms))
    top, bottom = 0, 1
    for above, below in zip(tops, bottoms, strict=True):
        top, bottom = top * below + above * bottom, bottom * below
    return Fraction(top, bottom)
