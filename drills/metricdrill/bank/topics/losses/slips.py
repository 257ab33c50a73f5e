"""Mistakes with probabilities and their logarithms."""

import math
from collections.abc import Sequence
from fractions import Fraction

from metricbook.working import (
    Value,
    Working,
    column,
    exp,
    given,
    largest,
    ln,
    log2,
    mean,
    sqrt,
    step,
    total,
)
from metricdrill.questions.mistake import Slips

from ...catalogue import slip

MOST_BITS = 1000  # 2 to a higher power overflows


def of_cross_entropy(
    key: Working, outcomes: Sequence[int], probabilities: Sequence[Value]
) -> Slips:
    outcome, said = column("outcome", outcomes), column("probability", probabilities)
    p = column("p", [q if y else 1 - q for y, q in zip(outcomes, said.cells, strict=True)])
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
    extra_slips = [slip("loss-log-of-mean", -ln(mean(p)), "cross-entropy")]
    return slips, extra_slips


def of_cross_entropy_classes(
    key: Working, rows: Sequence[Sequence[float]], places: Sequence[int]
) -> Slips:
    """`places` has the column of each row's true class."""
    p = column("p", [row[place] for row, place in zip(rows, places, strict=True)])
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
    return slips, extra_slips


def odds_and_probabilities(odds: Sequence[Value]) -> tuple[Working, Working]:
    """The columns 1 / p and p. The first is for logarithms: elsewhere its name would mislead."""
    return column("1 / p", odds), column("p", [1 / Fraction(each) for each in odds])


def of_perplexity(odds: Sequence[Value]) -> Slips:
    """Each token had a probability of one in so many."""
    one_in, p = odds_and_probabilities(odds)
    name, n, summed = "perplexity", len(odds), total(log2(one_in))
    bits, nats = step("bits", mean(log2(one_in))), step("cross-entropy", mean(ln(one_in)))
    slips = [
        slip("perplexity-is-bits", bits, name),
        slip("perplexity-arithmetic-mean", mean(1 / p), name),
        slip("perplexity-of-mean", 1 / mean(p), name),
        slip("perplexity-of-total", 2**summed if summed < MOST_BITS else given("", math.inf), name),
    ]
    extra_slips = [
        slip("perplexity-is-loss", nats, name),
        slip("perplexity-mixed-bases", 2**nats, name),
        slip("perplexity-e-to-bits", exp(bits), name),
        slip("perplexity-inverted", 1 / 2**bits, name),
        slip("perplexity-worst-token", largest(1 / p, name)),
        slip("perplexity-token-dropped", 2 ** (summed / (given("n", n) - 1)), name),
    ]
    return slips, extra_slips


def of_brier(key: Working, outcomes: Sequence[int], probabilities: Sequence[Value]) -> Slips:
    outcome, said = column("outcome", outcomes), column("probability", probabilities)
    error = step("error", outcome - said)
    squared, absolute = mean(error**2), mean(abs(error))
    slips = [
        slip("brier-not-squared", absolute, "Brier score"),
        slip("loss-summed", total(error**2), key.name),
        slip("brier-rooted", sqrt(squared), "Brier score"),
        slip("brier-outcomes-swapped", mean((1 - outcome - said) ** 2), "Brier score"),
        slip("brier-both-classes", 2 * squared, "Brier score"),
    ]
    wrong_side = sum(y != (p >= 0.5) for y, p in zip(outcomes, probabilities, strict=True))
    rounded = given("wrong side of 0.5", wrong_side) / given("n", len(outcomes))
    extra_slips = [
        slip("brier-rounded-first", rounded, key.name),
        slip("brier-squared-late", absolute**2, key.name),
        slip("brier-errors-cancel", mean(error) ** 2, key.name),
        slip("brier-yes-only", mean(outcome * error**2), key.name),
        slip("brier-halved", squared / 2, key.name),
    ]
    return slips, extra_slips
