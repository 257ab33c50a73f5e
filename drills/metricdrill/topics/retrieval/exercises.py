"""Exercises on ranked retrieval."""

import metricbook as mb
from metricbook.working import ln

from ...exercise import ByHand, Function, Option, Scenario

_SEARCH = mb.Ranking.from_positions([2, 3, 5, 9], length=10, relevant=8)

search_recall = ByHand(
    title="How much was found?",
    task="A search returns ten results, relevant at ranks 2, 3, 5 and 9. The collection holds "
    "eight relevant documents. What is **recall@5**?",
    hints=[
        "Count the hits in the top five. Rank 5 is one of the five.",
        "Divide by every relevant document that exists, retrieved or not.",
    ],
    key=mb.recall_at(_SEARCH, 5),
    mistakes={
        "That is P@5: you divided by k.": mb.precision_at(_SEARCH, 5),
        "You divided by the relevant results in the list. Others were never retrieved.": (
            mb.recall_at(mb.Ranking(_SEARCH.grades), 5)
        ),
        "That is recall@10. Count only the top five.": mb.recall_at(_SEARCH, 10),
        "The top five include rank 5.": mb.recall_at(_SEARCH, 4),
        "That is success@5, which asks only for one hit.": mb.success_at(_SEARCH, 5),
    },
)

_FIRST_HITS = [mb.Ranking.from_positions(hits, 10, 2) for hits in ([1, 3], [4], [], [2, 5])]

four_queries = ByHand(
    title="Four queries",
    task="Four queries have relevant results at these ranks: the first at 1 and 3, the second "
    "at 4, the third nowhere, and the fourth at 2 and 5. What is the **MRR**?",
    hints=[
        "Only the first hit of each query counts.",
        "A query with no hit scores 0, and is still one of the four.",
    ],
    key=mb.mrr(_FIRST_HITS),
    mistakes={
        "You left out the query with no hit. It counts as 0.": (
            mb.mrr([r for r in _FIRST_HITS if r.hits])
        ),
        "That is the sum. Divide by the number of queries.": mb.mrr(_FIRST_HITS) * 4,
    },
)

_GRADED = mb.Ranking([2, 0, 3], judged=[3, 2, 1])

graded_ndcg = ByHand(
    title="Three graded results",
    task="The top three results have grades 2, 0 and 3. One more relevant document, of grade 1, "
    "was not retrieved. What is **nDCG@3**, with the grade as the gain? Use log₂ 3 ≈ 1.585.",
    hints=[
        "The discounts at ranks 1, 2 and 3 are log₂ 2 = 1, log₂ 3 and log₂ 4 = 2.",
        "The ideal list takes the best documents that exist: grades 3, 2, 1.",
    ],
    key=mb.ndcg(_GRADED, 3),
    mistakes={
        "That is the DCG. Divide it by the DCG of the ideal list.": mb.dcg(_GRADED, 3),
        "Your ideal list leaves out the document that was not retrieved.": (
            mb.ndcg(mb.Ranking(_GRADED.grades), 3)
        ),
        "That is the exponential gain, 2^grade − 1: a real convention, but not the one asked.": (
            mb.ndcg(_GRADED, 3, gain="exponential")
        ),
    },
)

write_precision_at = Function(
    title="P@k",
    task="Write `precision_at(grades, k)`. `grades` is in rank order, and a grade above 0 is "
    "relevant. A list shorter than k still divides by k.",
    hints=["`grades[:k]` is the top k.", "Count the grades above 0. Do not add the grades up."],
    key=lambda grades, k: mb.precision_at(mb.Ranking(grades, judged=grades), k),
    cases=[([1, 0, 0, 1, 0, 0, 0, 1], 5), ([0, 1], 1), ([3, 0, 2, 1], 3), ([1, 1], 5), ([], 3)],
    mistakes={
        "Your function adds the grades, where it should count hits.": lambda g, k: sum(g[:k]) / k,
        "Your function divides by the number of results, not by k.": (
            lambda g, k: sum(map(bool, g[:k])) / len(g[:k])
        ),
        "Your function divides by the hits, as recall would.": (
            lambda g, k: mb.recall_at(mb.Ranking(g), k)
        ),
        "Your function counts hits below the cut.": lambda g, k: sum(map(bool, g)) / k,
        "Your function counts only grade 1.": lambda g, k: g[:k].count(1) / k,
    },
)

write_dcg = Function(
    title="DCG@k",
    task="Write `dcg(grades, k)`, with the grade as the gain and log₂(rank + 1) as the discount. "
    "After `import math`, the logarithm is `math.log2`.",
    hints=[
        "`enumerate(grades[:k], 1)` gives each rank and grade, with ranks from 1.",
        "Add up `grade / math.log2(rank + 1)`.",
    ],
    key=lambda grades, k: mb.dcg(mb.Ranking(grades, judged=grades), k),
    cases=[([1, 0, 0, 1, 0, 0, 0, 1], 5), ([3, 2, 0, 1], 4), ([0, 0, 2], 2), ([2], 5), ([], 3)],
    mistakes={
        "Your function does not stop at k.": lambda g, k: mb.dcg(mb.Ranking(g)),
        "Your function has no discount.": lambda g, k: sum(g[:k]),
        "Your function divides by the rank, not by its logarithm.": (
            lambda g, k: sum(grade / rank for rank, grade in enumerate(g[:k], 1))
        ),
        "Your function uses the natural logarithm. Use base 2.": (
            lambda g, k: mb.dcg(mb.Ranking(g), k) / ln(2)
        ),
        "Your ranks are one too high.": lambda g, k: mb.dcg(mb.Ranking([0, *g]), k + 1),
        "Your function uses the exponential gain: a real convention, but not the one asked.": (
            lambda g, k: mb.dcg(mb.Ranking(g), k, gain="exponential")
        ),
    },
)

rag_evidence = Scenario(
    title="Evidence for a generator",
    task="A RAG system passes its top five passages to a language model. Most questions need "
    "facts from two or three passages, and the answer is wrong if any is missing. Which metric "
    "should head the retriever's report?",
    hints=["Which metric reaches 1 exactly when nothing that is needed is missing?"],
    options=[
        Option("MRR.", "MRR looks only at the first hit, and these questions need several."),
        Option(
            "P@5.",
            "P@5 measures wasted space. Two hits give 0.4 whether or not a third was needed.",
        ),
        Option(
            "Recall@5.",
            "It falls whenever needed evidence fails to reach the generator. "
            "Keep P@5 as a guardrail.",
            correct=True,
        ),
        Option("Recall@100.", "The generator never sees ranks 6 to 100."),
    ],
)

the_reranker = Scenario(
    title="Nothing moved",
    task="A new reranker only reorders the top ten results. P@10 and recall@10 are exactly as "
    "before. What should you conclude?",
    hints=["Could any order of those ten results change either number?"],
    options=[
        Option(
            "Nothing yet: measure nDCG@10.",
            "P@10 and recall@10 ignore order inside the top ten, so they could not have moved. "
            "nDCG@10 sees position and grade.",
            correct=True,
        ),
        Option("The reranker is useless.", "A perfect reranker would leave them unchanged too."),
        Option(
            "The test needs more queries.",
            "On any number of queries, the same ten results give the same two scores.",
        ),
        Option(
            "Nothing yet: measure success@10.",
            "Success@10 also ignores order inside the top ten.",
        ),
    ],
)
