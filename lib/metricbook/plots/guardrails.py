"""Figures for guardrails and slices, on rows that are positive or not and have a score."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

import metricbook as mb

from ..slices import Slices
from ..working import show
from .canvas import BLUE, GREY, INK, ORANGE, PURPLE, Picture, canvas, legend_above

THRESHOLDS = [step / 100 for step in range(101)]

# The colour and dash of recall, precision, and recall in one slice.
STYLES = ((ORANGE, "-"), (BLUE, "--"), (PURPLE, "-."))


def sweep(positive: Sequence[bool], scores: Sequence[float]) -> list[mb.Confusion]:
    """The counts at each of `THRESHOLDS`."""
    actual, values = np.asarray(positive), np.asarray(scores)
    return [mb.confusion(actual, values >= threshold) for threshold in THRESHOLDS]


def threshold_axes(panel: Axes) -> None:
    panel.set(xlim=(-0.02, 1), ylim=(0, 1.05), ylabel="metric", yticks=[0, 0.5, 1])
    panel.set_xlabel("threshold (0 flags everything)")


def draw_curves(panel: Axes, curves: Mapping[str, Sequence[mb.Working]]) -> None:
    for (name, scores), (colour, dash) in zip(curves.items(), STYLES, strict=False):
        panel.plot(THRESHOLDS, list(map(float, scores)), dash, c=colour, linewidth=2, label=name)


def chasing_recall(
    actual: Sequence[str], scores: Sequence[float], *, positive: str, floor: float
) -> Picture:
    """Recall and precision at every threshold, and a floor on precision."""
    counts = sweep([label == positive for label in actual], scores)
    recall, precision = list(map(mb.recall, counts)), list(map(mb.precision, counts))
    lowest = next(t for t, score in zip(THRESHOLDS, precision, strict=True) if score >= floor)
    figure, (panel,) = canvas(height=3.1)
    threshold_axes(panel)
    draw_curves(panel, {"recall": recall, "precision": precision})
    panel.axhline(floor, color=GREY, linestyle=":", label=f"precision floor, {floor}")
    for score, (colour, _) in zip((recall[0], precision[0]), STYLES, strict=False):
        panel.plot(0, float(score), "o", color=colour)
    told = f"flag everything: recall {show(recall[0])}, precision {show(precision[0])}"
    panel.text(0.015, float(precision[0]) - 0.03, told, va="top", color=INK)
    legend_above(panel)
    return Picture(
        figure,
        f"As the threshold falls to 0, recall climbs to {show(recall[0])} and precision drops to "
        f"{show(precision[0])}. Precision is under the floor of {floor} below a threshold of "
        f"{lowest}.",
    )


def before_and_after(old: Slices, new: Slices) -> Picture:
    """A line from one model's score to another's, for each slice and for the whole."""
    figure, (panel,) = canvas(height=3.1)
    pairs = {"overall": (old.overall, new.overall)} | {
        f"{name} ({part.positives} positives)": (part.score, new[name].score)
        for name, part in old.items()
    }
    told = []
    for (name, pair), colour, line in zip(
        pairs.items(), (INK, BLUE, PURPLE), ("o-", "s--", "D-."), strict=True
    ):
        before, after = map(float, pair)
        panel.plot([0, 1], [before, after], line, color=colour, linewidth=2)
        told.append(f"{name}: {show(pair[0])} → {show(pair[1])}")
        panel.text(1.04, after, told[-1], va="center", color=INK)
    panel.set(xlim=(-0.08, 1.95), ylabel=old.overall.name)
    panel.margins(y=0.12)
    panel.set_xticks([0, 1], ["old model", "new model"])
    panel.spines["bottom"].set_bounds(0, 1)
    return Picture(figure, f"From the old model to the new. {'; '.join(told)}.")
