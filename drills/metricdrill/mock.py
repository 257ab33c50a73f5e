"""The questions of a mock exam."""

from collections.abc import Iterable
from itertools import zip_longest
from math import ceil

from . import bank
from .dice import Dice
from .question import Question

SECONDS_EACH = 60


def paper(n: int, topics: Iterable[str] = (), *, seed: int, typed: bool = False) -> list[Question]:
    """The same number from each topic, give or take one. Others fill in for one that runs out."""
    dice = Dice(f"mock-{seed}")
    names = dice.shuffled(dict.fromkeys(s.topic for s in bank.templates(topics, typed=typed)))
    seeds = {name: dice.seed() for name in names}
    share = ceil(n / len(names))
    while True:
        decks = [bank.draw(share, name, seed=seeds[name], typed=typed) for name in names]
        dealt = [question for turn in zip_longest(*decks) for question in turn if question]
        if len(dealt) >= n or all(len(deck) < share for deck in decks):
            return dice.shuffled(dealt[:n])
        share *= 2
