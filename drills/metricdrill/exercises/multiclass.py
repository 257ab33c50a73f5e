"""Exercises on many classes."""

from collections.abc import Sequence
from functools import partial

import metricbook as mb
from metricbook.metrics.averages import macro
from metricbook.working import column, step

from .exercise import ByHand, Function, Scenario, name_exercises, option

_ROWS = {"cat": (54, 4, 2), "dog": (12, 18, 0), "fox": (2, 5, 3)}
_ACTUAL = [a for a, row in _ROWS.items() for _ in range(sum(row))]
_PREDICTED = [
    p for row in _ROWS.values() for p, n in zip(_ROWS, row, strict=True) for _ in range(n)
]
_PHOTOS = _ACTUAL, _PREDICTED
_TABLE = "\n".join(
    [
        "A model sorts 100 photos into three classes.\n",
        f"| actual ↓ predicted → | {' | '.join(_ROWS)} |",
        "|---|--:|--:|--:|",
        *(f"| {a} | {' | '.join(map(str, row))} |" for a, row in _ROWS.items()),
        "\n",
    ]
)
_DOG = mb.confusion(*_PHOTOS, positive="dog")

dog_precision = ByHand(
    title="Dogs against the rest",
    task=f"{_TABLE}What is the **precision** for *dog*?",
    hints=[
        "Precision divides by everything that was called a dog. Is that a row or a column?",
        "The dog column holds 4, 18 and 5. Only the 18 really are dogs.",
    ],
    key=mb.precision(_DOG),
    mistakes={
        "class-totals-swapped": mb.recall(_DOG),
        "whole-matrix": mb.accuracy(*_PHOTOS),
        "wrong-share": 1 - mb.precision(_DOG),
        "hits-over-everything": mb.precision(_DOG).part("TP") / len(_ACTUAL),
    },
)

photos_balanced = ByHand(
    title="A vote for each class",
    task=f"{_TABLE}What is the model's **balanced accuracy**?",
    hints=[
        "Balanced accuracy is the mean of the three recalls. Find the recall of each row first.",
        "The recalls are 54/60, 18/30 and 3/10.",
    ],
    key=mb.balanced_accuracy(*_PHOTOS),
    mistakes={
        "accuracy-not-balanced": mb.accuracy(*_PHOTOS),
        "balanced-over-predicted": mb.precision(*_PHOTOS, average="macro"),
        "balanced-from-f1": mb.f1(*_PHOTOS, average="macro"),
        "scores-not-averaged": mb.balanced_accuracy(*_PHOTOS) * len(_ROWS),
    },
)

_TAGS = [
    mb.Confusion(tp=80, fp=40, fn=0),
    mb.Confusion(tp=6, fp=0, fn=9),
    mb.Confusion(tp=1, fp=0, fn=4),
]
_P, _R = mb.precision(_TAGS, average="macro"), mb.recall(_TAGS, average="macro")

tags_macro_f1 = ByHand(
    title="Macro F1 from counts",
    task="A model adds tags to articles. There are three tags, and an article may have any "
    "number of them. The counts (TP, FP, FN) of the three tags are (80, 40, 0), (6, 0, 9) "
    "and (1, 0, 4). What is the **macro F1**, that is, the mean of the three F1s?",
    hints=[
        "For each tag, F1 = 2 × TP / (2 × TP + FP + FN).",
        "The first tag's F1 is 160/200. Find the other two, and take the ordinary mean.",
    ],
    key=macro(mb.f1, _TAGS, column("tag", range(1, len(_TAGS) + 1))),
    mistakes={
        "micro-not-macro": mb.f1(_TAGS, average="micro"),
        "weighted-not-macro": mb.f1(_TAGS, average="weighted"),
        "f1-of-macro-averages": step("F1", 2 * _P * _R / (_P + _R)),
    },
)


def _macro_precision_of_actual(actual: Sequence[str], predicted: Sequence[str]) -> float:
    classes = set(actual)
    hits = [a for a, p in zip(actual, predicted, strict=True) if a == p]
    return sum(hits.count(c) / max(predicted.count(c), 1) for c in classes) / len(classes)


write_balanced_accuracy = Function(
    title="Balanced accuracy from labels",
    task="Write `balanced_accuracy(actual, predicted)` for two lists of labels. It should "
    "return the mean recall of the classes that occur in `actual`.",
    hints=[
        "`set(actual)` gives the classes, and `actual.count(c)` the size of one.",
        "For each class, count the pairs in which both labels are that class. Divide by its size.",
    ],
    key=mb.balanced_accuracy,
    cases=[
        (list("aaaabbc"), list("aaabbcc")),
        (list("aaaab"), list("aaaaa")),
        (list("aaabb"), list("aacbb")),
        (list("abc"), list("bca")),
        (list("aa"), list("aa")),
    ],
    mistakes={
        "accuracy-not-balanced": mb.accuracy,
        "balanced-over-predicted": _macro_precision_of_actual,
        "absent-class-averaged": partial(mb.recall, average="macro"),
    },
)


def _counted(counts: Sequence[tuple[int, int, int]]) -> list[mb.Confusion]:
    return [mb.Confusion(tp=tp, fp=fp, fn=fn) for tp, fp, fn in counts]


write_micro_f1 = Function(
    title="Pool, then score",
    task="Write `micro_f1(counts)`, where `counts` is a list with one `(tp, fp, fn)` for each "
    "class. You may assume that at least one count is above 0.",
    hints=[
        "Add up the TPs, the FPs and the FNs separately.",
        "Then put the three totals into F1 = 2 × TP / (2 × TP + FP + FN).",
    ],
    key=lambda counts: mb.f1(_counted(counts), average="micro"),
    cases=[
        ([(8, 3, 2), (1, 2, 3)],),
        ([(80, 40, 0), (6, 0, 9), (1, 0, 4)],),
        ([(5, 1, 0), (0, 0, 0)],),
        ([(0, 2, 1), (0, 1, 2)],),
    ],
    mistakes={
        "macro-not-micro": lambda counts: mb.f1(_counted(counts), average="macro"),
        "weighted-not-micro": lambda counts: mb.f1(_counted(counts), average="weighted"),
        "precision-instead": lambda counts: mb.precision(_counted(counts), average="micro"),
        "recall-instead": lambda counts: mb.recall(_counted(counts), average="micro"),
    },
)

read_the_gap = Scenario(
    title="Micro 0.94, macro 0.52",
    task="A model puts each customer message into exactly one of 20 classes. Its micro F1 is "
    "0.94 and its macro F1 is 0.52. Which **two** statements must be true?",
    hints=[
        "With one label for each item, what other metric equals micro F1?",
        "In which average does a small class count as much as a large one?",
    ],
    options=[
        option(
            "The model is weakest on the large classes.",
            "The large classes count the most in micro F1, and micro F1 is the high score here.",
            mistake="macro-micro-swap",
        ),
        option(
            "The model gets 94% of the messages right.",
            "With one label for each message, micro F1 equals accuracy.",
            correct=True,
        ),
        option(
            "One figure must be wrong, because two averages cannot differ so much.",
            "The two averages can be far apart. Macro F1 counts every class equally, and micro F1 "
            "counts every message equally.",
            mistake="averages-must-agree",
        ),
        option(
            "The model does badly on some small classes.",
            "Only classes with few messages can pull macro F1 down so far while micro stays high.",
            correct=True,
        ),
    ],
)

which_average = Scenario(
    title="Every language matters",
    task="A model names the language of a message. It knows 30 languages, and 90% of the "
    "messages are in English. You have promised that all 30 languages work well. What "
    "should you report?",
    hints=["What would each option show for a model that always answers English?"],
    options=[
        option(
            "Macro F1, together with the F1 of the worst language.",
            "Every language counts equally in macro F1. The worst language's F1 shows a failure "
            "that a mean of 30 scores could still hide.",
            correct=True,
        ),
        option(
            "Micro F1.",
            "Micro F1 equals accuracy here, and a model that always answers English scores 0.9.",
            mistake="macro-micro-swap",
        ),
        option(
            "Weighted F1, because it corrects for the imbalance.",
            "Weighted F1 does not correct for the imbalance. It gives English 90% of the weight.",
            mistake="weighted-as-macro",
        ),
        option(
            "The F1 for English.",
            "The F1 for English says little about the other 29 languages.",
            mistake="largest-class-as-whole",
        ),
    ],
)

name_exercises("multiclass", globals())
