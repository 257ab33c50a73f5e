"""Scenarios for a ranked list."""

from collections.abc import Sequence
from typing import NamedTuple

import metricbook as mb
from metricbook.working import Table

from ..dice import Dice
from ..question import Block
from .printing import listed, numbered, table, yes_or_no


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
    return [f"{opening} {in_all}", numbered("rank", {"relevant": yes_or_no(r.grades)})], r


def hit_table(rankings: Sequence[mb.Ranking]) -> Table:
    """A row for each query: where its relevant results are, and how many exist."""
    rows = [
        (query, listed(r.hits) if r.hits else "none", len(r.judged))
        for query, r in enumerate(rankings, 1)
    ]
    return table(("query", "relevant at ranks", "relevant in the collection"), *rows)
