"""Chapter 12 prints its figures, follows changed numbers, and its lab does what it says."""

import re

import numpy as np
import pytest
from statsmodels.stats.proportion import (
    power_proportions_2indep,
    proportions_ztest,
    samplesize_proportions_2indep_onetail,
)
from tests.notebooks.changed import lesson_with
from tests.notebooks.workbook import EXERCISES, lesson_text

from metricbook.labs.experiments import ab_tests, experiments_lab


@pytest.mark.parametrize(
    "figure",
    [
        "confidence interval: 0.616 to 0.884",
        "30 of 40: from 0.598 to 0.858. 300 of 400: from 0.705 to 0.790.",
        "20 of 20: from 0.839 to 1.",
        "add up to 0.0414",
        "as pairs: p = 0.041 as separate samples: p = 0.161",
        "gap = 0.020, p = 0.043",
        "≈ 2.021",
        "mean 0.800, standard deviation 0.038",
        "≈ 3839",
        "45 of 125 are useless, which is 36%",
        "one look at the end: 5% false alarms a look on every day: 19% false alarms",
        "≈ 0.642",
        "4 / 5 = 0.8",
        "≈ 0.0381",
        "at random: training 1.00, held out 1.00 split by user: training 1.00, held out 0.50",
    ],
)
def test_the_lesson_prints(figure):
    assert figure in lesson_text("12")


def test_what_the_lesson_says_of_power():
    assert samplesize_proportions_2indep_onetail(0.02, 0.1, 0.8) == pytest.approx(3840, abs=2)
    assert power_proportions_2indep(0.02, 0.1, 2000).power == pytest.approx(0.5, abs=0.03)


@pytest.mark.slow
def test_the_workings_follow_changed_numbers():
    edits = {
        "160, 15, 5, 20": "160, 7, 1, 20",
        "200, 240, 2000": "140, 180, 1000",
        "[0.82, 0.78, 0.85, 0.80, 0.75]": "[0.5, 0.6, 0.7]",
    }
    shown = lesson_with("12", edits)
    for figure in "add up to 0.0703", "as pairs: p = 0.070", "≈ 2.44", "√0.01 = 0.1":
        assert figure in shown


def test_a_simulated_test_is_the_two_proportion_test():
    (gap,), (error,) = (each[0] for each in ab_tests(1, 0.12, 2000, seed=3))
    dice = np.random.default_rng(3)
    buyers = [dice.binomial(2000, rate) for rate in (0.12, 0.1)]
    assert gap / error == pytest.approx(proportions_ztest(buyers, [2000, 2000])[0])


@pytest.mark.parametrize(
    ("old", "new", "users"), [(0.1, 0.14, 1000), (0.5, 0.3, 50), (0, 0.02, 2000), (1, 1, 3)]
)
def test_the_lab_starts_from_the_lessons_rates_and_shows_every_interval_whole(old, new, users):
    lab = experiments_lab(old, new, users)
    assert f"which is {round(100 * (new - old))} points" in lab.caption
    lab.controls[2].value = 10
    (panel,) = lab.figure.axes
    ends = [y for lines in panel.collections for line in lines.get_segments() for _, y in line]
    assert len(ends) == 200 and panel.get_ylim()[0] < min(ends) <= max(ends) < panel.get_ylim()[1]


@pytest.mark.slow
def test_the_things_to_try():
    lab = experiments_lab()
    answers = {
        (12, 2000, 1): 47,
        (12, 3800, 1): 78,
        (10, 2000, 1): 4,
        (10, 16000, 1): 6,
        (10, 2000, 10): 20,
    }
    for settings, found in answers.items():
        lab.set(dict(zip(lab.controls, settings, strict=False)))
        assert int(re.search(r"(\d+) ended", lab.caption)[1]) == found


@pytest.mark.parametrize(
    ("name", "answer", "mistake"),
    [
        ("margin_of_recall", 0.106, None),
        ("margin_of_recall", 0.021, "interval-over-all-items"),
        ("margin_of_recall", 0.054, "one-standard-error"),
        ("seven_to_one", 0.070, None),
        ("seven_to_one", 9 / 256, "one-sided-p"),
        ("seven_to_one", 16 / 256, "exact-count-only"),
        ("z_of_a_test", 2.44, None),
        ("z_of_a_test", 3.45, "one-arm-noise"),
        ("write_any_false_alarm", lambda n, level: n * level, "many-tests-added"),
        (
            "write_resampled_gap",
            lambda a, b, rows: sum(a[r] - b[r] for r in set(rows)) / len(set(rows)),
            "resample-repeats-dropped",
        ),
    ],
)
def test_an_answer_is_marked_and_its_mistake_named(name, answer, mistake):
    checked = EXERCISES[f"experiments.{name}"].check(answer)
    assert (checked.status == "Correct") == (mistake is None)
    assert (checked.mistake and checked.mistake.id) == mistake
