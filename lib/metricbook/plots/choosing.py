"""Figures for choosing a metric: cameras that inspect parts. Orange is a cracked part."""

from collections.abc import Mapping

import numpy as np
from matplotlib.lines import Line2D

import metricbook as mb

from ..working import show
from .canvas import BLUE, GREY, INK, ORANGE, Chart, canvas
from .confusion import CELLS, draw_dots, four_counts

MEANINGS = {
    "TP": "cracked, stopped",
    "FN": "cracked, shipped",
    "FP": "good, stopped",
    "TN": "good, shipped",
}


def every_part(cameras: Mapping[str, mb.Confusion]) -> Chart:
    """What each camera did with each of about a hundred parts."""
    figure, panels = canvas(*[1] * len(cameras), height=3.0)
    told = []
    for panel, (name, c) in zip(panels, cameras.items(), strict=True):
        counts = four_counts(c)
        draw_dots(panel, counts, rows=10, size=10)
        panel.set(aspect="equal", title=name)
        panel.margins(0.07)
        panel.set_axis_off()
        told.append(f"{name}: " + "; ".join(f"{counts[k]} {v}" for k, v in MEANINGS.items()))
    keys = [
        Line2D([], [], ls="", marker=marker, ms=9, mfc=fill, mec=edge, mew=1.5, label=MEANINGS[k])
        for k, (_, marker, fill, edge) in CELLS.items()
    ]
    figure.legend(handles=keys, loc="outside lower center", ncols=4, frameon=False)
    return Chart(figure, f"A mark for each part. {'. '.join(told)}.")


def limits(cameras: Mapping[str, mb.Confusion], *, recall: float, precision: float) -> Chart:
    """Each camera by its recall and precision, and the corner that meets both limits."""
    figure, (panel,) = canvas(height=3.2)
    panel.fill_between([recall, 1], precision, 1, color=BLUE, alpha=0.15, linewidth=0)
    panel.text((recall + 1) / 2, 0.9, "passes", ha="center", color=INK)
    panel.axvline(recall, color=GREY, linestyle="--")
    panel.axhline(precision, color=GREY, linestyle=":")
    panel.text(recall - 0.01, 0.04, f"primary metric: recall ≥ {recall}", ha="right", color=INK)
    panel.text(0.01, precision + 0.03, f"guardrail: precision ≥ {precision}", color=INK)
    told = []
    for name, c in cameras.items():
        r, p = mb.recall(c), mb.precision(c)
        passes = r >= recall and p >= precision
        style, colour = ("o", BLUE) if passes else ("X", ORANGE)
        panel.plot(float(r), float(p), style, color=colour, ms=10, clip_on=False)
        panel.text(float(r) - 0.015, float(p), name, ha="right", va="center", color=INK)
        verdict = "inside" if passes else "outside"
        told.append(f"{name}, at recall {show(r)} and precision {show(p)}, is {verdict}")
    panel.set(xlim=(0, 1), ylim=(0, 1), xlabel="recall: share of cracked parts that were stopped")
    panel.set_ylabel("precision: share of stopped\nparts that were cracked")
    return Chart(
        figure,
        f"A shaded corner where recall is at least {recall} and precision at least {precision}. "
        f"{'. '.join(told)}.",
    )


def slices(old: Mapping[str, mb.Confusion], new: Mapping[str, mb.Confusion]) -> Chart:
    """Recall overall and in each slice, for an old and a new camera."""
    figure, (panel,) = canvas(height=2.6)
    names = ["all parts", *old]
    rows, told = np.arange(len(names)), []
    for label, camera, shift, colour in ("old", old, -0.19, GREY), ("new", new, 0.19, BLUE):
        counts = [camera[name] for name in old]
        scores = [mb.recall(counts, average="micro"), *map(mb.recall, counts)]
        bars = panel.barh(rows + shift, list(map(float, scores)), height=0.35, color=colour)
        panel.bar_label(bars, [f"{label} {score:.2f}" for score in scores], padding=4, color=INK)
        pairs = zip(names, scores, strict=True)
        told.append(f"The {label} camera: " + ", ".join(f"{n} {s:.2f}" for n, s in pairs))
    panel.set(xlim=(0, 1.12), xlabel="recall")
    panel.set_yticks(rows, names)
    panel.spines["bottom"].set_bounds(0, 1)
    panel.invert_yaxis()
    return Chart(figure, f"Bars of recall. {'. '.join(told)}.")
