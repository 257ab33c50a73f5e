"""The library's ranking metrics as bare values, since a working for every query is slow to build.

Each has its namesake's arguments and, as the tests require, its value: the same fraction where
that is cheap, and nan where it is undefined.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable
from fractions import Fraction

from metricbook.metrics import ranking
from metricbook.metrics.inputs import SHORT, InputError, one_of
from metricbook.slices import Function
from metricbook.working import Value

from .query import Query


def precision_at(query: Query, k: int) -> Value:
    return Fraction(bisect_right(query.hits, k), k)


def recall_at(query: Query, k: int) -> Value:
    return Fraction(bisect_right(query.hits, k), query.relevant) if query.relevant else math.nan


def success_at(query: Query, k: int) -> Value:
    return min(bisect_right(query.hits, k), 1)


def reciprocal_rank(query: Query) -> Value:
    return Fraction(1, query.hits[0]) if query.hits else 0


def r_precision(query: Query) -> Value:
    return recall_at(query, query.relevant)


def average_precision(query: Query, k: int | None = None) -> Value:
    if not query.relevant:
        return math.nan
    hits = query.hits if k is None else query.hits[: bisect_right(query.hits, k)]
    if hits and hits[-1] > SHORT:  # the common denominator would run to thousands of digits
        return math.fsum(found / rank for found, rank in enumerate(hits, 1)) / query.relevant
    top, bottom = 0, 1
    for found, rank in enumerate(hits, 1):
        top, bottom = top * rank + found * bottom, bottom * rank
    return Fraction(top, bottom * query.relevant)


def dcg(query: Query, k: int | None = None, gain: str = "linear") -> Value:
    found = query.found if k is None else query.found[: bisect_right(query.found, (k, math.inf))]
    return _discounted(found, gain)


def ndcg(query: Query, k: int | None = None, gain: str = "linear") -> Value:
    best = _discounted(enumerate(query.ideal[:k], 1), gain)
    return dcg(query, k, gain) / best if best else math.nan


def _discounted(graded: Iterable[tuple[int, int]], gain: str) -> float:
    if gain != "linear":
        one_of("gain", gain, ("linear", "exponential"))
        graded = [(rank, _exponential(grade)) for rank, grade in graded]
    return sum((worth / math.log2(rank + 1) for rank, worth in graded), 0.0)


def _exponential(grade: int) -> int:
    if grade > ranking.TOP_GRADE:
        raise InputError(f"Exponential gain takes grades up to {ranking.TOP_GRADE}. Leave it out.")
    return (1 << grade) - 1


QUICK: dict[Function, Callable[..., Value]] = {
    ranking.precision_at: precision_at,
    ranking.recall_at: recall_at,
    ranking.success_at: success_at,
    ranking.reciprocal_rank: reciprocal_rank,
    ranking.r_precision: r_precision,
    ranking.average_precision: average_precision,
    ranking.dcg: dcg,
    ranking.ndcg: ndcg,
}
