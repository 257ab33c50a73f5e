"""Mistakes in scoring a system against a benchmark's judgments, over one query or several."""

from collections.abc import Sequence
from fractions import Fraction

from metricbook import Ranking, Working
from metricbook.working import column, given, mean, total
from metricdrill.questions.mistake import Slip

from ...catalogue import slip
from ..retrieval.slips import hits


def _precisions(rankings: Sequence[Ranking]) -> Working:
    """For each query, the sum of the precisions at its hits."""
    sums = [sum(Fraction(i, rank) for i, rank in enumerate(r.hits, 1)) for r in rankings]
    return column("sum of precisions", sums)


def _relevant(rankings: Sequence[Ranking]) -> Working:
    return column("relevant", [len(r.judged) for r in rankings])


def _found(rankings: Sequence[Ranking]) -> Working:
    return column("hits", [len(r.hits) for r in rankings])


# MAP.


def map_over_hits(rankings: Sequence[Ranking]) -> Slip:
    return slip("map-over-hits", mean(_precisions(rankings) / _found(rankings)), "MAP")


def map_pooled(rankings: Sequence[Ranking]) -> Slip:
    return slip("map-pooled", total(_precisions(rankings)) / total(_relevant(rankings)), "MAP")


def map_over_length(rankings: Sequence[Ranking], length: Working) -> Slip:
    return slip("map-over-list-length", mean(_precisions(rankings) / length), "MAP")


def map_one_over_rank(rankings: Sequence[Ranking]) -> Slip:
    sums = [sum(Fraction(1, rank) for rank in r.hits) for r in rankings]
    return slip(
        "map-one-over-rank", mean(column("sum of 1 / rank", sums) / _relevant(rankings)), "MAP"
    )


def mean_precision_instead(rankings: Sequence[Ranking], length: Working) -> Slip:
    return slip("mean-precision-instead", mean(_found(rankings) / length), "mean precision")


def mean_recall_instead(rankings: Sequence[Ranking]) -> Slip:
    return slip("mean-recall-instead", mean(_found(rankings) / _relevant(rankings)), "mean recall")


def mrr_instead(rankings: Sequence[Ranking]) -> Slip:
    return slip("mrr-instead", mean(1 / column("first hit", [r.hits[0] for r in rankings])), "MRR")


# One query.


def ap_over_unretrieved(summed: Working, r: Ranking) -> Slip:
    return slip(
        "ap-over-unretrieved", summed / given("not retrieved", len(r.judged) - len(r.hits)), "AP"
    )


def r_is_hits(r: Ranking) -> Slip:
    return slip("r-is-hits", hits(r, len(r.hits)) / given("R", len(r.hits)), "R-precision")


def not_cut(r: Ranking, divisor: Working) -> Slip:
    return slip(
        "r-precision-not-cut", given("hits in the whole list", len(r.hits)) / divisor, "R-precision"
    )
