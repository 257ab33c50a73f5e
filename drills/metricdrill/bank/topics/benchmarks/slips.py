"""Mistakes in scoring a system against a benchmark's judgments, over one query or several."""

from collections.abc import Sequence
from fractions import Fraction

import metricbook as mb
from metricbook import Ranking, Working
from metricbook.working import column, given, mean, total
from metricdrill.questions.mistake import Slip, Slips

from ...catalogue import slip
from ..retrieval import slips as ranked
from ..retrieval.slips import first_hit, hits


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
    return slip(
        "mrr-instead", mean(1 / column("first hit", [first_hit(r) for r in rankings])), "MRR"
    )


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


# Every slip of one metric, the likeliest first.


def of_map(key: Working, rankings: Sequence[Ranking], size: Working) -> Slips:
    slips = [
        map_over_hits(rankings),
        mrr_instead(rankings),
        slip("map-not-averaged", key.operands[0], "MAP"),
        map_one_over_rank(rankings),
        mean_recall_instead(rankings),
    ]
    extra_slips = [
        map_over_length(rankings, size),
        mean_precision_instead(rankings, size),
        map_pooled(rankings),
    ]
    return slips, extra_slips


def of_r_precision(key: Working, r: Ranking) -> Slips:
    found, relevant = key.operands
    slips = [not_cut(r, relevant), not_cut(r, given("list length", len(r.grades)))]
    extra_slips = [
        r_is_hits(r),
        ranked.over_retrieved_hits(key.name, found, r),
        ranked.over_list_length(key.name, found, r),
        ranked.found_counted_twice(key.name, found, r),
        ranked.off_by_one(key.name, r, len(r.judged), relevant),
        slip("ap-instead", mb.average_precision(r)),
        slip("hits-over-misses", found / (relevant - found), key.name),
        slip("reciprocal-rank-instead", 1 / given("first hit", first_hit(r)), "RR"),
    ]
    return slips, extra_slips


def of_ap_unretrieved(key: Working, r: Ranking) -> Slips:
    summed, length, missing = key.operands[0], len(r.grades), len(r.judged) - len(r.hits)
    slips = [
        ranked.ap_over_hits(summed, r),
        ap_over_unretrieved(summed, r),
        ranked.recall_instead(r, length),
    ]
    seen = given("list length", length) + given("not retrieved", missing)
    extra_slips = [
        ranked.over_list_length("AP", summed, r),
        ranked.one_over_rank(r),
        ranked.precision_instead(r, length),
        slip("ap-over-list-and-unretrieved", summed / seen, "AP"),
        slip("ap-first-hit-only", 1 / given("first hit", first_hit(r)) / key.operands[1], "AP"),
        slip("reciprocal-rank-instead", 1 / given("first hit", first_hit(r)), "RR"),
    ]
    return slips, extra_slips
