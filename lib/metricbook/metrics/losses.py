"""How good predicted probabilities are. Lower is better."""

import math
from collections.abc import Hashable
from functools import partial

from ..messages import percent
from ..working import Working, exp, ln, mean, show, step
from . import columns, door, inputs
from .averages import Average
from .classes import ByClass, over_classes
from .declaration import FOUR_ROWS, PROBABILITIES, Inputs, declare
from .inputs import Labels, Numbers

of_probabilities = partial(declare, topic="losses", inputs=PROBABILITIES, better="lower")


@of_probabilities(
    "cross-entropy",
    task="classification",
    aliases=("log loss", "binary cross-entropy", "categorical cross-entropy"),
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
    in the order of `labels` (0, 1, 2, … if not given), for which `y_true` may be one-hot.
    A certain wrong answer costs infinity; scikit-learn clips instead, and `clip=1e-15` keeps p
    that far from 0 and 1.
    """
    data = door.scores_or_classes("probabilities", y_true, probabilities, positive, labels, None)
    if isinstance(data, ByClass) and positive is None:
        p = data.of_true_class()
    else:  # p is q for a positive, and 1 − q for a negative
        flags, q = data.against_rest(positive) if isinstance(data, ByClass) else data
        p = q.each(lambda q, negative: abs(negative - q), flags.equals(False)).without_long_nines()
    if clip is not None:
        margin = inputs.number("clip", clip, 0, 0.5)
        p = p.clip(margin, 1 - margin)

    result = step("cross-entropy", mean(step("loss", -ln(p.named("p")))))
    result = data.noted(result) if isinstance(data, ByClass) else result
    return (
        result.reads(
            "The model gave the true class a probability of 0, so the loss is infinite."
            if result == float("inf")
            else f"Giving the true class a probability of {percent(exp(-result))} on every row "
            "would give the same loss."
        )
        .noting("p is the probability given to the true class.")
        .noting("ln is the natural logarithm, so the unit of the loss is nats, and not bits.")
        .noting(f"p was clipped to stay at least {clip} away from 0 and 1.", when=clip)
    )


@of_probabilities(
    "Brier score",
    task="classification",
    aliases=("Brier score",),
    formula="mean of (outcome − probability)², where an outcome is 1 or 0",
    rewards="It rewards probabilities that are close to what happened.",
    use="Use it to judge probabilities when one confident error should not dominate the score.",
    trap="When positives are rare, always predicting a probability near 0 scores well.",
)
def brier(
    y_true: Labels,
    probabilities: Numbers,
    *,
    positive: Hashable = None,
    labels: Labels | None = None,
    average: Average = None,
) -> Working:
    """The mean squared error of the positive class's probability, against outcomes of 1 and 0.

    With a column for each of three or more classes, their scores are added up, from 0 to 2.
    """
    data = door.scores_or_classes("probabilities", y_true, probabilities, positive, labels, average)
    if isinstance(data, ByClass):
        return over_classes(brier, data, positive, average, symmetric=True, summed=True)
    outcome, p = data[0].named("outcome"), data[1].named("p")
    result = step("Brier score", mean(step("error", outcome - p) ** 2))
    return result.reads(
        f"The squared error averages {show(result)}. Always predicting 0.5 would score 0.25."
    )


@of_probabilities(
    "perplexity",
    task="language-model",
    inputs=Inputs("tokens", ("probabilities",), FOUR_ROWS[1:]),
    low=1,
    high=math.inf,
    formula="exp(cross-entropy per token)",
    rewards="It rewards giving a high probability to each token that really comes next.",
    use="Use it to compare language models on the same text.",
    trap="It cannot be compared across tokenisers, and it does not show that answers are true.",
)
def perplexity(token_probabilities: Numbers) -> Working:
    """e to the cross-entropy of the probabilities that a model gave to each actual next token."""
    p = columns.numbers("token_probabilities", token_probabilities, 0, 1).named("p")
    loss = step("cross-entropy", mean(step("loss", -ln(p))))
    result = step("perplexity", exp(loss))
    size = show(result, 2).removesuffix(".00")  # 4.000 would read as four thousand
    tokens = "1 token" if size == "1" else f"{size} tokens"
    return result.reads(
        "The model gave a probability of 0 to a token that did come next."
        if loss == float("inf")
        else f"The model does as well as choosing at random among {tokens} at each step."
    )
