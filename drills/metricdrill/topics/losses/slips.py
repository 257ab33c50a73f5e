"""Mistakes with probabilities and their logarithms. `p` is what the true class was given."""

from metricbook import Working
from metricbook.working import given, ln, mean, total

from ...mistakes import Slip, slip


def summed(name: str, loss: Working) -> Slip:
    return slip("loss-summed", total(loss), name)


# Cross-entropy.


def log_of_mean(p: Working) -> Slip:
    return slip("loss-log-of-mean", -ln(mean(p)), "cross-entropy")


def sign_dropped(loss: Working) -> Slip:
    return slip("loss-sign-dropped", -loss, "mean log")


# The Brier score. An error is outcome − probability.


def rounded_first(wrong_side: int, n: int) -> Slip:
    return slip(
        "brier-rounded-first", given("wrong side of 0.5", wrong_side) / given("n", n), "Brier score"
    )
