"""The tickets forecast, with every error drawn as a square."""

from statistics import fmean

import metricbook as mb

from ..examples import TICKETS_ACTUAL, TICKETS_FLAT, TICKETS_PREDICTED
from ..plots.canvas import BLUE, GREY, ORANGE, canvas, legend_above
from ..plots.regression import draw_squares, month_axes
from ..working import show
from .lab import Lab, slider


def regression_lab() -> Lab:
    """Move each month's prediction, and watch RSS against TSS."""
    months = [
        slider(f"month {month} prediction", guess, 90, 210, 5)
        for month, guess in enumerate(TICKETS_PREDICTED, 1)
    ]
    mean = fmean(TICKETS_ACTUAL)

    figure, (squares, areas) = canvas(3.4, 1, height=3.0)
    month_axes(squares, TICKETS_ACTUAL, 70, 230)
    squares.set_xlim(right=squares.get_xlim()[1] + 30)
    squares.axhline(mean, color=GREY, linestyle=":", linewidth=1, label="mean")
    areas.set(xlim=(-0.6, 1.6), yticks=[], ylabel="total area of the squares")
    areas.set_xticks([0, 1], ["RSS\nforecast", "TSS\nmean"])

    def draw() -> str:
        predicted = [month.value for month in months]
        r2 = mb.r2(TICKETS_ACTUAL, predicted)
        totals = [r2.part("RSS"), r2.part("TSS")]
        draw_squares(squares, TICKETS_ACTUAL, predicted, ORANGE)
        legend_above(squares)
        bars = areas.bar([0, 1], list(map(float, totals)), color=[ORANGE, BLUE])
        areas.bar_label(bars, list(map(show, totals)))
        areas.set(ylim=(0, 1.15 * float(max(totals))), title=f"R²: {show(r2)}")
        errors = [metric(TICKETS_ACTUAL, predicted) for metric in (mb.mae, mb.rmse, mb.max_error)]
        return ", ".join(f"{w.name} {show(w)}" for w in [*errors, r2]) + f". {r2.sentence}"

    lab = Lab(figure, months, draw)
    for label, guesses in {
        "The forecast": TICKETS_PREDICTED,
        "Always the mean": [mean] * len(months),
        "A flat 180": TICKETS_FLAT,
    }.items():
        lab.preset(label, dict(zip(months, guesses, strict=True)))
    return lab
