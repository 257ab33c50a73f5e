"""Exercises on choosing a metric. They need no metric but the chapter's three shares."""

import math
from collections.abc import Sequence

import metricbook as mb
from metricbook.choosing import recommend

from .exercise import ByHand, Function, Scenario, name_exercises, option

_SCANS = mb.Confusion(tp=20, fp=30, fn=5, tn=345)

follow_the_harm = ByHand(
    title="The number that follows the harm",
    task="Of 400 X-rays, 25 show a fracture (a broken bone). A model flags 50 X-rays, and 20 of "
    "those really show a fracture. The failure that cannot ship is a missed fracture. Choose the "
    "**primary metric** from accuracy, precision and recall, and give its value.",
    hints=[
        "Which of the three metrics asks how many of the real fractures were found?",
        "Recall divides the fractures that were flagged by all the fractures.",
    ],
    key=mb.recall(_SCANS),
    mistakes={
        "guards-the-other-error": mb.precision(_SCANS),
        "accuracy-instead": mb.accuracy(_SCANS),
        "wrong-share": 1 - mb.recall(_SCANS),
    },
)

_DAY, _NIGHT = mb.Confusion(tp=171, fp=0, fn=9), mb.Confusion(tp=11, fp=0, fn=9)

worst_slice = ByHand(
    title="Behind the total",
    task="A camera at a road crossing spots 182 of 200 pedestrians. Of the 180 who crossed by "
    "day, it spots 171. The others crossed at night. It raises no false alarms. Day and night are "
    "two slices. What is the recall of the **worst slice**?",
    hints=[
        "How many pedestrians crossed at night, and how many of those were spotted?",
        "At night, 200 − 180 pedestrians crossed, and the camera spotted 182 − 171 of them.",
    ],
    key=mb.recall(_NIGHT),
    mistakes={
        "overall-not-slice": mb.recall([_DAY, _NIGHT], average="micro"),
        "not-the-worst-slice": mb.recall(_DAY),
        "mean-not-worst": mb.recall([_DAY, _NIGHT], average="macro"),
        "wrong-share": 1 - mb.recall(_NIGHT),
    },
)


def _best_recall(models: Sequence[tuple[float, float]], floor: float) -> float:
    return max((r for r, p in models if p >= floor), default=math.nan)


write_best_recall = Function(
    title="A primary metric with a guardrail",
    task="Write a function `best_recall(models, floor)`. It gets a list of models, and each model "
    "is a pair `(recall, precision)`. Return the highest recall among the models whose precision "
    'is at least `floor`. If there is no such model, return `float("nan")`. That means "not a '
    'number", and stands for an undefined score.',
    hints=[
        "Apply the guardrail first: `[r for r, p in models if ...]`.",
        '`max(allowed, default=float("nan"))` works even when the list is empty.',
    ],
    key=_best_recall,
    cases=[
        ([(0.6, 0.86), (0.9, 0.45), (1.0, 0.1)], 0.4),
        ([(0.8, 0.5), (0.7, 0.9)], 0.5),
        ([(0.3, 0.95), (0.95, 0.2)], 0.0),
        ([(1.0, 0.1), (0.9, 0.3)], 0.6),
    ],
    mistakes={
        "floor-not-applied": lambda models, floor: max(r for r, _ in models),
        "floor-excluded": lambda models, floor: max(r for r, p in models if p > floor),
        "guardrail-maximised": lambda models, floor: max(models, key=lambda model: model[1])[0],
    },
)

name_the_task = Scenario(
    title="Look at the output",
    task="A large language model reads a product review and answers with one word: *positive*, "
    "*negative* or *neutral*. You have to choose a metric for it. Which kind of task is it doing?",
    hints=["Ignore what kind of model it is. How many different answers can it give?"],
    options=[
        option(
            "Generation, because the model writes text.",
            "Generation means free text. This output is always one of three labels, so each "
            "answer is simply right or wrong.",
            mistake="task-misread",
        ),
        option(
            "Language modelling, because it is a language model.",
            "Language modelling is how the model was trained, but you are judging the labels that "
            "it gives.",
            mistake="task-misread",
        ),
        option(
            "Regression, because opinion runs from low to high.",
            "The task would be regression if the model gave a number, such as 3.7 stars.",
            mistake="task-misread",
        ),
        option(
            "Classification, because the answer is one of a fixed set.",
            "Classification means choosing from a fixed set. The output decides the task, "
            "whatever kind of model produces it.",
            correct=True,
        ),
    ],
)

_EVIDENCE = recommend("retrieval", "missed-evidence")

missing_passage = Scenario(
    title="The passage that never arrived",
    task="A help-desk assistant searches the manuals, and hands the top five passages to a "
    "language model. An answer usually needs several passages, and it goes wrong when one of them "
    "is not among the five. Which should be the primary metric for the search?",
    hints=["The output of the search is a ranked list. Find its failure in the decision table."],
    options=[
        option(f"{_EVIDENCE.tempting}.", _EVIDENCE.why_not, mistake="first-hit-only"),
        option("Recall@k, with k = 5.", _EVIDENCE.reason, correct=True),
        option(
            "Precision@k, with k = 5.",
            "Precision@k is the guardrail here. It asks how many of the five passages are useful, "
            "but not whether a passage that was needed is missing.",
            mistake="found-versus-clean",
        ),
        option(
            "BLEU.",
            "BLEU compares a text with a reference text, but the output of a "
            "search is a ranked list.",
            mistake="wrong-metric-family",
        ),
    ],
)

finish_the_contract = Scenario(
    title="Finish the contract",
    task='A team writes this contract: "Our fraud model ships if its recall is at least 0.9, with '
    'fraud as the positive class and scores of 0.5 or more flagged." Which **two** things does '
    "the contract still need?",
    hints=[
        "How could a useless model pass?",
        "Could two people run this test on one model, and get different numbers?",
    ],
    options=[
        option(
            "A frozen test set.",
            "The contract names no test set. If the data can change, a better score may only mean "
            "easier data.",
            correct=True,
        ),
        option(
            "A gating threshold.",
            "The contract already has a gating threshold: a recall of at least 0.9.",
            mistake="contract-incomplete",
        ),
        option(
            "A guardrail.",
            "Without a guardrail, a model that flags every payment would pass, because its recall "
            "is 1. A floor on precision would stop it.",
            correct=True,
        ),
        option(
            "The metric's configuration.",
            "The contract already gives the configuration: the positive class, and the score at "
            "which a payment is flagged.",
            mistake="contract-incomplete",
        ),
    ],
)

name_exercises("choosing", globals())
