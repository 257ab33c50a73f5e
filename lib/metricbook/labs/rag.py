"""A judge checked against a person, on 100 answers."""

import metricbook as mb

from ..plots.canvas import BLUE, INK, ORANGE, PALE, canvas, draw_scores, score_axes
from ..working import show
from .lab import Lab, slider

ANSWERS = 100


def judge_lab() -> Lab:
    """Set how many answers are bad and what the judge fails; compare agreement with kappa."""
    bad = slider("bad answers in 100", 10, 1, 50)
    caught = slider("% of bad ones failed", 30, 0, 100)
    alarms = slider("good answers failed", 5, 0, 50)

    figure, (verdicts, scores) = canvas(1.3, 1, height=2.5)
    verdicts.set(xlim=(0, ANSWERS), ylim=(1.5, -1.1), xlabel="answers", ylabel="the person says")
    verdicts.set_yticks([0, 1], ["bad", "good"])
    score_axes(scores, ["agreement", "chance", "kappa", "recall of bad"])
    scores.set(xlim=(-1, 1.6), xticks=[-1, 0, 1])
    scores.spines["bottom"].set_bounds(-1, 1)
    scores.axvline(0, color=INK, linewidth=0.8)

    def draw() -> str:
        tp, fp = (bad.value * caught.value + 50) // 100, alarms.value
        fn, tn = bad.value - tp, ANSWERS - bad.value - fp
        c = mb.Confusion(tp=tp, fn=fn, fp=fp, tn=tn)
        verdicts.barh([0, 1], [tp, fp], 0.6, color=ORANGE, ec=INK, label="the judge fails")
        verdicts.barh([0, 1], [fn, tn], 0.6, [tp, fp], color=PALE, label="the judge passes")
        verdicts.legend(loc="upper left", ncols=2, frameon=False, borderaxespad=0)
        agreement, kappa = mb.accuracy(c), mb.cohen_kappa(c)
        draw_scores(scores, [agreement, kappa.part("chance"), kappa, mb.recall(c)], BLUE)
        return (
            f"The judge fails {tp} of {bad.value} bad answers, and {fp} of {ANSWERS - bad.value} "
            f"good ones. Agreement is {show(agreement)}, and kappa is {show(kappa)}."
        )

    lab = Lab(figure, [bad, caught, alarms], draw)
    for label, (share, count) in {"The example": (30, 5), "Passes everything": (0, 0)}.items():
        lab.preset(label, {bad: 10, caught: share, alarms: count})
    return lab
