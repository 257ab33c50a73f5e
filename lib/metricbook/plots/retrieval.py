"""Figures for a ranked list. Blue is relevant."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

import metricbook as mb

from ..working import Value, show
from .canvas import BLUE, GREY, INK, ORANGE, PALE, Chart, canvas, legend_above


def rank_axes(panel: Axes, length: int) -> None:
    panel.set(xlim=(0.4, length + 0.6), xlabel="rank")
    panel.xaxis.set_major_locator(MaxNLocator(12, integer=True, min_n_ticks=1))


def draw_cut(panel: Axes, k: int) -> None:
    """A line after rank k."""
    panel.axvline(k + 0.5, color=INK, linestyle="--", linewidth=1.2)


def draw_gains(panel: Axes, gains: Sequence[float], ideal: Sequence[float]) -> None:
    """What each rank adds to the DCG, in front of what it adds in the ideal list."""
    for terms, width, fill, outline, label in [
        (ideal, 0.8, "white", GREY, "ideal list"),
        (gains, 0.55, BLUE, BLUE, "this list"),
    ]:
        panel.bar(range(1, len(terms) + 1), terms, width, color=fill, ec=outline, label=label)


def discounted(grades: Sequence[Value]) -> list[float]:
    """What each result adds to the DCG: the DCG of a list with that result alone at its rank."""
    alone = (mb.Ranking([0] * above + [grade]) for above, grade in enumerate(grades))
    return [float(mb.dcg(r, len(grades))) for r in alone]


def result_list(ranking: mb.Ranking, k: int) -> Chart:
    """The results as cards in rank order, cut after the top k."""
    figure, (panel,) = canvas(height=1.8)
    others = [rank for rank, grade in enumerate(ranking.grades, 1) if grade <= 0]
    for ranks, fill, label in (ranking.hits, BLUE, "relevant"), (others, "white", "not relevant"):
        if ranks:
            panel.bar(ranks, 1, 0.84, color=fill, ec=GREY, label=label)
    legend_above(panel)
    rank_axes(panel, max(k, len(ranking.grades)))
    draw_cut(panel, k)
    panel.text(k + 0.42, 1.17, f"← the top {k}", ha="right", va="center", color=INK)
    panel.set(ylim=(-0.08, 1.35), yticks=[])
    panel.spines[["left", "bottom"]].set_visible(False)
    hits = ", ".join(map(str, ranking.hits))
    return Chart(figure, f"A row of results, relevant at ranks {hits}, cut after rank {k}.")


def at_every_k(ranking: mb.Ranking) -> Chart:
    """Precision and recall as the cut moves down the list."""
    figure, (panel,) = canvas()
    cuts = range(1, len(ranking.grades) + 1)
    told = []
    for metric, style, colour, name in [
        (mb.precision_at, "o-", BLUE, "P@k"),
        (mb.recall_at, "s--", ORANGE, "recall@k"),
    ]:
        scores = [metric(ranking, k) for k in cuts]
        panel.plot(cuts, list(map(float, scores)), style, color=colour, label=name)
        told.append(f"{name} goes from {show(scores[0])} to {show(scores[-1])}")
    panel.bar(ranking.hits, 1.05, 0.5, color=PALE, alpha=0.6, label="a relevant result")
    rank_axes(panel, len(cuts))
    panel.set(ylim=(0, 1.05), xlabel="k, the number of results kept", ylabel="score")
    legend_above(panel)
    return Chart(figure, f"As k runs from 1 to {len(cuts)}, {' and '.join(told)}.")


def against_the_ideal(ranking: mb.Ranking, k: int) -> Chart:
    """The terms of the DCG, beside those of the ideal list."""
    figure, panels = canvas(1, 1, height=2.8)
    lists = {"This list: DCG": ranking.grades[:k], "The ideal list: IDCG": ranking.judged[:k]}
    full = discounted([max(ranking.judged, default=1)] * k)
    told = []
    for panel, (name, grades) in zip(panels, lists.items(), strict=True):
        terms = discounted(grades)
        panel.bar(range(1, k + 1), full, color="white", ec=GREY, ls=":", label="most possible")
        bars = panel.bar(range(1, len(terms) + 1), terms, color=BLUE, label="earned")
        labels = [f"{term:.4f}".removesuffix(".0000") if term else "" for term in terms]
        panel.bar_label(bars, labels, rotation=90 if k > 6 else 0, padding=2)
        rank_axes(panel, k)
        panel.set(ylim=(0, 1.3 * full[0]), ylabel="gain after the discount")
        told.append(f"{name}@{k} is {sum(terms):.4f}")
        panel.set_title(told[-1], loc="left", size=11)
    panels[0].legend(frameon=False)
    return Chart(figure, f"Bars of discounted gain by rank. {'. '.join(told)}.")
