"""Mistakes with errors, their squares and their means. An error is actual − predicted."""

from functools import partial

from metricbook import Working
from metricbook.working import given, largest, mean, sqrt, step, total

from ...mistakes import mistake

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


@named("not-averaged", feedback="That uses the total where the mean over the rows belongs.")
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
    feedback="The errors were added and then squared, so opposite signs cancel. Square each first.",
)
def added_then_squared(error: Working, tss: Working) -> Working:
    return step("R²", 1 - step("RSS", total(error) ** 2) / tss)


@named(
    "r2-squared-again",
    feedback="1 − RSS / TSS is already R². The ² is part of the name, not a step to take.",
)
def squared_again(rss: Working, tss: Working) -> Working:
    return step("R²", (1 - rss / tss) ** 2)


@named("r2-clipped", feedback="R² has no floor. A model worse than the mean scores below 0.")
def clipped() -> Working:
    return given("R²", 0)


@named("r2-sign-dropped", feedback="RSS is larger than TSS here, so R² is negative. Keep the sign.")
def sign_dropped(rss: Working, tss: Working) -> Working:
    return step("R²", rss / tss - 1)


@named(
    "r2-bias-forgiven",
    feedback="That takes the mean error off first, as scikit-learn's explained_variance_score "
    "does. R² charges for it.",
    convention=True,
)
def bias_forgiven(error: Working, tss: Working) -> Working:
    return step("explained variance", 1 - total((error - step("bias", mean(error))) ** 2) / tss)


# Adjusted R².


@named(
    "adjusted-upside-down",
    feedback="The factor is upside down, which rewards predictors. It is (n − 1) / (n − p − 1).",
)
def adjusted_upside_down(r2: Working, n: Working, p: Working) -> Working:
    return step("adjusted R²", 1 - (1 - r2) * (n - p - 1) / (n - 1))


@named("adjusted-wrong-share", feedback="The factor scales the unexplained share, 1 − R², not R².")
def adjusted_wrong_share(r2: Working, n: Working, p: Working) -> Working:
    return step("adjusted R²", r2 * (n - p - 1) / (n - 1))


@named(
    "adjusted-unexplained", feedback="That is the adjusted share left unexplained. Take it from 1."
)
def adjusted_unexplained(r2: Working, n: Working, p: Working) -> Working:
    return step("adjusted R²", (1 - r2) * (n - 1) / (n - p - 1))


@named("adjusted-no-intercept", feedback="The intercept costs a row too: divide by n − p − 1.")
def adjusted_no_intercept(r2: Working, n: Working, p: Working) -> Working:
    return step("adjusted R²", 1 - (1 - r2) * (n - 1) / (n - p))


# From R² back to the error.


@named("rss-from-explained", feedback="R² is the share explained. The error left is 1 − R² of TSS.")
def rss_from_explained(r2: Working, tss: Working, n: Working) -> Working:
    return step("RMSE", sqrt(step("RSS", r2 * tss) / n))


@named(
    "share-of-root", feedback="1 − R² is a share of the squared error, so it goes under the root."
)
def share_of_root(r2: Working, tss: Working, n: Working) -> Working:
    return step("RMSE", (1 - r2) * sqrt(tss / n))


@named("rmse-of-mean", feedback="That is the RMSE of always predicting the mean, not the model's.")
def rmse_of_mean(tss: Working, n: Working) -> Working:
    return step("RMSE", sqrt(tss / n))


# MSE, and one row's share of it.


@named("mse-rooted", feedback="That is the RMSE. The MSE stops before the root.")
def mse_rooted(rss: Working, n: Working) -> Working:
    return step("RMSE", sqrt(rss / n))


@named("errors-not-squared", feedback="That uses the sizes of the errors. Square each one first.")
def errors_not_squared(name: str, formula: Working) -> Working:
    return step(name, formula)


@named("squared-too-late", feedback="The squaring came too late. Square each error, then add.")
def squared_too_late(name: str, formula: Working) -> Working:
    return step(name, formula)


@named("largest-square-instead", feedback="That is the largest squared error, not their mean.")
def largest_square(error: Working) -> Working:
    return largest(error**2, "largest squared error")


@named("share-of-the-rest", feedback="The total includes that row's own squared error.")
def share_of_the_rest(worst: Working, rss: Working) -> Working:
    return step("share", worst / (rss - worst))


@named(
    "rows-share-equally", feedback="The rows do not share equally: a large error counts for more."
)
def equal_share(n: Working) -> Working:
    return step("share", 1 / n)
