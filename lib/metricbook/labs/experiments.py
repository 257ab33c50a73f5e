"""One A/B test, run a hundred times."""

import numpy as np

from ..plots.canvas import BLUE, GREY, INK, canvas, legend_above
from .lab import Lab, slider

OLD_RATE = 0.1


def ab_tests(
    runs: int, new_rate: float, users: int, looks: int = 1, seed: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """The gap and its standard error in simulated tests: a row for each, a column for each look."""
    dice, seen = np.random.default_rng(seed), np.arange(looks + 1) * users // looks
    new, old = (
        dice.binomial(np.diff(seen), rate, (runs, looks)).cumsum(axis=1) / seen[1:]
        for rate in (new_rate, OLD_RATE)
    )
    pooled = (new + old) / 2
    return new - old, np.sqrt(pooled * (1 - pooled) * 2 / seen[1:])


def experiments_lab() -> Lab:
    """Set the truth and the size of an A/B test, and count how often it is significant."""
    rate = slider("true new rate, %", 12.0, 10, 14, 0.5)
    users = slider("users in each arm", 2000, 1000, 16000, 200)
    looks = slider("looks", 1, 1, 10)
    seed = slider("random sample no.", 5, 1, 20)

    figure, (panel,) = canvas(height=3.1)
    panel.axhline(0, color=INK, linewidth=0.8)
    panel.set(xlim=(0, 101), ylim=(-5, 9), xlabel="experiment", ylabel="gap, in percentage points")

    def draw() -> str:
        gaps, errors = ab_tests(100, rate.value / 100, users.value, looks.value, seed.value)
        crossed, runs = abs(gaps) > 1.96 * errors, np.arange(100)
        found = crossed.any(axis=1)
        stop = np.where(found, crossed.argmax(axis=1), -1)
        gap, margin = 100 * gaps[runs, stop], 196 * errors[runs, stop]
        for rows, colour, width, label in (
            (found, BLUE, 3, "p < 0.05"),
            (~found, GREY, 1, "p ≥ 0.05"),
        ):
            ends = (gap - margin)[rows], (gap + margin)[rows]
            panel.vlines(runs[rows] + 1, *ends, color=colour, linewidth=width, label=label)
        truth = rate.value - 100 * OLD_RATE
        panel.axhline(truth, color=INK, linestyle="--", label="true gap")
        legend_above(panel)
        return (
            f"Of 100 experiments, {found.sum()} ended with p < 0.05. Of their 100 intervals, "
            f"{(abs(gap - truth) <= margin).sum()} hold the true gap, which is {truth:g}."
        )

    lab = Lab(figure, [rate, users, looks, seed], draw)
    lab.preset("The example", {rate: 12, users: 2000, looks: 1, seed: 5})
    lab.preset("No real difference", {rate: 10, users: 2000, looks: 1, seed: 5})
    return lab
