"""One threshold, seen five ways: histogram, matrix, ROC point, PR point and cost."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import EngFormatter

import metricbook as mb

from ..examples import LOOSE_THRESHOLD, STRICT_THRESHOLD, moderation_scores
from ..plots import thresholds as plot
from ..plots.canvas import BLUE, GREEN, GREY, INK, RED, canvas
from ..plots.confusion import CELLS, four_counts
from ..working import show
from .lab import Lab, row, slider

STOPS = np.arange(101) / 100  # of the threshold's slider
CORNERS = {"TP": (0, 0), "FN": (1, 0), "FP": (0, 1), "TN": (1, 1)}


def threshold_lab(
    data: tuple[plot.Labels, plot.Scores] | None = None,
    strict: float = STRICT_THRESHOLD,
    loose: float = LOOSE_THRESHOLD,
    *,
    fp_cost: float = 1,
    fn_cost: float = 10,
) -> Lab:
    """Move a filter's threshold, and price each kind of error. `data` is labels and scores."""
    labels, scores = data or moderation_scores()
    threshold = slider("threshold", strict, 0, 1, 0.01)
    threshold.layout.width = "750px"
    alarm_price = _price("price of a false alarm", fp_cost)
    miss_price = _price("price of a miss", fn_cost)

    bars = plot.heights(labels, scores, 1), plot.heights(labels, scores, 0)
    flagged, bad = np.array(scores) >= STOPS[:, None], np.array(labels) == 1
    alarms, misses = (flagged & ~bad).sum(axis=1), (~flagged & bad).sum(axis=1)

    figure, (histogram, spare, matrix, roc, pr, cost) = canvas(1, 1, 1, rows=2, height=4.6)
    histogram.set_subplotspec(spare.get_gridspec()[0, :2])  # type: ignore[index]
    spare.remove()
    plot.histogram_axes(histogram, *bars)
    _matrix_axes(matrix)
    plot.roc_axes(roc, labels, scores)
    plot.pr_axes(pr, labels, scores)
    named = {"strict": strict, "loose": loose}
    counts = {name: mb.confusion(labels, scores, threshold=at) for name, at in named.items()}
    plot.mark_thresholds(roc, pr, counts)
    cost.set(xlim=(-0.04, 1.04), xticks=[0, 0.5, 1], xlabel="threshold", ylabel="total (log scale)")
    cost.set_yscale("symlog", linthresh=1)
    cost.yaxis.set_major_formatter(EngFormatter(sep=""))
    for panel, title in (roc, "ROC curve"), (pr, "PR curve"), (cost, "Cost"):
        panel.set_title(title, loc="left", size=11, weight="bold", pad=19)
    cheapest = {threshold: strict}  # its button's setting, which follows the prices

    def draw() -> str:
        stop = round(threshold.value * 100)
        c = mb.confusion(bad, flagged[stop])
        fpr, recall, precision = plot.rates(c)
        plot.draw_flagged(histogram, *bars, STOPS[stop])
        _draw_matrix(matrix, c)
        _draw_point(roc, float(fpr), float(recall), f"FPR {fpr:.3f}, recall {recall:.2f}")
        reading = "precision undefined" if precision.undefined else f"precision {precision:.2f}"
        _draw_point(pr, float(recall), float(precision), reading)

        per_alarm, per_miss = alarm_price.value, miss_price.value
        costs = (alarms * per_alarm + misses * per_miss).round(9)
        best = np.flatnonzero(costs == costs.min())[-1]  # the highest of equals
        cheapest[threshold] = float(STOPS[best])
        _draw_costs(cost, costs.tolist(), stop, int(best))
        return (
            f"At {STOPS[stop]:.2f} the filter catches {c.tp} of {c.tp + c.fn} violations: recall "
            f"{show(recall)}, precision {show(precision)}, FPR {show(fpr)}. Its errors cost "
            f"{c.fp} × {per_alarm:.10g} + {c.fn} × {per_miss:.10g} = {costs[stop]:.10g}. "
            f"The cheapest threshold on the slider is {STOPS[best]:.2f}, "
            f"which costs {costs[best]:.10g}."
        )

    lab = Lab(figure, [threshold, row(alarm_price, miss_price)], draw)
    lab.preset("Strict", {threshold: strict})
    lab.preset("Loose", {threshold: loose})
    lab.preset("Cheapest", cheapest)
    return lab


def _price(label: str, price: float) -> Any:
    """A slider from 1 to 50, or further if it has to reach this price."""
    return slider(label, price, min(1, price), max(50, price), 0.01 if price % 1 else 1)


def _matrix_axes(panel: Axes) -> None:
    panel.set(xlim=(0, 2), ylim=(2, 0), xlabel="predicted", ylabel="actual")
    panel.set_xticks([0.5, 1.5], ["flagged", "not flagged"])
    panel.set_yticks([0.5, 1.5], ["violation", "harmless"], rotation=90, va="center")
    panel.tick_params(length=0)
    panel.spines[:].set_visible(False)
    for cell, (x, y) in CORNERS.items():
        meaning, _, fill, outline = CELLS[cell]
        edge = GREY if cell == "TN" else outline
        panel.add_patch(Rectangle((x + 0.03, y + 0.03), 0.94, 0.94, fc=fill, ec=edge))
        panel.text(x + 0.5, y + 0.84, meaning, ha="center", size=9, color=_ink(cell))
        panel.text(x + 0.5, y + 0.25, cell, ha="center", size=9, color=_ink(cell))


def _draw_matrix(panel: Axes, c: mb.Confusion) -> None:
    for cell, count in four_counts(c).items():
        x, y = CORNERS[cell]
        panel.text(x + 0.5, y + 0.62, str(count), ha="center", size=18, color=_ink(cell))


def _ink(cell: str) -> str:
    return "white" if CELLS[cell][2] == BLUE else INK


def _draw_point(panel: Axes, x: float, y: float, reading: str) -> None:
    """Mark the threshold on a curve, and write that point's values above the panel."""
    panel.plot(x, y, "o", ms=11, color=INK, mec="white", zorder=5, clip_on=False)
    panel.text(0, 1.04, reading, transform=panel.transAxes, color=INK)


def _draw_costs(panel: Axes, costs: list[float], stop: int, best: int) -> None:
    """The cost at every threshold. The log scale keeps the whole curve in view at any prices."""
    panel.set(ylim=(0.3 * min(costs), 2 * max(*costs, 1)))
    panel.plot(STOPS, costs, color=GREEN, linewidth=2)
    panel.plot(STOPS[best], costs[best], "*", ms=11, color=RED, mec="white", mew=0.5, zorder=6)
    _draw_point(panel, STOPS[stop], costs[stop], f"now {costs[stop]:g}, ★ best {costs[best]:g}")
