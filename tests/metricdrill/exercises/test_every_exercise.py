"""What holds for every exercise, so that a new one is covered by being there."""

from string import ascii_uppercase

import pytest
from tests.notebooks.workbook import EXERCISES

from metricdrill.exercises.exercise import ByHand, Function, Scenario
from metricdrill.questions.steps.derive import steps


def every(kind=object):
    chosen = {name: e for name, e in EXERCISES.items() if isinstance(e, kind)}
    return pytest.mark.parametrize("exercise", chosen.values(), ids=chosen)


@every()
def test_a_blank_is_not_attempted_and_hints_come_one_at_a_time(exercise):
    assert exercise.check(...).status == "Not attempted"
    shown = [str(exercise.hint()) for _ in exercise.hints]
    assert shown
    assert sorted(note.partition("** ")[2] for note in shown) == sorted(exercise.hints)


@pytest.mark.slow
@every(ByHand)
def test_the_rounded_key_passes_and_no_tolerance_covers_a_mistake(exercise):
    assert exercise.check(round(exercise.key, exercise.places))
    for mistake, working in exercise.question.slips:
        for answer in (working, round(working, exercise.places)):
            checked = exercise.check(answer)
            assert (checked.status, checked.mistake) == ("Not yet", mistake)
            assert checked.feedback == mistake.feedback


@pytest.mark.slow
@every(Function)
def test_the_key_passes_and_each_mistaken_function_is_named(exercise):
    assert len(exercise.cases) >= 3
    assert exercise.check(exercise.key)
    for id, mistaken in exercise.mistakes.items():
        checked = exercise.check(mistaken)
        assert not checked
        assert checked.mistake.id == id
        assert checked.feedback.startswith(checked.mistake.feedback)


@pytest.mark.slow
@every()
def test_no_natural_answer_raises(exercise):
    for answer in [("A", "C"), (3, 0), (1, 2, 3), ("25%",), ([1, 2],), (None, None)]:
        assert exercise.check(*answer).feedback


@every(Scenario)
def test_only_the_right_letters_pass_and_each_option_has_its_reason(exercise):
    options = dict(zip(ascii_uppercase, exercise.options, strict=False))
    assert exercise.check([letter for letter, option in options.items() if option.correct])
    for letter, option in options.items():
        if not option.correct:
            verdict = exercise.check(letter)
            assert not verdict
            assert option.feedback in verdict.feedback


def test_titles_are_not_repeated():
    assert len({exercise.title for exercise in EXERCISES.values()}) == len(EXERCISES)


@pytest.mark.slow
@every(ByHand)
def test_its_steps_lead_to_the_key(exercise):
    panel = exercise.steps()
    assert not set("`*$") & set(exercise.hints[0])  # the panel shows it as plain text
    for step in steps(exercise.question):
        numbers = step.answer if step.labels else [step.answer]
        panel.entry.value = " ".join(f"{number:.6f}" for number in numbers)
        panel.button.click()
    assert "Every step is right" in str(panel.feedback.outputs)
