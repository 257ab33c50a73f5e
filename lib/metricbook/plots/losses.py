"""Figures for losses. Cross-entropy is solid blue, squared error dashed orange, and F1 green."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple, cast

import numpy as np
from matplotlib.axes import Axes

import metricbook as mb

from ..working import show
from .canvas import BLUE, GREEN, GREY, INK, ORANGE, Chart, canvas, legend_above

Curve = Callable[[float], float]


class Loss(NamedTuple):
    """What a positive example costs when it is given probability p, and the slope on its logit."""

    name: str
    cost: Curve
    gradient: Curve
    colour: str
    dash: str
    marker: str


LOSSES = (
    Loss(
        "cross-entropy", lambda p: -math.log(p) if p else math.inf, lambda p: p - 1, BLUE, "-", "o"
    ),
    Loss(
        "squared error", lambda p: (1 - p) ** 2, lambda p: -2 * p * (1 - p) ** 2, ORANGE, "--", "s"
    ),
)

# Ten constructed messages, five of them violations, with the odds that a model gives each one.
# Adding an intercept to every logit multiplies all the odds by e ** intercept.
TRUTH = (1, 1, 1, 1, 1, 0, 0, 0, 0, 0)
ODDS = tuple(map(Fraction, ["9", "4", "2", "1", "1/3", "3", "1/2", "1/4", "1/9", "1/19"]))
EVEN = Fraction(1)
GRID = (np.linspace(0.001, 1, 250) ** 3).tolist()  # values of p, densest where −ln p is steepest


def odds(p: Fraction) -> Fraction:
    return p / (1 - p)


def batch_f1(factor: Fraction, cut: Fraction = EVEN) -> mb.Working:
    """F1 of the ten messages, with all odds multiplied by `factor` and flagged from odds `cut`."""
    return mb.f1(TRUTH, [int(factor * each >= cut) for each in ODDS])


def stairs(cut: Fraction = EVEN) -> tuple[list[Fraction], list[float]]:
    """The factors at which one more message is flagged, and F1 on each step between them."""
    edges = sorted(cut / each for each in ODDS)
    return edges, [float(batch_f1(factor, cut)) for factor in [edges[0] / 2, *edges]]


def losses_of(label: int) -> Sequence[Loss]:
    def mirrored(loss: Loss) -> Loss:  # a negative given p costs what a positive given 1 − p does
        cost, gradient = loss.cost, loss.gradient
        return loss._replace(cost=lambda p: cost(1 - p), gradient=lambda p: -gradient(1 - p))

    return LOSSES if label else list(map(mirrored, LOSSES))


def draw_curves(costs: Axes, gradients: Axes, label: int = 1) -> None:
    """Both losses and their gradients for an example with this label, against p."""
    grid, steepest = (GRID, -1) if label else ([1 - p for p in GRID], 1)
    for loss in losses_of(label):
        for panel, curve in (costs, loss.cost), (gradients, loss.gradient):
            panel.plot(grid, list(map(curve, grid)), loss.dash, color=loss.colour, label=loss.name)
    costs.set(ylim=(-0.15, 5), ylabel="loss")
    gradients.set_ylim(*sorted([1.05 * steepest, -0.05 * steepest]))
    gradients.set(yticks=[0, steepest / 2, steepest], ylabel="gradient on the logit")
    for panel in costs, gradients:
        panel.set(xlim=(-0.03, 1.03), xticks=[0, 0.5, 1], xlabel="p of a violation")
    costs.legend(frameon=False)


def draw_points(costs: Axes, gradients: Axes, p: float, label: int = 1) -> None:
    for loss in losses_of(label):
        for panel, curve in (costs, loss.cost), (gradients, loss.gradient):
            panel.plot(p, curve(p), loss.marker, color=loss.colour, mec=INK, ms=7)


def told(p: float, label: int = 1) -> str:
    """Both losses and their gradients at p, in words."""
    exact = cast(float, Fraction(str(p)))  # or 0.54 - 1 would print as an inexact −0.460
    return "; ".join(
        f"{loss.name} is {show(loss.cost(exact))} with gradient {show(loss.gradient(exact))}"
        for loss in losses_of(label)
    )


def before_and_after(
    truth: Sequence[int], before: Sequence[float], after: Sequence[float]
) -> Chart:
    """How each message's probability moved, against a threshold of 0.5."""
    figure, (panel,) = canvas(height=2.6)
    rows = range(len(truth))
    for row, start, end in zip(rows, before, after, strict=True):
        arrow = {"arrowstyle": "->", "color": GREY, "shrinkA": 6, "shrinkB": 6}
        panel.annotate("", (end, row), (start, row), arrowprops=arrow)
    panel.plot(before, rows, "o", color="white", mec=INK, ms=9, label="before")
    panel.plot(after, rows, "o", color=INK, ms=9, label="after")
    panel.axvline(0.5, color=GREY, linestyle="--", label="flagged from here up")
    names = [f"{row + 1}: {'violation' if truth[row] else 'harmless'}" for row in rows]
    panel.set_yticks(rows, names)
    panel.set(xlim=(0, 1), ylim=(len(truth) - 0.5, -0.5), ylabel="message")
    panel.set(xlabel="the model's probability of a violation")
    legend_above(panel)
    moves = (f"{name}, from {a} to {b}" for name, a, b in zip(names, before, after, strict=True))
    return Chart(figure, f"Arrows show how each probability moves. Message {'; '.join(moves)}.")


def price_of_confidence(marked: Sequence[float]) -> Chart:
    """−ln p, with these probabilities marked."""
    figure, (panel,) = canvas()
    cost = LOSSES[0].cost
    top = 1.15 * max([5, *map(cost, filter(None, marked))])
    panel.plot(GRID, list(map(cost, GRID)), color=BLUE)
    labels = [f"p = {p}, loss {show(cost(p))}" for p in marked]
    for p, label in zip(marked, labels, strict=True):
        panel.plot(p, min(cost(p), top), "o" if p else "^", color=BLUE, clip_on=False)
        panel.annotate(label, (p, min(cost(p), top)), (7, 6), textcoords="offset points", color=INK)
    panel.set(xlim=(-0.02, 1.15), ylim=(0, top), ylabel="loss, −ln p")
    panel.set(xlabel="p, the probability given to the true class")
    return Chart(figure, f"The loss climbs without limit as p nears 0: {'; '.join(labels)}.")


def losses_and_gradients(p: float, label: int = 1) -> Chart:
    """Both losses and their gradients for an example with this label, with p marked."""
    figure, (costs, gradients) = canvas(1, 1)
    draw_curves(costs, gradients, label)
    draw_points(costs, gradients, p, label)
    costs.set_ylim(top=max(5, 0.4 - math.log((p if label else 1 - p) or 1)))
    return Chart(figure, f"Two losses and their gradients against p. At p = {p}, {told(p, label)}.")


def staircase_and_slope() -> Chart:
    """F1 and cross-entropy of the ten messages, as the intercept moves every logit."""
    figure, (left, right) = canvas(1, 1)
    reach = 3.5
    edges, heights = stairs()
    shifts = [-reach, *map(math.log, edges), reach]
    left.stairs(heights, shifts, baseline=None, color=GREEN, linewidth=2)
    top = heights.index(max(heights))
    best = (shifts[top] + shifts[top + 1]) / 2

    grid = np.linspace(-reach, reach, 141)
    shifted = np.outer(np.exp(grid), list(map(float, ODDS)))
    losses = [float(mb.cross_entropy(TRUTH, row / (1 + row))) for row in shifted]
    right.plot(grid, losses, color=BLUE, linewidth=2)
    lowest = grid[np.argmin(losses)]

    for panel, name, at, height, label in [
        (left, "F1 (higher is better)", best, max(heights), "highest F1"),
        (right, "cross-entropy (lower is better)", lowest, min(losses), "lowest loss"),
    ]:
        panel.plot(at, height, "o", color=INK)
        panel.annotate(label, (at, height), (0, 10), textcoords="offset points", ha="center")
        panel.set(xlim=(-reach, reach), xlabel="intercept added to every logit", ylabel=name)
    left.set_ylim(-0.03, 1)
    right.set_ylim(0)
    return Chart(
        figure,
        f"F1 is a staircase of flat steps, highest near an intercept of {best:.1f}. "
        f"Cross-entropy is a smooth bowl, lowest near an intercept of {lowest:.2f}.",
    )
