"""One violation's loss and gradient, beside the F1 of the batch that it belongs to."""

from fractions import Fraction

from ..plots.canvas import GREEN, INK, canvas
from ..plots.losses import batch_f1, draw_curves, draw_points, odds, stairs, told
from ..working import show
from .lab import Lab, slider


def losses_lab() -> Lab:
    """Move the model's confidence: the losses slide, and F1 jumps or stays put."""
    confidence = slider("p for the violation", 0.3, 0.01, 0.99, 0.01)
    threshold = slider("threshold", 0.5, 0.1, 0.9, 0.05)

    figure, (costs, gradients, steps) = canvas(1, 1, 1)
    draw_curves(costs, gradients)
    steps.set(xlim=costs.get_xlim(), xticks=[0, 0.5, 1], xlabel=costs.get_xlabel())
    steps.set(ylim=(-0.03, 1), yticks=[0, 0.5, 1], ylabel="F1 of all ten messages")

    def draw() -> str:
        # Exact hundredths, so that a message right on the threshold is always flagged.
        p, cut = (Fraction(round(100 * control.value), 100) for control in (confidence, threshold))
        # The violation is the message with odds of 1, so its odds are the factor on all of them.
        f1 = batch_f1(odds(p), odds(cut))
        edges, heights = stairs(odds(cut))
        across = [0, *(float(edge / (1 + edge)) for edge in edges), 1]
        steps.stairs(heights, across, baseline=None, color=GREEN, linewidth=1.5)
        steps.plot(float(p), float(f1), "D", color=GREEN, mec=INK, ms=7)
        draw_points(costs, gradients, float(p))
        return (
            f"At p = {show(p)}, {told(float(p))}. "
            f"The violation is {'flagged' if p >= cut else 'missed'}, and F1 is {show(f1)}."
        )

    lab = Lab(figure, [confidence, threshold], draw)
    for label, p in {"Sure and wrong": 0.01, "Undecided": 0.5, "Sure and right": 0.99}.items():
        lab.preset(label, {confidence: p, threshold: 0.5})
    return lab
