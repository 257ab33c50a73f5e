"""The first `study` in a terminal, and the placement test."""

from datetime import date, timedelta

import pytest

from metricbook import InputError
from metricdrill.learner.store import Store
from metricdrill.terminal import screen

ASKED = ("Which exam", "When is the exam", "placement test")


def asked(shown):
    return tuple(words in shown for words in ASKED)


def test_it_asks_once_and_again_after_what_it_cannot_read(run):
    shown = run(["study"], ["9", "1", "3/4", "7", "maybe", "n"], terminal=True)
    assert all(asked(shown)) and "track nca-genl" in shown and "exam in 7 days" in shown
    assert Store().setting("exam") == str(date.today() + timedelta(7))
    assert not any(asked(run(["study"], terminal=True)))


def test_everything_can_be_declined(run):
    shown = run(["study"], ["", "", ""], terminal=True)
    assert "track all" in shown and "no exam date" in shown
    assert not any(asked(run(["study"], terminal=True)))


def test_quitting_keeps_what_was_said(run):
    assert "Study plan" not in run(["study"], ["retrieval", "q"], terminal=True)
    assert asked(run(["study"], ["", ""], terminal=True)) == (False, True, True)


def test_a_flag_answers_its_question(run):
    flags = ["--track", "all", "--exam-date", "none", "--no-placement"]
    assert not any(asked(run(["study", *flags], terminal=True) + run(["study"], terminal=True)))


def test_neither_a_pipe_nor_someone_who_has_studied_is_asked(run):
    assert not any(asked(run(["study"], ["s"]) + run(["study"], terminal=True)))
    with pytest.raises(InputError, match="needs a terminal"):
        run(["study", "--placement"])


@pytest.mark.parametrize(("knows", "questions"), [(True, 16), (False, 9)])
def test_placement_shortens_the_plan_of_someone_who_knows(run, monkeypatch, knows, questions):
    shown = []

    def answer(prompt):
        if prompt.startswith("Your answer"):
            return shown[-1].key_letters if knows else "s"
        return "q" if "to start" in prompt else ""

    monkeypatch.setattr(screen, "show_question", shown.append)
    monkeypatch.setattr(screen, "read", answer)
    said = run(["study", "--track", "nca-genl", "--exam-date", "7", "--placement"], terminal=True)
    assert [answer.mode for answer in Store().answers()] == ["placement"] * questions
    assert ("plan skips" in said, "You did well" in said) == (knows, knows)
