"""Random choices that come out the same on every machine and every version of Python.

Python promises that only of `Random.random()`, so everything here is built on that one method.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")

SEEDS = 1_000_000  # for each skill
FORM_SEEDS = 1000  # seeds that end in the same three digits give questions of the same form


class Dice:
    """A generator of its own, named by a seed. The choices of `form` can have a seed apart."""

    def __init__(self, seed: int | str, form: int | str | None = None) -> None:
        self._random = Random(str(seed)).random
        self._form = seed if form is None else form
        self._chosen: dict[str, float] = {}

    def form(self, name: str, items: Sequence[T]) -> T:
        """A choice of layout, size or metric, which stays the same when numbers are drawn again."""
        if name not in self._chosen:
            self._chosen[name] = Random(f"{self._form} {name}").random()
        return items[int(self._chosen[name] * len(items))]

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
