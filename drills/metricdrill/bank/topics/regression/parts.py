"""Questions in parts, each from a few rows of actual and predicted values."""

import metricbook as mb
from metricbook.working import column, given, mean, sqrt, step, total
from metricdrill.questions.scales import AMOUNT, AT_MOST_ONE, COUNT

from ...catalogue import slip
from ...dice import Dice
from ...parts import Part, Scene, in_parts
from . import slips as wrong
from .calculations import forecast, mae, mse, story


@in_parts("rmse-in-parts", "regression")
def rmse_in_parts(dice: Dice) -> Scene:
    """MAE averages the sizes of the errors, and MSE their squares. RMSE is the root of MSE."""
    f = forecast(dice)
    key, sizes = mb.rmse(f.actual, f.predicted), mb.mae(f.actual, f.predicted)
    slips = [
        slip("root-forgotten", key.part("MSE"), "RMSE"),
        slip("mae-instead", sizes, "RMSE"),
        slip("root-of-mae", sqrt(sizes), "RMSE"),
    ]
    extra_slips = [slip("root-before-mean", sqrt(key.part("RSS")) / f.n, "RMSE")]
    root = Part("What is its root mean squared error (RMSE)?", key, slips, extra_slips, AMOUNT)
    return Scene(story(dice, f), [Part.of(mae, dice, f), Part.of(mse, dice, f), root])


@in_parts("r2-in-parts", "regression")
def r2_in_parts(dice: Dice) -> Scene | None:
    """RSS squares the errors, and TSS the distances from the mean. R² = 1 − RSS / TSS."""
    f = forecast(dice, worst=4)
    key = mb.r2(f.actual, f.predicted)
    if not 0.1 < key < 0.93:
        return None
    rss, tss = key.part("RSS"), key.part("TSS")
    actual, predicted = column("actual", f.actual), column("predicted", f.predicted)
    deviation = step("deviation", actual - given("mean", sum(f.actual) // len(f.actual)))
    residual = Part(
        "What is the sum of its squared errors (RSS)?",
        rss.reads("RSS is the squared error that the model leaves."),
        [slip("errors-not-squared", total(abs(f.error), "RSS"))],
        [
            slip("squared-too-late", total(abs(f.error)) ** 2, "RSS"),
            slip("r2-errors-cancel", total(f.error) ** 2, "RSS"),
            slip("negative-squares", total(f.error * abs(f.error), "RSS")),
        ],
        COUNT,
    )
    spread = Part(
        "What is the total sum of squares of the actual values about their mean (TSS)?",
        tss.reads("TSS is the squared error of always predicting the mean."),
        [
            slip("r2-tss-not-centred", total(actual**2, "TSS")),
            slip("r2-tss-not-squared", total(abs(deviation), "TSS")),
        ],
        [slip("r2-tss-from-predictions", total((predicted - mean(predicted)) ** 2, "TSS"))],
        COUNT,
    )
    slips = [wrong.unexplained_share(rss, tss), wrong.upside_down(rss, tss)]
    extra_slips = [
        wrong.mean_against_sum(rss, tss, f.n),
        slip("r2-rooted", 1 - sqrt(rss / tss), "R²"),
        slip("r2-squared-again", (1 - rss / tss) ** 2, "R²"),
    ]
    r2 = Part("What is its R² on these rows?", key, slips, extra_slips, AT_MOST_ONE)
    return Scene(story(dice, f), [residual, spread, r2])
