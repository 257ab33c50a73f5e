"""Figures for the confusion matrix. Orange is a violation, and a filled mark was flagged."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes

import metricbook as mb

from ..working import show
from .canvas import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALE,
    Chart,
    canvas,
    draw_scores,
    legend_above,
    score_axes,
)

# What each count is called, and its marker, fill and outline.
CELLS = {
    "TP": ("caught", "o", ORANGE, ORANGE),
    "FN": ("missed", "o", "white", ORANGE),
    "FP": ("false alarms", "s", BLUE, BLUE),
    "TN": ("left alone", "s", "white", PALE),
}
LINES = (BLUE, "-"), (ORANGE, "--"), (GREEN, ":")  # a colour and dashes for each model


def draw_dots(panel: Axes, counts: Mapping[str, int], *, rows: int, size: float) -> None:
    """A mark for each message, filling columns of so many rows from the left."""
    start = 0
    for cell, count in counts.items():
        meaning, marker, fill, outline = CELLS[cell]
        x, y = np.divmod(np.arange(start, start + count), rows)
        panel.plot(x, -y, marker, ms=size, mfc=fill, mec=outline, mew=size / 6)
        panel.plot([], marker, ms=7, mfc=fill, mec=outline, label=f"{cell} = {count} {meaning}")
        start += count


def four_counts(c: mb.Confusion) -> dict[str, int]:
    return {"TP": c.tp, "FN": c.fn, "FP": c.fp, "TN": c.known_tn()}


def every_message(c: mb.Confusion) -> Chart:
    """All the messages, one mark each."""
    figure, (panel,) = canvas(height=3.4)
    rows = max(10, round((sum(four_counts(c).values()) / 2.5) ** 0.5))
    draw_dots(panel, four_counts(c), rows=rows, size=130 / rows)
    panel.set(xlim=(-1, 2.6 * rows), ylim=(-rows, 1))
    panel.set_axis_off()
    legend_above(panel)
    return Chart(
        figure,
        f"A grid with a mark for each message: {c.tp} violations caught, {c.fn} missed, "
        f"{c.fp} false alarms and {c.tn} harmless messages left alone.",
    )


def two_denominators(c: mb.Confusion) -> Chart:
    """The same true positives, among the flagged and among the violations."""
    figure, (left, right) = canvas(1, 1, height=2.3)
    rows = max(5, round(((c.tp + max(c.fp, c.fn)) / 2) ** 0.5))
    for panel, counts, whole, score in [
        (left, {"TP": c.tp, "FP": c.fp}, "flagged messages", mb.precision(c)),
        (right, {"TP": c.tp, "FN": c.fn}, "violations", mb.recall(c)),
    ]:
        draw_dots(panel, counts, rows=rows, size=65 / rows)
        panel.set(xlim=(-1, 2.3 * rows), ylim=(0.3 - rows, 0.7))
        panel.set_title(
            f"The {sum(counts.values())} {whole}: {score.name} {show(score)}", loc="left", size=11
        )
        panel.set_axis_off()
        panel.legend(loc="upper left", bbox_to_anchor=(0, 0), ncols=2, frameon=False)
    return Chart(
        figure,
        f"The {c.tp} caught violations, twice: beside {c.fp} false alarms for precision, "
        f"and beside {c.fn} misses for recall.",
    )


def two_means() -> Chart:
    """The arithmetic mean and F1 as recall falls, with precision held at 1."""
    figure, (panel,) = canvas(height=2.8)
    models = [mb.Confusion(tp=tp, fp=0, fn=100 - tp) for tp in range(1, 101)]
    recalls = [float(mb.recall(c)) for c in models]
    arithmetic = [(mb.precision(c) + mb.recall(c)) / 2 for c in models]
    harmonic = [mb.f1(c) for c in models]
    for means, colour, line, label in [
        (arithmetic, GREY, "--", "arithmetic mean"),
        (harmonic, BLUE, "-", "harmonic mean (F1)"),
    ]:
        panel.plot(
            recalls, list(map(float, means)), f"o{line}", c=colour, markevery=[0], label=label
        )
        panel.text(0, float(means[0]), show(means[0]), ha="right", va="center", color=INK)
    panel.set(xlim=(-0.08, 1), ylim=(-0.05, 1.05))
    panel.set(xlabel="recall, with precision held at 1", ylabel="mean of the two")
    legend_above(panel)
    return Chart(
        figure,
        "As recall falls to 0.01 with precision at 1, the arithmetic mean stays at "
        f"{show(arithmetic[0])} while F1 falls to {show(harmonic[0])}.",
    )


def side_by_side(models: Mapping[str, mb.Confusion]) -> Chart:
    """Accuracy, precision, recall and F1 for each model."""
    figure, panels = canvas(*[1] * len(models), height=2.4)
    metrics = mb.accuracy, mb.precision, mb.recall, mb.f1
    told = []
    for panel, (name, c) in zip(panels, models.items(), strict=True):
        scores = [metric(c) for metric in metrics]
        score_axes(panel, [score.name if panel is panels[0] else "" for score in scores])
        draw_scores(panel, scores)
        panel.set_title(name, loc="left", size=11)
        told.append(f"{name}: " + ", ".join(f"{score.name} {show(score)}" for score in scores))
    return Chart(figure, f"Bars for each model. {'. '.join(told)}.")


def by_beta(models: Mapping[str, mb.Confusion]) -> Chart:
    """Fβ as β grows, for each model."""
    figure, (panel,) = canvas(height=2.9)
    betas = np.geomspace(1 / 8, 8, 49).round(3).tolist()
    told = []
    for (name, c), (colour, line) in zip(models.items(), cycle(LINES)):
        scores = [mb.fbeta(c, beta=beta) for beta in betas]
        panel.plot(betas, list(map(float, scores)), line, color=colour, linewidth=2, label=name)
        told.append(f"{name} goes from {scores[0]:.2f} to {scores[-1]:.2f}")
    panel.set(xscale="log", ylim=(0, 1), ylabel="Fβ")
    panel.set_xlabel("β (small: Fβ nears precision; large: Fβ nears recall)")
    panel.set_xticks([1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8], ["1/8", "1/4", "1/2", "1", "2", "4", "8"])
    panel.minorticks_off()
    legend_above(panel)
    return Chart(figure, f"Fβ as β runs from 1/8 to 8: {'; '.join(told)}.")
