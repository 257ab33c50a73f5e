"""Figures for what luck can do. Blue marks what is counted or kept, and grey is the rest."""

import math
from collections.abc import Mapping

import numpy as np

from ..metrics.proportions import Interval
from ..working import show
from .canvas import BLUE, GREY, INK, PALE, Chart, canvas, legend_above


def intervals(named: Mapping[str, Interval], scale: str) -> Chart:
    """A dot for each score, on a line from the low end of its interval to the high end."""
    figure, (panel,) = canvas(height=1 + 0.5 * len(named))
    spans = {name: f"{show(each.low)} to {show(each.high)}" for name, each in named.items()}
    for row, (name, each) in enumerate(named.items()):
        panel.plot([each.low, each.high], [row, row], "|-", color=BLUE, linewidth=2, ms=10)
        panel.plot(float(each), row, "o", color=INK)
        panel.text((each.low + each.high) / 2, row - 0.2, spans[name], ha="center")
    panel.set_yticks(range(len(named)), named)
    panel.set(xlabel=f"{scale}, with its interval", ylim=(len(named) - 0.6, -0.6))
    return Chart(figure, " ".join(f"{name}: from {span}." for name, span in spans.items()))


def coin_splits(only_first: int, only_second: int) -> Chart:
    """How often fair coins give each split of the disagreements between two models."""
    figure, (panel,) = canvas()
    n, fewer = only_first + only_second, min(only_first, only_second)
    wins = np.arange(n + 1)
    chances = np.array([math.comb(n, k) / 2**n for k in range(n + 1)])
    far = np.minimum(wins, n - wins) <= fewer
    label = f"at least as uneven as {only_first} to {only_second}"
    panel.bar(wins[far], chances[far], color=BLUE, label=label)
    panel.bar(wins[~far], chances[~far], color=PALE, label="more even")
    panel.set(xlabel=f"wins for the first model, out of {n}", ylabel="chance")
    panel.locator_params("x", integer=True, steps=[1, 5, 10])
    legend_above(panel)
    return Chart(figure, f"The bars {label} add up to {show(chances[far].sum())}.")


def resamples(interval: Interval) -> Chart:
    """How the results of a bootstrap are spread, with the two ends of its interval."""
    figure, (panel,) = canvas()
    span = f"the middle 95%, from {show(interval.low)} to {show(interval.high)}"
    panel.hist(interval.results, 30, color=PALE, ec=GREY)
    panel.axvline(interval.low, color=BLUE, linewidth=2, label=span)
    panel.axvline(interval.high, color=BLUE, linewidth=2)
    panel.axvline(float(interval), color=INK, linestyle="--", label="on the test set itself")
    if interval.name == "difference":
        panel.axvline(0, color=GREY, label="no difference")
    panel.set(xlabel=f"{interval.name} on a resample", ylabel="number of resamples")
    legend_above(panel)
    return Chart(figure, f"The resamples gather round {show(interval)}. Lines mark {span}.")


def peeking(z: np.ndarray) -> Chart:
    """A line for each experiment, which is a row of `z`, from its first look to its last."""
    figure, (panel,) = canvas()
    looks, crossed = range(1, z.shape[1] + 1), abs(z).max(axis=1) > 1.96
    for path, hit in zip(z, crossed, strict=True):
        panel.plot(looks, path, "o-" if hit else "-", color=BLUE if hit else PALE, zorder=2 + hit)
    panel.axhline(1.96, color=INK, linestyle="--", label="outside these lines, p is below 0.05")
    panel.axhline(-1.96, color=INK, linestyle="--")
    panel.set(xlabel="day", ylabel="z so far")
    legend_above(panel)
    said = f"Of {len(z)} tests, {crossed.sum()} cross a line on some day"
    return Chart(figure, f"{said}, and {(abs(z[:, -1]) > 1.96).sum()} on the last day.")
