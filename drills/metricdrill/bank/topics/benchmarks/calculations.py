"""MAP, R-precision, incomplete retrieval, and macro against micro over information needs."""

from typing import Literal

import metricbook as mb
from metricbook.messages import listed
from metricbook.working import column, given, mean, show, step, total
from metricdrill.questions.question import Block

from ...calculation import Problem, calculation, with_setting, with_story
from ...catalogue import slip
from ...dice import Dice
from ..multiclass.slips import one_only
from ..search_stories import SEARCHES, hit_table, ranking, results, story
from ..stem_tables import numbered
from . import slips as wrong


def two_queries(dice: Dice) -> tuple[list[Block], list[mb.Ranking]]:
    system, items, _ = dice.pick(SEARCHES)
    length = dice.form("rows", (5, 6, 8, 10))
    places = [rank for rank in (1, 2, 3, 4, 5, 6, 8, 10) if rank <= length]
    rankings = []
    for missing in dice.shuffled([dice.between(0, 1), dice.between(1, 2)]):
        ranks = dice.sample(places, dice.between(2, 3))
        rankings.append(ranking(ranks, length, len(ranks) + missing))
    opening = f"{system} returns {length} {items} for each of two test queries."
    return [opening, hit_table(rankings)], rankings


@calculation("map", "benchmarks")
@with_setting(two_queries)
def mean_average_precision(dice: Dice, rankings: list[mb.Ranking]) -> Problem:
    """Find each query's AP, over all its relevant documents. Then average the APs."""
    length = len(rankings[0].grades)
    each = [mb.average_precision(r).called(f"AP of query {i}") for i, r in enumerate(rankings, 1)]
    key, size = mb.mean_average_precision(rankings).after(*each), given("list length", length)
    slips, extra_slips = wrong.of_map(key, rankings, size)
    return Problem(["What is its mean average precision (MAP)?"], key, slips, extra_slips)


@calculation("map-from-groups", "benchmarks")
def map_from_groups(dice: Dice) -> Problem:
    """Every query counts the same, so a group counts by its number of queries."""
    system, *_ = dice.pick(SEARCHES)
    n = dice.pick((20, 40, 50, 100))
    few = n * dice.between(2, 8) // 20
    easy, hard = dice.between(80, 100, 10) / 100, dice.between(20, 55, 5) / 100
    queries, ap = column("queries", [few, n - few]), column("AP", [easy, hard])
    key = step("MAP", total(queries * ap, "sum of APs") / given("n", n))
    stem = [
        f"{system} is tested on {n} queries. It has an AP of {easy} on each of {few} easy "
        f"queries, and of {hard} on each of the rest.",
        "What is its MAP?",
    ]
    swapped = column("queries", [n - few, few])
    slips = [
        slip("groups-unweighted", mean(ap), "MAP"),
        slip("weights-swapped", total(swapped * ap) / total(swapped), "MAP"),
        slip("map-not-averaged", key.operands[0], "MAP"),
    ]
    size, easy_sum = given("n", n), given("easy queries", few) * given("easy AP", easy)
    hard_ap = given("other AP", hard)
    extra_slips = [
        slip("map-rest-is-all", (easy_sum + size * hard_ap) / size, "MAP"),
        slip("map-group-left-out", easy_sum / size, "MAP"),
        slip("map-group-left-out", given("other queries", n - few) * hard_ap / size, "MAP"),
        slip("averaged-twice", key / given("groups", 2), "mean"),
        slip("map-group-as-one-query", total(ap) / size, "MAP"),
        slip("map-median", hard_ap, "MAP"),
    ]
    reason = f"MAP is {show(key)}, although {n - few} of the {n} queries score less than that."
    return Problem(stem, key.reads(reason), slips, extra_slips)


@calculation("r-precision", "benchmarks")
@with_story(lambda dice: results(dice, most_hits=5), story)
def r_precision(dice: Dice, r: mb.Ranking) -> Problem | None:
    """R is the number of relevant documents that exist. Take the precision at that rank."""
    if not r.hits[0] <= len(r.judged) < r.hits[-1]:
        return None  # rank R should have a hit on either side
    key = mb.r_precision(r)
    slips, extra_slips = wrong.of_r_precision(key, r)
    return Problem(["What is its R-precision?"], key, slips, extra_slips)


@calculation("ap-unretrieved", "benchmarks")
def ap_unretrieved(dice: Dice) -> Problem:
    """Add the precisions at the hits. Each relevant document that was not retrieved adds 0, but
    still counts.
    """
    system, items, _ = dice.pick(SEARCHES)
    ranks = [dice.between(1, 2), *sorted(dice.sample(range(3, 11), dice.form("rows", (2, 3))))]
    missing = dice.between(2, 7)
    r = ranking(ranks, 10, len(ranks) + missing)
    key = mb.average_precision(r)
    stem = [
        f"{system} returns 10 {items} for a benchmark query, with relevant ones at ranks "
        f"{listed(ranks)}. There are {missing} more relevant {items}, which it did not "
        "return.",
        "What is its average precision (AP)?",
    ]
    slips, extra_slips = wrong.of_ap_unretrieved(key, r)
    return Problem(stem, key, slips, extra_slips)


def over_needs(dice: Dice, average: Literal["macro", "micro"]) -> Problem:
    """A few narrow needs that go well, and a broad one that does not."""
    system, items, _ = dice.pick(SEARCHES)
    needs = []
    for size in dice.sample((2, 4, 4, 5, 5, 10), dice.form("rows", (2, 3))):
        needs.append((dice.between((size + 1) // 2, size), size))
    size = dice.pick((40, 50, 80, 100))
    needs = dice.shuffled([*needs, (size * dice.between(1, 4) // 10, size)])
    found, sizes = zip(*needs, strict=True)
    others = [hits * dice.pick((1, 1, 2, 2, 4)) for hits in found]
    asks_recall = dice.form("metric", (True, True, False))
    relevant, retrieved = (sizes, others) if asks_recall else (others, sizes)
    groups = [
        mb.Confusion(tp=tp, fp=shown - tp, fn=wanted - tp)
        for tp, wanted, shown in zip(found, relevant, retrieved, strict=True)
    ]
    key = (mb.recall if asks_recall else mb.precision)(groups, average=average)
    rows = {"relevant": relevant, "retrieved": retrieved, "relevant and retrieved": found}
    hits = column("TP", found)
    right = column("relevant" if asks_recall else "retrieved", sizes)
    other = column("retrieved" if asks_recall else "relevant", others)
    name, pooled = key.name, average == "micro"

    def over(totals: mb.Working, pool: bool = pooled) -> mb.Working:
        return total(hits) / total(totals) if pool else mean(hits / totals)

    slips = [
        slip("macro-not-micro" if pooled else "micro-not-macro", over(right, not pooled), name),
        slip("needs-wrong-denominator", over(other), name),
    ]
    if not pooled:
        slips.append(slip("scores-not-averaged", total(hits / right), name))
    extra_slips = [
        slip("needs-both-swapped", over(other, not pooled), name),
        slip("needs-both-totals", over(right + other), name),
        slip("needs-either-total", over(right + other - hits), name),
        slip("averaged-twice", over(right, pool=True) / given("needs", len(needs)), name),
        *one_only("one-need-only", name, hits / right),
    ]
    stem: list[Block] = [
        f"{system} is tested on {len(needs)} information needs. The table counts {items}.",
        numbered("need", rows),
        f"What is its {key.name} over these needs?",
    ]
    return Problem(stem, key, slips, extra_slips)


@calculation("macro-over-needs", "benchmarks")
def macro_over_needs(dice: Dice) -> Problem:
    """Score each need by itself, then take the plain mean."""
    return over_needs(dice, "macro")


@calculation("micro-over-needs", "benchmarks")
def micro_over_needs(dice: Dice) -> Problem:
    """Add up the counts over all needs, then divide once."""
    return over_needs(dice, "micro")
