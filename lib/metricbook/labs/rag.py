"""A judge checked against a person."""

import metricbook as mb

from ..metrics.inputs import InputError
from ..plots.canvas import BLUE, INK, ORANGE, PALE, canvas, draw_scores, score_axes
from ..working import show
from .lab import Lab, slider

EXAMPLE = mb.Confusion(tp=3, fn=7, fp=5, tn=85)


def judge_lab(judge: mb.Confusion = EXAMPLE) -> Lab:
    """Set how many answers are bad and what the judge fails; compare agreement with kappa."""
    if judge.tn is None:
        raise InputError("The lab needs tn, the number of answers that both pass.")
    positives, answers = judge.tp + judge.fn, judge.tp + judge.fn + judge.fp + judge.tn
    percent = 100 * judge.tp / max(positives, 1)
    bad = slider(f"bad answers in {answers}", positives, 0, max(answers // 2, positives))
    caught = slider("% of bad ones failed", percent, 0, 100, 0.5)
    alarms = slider("good answers failed", judge.fp, 0, max(answers // 2, judge.fp))

    figure, (verdicts, scores) = canvas(1.3, 1, height=2.5)
    verdicts.set(xlim=(0, answers), ylim=(1.5, -1.1), xlabel="answers", ylabel="the person says")
    verdicts.set_yticks([0, 1], ["bad", "good"])
    score_axes(scores, ["agreement", "chance", "kappa", "recall of bad"])
    scores.set(xlim=(-1, 1.6), xticks=[-1, 0, 1])
    scores.spines["bottom"].set_bounds(-1, 1)
    scores.axvline(0, color=INK, linewidth=0.8)

    def draw() -> str:
        tp, fp = round(bad.value * caught.value / 100), min(alarms.value, answers - bad.value)
        fn, tn = bad.value - tp, answers - bad.value - fp
        c = mb.Confusion(tp=tp, fn=fn, fp=fp, tn=tn)
        verdicts.barh([0, 1], [tp, fp], 0.6, color=ORANGE, ec=INK, label="the judge fails")
        verdicts.barh([0, 1], [fn, tn], 0.6, [tp, fp], color=PALE, label="the judge passes")
        verdicts.legend(loc="upper left", ncols=2, frameon=False, borderaxespad=0)
        agreement, kappa = mb.accuracy(c), mb.cohen_kappa(c)
        draw_scores(scores, [agreement, kappa.part("chance"), kappa, mb.recall(c)], BLUE)
        return (
            f"The judge fails {tp} of {bad.value} bad answers, and {fp} of {answers - bad.value} "
            f"good ones. Agreement is {show(agreement)}, and kappa is {show(kappa)}."
        )

    lab = Lab(figure, [bad, caught, alarms], draw)
    lab.preset("The example", {bad: positives, caught: percent, alarms: judge.fp})
    lab.preset("Passes everything", {bad: positives, caught: 0, alarms: 0})
    return lab
