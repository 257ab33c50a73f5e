"""A by-hand exercise, step by step. The errors of `first_number` are −1, 2 and −6."""

from tests.metricdrill.notebook.test_widget import shown, typed

from metricdrill.exercises.start import first_judgment, first_number
from metricdrill.learner.store import Store


def solved():
    return any(attempt.correct for attempt in Store().attempts())


def test_a_wrong_step_is_found_and_the_exercise_is_not_solved_alone():
    panel = first_number.steps()
    assert "Example" not in panel.buttons
    for line in ("w", "h", "-1 2 -6", "1 2 6", "8"):
        typed(panel, line)
    assert shown(panel.feedback).startswith("You typed 8. **✗ Not quite.**")
    for line in ("9", "3"):
        typed(panel, line)
    assert "The first wrong step was" in shown(panel.feedback)
    checked = first_number.check(3)
    assert checked and "step by step" in checked.text
    assert (solved(), Store().answers(), Store().wrong_steps()) == (False, [], [])


def test_only_opening_the_steps_costs_nothing_and_nor_does_a_walk_afterwards():
    panel = first_number.steps()
    assert first_number.check(3) and solved()
    panel.buttons["Show this step"].click()
    assert "step by step" not in first_number.check(3).text


def test_the_still_lists_the_steps_without_their_answers():
    still = first_number.steps()._repr_mimebundle_()["text/markdown"]
    assert "Three journeys" in still and "\n2. Take the size of each error" in still
    assert "9" not in still


def test_a_judgment_has_no_steps():
    assert "hint()" in first_judgment.steps().text
