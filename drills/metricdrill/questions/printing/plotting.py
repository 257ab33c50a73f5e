"""Drawing a question's picture. No line or marker depends on its colour, so grey print will do."""

import io
from functools import lru_cache
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..picture import Picture, Plot, Style

BLUE, ORANGE = "#005a8d", "#c85200"
STYLES: dict[Style, dict[str, Any]] = {
    "line": {"color": BLUE, "linewidth": 1.6},
    "dashed": {"color": ORANGE, "linewidth": 1.6, "linestyle": (0, (4, 2))},
    "guide": {"color": "#222222", "linewidth": 1.2, "linestyle": ":"},
    "dots": {"color": "black", "linestyle": "", "marker": "o", "markersize": 4.5},
    "circles": {"color": BLUE, "linestyle": "", "marker": "o", "markerfacecolor": "white"},
    "squares": {"color": ORANGE, "linestyle": "", "marker": "s", "markersize": 5.5},
}
# Whatever style a notebook has set, a question looks the same everywhere.
LOOK: list[Any] = ["default", {"font.size": 8.5, "svg.hashsalt": "metricdrill"}]
HALO = {"facecolor": "white", "edgecolor": "none", "pad": 0.6}


@lru_cache(maxsize=64)
def png(picture: Picture) -> bytes:
    return _saved(picture, format="png", dpi=200, metadata={"Software": None})


@lru_cache(maxsize=64)
def svg(picture: Picture) -> str:
    return _saved(picture, format="svg", metadata={"Date": None, "Creator": None}).decode()


def _saved(picture: Picture, **options: Any) -> bytes:
    file = io.BytesIO()
    with matplotlib.style.context(LOOK):
        figure = Figure(picture.inches, layout="constrained")
        for number, plot in enumerate(picture.plots, 1):
            _draw(figure.add_subplot(1, len(picture.plots), number), plot)
        if any(series.name for plot in picture.plots for series in plot.series):
            figure.legend(loc="outside upper center", ncols=3, frameon=False, handlelength=2.6)
        figure.savefig(file, **options)
    return file.getvalue()


def _draw(axes: Axes, plot: Plot) -> None:
    for series in plot.series:
        xs, ys = zip(*series.points, strict=True)
        axes.plot(xs, ys, label=series.name, clip_on=False, zorder=3, **STYLES[series.style])
        # A label goes below a rising curve or above a falling one, where the curve is not.
        below = ys[-1] > ys[0]
        for label, point in zip(series.labels, series.points, strict=False):
            offset = (5, -11 if below else 5)
            axes.annotate(label, point, offset, textcoords="offset points", bbox=HALO)
    for axis, ruled in ((axes.xaxis, plot.x), (axes.yaxis, plot.y)):
        axis.set_ticks(ruled.ticks, [f"{tick:g}".replace("-", "−") for tick in ruled.ticks])
        axis.set_label_text(ruled.label)
    axes.set(xlim=(plot.x.ticks[0], plot.x.ticks[-1]), ylim=(plot.y.ticks[0], plot.y.ticks[-1]))
    axes.set_title(plot.title, fontsize="medium", fontweight="bold")
    axes.grid(color="#c4c4c4", linewidth=0.5)
    axes.spines[["top", "right"]].set_visible(False)
