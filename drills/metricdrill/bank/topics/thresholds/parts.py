"""A question in parts, from a model's rates at one threshold."""

from metricbook.working import given, show, step
from metricdrill.questions.scales import COUNT

from ...catalogue import slip
from ...dice import Dice
from ...parts import Part, Scene, in_parts
from ..detector_stories import detector


@in_parts("base-rate-in-parts", "thresholds")
def base_rate_in_parts(dice: Dice) -> Scene:
    """The TPR is a share of the positives, and the FPR a share of the negatives. Precision is TP /
    (TP + FP).
    """
    few, many = dice.pick((100, 200, 300, 400)), dice.pick((2000, 3000, 5000, 8000))
    system, items, positive, negative, *_ = detector(dice, few, few + many)
    positives, negatives = given("positives", few), given("negatives", many)
    tpr = given("TPR", dice.between(60, 95, 5) / 100)
    fpr = given("FPR", dice.between(2, 12) / 100)
    tp, fp = step("TP", tpr * positives), step("FP", fpr * negatives)
    key = step("precision", tp / (tp + fp))
    scene = (
        f"{system} checks {few + many} {items}, of which {few} are {positive} and the rest are "
        f"{negative}. At its threshold, its true positive rate (TPR) is {show(tpr)} and its false "
        f"positive rate (FPR) is {show(fpr)}."
    )
    found = Part(
        "How many true positives does it have?",
        tp.reads("The TPR is the share of the positives that it flags."),
        [
            slip("every-positive-caught", positives, "TP"),
            slip("rates-not-counted", tpr * (positives + negatives), "TP"),
        ],
        scale=COUNT,
    )
    alarms = Part(
        "How many false alarms does it raise?",
        fp.reads("The FPR is the share of the negatives that it flags."),
        [slip("fpr-on-everything", fpr * (positives + negatives), "FP")],
        [slip("rates-not-counted", fpr * positives, "FP")],
        COUNT,
    )
    precision = Part(
        "What is its precision?",
        key.reads(f"Of its {show(tp + fp)} flags, {show(tp)} are right."),
        [
            slip("recall-instead", tpr, "recall"),
            slip("base-rate-ignored", tpr / (tpr + fpr), key.name),
        ],
        [slip("wrong-share", fp / (tp + fp), key.name), slip("odds-not-share", tp / fp, key.name)],
    )
    return Scene([scene], [found, alarms, precision])
