"""P@k, recall@k, AP, MRR, DCG and nDCG, from ranked lists."""

import metricbook as mb
from metricdrill.questions.question import Block
from metricdrill.questions.scales import FINE_AMOUNT

from ...calculation import Problem, calculation, with_setting, with_story
from ...dice import Dice
from ..search_stories import SEARCHES, Graded, graded_story, hit_table, ranking, results, story
from . import slips as wrong


def cutoff(dice: Dice, r: mb.Ranking) -> int:
    """A k of at least 3, with a hit inside it and, where the list allows, one beyond it."""
    return dice.between(max(r.hits[0], 3), max(r.hits[-1] - 1, 3))


@calculation("precision-at-k", "retrieval")
@with_story(results, story)
def precision_at_k(dice: Dice, r: mb.Ranking) -> Problem:
    """Look only at the top k results. How many are relevant?"""
    k = cutoff(dice, r)
    slips = wrong.of_precision_at(r, k)
    return Problem([f"What is its precision at {k} (P@{k})?"], mb.precision_at(r, k), slips)


@calculation("recall-at-k", "retrieval")
@with_story(results, story)
def recall_at_k(dice: Dice, r: mb.Ranking) -> Problem:
    """Of all that is relevant, how much is in the top k?"""
    k = cutoff(dice, r)
    return Problem([f"What is its recall@{k}?"], mb.recall_at(r, k), wrong.of_recall_at(r, k))


@calculation("average-precision", "retrieval")
@with_story(lambda dice: results(dice, most_hits=4), story)
def average_precision(dice: Dice, r: mb.Ranking) -> Problem:
    """Take the precision at each hit. A relevant document that is never retrieved adds 0."""
    key = mb.average_precision(r)
    return Problem(["What is its average precision (AP)?"], key, wrong.of_average_precision(key, r))


def graded_with_a_miss(dice: Dice) -> tuple[list[Block], Graded]:
    search, k = dice.pick(SEARCHES), dice.form("rows", (3, 4))
    grades = dice.shuffled([0, *(dice.between(1, 3) for _ in range(k - 1))])
    g = Graded(grades, dice.between(1, 3))
    return [graded_story(search, g), g.table()], g


@calculation("ndcg", "retrieval")
@with_setting(graded_with_a_miss)
def ndcg(dice: Dice, g: Graded) -> Problem | None:
    """Add up grade / log₂(rank + 1). Do the same for the best possible list, and divide."""
    k, judged = len(g.grades), [*g.grades, g.unseen]
    if len({*judged} - {0}) < 2:
        return None  # with one grade only, the gain would play no part
    key = mb.ndcg(r := mb.Ranking(g.grades, judged), k)
    ask = "Take the grade as the gain, and build the ideal list from everything relevant."
    return Problem([f"{ask} What is {key.name}?"], key, wrong.of_ndcg(key, r, k, top=3))


def graded(dice: Dice) -> tuple[list[Block], Graded]:
    search, k = dice.pick(SEARCHES), dice.form("rows", (4, 5))
    grades = dice.shuffled([0, dice.between(2, 3), *(dice.between(0, 3) for _ in range(k - 2))])
    g = Graded(grades)
    return [graded_story(search, g), g.table()], g


@calculation("dcg", "retrieval", scale=FINE_AMOUNT)
@with_setting(graded)
def dcg(dice: Dice, g: Graded) -> Problem:
    """Divide each grade by log₂(rank + 1), and add."""
    k, r = len(g.grades), mb.Ranking(g.grades, g.grades)
    key = mb.dcg(r, k)
    ask = f"Take the grade as the gain. What is {key.name}?"
    return Problem([ask], key, wrong.of_dcg(key, r, k))


def queries(dice: Dice) -> tuple[list[Block], list[mb.Ranking]]:
    system, items, _ = dice.pick(SEARCHES)
    answered = []
    for _ in range(dice.form("rows", (2, 3, 4))):
        first = dice.pick((1, 1, 2, 2, 3, 4, 5))
        ranks = [first, dice.between(first + 1, 10)][: dice.between(1, 2)]
        answered.append(ranking(ranks, 10, len(ranks) + dice.between(0, 2)))
    rankings = dice.shuffled([*answered, ranking([], 10, dice.between(1, 2))])
    opening = f"{system} returns 10 {items} for each of {len(rankings)} queries."
    return [opening, hit_table(rankings)], rankings


@calculation("mrr", "retrieval")
@with_setting(queries)
def mrr(dice: Dice, rankings: list[mb.Ranking]) -> Problem:
    """Each query scores 1 over the rank of its first hit, or 0 with none. Average those."""
    key = mb.mrr(rankings)
    slips = wrong.of_mrr(key, [r for r in rankings if r.hits])
    if all(r.hits for r in rankings):  # then there is no miss to drop
        slips = slips[1:]
    return Problem(["What is its mean reciprocal rank (MRR)?"], key, slips)
