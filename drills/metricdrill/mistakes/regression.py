"""Mistakes with errors, their squares and their means. An error is actual − predicted."""

from functools import partial

from metricbook import Working
from metricbook.working import given, largest, mean, sqrt, step, total

from . import mistake

named = partial(mistake, topic="regression")


# Another metric than the one asked for.


@named("mae-instead", feedback="That is the MAE. RMSE squares each error, averages, then roots.")
def mae_instead(error: Working) -> Working:
    return step("MAE", mean(abs(error)))


@named("rmse-instead", feedback="That is the RMSE. MAE squares nothing: it averages the sizes.")
def rmse_instead(rss: Working, n: Working) -> Working:
    return step("RMSE", sqrt(rss / n))


@named("mse-instead", feedback="That is the MSE, in squared units. MAE squares nothing.")
def mse_instead(rss: Working, n: Working) -> Working:
    return step("MSE", rss / n)


@named("largest-error-instead", feedback="That is the largest error, not a mean over all rows.")
def largest_instead(error: Working) -> Working:
    return largest(abs(error), "largest error")


@named("median-error", feedback="That is the median size of the errors. MAE is their mean.")
def median_error(actual: list[int], predicted: list[int]) -> Working:
    sizes = sorted(abs(a - p) for a, p in zip(actual, predicted, strict=True))
    middle = len(sizes) // 2
    return step("MAE", given("median of |error|", (sizes[middle] + sizes[~middle]) / 2))


# Averaging.


@named(
    "errors-cancel",
    feedback="The errors kept their signs, so too high cancelled too low. Drop each sign first.",
)
def errors_cancel(error: Working) -> Working:
    return step("MAE", abs(mean(error)))


@named("not-averaged", feedback="That uses the total. Divide it by the number of rows.")
def not_averaged(name: str, formula: Working) -> Working:
    return step(name, formula)


@named(
    "n-minus-one",
    feedback="Dividing by n − 1 belongs to a sample's variance. A mean error divides by n.",
)
def n_minus_one(name: str, summed: Working, n: Working, root: bool = False) -> Working:
    return step(name, sqrt(summed / (n - 1)) if root else summed / (n - 1))


@named(
    "root-of-mae",
    feedback="That takes a root of errors that were never squared. RMSE does both; MAE neither.",
)
def root_of_mae(name: str, error: Working) -> Working:
    return step(name, sqrt(mean(abs(error))))


@named("root-forgotten", feedback="That is the MSE. Its square root is in the target's own units.")
def root_forgotten(rss: Working, n: Working) -> Working:
    return step("RMSE", rss / n)


@named("root-before-mean", feedback="The root came too early. Divide by n first, then take it.")
def root_before_mean(rss: Working, n: Working) -> Working:
    return step("RMSE", sqrt(rss) / n)


# R².


@named(
    "r2-unexplained-share", feedback="RSS / TSS is the share left unexplained. R² is 1 minus it."
)
def unexplained_share(rss: Working, tss: Working) -> Working:
    return step("R²", rss / tss)


@named(
    "r2-upside-down",
    feedback="The ratio is upside down. The model's error, RSS, goes above the mean's error, TSS.",
)
def upside_down(rss: Working, tss: Working) -> Working:
    return step("R²", 1 - tss / rss)


@named("r2-not-squared", feedback="That compares absolute errors. R² compares squared ones.")
def not_squared(error: Working, deviation: Working) -> Working:
    return step("R²", 1 - total(abs(error)) / total(abs(deviation)))


@named(
    "r2-rooted", feedback="That compares two roots. R² compares the sums of squares as they are."
)
def rooted(rss: Working, tss: Working) -> Working:
    return step("R²", 1 - sqrt(rss / tss))


@named(
    "r2-mean-against-sum",
    feedback="That sets a mean against a sum. Divide both RSS and TSS by n, or neither.",
)
def mean_against_sum(rss: Working, tss: Working, n: Working) -> Working:
    return step("R²", 1 - step("MSE", rss / n) / tss)


@named(
    "r2-tss-not-centred",
    feedback="TSS squares each actual value's distance from the mean, not the value itself.",
)
def tss_not_centred(rss: Working, actual: Working) -> Working:
    return step("R²", 1 - rss / total(actual**2, "TSS"))


@named(
    "r2-errors-cancel",
    feedback="The errors were added and then squared, so they partly cancel. Square each first.",
)
def added_then_squared(error: Working, tss: Working) -> Working:
    return step("R²", 1 - step("RSS", total(error) ** 2) / tss)


@named(
    "r2-squared-again",
    feedback="1 − RSS / TSS is already R². The ² is part of the name, not a step to take.",
)
def squared_again(rss: Working, tss: Working) -> Working:
    return step("R²", (1 - rss / tss) ** 2)
