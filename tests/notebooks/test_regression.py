"""Chapter 05 prints its figures, and its working follows the data when a learner changes it."""

import re
from itertools import pairwise

import pytest
from sklearn.metrics import r2_score
from tests.notebooks.changed import lesson_with, words
from tests.notebooks.workbook import lesson_text

from metricbook import InputError
from metricbook.labs.regression import regression_lab
from metricbook.plots import regression as plot


@pytest.mark.slow
@pytest.mark.parametrize(
    "figure",
    [
        "errors [-60, -30, -50, 20, -80], bias -40",
        "an error is 7.9% of the actual value",
        "always 50: MAE 50, MAPE 33.3% always 100: MAE 50, MAPE 66.7%",
        "Pearson's r 1.000, R² -7.621",
        "x alone training R² 0.64, held-out R² 0.85",
        "x, x² and x³ training R² 1.00, held-out R² -0.56",
    ],
)
def test_the_lesson_prints(figure):
    assert figure in lesson_text("05")


@pytest.mark.slow
def test_a_sixth_month_reaches_every_working():
    text = lesson_with("05", {"200, 100]": "200, 100, 160]", "170, 105]": "170, 105, 120]"})
    flat = r2_score([120, 150, 130, 200, 100, 160], [180] * 6)
    assert "errors [0, 0, 0, 0, 0, 100]" in text
    assert "= 40 / 100 = 0.4" in text
    assert "= 1600 / 2750 ≈ 0.582" in text
    assert "Month 6 is 40.0% of the absolute error and 58.2% of the squared error" in text
    assert f"explained variance score 0, R² {flat:.3f}" in text
    assert "MAE 16.667, RMSE 21.409, largest error 40" in text  # the lab


@pytest.mark.parametrize("actual", [[1, 2, 4], [0.2, 0.9, 0.3], [1_000_000, 3_000_000, 0]])
def test_the_lab_starts_at_any_forecast_and_its_mean_scores_exactly_0(actual):
    predicted = [actual[1], *actual[1:]]
    lab = regression_lab(actual, predicted)
    assert [month.value for month in lab.controls] == predicted
    lab.buttons[1].click()
    assert "R² 0. " in lab.caption


def test_an_error_is_never_called_a_miss():
    assert not re.search(r"\bmiss(es|ed)?\b", words("05"))


@pytest.mark.parametrize("scale", [0.01, 1, 1000])
def test_the_squares_fit_and_do_not_overlap_at_any_scale(scale):
    actual, predicted = ([scale * each for each in row] for row in ([2, 9, 4], [9, 1, 5]))
    for panel in plot.squares_against_the_mean(actual, predicted).figure.axes:
        squares = [patch.get_bbox() for patch in panel.patches]
        assert all(left.x1 < right.x0 for left, right in pairwise(squares))
        assert squares[-1].x1 < panel.get_xlim()[1] < 40 * scale


def test_a_perfect_forecast_has_no_error_to_share_out():
    assert "0.0% of the squared error" in plot.shares_of_error([1, 2], [1, 2]).alt


def test_a_month_added_to_only_one_list_is_explained():
    with pytest.raises(InputError, match=r"3.*2"):
        plot.errors([1, 2, 3], [1, 2])
