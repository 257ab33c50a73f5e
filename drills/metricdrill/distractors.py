"""Choosing three real mistakes among which the key does not stand out.

Real mistakes leak: precision and recall always bracket F1. So where the key will hide is drawn
first, as if it were any one of the four options, and then mistakes are found to fit.
"""

from collections.abc import Sequence
from itertools import combinations, islice, pairwise, product
from typing import NamedTuple

from metricbook.working import Working

from .dice import Dice
from .mistakes import Slip
from .scales import APART, Scale

OPTIONS = 4
LINEUPS = 10  # sets of options compared, at most


class Hiding(NamedTuple):
    """Where the key is to sit. The rank is a must; the rest are met as far as the numbers allow."""

    rank: int  # how many options are smaller
    in_closest_pair: bool
    nearest_the_mean: bool


def hiding_place(dice: Dice) -> Hiding:
    rank = dice.between(0, OPTIONS - 1)
    inner = 0 < rank < OPTIONS - 1
    return Hiding(rank, dice.chance(0.5), inner and dice.chance(0.5))


def ticks(number: Working, scale: Scale) -> int:
    """A number as printed, without its point: 0.667 is 667."""
    top, bottom = number.value.as_integer_ratio()
    size: int = (2 * abs(top) * 10**scale.shown + bottom) // (2 * bottom)
    return -size if top < 0 else size


def gap(scale: Scale) -> int:
    """The ticks by which two numbers must differ, and more, to be told apart."""
    return int(APART * 10 ** (scale.shown - scale.places))


def distractors(
    dice: Dice, key: int, slips: Sequence[tuple[int, Slip]], scale: Scale, hiding: Hiding
) -> list[Slip] | None:
    """The slips that best hide the key, or None if none give it its rank. Sizes are in ticks."""
    one, apart = 10**scale.shown, gap(scale)

    def fair(lineup: tuple[int, ...]) -> bool:
        """Clearly apart, and with no two that add up to 1."""
        sums = map(sum, combinations(lineup, 2)) if scale.high == 1 else ()
        return all(b - a > apart for a, b in pairwise(lineup)) and all(
            abs(both - one) > 1 for both in sums
        )

    # Where two mistakes give one number, the one listed first names it.
    possible = {n: slip for n, slip in reversed(slips) if scale.low <= n / one <= scale.high}
    sizes = sorted(possible)
    below = combinations([n for n in sizes if n < key], hiding.rank)
    above = combinations([n for n in sizes if n > key], OPTIONS - 1 - hiding.rank)
    lineups = dice.shuffled((*smaller, key, *larger) for smaller, larger in product(below, above))
    exposures = {}
    for lineup in islice(filter(fair, lineups), LINEUPS):
        exposures[lineup] = _exposure(lineup, hiding)
        if not exposures[lineup]:
            break
    if not exposures:
        return None
    return [possible[n] for n in min(exposures, key=exposures.__getitem__) if n != key]


def _exposure(lineup: tuple[int, ...], hiding: Hiding) -> int:
    """How many cues are not as drawn, counting a key that is the one round or unround number."""
    rank, total = hiding.rank, sum(lineup)
    gaps = [b - a for a, b in pairwise(lineup)]
    in_closest_pair = gaps.index(min(gaps)) in (rank - 1, rank)
    nearest_the_mean = min(lineup, key=lambda n: abs(n * OPTIONS - total)) == lineup[rank]
    zeros = [len(str(n)) - len(str(n).rstrip("0")) for n in lineup]
    return (
        2 * (in_closest_pair != hiding.in_closest_pair)
        + 2 * (nearest_the_mean != hiding.nearest_the_mean)
        + (zeros.count(zeros[rank]) == 1)
    )
