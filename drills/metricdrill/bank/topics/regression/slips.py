"""Mistakes with errors, their squares and their means. An error is actual − predicted."""

from collections.abc import Sequence

from metricbook import Working
from metricbook.working import (
    Value,
    column,
    given,
    largest,
    mean,
    sqrt,
    step,
    total,
)
from metricbook.working.calculator import inputs
from metricdrill.questions.mistake import Slip, Slips

from ...catalogue import slip

# Another metric than the one asked for.


def largest_instead(error: Working) -> Slip:
    return slip("largest-error-instead", largest(abs(error), "largest error"))


def median_error(actual: list[int], predicted: list[int]) -> Slip:
    sizes = sorted(abs(a - p) for a, p in zip(actual, predicted, strict=True))
    middle = len(sizes) // 2
    return slip(
        "median-error", given("median of |error|", (sizes[middle] + sizes[~middle]) / 2), "MAE"
    )


# Averaging.


def n_minus_one(name: str, summed: Working, n: Working, root: bool = False) -> Slip:
    return slip("n-minus-one", sqrt(summed / (n - 1)) if root else summed / (n - 1), name)


def root_of_mae(name: str, error: Working) -> Slip:
    return slip("root-of-mae", sqrt(mean(abs(error))), name)


def root_forgotten(rss: Working, n: Working) -> Slip:
    return slip("root-forgotten", rss / n, "RMSE")


def root_before_mean(rss: Working, n: Working) -> Slip:
    return slip("root-before-mean", sqrt(rss) / n, "RMSE")


# R².


def unexplained_share(rss: Working, tss: Working) -> Slip:
    return slip("r2-unexplained-share", rss / tss, "R²")


def upside_down(rss: Working, tss: Working) -> Slip:
    return slip("r2-upside-down", 1 - tss / rss, "R²")


def mean_against_sum(rss: Working, tss: Working, n: Working) -> Slip:
    return slip("r2-mean-against-sum", 1 - step("MSE", rss / n) / tss, "R²")


def bias_forgiven(error: Working, tss: Working) -> Slip:
    return slip(
        "r2-bias-forgiven",
        1 - total((error - step("bias", mean(error))) ** 2) / tss,
        "explained variance",
    )


# MSE, and one row's share of it.


def share_of_the_rest(worst: Working, rss: Working) -> Slip:
    return slip("share-of-the-rest", worst / (rss - worst), "share")


# Every slip of one metric, the likeliest first.


def of_r2(key: Working, values: Sequence[Value], error: Working) -> list[Slip]:
    (rss, tss), actual, n = inputs(key), column("actual", values), given("n", len(values))
    deviation = step("deviation", actual - given("mean", mean(actual).value))
    return [
        unexplained_share(rss, tss),
        mean_against_sum(rss, tss, n),
        slip("r2-tss-not-centred", 1 - rss / total(actual**2, "TSS"), "R²"),
        upside_down(rss, tss),
        slip("r2-not-squared", 1 - total(abs(error)) / total(abs(deviation)), "R²"),
        slip("r2-rooted", 1 - sqrt(rss / tss), "R²"),
        slip("r2-squared-again", (1 - rss / tss) ** 2, "R²"),
        slip("r2-errors-cancel", 1 - step("RSS", total(error) ** 2) / tss, "R²"),
    ]


def of_negative_r2(key: Working, values: Sequence[Value], error: Working) -> Slips:
    actual, n = column("actual", values), given("n", len(values))
    rss, tss = inputs(key)
    slips = [
        slip("r2-clipped", given("R²", 0)),
        slip("r2-sign-dropped", rss / tss - 1, "R²"),
        unexplained_share(rss, tss),
        upside_down(rss, tss),
        mean_against_sum(rss, tss, n),
        bias_forgiven(error, tss),
    ]
    deviation = actual - given("mean", mean(actual).value)
    extra_slips = [
        slip("r2-one-dropped", -rss / tss, "R²"),
        slip("r2-sum-against-mean", 1 - rss / step("variance", tss / n), "R²"),
        slip("squared-too-late", 1 - step("RSS", total(error) ** 2) / tss, "R²"),
        slip("r2-tss-not-squared", 1 - rss / total(abs(deviation), "TSS"), "R²"),
        slip("r2-not-squared", 1 - total(abs(error)) / total(abs(deviation)), "R²"),
        slip("r2-rooted", 1 - sqrt(rss / tss), "R²"),
    ]
    return slips, extra_slips


def of_adjusted_r2(plain: Working, n: Working, p: Working) -> Slips:
    slips = [
        slip("adjusted-upside-down", 1 - (1 - plain) * (n - p - 1) / (n - 1), "adjusted R²"),
        slip("adjusted-wrong-share", plain * (n - p - 1) / (n - 1), "adjusted R²"),
        slip("adjusted-unexplained", (1 - plain) * (n - 1) / (n - p - 1), "adjusted R²"),
    ]
    factor = step("factor", (n - 1) / (n - p - 1))
    extra_slips = [
        slip("adjusted-no-intercept", 1 - (1 - plain) * (n - 1) / (n - p), "adjusted R²"),
        slip("adjusted-wrong-share", 1 - plain * factor, "adjusted R²"),
        slip("adjusted-wrong-share", plain * factor, "adjusted R²"),
        slip("r2-squared-again", 1 - (1 - plain**2) * factor, "adjusted R²"),
        slip("adjusted-over-predictors", 1 - (1 - plain) * (n - 1) / p, "adjusted R²"),
        slip("adjusted-sign", 1 - (1 - plain) * (n - 1) / (n - p + 1), "adjusted R²"),
        slip("adjusted-not-adjusted", plain, "adjusted R²"),
    ]
    return slips, extra_slips
