"""How good a ranked list is. Each metric answers a different question about the same list."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from ..messages import counted, percent, were
from ..working import Value, Working, column, given, log2, mean, show, step, total
from . import inputs
from .averages import noting_zeros, or_zero
from .columns import Argument
from .declaration import RANKING, RANKINGS, declare
from .inputs import InputError
from .ranked_list import GradeTable, Hits, Ideal, Ranking

Gain = Literal["linear", "exponential"]

NO_RELEVANT = "no relevant document exists"
GAINS = {
    "linear": "The gain is the grade itself (linear). Some tools use 2^grade − 1.",
    "exponential": "The gain is exponential. The default is the grade itself (linear).",
}
DCG_PLACES = 4
TOP_GRADE = 100  # for exponential gain

of_a_list = partial(declare, task="retrieval", topic="retrieval", inputs=RANKING)


@of_a_list(
    "precision@k",
    at_k=("p", "precision"),
    example={"k": 5},
    formula="(relevant results in the top k) / k",
    rewards="It rewards filling the top k with relevant results.",
    use="Use it when there is room for only a few results, as in a small context window.",
    trap="It ignores the order inside the top k, and the relevant documents outside it.",
)
def precision_at(r: Ranking, k: int) -> Working:
    """Of the top k, the share that is relevant. A shorter list still divides by k."""
    k = inputs.whole("k", k, low=1)
    hits = _hits(r, k)
    result = step(f"P@{k}", hits / given("k", k)).after(r)
    return result.reads(f"Of the top {k}, {were(hits)} relevant.").noting(
        f"The list has {counted(len(r.grades), 'result')}, but P@k still divides by k.",
        when=len(r.grades) < k,
    )


@of_a_list(
    "recall@k",
    at_k=("recall",),
    example={"k": 5},
    formula="(relevant results in the top k) / all relevant documents",
    rewards="It rewards getting every relevant document into the top k.",
    use="Use it when a miss is the costly error, as when a generator needs the evidence.",
    trap="Returning more results never lowers it, and it ignores the order inside the top k.",
)
def recall_at(r: Ranking, k: int) -> Working:
    """Of all relevant documents, the share that is in the top k."""
    k = inputs.whole("k", k, low=1)
    hits, relevant = _hits(r, k), _relevant(r)
    result = step(f"recall@{k}", hits / relevant, unless=NO_RELEVANT)
    return result.after(r).reads(
        f"Of {counted(relevant, 'relevant document')}, {were(hits)} in the top {k}."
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
    k = inputs.whole("k", k, low=1)
    result = _checked(r).read(f"success@{k}", lambda h: 1 if _in_top(h, k) else 0)
    return result.after(r).reads(f"{'A' if result else 'No'} relevant document is in the top {k}.")


@of_a_list(
    "reciprocal rank",
    aliases=("RR", "recip_rank"),
    formula="1 / rank of the first relevant result, or 0 if there is none",
    rewards="It rewards putting a relevant result at the very top.",
    use="Use it for one query whose user stops at the first good answer.",
    trap="It ignores every relevant result after the first.",
)
def reciprocal_rank(r: Ranking, k: int | None = None) -> Working:
    """One over the rank of the first relevant result, or 0 if there is none in the top k."""
    k, at, where = _cut_off(k)
    first = _checked(r).read("first hit", lambda h: h.ranks[0] if _in_top(h, k) else math.inf)
    if first == math.inf:
        return given(f"RR{at}", 0).after(r).reads(f"No relevant document was {where}.")
    result = step(f"RR{at}", 1 / first)
    return result.after(r).reads(f"The first relevant result is at rank {show(first)}.")


@of_a_list(
    "R-precision",
    topic="benchmarks",
    aliases=("Rprec",),
    formula="(relevant results in the top R) / R, where R relevant documents exist",
    rewards="It rewards ranking the relevant documents above all the others.",
    use="Use it when queries have very different numbers of relevant documents.",
    trap="R counts every relevant document that exists, and not only those retrieved.",
)
def r_precision(r: Ranking) -> Working:
    """Precision at rank R, where R is the number of relevant documents. It equals recall there."""
    relevant = _relevant(r, "R")
    found = r.read("hits in top R", lambda h: _in_top(h, len(h.judged)))
    result = step("R-precision", found / relevant, unless=NO_RELEVANT)
    return result.after(r).reads(
        f"With {counted(relevant, 'relevant document')} to find, "
        f"{were(found)} in the top {show(relevant)}."
    )


@of_a_list(
    "AP",
    aliases=("AP", "average precision"),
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
    k, at, where = _cut_off(k)
    relevant = _relevant(r)
    rank = r.read("rank", lambda h: h.ranks[: _in_top(h, k)])
    hits = r.read("hits", lambda h: range(1, _in_top(h, k) + 1))
    precisions = total(step("precision", hits / rank), beside=(rank,))
    if missed := len(r.judged) - len(rank.cells):
        zeros = missed, f"{counted(missed, 'document')} not {where}"
        precisions = replace(precisions, zeros=zeros).noting(
            f"A relevant document that is not {where} adds 0. "
            "AP divides by all relevant documents, not by the hits."
        )
    result = step(f"AP{at}", precisions / relevant, unless=NO_RELEVANT)
    return result.after(r).reads(
        f"Over {counted(relevant, 'relevant document')}, precision averages {show(result)}."
    )


@of_a_list(
    "DCG@k",
    aliases=("discounted cumulative gain",),
    high=math.inf,
    graded=True,
    example={"k": 5},
    formula="Σ grade / log₂(rank + 1), over the top k",
    rewards="It rewards putting results with high grades near the top.",
    use="Use it to compare two rankings for the same query when results have grades.",
    trap="A query with more relevant documents can score more, so use nDCG across queries.",
)
def dcg(r: Ranking, k: int | None = None, gain: Gain = "linear") -> Working:
    """Discounted cumulative gain: each result's grade, worth less the lower it is ranked."""
    k, at, _ = _cut_off(k)
    inputs.one_of("gain", gain, GAINS)
    rank = _checked(r).read("rank", lambda h: h.ranks[: _in_top(h, k)])  # the rest add nothing
    grade = r.read("grade", lambda h: _within_limit(h.grades[: _in_top(h, k)], gain))
    worth = grade if gain == "linear" else step("gain", 2**grade - 1)
    discounted = step("discounted gain", worth / step("discount", log2(rank + 1)))
    result = total(discounted, f"DCG{at}", beside=(rank,), places=DCG_PLACES)
    return (
        result.after(r)
        .reads(f"After the discount for rank, the gains add up to {show(result, DCG_PLACES)}.")
        .noting(GAINS[gain], when=set(grade.cells) - {1})
        .noting("A negative grade gains 0.", when=min(r.grades[:k], default=0) < 0)
    )


@of_a_list(
    "nDCG@k",
    aliases=("normalised DCG", "normalised discounted cumulative gain"),
    at_k=("ndcg_cut",),
    graded=True,
    example={"k": 5},
    formula="DCG@k / DCG@k of the ideal list",
    rewards="It rewards putting the best results first, as the ideal list does.",
    use="Use it when results have grades, and people read from the top.",
    trap="Tools define the gain and the ideal list differently, so compare within one tool.",
)
def ndcg(r: Ranking, k: int | None = None, gain: Gain = "linear") -> Working:
    """DCG as a share of the best possible: that of all judged documents, best first, cut at k.

    scikit-learn builds the ideal only from the documents it is given, which can score higher.
    """
    k, at, _ = _cut_off(k)
    grades, ideal = _checked(r).grades[:k], r.judged[:k]
    actual, best = dcg(r, k, gain).alone(), dcg(Ideal(r, k), k, gain).alone(f"IDCG{at}")
    result = step(f"nDCG{at}", actual / best, unless=NO_RELEVANT, places=DCG_PLACES)
    listed = tuple(sorted((grade for grade in grades if grade > 0), reverse=True))
    return (
        result.after(GradeTable((("actual grade", grades), ("ideal grade", ideal))))
        .reads(f"The list earns {percent(result)} of the DCG that the ideal list would earn.")
        .noting(r.assumption, when=r.assumption)
        .noting(
            "The ideal list is built from every judged document, retrieved or not.",
            when=listed != ideal and not r.assumption,
        )
    )


@of_a_list(
    "MRR",
    inputs=RANKINGS,
    aliases=("mean reciprocal rank",),
    per_query=reciprocal_rank,
    formula="mean over the queries of (1 / rank of the first relevant result)",
    rewards="It rewards putting a relevant result at the very top, for every query.",
    use="Use it when people want one good answer, and stop at the first that they find.",
    trap="It ignores every relevant result after the first, so guard it with recall@k.",
)
def mrr(rankings: Iterable[Ranking], k: int | None = None) -> Working:
    """Mean reciprocal rank, over queries. With k, a first hit below rank k counts 0."""
    k, at, _ = _cut_off(k)
    scores = [reciprocal_rank(r, k) for r in Argument("rankings", rankings).cells]
    result = step(f"MRR{at}", mean(or_zero(scores), beside=_queries(scores)))
    return result.reads(f"Over the queries, the reciprocal rank averages {show(result)}.")


@of_a_list(
    "MAP",
    topic="benchmarks",
    inputs=RANKINGS,
    aliases=("MAP", "mean average precision"),
    per_query=average_precision,
    formula="mean over the queries of AP",
    rewards="It rewards finding every relevant document early, with each query counting the same.",
    use="Use it to compare whole rankings on a benchmark with many queries.",
    trap="A system can have the higher MAP and still be worse on most of the queries.",
)
def mean_average_precision(rankings: Iterable[Ranking]) -> Working:
    """The mean of each query's AP. A query with no relevant document counts 0."""
    scores = [average_precision(r) for r in Argument("rankings", rankings).cells]
    result = noting_zeros(step("MAP", mean(or_zero(scores), beside=_queries(scores))), scores)
    return result.reads(f"With every query counting the same, AP averages {show(result)}.")


def _in_top(hits: Hits, k: int | None) -> int:
    return len(hits.ranks) if k is None else bisect_right(hits.ranks, k)


def _hits(r: Ranking, k: int) -> Working:
    return _checked(r).read("hits", lambda h: _in_top(h, k))


def _relevant(r: Ranking, name: str = "relevant") -> Working:
    return _checked(r).read(name, lambda h: len(h.judged)).noting(r.assumption, when=r.assumption)


def _queries(scores: list[Working]) -> tuple[Working]:
    return (column("query", range(1, len(scores) + 1)),)


def _cut_off(k: int | None) -> tuple[int | None, str, str]:
    """The checked k, the ending of a metric's name ("@5"), and words such as "in the top 5"."""
    if k is None:
        return None, "", "retrieved"
    k = inputs.whole("k", k, low=1)
    return k, f"@{k}", f"in the top {k}"


def _within_limit(grades: Sequence[Value], gain: Gain) -> Sequence[Value]:
    if gain == "exponential" and max(grades, default=0) > TOP_GRADE:
        raise InputError(f"Exponential gain takes grades up to {TOP_GRADE}. Use linear gain.")
    return grades


def _checked(r: Ranking) -> Ranking:
    if not isinstance(r, Ranking):
        raise InputError(
            f"Expected a Ranking, but got {type(r).__name__}. Build one with Ranking(grades), "
            "Ranking.from_positions or Ranking.from_ids."
        )
    return r
