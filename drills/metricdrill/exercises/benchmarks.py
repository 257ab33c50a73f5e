"""Exercises on benchmarks."""

import metricbook as mb

from .exercise import ByHand, Function, Scenario, name_exercises, option

_THREE_OF_EIGHT = mb.Ranking.from_positions([1, 4, 7], length=10, relevant=8)
_AP = mb.average_precision(_THREE_OF_EIGHT)

three_of_eight = ByHand(
    title="Self-check: three of eight",
    task="A search returns ten results, and those at ranks 1, 4 and 7 are relevant. The "
    "whole collection holds eight relevant documents. Work out P@5 and AP. Then explain "
    "to yourself why AP is lower than the precision at any of the three hits. Enter "
    "the **AP**.",
    hints=[
        "The precisions at the hits are 1/1, 2/4 and 3/7.",
        "Five relevant documents were never retrieved. Each of them adds 0 to the sum, but "
        "still counts in the number that you divide by.",
    ],
    key=_AP,
    mistakes={
        "ap-over-hits": mb.average_precision(mb.Ranking(_THREE_OF_EIGHT.grades)),
        "over-list-length": _AP * 8 / 10,
        "ap-sum-only": _AP * 8,
        "precision-at-k-instead": mb.precision_at(_THREE_OF_EIGHT, 5),
        "recall-at-k-instead": mb.r_precision(_THREE_OF_EIGHT),
    },
)

_TWO_NEEDS = [mb.Ranking.from_positions([2], 10, 1), mb.Ranking.from_positions([1, 5], 10, 7)]
_APS = [mb.average_precision(r) for r in _TWO_NEEDS]

two_needs = ByHand(
    title="MAP of two needs",
    task="A benchmark has two information needs. The first has a single relevant document, "
    "which the search puts at rank 2. The second has seven relevant documents, and the "
    "search finds two of them, at ranks 1 and 5. What is the **MAP**?",
    hints=[
        "Work out the AP of each need. Divide by that need's own number of relevant documents.",
        "The second AP is (1/1 + 2/5) / 7. MAP is the plain mean of the two APs.",
    ],
    key=mb.mean_average_precision(_TWO_NEEDS),
    mistakes={
        "map-over-hits": mb.mean_average_precision([mb.Ranking(r.grades) for r in _TWO_NEEDS]),
        "mrr-instead": mb.mrr(_TWO_NEEDS),
        "map-not-averaged": _APS[0] + _APS[1],
        "map-pooled": (_APS[0] + 7 * _APS[1]) / 8,
    },
)

_FOUR_NEEDS = [mb.Confusion(tp=1, fp=0, fn=0)] * 3 + [mb.Confusion(tp=10, fp=0, fn=90)]

four_needs = ByHand(
    title="Self-check: four needs",
    task="A benchmark has four information needs. Three of them have one relevant document "
    "each, and a system finds all three. The fourth has 100 relevant documents, and the "
    "system finds 10. It returns nothing else. Work out the macro and the micro recall, and "
    "explain to yourself why they differ so much. Enter the **micro recall**.",
    hints=[
        "Macro recall is the mean of the four recalls. For micro recall, add up the counts "
        "first and divide once.",
        "How many relevant documents were found in all, and how many exist?",
    ],
    key=mb.recall(_FOUR_NEEDS, average="micro"),
    mistakes={
        "macro-not-micro": mb.recall(_FOUR_NEEDS, average="macro"),
        "one-need-only": mb.recall(_FOUR_NEEDS[-1]),
        "wrong-share": 1 - mb.recall(_FOUR_NEEDS, average="micro"),
    },
)


def _ap(grades: list[int], relevant: int) -> mb.Working:
    return mb.average_precision(mb.Ranking(grades, judged=[1] * relevant))


write_average_precision = Function(
    title="Average precision",
    task="Write `average_precision(grades, relevant)`. The list `grades` holds 1 or 0 for "
    "each result, in rank order. The number `relevant` says how many relevant documents "
    'exist. If none exists, AP is undefined, so return `float("nan")`.',
    hints=[
        "Walk down the list with `enumerate(grades, 1)`, counting the hits so far.",
        "At each hit, add the number of hits so far divided by the rank. At the end, divide "
        "the total by `relevant`.",
    ],
    key=_ap,
    cases=[([1, 0, 1, 0, 0, 1], 5), ([0, 1, 1], 2), ([1, 1], 4), ([0, 0], 3), ([], 2), ([0], 0)],
    mistakes={
        "ap-over-hits": lambda g, n: _ap(g, sum(g)),
        "over-list-length": lambda g, n: _ap(g, len(g)),
        "ap-sum-only": lambda g, n: _ap(g, n) * n,
        "ap-one-over-rank": lambda g, n: sum((grade / rank for rank, grade in enumerate(g, 1))) / n,
        "ap-at-every-rank": lambda g, n: sum(sum(g[:k]) / k for k in range(1, len(g) + 1)) / n,
    },
)

write_r_precision = Function(
    title="R-precision",
    task="Write `r_precision(grades, relevant)`. The list `grades` holds 1 or 0 for each "
    "result, in rank order, and `relevant` says how many relevant documents exist. The "
    "list may have fewer than `relevant` results. If no relevant document exists, "
    'return `float("nan")`.',
    hints=[
        "R is `relevant`, so the top R results are `grades[:relevant]`.",
        "Divide by R, even when the list has fewer than R results.",
    ],
    key=lambda grades, relevant: mb.r_precision(mb.Ranking(grades, judged=[1] * relevant)),
    cases=[([1, 0, 1, 0, 0, 1], 5), ([0, 1, 1], 2), ([1, 1], 4), ([], 2), ([0], 0)],
    mistakes={
        "r-precision-not-cut": lambda g, n: sum(g) / n,
        "r-precision-short-list": lambda g, n: sum(g[:n]) / len(g[:n]),
        "r-is-hits": lambda g, n: sum(g[: sum(g)]) / sum(g),
    },
)

the_lower_map = Scenario(
    title="Self-check: the lower MAP",
    task="On 50 queries, system X has a MAP of 0.60 and system Y has a MAP of 0.55. Which of "
    "these findings would be a reason to choose Y, despite its lower MAP? Give "
    "**every** letter that applies.",
    hints=[
        "MAP does not show which queries each system won, and it assumes that the judgments "
        "are complete.",
        "Three of the findings apply. One of the other two only repeats what the two MAPs "
        "already tell you.",
    ],
    options=[
        option(
            "Y wins on the kinds of query that your users ask most.",
            "Winning on the common kinds of query matters, because MAP gives every test query "
            "the same weight and your users do not.",
            correct=True,
        ),
        option(
            "X's 50 AP scores add up to 2.5 more than Y's.",
            "A total that is 2.5 higher is only 50 × 0.05. It is the same lead for X, said in "
            "another way.",
            mistake="mean-settles-it",
        ),
        option(
            "Many of Y's top results were never judged, and a sample of them proves relevant.",
            "Unjudged results count as not relevant, so the benchmark may underrate Y.",
            correct=True,
        ),
        option(
            "X's lead is small enough to be luck, and Y costs a tenth as much to run.",
            "A lead that may be luck is a weak reason to pay ten times as much.",
            correct=True,
        ),
        option(
            "Y was tuned on these 50 queries, and X was not.",
            "Tuning Y on these queries makes it look better than it is. On new queries, expect "
            "it to fall further behind.",
            mistake="tuned-score-trusted",
        ),
    ],
)

too_good = Scenario(
    title="Too good on old questions",
    task="A language model gives the right answer to 92% of the questions in a benchmark "
    "that has been on the web for years. On newly written questions of the same kind "
    "and difficulty, it scores 71%. An older model, which was trained before the "
    "benchmark appeared, scores 65% on both. Each set has 2,000 questions. What is the "
    "most likely cause of the newer model's drop?",
    hints=["What could the newer model have seen that the older one could not?"],
    options=[
        option(
            "Noise.",
            "Noise is far too small to explain this. With 2,000 questions, luck moves a score "
            "by about one percentage point, and the gap is 21 points.",
            mistake="benchmark-limits-confused",
        ),
        option(
            "Contamination.",
            "Contamination fits, because the old questions were probably in the newer model's "
            "training data. Trust its score on the new questions.",
            correct=True,
        ),
        option(
            "Incomplete judgments.",
            "Incomplete judgments cause good answers to be marked wrong. They do not explain "
            "why only the newer model does better on the public set.",
            mistake="benchmark-limits-confused",
        ),
        option(
            "Prevalence mismatch.",
            "A prevalence mismatch would need a different mix of questions. The two sets hold "
            "the same kind, and the older model scores the same on both.",
            mistake="benchmark-limits-confused",
        ),
    ],
)

name_exercises("benchmarks", globals())
