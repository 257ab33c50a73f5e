"""A moderation filter against the filter that does nothing."""

import metricbook as mb

from ..examples import FLAG_NOTHING, LOOSE, STRICT
from ..plots.canvas import INK, canvas, draw_scores, legend_above, score_axes
from ..plots.confusion import draw_dots, four_counts
from ..working import show
from .lab import Lab, slider

MESSAGES = 1000
PRESETS = {
    "Strict": STRICT,
    "Loose": LOOSE,
    "Flag nothing": FLAG_NOTHING,
    "Flag everything": mb.Confusion(tp=FLAG_NOTHING.fn, fp=FLAG_NOTHING.known_tn(), fn=0, tn=0),
}


def confusion_lab() -> Lab:
    """Set the counts, how common violations are, and β."""
    rates = STRICT  # counts whose recall and FPR are kept while the prevalence moves
    violations = slider("violations in 1,000", STRICT.tp + STRICT.fn, 5, 500, 5)
    beta = slider("β", 1, 0.25, 4, 0.25)
    caught = slider("caught (TP)", STRICT.tp, 0, violations.value)
    alarms = slider("false alarms (FP)", STRICT.fp, 0, MESSAGES - violations.value)
    for count in caught, alarms:
        count.layout.width = "750px"

    figure, (grid, bars) = canvas(1.25, 1, height=3.5)
    grid.set(xlim=(-1, 40), ylim=(-25, 1))
    grid.set_axis_off()
    score_axes(bars, ["accuracy", "balanced\naccuracy", "precision", "recall", "F1", "Fβ"])

    def scores(c: mb.Confusion) -> list[mb.Working]:
        metrics = mb.accuracy, mb.balanced_accuracy, mb.precision, mb.recall, mb.f1
        return [*(metric(c) for metric in metrics), mb.fbeta(c, beta=beta.value)]

    def rescaled() -> tuple[int, int]:
        """TP and FP, rounded, at the same recall and false positive rate as before."""
        bad, harmless = violations.value, MESSAGES - violations.value
        return round(bad * mb.recall(rates)), round(harmless * mb.false_positive_rate(rates))

    def follow_the_prevalence() -> None:
        caught.max, alarms.max = violations.value, MESSAGES - violations.value
        caught.value, alarms.value = rescaled()

    def draw() -> str:
        nonlocal rates
        bad, harmless = violations.value, MESSAGES - violations.value
        tp, fp = caught.value, alarms.value
        c = mb.Confusion(tp=tp, fp=fp, fn=bad - tp, tn=harmless - fp)
        if (tp, fp) != rescaled():  # a count was moved; rounding alone must not shift the rates
            rates = c
        ours, idle = scores(c), scores(mb.Confusion(tp=0, fp=0, fn=bad, tn=harmless))
        draw_dots(grid, four_counts(c), rows=25, size=4.5)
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

    lab = Lab(figure, [violations, beta, caught, alarms], draw)
    lab.link(violations, follow_the_prevalence)
    for label, c in PRESETS.items():
        lab.preset(label, {violations: c.tp + c.fn, caught: c.tp, alarms: c.fp})
    return lab
