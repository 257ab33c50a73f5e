"""Which way a run's numbers point: ranks are best when lowest, and scores when highest."""

from itertools import islice, pairwise
from typing import NamedTuple

from metricbook.metrics.inputs import InputError

from .lines import Lines
from .listing import Listing, Number
from .values import as_number

THIRD_COLUMNS = ("rank", "score")
SETTLE = "--third-column rank if 1 is best, or --third-column score if the highest is"
SAMPLE = 1000  # lines


class RankOrScoreError(InputError):
    """A run's third column could be read either way, and the two orders are opposite."""


class Run(NamedTuple):
    scores: Listing[float]
    backwards: bool  # whether the file's own ranks put the lowest scores first
    notes: tuple[str, ...] = ()


def by_third_column(file: Lines, listing: Listing[float], third: str) -> Run:
    """A run with one number for each result. Ranks are negated, so that the best is the highest."""
    numbers, notes = listing.numbers(), []
    whole = not any(number % 1 > 0 or number < 0 for each in numbers for number in each)
    said = f"The third column of {file.path}"
    if third == "rank" and not whole:
        raise InputError(f"{said} has fractions or negative numbers, so it cannot hold ranks.")
    if not third and not whole:
        notes.append(f"{said} was read as scores, since it has fractions or negative numbers.")
    elif not third and counts_up(listing):
        third = "rank"
        notes.append(
            f"{said} counts up for each query, so it was read as ranks, with the lowest best. "
            "If it holds scores, say so with --third-column score."
        )
    elif not third:
        raise RankOrScoreError(f"{said} could hold ranks or scores. Say which, with {SETTLE}.")
    if third == "rank":
        listing.negate()
        return Run(listing, False, tuple(notes))
    steps = (b - a for each in numbers for a, b in pairwise(each))
    return Run(listing, _only_rise(list(islice(steps, SAMPLE))), tuple(notes))


def counts_up(listing: Listing[Number]) -> bool:
    """Whether every query's numbers go 1, 2, 3 and so on, or every query's go 0, 1, 2."""
    numbers = listing.numbers()
    first = int(numbers[0][0] != 0)
    return all(each.tolist() == list(range(first, first + len(each))) for each in numbers)


def is_backwards(file: Lines) -> bool:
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
