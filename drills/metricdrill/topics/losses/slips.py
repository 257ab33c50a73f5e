"""Mistakes with probabilities and their logarithms. `p` is what the true class was given."""

from functools import partial

from metricbook import Working
from metricbook.working import exp, given, ln, mean, sqrt, step, total

from ...mistakes import mistake

named = partial(mistake, topic="losses")


@named("loss-summed", feedback="That is the total. Divide it by the number of predictions.")
def summed(name: str, loss: Working) -> Working:
    return step(name, total(loss))


# Cross-entropy.


@named(
    "loss-of-positive-class",
    feedback="That uses the model's probability as it stands on every row. Where the answer is "
    "no, the true class got 1 minus it.",
)
def of_positive_class(said: Working) -> Working:
    return step("cross-entropy", mean(-ln(said)))


@named(
    "loss-of-wrong-class",
    feedback="That takes the log of what the wrong answer got. The loss looks at the true class.",
)
def of_wrong_class(p: Working) -> Working:
    return step("cross-entropy", mean(-ln(1 - p)))


@named(
    "loss-of-top-class",
    feedback="That uses each row's highest probability. Use the true class's, even if it is low.",
)
def of_top_class(top: Working) -> Working:
    return step("cross-entropy", mean(-ln(top)))


@named(
    "loss-of-every-class",
    feedback="That averages over every class. Only the true class's probability counts.",
)
def of_every_class(every: Working) -> Working:
    return step("cross-entropy", mean(-ln(every)))


@named(
    "loss-negatives-free",
    feedback="That charges nothing where the answer is no. Those rows cost −ln(1 − probability).",
)
def negatives_free(outcome: Working, p: Working) -> Working:
    return step("cross-entropy", mean(outcome * -ln(p)))


@named(
    "loss-log-of-mean", feedback="That is the log of the mean. Take each log first, then average."
)
def log_of_mean(p: Working) -> Working:
    return step("cross-entropy", -ln(mean(p)))


@named("loss-without-log", feedback="That averages 1 − p, with no logarithm. Each row costs −ln p.")
def without_log(p: Working) -> Working:
    return step("cross-entropy", mean(1 - p))


@named("brier-instead", feedback="That is the Brier score, from squares. Cross-entropy uses logs.")
def brier_instead(p: Working) -> Working:
    return step("Brier score", mean((1 - p) ** 2))


@named("loss-sign-dropped", feedback="The log of a probability is negative. The loss is minus it.")
def sign_dropped(loss: Working) -> Working:
    return step("mean log", -loss)


@named(
    "loss-in-bits",
    feedback="That is in bits, from logs to base 2. Here the loss is in nats, from natural logs.",
    convention=True,
)
def in_bits(loss: Working) -> Working:
    return step("cross-entropy in bits", loss / ln(2))


# Perplexity.


@named("perplexity-is-loss", feedback="That is the cross-entropy. Perplexity is e to that power.")
def not_exponentiated(loss: Working) -> Working:
    return step("perplexity", loss)


@named(
    "perplexity-arithmetic-mean",
    feedback="That is the plain mean of 1 / p. Perplexity is its geometric mean: average the logs.",
)
def mean_of_inverses(p: Working) -> Working:
    return step("perplexity", mean(1 / p))


@named(
    "perplexity-of-mean",
    feedback="That is 1 over the mean probability. Average the logs, not the probabilities.",
)
def inverse_of_mean(p: Working) -> Working:
    return step("perplexity", 1 / mean(p))


@named("perplexity-of-total", feedback="That uses the total loss. Perplexity is per token.")
def of_total(p: Working) -> Working:
    return step("perplexity", exp(total(-ln(p))))


@named(
    "perplexity-mixed-bases", feedback="The loss is in nats, so the base is e. Base 2 is for bits."
)
def mixed_bases(loss: Working) -> Working:
    return step("perplexity", 2**loss)


# The Brier score. An error is outcome − probability.


@named("brier-not-squared", feedback="That is the mean size of the errors. Square each one first.")
def not_squared(error: Working) -> Working:
    return step("Brier score", mean(abs(error)))


@named("brier-rooted", feedback="The Brier score is a mean squared error, with no root.")
def rooted(error: Working) -> Working:
    return step("Brier score", sqrt(mean(error**2)))


@named(
    "brier-outcomes-swapped",
    feedback="That swaps the outcomes. Yes is 1 and no is 0, so that lower is better.",
)
def outcomes_swapped(outcome: Working, said: Working) -> Working:
    return step("Brier score", mean((1 - outcome - said) ** 2))


@named(
    "brier-rounded-first",
    feedback="That rounds each probability to yes or no. The Brier score uses it as it is.",
)
def rounded_first(wrong_side: int, n: int) -> Working:
    return step("Brier score", given("wrong side of 0.5", wrong_side) / given("n", n))


@named(
    "brier-both-classes",
    feedback="That adds the squared errors of both classes, as Brier first did, which doubles it. "
    "Here it runs from 0 to 1.",
    convention=True,
)
def both_classes(error: Working) -> Working:
    return step("Brier score", 2 * mean(error**2))
