"""Exercises on the confusion matrix."""

import metricbook as mb
from metricbook.working import step

from .kinds import ByHand, Function, Option, Scenario

_FRAUD = mb.Confusion(tp=18, fp=42, fn=6, tn=1934)
_P, _R = mb.precision(_FRAUD), mb.recall(_FRAUD)

fraud_precision = ByHand(
    title="Read the counts from the story",
    task="Of 2,000 card payments, 24 are fraud. A model flags 60 payments, and 18 of those are "
    "fraud. What is its **precision**?",
    hints=[
        "Fill in the matrix first. The 18 are TP. What are the other flagged payments?",
        "Precision divides the true positives by everything that was flagged.",
    ],
    key=_P,
    mistakes={
        "That is recall: you divided by the frauds, not by the flags.": _R,
        "That is accuracy, which also counts the payments left alone.": mb.accuracy(_FRAUD),
        "That is the share of flags that were wrong. Precision is the share that was right.": 1
        - _P,
        "You divided TP by FP. Divide by all the flags, TP + FP.": _P.part("TP") / _P.part("FP"),
    },
)

_SCREEN = mb.Confusion(tp=36, fp=54, fn=4)
_SP, _SR = mb.precision(_SCREEN), mb.recall(_SCREEN)

screening_f2 = ByHand(
    title="Lean towards recall",
    task="A screening test has precision 0.4 and recall 0.9. What is its **F2**?",
    hints=[
        "Fβ = (1 + β²) × P × R / (β² × P + R).",
        "With β = 2, β² is 4. The top is 5 × 0.4 × 0.9.",
    ],
    key=mb.fbeta(_SCREEN, beta=2),
    mistakes={
        "That is F1, which weighs precision and recall alike.": mb.f1(_SCREEN),
        "That is F0.5. In the denominator, β² multiplies precision.": mb.fbeta(_SCREEN, beta=0.5),
        "You used β where the formula has β².": step("F2", 3 * _SP * _SR / (2 * _SP + _SR)),
        "That is the arithmetic mean. Fβ is a weighted harmonic mean.": (_SP + _SR) / 2,
    },
)

write_recall = Function(
    title="Recall from labels",
    task="Write `recall(actual, predicted)` for two lists of 0s and 1s, where 1 is positive. "
    'If there is no actual positive, recall is undefined: return `float("nan")`.',
    hints=[
        "`zip(actual, predicted)` gives one pair for each item.",
        "TP is the number of pairs in which both are 1. `sum(actual)` is TP + FN.",
    ],
    key=mb.recall,
    cases=[
        ([1, 1, 1, 0, 0, 0, 0], [1, 1, 0, 1, 1, 0, 0]),
        ([1, 0, 0, 0], [1, 1, 1, 1]),
        ([1, 1, 0], [0, 0, 0]),
        ([0, 1, 1, 1, 1], [0, 0, 0, 1, 0]),
        ([0, 0, 0], [0, 1, 0]),
    ],
    mistakes={
        "Your function divides by the flags, which gives precision.": mb.precision,
        "Your function counts every right answer, which gives accuracy.": mb.accuracy,
        "Your function scores the negatives, which gives specificity.": mb.specificity,
        "Your function counts every flag as a hit.": lambda y, flags: sum(flags) / sum(y),
    },
)

write_f1 = Function(
    title="F1 from counts",
    task="Write `f1(tp, fp, fn)`. A model that finds nothing should score 0, even if it flags "
    "nothing. At least one of the counts is above 0.",
    hints=[
        "F1 = 2 × P × R / (P + R) works until TP is 0. Then it divides by 0.",
        "Deal with TP = 0 first, or use the count form: 2TP / (2TP + FP + FN).",
    ],
    key=lambda tp, fp, fn: mb.f1(mb.Confusion(tp=tp, fp=fp, fn=fn)),
    cases=[(30, 20, 10), (1, 0, 99), (7, 0, 0), (0, 5, 3), (0, 0, 40)],
    mistakes={
        "Your function takes the arithmetic mean of precision and recall.": (
            lambda tp, fp, fn: (tp / (tp + fp) + tp / (tp + fn)) / 2
        ),
        "Your function leaves out the 2 on top.": lambda tp, fp, fn: tp / (2 * tp + fp + fn),
        "Your function counts TP once, not twice.": lambda tp, fp, fn: tp / (tp + fp + fn),
    },
)

is_it_useful = Scenario(
    title="95% accurate",
    task="A classifier is 95% accurate on a test set in which 95% of the items belong to one "
    "class. Is it useful?",
    hints=["What would a model score if it gave the same answer every time?"],
    options=[
        Option(
            "Yes: it is wrong only once in twenty.",
            "A model that ignores its input is also wrong only once in twenty here.",
        ),
        Option(
            "No: it must be giving the common answer every time.",
            "It may be, but a model that finds every rare item, with as many false alarms, "
            "also scores 95%.",
        ),
        Option(
            "That figure does not show it: ask for the rare class's recall and precision.",
            "Always answering the common class also scores 95%, with a recall of 0 on the rare "
            "class and a balanced accuracy of 0.5.",
            correct=True,
        ),
        Option(
            "Yes, provided that the test set is large.",
            "More data makes the 95% more certain, but the do-nothing baseline still scores 95%.",
        ),
    ],
)

which_headline = Scenario(
    title="Automatic bans",
    task="A forum will ban flagged accounts with no human review. Banning an innocent user is far "
    "worse than missing a spammer, and 2% of accounts are spammers. How do you judge the model?",
    hints=[
        "Is a wrongful ban a false positive or a false negative?",
        "Which metric falls with each of those? How could a lazy model max it out?",
    ],
    options=[
        Option(
            "By F1.",
            "F1 treats precision and recall alike, and you were told that one error is worse.",
        ),
        Option(
            "By precision, with a floor on recall.",
            "A wrongful ban is a false positive, which lowers precision. The floor stops a model "
            "from scoring well by banning one obvious spammer.",
            correct=True,
        ),
        Option(
            "By recall, with a floor on precision.",
            "That puts misses first. Here the false alarm is the costly error.",
        ),
        Option("By accuracy.", "Banning nobody is already 98% accurate."),
    ],
)
