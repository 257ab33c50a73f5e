"""Mistakes with a ranked list. `name` is the metric that was asked for."""

import math
from collections.abc import Sequence

from metricbook import Ranking, Working
from metricbook.working import (
    Value,
    column,
    given,
    log2,
    mean,
    total,
)
from metricdrill.questions.mistake import Slip

from ...catalogue import slip


def hits(r: Ranking, k: int) -> Working:
    return given("hits", sum(rank <= k for rank in r.hits))


def first_hit(r: Ranking) -> Value:
    return r.hits[0] if r.hits else math.inf


def discounted(name: str, gains: Sequence[Value]) -> Working:
    """The DCG of any list of gains."""
    rank = column("rank", range(1, len(gains) + 1))
    return total(column("gain", gains) / log2(rank + 1), name, beside=(rank,), places=4)


# Another metric than the one asked for.


def precision_instead(r: Ranking, k: int) -> Slip:
    return slip("precision-at-k-instead", hits(r, k) / given("k", k), f"P@{k}")


def recall_instead(r: Ranking, k: int) -> Slip:
    return slip("recall-at-k-instead", hits(r, k) / given("relevant", len(r.judged)), f"recall@{k}")


def success_instead(r: Ranking, k: int) -> Slip:
    return slip("success-instead", given("any hit", int(hits(r, k) > 0)), f"success@{k}")


# Counting the top k.


def cutoff_ignored(name: str, r: Ranking, divisor: Working) -> Slip:
    return slip("cutoff-ignored", given("hits in the whole list", len(r.hits)) / divisor, name)


def precision_of_whole_list(name: str, r: Ranking) -> Slip:
    found = given("hits in the whole list", len(r.hits))
    return slip("whole-list-precision", found / given("list length", len(r.grades)), name)


def off_by_one(name: str, r: Ranking, k: int, divisor: Working) -> Slip:
    return slip(
        "cutoff-off-by-one", given(f"hits above rank {k}", hits(r, k - 1).value) / divisor, name
    )


def over_list_length(name: str, top: Working, r: Ranking) -> Slip:
    return slip("over-list-length", top / given("list length", len(r.grades)), name)


def over_retrieved_hits(name: str, top: Working, r: Ranking) -> Slip:
    return slip("over-retrieved-hits", top / given("relevant in the list", len(r.hits)), name)


def misses_not_hits(name: str, found: Working, divisor: Working) -> Slip:
    return slip("misses-not-hits", (divisor - found) / divisor, name)


def found_counted_twice(name: str, top: Working, r: Ranking) -> Slip:
    relevant, listed = given("relevant", len(r.judged)), given("relevant in the list", len(r.hits))
    return slip("found-counted-twice", top / (relevant + listed), name)


# Average precision.


def ap_over_hits(summed: Working, r: Ranking) -> Slip:
    return slip("ap-over-hits", summed / given("hits", len(r.hits)), "AP")


def one_over_rank(r: Ranking) -> Slip:
    return slip(
        "ap-one-over-rank",
        total(1 / column("rank", r.hits)) / given("relevant", len(r.judged)),
        "AP",
    )


# nDCG.


def no_discount(name: str, r: Ranking, k: int) -> Slip:
    actual, ideal = column("grade", r.grades[:k]), column("ideal grade", r.judged[:k])
    return slip("ndcg-no-discount", total(actual) / total(ideal), name)


def ideal_not_discounted(name: str, dcg: Working, r: Ranking, k: int) -> Slip:
    return slip(
        "ndcg-ideal-not-discounted",
        dcg / total(column("ideal grade", r.judged[:k]), f"IDCG@{k}"),
        name,
    )


def actual_not_discounted(name: str, idcg: Working, r: Ranking, k: int) -> Slip:
    return slip(
        "ndcg-actual-not-discounted", total(column("grade", r.grades[:k]), f"DCG@{k}") / idcg, name
    )


def ideal_from_list(name: str, dcg: Working, r: Ranking, k: int) -> Slip:
    return slip(
        "ndcg-ideal-from-list",
        dcg / discounted(f"IDCG@{k}", sorted(r.grades[:k], reverse=True)),
        name,
    )


def ideal_all_top_grade(name: str, dcg: Working, top: Value, k: int) -> Slip:
    return slip("ndcg-ideal-all-top-grade", dcg / discounted(f"IDCG@{k}", [top] * k), name)


def exponential_gain(name: str, r: Ranking, k: int) -> Slip:
    actual, ideal = ([2**grade - 1 for grade in grades[:k]] for grades in (r.grades, r.judged))
    return slip(
        "ndcg-exponential-gain",
        discounted(f"DCG@{k}", actual) / discounted(f"IDCG@{k}", ideal),
        name,
    )


# DCG.


def dcg_over_rank(name: str, r: Ranking, k: int) -> Slip:
    return slip(
        "dcg-over-rank",
        total(column("grade", r.grades[:k]) / column("rank", range(1, k + 1))),
        name,
    )


def dcg_multiplied(name: str, r: Ranking, k: int) -> Slip:
    rank = column("rank", range(1, k + 1))
    return slip("dcg-multiplied", total(column("grade", r.grades[:k]) * log2(rank + 1)), name)


def dcg_of_ideal(name: str, r: Ranking, k: int) -> Slip:
    return slip("dcg-of-ideal", discounted(name, sorted(r.grades[:k], reverse=True)))


def dcg_binary(name: str, r: Ranking, k: int) -> Slip:
    return slip("dcg-binary", discounted(name, [int(grade > 0) for grade in r.grades[:k]]))


def dcg_exponential(name: str, r: Ranking, k: int) -> Slip:
    return slip("dcg-exponential-gain", discounted(name, [2**grade - 1 for grade in r.grades[:k]]))


# MRR. `answered` holds the queries with a hit, out of `n`.


def of_mean_rank(answered: Sequence[Ranking]) -> Slip:
    return slip(
        "mrr-of-mean-rank", 1 / mean(column("first hit", [r.hits[0] for r in answered])), "MRR"
    )


def every_hit(answered: Sequence[Ranking], n: Working) -> Slip:
    return slip(
        "mrr-every-hit",
        total(1 / column("rank", [rank for r in answered for rank in r.hits])) / n,
        "MRR",
    )


def last_hit(answered: Sequence[Ranking], n: Working) -> Slip:
    return slip(
        "mrr-last-hit", total(1 / column("last hit", [r.hits[-1] for r in answered])) / n, "MRR"
    )


def rank_plus_one(answered: Sequence[Ranking], n: Working) -> Slip:
    return slip(
        "mrr-rank-plus-one",
        total(1 / (column("first hit", [r.hits[0] for r in answered]) + 1)) / n,
        "MRR",
    )


def top_only(answered: Sequence[Ranking], n: Working) -> Slip:
    return slip(
        "mrr-top-only", given("hits at rank 1", sum(r.hits[0] == 1 for r in answered)) / n, "MRR"
    )


# Every slip of one metric, the likeliest first.


def of_precision_at(r: Ranking, k: int) -> list[Slip]:
    name, found, divisor = f"P@{k}", hits(r, k), given("k", k)
    return [
        recall_instead(r, k),
        precision_of_whole_list(name, r),
        over_list_length(name, found, r),
        cutoff_ignored(name, r, divisor),
        *([off_by_one(name, r, k, divisor)] if k in r.hits else []),
        *([misses_not_hits(name, found, divisor)] if 2 * found != k else []),
        slip("hits-over-misses", found / (divisor - found), name),
        success_instead(r, k),
    ]


def of_recall_at(r: Ranking, k: int) -> list[Slip]:
    name, found, divisor = f"recall@{k}", hits(r, k), given("relevant", len(r.judged))
    return [
        precision_instead(r, k),
        over_retrieved_hits(name, found, r),
        cutoff_ignored(name, r, divisor),
        success_instead(r, k),
        over_list_length(name, found, r),
        *([off_by_one(name, r, k, divisor)] if k in r.hits else []),
        *([misses_not_hits(name, found, divisor)] if 2 * found != divisor else []),
        found_counted_twice(name, found, r),
    ]


def of_average_precision(key: Working, r: Ranking) -> list[Slip]:
    length = len(r.grades)
    summed, _ = key.operands
    return [
        ap_over_hits(summed, r),
        over_list_length("AP", summed, r),
        one_over_rank(r),
        precision_instead(r, length),
        recall_instead(r, length),
        slip("reciprocal-rank-instead", 1 / given("first hit", first_hit(r)), "RR"),
        found_counted_twice("AP", summed, r),
    ]


def of_ndcg(key: Working, r: Ranking, k: int, top: Value) -> list[Slip]:
    name, (dcg, idcg) = key.name, key.operands
    return [
        slip("ndcg-not-normalised", dcg, name),
        no_discount(name, r, k),
        ideal_from_list(name, dcg, r, k),
        exponential_gain(name, r, k),
        ideal_not_discounted(name, dcg, r, k),
        actual_not_discounted(name, idcg, r, k),
        ideal_all_top_grade(name, dcg, top, k),
    ]


def of_dcg(key: Working, r: Ranking, k: int) -> list[Slip]:
    name = key.name
    return [
        slip("dcg-no-discount", total(column("grade", r.grades[:k])), name),
        dcg_over_rank(name, r, k),
        dcg_multiplied(name, r, k),
        dcg_of_ideal(name, r, k),
        dcg_exponential(name, r, k),
        dcg_binary(name, r, k),
        slip("dcg-averaged", key / given("k", k), "mean gain"),
    ]


def of_mrr(key: Working, answered: Sequence[Ranking]) -> list[Slip]:
    summed, n = key.operands
    return [
        slip("mrr-misses-dropped", summed / given("queries with a hit", len(answered)), "MRR"),
        of_mean_rank(answered),
        every_hit(answered, n),
        last_hit(answered, n),
        slip("mrr-not-averaged", summed, "MRR"),
        slip("hit-rate-instead", given("queries with a hit", len(answered)) / n, "hit rate"),
        top_only(answered, n),
        rank_plus_one(answered, n),
    ]
