"""What holds for every exercise, so that a new one is covered by being there."""

from string import ascii_uppercase

import pytest
from tests.notebooks.workbook import EXERCISES

from metricdrill.exercise import ByHand, Function, Scenario


def every(kind=object):
    chosen = {name: e for name, e in EXERCISES.items() if isinstance(e, kind)}
    return pytest.mark.parametrize("exercise", chosen.values(), ids=chosen)


@every()
def test_a_blank_is_not_attempted_and_hints_come_one_at_a_time(exercise):
    assert exercise.check(...).status == "Not attempted"
    shown = [str(exercise.hint()) for _ in exercise.hints]
    assert shown
    assert sorted(note.partition("** ")[2] for note in shown) == sorted(exercise.hints)


@every(ByHand)
def test_the_decimals_asked_for_pass_and_each_miscalculation_is_named(exercise):
    assert exercise.check(round(exercise.key, exercise.places))
    for feedback, working in exercise.mistakes.items():
        verdict = exercise.check(round(working, exercise.places))
        assert (verdict.status, verdict.feedback) == ("Not yet", feedback)


@every(Function)
def test_the_key_passes_and_each_mistaken_function_is_named(exercise):
    assert len(exercise.cases) >= 3
    assert exercise.check(exercise.key)
    for feedback, mistaken in exercise.mistakes.items():
        verdict = exercise.check(mistaken)
        assert not verdict
        assert verdict.feedback.startswith(feedback)


@every(Scenario)
def test_only_the_right_letters_pass_and_each_option_has_its_reason(exercise):
    options = dict(zip(ascii_uppercase, exercise.options, strict=False))
    assert exercise.check([letter for letter, option in options.items() if option.correct])
    for letter, option in options.items():
        if not option.correct:
            verdict = exercise.check(letter)
            assert not verdict
            assert option.reason in verdict.feedback


def test_titles_are_not_repeated():
    assert len({exercise.title for exercise in EXERCISES.values()}) == len(EXERCISES)
