"""Figures for scores and thresholds. Orange is a violation, and whatever is filled was flagged."""

from collections.abc import Mapping, Sequence
from itertools import cycle, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

import metricbook as mb

from ..metrics import door
from ..metrics.calibration import in_bins
from ..working import show
from .canvas import BLUE, GREEN, GREY, INK, ORANGE, PALE, Chart, canvas, legend_above
from .confusion import CELLS, LINES, four_counts

EDGES = np.arange(21) / 20  # of the histogram's bins
DEEPEST = 32  # a bar of more harmless messages than this is cut short, and labelled
WASH = "#F0F0F0"

Labels = Sequence[int]
Scores = Sequence[float]


def heights(labels: Labels, scores: Scores, label: int) -> list[int]:
    """How many messages with this label fall in each bin."""
    chosen = [score for y, score in zip(labels, scores, strict=True) if y == label]
    return list(map(int, np.histogram(chosen, EDGES)[0]))


def histogram_axes(panel: Axes, violations: Sequence[int], harmless: Sequence[int]) -> None:
    """Hollow bars: violations above the line, and harmless messages hanging below it."""
    bars = [(violations, ORANGE), (_hanging(harmless), GREY)]
    for counts, colour in bars:
        x, y = np.repeat(EDGES, 3)[1:-1], [0, *(v for n in counts for v in (n, n, 0))]
        panel.plot(x, y, color=colour, linewidth=0.9, zorder=3)
    for left, n in zip(EDGES, harmless, strict=False):
        if n > DEEPEST:
            panel.text(left + 0.025, -1 - DEEPEST, str(n), ha="center", va="top", size=6.8)
    if cut := EDGES[1:][np.array(harmless) > DEEPEST].max(initial=0):
        panel.text(cut + 0.01, -1 - DEEPEST, "← bars cut short", va="top", size=7.5, color=GREY)
    panel.axhline(0, color=INK, linewidth=0.8, zorder=3)
    plate = {"color": INK, "zorder": 6, "bbox": {"fc": "white", "ec": "none", "pad": 1.5}}
    panel.text(0.015, 6, f"violations\n({sum(violations)} in all)", plate)
    panel.text(0.985, -34, f"harmless\n({sum(harmless)} in all)", plate, ha="right")
    top = max(18, 1.2 * max(violations))
    panel.set(xlim=(0, 1), ylim=(-DEEPEST - 5, top), xlabel="score", ylabel="messages")
    panel.yaxis.set_major_formatter(lambda y, _: f"{abs(y):.0f}")


def draw_flagged(
    panel: Axes, violations: Sequence[int], harmless: Sequence[int], threshold: float
) -> None:
    """The threshold, with the bars to its right filled in."""
    edges = EDGES.clip(min=threshold)
    panel.stairs(violations, edges, fill=True, color=ORANGE, zorder=2)
    panel.stairs(_hanging(harmless), edges, fill=True, color=BLUE, zorder=2)
    panel.axvspan(threshold, 1, color=WASH, zorder=0)
    panel.axvline(threshold, color=INK, linewidth=2, zorder=5, clip_on=False)
    panel.text(
        min(max(threshold, 0.13), 0.85),
        panel.get_ylim()[1] + 1.5,
        f"flag from {threshold:.2f} up",
        ha="center",
        va="bottom",
        weight="bold",
        color=INK,
    )


def roc_axes(panel: Axes, labels: Labels, scores: Scores) -> None:
    """The ROC curve, over the diagonal that guessing would give."""
    fpr, tpr, _ = mb.roc_curve(labels, scores)
    panel.fill_between(fpr, tpr, color=WASH)
    panel.plot(fpr, tpr, color=GREEN, linewidth=2)
    panel.plot([0, 1], [0, 1], ":", color=GREY)
    panel.text(0.58, 0.48, "guessing", color=GREY, size=9)
    _unit_square(panel, "false positive rate", "recall (TPR)")


def pr_axes(panel: Axes, labels: Labels, scores: Scores) -> None:
    """The precision-recall steps, over the level that guessing would give."""
    precision, recall, _ = mb.pr_curve(labels, scores)
    x, y = [0, *recall], [precision[0], *precision]
    prevalence = sum(labels) / len(labels)
    panel.fill_between(x, y, step="pre", color=WASH)
    panel.step(x, y, where="pre", color=GREEN, linewidth=2)
    panel.plot([0, 1], [prevalence] * 2, ":", color=GREY)
    panel.text(0.03, prevalence + 0.04, "guessing", color=GREY, size=9)
    _unit_square(panel, "recall", "precision")


def mark_thresholds(roc: Axes, pr: Axes, named: Mapping[str, mb.Confusion]) -> None:
    """A named diamond on each curve for each threshold's counts."""
    for name, c in named.items():
        fpr, recall, precision = map(float, rates(c))
        _mark(roc, name, (fpr, recall), (9, -9))
        _mark(pr, name, (recall, precision), (-9, -6))


def _mark(panel: Axes, name: str, point: tuple[float, float], offset: tuple[int, int]) -> None:
    """A hollow diamond, with its name so many points away."""
    panel.plot(*point, "D", ms=5, mfc="white", mec=INK, zorder=6)
    side = "left" if offset[0] > 0 else "right"
    panel.annotate(name, point, offset, textcoords="offset points", ha=side, size=9, color=INK)


def rates(c: mb.Confusion) -> tuple[mb.Working, mb.Working, mb.Working]:
    """FPR, recall and precision, which place a threshold on both curves."""
    return mb.false_positive_rate(c), mb.recall(c), mb.precision(c)


def histogram(labels: Labels, scores: Scores, threshold: float) -> Chart:
    """The scores of each kind of message, cut by a threshold."""
    figure, (panel,) = canvas(height=3.2)
    bars = heights(labels, scores, 1), heights(labels, scores, 0)
    histogram_axes(panel, *bars)
    draw_flagged(panel, *bars, threshold)
    c = mb.confusion(labels, scores, threshold=threshold)
    keys = [
        Patch(fc=fill, ec=GREY if cell == "TN" else edge, label=f"{cell} = {n} {meaning}")
        for cell, n in four_counts(c).items()
        for meaning, _, fill, edge in [CELLS[cell]]
    ]
    figure.legend(handles=keys, loc="outside lower center", ncols=4, frameon=False)
    return Chart(
        figure,
        "A histogram of scores, with violations above the line and harmless messages below it. "
        f"From {threshold} up lie {c.tp} violations and {c.fp} harmless messages.",
    )


def pairs(labels: Labels, scores: Scores) -> Chart:
    """A short list, and its ROC curve over a box for each pair."""
    fpr, tpr, _ = mb.roc_curve(labels, scores)
    figure, (listed, roc) = canvas(1, 1.5, height=3.3)
    ranked = sorted(zip(scores, labels, strict=True), reverse=True)
    for row, (score, label) in enumerate(ranked):
        listed.plot(0, -row, "o" if label else "s", color=ORANGE if label else BLUE, ms=9)
        words = "violation: step up" if label else "harmless: step right"
        listed.text(0.1, -row, f"{score:g}  {words}", va="center", color=INK)
    listed.set(xlim=(-0.1, 1))
    listed.set_title("From the highest score down", loc="left", size=11)
    listed.set_axis_off()

    positives, negatives = ([s for s, y in ranked if y == kind] for kind in (1, 0))
    width, height = 1 / len(negatives), 1 / len(positives)
    for (row, p), (column, n) in product(enumerate(positives), enumerate(negatives)):
        x, y = column * width, row * height
        roc.add_patch(Rectangle((x, y), width, height, fc=WASH if p > n else "white", ec=PALE))
        text = f"{p:g} {'>' if p > n else '<' if p < n else '='} {n:g}"
        roc.text(x + width / 2, y + height / 2, text, ha="center", va="center", size=9, color=INK)
    roc.plot(fpr, tpr, "o-", color=GREEN, linewidth=2.5)
    _unit_square(roc, "false positive rate", "recall (TPR)")
    roc.set(xticks=np.unique(fpr), yticks=np.unique(tpr))
    roc.set_title("The ROC curve", loc="left", size=11)
    auc = mb.roc_auc(labels, scores)
    return Chart(
        figure,
        f"A ROC staircase on a grid of {show(auc.part('pairs'))} boxes, one for each pair of a "
        f"violation and a harmless message. The {show(auc.part('wins'))} boxes under it are "
        "the pairs in which the violation scores higher.",
    )


def steps(labels: Labels, scores: Scores) -> Chart:
    """The PR curve of a short list, over a bar for each rise in recall."""
    precision, recall, _ = mb.pr_curve(labels, scores)
    figure, (panel,) = canvas(height=2.9)
    positives, before, told = sum(labels), 0, []
    for score in sorted(set(scores), reverse=True):
        c = mb.confusion(labels, scores, threshold=score)
        x, y, width = c.tp / positives, c.tp / (c.tp + c.fp), (c.tp - before) / positives
        if width:
            told.append(f"{c.tp}/{c.tp + c.fp}")
            panel.bar(x, y, -width, align="edge", fc=WASH, ec=PALE)
            panel.text(x - width / 2, y / 2, told[-1], ha="center", va="center", color=INK)
        panel.plot(x, y, "o" if width else "s", color=ORANGE if width else BLUE, ms=8, zorder=3)
        before = c.tp
    panel.plot([], "o", color=ORANGE, label="after flagging a violation")
    panel.plot([], "s", color=BLUE, label="after flagging a harmless message")
    panel.step([0, *recall], [precision[0], *precision], where="pre", color=GREEN, linewidth=2.5)
    _unit_square(panel, "recall", "precision")
    panel.set(xticks=np.arange(positives + 1) / positives, ylim=(0, 1.08))
    legend_above(panel)
    return Chart(
        figure,
        f"A precision-recall staircase over bars whose heights are {', '.join(told)}.",
    )


def curves(labels: Labels, scores: Scores, named: Mapping[str, mb.Confusion]) -> Chart:
    """The ROC and precision-recall curves, with the same thresholds marked on both."""
    figure, (roc, pr) = canvas(1, 1, height=3.4)
    roc_axes(roc, labels, scores)
    pr_axes(pr, labels, scores)
    mark_thresholds(roc, pr, named)
    areas = f"ROC-AUC {mb.roc_auc(labels, scores):.3f}", f"PR-AUC {mb.pr_auc(labels, scores):.3f}"
    roc.set_title(areas[0], loc="left", size=11)
    pr.set_title(areas[1], loc="left", size=11)
    told = (
        "{} has FPR {}, recall {} and precision {}".format(name, *map(show, rates(c)))
        for name, c in named.items()
    )
    return Chart(figure, f"Two curves, with {' and '.join(areas)}: {'; '.join(told)}.")


def by_price(models: Mapping[str, mb.Confusion]) -> Chart:
    """The total cost of two thresholds as a miss costs more, with a false alarm at 1."""
    figure, (panel,) = canvas(height=2.7)
    high, low = models.values()
    even = (low.fp - high.fp) / (high.fn - low.fn) if high.fn != low.fn else 0
    prices, told = (0, max(20, round(1.5 * even))), []
    for (name, c), colour, line in zip(models.items(), (BLUE, ORANGE), ("-", "--"), strict=True):
        costs = [int(mb.expected_cost(c, fp_cost=1, fn_cost=p).part("total cost")) for p in prices]
        panel.plot(prices, costs, line, color=colour, linewidth=2, label=name)
        told.append(f"{name} goes from {costs[0]} to {costs[1]}")
    if even > 0:
        _mark(panel, f"equal at {even:.2f}", (even, high.fp + even * high.fn), (6, -16))
    panel.set(xlim=prices, ylim=(0, None), ylabel="total cost")
    panel.locator_params(axis="x", steps=[1, 2, 5])
    panel.set_xlabel("price of a miss, when a false alarm costs 1")
    legend_above(panel)
    return Chart(figure, f"Total cost as a miss's price runs to {prices[1]}: {'; '.join(told)}.")


def reliability(labels: Labels, models: Mapping[str, Scores], bins: int = 10) -> Chart:
    """A reliability diagram for each model: the share that is positive, against the probability."""
    figure, panels = canvas(*[1] * len(models), height=3.4)
    told = []
    for panel, (name, p), (colour, _) in zip(panels, models.items(), cycle(LINES)):
        error = mb.calibration_error(labels, p, bins=bins)
        _, shares, means = np.array(in_bins(*door.scores(labels, p, None), bins), float).T
        panel.plot([0, 1], [0, 1], ":", color=GREY, label="calibrated")
        panel.vlines(means, means, shares, color=INK, linewidth=1, label="gap")
        panel.plot(means, shares, "o-", color=colour, linewidth=2)
        _unit_square(panel, "predicted probability", "share that is positive")
        panel.set_title(f"{name}: ECE {show(error)}", loc="left", size=11)
        panel.legend(loc="upper left", frameon=False)
        points = (f"{share:.2f} at {mean:.2f}" for share, mean in zip(shares, means, strict=True))
        told.append(f"{name} has {', '.join(points)}")
    return Chart(figure, f"The share that is positive at each probability: {'; '.join(told)}.")


def _hanging(counts: Sequence[int]) -> list[int]:
    return [-min(n, DEEPEST) for n in counts]


def _unit_square(panel: Axes, x: str, y: str) -> None:
    limits, ticks = (-0.04, 1.04), [0, 0.5, 1]
    panel.set(xlim=limits, ylim=limits, xticks=ticks, yticks=ticks, xlabel=x, ylabel=y)
