"""How far predicted numbers are from the actual ones. An error is actual − predicted."""

import math
from functools import partial

from ..messages import counted, percent
from ..working import Working, given, largest, mean, show, sqrt, step, total
from . import door, inputs
from .declaration import NUMBERS, declare
from .inputs import InputError, Numbers
from .short import Column

CONSTANT = "every actual value is the same, so there is no variance to explain"

OWN_MEAN = (
    "R² in a slice is against that slice's own mean, so it is lower where the true values "
    "vary less, even if the errors are no larger."
)

of_errors = partial(declare, task="regression", topic="regression", inputs=NUMBERS)
size_of_errors = partial(of_errors, high=math.inf, better="lower")
share_explained = partial(of_errors, low=-math.inf)


@size_of_errors(
    "MSE",
    aliases=("mean squared error",),
    formula="Σ (actual − predicted)² / n",
    rewards="It rewards avoiding large errors: one error of 10 costs as much as 100 errors of 1.",
    use="Use it as the training loss of a regression in which large errors are costly.",
    trap="Its units are the target's units squared, and one large error can dominate it.",
)
def mse(y_true: Numbers, y_pred: Numbers) -> Working:
    """Mean squared error: large errors count far more than small ones."""
    actual, error = _columns(y_true, y_pred)
    result = step("MSE", total(error**2, "RSS") / given("n", len(actual)))
    return result.reads(
        f"The squared error averages {show(result)}, in the target's units squared."
    )


@size_of_errors(
    "RMSE",
    aliases=("root mean squared error",),
    formula="√MSE",
    rewards="It rewards avoiding large errors, as MSE does, but it is in the target's own units.",
    use="Use it when one large error is worse than several small ones.",
    trap="It is not the average error: it is at least MAE, and one large error can dominate it.",
)
def rmse(y_true: Numbers, y_pred: Numbers) -> Working:
    """The root of the MSE, back in the target's own units."""
    result = step("RMSE", sqrt(mse(y_true, y_pred)))
    return result.reads(f"An error of {show(result)} on every row would give the same MSE.")


@size_of_errors(
    "MAE",
    aliases=("mean absolute error",),
    formula="Σ |actual − predicted| / n",
    rewards="It rewards small errors on average, with every unit of error counting the same.",
    use="Use it when the cost of an error grows in proportion to its size.",
    trap="It is a mean, so one very large error can hide among many small ones.",
)
def mae(y_true: Numbers, y_pred: Numbers) -> Working:
    """Mean absolute error: every unit of error counts the same."""
    _, error = _columns(y_true, y_pred)
    result = step("MAE", mean(abs(error)))
    return result.reads(f"On average, a prediction is off by {show(result)}.")


@size_of_errors(
    "MAPE",
    aliases=("mean absolute percentage error",),
    formula="Σ |(actual − predicted) / actual| / n",
    rewards="It rewards errors that are small beside the actual value.",
    use="Use it when the share by which a prediction is wrong matters more than the amount.",
    trap="It is undefined if an actual value is 0, and it favours forecasts that are too low.",
)
def mape(y_true: Numbers, y_pred: Numbers) -> Working:
    """As a share: 0.079 is 7.9%. At an actual 0, scikit-learn gives a huge number instead."""
    actual, error = _columns(y_true, y_pred)
    share = step("share", abs(error / actual.named("actual")))
    result = step("MAPE", mean(share), unless="an actual value is 0")
    return result.reads(f"On average, an error is {percent(result)} of the actual value.")


@size_of_errors(
    "largest error",
    aliases=("largest error",),
    formula="the largest |actual − predicted|",
    rewards="It rewards keeping the worst prediction close to the truth.",
    use="Use it when a single large error would do serious harm.",
    trap="It depends on one row, and says nothing about how good the others are.",
)
def max_error(y_true: Numbers, y_pred: Numbers) -> Working:
    """The largest single error, whichever its sign."""
    _, error = _columns(y_true, y_pred)
    result = largest(abs(error), "largest error")
    return result.reads(f"The worst prediction is off by {show(result)}.")


@share_explained(
    "R²",
    aliases=("R squared", "coefficient of determination", "proportion of explained variance"),
    in_slices=OWN_MEAN,
    formula="1 − RSS / TSS = 1 − Σ (actual − predicted)² / Σ (actual − mean)²",
    rewards="It rewards a smaller squared error than always predicting the mean would give.",
    use="Use it to ask how much of the variance the model explains.",
    trap="It can be negative, and in general it is not the square of the correlation.",
)
def r2(y_true: Numbers, y_pred: Numbers) -> Working:
    """Share of the variance that the model explains; below 0, the mean would do better."""
    actual, error = _columns(y_true, y_pred)
    rss, tss = total(error**2, "RSS"), _total_sum_of_squares(actual)
    result = step("R²", 1 - rss / tss, unless=CONSTANT)
    if result < 0:
        return result.reads("The model does worse than always predicting the mean.")
    return result.reads(
        f"The model removes {percent(result)} of the squared error of always predicting the mean."
    )


@share_explained(
    "adjusted R²",
    aliases=("adjusted R squared",),
    example={"predictors": 1},
    in_slices=OWN_MEAN,
    formula="1 − (1 − R²) × (n − 1) / (n − predictors − 1)",
    rewards="It rewards a good fit that uses few predictors.",
    use="Use it to compare models with different numbers of predictors on their training data.",
    trap="It does not replace a test on data that the model has not seen.",
)
def adjusted_r2(y_true: Numbers, y_pred: Numbers, *, predictors: int) -> Working:
    """R² with a charge for each predictor, the intercept not counted."""
    actual, predicted = door.amounts(y_true, y_pred)
    plain = r2(actual, predicted)
    n, p = given("n", len(actual)), given("p", inputs.whole("predictors", predictors))
    if n - p - 1 < 1:
        raise InputError(
            f"predictors is {predictors}, which needs at least {show(p + 2)} rows, "
            f"but y_true has {show(n)}. Use fewer predictors or more rows."
        )
    result = step("adjusted R²", 1 - (1 - plain) * (n - 1) / (n - p - 1))
    return result.reads(
        f"R² is {show(plain)}. Allowing for {counted(p, 'predictor')} fitted to {show(n)} rows, "
        f"it becomes {show(result)}."
    )


@share_explained(
    "explained variance score",
    formula="1 − Σ (error − mean error)² / Σ (actual − mean)²",
    rewards="It rewards following the rises and falls of the target, even at the wrong level.",
    use="Use it beside R²: a gap between the two shows that the errors do not average 0.",
    trap="The phrase 'proportion of explained variance' means R², and not this score.",
)
def explained_variance(y_true: Numbers, y_pred: Numbers) -> Working:
    """scikit-learn's score of this name: R², but forgiving an error that is the same on every row.

    The phrase "proportion of explained variance" means `r2`.
    """
    actual, error = _columns(y_true, y_pred)
    bias = step("bias", mean(error))
    spread = total((error - bias) ** 2, "error spread")
    result = step("explained variance", 1 - spread / _total_sum_of_squares(actual), unless=CONSTANT)
    return result.reads(
        f"The bias, or mean error, is {show(bias)}. Without it, R² would be {show(result)}."
    ).noting("This score ignores the bias, and R² does not.", when=bias and not result.undefined)


def _columns(y_true: Numbers, y_pred: Numbers) -> tuple[Column, Working]:
    actual, predicted = door.amounts(y_true, y_pred)
    return actual, step("error", actual.named("actual") - predicted.named("predicted"))


def _total_sum_of_squares(y_true: Column) -> Working:
    """Two passes, the mean first: Σy² − n × mean² would lose every digit to a large offset."""
    actual = y_true.named("actual")
    centre = step("mean", mean(actual))
    if centre.exact is None and y_true.is_constant():
        return given("TSS", 0)  # the float mean of equal values can be off by a rounding error
    return total(step("deviation", actual - centre) ** 2, "TSS")
