"""After a week of study and two mocks, a third mock is still new. All goes through the commands."""

import itertools
import random
import sys
from datetime import date, timedelta

import pytest

import metricdrill.terminal.mock
import metricdrill.terminal.study  # noqa: F401
from metricdrill.bank.blueprint import tracks
from metricdrill.cli.commands import metricdrill as command
from metricdrill.questions.question import NumericQuestion
from metricdrill.terminal import screen

START = date(2031, 3, 3)


def seen_in_a_third_mock(monkeypatch, track, ability, seed):
    """How many of its verbal stems had been shown before, and how many it has."""
    dice, seeds, shown = random.Random(seed), itertools.count(1000 * seed), []

    class Calendar(date):
        now = START

        @classmethod
        def today(cls):
            return cls.now

    def answer(prompt):
        if not prompt.startswith("Your answer"):
            raise EOFError
        if "this step" in prompt:
            return "s"
        question = shown[-1]
        if dice.random() < ability:
            return question.key_letters or str(question.answer)
        others = [letter for letter in question.lettered if letter not in question.key_letters]
        return "".join(others[: len(question.key_letters)]) or "-999"

    for name, module in list(sys.modules.items()):
        if name.startswith("metricdrill."):
            for attribute, value in (("date", Calendar), ("fresh_seed", seeds.__next__)):
                if hasattr(module, attribute):
                    monkeypatch.setattr(module, attribute, value)
    monkeypatch.setattr(screen, "show_question", shown.append)
    monkeypatch.setattr(screen, "read", answer)
    for day in range(7):
        Calendar.now = START + timedelta(day)
        arguments = ["study", "--track", track, "--exam-date", str(START + timedelta(7))]
        command.main(arguments, standalone_mode=False)
    assert len(shown) > 150
    for _ in range(3):
        before = len(shown)
        command.main(["mock"], standalone_mode=False)
    earlier = {question.stem for question in shown[:before]}
    stems = {
        question.stem for question in shown[before:] if not isinstance(question, NumericQuestion)
    }
    return len(stems & earlier), len(stems)


@pytest.mark.slow
@pytest.mark.parametrize("track", tracks())
def test_at_most_a_tenth_of_a_third_mocks_verbal_stems_have_been_seen(monkeypatch, track):
    seen, stems = seen_in_a_third_mock(monkeypatch, track, ability=0.6, seed=1)
    assert stems >= 15 and seen <= stems / 10
