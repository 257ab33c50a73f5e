"""Which way a run's numbers point: ranks are best when lowest, and scores when highest."""

from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from metricbook.metrics.inputs import InputError

from ..tables.numbers import as_number
from .lines import RunFile
from .listing import Listing, Number

THIRD_COLUMNS = ("rank", "score")
SETTLE = "--third-column rank if the lowest is best, or --third-column score if the highest is"
SAMPLE = 1000  # lines


class RankOrScoreError(InputError):
    """A run's third column could be read either way, and the two orders are opposite."""


class Run(NamedTuple):
    scores: Listing[float]
    backwards: bool  # whether the file's own ranks put the lowest scores first
    notes: tuple[str, ...] = ()


def by_third_column(file: RunFile, listing: Listing[float], third: str) -> Run:
    """A run with one number for each result. Ranks are negated, so that the best is the highest.

    Unless `third` says which they are, the numbers must leave no doubt.
    """
    numbers, notes = listing.numbers(), []
    like_ranks = all(map(_could_be_ranks, numbers))
    steps = (b - a for each in numbers for a, b in pairwise(each))
    rising = _only_rise(list(islice(steps, SAMPLE)))  # as distances do
    said = f"The third column of {file.path}"
    if third == "rank" and not (like_ranks or rising):
        raise InputError(f"{said} has fractions or negative numbers, so it cannot hold ranks.")
    if not third and counts_up(listing):
        third = "rank"
        notes.append(
            f"{said} counts up for each query, so it was read as ranks, with the lowest best. "
            "If it holds scores, say so with --third-column score."
        )
    elif not third and (like_ranks or rising):
        raise RankOrScoreError(f"{said} could hold ranks or scores. Say which, with {SETTLE}.")
    elif not third:
        notes.append(f"{said} was read as scores, since it has fractions or negative numbers.")
    if third == "rank":
        listing.negate()
    return Run(listing, rising and third != "rank", tuple(notes))


def _could_be_ranks(numbers: Sequence[float]) -> bool:
    """Results that tie may share a rank such as 2.5. No one result can have 0.5 as its rank."""
    return numbers.count(0.5) != 1 and not any(each % 0.5 > 0 or each < 0 for each in numbers)


def counts_up(listing: Listing[Number]) -> bool:
    """Whether every query's numbers go 1, 2, 3 and so on, or every query's go 0, 1, 2."""
    numbers = listing.numbers()
    first = int(numbers[0][0] != 0)
    return all(each.tolist() == list(range(first, first + len(each))) for each in numbers)


def is_backwards(file: RunFile) -> bool:
    """Whether, in the first lines, scores rise with the rank and never fall, as distances do."""
    rows = sorted(
        (fields[0], int(fields[3]), score)
        for _, fields in islice(file.records(), SAMPLE)
        if len(fields) > 4  # a header may be shorter
        if fields[3].isdecimal() and len(fields[3]) < 10 and (score := as_number(fields[4]))
    )
    return _only_rise([b[2] - a[2] for a, b in pairwise(rows) if a[0] == b[0] and a[1] < b[1]])


def _only_rise(steps: list[float]) -> bool:
    return any(step > 0 for step in steps) and not any(step < 0 for step in steps)
