"""Scenarios for a ranked list."""

from collections.abc import Sequence
from math import log2
from typing import NamedTuple

import metricbook as mb
from metricbook.messages import listed
from metricbook.working import Table

from ...questions.question import Block
from ..dice import Dice
from .stem_tables import numbered, table, yes_or_no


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


class Graded(NamedTuple):
    """A list's grades, from 0 to 3, and that of a relevant result which it lacks, or 0."""

    grades: list[int]
    unseen: int = 0

    def table(self) -> Table:
        logs = (f"{log2(rank + 2):.3f}" for rank in range(len(self.grades)))
        return numbered("rank", {"grade": self.grades, "log₂(rank + 1)": logs})


def graded_story(search: Search, g: Graded) -> str:
    system, items, collection = search
    opening = f"{system} returns {len(g.grades)} {items}, graded from 0 (useless) to 3 (perfect)."
    if not g.unseen:
        return opening
    return (
        f"{opening} The {collection} holds just one more relevant result, of grade {g.unseen}, "
        "which was not retrieved."
    )


def ranking(ranks: Sequence[int], length: int, relevant: int) -> mb.Ranking:
    return mb.Ranking([int(rank in ranks) for rank in range(1, length + 1)], [1] * relevant)


def results(dice: Dice, most_hits: int = 6) -> mb.Ranking:
    """A list with a few hits, where some relevant documents were never retrieved."""
    length = dice.form("rows", (8, 10, 10, 12))
    ranks = dice.sample(range(1, length + 1), dice.between(3, most_hits))
    return ranking(ranks, length, len(ranks) + dice.between(1, 4))


def story(dice: Dice, r: mb.Ranking) -> list[Block]:
    """The list in a scenario: as a table, or by the ranks of its hits."""
    system, items, collection = dice.pick(SEARCHES)
    opening = (
        f"{system} returns {len(r.grades)} {items} for a query. "
        f"In the whole {collection}, {len(r.judged)} {items} are relevant to it."
    )
    if dice.form("layout", ("prose", "table")) == "prose":
        return [f"{opening} The relevant ones in the list are at ranks {listed(r.hits)}."]
    return [opening, numbered("rank", {"relevant": yes_or_no(r.grades)})]


def hit_table(rankings: Sequence[mb.Ranking]) -> Table:
    """A row for each query: where its relevant results are, and how many exist."""
    rows = [
        (query, listed(r.hits) if r.hits else "none", len(r.judged))
        for query, r in enumerate(rankings, 1)
    ]
    return table(("query", "relevant at ranks", "relevant in the collection"), *rows)
