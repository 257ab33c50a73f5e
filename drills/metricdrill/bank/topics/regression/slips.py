"""Mistakes with R². An error is actual − predicted."""

from collections.abc import Sequence

from metricbook.working import Value, Working, column, given, mean, sqrt, step, total
from metricbook.working.calculator import inputs
from metricdrill.questions.mistake import Slip, Slips

from ...catalogue import slip


def unexplained_share(rss: Working, tss: Working) -> Slip:
    return slip("r2-unexplained-share", rss / tss, "R²")


def upside_down(rss: Working, tss: Working) -> Slip:
    return slip("r2-upside-down", 1 - tss / rss, "R²")


def mean_against_sum(rss: Working, tss: Working, n: Working) -> Slip:
    return slip("r2-mean-against-sum", 1 - step("MSE", rss / n) / tss, "R²")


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
    unbiased = error - step("bias", mean(error))
    slips = [
        slip("r2-clipped", given("R²", 0)),
        slip("r2-sign-dropped", rss / tss - 1, "R²"),
        unexplained_share(rss, tss),
        upside_down(rss, tss),
        mean_against_sum(rss, tss, n),
        slip("r2-bias-forgiven", 1 - total(unbiased**2) / tss, "explained variance"),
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
