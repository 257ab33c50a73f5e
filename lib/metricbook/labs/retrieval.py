"""A list of results to reorder and regrade."""

from collections import Counter
from itertools import cycle

import ipywidgets as widgets

import metricbook as mb

from ..examples import RETRIEVAL
from ..plots.canvas import canvas, draw_scores, legend_above, score_axes
from ..plots.retrieval import discounted, draw_cut, draw_gains, rank_axes
from ..working import show
from .lab import Lab, row, slider

GRADES = range(4)


def retrieval_lab(ranking: mb.Ranking = RETRIEVAL) -> Lab:
    """Swap neighbours, change grades and move the cut; every metric responds."""
    grades = [
        widgets.Dropdown(
            options=sorted({*GRADES, *ranking.grades}), value=grade, tooltip=f"grade at rank {rank}"
        )
        for rank, grade in enumerate(ranking.grades, 1)
    ]
    cut = slider("k", 5, 1, max(5, len(grades)))
    missed = Counter(ranking.judged) - Counter(ranking.grades)
    ones = missed.pop(1, 0)
    unretrieved = slider("grade 1, not retrieved", ones, 0, ones + 5)

    figure, (gains, bars) = canvas(1.2, 1, height=3.3)
    rank_axes(gains, cut.max)
    gains.set(yticks=GRADES, ylabel="gain after the discount")
    score_axes(bars, ["success@k", "P@k", "recall@k", "reciprocal\nrank", "AP", "nDCG@k"])

    def draw() -> str:
        listed, k = [grade.value for grade in grades], cut.value
        judged = sorted(listed + [1] * unretrieved.value + [*missed.elements()], reverse=True)
        r = mb.Ranking(listed, judged=judged)
        scores = [metric(r, k) for metric in (mb.success_at, mb.precision_at, mb.recall_at)]
        scores += [mb.reciprocal_rank(r), mb.average_precision(r), mb.ndcg(r, k)]
        draw_gains(gains, discounted(listed[:k]), discounted(judged[:k]))
        gains.set_ylim(0, 1.05 * max(1, *judged))
        draw_cut(gains, k)
        legend_above(gains)
        draw_scores(bars, scores)
        told = ", ".join(f"{score.name} is {show(score, score.places)}" for score in scores)
        return f"Grades in rank order: {' '.join(map(str, listed))}. Then {told}."

    def card(index: int) -> widgets.VBox:
        """A result's rank, its grade, and buttons that swap it with a neighbour."""
        here = grades[index]
        here.layout.width = "68px"
        moves = row(swap(index, index - 1, "←"), swap(index, index + 1, "→"))
        return widgets.VBox([widgets.Label(f"rank {index + 1}"), here, moves])

    def swap(i: int, j: int, arrow: str) -> widgets.Button:
        button = widgets.Button(description=arrow, layout={"width": "32px", "padding": "0"})
        button.disabled = not 0 <= j < len(grades)
        if not button.disabled:
            a, b = grades[i], grades[j]
            button.tooltip = f"swap ranks {i + 1} and {j + 1}"
            button.on_click(lambda _: lab.set({a: b.value, b: a.value}))
        return button

    lab = Lab(figure, [row(*map(card, range(len(grades)))), cut, unretrieved], draw)
    regraded = cycle([1, 3, 2])
    for label, listed in {
        "The example": ranking.grades,
        "Graded": [next(regraded) if grade > 0 else 0 for grade in ranking.grades],
    }.items():
        lab.preset(label, dict(zip(grades, listed, strict=True)) | {cut: 5, unretrieved: ones})
    return lab
