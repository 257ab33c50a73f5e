"""The tickets forecast, with every error drawn as a square."""

import math
from fractions import Fraction

import metricbook as mb

from ..examples import TICKETS_ACTUAL, TICKETS_FLAT, TICKETS_PREDICTED
from ..plots.canvas import BLUE, GREY, ORANGE, canvas, legend_above
from ..plots.regression import Series, draw_squares, month_axes
from ..working import show
from .lab import Lab, slider


def regression_lab(actual: Series = TICKETS_ACTUAL, predicted: Series = TICKETS_PREDICTED) -> Lab:
    """Move each month's prediction, and watch RSS against TSS."""
    mb.mae(actual, predicted)  # which says what is wrong with lists that do not match
    mean = sum(Fraction(str(value)) for value in actual) / Fraction(len(actual))
    least, most = min(*actual, *predicted), max(*actual, *predicted)
    span = most - least or 1
    step = 5 * 10 ** math.floor(math.log10(span / 50))
    if mean % 1 or any(guess % 1 for guess in predicted):
        step = float(step)
    low, high = step * (least // step - 2), step * (most // step + 2)
    months = [
        slider(f"month {month} prediction", guess, low, high, step)
        for month, guess in enumerate(predicted, 1)
    ]
    stride = 0.85 * span

    figure, (squares, areas) = canvas(3.4, 1, height=3.0)
    month_axes(squares, actual, low - 0.2 * span, high + 0.2 * span, stride)
    squares.set_xlim(right=squares.get_xlim()[1] + 0.3 * span)
    squares.axhline(float(mean), color=GREY, linestyle=":", linewidth=1, label="mean")
    areas.set(xlim=(-0.6, 1.6), yticks=[], ylabel="total area of the squares")
    areas.set_xticks([0, 1], ["RSS\nforecast", "TSS\nmean"])

    def draw() -> str:
        # A slider cannot hold a mean such as 1/3 exactly, and the mean must score exactly 0.
        guesses = [mean if month.value == float(mean) else month.value for month in months]
        r2 = mb.r2(actual, guesses)
        totals = [r2.part("RSS"), r2.part("TSS")]
        draw_squares(squares, actual, [month.value for month in months], ORANGE, stride)
        legend_above(squares)
        bars = areas.bar([0, 1], list(map(float, totals)), color=[ORANGE, BLUE])
        areas.bar_label(bars, list(map(show, totals)))
        areas.set(ylim=(0, 1.15 * float(max(totals)) or 1), title=f"R²: {show(r2)}")
        errors = [metric(actual, guesses) for metric in (mb.mae, mb.rmse, mb.max_error)]
        return ", ".join(f"{w.name} {show(w)}" for w in [*errors, r2]) + f". {r2.sentence}"

    lab = Lab(figure, months, draw)
    lab.preset("The forecast", dict(zip(months, predicted, strict=True)))
    lab.preset("Always the mean", dict.fromkeys(months, float(mean)))
    if low <= (flat := TICKETS_FLAT[0]) <= high:
        lab.preset(f"A flat {flat}", dict.fromkeys(months, flat))
    return lab
