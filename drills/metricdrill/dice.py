"""Random choices that come out the same on every machine and every version of Python.

Python promises that only of `Random.random()`, so everything here is built on that one method.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")

SEEDS = 1_000_000  # per template


class Dice:
    """A generator of its own, named by a seed."""

    def __init__(self, seed: int | str) -> None:
        self._random = Random(str(seed)).random

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def between(self, low: int, high: int, step: int = 1) -> int:
        """One of low, low + step, ... up to and including high."""
        return low + step * int(self._random() * ((high - low) // step + 1))

    def seed(self) -> int:
        """The seed of one question, or of one draw."""
        return self.between(0, SEEDS - 1)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self._random() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        return self.shuffled(items)[:count]


def fresh_seed() -> int:
    """A seed for someone who gave none, short enough to type again."""
    return Dice(Random().getrandbits(64)).between(1, 999_999)
