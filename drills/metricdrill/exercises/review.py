"""Exercises for exam review. Each crosses chapters, or hides a trap."""

from collections import Counter
from collections.abc import Sequence

import metricbook as mb
from metricbook.working import given, step

from .exercise import ByHand, Function, Scenario, name_exercises, option

_MODEL = mb.Confusion(tp=30, fp=45, fn=20, tn=305)

rebuild_the_matrix = ByHand(
    title="Work backwards to accuracy",
    task="A test set has 400 items, 50 of them positive. A model has recall 0.6 and precision "
    "0.4. What is its **accuracy**?",
    hints=[
        "Use the recall and the 50 positives to find TP and FN.",
        "TP is 30. The precision says that those 30 are 0.4 of all the flags. How many flags are "
        "there, and how many of them are false alarms?",
    ],
    key=mb.accuracy(_MODEL),
    mistakes={
        "baseline-instead": mb.baseline_accuracy(_MODEL),
        "false-alarms-counted-right": mb.accuracy(mb.Confusion(tp=30, fp=0, fn=20, tn=350)),
        "misses-counted-right": mb.accuracy(mb.Confusion(tp=50, fp=45, fn=0, tn=305)),
        "flagged-all-false": mb.accuracy(mb.Confusion(tp=30, fp=75, fn=20, tn=275)),
        "f1-instead": mb.f1(_MODEL),
    },
)

_MSE, _VARIANCE = given("MSE", 45), given("variance", 36)

r2_from_mse = ByHand(
    title="R² from two other numbers",
    task="On a test set, a model has an MSE of 45. Always predicting that set's mean has an MSE "
    "of 36, which is the variance of the actual values. What is the model's **R²**?",
    hints=[
        "R² = 1 − RSS / TSS. Divide the top and the bottom by the number of rows.",
        "RSS / n is the MSE, and TSS / n is the variance. Remember that R² can be negative.",
    ],
    key=step("R²", 1 - _MSE / _VARIANCE),
    mistakes={
        "r2-unexplained-share": _MSE / _VARIANCE,
        "r2-sign-dropped": _MSE / _VARIANCE - 1,
        "r2-upside-down": 1 - _VARIANCE / _MSE,
        "r2-clipped": given("R²", 0),
    },
)

_QUERIES = [mb.Ranking.from_positions(hit, length=10, relevant=1) for hit in ([1], [2], [5], [])]

four_queries = ByHand(
    title="Four queries, one with no hit",
    task="A search system answers four queries. For three of them, the first relevant result is "
    "at rank 1, at rank 2 and at rank 5. For the fourth, it finds nothing relevant. What is the "
    "**MRR**?",
    hints=[
        "Each query scores 1 divided by the rank of its first relevant result.",
        "A query with no relevant result scores 0, and it still counts in the mean.",
    ],
    key=mb.mrr(_QUERIES),
    mistakes={
        "mrr-misses-dropped": mb.mrr(_QUERIES[:3]),
        "mrr-of-mean-rank": given("queries", 3) / given("ranks", 1 + 2 + 5),
        "hit-rate-instead": given("hits", 3) / given("queries", 4),
    },
)


def _right(actual: Sequence[object], predicted: Sequence[object]) -> float:
    return sum(a == p for a, p in zip(actual, predicted, strict=True)) / len(actual)


def _commonest_share(labels: Sequence[object]) -> float:
    return max(Counter(labels).values()) / len(labels)


write_gain = Function(
    title="Better than doing nothing?",
    task="Write a function `gain(actual, predicted)` that takes two lists of labels. Return the "
    "model's accuracy minus the baseline, which is the accuracy of always answering the commonest "
    "actual label. There may be more than two different labels.",
    hints=[
        "`actual.count(label)` says how often a label occurs.",
        "The baseline is the largest such count, divided by `len(actual)`.",
    ],
    key=lambda y, predicted: mb.accuracy(y, predicted) - mb.baseline_accuracy(y, predicted),
    cases=[
        ([0, 0, 0, 0, 1], [0, 0, 0, 0, 0]),
        ([1, 1, 1, 0], [1, 1, 1, 0]),
        ([0, 0, 0, 1], [1, 1, 0, 1]),
        (["cat", "cat", "dog", "fox", "owl"], ["cat", "dog", "dog", "fox", "owl"]),
    ],
    mistakes={
        "baseline-not-subtracted": _right,
        "baseline-from-predictions": lambda y, predicted: (
            _right(y, predicted) - _commonest_share(predicted)
        ),
        "baseline-class-assumed": lambda y, predicted: _right(y, predicted) - y.count(0) / len(y),
        "baseline-coin": lambda y, predicted: _right(y, predicted) - 0.5,
    },
)

two_true = Scenario(
    title="Two truths among the traps",
    task="Which **two** statements are true?",
    hints=["Three of the five statements are in the table of seven traps."],
    options=[
        option(
            "Predictions that correlate perfectly with the actual values have an R² of 1.",
            "A perfect correlation does not give an R² of 1. If every prediction is 50 too high, "
            "the correlation is perfect, but R² is below 1.",
            mistake="r2-is-correlation",
        ),
        option(
            "A model can be 97% accurate and find none of the positives.",
            "If 3% of the items are positive, a model that flags nothing is 97% accurate.",
            correct=True,
        ),
        option(
            "With rare positives, a high ROC-AUC means that most flags are right.",
            "ROC-AUC uses the false positive rate, which divides by all the negatives. That rate "
            "can be small even when most flags are false alarms.",
            mistake="roc-always-better",
        ),
        option(
            "F1 is the best primary metric when a miss is far worse than a false alarm.",
            "F1 treats precision and recall alike. When a miss is worse, choose "
            "recall, or Fβ with β above 1.",
            mistake="f1-on-asymmetric-costs",
        ),
        option(
            "R² can be below 0.",
            "R² is negative whenever always predicting the mean has the smaller squared error.",
            correct=True,
        ),
    ],
)

train_and_report = Scenario(
    title="Train on one, report another",
    task="You are training a neural network by gradient descent to sort support tickets into five "
    "classes, called queues. It will be judged by macro-F1. How should you train it, and how "
    "should you choose the final model?",
    hints=[
        "Imagine changing one weight by a tiny amount. Would any ticket move to another queue? "
        "Would F1 change?"
    ],
    options=[
        option(
            "Train on cross-entropy, and choose the model by macro-F1 on held-out data.",
            "Cross-entropy gives training a gradient to follow. Macro-F1 on held-out data then "
            "checks the result that you care about.",
            correct=True,
        ),
        option(
            "Train on macro-F1, since that is what counts.",
            "F1 is built from counts, so it is flat almost everywhere and gives no gradient.",
            mistake="metric-as-loss",
        ),
        option(
            "Number the queues 1 to 5, and train on the MSE of that number.",
            "MSE would treat queue 5 as further from queue 1 than queue 2 is. The queues are "
            "classes, so there is no distance between them.",
            mistake="loss-task-swap",
        ),
        option(
            "Train on cross-entropy, and choose the model with the lowest training loss.",
            "The lowest training loss can belong to a model that has memorised the training data. "
            "It does not tell you the macro-F1 on new tickets.",
            mistake="loss-as-goal",
        ),
    ],
)

name_exercises("review", globals())
