"""Mistakes with a ranked list. `name` is the metric that was asked for."""

from collections.abc import Sequence
from functools import partial

from metricbook import Ranking, Working
from metricbook.working import Value, column, given, log2, mean, step, total

from ...mistakes import mistake

named = partial(mistake, topic="retrieval")


def hits(r: Ranking, k: int) -> Working:
    return given("hits", sum(rank <= k for rank in r.hits))


def discounted(name: str, gains: Sequence[Value]) -> Working:
    """The DCG of any list of gains."""
    rank = column("rank", range(1, len(gains) + 1))
    return total(column("gain", gains) / log2(rank + 1), name, beside=(rank,), places=4)


# Another metric than the one asked for.


@named(
    "precision-at-k-instead",
    feedback="That is precision at a cut-off: the share of the results down to there that are "
    "relevant.",
)
def precision_instead(r: Ranking, k: int) -> Working:
    return step(f"P@{k}", hits(r, k) / given("k", k))


@named(
    "recall-at-k-instead",
    feedback="That is recall at a cut-off: the share of all the relevant documents found by then.",
)
def recall_instead(r: Ranking, k: int) -> Working:
    return step(f"recall@{k}", hits(r, k) / given("relevant", len(r.judged)))


@named(
    "success-instead",
    feedback="That is success at k, which asks only whether anything relevant was found.",
)
def success_instead(r: Ranking, k: int) -> Working:
    return step(f"success@{k}", given("any hit", int(hits(r, k) > 0)))


@named(
    "reciprocal-rank-instead",
    feedback="That is the reciprocal rank, which looks only at the first hit.",
)
def reciprocal_rank_instead(r: Ranking) -> Working:
    return step("RR", 1 / given("first hit", r.hits[0]))


# Counting the top k.


@named("cutoff-ignored", feedback="That counts hits below rank k too. Only the top k count.")
def cutoff_ignored(name: str, r: Ranking, divisor: Working) -> Working:
    return step(name, given("hits in the whole list", len(r.hits)) / divisor)


@named("whole-list-precision", feedback="That is the precision of the whole list. Stop at rank k.")
def precision_of_whole_list(name: str, r: Ranking) -> Working:
    found = given("hits in the whole list", len(r.hits))
    return step(name, found / given("list length", len(r.grades)))


@named("cutoff-off-by-one", feedback="The top k includes rank k itself, and there is a hit there.")
def off_by_one(name: str, r: Ranking, k: int, divisor: Working) -> Working:
    return step(name, given(f"hits above rank {k}", hits(r, k - 1).value) / divisor)


@named(
    "over-list-length",
    feedback="That divides by the length of the list. P@k divides by k; recall@k and AP divide by "
    "the relevant documents.",
)
def over_list_length(name: str, top: Working, r: Ranking) -> Working:
    return step(name, top / given("list length", len(r.grades)))


@named(
    "over-retrieved-hits",
    feedback="That divides by the relevant documents in the list. Those never retrieved count too.",
)
def over_retrieved_hits(name: str, top: Working, r: Ranking) -> Working:
    return step(name, top / given("relevant in the list", len(r.hits)))


@named("misses-not-hits", feedback="That is 1 minus the answer. The hits go on top, not the rest.")
def misses_not_hits(name: str, found: Working, divisor: Working) -> Working:
    return step(name, (divisor - found) / divisor)


@named(
    "hits-over-misses",
    feedback="That compares the hits with the rest. A share has the hits in its denominator too.",
)
def hits_over_misses(name: str, found: Working, divisor: Working) -> Working:
    return step(name, found / (divisor - found))


@named(
    "found-counted-twice",
    feedback="The number of relevant documents already includes those in the list.",
)
def found_counted_twice(name: str, top: Working, r: Ranking) -> Working:
    relevant, listed = given("relevant", len(r.judged)), given("relevant in the list", len(r.hits))
    return step(name, top / (relevant + listed))


# Average precision.


@named(
    "ap-over-hits",
    feedback="That averages over the hits. AP averages over all relevant documents, and each one "
    "that is not retrieved adds 0.",
)
def ap_over_hits(summed: Working, r: Ranking) -> Working:
    return step("AP", summed / given("hits", len(r.hits)))


@named(
    "ap-one-over-rank",
    feedback="The precision at a hit is the hits so far over its rank, not 1 over its rank.",
)
def one_over_rank(r: Ranking) -> Working:
    return step("AP", total(1 / column("rank", r.hits)) / given("relevant", len(r.judged)))


# nDCG.


@named("ndcg-not-normalised", feedback="That is the DCG. Divide it by the DCG of the ideal list.")
def not_normalised(name: str, dcg: Working) -> Working:
    return step(name, dcg)


@named(
    "ndcg-no-discount",
    feedback="That adds the grades as they are, so order plays no part. Divide each by "
    "log₂(rank + 1).",
)
def no_discount(name: str, r: Ranking, k: int) -> Working:
    actual, ideal = column("grade", r.grades[:k]), column("ideal grade", r.judged[:k])
    return step(name, total(actual) / total(ideal))


@named("ndcg-ideal-not-discounted", feedback="The ideal list is discounted by rank too.")
def ideal_not_discounted(name: str, dcg: Working, r: Ranking, k: int) -> Working:
    return step(name, dcg / total(column("ideal grade", r.judged[:k]), f"IDCG@{k}"))


@named(
    "ndcg-actual-not-discounted",
    feedback="Only the ideal list was discounted. The actual list is discounted in the same way.",
)
def actual_not_discounted(name: str, idcg: Working, r: Ranking, k: int) -> Working:
    return step(name, total(column("grade", r.grades[:k]), f"DCG@{k}") / idcg)


@named(
    "ndcg-ideal-from-list",
    feedback="That ideal only reorders the results shown, as scikit-learn does when given no "
    "others. Here it is built from every judged document.",
    convention=True,
)
def ideal_from_list(name: str, dcg: Working, r: Ranking, k: int) -> Working:
    return step(name, dcg / discounted(f"IDCG@{k}", sorted(r.grades[:k], reverse=True)))


@named(
    "ndcg-ideal-all-top-grade",
    feedback="That ideal has the top grade at every rank. It can hold only documents that exist.",
)
def ideal_all_top_grade(name: str, dcg: Working, top: int, k: int) -> Working:
    return step(name, dcg / discounted(f"IDCG@{k}", [top] * k))


@named(
    "ndcg-exponential-gain",
    feedback="That uses the gain 2^grade − 1, as some tools do. Here the gain is the grade itself.",
    convention=True,
)
def exponential_gain(name: str, r: Ranking, k: int) -> Working:
    actual, ideal = ([2**grade - 1 for grade in grades[:k]] for grades in (r.grades, r.judged))
    return step(name, discounted(f"DCG@{k}", actual) / discounted(f"IDCG@{k}", ideal))


# DCG.


@named(
    "dcg-no-discount", feedback="That adds the grades as they are. Divide each by log₂(rank + 1)."
)
def dcg_no_discount(name: str, r: Ranking, k: int) -> Working:
    return step(name, total(column("grade", r.grades[:k])))


@named("dcg-over-rank", feedback="That divides by the rank. The discount is log₂(rank + 1).")
def dcg_over_rank(name: str, r: Ranking, k: int) -> Working:
    return step(name, total(column("grade", r.grades[:k]) / column("rank", range(1, k + 1))))


@named(
    "dcg-multiplied",
    feedback="That multiplies by the logarithm. A lower rank is worth less: divide.",
)
def dcg_multiplied(name: str, r: Ranking, k: int) -> Working:
    rank = column("rank", range(1, k + 1))
    return step(name, total(column("grade", r.grades[:k]) * log2(rank + 1)))


@named("dcg-averaged", feedback="DCG is a sum. It is not divided by the number of results.")
def dcg_averaged(dcg: Working, k: int) -> Working:
    return step("mean gain", dcg / given("k", k))


@named(
    "dcg-of-ideal", feedback="That sorts the results first. DCG takes them in the order returned."
)
def dcg_of_ideal(name: str, r: Ranking, k: int) -> Working:
    return discounted(name, sorted(r.grades[:k], reverse=True))


@named("dcg-binary", feedback="That gives every relevant result a gain of 1. Use its grade.")
def dcg_binary(name: str, r: Ranking, k: int) -> Working:
    return discounted(name, [int(grade > 0) for grade in r.grades[:k]])


@named(
    "dcg-exponential-gain",
    feedback="That uses the gain 2^grade − 1, as some tools do. Here the gain is the grade itself.",
    convention=True,
)
def dcg_exponential(name: str, r: Ranking, k: int) -> Working:
    return discounted(name, [2**grade - 1 for grade in r.grades[:k]])


# MRR. `answered` holds the queries with a hit, out of `n`.


@named("mrr-misses-dropped", feedback="A query with no hit scores 0, and still counts in the mean.")
def misses_dropped(summed: Working, answered: Sequence[Ranking]) -> Working:
    return step("MRR", summed / given("queries with a hit", len(answered)))


@named("mrr-not-averaged", feedback="That is the sum. Divide it by the number of queries.")
def mrr_not_averaged(summed: Working) -> Working:
    return step("MRR", summed)


@named(
    "mrr-of-mean-rank",
    feedback="That is 1 over the mean rank of the first hits. Take each query's reciprocal first, "
    "with 0 for no hit, then average.",
)
def of_mean_rank(answered: Sequence[Ranking]) -> Working:
    return step("MRR", 1 / mean(column("first hit", [r.hits[0] for r in answered])))


@named("mrr-every-hit", feedback="That credits later hits too. Only each query's first hit counts.")
def every_hit(answered: Sequence[Ranking], n: Working) -> Working:
    return step("MRR", total(1 / column("rank", [rank for r in answered for rank in r.hits])) / n)


@named("mrr-last-hit", feedback="That uses each query's last hit. Only the first one counts.")
def last_hit(answered: Sequence[Ranking], n: Working) -> Working:
    return step("MRR", total(1 / column("last hit", [r.hits[-1] for r in answered])) / n)


@named("mrr-rank-plus-one", feedback="Rank + 1 belongs to DCG's discount. Here it is 1 / rank.")
def rank_plus_one(answered: Sequence[Ranking], n: Working) -> Working:
    return step("MRR", total(1 / (column("first hit", [r.hits[0] for r in answered]) + 1)) / n)


@named(
    "mrr-top-only",
    feedback="That counts only the queries with a hit at rank 1. A later hit earns 1 / rank.",
)
def top_only(answered: Sequence[Ranking], n: Working) -> Working:
    return step("MRR", given("hits at rank 1", sum(r.hits[0] == 1 for r in answered)) / n)


@named("hit-rate-instead", feedback="That is the share of queries with any hit, wherever it ranks.")
def hit_rate_instead(answered: Sequence[Ranking], n: Working) -> Working:
    return step("hit rate", given("queries with a hit", len(answered)) / n)
