"""Questions in parts, each from one confusion matrix."""

import metricbook as mb

from ...dice import Dice
from ...parts import Part, Scene, in_parts
from ..detectors import story, uneven_counts
from . import slips as wrong


def _rate(name: str, c: mb.Confusion) -> Part:
    key = mb.precision(c) if name == "precision" else mb.recall(c)
    slips = wrong.of_precision_or_recall(name, c)
    return Part(f"What is its {name}?", key, slips[:5], slips[5:])


@in_parts(
    "f1-in-parts",
    "classification",
    hint="Precision divides by what was flagged, and recall by the actual positives. "
    "F1 is their harmonic mean.",
)
def f1_in_parts(dice: Dice) -> Scene:
    c = uneven_counts(dice)
    key = mb.f1(c)
    f1 = Part("What is its F1 score?", key, wrong.of_f1(c, key), [wrong.accuracy_instead(c)])
    return Scene(story(dice, c), [_rate("precision", c), _rate("recall", c), f1])
