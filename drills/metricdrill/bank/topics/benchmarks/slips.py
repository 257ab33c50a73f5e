"""Mistakes in scoring a system against a benchmark's judgments, the likeliest first."""

from collections.abc import Sequence
from fractions import Fraction

import metricbook as mb
from metricbook.working import Working, column, given, mean, total
from metricdrill.questions.mistake import Slips

from ...catalogue import slip
from ..retrieval import slips as ranked


def of_map(key: Working, rankings: Sequence[mb.Ranking], length: Working) -> Slips:
    """`length` is that of every list, or a column with that of each."""
    precisions = [sum(Fraction(i, rank) for i, rank in enumerate(r.hits, 1)) for r in rankings]
    reciprocals = [sum(Fraction(1, rank) for rank in r.hits) for r in rankings]
    one_over_rank = column("sum of reciprocals", reciprocals)
    summed = column("sum of precisions", precisions)
    relevant = column("relevant", [len(r.judged) for r in rankings])
    found = column("hits", [len(r.hits) for r in rankings])
    slips = [
        slip("map-over-hits", mean(summed / found), "MAP"),
        slip("mrr-instead", mean(1 / column("first hit", map(ranked.first_hit, rankings))), "MRR"),
        slip("map-not-averaged", key.operands[0], "MAP"),
        slip("map-one-over-rank", mean(one_over_rank / relevant), "MAP"),
        slip("mean-recall-instead", mean(found / relevant), "mean recall"),
    ]
    extra_slips = [
        slip("map-over-list-length", mean(summed / length), "MAP"),
        slip("mean-precision-instead", mean(found / length), "mean precision"),
        slip("map-pooled", total(summed) / total(relevant), "MAP"),
    ]
    return slips, extra_slips


def of_r_precision(key: Working, r: mb.Ranking) -> Slips:
    name, (found, relevant) = key.name, key.operands
    every_hit = given("hits in the whole list", len(r.hits))
    slips = [
        slip("r-precision-not-cut", every_hit / relevant, name),
        slip("r-precision-not-cut", every_hit / given("list length", len(r.grades)), name),
    ]
    extra_slips = [
        slip("r-is-hits", ranked.hits(r, len(r.hits)) / given("R", len(r.hits)), name),
        ranked.over_retrieved_hits(name, found, r),
        ranked.over_list_length(name, found, r),
        ranked.found_counted_twice(name, found, r),
        ranked.off_by_one(name, r, len(r.judged), relevant),
        slip("ap-instead", mb.average_precision(r)),
        slip("hits-over-misses", found / (relevant - found), name),
        ranked.reciprocal_rank_instead(r),
    ]
    return slips, extra_slips


def of_ap_unretrieved(key: Working, r: mb.Ranking) -> Slips:
    (summed, relevant), length = key.operands, len(r.grades)
    unseen = given("not retrieved", len(r.judged) - len(r.hits))
    slips = [
        ranked.ap_over_hits(summed, r),
        slip("ap-over-unretrieved", summed / unseen, "AP"),
        ranked.recall_instead(r, length),
    ]
    seen_or_not = given("list length", length) + unseen
    extra_slips = [
        ranked.over_list_length("AP", summed, r),
        ranked.one_over_rank(r),
        ranked.precision_instead(r, length),
        slip("ap-over-list-and-unretrieved", summed / seen_or_not, "AP"),
        slip("ap-first-hit-only", 1 / given("first hit", ranked.first_hit(r)) / relevant, "AP"),
        ranked.reciprocal_rank_instead(r),
    ]
    return slips, extra_slips
