"""Questions in parts, each from one confusion matrix."""

from ...dice import Dice
from ...parts import Part, Scene, in_parts
from ..detector_stories import many_false_alarms, story, uneven_counts
from .calculations import imbalance, positives


@in_parts("f1-in-parts", "classification")
def f1_in_parts(dice: Dice) -> Scene:
    """Precision divides by what was flagged, and recall by the actual positives. F1 is their
    harmonic mean.
    """
    c = uneven_counts(dice)
    asked = positives.precision, positives.recall, positives.f1
    return Scene(story(dice, c), [Part.of(skill, dice, c) for skill in asked])


@in_parts("balanced-accuracy-in-parts", "classification")
def balanced_accuracy_in_parts(dice: Dice) -> Scene:
    """Find the share of each actual class that it gets right. Then average the two."""
    c = many_false_alarms(dice)
    asked = positives.recall, imbalance.specificity, imbalance.balanced_accuracy
    return Scene(story(dice, c), [Part.of(skill, dice, c) for skill in asked])
