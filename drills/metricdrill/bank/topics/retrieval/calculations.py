"""P@k, recall@k, AP, MRR, DCG and nDCG, from ranked lists."""

import metricbook as mb
from metricbook.working import column, given, log2, total
from metricdrill.questions.question import Block
from metricdrill.questions.scales import FINE_AMOUNT

from ...calculation import Problem, calculation, with_story
from ...catalogue import slip
from ...dice import Dice
from ..printing import numbered
from ..searches import SEARCHES, hit_table, ranking, results, story
from . import slips as wrong


def cutoff(dice: Dice, r: mb.Ranking) -> int:
    """A k of at least 3, with a hit inside it and, where the list allows, one beyond it."""
    return dice.between(max(r.hits[0], 3), max(r.hits[-1] - 1, 3))


@calculation(
    "precision-at-k", "retrieval", hint="Look only at the top k results. How many are relevant?"
)
@with_story(results, story)
def precision_at_k(dice: Dice, r: mb.Ranking) -> Problem:
    k = cutoff(dice, r)
    name, found, divisor = f"P@{k}", wrong.hits(r, k), given("k", k)
    slips = [
        wrong.recall_instead(r, k),
        wrong.precision_of_whole_list(name, r),
        wrong.over_list_length(name, found, r),
        wrong.cutoff_ignored(name, r, divisor),
        *([wrong.off_by_one(name, r, k, divisor)] if k in r.hits else []),
        *([wrong.misses_not_hits(name, found, divisor)] if 2 * found != k else []),
        slip("hits-over-misses", found / (divisor - found), name),
        wrong.success_instead(r, k),
    ]
    return Problem([f"What is its precision at {k} (P@{k})?"], mb.precision_at(r, k), slips)


@calculation("recall-at-k", "retrieval", hint="Of all that is relevant, how much is in the top k?")
@with_story(results, story)
def recall_at_k(dice: Dice, r: mb.Ranking) -> Problem:
    k = cutoff(dice, r)
    name, found, divisor = f"recall@{k}", wrong.hits(r, k), given("relevant", len(r.judged))
    slips = [
        wrong.precision_instead(r, k),
        wrong.over_retrieved_hits(name, found, r),
        wrong.cutoff_ignored(name, r, divisor),
        wrong.success_instead(r, k),
        wrong.over_list_length(name, found, r),
        *([wrong.off_by_one(name, r, k, divisor)] if k in r.hits else []),
        *([wrong.misses_not_hits(name, found, divisor)] if 2 * found != divisor else []),
        wrong.found_counted_twice(name, found, r),
    ]
    return Problem([f"What is its recall@{k}?"], mb.recall_at(r, k), slips)


@calculation(
    "average-precision",
    "retrieval",
    hint="Take the precision at each hit. A relevant document that is never retrieved adds 0.",
)
@with_story(lambda dice: results(dice, most_hits=4), story)
def average_precision(dice: Dice, r: mb.Ranking) -> Problem:
    key, length = mb.average_precision(r), len(r.grades)
    summed, _ = key.operands
    slips = [
        wrong.ap_over_hits(summed, r),
        wrong.over_list_length("AP", summed, r),
        wrong.one_over_rank(r),
        wrong.precision_instead(r, length),
        wrong.recall_instead(r, length),
        slip("reciprocal-rank-instead", 1 / given("first hit", r.hits[0]), "RR"),
        wrong.found_counted_twice("AP", summed, r),
    ]
    return Problem(["What is its average precision (AP)?"], key, slips)


LOGS = tuple(f"{log2(rank + 1):.3f}" for rank in range(1, 6))


@calculation(
    "ndcg",
    "retrieval",
    hint="Add up grade / log₂(rank + 1). Do the same for the best possible list, and divide.",
)
def ndcg(dice: Dice) -> Problem | None:
    system, items, collection = dice.pick(SEARCHES)
    k = dice.form("rows", (3, 4))
    grades = dice.shuffled([0, *(dice.between(1, 3) for _ in range(k - 1))])
    unseen = dice.between(1, 3)
    if max(*grades, unseen) == min(filter(None, [*grades, unseen])):
        return None  # with one grade only, the gain would play no part
    r = mb.Ranking(grades, [*grades, unseen])
    key = mb.ndcg(r, k)
    name, (dcg, idcg) = key.name, key.operands
    slips = [
        slip("ndcg-not-normalised", dcg, name),
        wrong.no_discount(name, r, k),
        wrong.ideal_from_list(name, dcg, r, k),
        wrong.exponential_gain(name, r, k),
        wrong.ideal_not_discounted(name, dcg, r, k),
        wrong.actual_not_discounted(name, idcg, r, k),
        wrong.ideal_all_top_grade(name, dcg, top=3, k=k),
    ]
    stem: list[Block] = [
        f"{system} returns {k} {items}, graded from 0 (useless) to 3 (perfect). The {collection} "
        f"holds just one more relevant result, of grade {unseen}, which was not retrieved.",
        numbered("rank", {"grade": grades, "log₂(rank + 1)": LOGS[:k]}),
        "Take the grade as the gain, and build the ideal list from everything relevant. "
        f"What is {name}?",
    ]
    return Problem(stem, key, slips)


@calculation(
    "dcg", "retrieval", hint="Divide each grade by log₂(rank + 1), and add.", scale=FINE_AMOUNT
)
def dcg(dice: Dice) -> Problem:
    system, items, _ = dice.pick(SEARCHES)
    k = dice.form("rows", (4, 5))
    grades = dice.shuffled([0, dice.between(2, 3), *(dice.between(0, 3) for _ in range(k - 2))])
    r = mb.Ranking(grades, grades)
    key = mb.dcg(r, k)
    name = key.name
    slips = [
        slip("dcg-no-discount", total(column("grade", r.grades[:k])), name),
        wrong.dcg_over_rank(name, r, k),
        wrong.dcg_multiplied(name, r, k),
        wrong.dcg_of_ideal(name, r, k),
        wrong.dcg_exponential(name, r, k),
        wrong.dcg_binary(name, r, k),
        slip("dcg-averaged", key / given("k", k), "mean gain"),
    ]
    stem: list[Block] = [
        f"{system} returns {k} {items}, graded from 0 (useless) to 3 (perfect).",
        numbered("rank", {"grade": grades, "log₂(rank + 1)": LOGS[:k]}),
        f"Take the grade as the gain. What is {name}?",
    ]
    return Problem(stem, key, slips)


@calculation(
    "mrr",
    "retrieval",
    hint="Each query scores 1 over the rank of its first hit, or 0 with none. Average those.",
)
def mrr(dice: Dice) -> Problem:
    system, items, _ = dice.pick(SEARCHES)
    answered = []
    for _ in range(dice.form("rows", (2, 3, 4))):
        first = dice.pick((1, 1, 2, 2, 3, 4, 5))
        ranks = [first, dice.between(first + 1, 10)][: dice.between(1, 2)]
        answered.append(ranking(ranks, 10, len(ranks) + dice.between(0, 2)))
    rankings = dice.shuffled([*answered, ranking([], 10, dice.between(1, 2))])
    key = mb.mrr(rankings)
    summed, n = key.operands
    slips = [
        slip("mrr-misses-dropped", summed / given("queries with a hit", len(answered)), "MRR"),
        wrong.of_mean_rank(answered),
        wrong.every_hit(answered, n),
        wrong.last_hit(answered, n),
        slip("mrr-not-averaged", summed, "MRR"),
        slip("hit-rate-instead", given("queries with a hit", len(answered)) / n, "hit rate"),
        wrong.top_only(answered, n),
        wrong.rank_plus_one(answered, n),
    ]
    stem: list[Block] = [
        f"{system} returns 10 {items} for each of {len(rankings)} queries.",
        hit_table(rankings),
        "What is its mean reciprocal rank (MRR)?",
    ]
    return Problem(stem, key, slips)
