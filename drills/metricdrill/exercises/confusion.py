"""Exercises on the confusion matrix."""

import metricbook as mb
from metricbook.working import step

from .exercise import ByHand, Function, Scenario, name_exercises, option

_FRAUD = mb.Confusion(tp=18, fp=42, fn=6, tn=1934)
_P, _R = mb.precision(_FRAUD), mb.recall(_FRAUD)

fraud_precision = ByHand(
    title="Read the counts from the story",
    task="Of 2,000 card payments, 24 are fraud. A model flags 60 payments, and 18 of those are "
    "fraud. What is its **precision**?",
    hints=[
        "The 18 flagged frauds are true positives. What are the other flagged payments?",
        "Precision divides the true positives by everything that was flagged.",
    ],
    key=_P,
    mistakes={
        "recall-instead": _R,
        "accuracy-instead": mb.accuracy(_FRAUD),
        "wrong-share": 1 - _P,
        "odds-not-share": _P.part("TP") / _P.part("FP"),
    },
)

_SCREEN = mb.Confusion(tp=36, fp=54, fn=4)
_SP, _SR = mb.precision(_SCREEN), mb.recall(_SCREEN)

screening_f2 = ByHand(
    title="Lean towards recall",
    task="A test for a disease finds 36 of the 40 people who have it, and also flags 54 healthy "
    "people. So it has precision 0.4 and recall 0.9. What is its **F2**?",
    hints=[
        "With P for precision and R for recall, Fβ = (1 + β²) × P × R / (β² × P + R).",
        "With β = 2, β² is 4. So the top of the fraction is 5 × 0.4 × 0.9.",
    ],
    key=mb.fbeta(_SCREEN, beta=2),
    places=3,
    mistakes={
        "f1-instead": mb.f1(_SCREEN),
        "beta-on-recall": mb.fbeta(_SCREEN, beta=0.5),
        "beta-not-squared": step("F2", 3 * _SP * _SR / (2 * _SP + _SR)),
        "fbeta-plain-mean": (_SP + _SR) / 2,
        "fbeta-arithmetic-mean": (_SP + 2 * _SR) / 3,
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
        "precision-instead": mb.precision,
        "accuracy-instead": mb.accuracy,
        "specificity-instead": mb.specificity,
        "flagged-all-true": lambda y, flags: sum(flags) / sum(y),
    },
)

write_f1 = Function(
    title="F1 from counts",
    task="Write `f1(tp, fp, fn)`, which returns F1 from the three counts. A model with no true "
    "positives should score 0, even if it flags nothing. You may assume that at least "
    "one count is above 0.",
    hints=[
        "When TP is 0, the formula 2 × precision × recall / (precision + recall) divides by 0.",
        "Return 0 when TP is 0, or use the formula in counts: 2 × TP / (2 × TP + FP + FN).",
    ],
    key=lambda tp, fp, fn: mb.f1(mb.Confusion(tp=tp, fp=fp, fn=fn)),
    cases=[(30, 20, 10), (1, 0, 99), (7, 0, 0), (0, 5, 3), (0, 0, 40)],
    mistakes={
        "f1-arithmetic-mean": lambda tp, fp, fn: (tp / (tp + fp) + tp / (tp + fn)) / 2,
        "f1-two-dropped": lambda tp, fp, fn: tp / (2 * tp + fp + fn),
        "both-errors-below": lambda tp, fp, fn: tp / (tp + fp + fn),
    },
)

is_it_useful = Scenario(
    title="95% accurate",
    task="A classifier is 95% accurate on a test set in which 95% of the items belong to one "
    "class. Is it useful?",
    hints=["What would a model score if it gave the same answer every time?"],
    options=[
        option(
            "Yes: it is wrong only once in twenty.",
            "A model that ignores its input is also wrong only once in twenty here.",
            mistake="accuracy-on-imbalance",
        ),
        option(
            "No: it must be giving the common answer every time.",
            "The model may be doing that, but we cannot tell. A model that finds every rare item, "
            "and raises the same number of false alarms, also scores 95%.",
        ),
        option(
            "We cannot tell yet: we need the rare class's recall and precision.",
            "A model that always answers with the common class also scores 95%. Its recall on the "
            "rare class is 0, and its balanced accuracy is 0.5.",
            correct=True,
        ),
        option(
            "Yes, provided that the test set is large.",
            "A larger test set makes the 95% more certain, but a model that always answers with "
            "the common class still scores 95%.",
            mistake="accuracy-on-imbalance",
        ),
    ],
)

which_headline = Scenario(
    title="Automatic bans",
    task="A forum will ban every account that a model flags, and no person will check first. "
    "Banning an innocent user is far worse than missing a spammer, and 2% of the accounts "
    "are spammers. How should you judge the model?",
    hints=[
        "When an innocent user is banned, is that a false positive or a false negative?",
        "Which metric does that error lower? How could a useless model score well on it?",
    ],
    options=[
        option(
            "By F1.",
            "F1 treats precision and recall alike, and you were told that one error is worse.",
            mistake="f1-on-asymmetric-costs",
        ),
        option(
            "By precision, with a minimum for recall.",
            "Banning an innocent user is a false positive, which lowers precision. The minimum "
            "for recall stops a model from scoring well by banning just one obvious spammer.",
            correct=True,
        ),
        option(
            "By recall, with a minimum for precision.",
            "Recall comes first when misses cost the most. Here false alarms cost the most.",
            mistake="guards-the-other-error",
        ),
        option(
            "By accuracy.",
            "A model that bans nobody is already 98% accurate.",
            mistake="accuracy-on-imbalance",
        ),
    ],
)

name_exercises("classification", globals())
