"""A moderation filter against the filter that does nothing."""

import metricbook as mb

from ..examples import FLAG_NOTHING, LOOSE, STRICT
from ..plots.canvas import INK, canvas, draw_scores, legend_above, score_axes
from ..plots.confusion import draw_dots, four_counts
from ..working import show
from .lab import Lab, Settings, slider

MESSAGES = 1000


def confusion_lab() -> Lab:
    """Set how common violations are and how the filter treats each kind of message."""
    violations = slider("violations in 1,000", 40, 0, 500, 5)
    beta = slider("β", 1, 0.25, 4, 0.25)
    caught = slider("% of violations flagged", 75, 0, 100)
    alarms = slider("% of harmless flagged", 2.1, 0, 100, 0.1)

    figure, (grid, bars) = canvas(1.25, 1, height=3.5)
    grid.set(xlim=(-1, 40), ylim=(-25, 1))
    grid.set_axis_off()
    score_axes(bars, ["accuracy", "balanced\naccuracy", "precision", "recall", "F1", "Fβ"])

    def scores(c: mb.Confusion) -> list[mb.Working]:
        metrics = mb.accuracy, mb.balanced_accuracy, mb.precision, mb.recall, mb.f1
        return [*(metric(c) for metric in metrics), mb.fbeta(c, beta=beta.value)]

    def draw() -> str:
        bad, harmless = violations.value, MESSAGES - violations.value
        tp, fp = round(bad * caught.value / 100), round(harmless * alarms.value / 100)
        c = mb.Confusion(tp=tp, fp=fp, fn=bad - tp, tn=harmless - fp)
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
            f"Its F{show(beta.value)} is {show(ours[-1])}."
        )

    def settings(c: mb.Confusion) -> Settings:
        return {
            violations: c.tp + c.fn,
            caught: round(100 * mb.recall(c)),
            alarms: round(100 * mb.false_positive_rate(c), 1),
        }

    lab = Lab(figure, [violations, beta, caught, alarms], draw)
    for label, c in {"Strict": STRICT, "Loose": LOOSE, "Flag nothing": FLAG_NOTHING}.items():
        lab.preset(label, settings(c))
    return lab
