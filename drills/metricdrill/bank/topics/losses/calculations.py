"""Cross-entropy, perplexity and the Brier score, with the logarithms given."""

from collections.abc import Iterable
from fractions import Fraction
from math import log
from typing import NamedTuple

import metricbook as mb
from metricbook.working import Table, column, log2, mean, show, step
from metricdrill.questions.question import Block
from metricdrill.questions.scales import AMOUNT, FINE_AMOUNT, FINE_SHARE

from ...calculation import Problem, calculation, with_setting
from ...dice import Dice
from ..multiclass.calculations import SORTERS
from ..stem_tables import numbered, table, yes_or_no
from . import slips as wrong

# The model, what it gives a probability of, what a column is, and the outcome.
FORECASTERS = (
    ("A weather model", "it will rain", "day", "rained"),
    ("A churn model", "a customer will leave", "customer", "left"),
    ("An airline's model", "a flight will be late", "flight", "late"),
    ("A spam filter", "an email is spam", "email", "spam"),
    ("A football model", "the home team will win", "match", "won"),
    ("A clinic's model", "a patient will attend", "patient", "attended"),
    ("A code assistant", "its patch will pass the tests", "patch", "passed"),
    ("A rating model", "a reader will like an answer", "answer", "liked"),
)
READINGS = (
    "A language model reads a phrase that it has not seen before.",
    "A code model reads a line of code from a test set.",
    "A translation model reads a short reference translation.",
    "A phone keyboard's model reads a short message.",
)


def reading(dice: Dice, odds: list[int]) -> list[Block]:
    """The story of a model that gave each token a probability of one in so many."""
    return [
        f"{dice.pick(READINGS)} The table shows the probability that it gave to each token, "
        "before it saw that token.",
        numbered("token", {"probability": [f"1/{x}" for x in odds]}),
    ]


def logarithms(numbers: Iterable[float]) -> Table:
    xs = sorted(set(numbers))
    return table(("x", *xs), ("ln x", *(f"{log(x):.3f}".replace("-", "−") for x in xs)))


class Probabilities(NamedTuple):
    outcomes: list[int]
    to_truth: list[int]  # the probability given to what happened, in tenths

    @property
    def probabilities(self) -> list[Fraction]:
        """Of the outcome 1."""
        return [Fraction(p if y else 10 - p, 10) for y, p in zip(*self, strict=True)]

    def table(self, label: str, outcome: str) -> Table:
        said = map(float, self.probabilities)
        return numbered(label, {"probability": said, outcome: yes_or_no(self.outcomes)})


def forecasts(dice: Dice, sizes: tuple[int, int]) -> tuple[list[Block], Probabilities]:
    """Both outcomes occur, and the model is more often right than wrong."""
    n = dice.form("rows", sizes)
    system, event, label, outcome = dice.pick(FORECASTERS)
    outcomes = dice.shuffled([0, 1, *(dice.between(0, 1) for _ in range(n - 2))])
    to_truth = dice.shuffled([dice.between(1, 7), *(dice.between(6, 9) for _ in range(n - 1))])
    f = Probabilities(outcomes, to_truth)
    return [f"{system} gives the probability that {event}.", f.table(label, outcome)], f


@calculation("cross-entropy", "losses", scale=FINE_AMOUNT)
@with_setting(lambda dice: forecasts(dice, (3, 4)))
def cross_entropy(dice: Dice, f: Probabilities) -> Problem:
    """In each case, find the probability p given to what really happened. Average −ln p."""
    key = mb.cross_entropy(f.outcomes, f.probabilities)
    slips, extra_slips = wrong.of_cross_entropy(key, f.outcomes, f.probabilities)
    logs = logarithms(x / 10 for tenth in f.to_truth for x in (tenth, 10 - tenth))
    ask = "What is its mean cross-entropy (log loss), in nats?"
    return Problem([logs, ask], key, slips, extra_slips)


@calculation("cross-entropy-classes", "losses", scale=FINE_AMOUNT)
def cross_entropy_classes(dice: Dice) -> Problem:
    """In each row, only the probability p of the true class counts. Average −ln p."""
    system, items, classes, _ = dice.pick(SORTERS)
    shapes = ((0.8, 0.1, 0.1), (0.7, 0.2, 0.1), (0.6, 0.3, 0.1), (0.6, 0.2, 0.2), (0.5, 0.3, 0.2))
    rows = [dice.shuffled(shape) for shape in dice.sample(shapes, 3)]
    picks = dice.shuffled([max, max, min])
    truth = [classes[row.index(pick(row))] for pick, row in zip(picks, rows, strict=True)]
    key = mb.cross_entropy(truth, rows, labels=classes)
    every = [cell for row in rows for cell in row]
    slips, extra_slips = wrong.of_cross_entropy_classes(key, rows, [*map(classes.index, truth)])
    stem: list[Block] = [
        f"{system} gives each of three {items} a probability for every class.",
        table(
            ("item", *classes, "true class"),
            *((i + 1, *row, truth[i]) for i, row in enumerate(rows)),
        ),
        logarithms(every),
        "What is its mean cross-entropy, in nats?",
    ]
    return Problem(stem, key, slips, extra_slips)


@calculation("perplexity", "losses", scale=AMOUNT)
def perplexity(dice: Dice) -> Problem:
    """A probability of 1/8 costs 3 bits, because 8 = 2³. Find 2 to the power of the mean bits."""
    # In bits, because a table that undid the natural logarithm would have to print the key.
    n = dice.form("rows", (3, 4))
    odds = [2**bits for bits in dice.sample((1, 1, 2, 2, 3, 3, 4, 5, 6, 7), n)]
    bits = step("bits", mean(log2(column("1 / p", odds))))
    key = step("perplexity", 2**bits)
    parts = [Fraction(i, n) for i in range(1, n)]
    powers = table(("x", *parts), ("2 to the power x", *(f"{2 ** float(x):.4f}" for x in parts)))
    stem = [*reading(dice, odds), powers, "What is its perplexity on these tokens?"]
    slips, extra_slips = wrong.of_perplexity(odds)
    reason = f"The model is as unsure as if it chose among {show(key, 2)} equally likely tokens."
    return Problem(stem, key.reads(reason), slips, extra_slips)


@calculation("brier", "losses", scale=FINE_SHARE)
@with_setting(lambda dice: forecasts(dice, (4, 5)))
def brier(dice: Dice, f: Probabilities) -> Problem:
    """Write yes as 1 and no as 0. Subtract the probability, square, and then average."""
    key = mb.brier(f.outcomes, f.probabilities)
    slips, extra_slips = wrong.of_brier(key, f.outcomes, f.probabilities)
    ask = "What is its Brier score, on the scale from 0 to 1?"
    return Problem([ask], key, slips, extra_slips)
