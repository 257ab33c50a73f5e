from random import Random

import pytest

import metricbook as mb
from metricbook.chapters import TOPICS
from metricbook.examples import STRICT
from metricdrill import bank, draw, rebuild
from metricdrill.bank.calculation import Problem, calculation
from metricdrill.bank.dice import Dice
from metricdrill.bank.topics.classification import slips as wrong
from metricdrill.bank.verbal import Variant, VerbalSkill
from metricdrill.questions.question import NumericQuestion, Option


def test_dice_use_only_the_stream_that_python_promises():
    stream = Random("7")
    assert Dice(7).between(0, 999) == int(stream.random() * 1000) == Dice("7").between(0, 999)


@pytest.mark.parametrize("typed", [False, True])
def test_an_id_alone_rebuilds_its_question(typed):
    for question in draw(40, seed=1, typed=typed):
        assert rebuild(question.id).as_json() == question.as_json()


def test_named_skills_are_the_only_ones_drawn():
    drawn = draw(8, seed=1, skills=["MAE", "f1"])
    assert sorted(question.skill for question in drawn) == ["f1"] * 4 + ["mae"] * 4


def test_a_skill_joins_a_topic():
    losses = {source.id for source in bank.skills("losses") if source.form == "plain"}
    drawn = draw(len(losses) + 1, "losses", seed=1, skills=["f1"])
    assert {question.skill for question in drawn} == losses | {"f1"}


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"skills": ["rsme"]}, "Did you mean rmse"),
        ({"skills": ["negative-r2"], "typed": True}, "no number to type"),
    ],
)
def test_skills_that_cannot_be_drawn_are_refused(asked, cause):
    with pytest.raises(mb.InputError, match=cause):
        draw(3, **asked)


def test_a_run_uses_every_skill_before_any_twice():
    count = sum(skill.form == "plain" for skill in bank.skills())
    assert len({question.skill for question in draw(count, seed=2)}) == count


def test_no_question_comes_twice():
    assert len({q.stem for q in draw(300, "retrieval", seed=3, typed=True)}) == 300


def test_a_run_ends_when_its_topics_have_nothing_new(monkeypatch):
    options = (Option("yes", True, "So."), Option("no", False, "Not so."))
    concept = VerbalSkill(
        id="two", topic="losses", hint="hint", scenarios=tuple(Variant((s,), options) for s in "ab")
    )
    for module in (bank, bank.index):
        monkeypatch.setattr(module, "skills_of", lambda topic: [concept] * (topic == "losses"))
    assert sorted(question.stem_text for question in draw(9, seed=1)) == ["a", "b"]
    with pytest.raises(mb.InputError, match="no numeric questions"):
        draw(1, "losses", typed=True)


def test_mistakes_that_cannot_hide_the_key_give_a_typed_question():
    @calculation("lopsided", "classification")
    def lopsided(dice):
        return Problem(["F1?"], mb.f1(STRICT), [wrong.recall_instead(STRICT)])

    question = bank.ask(lopsided, 1)
    assert (question.kind, question.stem_text) == ("number", "F1? Give at least 2 decimal places.")


@pytest.mark.parametrize("seed", range(5))
def test_arithmetic_and_words_take_turns(seed):
    questions = draw(6, "classification", seed=seed)
    assert sum(isinstance(question, NumericQuestion) for question in questions) == 3


@pytest.mark.parametrize("seed", range(5))
def test_topics_take_turns(seed):
    topics = [question.topic for question in draw(3 * len(TOPICS), seed=seed)]
    assert sorted(topics) == sorted([*TOPICS] * 3)


def test_a_long_run_asks_each_scenario_once():
    concepts = [source for source in bank.skills("choosing") if not source.numeric]
    stems = [q.stem for q in draw(500, "choosing", seed=4) if not isinstance(q, NumericQuestion)]
    assert sorted(stems) == sorted(v.stem for concept in concepts for v in concept.variants)
