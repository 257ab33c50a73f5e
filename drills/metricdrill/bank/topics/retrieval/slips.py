"""Mistakes with a ranked list. `name` is the metric that was asked for."""

import math
from collections.abc import Sequence

from metricbook import Ranking
from metricbook.working import Value, Working, column, given, log2, mean, total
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


def exponential(grades: Sequence[Value]) -> list[Value]:
    """The gains that some tools take in place of the grades."""
    return [2**grade - 1 for grade in grades]


# Another metric than the one asked for.


def precision_instead(r: Ranking, k: int) -> Slip:
    return slip("precision-at-k-instead", hits(r, k) / given("k", k), f"P@{k}")


def recall_instead(r: Ranking, k: int) -> Slip:
    return slip("recall-at-k-instead", hits(r, k) / given("relevant", len(r.judged)), f"recall@{k}")


def success_instead(r: Ranking, k: int) -> Slip:
    return slip("success-instead", given("any hit", int(hits(r, k) > 0)), f"success@{k}")


def reciprocal_rank_instead(r: Ranking) -> Slip:
    return slip("reciprocal-rank-instead", 1 / given("first hit", first_hit(r)), "RR")


# Counting the top k.


def cutoff_ignored(name: str, r: Ranking, divisor: Working) -> Slip:
    return slip("cutoff-ignored", given("hits in the whole list", len(r.hits)) / divisor, name)


def off_by_one(name: str, r: Ranking, k: int, divisor: Working) -> Slip:
    above = given(f"hits above rank {k}", hits(r, k - 1).value)
    return slip("cutoff-off-by-one", above / divisor, name)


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
    summed = total(1 / column("rank", r.hits))
    return slip("ap-one-over-rank", summed / given("relevant", len(r.judged)), "AP")


# DCG and nDCG.


def dcg_over_rank(name: str, r: Ranking, k: int) -> Slip:
    grade, rank = column("grade", r.grades[:k]), column("rank", range(1, k + 1))
    return slip("dcg-over-rank", total(grade / rank), name)


def dcg_exponential(name: str, r: Ranking, k: int) -> Slip:
    return slip("dcg-exponential-gain", discounted(name, exponential(r.grades[:k])))


def no_discount(name: str, r: Ranking, k: int) -> Slip:
    actual, ideal = column("grade", r.grades[:k]), column("ideal grade", r.judged[:k])
    return slip("ndcg-no-discount", total(actual) / total(ideal), name)


def ideal_from_list(name: str, dcg: Working, r: Ranking, k: int) -> Slip:
    ideal = discounted(f"IDCG@{k}", sorted(r.grades[:k], reverse=True))
    return slip("ndcg-ideal-from-list", dcg / ideal, name)


# Every slip of one metric, the likeliest first.


def of_precision_at(r: Ranking, k: int) -> list[Slip]:
    name, found, divisor = f"P@{k}", hits(r, k), given("k", k)
    every_hit = given("hits in the whole list", len(r.hits))
    return [
        recall_instead(r, k),
        slip("whole-list-precision", every_hit / given("list length", len(r.grades)), name),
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
    summed, _ = key.operands
    return [
        ap_over_hits(summed, r),
        over_list_length("AP", summed, r),
        one_over_rank(r),
        precision_instead(r, len(r.grades)),
        recall_instead(r, len(r.grades)),
        reciprocal_rank_instead(r),
        found_counted_twice("AP", summed, r),
    ]


def of_ndcg(key: Working, r: Ranking, k: int, top: Value) -> list[Slip]:
    """`top` is the highest grade of the scale."""
    name, (dcg, idcg) = key.name, key.operands
    actual, ideal, grades, best = f"DCG@{k}", f"IDCG@{k}", r.grades[:k], r.judged[:k]
    raised = discounted(actual, exponential(grades)) / discounted(ideal, exponential(best))
    return [
        slip("ndcg-not-normalised", dcg, name),
        no_discount(name, r, k),
        ideal_from_list(name, dcg, r, k),
        slip("ndcg-exponential-gain", raised, name),
        slip("ndcg-ideal-not-discounted", dcg / total(column("ideal grade", best), ideal), name),
        slip("ndcg-actual-not-discounted", total(column("grade", grades), actual) / idcg, name),
        slip("ndcg-ideal-all-top-grade", dcg / discounted(ideal, [top] * k), name),
    ]


def of_dcg(key: Working, r: Ranking, k: int) -> list[Slip]:
    name, grades = key.name, r.grades[:k]
    grade, rank = column("grade", grades), column("rank", range(1, k + 1))
    return [
        slip("dcg-no-discount", total(grade), name),
        dcg_over_rank(name, r, k),
        slip("dcg-multiplied", total(grade * log2(rank + 1)), name),
        slip("dcg-of-ideal", discounted(name, sorted(grades, reverse=True))),
        dcg_exponential(name, r, k),
        slip("dcg-binary", discounted(name, [int(each > 0) for each in grades])),
        slip("dcg-averaged", key / given("k", k), "mean gain"),
    ]


def of_mrr(key: Working, answered: Sequence[Ranking]) -> list[Slip]:
    """`answered` holds the queries that have a hit."""
    summed, n = key.operands
    with_a_hit = given("queries with a hit", len(answered))
    first = column("first hit", [r.hits[0] for r in answered])
    last = column("last hit", [r.hits[-1] for r in answered])
    every = column("rank", [rank for r in answered for rank in r.hits])
    return [
        slip("mrr-misses-dropped", summed / with_a_hit, "MRR"),
        slip("mrr-of-mean-rank", 1 / mean(first), "MRR"),
        slip("mrr-every-hit", total(1 / every) / n, "MRR"),
        slip("mrr-last-hit", total(1 / last) / n, "MRR"),
        slip("mrr-not-averaged", summed, "MRR"),
        slip("hit-rate-instead", with_a_hit / n, "hit rate"),
        slip("mrr-top-only", given("hits at rank 1", first.cells.count(1)) / n, "MRR"),
        slip("mrr-rank-plus-one", total(1 / (first + 1)) / n, "MRR"),
    ]
