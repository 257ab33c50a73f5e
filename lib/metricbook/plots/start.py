"""The figure for a first look at a metric: apps that predict a journey's time."""

from collections.abc import Mapping, Sequence

import metricbook as mb

from ..working import show
from .canvas import BLUE, INK, Chart, canvas


def daily_errors(actual: Sequence[float], apps: Mapping[str, Sequence[float]]) -> Chart:
    """How far off each app was on each day, and its mean error."""
    figure, panels = canvas(*[1] * len(apps), height=2.6)
    days = range(1, len(actual) + 1)
    worst = max(float(mb.max_error(actual, predicted)) for predicted in apps.values())
    told = []
    for panel, (name, predicted) in zip(panels, apps.items(), strict=True):
        mean = mb.mae(actual, predicted)
        errors = [abs(a - p) for a, p in zip(actual, predicted, strict=True)]
        panel.bar_label(panel.bar(days, errors, width=0.6, color=BLUE), padding=2, color=INK)
        panel.axhline(float(mean), color=INK, ls="--", lw=1, label=f"MAE {show(mean)}")
        panel.set(xlabel="day", ylabel="minutes off", xticks=days, ylim=(0, 1.2 * worst or 1))
        panel.set_title(name, loc="left", size=11)
        panel.legend(loc="lower right", bbox_to_anchor=(1, 1), frameon=False, borderaxespad=0)
        told.append(f"{name} is off by {', '.join(map(show, errors))} minutes: MAE {show(mean)}")
    return Chart(figure, f"A bar for each day's error. {'. '.join(told)}.")
