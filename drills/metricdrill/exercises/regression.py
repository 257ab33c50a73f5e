"""Exercises on regression errors and R²."""

from statistics import correlation, fmean

import metricbook as mb
from metricbook.working import given, sqrt

from .exercise import ByHand, Function, Scenario, name_exercises, option

_DELIVERIES = (30, 42, 25, 51), (31, 41, 28, 46)
_RSS = mb.mse(*_DELIVERIES).part("RSS")

delivery_rmse = ByHand(
    title="Four deliveries",
    task="Four deliveries took 30, 42, 25 and 51 minutes. The app had promised 31, 41, 28 and 46. "
    "What is the **RMSE**, in minutes?",
    hints=[
        "Find the four errors and square them. Then take their mean, and its square root.",
        "The errors are −1, 1, −3 and 5.",
    ],
    key=mb.rmse(*_DELIVERIES),
    mistakes={
        "root-forgotten": mb.mse(*_DELIVERIES),
        "mae-instead": mb.mae(*_DELIVERIES),
        "rss-instead": _RSS,
        "not-averaged": sqrt(_RSS),
        "root-before-mean": sqrt(_RSS) / 4,
    },
)

_SALES = (2, 4, 6, 8), (5, 8, 4, 7)
_R2 = mb.r2(*_SALES)
_UNEXPLAINED = _R2.part("RSS") / _R2.part("TSS")

sales_r2 = ByHand(
    title="Better than the mean?",
    task="A shop sold 2, 4, 6 and 8 bicycles on four days. The forecast was 5, 8, 4 and 7. "
    "What is its **R²**?",
    hints=[
        "Add up the squared errors of the forecast. Then do the same for always predicting 5, "
        "which is the mean of the actual sales.",
        "RSS = 9 + 16 + 4 + 1. Find TSS in the same way, and then compute 1 − RSS / TSS. "
        "The answer is allowed to be negative.",
    ],
    key=_R2,
    mistakes={
        "r2-unexplained-share": _UNEXPLAINED,
        "r2-sign-dropped": _UNEXPLAINED - 1,
        "r2-clipped": given("R²", 0),
        "r2-upside-down": 1 - _R2.part("TSS") / _R2.part("RSS"),
        "r2-tss-from-predictions": mb.r2(*reversed(_SALES)),
    },
)

write_mae = Function(
    title="MAE",
    task="Write `mae(actual, predicted)` for two lists of numbers of the same length.",
    hints=[
        "`zip(actual, predicted)` gives one pair for each row.",
        "Take `abs` of each difference before you add them up.",
    ],
    key=mb.mae,
    cases=[([10, 20, 30], [12, 15, 30]), ([5, 5], [8, 2]), ([-1.5], [2]), ([3, 4], [3, 4])],
    mistakes={
        "errors-cancel": lambda y, p: fmean(y) - fmean(p),
        "overshoot-instead": lambda y, p: fmean(p) - fmean(y),
        "sign-dropped-too-late": lambda y, p: abs(fmean(y) - fmean(p)),
        "not-averaged": lambda y, p: mb.mae(y, p) * len(y),
        "mse-instead": mb.mse,
    },
)

write_r2 = Function(
    title="R²",
    task="Write `r2(actual, predicted)`. If every actual value is the same, R² is undefined: "
    'return `float("nan")`.',
    hints=[
        "Find the mean of `actual` first. TSS is the RSS of predicting that mean every time.",
        "If TSS is 0, return nan. Otherwise return 1 − RSS / TSS, even if it is negative.",
    ],
    key=mb.r2,
    cases=[
        ([1, 2, 3, 6], [2, 2, 4, 5]),
        ([1, 2, 3], [1, 2, 3]),
        ([1, 2, 3], [2, 2, 2]),
        ([1, 2, 3], [11, 12, 13]),
        ([4, 4, 4], [3, 4, 5]),
    ],
    mistakes={
        "r2-unexplained-share": lambda y, p: 1 - mb.r2(y, p),
        "r2-clipped": lambda y, p: max(float(mb.r2(y, p)), 0),
        "r2-tss-from-predictions": lambda y, p: mb.r2(p, y),
        "r2-is-correlation": lambda y, p: correlation(y, p) ** 2,
        "r2-bias-forgiven": mb.explained_variance,
    },
)

negative_r2 = Scenario(
    title="R² of −0.3",
    task="A colleague's house-price model has an R² of −0.3 on the test set. What does that say?",
    hints=["Write out 1 − RSS / TSS = −0.3. Which of the two sums is larger?"],
    options=[
        option(
            "The code has a bug, since R² lies between 0 and 1.",
            "R² is never above 1, but it has no lower limit, so −0.3 is possible.",
            mistake="r2-bounded",
        ),
        option(
            "Predictions and prices are negatively correlated.",
            "R² is not a correlation. Predictions can rise and fall exactly with the prices, and "
            "still score below 0 if they are all too high.",
            mistake="r2-is-correlation",
        ),
        option(
            "The predictions are 30% too low on average.",
            "R² compares squared errors, so it cannot say whether they are too high or too low.",
            mistake="r2-as-hit-rate",
        ),
        option(
            "Predicting the test set's mean price for every house has less squared error.",
            "RSS / TSS is 1.3: the model has 30% more squared error than the mean.",
            correct=True,
        ),
    ],
)

one_bad_day = Scenario(
    title="One bad day",
    task="A power company can cope with small errors in its demand forecast, but one large error "
    "causes a blackout. Model X has MAE 10 and RMSE 11. Model Y has MAE 8 and RMSE 25 on the same "
    "days. Which should it prefer?",
    hints=["RMSE equals MAE when all errors are the same size. What makes RMSE much larger?"],
    options=[
        option(
            "X, because of its lower RMSE.",
            "The RMSE of Y is about three times its MAE, so Y makes some very large errors. "
            "Check each model's largest error too.",
            correct=True,
        ),
        option(
            "Y, because of its lower MAE.",
            "Y has the smaller average error, but the harm here comes from the large errors.",
            mistake="squaring-misread",
        ),
        option(
            "Neither yet: compare their F1 scores.",
            "F1 is for a model that chooses a class. These models predict an amount.",
            mistake="wrong-metric-family",
        ),
        option(
            "Neither yet: R² may rank them differently from RMSE.",
            "On the same days, both models have the same TSS, so R² ranks them just as RMSE does.",
            mistake="r2-against-rmse",
        ),
    ],
)

_ORDERS = (10, 50, 200), (15, 45, 170)

orders_mape = ByHand(
    title="Three products",
    task="A shop sold 10, 50 and 200 of three products. The forecast was 15, 45 and 170. "
    "What is its **MAPE**, as a share between 0 and 1?",
    hints=[
        "Divide the size of each error by its own actual value. Then take the mean.",
        "The three shares are 5 / 10, 5 / 50 and 30 / 200.",
    ],
    key=mb.mape(*_ORDERS),
    mistakes={
        "mape-over-predicted": mb.mape(*reversed(_ORDERS)),
        "mape-of-totals": given("total error", 40) / given("total sales", 260),
        "not-averaged": mb.mape(*_ORDERS).operands[0],
    },
)

name_exercises("regression", globals())
