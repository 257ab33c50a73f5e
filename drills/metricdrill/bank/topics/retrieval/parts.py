"""Questions in parts, each from one ranked list."""

import metricbook as mb
from metricbook.working import column, given, step, total
from metricdrill.questions.scales import FINE_AMOUNT

from ...catalogue import slip
from ...dice import Dice
from ...parts import Part, Scene, in_parts
from ..search_stories import SEARCHES, Graded, graded_story, ranking, story
from . import slips as wrong


def _precision_at(r: mb.Ranking, k: int) -> Part:
    name, found, divisor = f"P@{k}", wrong.hits(r, k), given("k", k)
    extra_slips = [
        wrong.off_by_one(name, r, k, divisor),
        wrong.cutoff_ignored(name, r, divisor),
        wrong.over_list_length(name, found, r),
        wrong.misses_not_hits(name, found, divisor),
    ]
    ask = f"What is its precision at {k} (P@{k})?"
    return Part(ask, mb.precision_at(r, k), [wrong.recall_instead(r, k)], extra_slips)


@in_parts("average-precision-in-parts", "retrieval")
def average_precision_in_parts(dice: Dice) -> Scene | None:
    """Take the precision at each hit. Add them, and divide by all the relevant documents."""
    length = dice.form("rows", (8, 10))
    r = ranking(dice.sample(range(1, length + 1), 3), length, dice.between(4, 6))
    if r.hits[1] == 2:
        return None  # a precision of 1 asks nothing
    first, *asked = (_precision_at(r, rank) for rank in r.hits)
    summed = first.key + asked[0].key + asked[1].key
    key = step("AP", summed / given("relevant", len(r.judged)))
    reason = "AP adds the precision at each hit. A relevant document that is not retrieved adds 0."
    slips = [wrong.ap_over_hits(summed, r), wrong.over_list_length("AP", summed, r)]
    extra_slips = [wrong.one_over_rank(r), wrong.found_counted_twice("AP", summed, r)]
    average = Part("What is its average precision (AP)?", key.reads(reason), slips, extra_slips)
    return Scene(story(dice, r), [*asked, average])


@in_parts("ndcg-in-parts", "retrieval")
def ndcg_in_parts(dice: Dice) -> Scene:
    """Add up grade / log₂(rank + 1). Do the same for the best possible list, and divide."""
    search = dice.pick(SEARCHES)
    k, unseen = dice.form("rows", (3, 4)), dice.between(1, 3)
    grades = dice.shuffled([0, dice.between(2, 3), *(dice.between(1, 3) for _ in range(k - 2))])
    r = mb.Ranking(grades, [*grades, unseen])
    key = mb.ndcg(r, k)
    dcg, idcg = key.operands
    g = Graded(grades, unseen)
    rule = "Take the grade as the gain, and build the ideal list from everything relevant."
    stem = f"{graded_story(search, g)} {rule}", g.table()
    actual = Part(
        f"What is {dcg.name}?",
        mb.dcg(r, k),
        [slip("dcg-no-discount", total(column("grade", grades), dcg.name))],
        [way(dcg.name, r, k) for way in (wrong.dcg_over_rank, wrong.dcg_exponential)],
        FINE_AMOUNT,
    )
    ideal = Part(
        f"What is the DCG of the ideal list, {idcg.name}?",
        idcg.reads(f"The ideal list has the {k} highest grades that exist, best first."),
        [
            slip("ndcg-ideal-from-list", wrong.discounted(idcg.name, sorted(grades, reverse=True))),
            slip("ndcg-ideal-not-discounted", total(column("grade", r.judged[:k]), idcg.name)),
        ],
        [slip("ndcg-ideal-all-top-grade", wrong.discounted(idcg.name, [3] * k))],
        FINE_AMOUNT,
    )
    slips = [slip("ndcg-not-normalised", dcg, key.name)]
    extra_slips = [wrong.ideal_from_list(key.name, dcg, r, k), wrong.no_discount(key.name, r, k)]
    return Scene(stem, [actual, ideal, Part(f"What is {key.name}?", key, slips, extra_slips)])
