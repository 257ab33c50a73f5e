"""Exercises for exam review. Each crosses chapters, or hides a trap."""

from collections import Counter
from collections.abc import Sequence

import metricbook as mb
from metricbook.working import given, step

from ...exercise import ByHand, Function, Option, Scenario

_MODEL = mb.Confusion(tp=30, fp=45, fn=20, tn=305)

rebuild_the_matrix = ByHand(
    title="Work backwards to accuracy",
    task="A test set has 400 items, 50 of them positive. A model has recall 0.6 and precision "
    "0.4. What is its **accuracy**?",
    hints=[
        "Recall and the 50 positives give TP and FN.",
        "TP is 30. Precision says that those 30 are 0.4 of the flags. How many flags are false?",
    ],
    key=mb.accuracy(_MODEL),
    mistakes={
        "That is the baseline of flagging nothing.": mb.baseline_accuracy(_MODEL),
        "You counted only the misses as errors. There are false alarms too.": mb.accuracy(
            mb.Confusion(tp=30, fp=0, fn=20, tn=350)
        ),
        "You counted only the false alarms as errors. There are misses too.": mb.accuracy(
            mb.Confusion(tp=50, fp=45, fn=0, tn=305)
        ),
        "You took all 75 flags for false alarms. 30 of them are right.": mb.accuracy(
            mb.Confusion(tp=30, fp=75, fn=20, tn=275)
        ),
        "That is F1. Accuracy needs the true negatives too.": mb.f1(_MODEL),
    },
)

_MSE, _VARIANCE = given("MSE", 45), given("variance", 36)

r2_from_mse = ByHand(
    title="R² from two other numbers",
    task="On a test set, a model has an MSE of 45. Always predicting that set's mean has an MSE "
    "of 36, which is the variance of the actual values. What is the model's **R²**?",
    hints=[
        "R² = 1 − RSS / TSS. Divide the top and the bottom by the number of rows.",
        "RSS / n is the MSE, and TSS / n is the variance. Trust the sign.",
    ],
    key=step("R²", 1 - _MSE / _VARIANCE),
    mistakes={
        "That is RSS / TSS. R² is 1 minus that.": _MSE / _VARIANCE,
        "You dropped the sign. R² is negative when the mean does better.": _MSE / _VARIANCE - 1,
        "The ratio is upside down. The model's error goes on top.": 1 - _VARIANCE / _MSE,
        "R² does not stop at 0. This model is worse than the mean.": given("R²", 0),
    },
)

_QUERIES = [mb.Ranking.from_positions(hit, length=10, relevant=1) for hit in ([1], [2], [5], [])]

four_queries = ByHand(
    title="Four queries, one with no hit",
    task="For four queries, the first relevant result is at rank 1, at rank 2, at rank 5, and "
    "nowhere. What is the **MRR**?",
    hints=["Each query scores 1 / rank.", "A query with no hit scores 0, and still counts."],
    key=mb.mrr(_QUERIES),
    mistakes={
        "You left out the query with no hit. It scores 0 and counts.": mb.mrr(_QUERIES[:3]),
        "You averaged the ranks first. Take each reciprocal, then the mean.": (
            given("queries", 3) / given("ranks", 1 + 2 + 5)
        ),
        "That is the share of queries with a hit, which ignores its rank.": (
            given("hits", 3) / given("queries", 4)
        ),
    },
)


def _right(actual: Sequence[object], predicted: Sequence[object]) -> float:
    return sum(a == p for a, p in zip(actual, predicted, strict=True)) / len(actual)


def _commonest_share(labels: Sequence[object]) -> float:
    return max(Counter(labels).values()) / len(labels)


write_gain = Function(
    title="Better than doing nothing?",
    task="Write `gain(actual, predicted)` for two lists of labels: the accuracy, minus the "
    "accuracy of always answering the commonest actual label. There may be more than two labels.",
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
        "Your function returns the accuracy. Subtract the baseline.": _right,
        "Your function takes the baseline from the predictions. Use the actual labels.": (
            lambda y, predicted: _right(y, predicted) - _commonest_share(predicted)
        ),
        "Your function assumes that 0 is the commonest label.": (
            lambda y, predicted: _right(y, predicted) - y.count(0) / len(y)
        ),
        "Your function takes 0.5 as the baseline. It depends on the labels.": (
            lambda y, predicted: _right(y, predicted) - 0.5
        ),
    },
)

two_true = Scenario(
    title="Two truths among the traps",
    task="Which **two** statements are true?",
    hints=["Three of the five are in the table of seven traps."],
    options=[
        Option(
            "Predictions that correlate perfectly with the actual values have an R² of 1.",
            "Predict every value 50 too high: the correlation is perfect, and R² is not 1.",
        ),
        Option(
            "A model can be 97% accurate and find none of the positives.",
            "If 3% of items are positive, flagging nothing is 97% accurate.",
            correct=True,
        ),
        Option(
            "With rare positives, a high ROC-AUC means that most flags are right.",
            "The false positive rate divides by all the negatives. It can be small while most "
            "flags are false.",
        ),
        Option(
            "F1 is the natural headline when a miss is far worse than a false alarm.",
            "F1 treats precision and recall alike. Lead with recall, or Fβ with β above 1.",
        ),
        Option(
            "R² can be below 0.",
            "R² is negative whenever always predicting the mean has the smaller squared error.",
            correct=True,
        ),
    ],
)

train_and_report = Scenario(
    title="Train on one, report another",
    task="You are training a neural network by gradient descent to sort tickets into five queues. "
    "It will be judged by macro-F1. What do you do?",
    hints=["Nudge one weight a little. Does any predicted queue change? Does F1?"],
    options=[
        Option(
            "Train on cross-entropy, and choose the model by macro-F1 on held-out data.",
            "Cross-entropy gives a gradient, and macro-F1 checks that it led where you wanted.",
            correct=True,
        ),
        Option(
            "Train on macro-F1, since that is what counts.",
            "F1 is built from counts, so it is flat almost everywhere and gives no gradient.",
        ),
        Option(
            "Number the queues 1 to 5, and train on the MSE of that number.",
            "That treats queue 5 as further from queue 1 than queue 2 is. Queues are classes.",
        ),
        Option(
            "Train on cross-entropy, and choose the model with the lowest training loss.",
            "The loss is only a stand-in, and on the training data it rewards memorising.",
        ),
    ],
)
