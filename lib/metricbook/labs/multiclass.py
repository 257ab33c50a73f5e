"""Grow one class of a ticket router, and watch the averages move apart."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, chain, pairwise, product

import metricbook as mb

from ..metrics.counts import Matrix
from ..plots.canvas import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, canvas
from ..plots.multiclass import draw_matrix, matrix_axes
from ..working import show
from .lab import Lab, slider

Rows = Mapping[str, Sequence[int]]

ROUTER = {"billing": (63, 7, 0), "bug": (4, 14, 2), "security": (6, 1, 3)}
SIZES = 10, 20, 30, 40, 50, 70, 100, 140, 200, 280, 380, 500  # at which the curves are computed
LINES = {  # colour, dashes and marker
    "micro F1 = accuracy": (BLUE, "-", "o"),
    "weighted F1": (PURPLE, "-.", "v"),
    "macro F1": (ORANGE, "--", "s"),
    "macro recall": (GREEN, ":", "D"),
}


def averages_lab(rows: Rows = ROUTER) -> Lab:
    """Set the size of a matrix's first class, and how many of its last class the router finds."""
    first, *_, last = rows
    size = sum(rows[first])
    sizes = sorted({size, *SIZES})
    tickets = slider(f"{first} tickets", size, sizes[0], sizes[-1], 1 if size % 10 else 10)
    found = slider(f"{last} found, of {sum(rows[last])}", rows[last][-1], 0, sum(rows[last]))

    figure, (grid, lines) = canvas(1, 1.5, height=3.5)
    matrix_axes(grid, sorted(rows))
    lines.set(xlim=(0, 1.02 * sizes[-1]), ylim=(0, 1), xlabel=f"{first} tickets", ylabel="score")

    @cache
    def averages_at(size: int, found: int) -> list[mb.Working]:
        """A score for each of LINES."""
        groups = _router(rows, size, found).by_class
        f1s = (mb.f1(groups, average=name) for name in ("micro", "weighted", "macro"))
        return [*f1s, mb.recall(groups, average="macro")]

    def draw() -> str:
        m = _router(rows, tickets.value, found.value)
        scores = averages_at(tickets.value, found.value)
        draw_matrix(grid, m)
        curves = zip(*(averages_at(size, found.value) for size in sizes), strict=True)
        lines.axvline(tickets.value, color=GREY, linewidth=0.8)
        for name, curve, score in zip(LINES, curves, scores, strict=True):
            colour, dashes, marker = LINES[name]
            lines.plot(sizes, list(map(float, curve)), dashes, color=colour, linewidth=2)
            point, label = (tickets.value, float(score)), f"{name}: {score:.3f}"
            lines.plot(*point, marker, ls=dashes, color=colour, mec=INK, zorder=3, label=label)
        lines.legend(
            loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False, fontsize=9, borderpad=0
        )
        averages = (f"{name} {show(score)}" for name, score in zip(LINES, scores, strict=True))
        each = (f"{c} {show(mb.f1(m.against_rest(c)))}" for c in rows)
        return (
            f"With {tickets.value} {first} tickets: {', '.join(averages)}. "
            f"F1 by class: {', '.join(each)}."
        )

    lab = Lab(figure, [tickets, found], draw)
    lab.preset("The example", {tickets: size, found: rows[last][-1]})
    return lab


def _router(rows: Rows, size: int, found: int) -> Matrix:
    """The matrix with its first row scaled to this size, and so many right in its last row."""
    first, *middle, last = rows.values()
    shares = first if any(first) else [1, *first[1:]]
    ends = [round(size * so_far / sum(shares)) for so_far in accumulate(shares)]
    scaled = [end - start for start, end in pairwise([0, *ends])]
    # The last class's errors stay where they were, and the first class takes any that are left.
    missed = sum(last) - found
    ends = [min(so_far, missed) for so_far in accumulate(last[1:-1])]
    kept = [end - start for start, end in pairwise([0, *ends])]
    counts = chain(scaled, *middle, [missed - sum(kept), *kept, found])
    return Matrix(dict(zip(product(rows, rows), counts, strict=True)))
