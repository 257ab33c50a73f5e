from random import Random

import pytest

import metricbook as mb
from metricbook.examples import STRICT
from metricdrill import bank, draw, rebuild
from metricdrill.concept import Concept, Variant
from metricdrill.dice import Dice
from metricdrill.mistakes import classification as wrong
from metricdrill.mistakes import define
from metricdrill.question import Option
from metricdrill.template import Problem, template


def test_dice_use_only_the_stream_that_python_promises():
    stream = Random("7")
    assert Dice(7).between(0, 999) == int(stream.random() * 1000) == Dice("7").between(0, 999)


@pytest.mark.parametrize("typed", [False, True])
def test_an_id_alone_rebuilds_its_question(typed):
    for question in draw(40, seed=1, typed=typed):
        assert rebuild(question.id).as_json() == question.as_json()


def test_a_run_uses_every_template_before_any_twice():
    count = len(bank.templates())
    assert len({question.template for question in draw(count, seed=2)}) == count


def test_no_question_comes_twice():
    assert len({q.stem for q in draw(300, "retrieval", seed=3, typed=True)}) == 300


def test_a_run_ends_when_its_topics_have_nothing_new(monkeypatch):
    options = (Option("yes", True, "So."), Option("no", False, "Not so."))
    concept = Concept("two", "losses", "hint", tuple(Variant((s,), options) for s in "ab"))
    monkeypatch.setattr(bank, "templates_of", lambda topic: (concept,) * (topic == "losses"))
    assert sorted(question.stem_text for question in draw(9, seed=1)) == ["a", "b"]
    with pytest.raises(mb.InputError, match="no numeric questions"):
        draw(1, "losses", typed=True)


def test_mistakes_that_cannot_hide_the_key_give_a_typed_question():
    @template("lopsided", "classification", hint="")
    def lopsided(dice):
        return Problem(["F1?"], mb.f1(STRICT), [wrong.recall_instead(STRICT)])

    question = bank.ask(lopsided, 1)
    assert (question.kind, question.stem_text) == ("number", "F1? Give at least 2 decimal places.")


def test_a_mistake_is_defined_once():
    with pytest.raises(ValueError, match="defined twice"):
        define("f1-arithmetic-mean", "classification", "Other words.")
