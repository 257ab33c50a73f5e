"""MAE, RMSE and R², from a few rows of actual and predicted values."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import metricbook as mb
from metricbook.working import Table, Working, column, given, sqrt, step, total
from metricbook.working.calculator import inputs

from ..dice import Dice
from ..mistakes import regression as wrong
from ..question import Block
from ..scales import AMOUNT, AT_MOST_ONE
from ..template import Problem, template


class Target(NamedTuple):
    """Something to predict. Its values lie round `usual`, in multiples of `grain`."""

    what: str
    row: str
    usual: int
    grain: int


TARGETS = (
    Target("how many tickets a help desk gets each week", "week", 150, 5),
    Target("how many minutes a delivery takes", "order", 35, 1),
    Target("a city's highest temperature each day, in °C", "day", 22, 1),
    Target("the monthly rent of a flat, in euros", "flat", 900, 10),
    Target("how many loaves a bakery sells each day", "day", 80, 2),
    Target("a chatbot's response time, in milliseconds", "request", 400, 10),
    Target("how many beds a ward needs each night", "night", 40, 1),
    Target("a solar roof's daily output, in kWh", "day", 30, 1),
    Target("how many bikes are hired from a station each day", "day", 120, 5),
    Target("a student's exam mark out of 100", "student", 60, 2),
)


@dataclass(frozen=True)
class Forecast:
    stem: list[Block]
    actual: list[int]
    predicted: list[int]

    @cached_property
    def error(self) -> Working:
        return step("error", column("actual", self.actual) - column("predicted", self.predicted))

    @property
    def n(self) -> Working:
        return given("n", len(self.actual))


def forecast(dice: Dice, *, worst: int = 9) -> Forecast:
    """Four or five rows with a whole mean, and errors of both signs, up to `worst` grains."""
    what, label, usual, grain = dice.pick(TARGETS)
    n = dice.between(4, 5)
    spread = dice.sample(range(-7, 8), n)
    spread[-1] -= sum(spread) % n
    signs = dice.shuffled([1, -1, *(dice.pick((1, -1)) for _ in range(n - 2))])
    actual = [usual + grain * offset for offset in spread]
    predicted = [
        value + sign * grain * dice.between(1, dice.pick((3, worst)))
        for value, sign in zip(actual, signs, strict=True)
    ]
    table = Table(
        (label, *map(str, range(1, n + 1))),
        (("actual", *map(str, actual)), ("predicted", *map(str, predicted))),
    )
    return Forecast([f"A model predicts {what}.", table], actual, predicted)


@template("mae", "regression", hint="Drop the sign of each error, then average.", scale=AMOUNT)
def mae(dice: Dice) -> Problem:
    f = forecast(dice)
    key, error, n = mb.mae(f.actual, f.predicted), f.error, f.n
    summed, rss = total(abs(error)), total(error**2, "RSS")
    slips = [
        wrong.errors_cancel(error),
        wrong.not_averaged("MAE", summed),
        wrong.rmse_instead(rss, n),
        wrong.mse_instead(rss, n),
        wrong.largest_instead(error),
        wrong.n_minus_one("MAE", summed, n),
        wrong.median_error(f.actual, f.predicted),
        wrong.root_of_mae("MAE", error),
    ]
    return Problem([*f.stem, "What is its mean absolute error (MAE)?"], key, slips)


@template("rmse", "regression", hint="Read the name backwards: square, mean, root.", scale=AMOUNT)
def rmse(dice: Dice) -> Problem:
    f = forecast(dice)
    key, error, n = mb.rmse(f.actual, f.predicted), f.error, f.n
    rss = key.part("RSS")
    slips = [
        wrong.root_forgotten(rss, n),
        wrong.mae_instead(error),
        wrong.not_averaged("RMSE", sqrt(rss)),
        wrong.root_before_mean(rss, n),
        wrong.n_minus_one("RMSE", rss, n, root=True),
        wrong.root_of_mae("RMSE", error),
        wrong.largest_instead(error),
    ]
    return Problem([*f.stem, "What is its root mean squared error (RMSE)?"], key, slips)


@template(
    "r2",
    "regression",
    hint="Compare the model's squared errors with those of always predicting the mean.",
    scale=AT_MOST_ONE,
)
def r2(dice: Dice) -> Problem | None:
    f = forecast(dice, worst=4)
    key = mb.r2(f.actual, f.predicted)
    if not 0.1 < key < 0.93:
        return None  # near 0 or 1, too many mistakes give much the same number
    (rss, tss), actual = inputs(key), column("actual", f.actual)
    deviation = step("deviation", actual - given("mean", sum(f.actual) // len(f.actual)))
    slips = [
        wrong.unexplained_share(rss, tss),
        wrong.mean_against_sum(rss, tss, f.n),
        wrong.tss_not_centred(rss, actual),
        wrong.upside_down(rss, tss),
        wrong.not_squared(f.error, deviation),
        wrong.rooted(rss, tss),
        wrong.squared_again(rss, tss),
        wrong.added_then_squared(f.error, tss),
    ]
    return Problem([*f.stem, "What is its R² on these rows?"], key, slips)
