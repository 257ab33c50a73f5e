"""A moderation filter against the filter that does nothing."""

import math

import ipywidgets as widgets

import metricbook as mb

from ..examples import LOOSE, STRICT
from ..plots.canvas import INK, canvas, draw_scores, legend_above, score_axes
from ..plots.confusion import draw_dots, four_counts
from ..working import show
from .lab import Lab, slider


def confusion_lab(strict: mb.Confusion = STRICT, loose: mb.Confusion = LOOSE) -> Lab:
    """Set the counts, how common violations are, and β. It starts from the `strict` filter."""
    bad, harmless = _classes(strict)
    presets = {
        "Strict": strict,
        "Loose": loose,
        "Flag nothing": mb.Confusion(tp=0, fp=0, fn=bad, tn=harmless),
        "Flag everything": mb.Confusion(tp=bad, fp=harmless, fn=0, tn=0),
    }
    rates = strict  # counts whose recall and FPR are kept while the prevalence moves
    messages = widgets.IntText(bad + harmless)  # not shown: only a button changes it
    most = max(1, bad + harmless, sum(_classes(loose)))
    violations = slider("violations", bad, 0, bad)
    beta = slider("β", 1, 0.25, 4, 0.25)
    caught = slider("caught (TP)", strict.tp, 0, bad)
    alarms = slider("false alarms (FP)", strict.fp, 0, harmless)
    for count in caught, alarms:
        count.layout.width = "750px"

    figure, (grid, bars) = canvas(1.25, 1, height=3.5)
    rows = max(10, math.ceil(math.sqrt(most / 1.6)))
    grid.set(xlim=(-1, 1.6 * rows), ylim=(-rows, 1))
    grid.set_axis_off()
    score_axes(bars, ["accuracy", "balanced\naccuracy", "precision", "recall", "F1", "Fβ"])

    def scores(c: mb.Confusion) -> list[mb.Working]:
        metrics = mb.accuracy, mb.balanced_accuracy, mb.precision, mb.recall, mb.f1
        return [*(metric(c) for metric in metrics), mb.fbeta(c, beta=beta.value)]

    def rescaled() -> tuple[int, int]:
        """TP and FP, rounded, at the same recall and false positive rate as before."""
        recall, fpr = mb.recall(rates), mb.false_positive_rate(rates)
        tp, fp = caught.max * recall, alarms.max * fpr
        return 0 if tp.undefined else round(tp), 0 if fp.undefined else round(fp)

    def follow_the_prevalence() -> None:
        violations.description = f"violations in {messages.value:,}"
        violations.max = min(
            messages.value, max(most // 2, _classes(strict)[0], _classes(loose)[0])
        )
        caught.max, alarms.max = violations.value, messages.value - violations.value
        caught.value, alarms.value = rescaled()

    def draw() -> str:
        nonlocal rates
        bad, harmless = violations.value, messages.value - violations.value
        tp, fp = caught.value, alarms.value
        c = mb.Confusion(tp=tp, fp=fp, fn=bad - tp, tn=harmless - fp)
        if (tp, fp) != rescaled():  # a count was moved; rounding alone must not shift the rates
            rates = c
        ours, idle = scores(c), scores(mb.Confusion(tp=0, fp=0, fn=bad, tn=harmless))
        draw_dots(grid, four_counts(c), rows=rows, size=112.5 / rows)
        legend_above(grid, columns=2)
        draw_scores(bars, ours)
        marks = list(map(float, idle)), range(len(idle))
        bars.plot(*marks, "D", mfc="white", mec=INK, clip_on=False, zorder=3, label="flag nothing")
        legend_above(bars)
        verdict = (
            "better than"
            if ours[0] > idle[0]
            else "worse than"
            if ours[0] < idle[0]
            else "level with"
        )
        return (
            f"The filter catches {tp} of {bad} violations, with {fp} false alarms. Its accuracy, "
            f"{show(ours[0])}, is {verdict} flagging nothing, {show(idle[0])}. "
            f"Its F{beta.value:g} is {show(ours[-1])}."
        )

    follow_the_prevalence()
    messages.observe(lambda _: follow_the_prevalence(), "value")
    lab = Lab(figure, [violations, beta, caught, alarms], draw)
    lab.link(violations, follow_the_prevalence)
    for label, c in presets.items():
        size = {messages: sum(_classes(c)), violations: c.tp + c.fn}
        lab.preset(label, size | {caught: c.tp, alarms: c.fp})
    return lab


def _classes(c: mb.Confusion) -> tuple[int, int]:
    """The numbers of violations and of harmless messages."""
    return c.tp + c.fn, c.fp + c.known_tn()
