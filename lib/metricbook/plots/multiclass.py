"""Figures for a confusion matrix of many classes. Rows are actual."""

from collections.abc import Sequence
from itertools import product

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

import metricbook as mb

from ..metrics.counts import Matrix
from ..metrics.door import matrix
from ..working import show
from .canvas import BLUE, GREEN, INK, ORANGE, PALE, Chart, canvas, draw_scores, score_axes
from .confusion import CELLS

Names = Sequence[str]


def matrix_axes(panel: Axes, classes: Names) -> None:
    """Axes for `draw_matrix`: a row and a column for each class."""
    n = len(classes)
    panel.set(xlim=(-0.5, n - 0.5), ylim=(n - 0.5, -0.5), xlabel="predicted", ylabel="actual")
    panel.set_xticks(range(n), classes)
    panel.set_yticks(range(n), classes)
    panel.tick_params(length=0)
    panel.spines[:].set_visible(False)


def draw_matrix(panel: Axes, m: Matrix) -> None:
    """Each count, shaded by its share of its row: green if right, orange if wrong."""
    for (y, actual), (x, predicted) in product(enumerate(m.classes), repeat=2):
        count = m.pairs.get((actual, predicted), 0)
        shade = to_rgba(GREEN if x == y else ORANGE, 0.7 * count / max(m.actual[actual], 1))
        panel.add_patch(Rectangle((x - 0.47, y - 0.47), 0.94, 0.94, fc=shade, ec=PALE))
        panel.text(x, y, str(count), ha="center", va="center", size=13, color=INK)


def with_recalls(actual: Names, predicted: Names) -> Chart:
    """The matrix, and beside each row its recall."""
    figure, (grid, bars) = canvas(1.2, 1, height=2.8)
    m = matrix(actual, predicted)
    matrix_axes(grid, list(map(str, m.classes)))
    draw_matrix(grid, m)
    score_axes(bars, [f"{m.against_rest(c).tp} of {m.actual[c]}" for c in m.classes])
    bars.set(ylim=grid.get_ylim(), xlabel="share of the row that is right (recall)")
    draw_scores(bars, [mb.recall(m.against_rest(c)) for c in m.classes])
    told = (f"{c} {m.against_rest(c).tp} of {m.actual[c]}" for c in m.classes)
    return Chart(figure, f"A confusion matrix. On its diagonal: {', '.join(told)}.")


def against_rest(actual: Names, predicted: Names) -> Chart:
    """The matrix once for each class, with its cells sorted into TP, FN, FP and TN."""
    m = matrix(actual, predicted)
    figure, panels = canvas(*[1] * len(m.classes), height=2.7)
    told = []
    for panel, positive in zip(panels, m.classes, strict=True):
        matrix_axes(panel, list(map(str, m.classes)))
        panel.tick_params("x", labelrotation=0 if len(panels) <= 3 else 90)
        if panel is not panels[0]:
            panel.set(yticks=[], ylabel="")
        for (y, a), (x, p) in product(enumerate(m.classes), repeat=2):
            cell = ("T" if (a == positive) == (p == positive) else "F") + "NP"[p == positive]
            _, _, fill, outline = CELLS[cell]
            panel.add_patch(Rectangle((x - 0.45, y - 0.45), 0.9, 0.9, fc=fill, ec=outline, lw=1.5))
            text, ink = f"{cell}\n{m.pairs.get((a, p), 0)}", "white" if fill == BLUE else INK
            panel.text(
                x, y, text, ha="center", va="center", color=ink, size=min(10, 32 / len(panels))
            )
        panel.set_title(f"{positive} is positive", size=11)
        c = m.against_rest(positive)
        told.append(f"{positive} has TP {c.tp}, FN {c.fn}, FP {c.fp} and TN {c.tn}")
    return Chart(figure, f"The matrix, with each class positive in turn: {'; '.join(told)}.")


def averages(actual: Names, predicted: Names) -> Chart:
    """Each class's F1, beside the three averages."""
    figure, (left, right) = canvas(1, 1, height=2.2)
    m = matrix(actual, predicted)
    classes = {f"{c} ({m.actual[c]})": mb.f1(m.against_rest(c)) for c in m.classes}
    means = {
        name: mb.f1(actual, predicted, average=name) for name in ("micro", "weighted", "macro")
    }
    for panel, names, scores, colour, title in [
        (left, list(classes), classes.values(), BLUE, "Each class (and its size)"),
        (right, list(means), means.values(), GREEN, "Three averages"),
    ]:
        score_axes(panel, names)
        draw_scores(panel, list(scores), colour)
        panel.set_xlabel("F1")
        panel.set_title(title, loc="left", size=11)
    told = (f"{name} {show(score)}" for name, score in [*classes.items(), *means.items()])
    return Chart(figure, f"Bars of F1: {', '.join(told)}.")
