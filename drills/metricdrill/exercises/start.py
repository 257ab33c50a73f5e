"""Three tiny exercises, one of each kind, that show how exercises work."""

import metricbook as mb
from metricbook.working import column, mean, step, total

from .exercise import ByHand, Function, Scenario, name_exercises, option

_ACTUAL, _PREDICTED = [10, 20, 30], [11, 18, 36]
_ERROR = step("error", column("actual", _ACTUAL) - column("predicted", _PREDICTED))

first_number = ByHand(
    title="Your first number",
    task="Three journeys took 10, 20 and 30 minutes. An app had predicted 11, 18 and 36. "
    "What is its **MAE**, in minutes?",
    hints=[
        "How far off was each prediction? Ignore whether it was too high or too low.",
        "The three predictions were off by 1, 2 and 6 minutes. Take the mean of those numbers.",
    ],
    key=mb.mae(_ACTUAL, _PREDICTED),
    mistakes={
        "errors-cancel": (step("MAE", mean(_ERROR)), step("MAE", abs(mean(_ERROR)))),
        "not-averaged": total(abs(_ERROR)),
        "largest-error-instead": mb.max_error(_ACTUAL, _PREDICTED),
    },
)

first_function = Function(
    title="Your first function",
    task="Write a function `largest_error(errors)`. It gets a list such as `[1, -2, 6]`, in which "
    "a negative error means that the prediction was too high. Return the size of the largest "
    "error, without its sign.",
    hints=[
        "Python's `abs` removes a sign: `abs(-2)` is 2.",
        "Take the `max` of `abs(e)` for each `e` in `errors`.",
    ],
    key=lambda errors: mb.max_error(errors, [0] * len(errors)),
    cases=[([1, -2, 6],), ([3, -8, 1],), ([-4],), ([0, 0],)],
    mistakes={
        "negative-error-overlooked": max,
        "largest-error-signed": lambda e: max(e, key=abs),
    },
)

first_judgment = Scenario(
    title="Your first judgment",
    task="You plan to reach the station 5 minutes before your train leaves. Which number tells "
    "you whether an app's prediction was ever more than 5 minutes off?",
    hints=["Could an app have an MAE of 2 and still be 10 minutes off one day?"],
    options=[
        option(
            "The app's MAE.",
            "The MAE is a mean, so it can hide one bad day. An app with errors of 0, 0, 0, 10 and "
            "0 minutes has an MAE of only 2.",
            mistake="mean-as-typical",
        ),
        option(
            "The app's largest error.",
            "If the largest error is 5 minutes or less, then so are all the other errors.",
            correct=True,
        ),
        option(
            "The number of days on which the app was exactly right.",
            "Counting the days says nothing about the size of the errors. An app can be exactly "
            "right on four days, and 10 minutes off on the fifth.",
            mistake="wrong-metric-family",
        ),
    ],
)

name_exercises("start", globals())
