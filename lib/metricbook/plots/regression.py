"""Figures for regression. An error is a line, and a squared error is a square."""

from collections.abc import Sequence
from statistics import fmean

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

import metricbook as mb

from ..working import show
from .canvas import BLUE, GREY, INK, ORANGE, PALE, Chart, canvas, legend_above

Series = Sequence[float]


def month_axes(panel: Axes, actual: Series, low: float, high: float, stride: float) -> None:
    """Axes on which a square looks square: the months are `stride` tickets apart."""
    places = [stride * month for month in range(len(actual))]
    panel.plot(places, actual, "o", ms=5, color=INK, zorder=4, label="actual")
    panel.set(xlim=(-0.3 * stride, places[-1] + stride), ylim=(low, high), aspect="equal")
    panel.set(xlabel="month", ylabel="tickets")
    panel.set_xticks(places, [str(month + 1) for month in range(len(actual))])


def draw_squares(
    panel: Axes, actual: Series, predicted: Series, colour: str, stride: float
) -> None:
    """Each prediction, and a square whose side is its error, labelled with its area."""
    places = [stride * month for month in range(len(actual))]
    panel.plot(places, predicted, "D", ms=4, mfc="white", mec=INK, zorder=5, label="predicted")
    for x, y, guess in zip(places, actual, predicted, strict=True):
        side, bottom = abs(y - guess), min(y, guess)
        panel.add_patch(Rectangle((x, bottom), side, side, fc=(colour, 0.45), ec=colour))
        at, align = (side / 2, "center") if side > 0.53 * stride else (side + stride / 17, "left")
        panel.text(x + at, bottom + side / 2, show(side**2), ha=align, va="center", size=9)


def errors(actual: Series, predicted: Series) -> Chart:
    """Actual and predicted values, month by month, joined by the error."""
    mb.mae(actual, predicted)  # which says what is wrong with lists that do not match
    figure, (panel,) = canvas()
    months = range(1, len(actual) + 1)
    gaps = [y - guess for y, guess in zip(actual, predicted, strict=True)]
    panel.plot(months, actual, "o", color=INK, zorder=3, label="actual")
    panel.plot(months, predicted, "D", mfc="white", mec=INK, zorder=3, label="predicted")
    panel.vlines(months, actual, predicted, color=ORANGE, linewidth=4, label="error")
    for month, y, error in zip(months, actual, gaps, strict=True):
        panel.text(month + 0.07, y - error / 2, show(error), va="center", color=INK)
    panel.set(xticks=months, xlabel="month", ylabel="tickets")
    panel.margins(0.1)
    legend_above(panel)
    told = ", ".join(map(show, gaps))
    return Chart(figure, f"Actual and predicted tickets by month. The errors are {told}.")


def residuals(actual: Series, predicted: Series) -> Chart:
    """Each error against its prediction."""
    figure, (panel,) = canvas(height=2.6)
    gaps = [y - guess for y, guess in zip(actual, predicted, strict=True)]
    panel.axhline(0, color=GREY, linewidth=1)
    panel.plot(predicted, gaps, "o", color=ORANGE, mec=INK)
    panel.set(xlabel="predicted tickets", ylabel="error (actual − predicted)")
    return Chart(figure, f"A residual plot. The errors are {', '.join(map(show, gaps))}.")


def shares_of_error(actual: Series, predicted: Series) -> Chart:
    """How much of the absolute and of the squared error each month supplies."""
    figure, (panel,) = canvas(height=2.1)
    sizes = [abs(y - guess) for y, guess in zip(actual, predicted, strict=True)]
    worst = sizes.index(max(sizes))
    totals = {"absolute error": sizes, "squared error": [size**2 for size in sizes]}
    told = []
    for row, (name, terms) in enumerate(totals.items()):
        start = 0.0
        for month, term in enumerate(terms):
            share = 100 * term / (sum(terms) or 1)
            colour = ORANGE if month == worst else PALE
            panel.barh(name, share, left=start, height=0.7, color=colour, edgecolor="white")
            label = f"month {month + 1}\n{share:.1f}%" if month == worst else str(month + 1)
            panel.text(
                start + share / 2, row, label, ha="center", va="center", size=9, visible=share > 1.5
            )
            start += share
        told.append(f"{terms[worst] / (sum(terms) or 1):.1%} of the {name}")
    panel.set(xlim=(0, 100), ylim=(1.5, -0.5), xlabel="each month's share of the total (%)")
    return Chart(figure, f"Two bars split by month. Month {worst + 1} is {' and '.join(told)}.")


def squares_against_the_mean(actual: Series, predicted: Series) -> Chart:
    """The squares left by always predicting the mean, above those left by the model."""
    figure, (top, bottom) = canvas(rows=2, height=5.0)
    score, mean = mb.r2(actual, predicted), fmean(actual)
    rss, tss = show(score.part("RSS")), show(score.part("TSS"))
    low, high = min(*actual, *predicted), max(*actual, *predicted)
    span = high - low or 1
    stride = max(0.85 * span, 1.05 * float(mb.max_error(actual, predicted)))
    for panel, guesses, colour, title in [
        (top, [mean] * len(actual), BLUE, f"Always the mean: TSS = {tss}"),
        (bottom, predicted, ORANGE, f"The forecast: RSS = {rss}"),
    ]:
        month_axes(panel, actual, low - 0.12 * span, high + 0.12 * span, stride)
        draw_squares(panel, actual, guesses, colour, stride)
        panel.set_title(title, loc="left", size=11)
    top.set_xlabel("")
    top.axhline(mean, color=GREY, linestyle=":", linewidth=1)
    figure.legend(
        *top.get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False
    )
    return Chart(
        figure,
        f"Each error is drawn as a square. The mean's squares have a total area of {tss}, "
        f"and the forecast's {rss}.",
    )
