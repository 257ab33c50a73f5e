"""How good predicted probabilities are. Lower is better."""

import math
from collections.abc import Hashable, Sized
from contextlib import suppress
from functools import partial
from typing import Any

from ..working import Value, Working, column, exp, ln, mean, show, step
from . import inputs
from .declaration import FOUR_ROWS, PROBABILITIES, Inputs, declare
from .inputs import Cells, InputError, Labels, Numbers
from .words import percent

ROW_TOLERANCE = 0.0011  # a row of probabilities may be typed as 0.333, 0.333, 0.333

loss = partial(declare, topic="losses", inputs=PROBABILITIES, better="lower")


@loss(
    "cross-entropy",
    task="classification",
    aliases=("log_loss", "binary_cross_entropy", "categorical_cross_entropy"),
    high=math.inf,
    formula="mean of −ln(probability given to the true class)",
    rewards="It rewards giving the true class a high probability.",
    use="Use it as the training loss of a classifier or a language model.",
    trap="One confident wrong prediction can outweigh many good ones.",
)
def cross_entropy(
    y_true: Labels,
    probabilities: Numbers,
    *,
    labels: Labels | None = None,
    positive: Hashable = None,
    clip: float | None = None,
) -> Working:
    """The mean of −ln p, where p is the probability given to the true class. Also: log loss.

    `probabilities` has each row's probability of the positive class, or a row of probabilities
    in the order of `labels` (0, 1, 2, … if not given). A certain wrong answer costs infinity;
    scikit-learn clips instead, and `clip=1e-15` keeps p that far from 0 and 1.
    """
    rows = inputs.sequence("probabilities", probabilities)
    first = next(iter(rows))
    if getattr(rows, "ndim", 1) == 2 or (isinstance(first, Sized) and not isinstance(first, str)):
        if positive is not None:
            raise InputError("With a column for each class there is no positive=. Use labels=.")
        p = _from_rows(y_true, rows, labels)
    elif labels is None:
        p = _from_positive(*_binary(y_true, rows, positive))
    else:
        raise InputError(
            "labels= names columns, but probabilities has only one. "
            "Say which class it is the probability of with positive=."
        )
    if clip is not None:
        p = _clipped(p, inputs.number("clip", clip, 0, 0.5))

    result = _mean_loss(column("p", p))
    return (
        result.reads(
            "The model gave the true class a probability of 0, and that costs infinity."
            if result == float("inf")
            else f"Giving the true class {percent(exp(-result))} on every row would cost the same."
        )
        .noting("p is the probability given to the true class. The loss is in nats (natural log).")
        .noting(f"p was clipped to stay {clip} away from 0 and 1.", when=clip)
    )


@loss(
    "Brier score",
    task="classification",
    aliases=("brier_score",),
    formula="mean of (outcome − probability)², where an outcome is 1 or 0",
    rewards="It rewards probabilities that are close to what happened.",
    use="Use it to judge probabilities when no single row should have an unlimited cost.",
    trap="When positives are rare, always predicting a probability near 0 scores well.",
)
def brier(y_true: Labels, probabilities: Numbers, *, positive: Hashable = None) -> Working:
    """The mean squared error of the positive class's probability, against outcomes of 1 and 0."""
    flags, cells = _binary(y_true, probabilities, positive)
    outcome, p = column("outcome", flags), column("p", cells)
    result = step("Brier score", mean(step("error", outcome - p) ** 2))
    return result.reads(
        f"The squared error averages {show(result)}; always saying 0.5 would score 0.25."
    )


@loss(
    "perplexity",
    task="language-model",
    inputs=Inputs("tokens", ("probabilities",), FOUR_ROWS[1:]),
    low=1,
    high=math.inf,
    formula="exp(cross-entropy of the actual next tokens)",
    rewards="It rewards giving a high probability to each token that really comes next.",
    use="Use it to compare language models on the same text.",
    trap="It compares only under one tokeniser, and it does not show that answers are true.",
)
def perplexity(token_probabilities: Numbers) -> Working:
    """e to the cross-entropy of the probabilities that a model gave to each actual next token."""
    p = column("p", inputs.numbers("token_probabilities", token_probabilities, 0, 1))
    loss = _mean_loss(p)
    result = step("perplexity", exp(loss))
    size = show(result, 2).removesuffix(".00")  # 4.000 would read as four thousand
    tokens = "1 token" if size == "1" else f"{size} tokens"
    return result.reads(
        "The model gave a token that occurred a probability of 0."
        if loss == float("inf")
        else f"The model is as good as a blind pick among {tokens} at each step."
    )


def _mean_loss(p: Working) -> Working:
    return step("cross-entropy", mean(step("loss", -ln(p))))


def _binary(y_true: Labels, probabilities: Numbers, positive: Hashable) -> tuple[Cells, Cells]:
    cells = inputs.numbers("probabilities", probabilities, 0, 1)
    flags = inputs.is_positive(y_true, positive)
    inputs.same_length(y_true=flags, probabilities=cells)
    return flags, cells


def _from_positive(flags: Cells, cells: Cells) -> Cells:
    """The true class's probability: p for a positive row, and 1 − p for a negative one."""
    if isinstance(cells, list):
        return [p if flag else _complement(p) for flag, p in zip(flags, cells, strict=True)]
    return abs(~flags - cells)


def _complement(p: Value) -> Value | Working:
    """1 − p. For a p such as 1e-200 that is "about 1", rather than two hundred nines."""
    return Working(1.0) if 0 < p < 1e-16 else 1 - p


def _from_rows(y_true: Labels, rows: Any, labels: Labels | None) -> Cells:
    """The true class's probability, picked from each row."""
    truth = inputs.labels("y_true", y_true)
    inputs.same_length(y_true=truth, probabilities=rows)
    table = _distributions(rows.to_numpy() if hasattr(rows, "to_numpy") else rows)
    width = len(table[0])
    names = range(width) if labels is None else inputs.labels("labels", labels)
    place = {name: index for index, name in enumerate(names)}
    if not len(names) == len(place) == width:
        raise InputError(f"labels must name each of the {width} columns of probabilities once.")
    if unknown := inputs.classes_in(truth) - place.keys():
        raise InputError(
            f"y_true has {inputs.listed(unknown)}, but the columns are {inputs.listed(place)}. "
            "Name the columns of probabilities, in order, with labels=."
        )
    picks = [place[label] for label in (truth if isinstance(truth, list) else truth.tolist())]
    if isinstance(table, list):
        return [row[pick] for row, pick in zip(table, picks, strict=True)]
    return table[range(len(picks)), picks]


def _distributions(rows: Any) -> Cells:
    """Rows of equal width, each of probabilities that add up to 1."""
    if len(rows) > inputs.SHORT:
        import numpy as np

        with suppress(ValueError, TypeError):
            array = np.asarray(rows)
            in_range = array.ndim == 2 and array.min() >= 0 and array.max() <= 1
            if in_range and abs(array @ np.ones(array.shape[1]) - 1).max() <= ROW_TOLERANCE:
                return array.astype(float, copy=False)

    table = [inputs.numbers(f"probabilities[{i}]", row, 0, 1) for i, row in enumerate(rows)]
    for i, row in enumerate(table):
        if len(row) != len(table[0]):
            raise InputError(
                f"probabilities[{i}] has {len(row)} columns, but the first row has "
                f"{len(table[0])}. Pass a probability for every class."
            )
        if abs(sum(row) - 1) > ROW_TOLERANCE:
            raise InputError(
                f"probabilities[{i}] adds up to {show(sum(row))}, not 1. "
                "Pass a probability for every class; scores or logits need a softmax first."
            )
    return table


def _clipped(p: Cells, margin: Value) -> Cells:
    if isinstance(p, list):
        return [min(max(cell, margin), 1 - margin) for cell in p]
    return p.clip(float(margin), float(1 - margin))
