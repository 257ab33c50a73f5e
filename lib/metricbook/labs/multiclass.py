"""Grow one class of a ticket router, and watch the averages move apart."""

from functools import cache
from itertools import chain, product

import metricbook as mb

from ..metrics.counts import Matrix
from ..plots.canvas import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, canvas
from ..plots.multiclass import draw_matrix, matrix_axes
from ..working import show
from .lab import Lab, slider

CLASSES = "billing", "bug", "security"
SIZES = 10, 20, 30, 40, 50, 70, 100, 140, 200, 280, 380, 500  # at which the curves are computed
LINES = {  # colour, dashes and marker
    "micro F1 = accuracy": (BLUE, "-", "o"),
    "weighted F1": (PURPLE, "-.", "v"),
    "macro F1": (ORANGE, "--", "s"),
    "macro recall": (GREEN, ":", "D"),
}


def averages_lab() -> Lab:
    """Set how many billing tickets arrive, and how many security tickets the router finds."""
    billing = slider("billing tickets", 70, SIZES[0], SIZES[-1], 10)
    found = slider("security found, of 10", 3, 0, 10)

    figure, (grid, lines) = canvas(1, 1.5, height=3.5)
    matrix_axes(grid, CLASSES)
    lines.set(xlim=(0, 510), ylim=(0.4, 1), xlabel="billing tickets", ylabel="score")

    def draw() -> str:
        m, scores = _router(billing.value, found.value), _averages(billing.value, found.value)
        draw_matrix(grid, m)
        curves = zip(*(_averages(size, found.value) for size in SIZES), strict=True)
        lines.axvline(billing.value, color=GREY, linewidth=0.8)
        for name, curve, score in zip(LINES, curves, scores, strict=True):
            colour, dashes, marker = LINES[name]
            lines.plot(SIZES, list(map(float, curve)), dashes, color=colour, linewidth=2)
            point, label = (billing.value, float(score)), f"{name}: {score:.3f}"
            lines.plot(*point, marker, ls=dashes, color=colour, mec=INK, zorder=3, label=label)
        lines.legend(
            loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False, fontsize=9, borderpad=0
        )
        averages = (f"{name} {show(score)}" for name, score in zip(LINES, scores, strict=True))
        each = (f"{c} {show(mb.f1(m.against_rest(c)))}" for c in CLASSES)
        return (
            f"With {billing.value} billing tickets: {', '.join(averages)}. "
            f"F1 by class: {', '.join(each)}."
        )

    lab = Lab(figure, [billing, found], draw)
    lab.preset("The example", {billing: 70, found: 3})
    return lab


def _router(billing: int, found: int) -> Matrix:
    """However many billing tickets there are, one in ten is taken for a bug."""
    as_bug = min(1, 10 - found)
    rows = (billing * 9 // 10, billing // 10, 0), (4, 14, 2), (10 - found - as_bug, as_bug, found)
    return Matrix(dict(zip(product(CLASSES, CLASSES), chain(*rows), strict=True)))


@cache
def _averages(billing: int, found: int) -> tuple[mb.Working, ...]:
    """A score for each of LINES."""
    groups = list(map(_router(billing, found).against_rest, CLASSES))
    f1s = (mb.f1(groups, average=name) for name in ("micro", "weighted", "macro"))
    return *f1s, mb.recall(groups, average="macro")
