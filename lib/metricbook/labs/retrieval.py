"""Ten results to reorder and regrade."""

import ipywidgets as widgets

import metricbook as mb

from ..examples import RETRIEVAL
from ..plots.canvas import canvas, draw_scores, legend_above, score_axes
from ..plots.retrieval import discounted, draw_cut, draw_gains, rank_axes
from ..working import show
from .lab import Lab, row, slider

GRADES = range(4)


def retrieval_lab() -> Lab:
    """Swap neighbours, change grades and move the cut; every metric responds."""
    grades = [
        widgets.Dropdown(options=GRADES, value=grade, tooltip=f"grade at rank {rank}")
        for rank, grade in enumerate(RETRIEVAL.grades, 1)
    ]
    cut = slider("k", 5, 1, len(grades))
    unretrieved = slider("grade 1, not retrieved", 0, 0, 5)

    figure, (gains, bars) = canvas(1.2, 1, height=3.3)
    rank_axes(gains, len(grades))
    gains.set(yticks=GRADES, ylabel="gain after the discount")
    score_axes(bars, ["success@k", "P@k", "recall@k", "reciprocal\nrank", "AP", "nDCG@k"])

    def draw() -> str:
        listed, k = [grade.value for grade in grades], cut.value
        judged = sorted(listed + [1] * unretrieved.value, reverse=True)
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
    for label, listed in {
        "The example": RETRIEVAL.grades,
        "Graded": [1, 0, 0, 3, 0, 0, 0, 2, 0, 0],
    }.items():
        lab.preset(label, dict(zip(grades, listed, strict=True)) | {cut: 5, unretrieved: 0})
    return lab
