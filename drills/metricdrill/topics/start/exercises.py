"""Three tiny exercises, one of each kind, that show how exercises work."""

import metricbook as mb

from ...exercise import ByHand, Function, Option, Scenario

_ACTUAL, _PREDICTED = [10, 20, 30], [11, 18, 36]

first_number = ByHand(
    title="Your first number",
    task="Three journeys took 10, 20 and 30 minutes. An app had predicted 11, 18 and 36. "
    "What is its **MAE**, in minutes?",
    hints=[
        "How far off was each prediction? Ignore whether it was too high or too low.",
        "It was off by 1, 2 and 6 minutes. Take the mean of those.",
    ],
    key=mb.mae(_ACTUAL, _PREDICTED),
    mistakes={
        "That is the total error. Divide it by the number of journeys.": (
            3 * mb.mae(_ACTUAL, _PREDICTED)
        ),
        "That is the largest error. MAE is the mean of all three.": mb.max_error(
            _ACTUAL, _PREDICTED
        ),
    },
)

first_function = Function(
    title="Your first function",
    task="Write `largest_error(errors)`. It gets a list such as `[1, -2, 6]`, in which a negative "
    "error means that the prediction was too high. Return the size of the worst miss.",
    hints=["`abs(-2)` is 2.", "Take the `max` of `abs(e)` for each `e` in `errors`."],
    key=lambda errors: mb.max_error(errors, [0] * len(errors)),
    cases=[([1, -2, 6],), ([3, -8, 1],), ([-4],), ([0, 0],)],
    mistakes={
        "Your function keeps the signs, so it overlooks a large negative error.": max,
        "Your function finds the worst miss, but keeps its sign.": lambda e: max(e, key=abs),
    },
)

first_judgment = Scenario(
    title="Your first judgment",
    task="You leave 5 minutes to spare for your train. Which number tells you whether an app was "
    "ever more than 5 minutes off?",
    hints=["Could an app have an MAE of 2 and still be 10 minutes off one day?"],
    options=[
        Option("Its MAE.", "A mean can hide one bad day: app B's MAE is 2, and it was 10 off."),
        Option(
            "Its largest error.",
            "If the largest error is 5 or less, so was every other.",
            correct=True,
        ),
        Option(
            "The number of days on which it was exactly right.",
            "App B was exactly right on four days of five, and 10 minutes off on the other.",
        ),
    ],
)
