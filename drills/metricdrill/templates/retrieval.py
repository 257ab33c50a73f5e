"""P@k, recall@k, AP and nDCG, from one ranked list."""

from collections.abc import Iterable
from typing import NamedTuple

import metricbook as mb
from metricbook.working import Table, given, log2

from ..dice import Dice
from ..mistakes import retrieval as wrong
from ..question import Block
from ..template import Problem, template


class Search(NamedTuple):
    system: str
    items: str
    collection: str


SEARCHES = (
    Search("A RAG retriever", "passages", "knowledge base"),
    Search("A prior-art search", "patents", "register"),
    Search("A legal search engine", "cases", "archive"),
    Search("A shop's search box", "products", "catalogue"),
    Search("A help centre's search", "articles", "site"),
    Search("A code search tool", "files", "repository"),
    Search("A medical literature search", "studies", "database"),
    Search("An image search", "photos", "library"),
    Search("A job board", "adverts", "index"),
)


def listed(numbers: Iterable[object]) -> str:
    """1, 4 and 8."""
    *most, last = map(str, numbers)
    return f"{', '.join(most)} and {last}" if most else last


def results(dice: Dice, most_hits: int = 6) -> tuple[list[Block], mb.Ranking]:
    """A list with a few hits, where some relevant documents were never retrieved."""
    system, items, collection = dice.pick(SEARCHES)
    length = dice.pick((8, 10, 10, 12))
    ranks = sorted(dice.sample(range(1, length + 1), dice.between(3, most_hits)))
    relevant = len(ranks) + dice.between(1, 4)
    r = mb.Ranking([int(rank in ranks) for rank in range(1, length + 1)], [1] * relevant)
    opening = f"{system} returns {length} {items} for a query."
    in_all = f"In the whole {collection}, {relevant} {items} are relevant to it."
    if dice.chance(0.5):
        return [
            f"{opening} {in_all} The relevant ones in the list are at ranks {listed(ranks)}."
        ], r
    marks = ("relevant", *("yes" if grade else "no" for grade in r.grades))
    return [f"{opening} {in_all}", Table(("rank", *map(str, range(1, length + 1))), (marks,))], r


def cutoff(dice: Dice, r: mb.Ranking) -> int:
    """A k of at least 3, with a hit inside it and, where the list allows, one beyond it."""
    return dice.between(max(r.hits[0], 3), max(r.hits[-1] - 1, 3))


@template("precision-at-k", "retrieval", hint="Cover up everything below rank k, and count.")
def precision_at_k(dice: Dice) -> Problem:
    stem, r = results(dice)
    k = cutoff(dice, r)
    name, found, divisor = f"P@{k}", wrong.hits(r, k), given("k", k)
    slips = [
        wrong.recall_instead(r, k),
        wrong.precision_of_whole_list(name, r),
        wrong.over_list_length(name, found, r),
        wrong.cutoff_ignored(name, r, divisor),
        *([wrong.off_by_one(name, r, k, divisor)] if k in r.hits else []),
        *([wrong.misses_not_hits(name, found, divisor)] if 2 * found != k else []),
        wrong.hits_over_misses(name, found, divisor),
        wrong.success_instead(r, k),
    ]
    return Problem([*stem, f"What is its precision at {k} (P@{k})?"], mb.precision_at(r, k), slips)


@template("recall-at-k", "retrieval", hint="Of all that is relevant, how much is in the top k?")
def recall_at_k(dice: Dice) -> Problem:
    stem, r = results(dice)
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
    return Problem([*stem, f"What is its recall@{k}?"], mb.recall_at(r, k), slips)


@template(
    "average-precision",
    "retrieval",
    hint="Take the precision at each hit. A relevant document that is never retrieved adds 0.",
)
def average_precision(dice: Dice) -> Problem:
    stem, r = results(dice, most_hits=4)
    key, length = mb.average_precision(r), len(r.grades)
    summed, _ = key.operands
    slips = [
        wrong.ap_over_hits(summed, r),
        wrong.over_list_length("AP", summed, r),
        wrong.one_over_rank(r),
        wrong.precision_instead(r, length),
        wrong.recall_instead(r, length),
        wrong.reciprocal_rank_instead(r),
        wrong.found_counted_twice("AP", summed, r),
    ]
    return Problem([*stem, "What is its average precision (AP)?"], key, slips)


LOGS = tuple(f"{log2(rank + 1):.3f}" for rank in range(1, 5))


@template(
    "ndcg",
    "retrieval",
    hint="Add up grade / log₂(rank + 1). Do the same for the best possible list, and divide.",
)
def ndcg(dice: Dice) -> Problem | None:
    system, items, collection = dice.pick(SEARCHES)
    k = dice.between(3, 4)
    grades = dice.shuffled([0, *(dice.between(1, 3) for _ in range(k - 1))])
    unseen = dice.between(1, 3)
    if max(*grades, unseen) == min(filter(None, [*grades, unseen])):
        return None  # with one grade only, the gain would play no part
    r = mb.Ranking(grades, [*grades, unseen])
    key = mb.ndcg(r, k)
    name, (dcg, idcg) = key.name, key.operands
    slips = [
        wrong.not_normalised(name, dcg),
        wrong.no_discount(name, r, k),
        wrong.ideal_from_list(name, dcg, r, k),
        wrong.exponential_gain(name, r, k),
        wrong.ideal_not_discounted(name, dcg, r, k),
        wrong.actual_not_discounted(name, idcg, r, k),
        wrong.ideal_all_top_grade(name, dcg, r, k),
    ]
    rows = (("grade", *map(str, grades)), ("log₂(rank + 1)", *LOGS[:k]))
    stem: list[Block] = [
        f"{system} returns {k} {items}, graded from 0 (useless) to 3 (perfect). The {collection} "
        f"holds just one more relevant result, of grade {unseen}, which was not retrieved.",
        Table(("rank", *map(str, range(1, k + 1))), rows),
        "Take the grade as the gain, and build the ideal list from everything relevant. "
        f"What is {name}?",
    ]
    return Problem(stem, key, slips)
