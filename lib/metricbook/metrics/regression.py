"""How far predicted numbers are from the actual ones. An error is actual − predicted."""

from ..working import Working, column, given, largest, mean, show, sqrt, step, total
from ..working.rows import length
from . import inputs
from .inputs import InputError, Numbers
from .words import counted, percent

CONSTANT = "every actual value is the same, so there is no variance to explain"


def mse(y_true: Numbers, y_pred: Numbers) -> Working:
    """Mean squared error: large misses count far more than small ones."""
    _, error = _columns(y_true, y_pred)
    result = step("MSE", total(error**2, "RSS") / given("n", length(error)))
    return result.reads(
        f"The squared error averages {show(result)}, in the target's units squared."
    )


def rmse(y_true: Numbers, y_pred: Numbers) -> Working:
    """The root of the MSE, back in the target's own units."""
    result = step("RMSE", sqrt(mse(y_true, y_pred)))
    return result.reads(
        f"Missing by {show(result)} on every row would give the same squared error."
    )


def mae(y_true: Numbers, y_pred: Numbers) -> Working:
    """Mean absolute error: every unit of error counts the same."""
    _, error = _columns(y_true, y_pred)
    result = step("MAE", mean(abs(error)))
    return result.reads(f"On average, a prediction is off by {show(result)}.")


def max_error(y_true: Numbers, y_pred: Numbers) -> Working:
    """The worst single miss."""
    _, error = _columns(y_true, y_pred)
    result = largest(abs(error), "largest error")
    return result.reads(f"The worst prediction is off by {show(result)}.")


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


def adjusted_r2(y_true: Numbers, y_pred: Numbers, *, predictors: int) -> Working:
    """R² with a charge for each predictor, the intercept not counted."""
    y_true = inputs.sequence("y_true", y_true)
    plain = r2(y_true, y_pred)
    n, p = given("n", len(y_true)), given("p", inputs.whole("predictors", predictors))
    if n - p - 1 < 1:
        raise InputError(
            f"predictors is {predictors}, which needs at least {show(p + 2)} rows, "
            f"but y_true has {show(n)}. Use fewer predictors or more rows."
        )
    result = step("adjusted R²", 1 - (1 - plain) * (n - 1) / (n - p - 1))
    return result.reads(
        f"Charged for {counted(p, 'predictor')} on {show(n)} rows, "
        f"R² of {show(plain)} becomes {show(result)}."
    )


def explained_variance(y_true: Numbers, y_pred: Numbers) -> Working:
    """scikit-learn's score of this name: R², but forgiving an error that is the same on every row.

    In an exam, "proportion of explained variance" means `r2`.
    """
    actual, error = _columns(y_true, y_pred)
    bias = step("bias", mean(error))
    spread = total((error - bias) ** 2, "error spread")
    result = step("explained variance", 1 - spread / _total_sum_of_squares(actual), unless=CONSTANT)
    return result.reads(
        f"With the bias of {show(bias)} taken off every error, R² would be {show(result)}."
    ).noting("This ignores the bias, and R² does not.", when=bias and not result.undefined)


def _columns(y_true: Numbers, y_pred: Numbers) -> tuple[Working, Working]:
    actual = column("actual", inputs.numbers("y_true", y_true))
    predicted = column("predicted", inputs.numbers("y_pred", y_pred))
    inputs.same_length(y_true=actual.cells, y_pred=predicted.cells)
    return actual, step("error", actual - predicted)


def _total_sum_of_squares(actual: Working) -> Working:
    """Two passes, the mean first: Σy² − n × mean² would lose every digit to a large offset."""
    centre = step("mean", mean(actual))
    cells = actual.cells
    if centre.exact is None and cells[0] == cells[-1] and cells.min() == cells.max():
        return given("TSS", 0)  # the float mean of equal values can miss them by a rounding error
    return total(step("deviation", actual - centre) ** 2, "TSS")
