"""Exercises on ranked retrieval."""

import metricbook as mb
from metricbook.working import ln

from .exercise import ByHand, Function, Scenario, name_exercises, option

_SEARCH = mb.Ranking.from_positions([2, 3, 5, 9], length=10, relevant=8)

search_recall = ByHand(
    title="How much was found?",
    task="A search returns ten results, and those at ranks 2, 3, 5 and 9 are relevant. The "
    "whole collection holds eight relevant documents. What is **recall@5**?",
    hints=[
        "Count the hits in the top five results. Remember that rank 5 is one of the five.",
        "Divide the hits by the number of relevant documents that exist, whether or not the "
        "search returned them.",
    ],
    key=mb.recall_at(_SEARCH, 5),
    mistakes={
        "precision-at-k-instead": mb.precision_at(_SEARCH, 5),
        "over-retrieved-hits": mb.recall_at(mb.Ranking(_SEARCH.grades), 5),
        "cutoff-ignored": mb.recall_at(_SEARCH, 10),
        "cutoff-off-by-one": mb.recall_at(_SEARCH, 4),
        "success-instead": mb.success_at(_SEARCH, 5),
    },
)

_FIRST_HITS = [mb.Ranking.from_positions(hits, 10, 2) for hits in ([1, 3], [4], [], [2, 5])]

four_queries = ByHand(
    title="Four queries",
    task="A search is tested on four queries. The first query has relevant results at ranks "
    "1 and 3. The second has one at rank 4. The third has none. The fourth has them at "
    "ranks 2 and 5. What is the **MRR**?",
    hints=[
        "For each query, divide 1 by the rank of its first hit. Later hits do not count.",
        "A query with no hit scores 0, and it still counts as one of the four queries.",
    ],
    key=mb.mrr(_FIRST_HITS),
    mistakes={
        "mrr-misses-dropped": mb.mrr([r for r in _FIRST_HITS if r.hits]),
        "mrr-not-averaged": mb.mrr(_FIRST_HITS) * 4,
    },
)

_GRADED = mb.Ranking([2, 0, 3], judged=[3, 2, 1])

graded_ndcg = ByHand(
    title="Three graded results",
    task="The top three results have grades 2, 0 and 3. One more relevant document, of grade 1, "
    "was not retrieved. What is **nDCG@3**, with the grade as the gain? Use log₂ 3 ≈ 1.585.",
    hints=[
        "The discounts at ranks 1, 2 and 3 are log₂ 2 = 1, log₂ 3 and log₂ 4 = 2.",
        "The ideal list puts the best documents that exist on top, so its grades are 3, 2, 1.",
    ],
    key=mb.ndcg(_GRADED, 3),
    mistakes={
        "ndcg-not-normalised": mb.dcg(_GRADED, 3),
        "ndcg-ideal-from-list": mb.ndcg(mb.Ranking(_GRADED.grades), 3),
        "ndcg-exponential-gain": mb.ndcg(_GRADED, 3, gain="exponential"),
    },
)

write_precision_at = Function(
    title="P@k",
    task="Write `precision_at(grades, k)`. The list `grades` holds the grade of each result "
    "in rank order, and a grade above 0 means that the result is relevant. Divide by k "
    "even when the list has fewer than k results.",
    hints=[
        "`grades[:k]` gives you the top k results.",
        "Count the grades above 0. Do not add the grades up.",
    ],
    key=lambda grades, k: mb.precision_at(mb.Ranking(grades, judged=grades), k),
    cases=[([1, 0, 0, 1, 0, 0, 0, 1], 5), ([0, 1], 1), ([3, 0, 2, 1], 3), ([1, 1], 5), ([], 3)],
    mistakes={
        "grades-as-hits": lambda g, k: sum(g[:k]) / k,
        "over-list-length": lambda g, k: sum(map(bool, g[:k])) / len(g[:k]),
        "recall-at-k-instead": lambda g, k: mb.recall_at(mb.Ranking(g), k),
        "cutoff-ignored": lambda g, k: sum(map(bool, g)) / k,
        "only-grade-one": lambda g, k: g[:k].count(1) / k,
    },
)

write_dcg = Function(
    title="DCG@k",
    task="Write `dcg(grades, k)`, which gives the DCG of the top k results. Use the grade as "
    "the gain and log₂(rank + 1) as the discount. After `import math`, you can call "
    "`math.log2` for the logarithm.",
    hints=[
        "`enumerate(grades[:k], 1)` gives each rank and grade, with ranks from 1.",
        "Add up `grade / math.log2(rank + 1)` over those results.",
    ],
    key=lambda grades, k: mb.dcg(mb.Ranking(grades, judged=grades), k),
    cases=[([1, 0, 0, 1, 0, 0, 0, 1], 5), ([3, 2, 0, 1], 4), ([0, 0, 2], 2), ([2], 5), ([], 3)],
    mistakes={
        "cutoff-ignored": lambda g, k: mb.dcg(mb.Ranking(g)),
        "dcg-no-discount": lambda g, k: sum(g[:k]),
        "dcg-over-rank": lambda g, k: sum(grade / rank for rank, grade in enumerate(g[:k], 1)),
        "dcg-natural-log": lambda g, k: mb.dcg(mb.Ranking(g), k) / ln(2),
        "dcg-ranks-shifted": lambda g, k: mb.dcg(mb.Ranking([0, *g]), k + 1),
        "dcg-exponential-gain": lambda g, k: mb.dcg(mb.Ranking(g), k, gain="exponential"),
    },
)

rag_evidence = Scenario(
    title="Evidence for a generator",
    task="A RAG system passes its top five passages to a language model. Most questions need "
    "facts from two or three passages, and the answer is wrong if any of them is left "
    "out. Which metric should be the primary metric for the search?",
    hints=["Which metric is 1 only when every passage that is needed reaches the language model?"],
    options=[
        option(
            "MRR.",
            "MRR looks only at the first hit, but these questions need several passages.",
            mistake="first-hit-only",
        ),
        option(
            "P@5.",
            "P@5 measures how well the five places are used. Two hits give 0.4, whether or not "
            "a third passage was needed.",
            mistake="found-versus-clean",
        ),
        option(
            "Recall@5.",
            "Recall@5 falls whenever a passage that is needed does not reach the language "
            "model. Keep P@5 as a guardrail.",
            correct=True,
        ),
        option(
            "Recall@100.",
            "Recall@100 gives credit for passages at ranks 6 to 100, which the language model "
            "never sees.",
            mistake="cutoff-misread",
        ),
    ],
)

the_reranker = Scenario(
    title="Nothing moved",
    task="A team adds a reranker, which is a second model that puts the top ten results in a "
    "new order. It does not add or remove any result. Afterwards, P@10 and recall@10 "
    "are exactly as before. What should you conclude?",
    hints=["Could any order of those ten results change either number?"],
    options=[
        option(
            "You cannot tell yet, and should measure nDCG@10.",
            "P@10 and recall@10 ignore the order inside the top ten, so they could not have "
            "changed. nDCG@10 takes both position and grade into account.",
            correct=True,
        ),
        option(
            "The reranker is useless.",
            "These scores cannot show that the reranker is useless, because even a perfect "
            "reranker would leave them unchanged.",
            mistake="order-blindness-missed",
        ),
        option(
            "The test needs more queries.",
            "More queries would not help. On every query, the same ten results give the same "
            "two scores.",
            mistake="order-blindness-missed",
        ),
        option(
            "You cannot tell yet, and should measure success@10.",
            "Success@10 also ignores the order inside the top ten, so it would not change either.",
            mistake="order-blindness-missed",
        ),
    ],
)

name_exercises("retrieval", globals())
