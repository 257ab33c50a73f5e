"""No guesser that skips the thinking does much better than chance."""

from collections import Counter
from functools import cache

import pytest

from metricdrill import bank, draw
from metricdrill.bank.own.guessers import NUMERIC, SIZE_RANKS, edge
from metricdrill.questions.question import NumericQuestion

SKILLS = {skill.id: skill for skill in bank.skills(typed=True) if skill.form == "plain"}


@cache
def drawn(name):
    """One skill's equal share of 10,000 questions."""
    return [bank.ask(SKILLS[name], seed) for seed in range(-(-10_000 // len(SKILLS)))]


@pytest.mark.slow
@pytest.mark.parametrize("guesser", NUMERIC)
def test_no_guesser_gains_five_points_or_loses_eight(guesser):
    questions = [q for name in SKILLS for q in drawn(name) if q.options]
    assert -8 <= edge(NUMERIC[guesser], questions) <= 5


@pytest.mark.slow
@pytest.mark.parametrize("name", SKILLS)
def test_every_skill_has_options_that_do_not_give_its_key_away(name):
    questions = [question for question in drawn(name) if question.options]
    assert len(questions) >= 0.99 * len(drawn(name)), "add mistakes on both sides of the key"
    assert max(edge(guesser, questions) for guesser in SIZE_RANKS.values()) <= 15
    assert [cue for cue, guesser in NUMERIC.items() if edge(guesser, questions) > 25] == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_a_draw_spreads_its_few_verbal_keys_over_the_letters(seed):
    questions = draw(700, seed=seed)
    verbal = [q for q in questions if q.kind == "choice" and not isinstance(q, NumericQuestion)]
    chance = sum(1 / len(question.options) for question in verbal)
    assert len(verbal) > 200
    assert (max(Counter(q.key_letters for q in verbal).values()) - chance) / len(verbal) <= 0.05


def test_a_leak_would_be_caught():
    smallest = SIZE_RANKS["size rank 1"]
    leaky = [q for q in drawn("f1") if q.answer == min(option.value for option in q.options)]
    assert edge(smallest, leaky) == 75
