"""Reading residual plots. A residual is an error: actual − predicted."""

from collections.abc import Iterable, Sequence

import metricbook as mb
from metricdrill.questions.picture import Axis, Picture, Plot, Point, Series
from metricdrill.questions.scales import AMOUNT

from ...calculation import Problem, calculation, solved
from ...dice import Dice
from ...verbal import Variant, picture_skill, right, wrong
from .calculations import TARGETS, Forecast, Target, mae

RESIDUAL = "error (actual − predicted)"
CLEARLY = 1.3  # times as large, for a difference that shows without a calculator
PATTERNS = {
    "high": ("Its predictions are too high across the range.", "nearly all lie below 0"),
    "low": ("Its predictions are too low across the range.", "nearly all lie above 0"),
    "fan": ("Its errors get larger as its predictions rise.", "fan out towards the right"),
    "funnel": ("Its errors get smaller as its predictions rise.", "close in towards the right"),
}


def _plot(across: Axis, dots: Iterable[Point], ticks: Iterable[int], title: str = "") -> Plot:
    zero = Series("line", ((across.ticks[0], 0), (across.ticks[-1], 0)))
    return Plot(across, Axis(RESIDUAL, tuple(ticks)), (zero, Series("dots", tuple(dots))), title)


def _by_prediction(target: Target, dots: Iterable[Point], ticks: range) -> Plot:
    """Everything is given in grains, and the predictions from the usual value."""
    *_, usual, grain = target
    across = Axis("predicted", tuple(usual + grain * x for x in range(-10, 11, 5)))
    scaled = ((usual + grain * x, round(grain * error, 2)) for x, error in dots)
    return _plot(across, scaled, (grain * tick for tick in ticks))


def _signed(dice: Dice, sizes: Sequence[int]) -> list[int]:
    signs = [(-1) ** i for i in range(len(sizes))]
    return [
        size * sign for size, sign in zip(dice.shuffled(sizes), dice.shuffled(signs), strict=True)
    ]


@picture_skill("residuals-rmse", "regression")
def residuals_rmse(dice: Dice) -> Variant:
    """MAE counts each unit of error alike. RMSE squares them, so one large error counts more."""
    target, higher = dice.pick(TARGETS), (dice.between(1, 2), dice.between(1, 2))
    while True:
        usual = dice.between(1, 4)
        steady = [usual + dice.between(0, 1) for _ in range(8)]
        spiky = [dice.between(6, 10), *(dice.between(0, 1) for _ in range(7))]
        spiked = dice.between(1, 2)
        models = [_signed(dice, spiky if model == spiked else steady) for model in (1, 2)]
        errors = [[target.grain * error for error in model] for model in models]
        scores = [[float(metric(e, [0] * 8)) for e in errors] for metric in (mb.rmse, mb.mae)]
        if all(s[m - 1] >= CLEARLY * s[2 - m] for s, m in zip(scores, higher, strict=True)):
            break
    across, ticks = Axis(target.row, tuple(range(9))), [target.grain * t for t in range(-10, 11, 2)]
    plots = (_plot(across, enumerate(e, 1), ticks, f"model {n}") for n, e in enumerate(errors, 1))
    alt = "Two residual plots on the same scale, each with one model's eight errors."
    facts = " ".join(
        f"The {name} is {one:.1f} for model 1 and {two:.1f} for model 2."
        for name, (one, two) in zip(("RMSE", "MAE"), scores, strict=True)
    )
    why = f"{facts} Squaring gives one large error far more weight than it has in the MAE."
    options = []
    for pair in ((1, 1), (1, 2), (2, 1), (2, 2)):
        text = f"model {pair[0]} for the RMSE, and model {pair[1]} for the MAE"
        if higher[0] != higher[1]:
            id = "squaring-misread"
        elif spiked != higher[0] and spiked in pair:
            id = "largest-error-decides"
        else:
            id = "errors-misjudged"
        options.append(right(text, why) if pair == higher else wrong(text, facts, id))
    opening = (
        f"Two models predict {target.what}. Each dot is one error, on the same eight {target.row}s."
    )
    ask = "Which model has the higher RMSE, and which has the higher MAE?"
    return Variant((opening, Picture(alt, tuple(plots)), ask), tuple(options))


@calculation("residuals-mae", "regression", scale=AMOUNT, form="picture")
def residuals_mae(dice: Dice) -> Problem:
    """Read each dot's distance from the line at 0. Drop the signs, then average."""
    *_, usual, grain = target = dice.pick(TARGETS)
    count = dice.form("rows", (4, 5))
    errors = _signed(dice, [dice.between(1, dice.pick((2, 6))) for _ in range(count)])
    xs = sorted(dice.sample(range(-9, 10, 2), count))
    predicted = [usual + grain * x for x in xs]
    actual = [value + grain * error for value, error in zip(predicted, errors, strict=True)]
    problem = solved(mae, dice, Forecast(actual, predicted, target))
    alt = "A residual plot: a few errors against the predictions, with a line at zero."
    picture = Picture(alt, (_by_prediction(target, zip(xs, errors, strict=True), range(-6, 7)),))
    opening = f"A model predicts {target.what}. Each dot is its error on one {target.row}."
    return problem._replace(stem=[opening, picture, *problem.stem])


@picture_skill("residuals-pattern", "regression")
def residuals_pattern(dice: Dice) -> Variant:
    """An error is actual − predicted. See which side of 0 the dots are on, and their spread."""
    target, shown = dice.pick(TARGETS), dice.pick(list(PATTERNS))
    xs = [half / 2 for half in range(-18, 19)]
    if shown in ("high", "low"):
        bias = dice.between(3, 5) * (1 if shown == "low" else -1)
        errors = [bias + dice.between(-33, 33) / 10 for _ in xs]
    else:
        slope = 0.45 if shown == "fan" else -0.45
        errors = [
            (-1) ** i * dice.between(2, 10) / 10 * (4.8 + slope * x) for i, x in enumerate(xs)
        ]
    plot = _by_prediction(target, zip(xs, errors, strict=True), range(-10, 11, 5))
    seen = f"The dots {PATTERNS[shown][1]}."
    options = []
    for pattern, (text, look) in PATTERNS.items():
        reversed_sign = {pattern, shown} == {"high", "low"}
        id = "residual-sign-reversed" if reversed_sign else "residual-pattern-misread"
        why = f"For that, the dots would {look}. {seen}"
        said = f"{seen} An error is actual − predicted, and its size is its distance from 0."
        options.append(right(text, said) if pattern == shown else wrong(text, why, id))
    alt = "A residual plot: many errors against the predictions, with a line at zero."
    opening = f"A model predicts {target.what}. Each dot is its error on one {target.row}."
    return Variant((opening, Picture(alt, (plot,)), "What does the plot show?"), tuple(options))
