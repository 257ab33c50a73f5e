"""Cross-entropy, perplexity and the Brier score, with the logarithms given."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import log, prod
from typing import NamedTuple

import metricbook as mb
from metricbook.working import Table, Working, column, exp, given, ln, mean, sqrt, step, total

from ...dice import Dice
from ...mistakes import slip
from ...question import Block
from ...scales import AMOUNT, FINE_AMOUNT
from ...template import Problem, template
from ..multiclass.calculations import SORTERS
from ..printing import numbered, table, yes_or_no

# The model, what it gives a probability of, what a column is, and the outcome.
FORECASTERS = (
    ("A weather model", "it will rain", "day", "rained"),
    ("A churn model", "a customer will leave", "customer", "left"),
    ("An airline's model", "a flight will be late", "flight", "late"),
    ("A spam filter", "an email is spam", "email", "spam"),
    ("A credit model", "a loan will be repaid", "loan", "repaid"),
    ("A clinic's model", "a patient will attend", "patient", "attended"),
    ("A code assistant", "its patch will pass the tests", "patch", "passed"),
    ("A reward model", "a reader will like an answer", "answer", "liked"),
)
WRITERS = ("A language model", "A code model", "A translation model", "A phone keyboard's model")
TEXTS = ("a held-out phrase", "a test snippet", "a short reference text")
ONE_IN = (2, 4, 5, 8, 10, 20, 25, 40, 50)


def logarithms(numbers: Iterable[float]) -> Table:
    xs = sorted(set(numbers))
    return table(("x", *xs), ("ln x", *(f"{log(x):.3f}".replace("-", "−") for x in xs)))


class Forecasts(NamedTuple):
    stem: list[Block]
    outcomes: list[int]
    tenths: list[int]

    @property
    def probabilities(self) -> list[Fraction]:
        return [Fraction(tenth, 10) for tenth in self.tenths]

    def columns(self) -> tuple[Working, Working]:
        return column("outcome", self.outcomes), column("probability", self.probabilities)


def forecasts(dice: Dice, n: int) -> Forecasts:
    """Both outcomes occur, and the model is more often right than wrong."""
    system, event, label, outcome = dice.pick(FORECASTERS)
    outcomes = dice.shuffled([0, 1, *(dice.between(0, 1) for _ in range(n - 2))])
    to_truth = dice.shuffled([dice.between(1, 7), *(dice.between(6, 9) for _ in range(n - 1))])
    tenths = [p if happened else 10 - p for happened, p in zip(outcomes, to_truth, strict=True)]
    rows = numbered(label, {"probability": [t / 10 for t in tenths], outcome: yes_or_no(outcomes)})
    return Forecasts([f"{system} gives the probability that {event}.", rows], outcomes, tenths)


@template(
    "cross-entropy",
    "losses",
    hint="On each row, find the probability given to what really happened. Average −ln of those.",
    scale=FINE_AMOUNT,
)
def cross_entropy(dice: Dice) -> Problem:
    f = forecasts(dice, dice.between(3, 4))
    key, (outcome, said) = mb.cross_entropy(f.outcomes, f.probabilities), f.columns()
    p = column("p", [q if y else 1 - q for y, q in zip(f.outcomes, said.cells, strict=True)])
    slips = [
        slip("loss-of-positive-class", mean(-ln(said)), "cross-entropy"),
        slip("loss-summed", total(-ln(p)), key.name),
        slip("loss-negatives-free", mean(outcome * -ln(p)), "cross-entropy"),
        slip("loss-of-wrong-class", mean(-ln(1 - p)), "cross-entropy"),
        slip("loss-without-log", mean(1 - p), "cross-entropy"),
        slip("brier-instead", mean((1 - p) ** 2), "Brier score"),
        slip("loss-in-bits", key / ln(2), "cross-entropy in bits"),
        slip("loss-sign-dropped", -key, "mean log"),
    ]
    logs = logarithms(x / 10 for tenth in f.tenths for x in (tenth, 10 - tenth))
    ask = "What is its mean cross-entropy (log loss), in nats?"
    also = [slip("loss-log-of-mean", -ln(mean(p)), "cross-entropy")]
    return Problem([*f.stem, logs, ask], key, slips, also)


@template(
    "cross-entropy-classes",
    "losses",
    hint="In each row, only the probability of the true class counts. Average −ln of those.",
    scale=FINE_AMOUNT,
    typed_only=True,
)
def cross_entropy_classes(dice: Dice) -> Problem:
    system, items, classes = dice.pick(SORTERS)
    shapes = ((0.8, 0.1, 0.1), (0.7, 0.2, 0.1), (0.6, 0.3, 0.1), (0.6, 0.2, 0.2), (0.5, 0.3, 0.2))
    rows = [dice.shuffled(shape) for shape in dice.sample(shapes, 3)]
    picks = dice.shuffled([max, max, min])
    truth = [classes[row.index(pick(row))] for pick, row in zip(picks, rows, strict=True)]
    key = mb.cross_entropy(truth, rows, labels=classes)
    p = column("p", [pick(row) for pick, row in zip(picks, rows, strict=True)])
    every = [cell for row in rows for cell in row]
    slips = [
        slip("loss-of-top-class", mean(-ln(column("highest", map(max, rows)))), "cross-entropy"),
        slip("loss-summed", total(-ln(p)), key.name),
        slip("loss-of-every-class", mean(-ln(column("probability", every))), "cross-entropy"),
        slip("loss-log-of-mean", -ln(mean(p)), "cross-entropy"),
        slip("loss-sign-dropped", -key, "mean log"),
    ]
    stem: list[Block] = [
        f"{system} gives each of three {items} a probability for every class.",
        table(
            ("item", *classes, "true class"),
            *((i + 1, *row, truth[i]) for i, row in enumerate(rows)),
        ),
        logarithms(every),
        "What is its mean cross-entropy, in nats?",
    ]
    return Problem(stem, key, slips)


@cache
def surprises() -> list[tuple[int, ...]]:
    """Values of 1 / p whose geometric mean is in the table of logarithms too."""
    return [
        odds
        for n in (3, 4)
        for odds in combinations_with_replacement(ONE_IN, n)
        if len(set(odds)) > 2 and prod(odds) in {x**n for x in ONE_IN}
    ]


@template(
    "perplexity",
    "losses",
    hint="−ln p is ln(1 / p). Average those, then find the x whose logarithm that is.",
    scale=AMOUNT,
    typed_only=True,
)
def perplexity(dice: Dice) -> Problem:
    odds = dice.shuffled(dice.pick(surprises()))
    p = column("p", [Fraction(1, x) for x in odds])
    key = mb.perplexity(p.cells)
    loss = key.part("cross-entropy")
    stem: list[Block] = [
        f"{dice.pick(WRITERS)} reads {dice.pick(TEXTS)}. These are the probabilities that it gave "
        "to the tokens that actually came next.",
        numbered("token", {"probability": [f"1/{x}" for x in odds]}),
        logarithms(ONE_IN),
        "What is its perplexity on these tokens?",
    ]
    slips = [
        slip("perplexity-is-loss", loss, "perplexity"),
        slip("perplexity-arithmetic-mean", mean(1 / p), "perplexity"),
        slip("perplexity-of-mean", 1 / mean(p), "perplexity"),
        slip("perplexity-of-total", exp(total(-ln(p))), "perplexity"),
        slip("perplexity-mixed-bases", 2**loss, "perplexity"),
    ]
    reason = f"The model does as well as a blind pick among {round(key)} tokens at each step."
    return Problem(stem, key.reads(reason), slips)


@template(
    "brier",
    "losses",
    hint="Write yes as 1 and no as 0. Square each gap from the probability, then average.",
    typed_only=True,
)
def brier(dice: Dice) -> Problem:
    f = forecasts(dice, dice.between(4, 5))
    key, (outcome, said) = mb.brier(f.outcomes, f.probabilities), f.columns()
    error = step("error", outcome - said)
    slips = [
        slip("brier-not-squared", mean(abs(error)), "Brier score"),
        slip("loss-summed", total(error**2), key.name),
        slip("brier-rooted", sqrt(mean(error**2)), "Brier score"),
        slip("brier-outcomes-swapped", mean((1 - outcome - said) ** 2), "Brier score"),
        slip("brier-both-classes", 2 * mean(error**2), "Brier score"),
    ]
    wrong_side = sum(y != (tenth >= 5) for y, tenth in zip(f.outcomes, f.tenths, strict=True))
    ask = "What is its Brier score, on the scale from 0 to 1?"
    rounded = given("wrong side of 0.5", wrong_side) / given("n", len(f.tenths))
    return Problem([*f.stem, ask], key, slips, [slip("brier-rounded-first", rounded, key.name)])
