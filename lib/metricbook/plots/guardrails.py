"""Figures for guardrails and slices, on rows that are positive or not and have a score."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

import metricbook as mb

from ..slices import Slices
from ..working import show
from .canvas import BLUE, GREY, INK, ORANGE, PURPLE, Chart, canvas, legend_above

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
) -> Chart:
    """Recall and precision at every threshold, and a floor on precision."""
    counts = sweep([label == positive for label in actual], scores)
    recall, precision = list(map(mb.recall, counts)), list(map(mb.precision, counts))
    met = sum(score >= floor for score in precision if not score.undefined)
    figure, (panel,) = canvas(height=3.1)
    threshold_axes(panel)
    draw_curves(panel, {"recall": recall, "precision": precision})
    panel.axhline(floor, color=GREY, linestyle=":", label=f"precision floor, {floor}")
    for score, (colour, _) in zip((recall[0], precision[0]), STYLES, strict=False):
        panel.plot(0, float(score), "o", color=colour)
    told = f"flag everything: recall {show(recall[0])}, precision {show(precision[0])}"
    panel.text(0.015, float(precision[0]) - 0.03, told, va="top", color=INK)
    legend_above(panel)
    return Chart(
        figure,
        f"As the threshold falls to 0, recall climbs to {show(recall[0])} and precision drops to "
        f"{show(precision[0])}. Precision meets the floor of {floor} at {met} of the "
        f"{len(THRESHOLDS)} thresholds.",
    )


def before_and_after(old: Slices, new: Slices) -> Chart:
    """One model's score beside another's, for each slice and for the whole."""
    figure, (panel,) = canvas(height=3.1)
    pairs = {"overall": (old.overall, new.overall)} | {
        f"{name} ({part.positives} positives)": (part.score, new[name].score)
        for name, part in old.items()
    }
    for side, (model, colour) in enumerate({"old model": GREY, "new model": BLUE}.items()):
        scores = [pair[side] for pair in pairs.values()]
        places = [row + 0.38 * (side - 0.5) for row in range(len(pairs))]
        lengths = [0 if score.undefined else float(score) for score in scores]
        bars = panel.barh(places, lengths, 0.36, color=colour, label=model)
        panel.bar_label(bars, list(map(show, scores)), padding=4, color=INK)
    panel.set_yticks(range(len(pairs)), list(pairs))
    panel.set(xlabel=old.overall.name, ylim=(len(pairs) - 0.5, -0.5), xmargin=0.1)
    legend_above(panel)
    told = [f"{name}: {show(was)} → {show(now)}" for name, (was, now) in pairs.items()]
    return Chart(figure, f"From the old model to the new. {'; '.join(told)}.")
