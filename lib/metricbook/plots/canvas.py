"""One look for every figure, and the way a figure reaches the page.

Figures are made without pyplot, so nothing here changes a learner's own plots. They are drawn on
opaque white, which reads the same in a light theme, a dark theme and on a projector.
"""

import base64
import html
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..working import Working, show

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED, PURPLE = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7"
INK, GREY, PALE = "#222222", "#767676", "#D9D9D9"

WIDTH = 8  # inches
PIXELS = 760  # that width on the page
DPI = 160


def canvas(*widths: float, rows: int = 1, height: float = 3.0) -> tuple[Figure, list[Axes]]:
    """A figure with rows of panels of these relative widths; by default, one panel."""
    figure = Figure((WIDTH, height), dpi=DPI, facecolor="white", layout="constrained")
    FigureCanvasAgg(figure)
    widths = widths or (1,)
    panels = list(figure.subplots(rows, len(widths), width_ratios=widths, squeeze=False).flat)
    for panel in panels:
        panel.spines[["top", "right"]].set_visible(False)
        panel.spines[["left", "bottom"]].set_color(GREY)
        panel.tick_params(color=GREY, labelcolor=INK)
    return figure, panels


def legend_above(panel: Axes, columns: int = 4) -> None:
    """A legend where it can cover no data."""
    panel.legend(
        loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, frameon=False, borderaxespad=0
    )


def score_axes(panel: Axes, names: Sequence[str]) -> None:
    """Axes for `draw_scores`: a row for each name, on a scale from 0 to 1."""
    panel.set(xlim=(0, 1.3), ylim=(len(names) - 0.4, -0.6), xlabel="score", xticks=[0, 0.5, 1])
    panel.set_yticks(range(len(names)), names)
    panel.spines["bottom"].set_bounds(0, 1)


def draw_scores(panel: Axes, scores: Sequence[Working], colour: str = BLUE) -> None:
    """A bar for each score, with its value in a column at the right."""
    lengths = [0 if score.undefined else float(score) for score in scores]
    panel.barh(range(len(scores)), lengths, height=0.6, color=colour)
    for row, score in enumerate(scores):
        panel.text(0.03 if score.undefined else 1.04, row, show(score), va="center", color=INK)


def png(figure: Figure, *, small: bool = True) -> bytes:
    """The figure as a PNG: small enough to store in a notebook, or else quick to make."""
    assert isinstance(figure.canvas, FigureCanvasAgg)
    figure.canvas.draw()  # type: ignore[no-untyped-call]
    pixels = figure.canvas.buffer_rgba()  # type: ignore[no-untyped-call]
    image = Image.frombytes("RGBA", figure.canvas.get_width_height(), bytes(pixels)).convert("RGB")
    if small:
        image = image.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    file = io.BytesIO()
    image.save(file, "png", compress_level=9 if small else 1)
    return file.getvalue()


def img(image: bytes, alt: str) -> str:
    """An HTML element that holds a PNG."""
    source = f"data:image/png;base64,{base64.b64encode(image).decode()}"
    return f'<img src="{source}" alt="{html.escape(alt)}" width="{PIXELS}" style="max-width:100%">'


Bundle = tuple[dict[str, Any], Mapping[str, Any]]


@dataclass(frozen=True)
class Chart:
    """A figure, and what it shows in words for a reader who cannot see it."""

    figure: Figure
    alt: str

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        # JupyterLab gives alt text only to HTML. A stored notebook keeps just the PNG and its text.
        image = png(self.figure)
        data = {
            "text/html": img(image, self.alt),
            "image/png": base64.b64encode(image).decode(),
            "text/plain": self.alt,
        }
        return data, {"image/png": {"alt": self.alt, "width": PIXELS}}
