import math
from dataclasses import replace

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import metricbook as mb
from metricdrill.exercises import start
from metricdrill.exercises.benchmarks import three_of_eight
from metricdrill.exercises.confusion import fraud_precision, is_it_useful, write_f1
from metricdrill.exercises.exercise import Scenario, option
from metricdrill.exercises.guardrails import write_gate
from metricdrill.exercises.quoting import watch_cells
from metricdrill.exercises.regression import delivery_rmse, sales_r2
from metricdrill.exercises.start import first_number
from metricdrill.learner.store import Store


@pytest.mark.parametrize("answer", [0.3, 18 / 60, "18/60", "30%", "0,3", 30, np.float32(0.3)])
def test_a_number_is_read_however_it_is_typed(answer):
    assert fraud_precision.check(answer)


@pytest.mark.parametrize("answer", ["lots", [0.3, 0.4], math.nan, "1/0", len, True, "9" * 999])
def test_an_unreadable_number_is_not_marked(answer):
    assert fraud_precision.check(answer).status == "Not marked"


def test_an_unknown_mistake_is_called_unknown():
    said = fraud_precision.check(0.11).text
    assert said.startswith("**✗ Not quite.** No known mistake")
    assert "`ex.fraud_precision.steps()`" in said


@pytest.mark.parametrize("answer", [1.67, -1.67])
def test_a_known_mistake_is_shown_as_in_the_quiz_but_without_the_key(answer):
    checked = first_number.check(answer)
    assert checked.mistake.id == "errors-cancel"
    assert checked.text.startswith("**✗ Not quite.**")
    assert "Mistake: Signs kept" in checked.text and "*yours*" in checked.text
    assert "answer is" not in checked.text and "*right*" not in checked.text


@pytest.mark.parametrize(
    ("exercise", "answer", "mistake", "key"),
    [
        (fraud_precision, 0.7, "wrong-share", "0.3"),
        (three_of_eight, 0.19, "over-list-length", "0.241"),
        (sales_r2, 0, "r2-clipped", "0.5"),
    ],
)
def test_a_wrong_working_does_not_give_the_key_away(exercise, answer, mistake, key):
    checked = exercise.check(answer)
    assert checked.mistake.id == mistake
    assert key not in checked.text


def test_too_coarse_is_asked_again_and_not_recorded():
    two_thirds = replace(fraud_precision, key=mb.precision(mb.Confusion(tp=2, fp=1, fn=0, tn=0)))
    two_thirds.mistakes = {}
    checked = two_thirds.check(0.7)
    assert (checked.status, Store().attempts()) == ("Not marked", [])
    assert "too coarse" in checked.text


def test_showing_the_task_starts_the_hints_again():
    for _ in range(2):
        first_number._repr_markdown_()
        assert "Hint 1 of 2" in first_number.hint().text


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("ex.first_judgment.check(D)", 'Put the letter in quotes, as in `check("D")`'),
        ("# mine\nex.first_judgment.check([a, C])  # (two)", 'as in `check("a, C")`'),
        ("ex.first_judgment.check(A C)", 'as in `check("A C")`'),
        ("ex.first_number.check(80%)", 'Put the answer in quotes, as in `check("80%")`'),
        ("ex.first_number.check(9 ÷ (1 + 2))", 'as in `check("9 ÷ (1 + 2)")`'),
        ("b = 'B'\nex.first_judgment.check(b)", "Right."),
        ("ex.first_judgment.check(c)", "Right."),
        ("ex.first_number.check((1 + 2 + 6) / 3)  # 100%", "Right."),
    ],
)
def test_missing_quotes_get_advice_and_raise_nothing(cell, words):
    shell = InteractiveShell.instance(user_ns={"ex": start, "c": "B"})
    try:
        watch_cells()
        with capture_output():
            assert words in shell.run_cell(cell).result.text
    finally:
        InteractiveShell.clear_instance()


def test_a_number_near_the_key_is_told_so():
    checked = fraud_precision.check(0.31)
    assert not checked
    assert "close" in checked.feedback


def test_only_a_share_can_be_a_percentage_without_its_sign():
    assert delivery_rmse.check(3)
    assert not delivery_rmse.check(300)


def test_a_decimal_comma_outside_quotes_is_told_what_to_type():
    checked = delivery_rmse.check(3, 0)
    assert checked.status == "Not marked"
    assert "decimal point" in checked.feedback
    assert delivery_rmse.check("3,0")


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("ex.hint()\nex.check(0.3)", ["Hint", "Right"]),
        ("ex.check(0.75)\nex.hint()", ["Not quite", "Hint"]),
        ("ex.check(0.3)", ["Right"]),
        ("assert ex.check(0.3)\nex.hint()", ["Hint"]),
    ],
)
def test_a_cell_shows_each_hint_and_check_once(cell, words):
    shell = InteractiveShell.instance(user_ns={"ex": fraud_precision})
    try:
        with capture_output() as captured:
            last = shell.run_cell(cell).result
    finally:
        InteractiveShell.clear_instance()
    shown = [output.data["text/markdown"] for output in captured.outputs]
    shown.append(last._repr_markdown_())
    assert len(shown) == len(words)
    assert all(word in text for word, text in zip(words, shown, strict=True))


def test_numpy_scalars_count_as_what_they_hold():
    assert write_gate.check(lambda scores, floors: np.all([scores[m] >= floors[m] for m in floors]))
    assert write_f1.check(lambda tp, fp, fn: np.where(tp, 2 * tp / (2 * tp + fp + fn), 0))


def test_a_truth_value_is_reported_as_one():
    assert "should give False, but it gave True" in write_gate.check(lambda *_: True).feedback


def test_rounding_is_named():
    verdict = write_f1.check(lambda tp, fp, fn: round(2 * tp / (2 * tp + fp + fn), 3))
    assert verdict.feedback.startswith("Your function rounds")


def test_a_function_that_fails_only_at_the_edge_is_shown_that_input():
    def f1(tp, fp, fn):
        p, r = tp / (tp + fp), tp / (tp + fn)
        return 2 * p * r / (p + r)

    feedback = write_f1.check(f1).feedback
    assert feedback.startswith("`f1(0, 5, 3)` should give 0, but it raised ZeroDivisionError")


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (lambda tp, fp, fn: ..., "Not attempted"),
        (lambda tp, fp, fn: "0.667", "Not yet"),
        (lambda tp, fp, fn: math.inf, "Not yet"),
        (lambda tp, fp, fn: np.array([1, 2]), "Not yet"),
        (lambda tp: 1, "Not yet"),
        (0.667, "Not marked"),
    ],
)
def test_no_function_makes_the_check_raise(answer, status):
    assert write_f1.check(answer).status == status


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("c", "Correct"),
        ("(C)", "Correct"),
        ("AC", "Not yet"),
        ("Z", "Not marked"),
        (3, "Not marked"),
    ],
)
def test_letters(answer, status):
    assert is_it_useful.check(answer).status == status


def test_choose_two_needs_both():
    options = [option("a", "Yes.", True), option("b", "No."), option("c", "Yes.", True)]
    both = Scenario(title="Two", task="Choose two.", hints=["Two."], options=options)
    assert both.check("c and a")
    assert both.check("A", "C").feedback == "A (a): Yes.\nC (c): Yes."
    assert "there is more" in both.check("A").feedback
