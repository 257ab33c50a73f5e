"""Cross-entropy, perplexity and the Brier score, with the logarithms given."""

from collections.abc import Iterable
from fractions import Fraction
from math import log
from typing import NamedTuple

import metricbook as mb
from metricbook.working import (
    Table,
    Working,
    column,
    exp,
    given,
    largest,
    ln,
    log2,
    mean,
    show,
    sqrt,
    step,
    total,
)
from metricdrill.questions.question import Block
from metricdrill.questions.scales import AMOUNT, FINE_AMOUNT, FINE_SHARE

from ...calculation import Problem, calculation
from ...catalogue import slip
from ...dice import Dice
from ..multiclass.calculations import SORTERS
from ..printing import numbered, table, yes_or_no

# The model, what it gives a probability of, what a column is, and the outcome.
FORECASTERS = (
    ("A weather model", "it will rain", "day", "rained"),
    ("A churn model", "a customer will leave", "customer", "left"),
    ("An airline's model", "a flight will be late", "flight", "late"),
    ("A spam filter", "an email is spam", "email", "spam"),
    ("A football model", "the home team will win", "match", "won"),
    ("A clinic's model", "a patient will attend", "patient", "attended"),
    ("A code assistant", "its patch will pass the tests", "patch", "passed"),
    ("A reward model", "a reader will like an answer", "answer", "liked"),
)
READINGS = (
    "A language model reads a phrase that it has not seen before.",
    "A code model reads a line of code from a test set.",
    "A translation model reads a short reference translation.",
    "A phone keyboard's model reads a short message.",
)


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


@calculation(
    "cross-entropy",
    "losses",
    hint="In each case, find the probability p given to what really happened. Average −ln p.",
    scale=FINE_AMOUNT,
)
def cross_entropy(dice: Dice) -> Problem:
    f = forecasts(dice, dice.form("rows", (3, 4)))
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
    extra_slips = [slip("loss-log-of-mean", -ln(mean(p)), "cross-entropy")]
    return Problem([*f.stem, logs, ask], key, slips, extra_slips)


@calculation(
    "cross-entropy-classes",
    "losses",
    hint="In each row, only the probability p of the true class counts. Average −ln p.",
    scale=FINE_AMOUNT,
)
def cross_entropy_classes(dice: Dice) -> Problem:
    system, items, classes, _ = dice.pick(SORTERS)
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
    extra_slips = [
        slip("loss-in-bits", key / ln(2), "cross-entropy in bits"),
        slip("loss-in-base-ten", key / ln(10), "cross-entropy"),
        slip("loss-without-log", mean(1 - p), "cross-entropy"),
        slip("loss-of-wrong-rows", largest(-ln(p), "cross-entropy")),
        slip("loss-over-every-cell", total(-ln(p)) / given("cells", len(every)), "cross-entropy"),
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
    return Problem(stem, key, slips, extra_slips)


@calculation(
    "perplexity",
    "losses",
    hint="A probability of 1/8 costs 3 bits, because 8 = 2³. Find 2 to the power of the mean bits.",
    scale=AMOUNT,
)
def perplexity(dice: Dice) -> Problem:
    """In bits, because a table that undid the natural logarithm would have to print the key."""
    n = dice.form("rows", (3, 4))
    odds = [2**bits for bits in dice.sample((1, 1, 2, 2, 3, 3, 4, 5, 6, 7), n)]
    one_in = column("1 / p", odds)
    bits = step("bits", mean(log2(one_in)))
    key, nats = step("perplexity", 2**bits), step("cross-entropy", mean(ln(one_in)))
    parts = [Fraction(i, n) for i in range(1, n)]
    stem: list[Block] = [
        f"{dice.pick(READINGS)} The table shows the probability that it gave to each token, "
        "before it saw that token.",
        numbered("token", {"probability": [f"1/{x}" for x in odds]}),
        table(("x", *parts), ("2 to the power x", *(f"{2 ** float(x):.4f}" for x in parts))),
        "What is its perplexity on these tokens?",
    ]
    slips = [
        slip("perplexity-is-bits", bits, key.name),
        slip("perplexity-arithmetic-mean", mean(one_in), key.name),
        slip("perplexity-of-mean", 1 / mean(1 / one_in), key.name),
        slip("perplexity-of-total", 2 ** total(log2(one_in)), key.name),
    ]
    extra_slips = [
        slip("perplexity-is-loss", nats, key.name),
        slip("perplexity-mixed-bases", 2**nats, key.name),
        slip("perplexity-e-to-bits", exp(bits), key.name),
        slip("perplexity-inverted", 1 / 2**bits, key.name),
        slip("perplexity-worst-token", largest(one_in, key.name)),
        slip(
            "perplexity-token-dropped", 2 ** (total(log2(one_in)) / (given("n", n) - 1)), key.name
        ),
    ]
    reason = f"The model is as unsure as if it chose among {show(key, 2)} equally likely tokens."
    return Problem(stem, key.reads(reason), slips, extra_slips)


@calculation(
    "brier",
    "losses",
    hint="Write yes as 1 and no as 0. Subtract the probability, square, and then average.",
    scale=FINE_SHARE,
)
def brier(dice: Dice) -> Problem:
    f = forecasts(dice, dice.form("rows", (4, 5)))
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
    extra_slips = [
        slip("brier-rounded-first", rounded, key.name),
        slip("brier-squared-late", mean(abs(error)) ** 2, key.name),
        slip("brier-errors-cancel", mean(error) ** 2, key.name),
        slip("brier-yes-only", mean(outcome * error**2), key.name),
        slip("brier-halved", mean(error**2) / 2, key.name),
    ]
    return Problem([*f.stem, ask], key, slips, extra_slips)
