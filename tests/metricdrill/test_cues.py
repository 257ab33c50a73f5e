"""No guesser that skips the thinking does much better than chance."""

from collections import Counter, defaultdict

import pytest
from tests.metricdrill.guessers import NUMERIC, SIZE_RANKS, edge

from metricdrill import bank

SOURCES = bank.templates(typed=True)
WITH_OPTIONS = [source.id for source in SOURCES if not source.typed_only]


@pytest.fixture(scope="module")
def by_template():
    """10,000 numeric questions, shared equally between the templates that offer options."""
    drawn = defaultdict(list)
    for source in SOURCES:
        for seed in range(0 if source.typed_only else -(-10_000 // len(WITH_OPTIONS))):
            drawn[source.id].append(bank.ask(source, seed))
    return drawn


@pytest.mark.parametrize("guesser", NUMERIC)
def test_no_guesser_gains_five_points(by_template, guesser):
    questions = [q for drawn in by_template.values() for q in drawn if q.options]
    assert edge(NUMERIC[guesser], questions) <= 5


@pytest.mark.parametrize("name", WITH_OPTIONS)
def test_no_size_rank_gains_fifteen_points_on_one_template(by_template, name):
    questions = [question for question in by_template[name] if question.options]
    assert len(questions) > 0.9 * len(by_template[name]), "add mistakes, or set typed_only"
    assert max(edge(guesser, questions) for guesser in SIZE_RANKS.values()) <= 15


@pytest.mark.parametrize("seed", range(5))
def test_a_draw_spreads_its_few_verbal_keys_over_the_letters(seed):
    drawn = bank.draw(700, seed=seed)
    verbal = [q for q in drawn if q.kind == "choice" and q.working is None]
    chance = sum(1 / len(question.options) for question in verbal)
    assert len(verbal) > 200
    assert (max(Counter(q.key_letters for q in verbal).values()) - chance) / len(verbal) <= 0.05


def test_a_leak_would_be_caught(by_template):
    smallest = SIZE_RANKS["size rank 1"]
    drawn = [q for q in by_template["f1"] if q.options]
    leaky = [q for q in drawn if q.answer == min(option.value for option in q.options)]
    assert edge(smallest, leaky) == 75
