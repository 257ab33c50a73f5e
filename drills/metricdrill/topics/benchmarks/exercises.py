"""Exercises on benchmarks."""

import metricbook as mb

from ...exercise import ByHand, Function, Option, Scenario

_THREE_OF_EIGHT = mb.Ranking.from_positions([1, 4, 7], length=10, relevant=8)
_AP = mb.average_precision(_THREE_OF_EIGHT)

three_of_eight = ByHand(
    title="Self-check: three of eight",
    task="A search returns ten results, relevant at ranks 1, 4 and 7. The collection holds eight "
    "relevant documents. Work out P@5 and AP, and say to yourself why AP is lower than the "
    "precision at any of the three hits. Enter the **AP**.",
    hints=[
        "The precisions at the hits are 1/1, 2/4 and 3/7.",
        "Five relevant documents were never retrieved. Each adds 0, and still counts.",
    ],
    key=_AP,
    mistakes={
        "You divided by the three hits. Divide by all eight relevant documents.": (
            mb.average_precision(mb.Ranking(_THREE_OF_EIGHT.grades))
        ),
        "You divided by the ten results. Divide by the eight relevant documents.": _AP * 8 / 10,
        "That is the sum of the precisions. Divide by the relevant documents.": _AP * 8,
        "That is P@5, and it is right. Now enter the AP.": mb.precision_at(_THREE_OF_EIGHT, 5),
        "That is recall@10, or R-precision. AP adds up the precision at each hit.": (
            mb.r_precision(_THREE_OF_EIGHT)
        ),
    },
)

_TWO_NEEDS = [mb.Ranking.from_positions([2], 10, 1), mb.Ranking.from_positions([1, 5], 10, 7)]
_APS = [mb.average_precision(r) for r in _TWO_NEEDS]

two_needs = ByHand(
    title="MAP of two needs",
    task="One need has a single relevant document, found at rank 2. Another has seven, of which "
    "two are found, at ranks 1 and 5. What is the **MAP**?",
    hints=[
        "Work out each need's AP, dividing by its own number of relevant documents.",
        "The second AP is (1/1 + 2/5) / 7. The two needs count the same.",
    ],
    key=mb.mean_average_precision(_TWO_NEEDS),
    mistakes={
        "You divided by the hits. The second need has seven relevant documents.": (
            mb.mean_average_precision([mb.Ranking(r.grades) for r in _TWO_NEEDS])
        ),
        "That is MRR, which sees only the first hit.": mb.mrr(_TWO_NEEDS),
        "That is the sum of the APs. Divide by the number of needs.": _APS[0] + _APS[1],
        "You pooled the eight documents. In MAP each need counts the same.": (
            (_APS[0] + 7 * _APS[1]) / 8
        ),
    },
)

_FOUR_NEEDS = [mb.Confusion(tp=1, fp=0, fn=0)] * 3 + [mb.Confusion(tp=10, fp=0, fn=90)]

four_needs = ByHand(
    title="Self-check: four needs",
    task="Three needs each have one relevant document, and a system finds it. A fourth has 100, "
    "and the system finds 10. Work out macro and micro recall, and say to yourself why they "
    "differ so much. Enter the **micro recall**.",
    hints=[
        "Macro takes the mean of four recalls. Micro pools the counts first.",
        "How many relevant documents were found in all, and how many exist?",
    ],
    key=mb.recall(_FOUR_NEEDS, average="micro"),
    mistakes={
        "That is the macro recall, and it is right. Now pool the counts for the micro recall.": (
            mb.recall(_FOUR_NEEDS, average="macro")
        ),
        "That is the fourth need alone. Pool all four.": mb.recall(_FOUR_NEEDS[-1]),
        "That is the share that was missed.": 1 - mb.recall(_FOUR_NEEDS, average="micro"),
    },
)


def _ap(grades: list[int], relevant: int) -> mb.Working:
    return mb.average_precision(mb.Ranking(grades, judged=[1] * relevant))


write_average_precision = Function(
    title="Average precision",
    task="Write `average_precision(grades, relevant)`. `grades` holds 1 or 0 for each result, in "
    "rank order, and `relevant` is how many relevant documents exist. If none exists, return "
    '`float("nan")`.',
    hints=[
        "Walk down the list with `enumerate(grades, 1)`, counting the hits so far.",
        "At each hit, add hits / rank. Divide the total by `relevant`.",
    ],
    key=_ap,
    cases=[([1, 0, 1, 0, 0, 1], 5), ([0, 1, 1], 2), ([1, 1], 4), ([0, 0], 3), ([], 2), ([0], 0)],
    mistakes={
        "Your function divides by the hits.": lambda g, n: _ap(g, sum(g)),
        "Your function divides by the number of results.": lambda g, n: _ap(g, len(g)),
        "Your function returns the sum of the precisions.": lambda g, n: _ap(g, n) * n,
        "Your function adds 1 / rank at each hit. Add the hits so far, over the rank.": (
            lambda g, n: sum(grade / rank for rank, grade in enumerate(g, 1)) / n
        ),
        "Your function adds the precision at every rank. Add it only at the hits.": (
            lambda g, n: sum(sum(g[:k]) / k for k in range(1, len(g) + 1)) / n
        ),
    },
)

write_r_precision = Function(
    title="R-precision",
    task="Write `r_precision(grades, relevant)`, with the same arguments, and again nan if no "
    "relevant document exists. The list may be shorter than `relevant`.",
    hints=["R is `relevant`, so the top R is `grades[:relevant]`.", "Always divide by R."],
    key=lambda grades, relevant: mb.r_precision(mb.Ranking(grades, judged=[1] * relevant)),
    cases=[([1, 0, 1, 0, 0, 1], 5), ([0, 1, 1], 2), ([1, 1], 4), ([], 2), ([0], 0)],
    mistakes={
        "Your function counts hits below rank R.": lambda g, n: sum(g) / n,
        "Your function divides by the number of results kept, not by R.": (
            lambda g, n: sum(g[:n]) / len(g[:n])
        ),
        "Your function takes R to be the number of hits.": lambda g, n: sum(g[: sum(g)]) / sum(g),
    },
)

the_lower_map = Scenario(
    title="Self-check: the lower MAP",
    task="On 50 queries, system X has a MAP of 0.60 and system Y of 0.55. Which of these findings "
    "would support choosing Y all the same? Give **every** letter that applies.",
    hints=[
        "A mean hides which queries were won, and it trusts the judgments.",
        "Three apply. One of the others is no more than the two MAPs said again.",
    ],
    options=[
        Option(
            "Y wins on the kinds of query that your users ask most.",
            "MAP weighs the benchmark's queries equally, and your users need not.",
            correct=True,
        ),
        Option(
            "X's 50 AP scores add up to 2.5 more than Y's.",
            "That is 50 × 0.05: the same lead for X, said another way.",
        ),
        Option(
            "Many of Y's top results were never judged, and a sample of them proves relevant.",
            "Unjudged results count as not relevant, so the benchmark may underrate Y.",
            correct=True,
        ),
        Option(
            "The lead is within the noise between queries, and Y costs a tenth as much to run.",
            "A lead that may be luck is a weak reason to pay ten times as much.",
            correct=True,
        ),
        Option(
            "Y was tuned on these 50 queries, and X was not.",
            "That flatters Y. On new queries, expect it to fall further behind.",
        ),
    ],
)

too_good = Scenario(
    title="Too good on old questions",
    task="A language model answers 92% of a benchmark that has been on the web for years. On "
    "newly written questions, of the same kind and difficulty, it answers 71%. An older model, "
    "trained before the benchmark appeared, scores 65% on both. Each set has 2,000 questions. "
    "What is the likeliest cause?",
    hints=["What could the newer model have seen that the older one could not?"],
    options=[
        Option(
            "Noise.",
            "On 2,000 questions the standard error is about one point, and the gap is 21.",
        ),
        Option(
            "Contamination.",
            "The old questions were probably in its training data. Go by the new ones.",
            correct=True,
        ),
        Option(
            "Incomplete judgments.",
            "Those mark good answers wrong. They do not explain a gain on just the public set.",
        ),
        Option(
            "Prevalence mismatch.",
            "The two sets hold the same kind of question, and the older model finds them alike.",
        ),
    ],
)
