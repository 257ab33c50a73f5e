"""How good a ranked list is. Each metric answers a different question about the same list."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Literal

from ..working import Value, Working, column, given, log2, mean, show, step, total
from . import inputs
from .averages import noting_zeros, or_zero
from .declaration import RANKING, RANKINGS, declare
from .inputs import InputError
from .results import Ranking, Strip
from .words import counted, percent, were

Gain = Literal["linear", "exponential"]

NO_RELEVANT = "no relevant document exists"
DCG_PLACES = 4
TOP_GRADE = 100  # for exponential gain

of_a_list = partial(declare, task="retrieval", topic="retrieval", inputs=RANKING)


@of_a_list(
    "precision@k",
    at_k=("p", "precision"),
    example={"k": 5},
    formula="relevant results in the top k / k",
    rewards="It rewards filling the top k with relevant results.",
    use="Use it when there is room for only a few results, as in a small context window.",
    trap="It ignores the order inside the top k, and the relevant documents outside it.",
)
def precision_at(r: Ranking, k: int) -> Working:
    """Of the top k, the share that is relevant. A shorter list still divides by k."""
    k, hits = _top(r, inputs.whole("k", k, low=1))
    result = step(f"P@{k}", given("hits", len(hits)) / given("k", k))
    return (
        result.after(r)
        .reads(f"Of the top {k}, {were(len(hits))} relevant.")
        .noting(
            f"The list has {counted(len(r.grades), 'result')}, but P@k still divides by k.",
            when=len(r.grades) < k,
        )
    )


@of_a_list(
    "recall@k",
    at_k=("recall",),
    example={"k": 5},
    formula="relevant results in the top k / all relevant documents",
    rewards="It rewards getting every relevant document into the top k.",
    use="Use it when a miss is the costly error, as when a generator needs the evidence.",
    trap="It never falls as k grows, and it ignores the order inside the top k.",
)
def recall_at(r: Ranking, k: int) -> Working:
    """Of all relevant documents, the share that is in the top k."""
    k, hits = _top(r, inputs.whole("k", k, low=1))
    relevant = given("relevant", len(r.judged))
    result = step(f"recall@{k}", given("hits", len(hits)) / relevant, unless=NO_RELEVANT)
    return result.after(r).reads(
        f"Of {counted(relevant, 'relevant document')}, {were(len(hits))} in the top {k}."
    )


@of_a_list(
    "success@k",
    at_k=("success", "hit_rate"),
    example={"k": 5},
    formula="1 if the top k holds a relevant result, and 0 if not",
    rewards="It rewards getting at least one relevant document into the top k.",
    use="Use it when any one relevant document is enough.",
    trap="It can be 1 while most relevant documents are missed, so it is not recall@k.",
)
def success_at(r: Ranking, k: int) -> Working:
    """1 if any relevant document is in the top k, else 0. Also called the hit rate."""
    k, hits = _top(r, inputs.whole("k", k, low=1))
    result = given(f"success@{k}", 1 if hits else 0)
    return result.after(r).reads(f"{'A' if hits else 'No'} relevant document is in the top {k}.")


@of_a_list(
    "reciprocal rank",
    aliases=("rr", "recip_rank"),
    formula="1 / rank of the first relevant result, or 0 if there is none",
    rewards="It rewards putting a relevant result at the very top.",
    use="Use it for one query whose user stops at the first good answer.",
    trap="It ignores every relevant result after the first.",
)
def reciprocal_rank(r: Ranking) -> Working:
    """One over the rank of the first relevant result, or 0 if there is none."""
    _, hits = _top(r, None)
    if not hits:
        return given("RR", 0).after(r).reads("No relevant document was retrieved.")
    result = step("RR", 1 / given("first hit", hits[0]))
    return result.after(r).reads(f"The first relevant result is at rank {hits[0]}.")


@of_a_list(
    "R-precision",
    topic="benchmarks",
    aliases=("rprec",),
    formula="relevant results in the top R / R, where R relevant documents exist",
    rewards="It rewards ranking the relevant documents above all the others.",
    use="Use it when queries have very different numbers of relevant documents.",
    trap="R counts every relevant document that exists, and not only those retrieved.",
)
def r_precision(r: Ranking) -> Working:
    """Precision at rank R, where R is the number of relevant documents. It equals recall there."""
    _, hits = _top(r, None)
    relevant = given("R", len(r.judged))
    found = given("hits in top R", sum(rank <= len(r.judged) for rank in hits))
    result = step("R-precision", found / relevant, unless=NO_RELEVANT)
    return result.after(r).reads(
        f"With {counted(relevant, 'relevant document')} to find, "
        f"{were(found)} in the top {show(relevant)}."
    )


@of_a_list(
    "AP",
    aliases=("ap",),
    at_k=("map", "map_cut"),
    formula="Σ (precision at the rank of each relevant result) / all relevant documents",
    rewards="It rewards finding every relevant document, and ranking each one early.",
    use="Use it to judge one whole ranking when a document is either relevant or not.",
    trap="It divides by all the relevant documents, and not only by those retrieved.",
)
def average_precision(r: Ranking, k: int | None = None) -> Working:
    """The mean, over all relevant documents, of the precision at each one's rank.

    One that is not retrieved adds 0. With k, some tools divide by min(k, relevant) or by the hits.
    """
    cut, hits = _top(r, k)
    missed = len(r.judged) - len(hits)
    where = "retrieved" if k is None else f"in the top {cut}"
    precisions = [
        step("precision", given("hits", found) / given("rank", rank))
        for found, rank in enumerate(hits, 1)
    ]
    ranks = column("rank", [*hits, *[f"not {where}"] * missed])
    summed = total(column("precision", [*precisions, *[0] * missed]), beside=(ranks,))
    relevant = given("relevant", len(r.judged))
    result = step("AP" if k is None else f"AP@{cut}", summed / relevant, unless=NO_RELEVANT)
    return (
        result.after(r)
        .reads(f"Over {counted(relevant, 'relevant document')}, precision averages {show(result)}.")
        .noting(
            f"A relevant document that is not {where} adds 0. "
            "AP divides by all relevant documents, not by the hits.",
            when=missed,
        )
    )


@of_a_list(
    "DCG@k",
    high=math.inf,
    graded=True,
    example={"k": 5},
    formula="Σ grade / log₂(rank + 1), over the top k",
    rewards="It rewards putting results with high grades near the top.",
    use="Use it to compare two rankings for the same query when results have grades.",
    trap="A query with more relevant documents can score more, so compare queries by nDCG.",
)
def dcg(r: Ranking, k: int | None = None, gain: Gain = "linear") -> Working:
    """Discounted cumulative gain: each result's grade, worth less the lower it is ranked."""
    cut, _ = _top(r, k)
    result = _dcg("DCG" if k is None else f"DCG@{cut}", r.grades[:cut], gain)
    return result.after(r).reads(
        f"Discounted by rank, the results are worth a gain of {show(result, DCG_PLACES)}."
    )


@of_a_list(
    "nDCG@k",
    at_k=("ndcg_cut",),
    graded=True,
    example={"k": 5},
    formula="DCG@k / DCG@k of the ideal list",
    rewards="It rewards putting the best results first, as the ideal list does.",
    use="Use it when results have grades, and people read from the top.",
    trap="Tools differ in the gain and in the ideal list, so their scores may not compare.",
)
def ndcg(r: Ranking, k: int | None = None, gain: Gain = "linear") -> Working:
    """DCG as a share of the best possible: that of all judged documents, best first, cut at k.

    scikit-learn builds the ideal only from the documents it is given, which can score higher.
    """
    cut, _ = _top(r, k)
    at = "" if k is None else f"@{cut}"
    grades, ideal = r.grades[:cut], r.judged[:cut]
    actual, best = _dcg(f"DCG{at}", grades, gain), _dcg(f"IDCG{at}", ideal, gain)
    result = step(f"nDCG{at}", actual / best, unless=NO_RELEVANT, places=DCG_PLACES)
    listed = tuple(sorted((grade for grade in grades if grade > 0), reverse=True))
    return (
        result.after(Strip((("actual grade", grades), ("ideal grade", ideal))))
        .reads(f"The list earns {percent(result)} of what the ideal order would.")
        .noting(
            "The ideal list is built from every judged document, retrieved or not.",
            when=listed != ideal,
        )
    )


@of_a_list(
    "MRR",
    inputs=RANKINGS,
    aliases=("mean_reciprocal_rank",),
    per_query=reciprocal_rank,
    formula="mean over the queries of 1 / rank of the first relevant result",
    rewards="It rewards putting a relevant result at the very top, for every query.",
    use="Use it when people want one good answer, and stop at the first that they find.",
    trap="It ignores every relevant result after the first, so guard it with recall@k.",
)
def mrr(rankings: Iterable[Ranking]) -> Working:
    """Mean reciprocal rank, over queries."""
    result = _over_queries("MRR", reciprocal_rank, rankings)
    return result.reads(f"One over the rank of the first hit averages {show(result)}.")


@of_a_list(
    "MAP",
    topic="benchmarks",
    inputs=RANKINGS,
    aliases=("map",),
    per_query=average_precision,
    formula="mean over the queries of AP",
    rewards="It rewards finding every relevant document early, with each query counting the same.",
    use="Use it to compare whole rankings on a benchmark with many queries.",
    trap="A system can have the higher MAP and still be worse on most of the queries.",
)
def mean_average_precision(rankings: Iterable[Ranking]) -> Working:
    """The mean of each query's AP. A query with no relevant document counts 0."""
    result = _over_queries("MAP", average_precision, rankings)
    return result.reads(f"With every query counting the same, AP averages {show(result)}.")


def _dcg(name: str, grades: Sequence[Value], gain: Gain) -> Working:
    inputs.one_of("gain", gain, ("linear", "exponential"))
    ranks = [rank for rank, grade in enumerate(grades, 1) if grade > 0]  # the others add nothing
    rank, grade = column("rank", ranks), column("grade", [grades[rank - 1] for rank in ranks])
    if gain == "exponential" and max(grade.cells, default=0) > TOP_GRADE:
        raise InputError(f"Exponential gain takes grades up to {TOP_GRADE}. Use gain='linear'.")
    worth = grade if gain == "linear" else step("gain", 2**grade - 1)
    discounted = step("discounted gain", worth / step("discount", log2(rank + 1)))
    return (
        total(discounted, name, beside=(rank,), places=DCG_PLACES)
        .noting(
            "The gain is the grade itself (linear). Some tools use 2^grade − 1."
            if gain == "linear"
            else "The gain is exponential. The default is the grade itself (linear).",
            when=set(grade.cells) - {1},
        )
        .noting("A negative grade gains 0.", when=min(grades, default=0) < 0)
    )


def _over_queries(
    name: str, metric: Callable[[Ranking], Working], rankings: Iterable[Ranking]
) -> Working:
    scores = [metric(r) for r in inputs.sequence("rankings", rankings)]
    queries = column("query", range(1, len(scores) + 1))
    return noting_zeros(step(name, mean(or_zero(scores), beside=(queries,))), scores)


def _top(r: Ranking, k: int | None) -> tuple[int, list[int]]:
    """The cut-off (with no k, past the end of any list), and the ranks of the hits within it."""
    if not isinstance(r, Ranking):
        raise InputError(
            f"Expected a Ranking, but got {type(r).__name__}. Build one with Ranking(grades), "
            "Ranking.from_positions or Ranking.from_ids."
        )
    cut = max(len(r.grades), len(r.judged)) if k is None else inputs.whole("k", k, low=1)
    return cut, [rank for rank in r.hits if rank <= cut]
