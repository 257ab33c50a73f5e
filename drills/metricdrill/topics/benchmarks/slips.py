"""Mistakes in scoring a system against a benchmark's judgments, over one query or several."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from metricbook import Ranking, Working
from metricbook.working import column, given, mean, step, total

from ...mistakes import mistake
from ..retrieval.slips import hits

named = partial(mistake, topic="benchmarks")


def _precisions(rankings: Sequence[Ranking]) -> Working:
    """For each query, the sum of the precisions at its hits."""
    sums = [sum(Fraction(i, rank) for i, rank in enumerate(r.hits, 1)) for r in rankings]
    return column("sum of precisions", sums)


def _relevant(rankings: Sequence[Ranking]) -> Working:
    return column("relevant", [len(r.judged) for r in rankings])


def _found(rankings: Sequence[Ranking]) -> Working:
    return column("hits", [len(r.hits) for r in rankings])


# MAP.


@named(
    "map-over-hits",
    feedback="Each AP was divided by its hits. Divide by all the query's relevant documents.",
)
def map_over_hits(rankings: Sequence[Ranking]) -> Working:
    return step("MAP", mean(_precisions(rankings) / _found(rankings)))


@named("map-not-averaged", feedback="That is the sum of the APs. Divide by the number of queries.")
def map_not_averaged(summed: Working) -> Working:
    return step("MAP", summed)


@named(
    "map-pooled",
    feedback="That pools the queries, so one with more relevant documents counts for more. "
    "Find each AP, then average.",
)
def map_pooled(rankings: Sequence[Ranking]) -> Working:
    return step("MAP", total(_precisions(rankings)) / total(_relevant(rankings)))


@named(
    "map-over-list-length",
    feedback="Each AP was divided by the length of the list, not by the relevant documents.",
)
def map_over_length(rankings: Sequence[Ranking], length: Working) -> Working:
    return step("MAP", mean(_precisions(rankings) / length))


@named(
    "map-one-over-rank",
    feedback="That gives each hit 1 over its rank. Its precision is the hits so far over its rank.",
)
def map_one_over_rank(rankings: Sequence[Ranking]) -> Working:
    sums = [sum(Fraction(1, rank) for rank in r.hits) for r in rankings]
    return step("MAP", mean(column("sum of 1 / rank", sums) / _relevant(rankings)))


@named(
    "mean-precision-instead",
    feedback="That is the mean precision of the whole lists. AP takes the precision at each hit.",
)
def mean_precision_instead(rankings: Sequence[Ranking], length: Working) -> Working:
    return step("mean precision", mean(_found(rankings) / length))


@named("mean-recall-instead", feedback="That is the mean recall, which ignores where the hits are.")
def mean_recall_instead(rankings: Sequence[Ranking]) -> Working:
    return step("mean recall", mean(_found(rankings) / _relevant(rankings)))


@named("mrr-instead", feedback="That is the MRR, which looks only at each query's first hit.")
def mrr_instead(rankings: Sequence[Ranking]) -> Working:
    return step("MRR", mean(1 / column("first hit", [r.hits[0] for r in rankings])))


# One query.


@named(
    "ap-over-unretrieved",
    feedback="That divides by the documents it missed. The relevant ones include those it found.",
)
def ap_over_unretrieved(summed: Working, r: Ranking) -> Working:
    return step("AP", summed / given("not retrieved", len(r.judged) - len(r.hits)))


@named(
    "r-is-hits",
    feedback="That takes R to be the hits in the list. R counts every relevant document.",
)
def r_is_hits(r: Ranking) -> Working:
    return step("R-precision", hits(r, len(r.hits)) / given("R", len(r.hits)))


@named("r-precision-not-cut", feedback="That uses the whole list. R-precision stops at rank R.")
def not_cut(r: Ranking, divisor: Working) -> Working:
    return step("R-precision", given("hits in the whole list", len(r.hits)) / divisor)


# Information needs.


@named(
    "needs-wrong-denominator",
    feedback="That is the other metric. Precision divides by what was retrieved, and recall by "
    "what is relevant.",
)
def wrong_denominator(name: str, formula: Working) -> Working:
    return step(name, formula)
