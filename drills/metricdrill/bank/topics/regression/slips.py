"""Mistakes with errors, their squares and their means. An error is actual − predicted."""

from metricbook import Working
from metricbook.working import given, largest, mean, sqrt, step, total
from metricdrill.questions.mistake import Slip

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
