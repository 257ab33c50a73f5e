"""Two models, one threshold and a contract of three limits."""

import csv
from functools import cache

import ipywidgets as widgets

import metricbook as mb

from ..contract import Requirement, read_contract
from ..location import source
from ..plots.canvas import GREEN, INK, PIXELS, canvas, legend_above, score_axes
from ..plots.guardrails import STYLES, THRESHOLDS, draw_curves, sweep, threshold_axes
from ..working import show
from .lab import Lab, slider

DATA = source() / "notebooks" / "data"
NAMES = ("recall", "precision", "recall, small")


@cache
def _curves(model: str) -> dict[str, list[mb.Working]]:
    """The three scores that the contract watches, at every threshold."""
    with (DATA / "biopsies.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    whole, small = (
        sweep([row["diagnosis"] == "malignant" for row in part], [float(r[model]) for r in part])
        for part in (rows, [row for row in rows if row["nuclei"] == "small"])
    )
    scores = map(mb.recall, whole), map(mb.precision, whole), map(mb.recall, small)
    return dict(zip(NAMES, map(list, scores), strict=True))


def guardrails_lab(start: float | None = None) -> Lab:
    """Pick a model and a threshold, set the three floors, and see what the gate lets through.

    The threshold begins at `start`, or else at the contract's.
    """
    contract = read_contract(DATA / "biopsies.toml")
    agreed = [float(requirement.limit) for requirement in contract.requirements]
    shipped = (getattr(contract.data, "threshold", None) or 0) if start is None else start
    threshold = slider("threshold", shipped, 0, 1, 0.01)
    model = widgets.Dropdown(
        options={"new": "new_model", "old": "old_model"},
        description="model",
        style=threshold.style.get_state("description_width"),
        layout={"width": f"{PIXELS // 2 - 6}px"},
    )
    labels = "floor on recall", "floor on precision", "floor on recall, small"
    floors = [slider(label, limit, 0, 1, 0.01) for label, limit in zip(labels, agreed, strict=True)]

    figure, (lines, bars) = canvas(1.35, 1, height=3.3)
    threshold_axes(lines)
    score_axes(bars, [name.replace(", ", ",\n") for name in NAMES])
    bars.set(xlim=(0, 1.3), xlabel="metric (black marks are floors)")

    def draw() -> str:
        curves, at = _curves(model.value), round(threshold.value * 100)
        limits = [round(floor.value, 2) for floor in floors]
        needs = [
            Requirement(requirement.metric, at_least=limit)
            for requirement, limit in zip(contract.requirements, limits, strict=True)
        ]
        met = [
            [need.is_met_by(score) for need, score in zip(needs, scores, strict=True)]
            for scores in zip(*curves.values(), strict=True)
        ]
        draw_curves(lines, curves)
        passing = [t for t, checks in zip(THRESHOLDS, met, strict=True) if all(checks)]
        strips = [(t - 0.005, 0.01) for t in passing]
        lines.broken_barh(strips, (0, 1.05), color=GREEN, alpha=0.2, lw=0, label="gate passes")
        lines.axvline(THRESHOLDS[at], color=INK, linewidth=1)
        legend_above(lines, columns=2)

        scores = [curve[at] for curve in curves.values()]
        lengths = [0 if score.undefined else float(score) for score in scores]
        bars.barh(range(3), lengths, height=0.5, color=[colour for colour, _ in STYLES])
        bars.plot(limits, range(3), "|", color=INK, ms=34, mew=2, clip_on=False)
        for place, (score, passed) in enumerate(zip(scores, met[at], strict=True)):
            told = f"{'–' if score.undefined else show(score)}\n{'pass' if passed else 'FAIL'}"
            bars.text(1.05, place, told, va="center", weight="normal" if passed else "bold")

        failed = [
            f"{name.replace(', small', ' on small nuclei')} is "
            + ("undefined" if score.undefined else f"{show(score)}, below {limit:g}")
            for name, score, limit, passed in zip(NAMES, scores, limits, met[at], strict=True)
            if not passed
        ]
        return (
            f"At threshold {THRESHOLDS[at]:g}, the {model.label} model "
            + (f"fails the gate: {'; '.join(failed)}. " if failed else "passes the gate. ")
            + f"Of the {len(THRESHOLDS)} thresholds on the slider, it passes at {len(passing)}."
        )

    lab = Lab(figure, [threshold, model, *floors], draw)
    lab.preset("The contract", {threshold: shipped} | dict(zip(floors, agreed, strict=True)))
    lab.preset("No guardrails", dict.fromkeys(floors[1:], 0))
    lab.preset("Flag everything", {threshold: 0})
    return lab
