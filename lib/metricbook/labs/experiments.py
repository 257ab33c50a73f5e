"""One A/B test, run a hundred times."""

import numpy as np

from ..metrics.inputs import InputError
from ..plots.canvas import BLUE, GREY, INK, canvas, legend_above
from ..working import show
from .lab import Lab, slider


def ab_tests(
    runs: int, new_rate: float, users: int, looks: int = 1, seed: int = 0, old_rate: float = 0.1
) -> tuple[np.ndarray, np.ndarray]:
    """The gap and its standard error in simulated tests: a row for each, a column for each look."""
    dice, seen = np.random.default_rng(seed), np.arange(looks + 1) * users // looks
    new, old = (
        dice.binomial(np.diff(seen), rate, (runs, looks)).cumsum(axis=1) / seen[1:]
        for rate in (new_rate, old_rate)
    )
    pooled = (new + old) / 2
    return new - old, np.sqrt(pooled * (1 - pooled) * 2 / seen[1:])


def experiments_lab(old_rate: float = 0.1, new_rate: float = 0.12, users: int = 2000) -> Lab:
    """Set the truth and the size of an A/B test, and count how often it is significant."""
    if not (0 <= old_rate <= 1 and 0 <= new_rate <= 1 and users >= 1):
        raise InputError("Each rate must be from 0 to 1, and each arm needs at least one user.")
    old, new = round(100 * old_rate, 6), round(100 * new_rate, 6)
    rate = slider("true new rate, %", new, min(old, new), min(max(old, new) + 2, 100), 0.5)
    size = slider("users in each arm", users, min(users, 1000), max(users, 16000), 200)
    looks = slider("looks", 1, 1, min(users, 10))
    seed = slider("random sample no.", 5, 1, 20)

    figure, (panel,) = canvas(height=3.1)
    panel.axhline(0, color=INK, linewidth=0.8)
    panel.set(xlim=(0, 101), xlabel="experiment", ylabel="gap, in percentage points")
    panel.locator_params("y", steps=[1, 2, 5, 10])
    # The layout is made once, so pad the ticks to leave room for a later −10.
    panel.yaxis.set_major_formatter(lambda y, _: show(y).rjust(3, "\N{FIGURE SPACE}"))

    def draw() -> str:
        gaps, errors = ab_tests(
            100, rate.value / 100, size.value, looks.value, seed.value, old_rate
        )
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
        truth = rate.value - old
        panel.set_ylim(min(-5, (gap - margin).min() - 0.5), max(9, (gap + margin).max() + 0.5))
        panel.axhline(truth, color=INK, linestyle="--", label="true gap")
        legend_above(panel)
        return (
            f"Of 100 experiments, {found.sum()} ended with p < 0.05. Of their 100 intervals, "
            f"{(abs(gap - truth) <= margin).sum()} hold the true gap, which is {truth:g} points."
        )

    lab = Lab(figure, [rate, size, looks, seed], draw)
    lab.preset("The example", {rate: new, size: users, looks: 1, seed: 5})
    lab.preset("No real difference", {rate: old, size: users, looks: 1, seed: 5})
    return lab
