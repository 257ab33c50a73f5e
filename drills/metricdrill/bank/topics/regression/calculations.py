"""Errors and R², from a few rows of actual and predicted values, or from a summary of many."""

from typing import NamedTuple

import metricbook as mb
from metricbook.working import Working, column, given, largest, mean, show, sqrt, step, total
from metricdrill.questions.question import Block
from metricdrill.questions.scales import AMOUNT, AT_MOST_ONE

from ...calculation import Figures, Problem, calculation, with_setting, with_story
from ...catalogue import slip
from ...dice import Dice
from ..stem_tables import numbered
from . import slips as wrong


class Target(NamedTuple):
    """Something to predict. Its values lie round `usual`, in multiples of `grain`."""

    what: str
    row: str
    usual: int
    grain: int


TARGETS = (
    Target("how many tickets a help desk gets each week", "week", 150, 5),
    Target("how many minutes a delivery takes", "order", 35, 1),
    Target("how many parcels a courier delivers each day", "day", 90, 2),
    Target("the monthly rent of a flat, in euros", "flat", 900, 10),
    Target("how many loaves a bakery sells each day", "day", 80, 2),
    Target("a chatbot's response time, in milliseconds", "request", 400, 10),
    Target("how many beds a ward needs each night", "night", 40, 1),
    Target("a solar roof's daily output, in kWh", "day", 30, 1),
    Target("how many bikes are hired from a station each day", "day", 120, 5),
    Target("a student's exam mark out of 100", "student", 60, 2),
)


class Forecast(NamedTuple):
    actual: list[int]
    predicted: list[int]
    target: Target = TARGETS[0]  # for its story

    @property
    def error(self) -> Working:
        return step("error", column("actual", self.actual) - column("predicted", self.predicted))

    @property
    def sizes(self) -> list[int]:
        """Of the errors, smallest first."""
        return sorted(abs(a - p) for a, p in zip(self.actual, self.predicted, strict=True))

    @property
    def n(self) -> Working:
        return given("n", len(self.actual))


def forecast(dice: Dice, *, worst: int = 9, bias: int = 0) -> Forecast:
    """Four or five rows with a whole mean, and errors either way of up to `worst` grains.

    Every prediction is then moved by `bias` grains.
    """
    *_, usual, grain = target = dice.pick(TARGETS)
    n = dice.form("rows", (4, 5))
    spread = dice.sample(range(-7, 8), n)
    spread[-1] -= sum(spread) % n
    signs = dice.shuffled([1, -1, *(dice.pick((1, -1)) for _ in range(n - 2))])
    actual = [usual + grain * offset for offset in spread]
    predicted = [
        value + grain * (bias + sign * dice.between(1, dice.pick((3, worst))))
        for value, sign in zip(actual, signs, strict=True)
    ]
    return Forecast(actual, predicted, target)


def story(dice: Dice, f: Forecast) -> list[Block]:
    table = numbered(f.target.row, {"actual": f.actual, "predicted": f.predicted})
    return [f"A model predicts {f.target.what}.", table]


@calculation("mae", "regression", scale=AMOUNT)
@with_story(forecast, story)
def mae(dice: Dice, f: Forecast) -> Problem:
    """Drop the sign of each error, then average."""
    key, error, n = mb.mae(f.actual, f.predicted), f.error, f.n
    summed, rss = total(abs(error)), total(error**2, "RSS")
    sizes, middle = f.sizes, len(f.actual) // 2
    median = (sizes[middle] + sizes[~middle]) / 2
    slips = [
        slip("errors-cancel", abs(mean(error)), "MAE"),
        slip("not-averaged", summed, "MAE"),
        slip("rmse-instead", sqrt(rss / n), "RMSE"),
        slip("mse-instead", rss / n, "MSE"),
        slip("largest-error-instead", largest(abs(error), "largest error")),
        slip("n-minus-one", summed / (n - 1), "MAE"),
        slip("median-error", given("median of |error|", median), "MAE"),
        slip("root-of-mae", sqrt(summed / n), "MAE"),
    ]
    return Problem(["What is its mean absolute error (MAE)?"], key, slips)


@calculation("rmse", "regression", scale=AMOUNT)
@with_story(forecast, story)
def rmse(dice: Dice, f: Forecast) -> Problem:
    """Square the errors, average them, and take the root."""
    key, error, n = mb.rmse(f.actual, f.predicted), f.error, f.n
    rss = key.part("RSS")
    slips = [
        slip("root-forgotten", rss / n, "RMSE"),
        slip("mae-instead", mean(abs(error)), "MAE"),
        slip("not-averaged", sqrt(rss), "RMSE"),
        slip("root-before-mean", sqrt(rss) / n, "RMSE"),
        slip("n-minus-one", sqrt(rss / (n - 1)), "RMSE"),
        slip("root-of-mae", sqrt(mean(abs(error))), "RMSE"),
        slip("largest-error-instead", largest(abs(error), "largest error")),
    ]
    return Problem(["What is its root mean squared error (RMSE)?"], key, slips)


@calculation("r2", "regression", scale=AT_MOST_ONE)
@with_story(lambda dice: forecast(dice, worst=4), story)
def r2(dice: Dice, f: Forecast) -> Problem | None:
    """Compare the model's squared errors with those of always predicting the mean."""
    key = mb.r2(f.actual, f.predicted)
    if not 0.1 < key < 0.93:
        return None  # near 0 or 1, too many mistakes give much the same number
    return Problem(["What is its R² on these rows?"], key, wrong.of_r2(key, f.actual, f.error))


@calculation("mse", "regression", scale=AMOUNT)
@with_story(forecast, story)
def mse(dice: Dice, f: Forecast) -> Problem:
    """Square each error, then average."""
    key, error, n = mb.mse(f.actual, f.predicted), f.error, f.n
    rss, summed = key.part("RSS"), total(abs(error))
    slips = [
        slip("mse-rooted", sqrt(rss / n), "RMSE"),
        slip("errors-not-squared", summed / n, "MSE"),
        slip("not-averaged", rss, "MSE"),
        slip("n-minus-one", rss / (n - 1), "MSE"),
        slip("squared-too-late", (summed / n) ** 2, "MSE"),
        slip("squared-too-late", summed**2 / n, "MSE"),
        slip("largest-square-instead", largest(error**2, "largest squared error")),
    ]
    return Problem(["What is its mean squared error (MSE)?"], key, slips)


@calculation("error-share", "regression")
@with_story(forecast, story)
def error_share(dice: Dice, f: Forecast) -> Problem | None:
    """Square every error. Divide the largest square by the sum of them all."""
    *_, runner_up, top = f.sizes
    if top < 1.2 * runner_up:
        return None
    rss, summed = mb.mse(f.actual, f.predicted).part("RSS"), total(abs(f.error))
    worst = given("largest error", top)
    key = step("share", worst**2 / rss)
    slips = [
        slip("errors-not-squared", worst / summed, "share"),
        slip("squared-too-late", worst**2 / summed**2, "share"),
        slip("share-of-the-rest", worst**2 / (rss - worst**2), "share"),
        slip("rows-share-equally", 1 / f.n, "share"),
    ]
    signed = total(f.error * abs(f.error))
    extra_slips = [
        slip("share-rooted", worst / sqrt(rss), "share"),
        slip("share-top-not-squared", worst / rss, "share"),
        slip("share-of-the-rest-not-squared", worst / (summed - worst), "share"),
        slip("negative-squares", worst**2 / abs(signed), "share"),
    ]
    reason = (
        f"One prediction makes {key:.0%} of the squared error, "
        f"but only {worst / summed:.0%} of the absolute error."
    )
    ask = "What share of the total squared error comes from its worst prediction?"
    return Problem([ask], key.reads(reason), slips, extra_slips)


@calculation("r2-poor-fit", "regression", scale=AT_MOST_ONE)
@with_story(lambda dice: forecast(dice, worst=3, bias=dice.pick((-6, -5, -4, 4, 5, 6))), story)
def r2_poor_fit(dice: Dice, f: Forecast) -> Problem | None:
    """R² = 1 − RSS / TSS, even when RSS is larger than TSS."""
    key = mb.r2(f.actual, f.predicted)
    if not -3 < key < -0.1:
        return None
    slips, extra_slips = wrong.of_negative_r2(key, f.actual, f.error)
    return Problem(["What is its R² on these rows?"], key, slips, extra_slips)


def fitted(dice: Dice) -> tuple[list[Block], Figures]:
    what, label, *_ = dice.pick(TARGETS)
    predictors = dice.between(3, 10)
    rows, percent = predictors + 1 + dice.pick((8, 10, 12, 15, 20)), dice.between(50, 85, 5)
    story = (
        f"A linear regression predicts {what}. It has {predictors} predictors and an intercept, "
        f"and is fitted to {rows} {label}s, on which its R² is {percent / 100}."
    )
    return [story], {"rows": rows, "predictors": predictors, "r2_percent": percent}


@calculation("adjusted-r2", "regression", scale=AT_MOST_ONE)
@with_setting(fitted)
def adjusted_r2(dice: Dice, figures: Figures) -> Problem | None:
    """Multiply 1 − R² by (n − 1) / (n − p − 1), and subtract the result from 1."""
    rows, predictors, percent = figures.values()
    if rows <= predictors + 1 or percent > 100:
        return None
    n, p, plain = given("n", rows), given("p", predictors), given("R²", percent / 100)
    key = step("adjusted R²", 1 - (1 - plain) * step("factor", (n - 1) / (n - p - 1)))
    reason = f"With {predictors} predictors, an R² of {show(plain)} is adjusted to {show(key)}."
    return Problem(
        ["What is its adjusted R²?"], key.reads(reason), *wrong.of_adjusted_r2(plain, n, p)
    )


@calculation("rmse-from-r2", "regression", scale=AMOUNT)
def rmse_from_r2(dice: Dice) -> Problem:
    """Solve R² = 1 − RSS / TSS for RSS. Then divide by n and take the square root."""
    what, label, _, grain = dice.pick(TARGETS)
    rows = dice.pick((10, 20, 25, 40, 50))
    n, tss = given("n", rows), given("TSS", rows * grain**2 * dice.between(20, 80, 20))
    plain = given("R²", dice.between(20, 90, 5) / 100)
    rss = step("RSS", (1 - plain) * tss)
    key = step("RMSE", sqrt(step("MSE", rss / n)))
    stem = [
        f"A model predicts {what}. Over {rows} {label}s its R² is {show(plain)}, and the total sum "
        f"of squares about the mean (TSS) is {show(tss)}.",
        "What is its RMSE?",
    ]
    slips = [
        slip("root-forgotten", rss / n, "RMSE"),
        slip("rss-from-explained", sqrt(step("RSS", plain * tss) / n), "RMSE"),
        slip("not-averaged", sqrt(rss), "RMSE"),
        slip("root-before-mean", sqrt(rss) / n, "RMSE"),
        slip("share-of-root", (1 - plain) * sqrt(tss / n), "RMSE"),
        slip("rmse-of-mean", sqrt(tss / n), "RMSE"),
    ]
    reason = f"The model leaves {1 - plain:.0%} of TSS as its own squared error."
    return Problem(stem, key.reads(reason), slips)
