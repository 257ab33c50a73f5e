"""Figures for a benchmark of many queries. Blue is system X, and orange is system Y."""

from collections.abc import Sequence
from itertools import accumulate
from statistics import fmean

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

import metricbook as mb

from ..working import show
from .canvas import BLUE, GREY, INK, ORANGE, PALE, Chart, canvas, legend_above


def area_of_ap(ranking: mb.Ranking) -> Chart:
    """A bar for each relevant document, as tall as the precision at its rank. The area is AP."""
    figure, (panel,) = canvas()
    relevant, ap = len(ranking.judged), mb.average_precision(ranking)
    precisions = [mb.precision_at(ranking, rank) for rank in ranking.hits]
    missed, heights = relevant - len(precisions), list(map(float, precisions))
    panel.bar(range(relevant), 1, 1, align="edge", color="white", ec=GREY, ls=":")
    panel.bar(range(len(heights)), heights, 1, align="edge", color=BLUE, ec="white")
    found = [f"rank {rank}: {show(p)}" for rank, p in zip(ranking.hits, precisions, strict=True)]
    turn, backing = 90 if relevant > 6 else 0, {"color": "white", "pad": 1}
    for i, label in enumerate(found + ["not retrieved"] * missed):
        panel.text(i + 0.5, 0.06, label, ha="center", va="bottom", rotation=turn, bbox=backing)
    panel.axhline(float(ap), color=INK, linestyle="--", label=f"AP {show(ap)}, the mean height")
    panel.set(xlim=(0, max(1, relevant)), ylim=(0, 1.03), ylabel="precision at that rank")
    panel.set(xlabel="one bar for each relevant document", xticks=[])
    legend_above(panel)
    return Chart(
        figure,
        f"Bars of height {', '.join(map(show, precisions))}, then {missed} of height 0. "
        f"Their mean height is the AP, {show(ap)}.",
    )


def difference_axes(panel: Axes) -> None:
    panel.axhline(0, color=GREY, linewidth=0.8)
    panel.set(xlabel="query", ylabel="AP of X − AP of Y")
    panel.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))


def draw_differences(panel: Axes, x: Sequence[float], y: Sequence[float]) -> None:
    """A bar for each query, up where X wins and down where Y wins, and a line at their mean."""
    differences = [a - b for a, b in zip(x, y, strict=True)]
    # One outline for each colour, since hundreds of separate bars would slow a slider down.
    edges = [query + side for query in range(1, len(x) + 1) for side in (-0.4, 0.4)]
    for clip, colour, label in (max, BLUE, "X wins"), (min, ORANGE, "Y wins"):
        heights = [height for d in differences for height in (clip(d, 0), 0)][:-1]
        panel.stairs(heights, edges, fill=True, color=colour, label=label)
    panel.axhline(fmean(differences), color=INK, linestyle="--", linewidth=1.2, label="mean")
    panel.set_xlim(0.3, len(x) + 0.7)
    legend_above(panel)


def wins(x: Sequence[float], y: Sequence[float]) -> int:
    """On how many queries the first system scores higher."""
    return sum(a > b for a, b in zip(x, y, strict=True))


def query_by_query(x: Sequence[float], y: Sequence[float]) -> Chart:
    """The difference between two systems on each query."""
    figure, (panel,) = canvas()
    difference_axes(panel)
    draw_differences(panel, x, y)
    panel.use_sticky_edges = False
    return Chart(
        figure,
        f"A bar for each query's difference in AP. X wins {wins(x, y)} of {len(x)}, "
        f"and Y wins {wins(y, x)} of {len(x)}.",
    )


def best_so_far(scores: Sequence[float], truth: float) -> Chart:
    """The test scores of equally good variants, and the best score after each one."""
    figure, (panel,) = canvas()
    tried = range(1, len(scores) + 1)
    panel.plot(tried, scores, "o", color=PALE, mec=GREY, ms=4, label="one variant")
    panel.step(tried, list(accumulate(scores, max)), where="post", color=BLUE, label="best so far")
    panel.axhline(truth, color=INK, linestyle="--", label="true quality of every variant")
    panel.set(xlabel="variants tried", ylabel="score on the test set")
    legend_above(panel)
    return Chart(
        figure,
        f"The scores of {len(scores)} variants scatter around their true quality, {truth}. "
        f"The best so far climbs from {show(scores[0])} to {show(max(scores))}.",
    )
