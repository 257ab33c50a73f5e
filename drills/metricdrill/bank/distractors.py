"""Choosing three real mistakes among which the key does not stand out.

Real mistakes leak: precision and recall always bracket F1. So where the key will hide is drawn
first, as if it were any one of the four options, and then mistakes are found to fit.
"""

from collections.abc import Sequence
from itertools import combinations, islice, pairwise, product
from operator import ne
from typing import NamedTuple

from metricbook.working import Working

from ..questions.mistake import Slip
from ..questions.scales import APART, Scale
from .dice import Dice

OPTIONS = 4
LINEUPS = 8  # sets of options compared, at most
INSIST = 0.8  # the chance of asking for new numbers when a cue points to the key
ORDINARY = (0.5, 0.7)  # values that look like an answer, where many slips look extreme
NEAR = 0.3  # a key further than this from such a value does not look ordinary


class Spacing(NamedTuple):
    """What the gaps between the options suggest to someone who does no arithmetic."""

    in_closest_pair: bool
    loneliest: bool  # no option is further than the key from its nearest neighbour
    wider_below: bool  # this decides which is nearest to the mean, and which is furthest


class KeyPlace(NamedTuple):
    """Where the key is to sit. The rank is a must; the rest are met as far as the numbers allow."""

    rank: int  # how many options are smaller
    spacing: Spacing
    ordinary: bool  # whether it may be the option nearest to an ordinary value


def draw_key_place(dice: Dice) -> KeyPlace:
    """The options' spacing is drawn apart from the key's rank, so it says nothing of the key."""
    rank, gaps = dice.between(0, OPTIONS - 1), dice.shuffled(range(OPTIONS - 1))
    return KeyPlace(rank, _spacing(gaps, rank), dice.chance(1 / OPTIONS))


def _spacing(gaps: list[int], rank: int) -> Spacing:
    room = [gaps[0], *map(min, pairwise(gaps)), gaps[-1]]
    return Spacing(room[rank] == min(room), room[rank] == max(room), gaps[0] > gaps[-1])


def in_last_places(number: Working, scale: Scale) -> int:
    """A number as printed, without its point: 0.667 is 667."""
    top, bottom = number.value.as_integer_ratio()
    size: int = (2 * abs(top) * 10**scale.shown + bottom) // (2 * bottom)
    return -size if top < 0 else size


def gap(scale: Scale) -> int:
    """The last places by which two numbers must differ, and more, to be told apart."""
    return int(APART * 10 ** (scale.shown - scale.places))


def distractors(
    dice: Dice, key: int, slips: Sequence[tuple[int, Slip]], scale: Scale, place: KeyPlace
) -> list[Slip] | None:
    """The slips that best hide the key, or None to draw new numbers. Sizes are in last places."""
    one, apart = 10**scale.shown, gap(scale)

    def fair(lineup: tuple[int, ...]) -> bool:
        """Clearly apart, and with no two that add up to 1."""
        if min(_gaps(lineup)) <= apart:
            return False
        return scale.high != 1 or all(abs(a + b - one) > 1 for a, b in combinations(lineup, 2))

    beside = [v * one for v in ORDINARY if abs(key / one - v) < NEAR and not place.ordinary]

    def too_ordinary(lineup: tuple[int, ...]) -> bool:
        return any(abs(key - value) == min(abs(n - value) for n in lineup) for value in beside)

    # Where two mistakes give one number, the one listed first names it.
    possible = {n: slip for n, slip in reversed(slips) if scale.low <= n / one <= scale.high}
    sizes = sorted(n for n in possible if abs(n - key) > apart)
    below = combinations([n for n in sizes if n < key], place.rank)
    above = combinations([n for n in sizes if n > key], OPTIONS - 1 - place.rank)
    lineups = dice.shuffled((*smaller, key, *larger) for smaller, larger in product(below, above))
    exposures = {}
    for lineup in islice(filter(fair, lineups), LINEUPS):
        exposures[lineup] = _exposure(lineup, place) + 5 * too_ordinary(lineup)
        if not exposures[lineup]:
            break
    if not exposures:
        return None
    best = min(exposures, key=exposures.__getitem__)
    # A near miss often sits beside a key at either end, and would point to it.
    at_an_end = key in (best[0], best[-1])
    crowded = _spacing(_gaps(best), place.rank).in_closest_pair
    betrayed = at_an_end and crowded and not place.spacing.in_closest_pair
    if (betrayed or too_ordinary(best)) and dice.chance(INSIST):
        return None
    return [possible[n] for n in best if n != key]


def _gaps(lineup: tuple[int, ...]) -> list[int]:
    return [b - a for a, b in pairwise(lineup)]


def _exposure(lineup: tuple[int, ...], place: KeyPlace) -> int:
    """How many cues are not as drawn, and how many options are more or less round than the key."""
    astray = sum(map(ne, _spacing(_gaps(lineup), place.rank), place.spacing))
    zeros = [len(str(n)) - len(str(n).rstrip("0")) for n in lineup]
    return 2 * astray + OPTIONS - zeros.count(zeros[place.rank])
