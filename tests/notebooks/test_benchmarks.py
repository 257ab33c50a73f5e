"""Chapter 08 prints its figures, and its lab does what the lesson says."""

import re

import pytest
from tests.commands import ROOT
from tests.notebooks.workbook import executed, lesson_text, plain_text

from metricbook.labs.benchmarks import benchmarks_lab


@pytest.mark.parametrize(
    "figure",
    [
        "MAP of X 0.60, MAP of Y 0.55",
        "Y wins 40 of 50",
        "p = 0.086",
        "as judged: old engine 0.833, new engine 0.167",
        "in truth: old engine 0.417, new engine 0.750",
        "50% violations: precision 0.973, recall 0.750",
        "4% violations: precision 0.600, recall 0.750",
    ],
)
def test_the_lesson_prints(figure):
    assert figure in lesson_text("08")


@pytest.mark.parametrize(
    "figure",
    [
        "Y wins 40 of 50; paired t-test: p = 0.086",
        "P@5 = 0.4 mean precision at the hits ≈ 0.643 AP = 27/112 ≈ 0.241",
        "macro recall = 0.775, micro recall = 13/103 ≈ 0.126",
    ],
)
def test_the_self_checks_are_answered(figure):
    assert figure in plain_text(executed(ROOT / "solutions" / "08-benchmarks.ipynb"))


def test_the_things_to_try():
    lab = benchmarks_lab()
    size, codes, _, sample = lab.controls

    def caption(queries=50, share=20, draw=0):
        lab.set({size: queries, codes: share, sample: draw})
        return lab.caption

    assert "X wins 10 and Y wins 40. The paired t-test gives p = 0.086" in caption()
    assert "p = 0.060" in caption(queries=60)
    assert "p = 0.042" in caption(queries=70)
    assert "0.6 for X and 0.55 for Y" in lab.caption
    assert "0.55 for X and 0.55 for Y" in caption(share=10)
    assert "0.5 for X and 0.55 for Y" in caption(share=0)
    assert "There is no t-test" in lab.caption

    def wander(queries):
        captions = (caption(queries, draw=draw) for draw in range(1, 9))
        maps = [float(re.search(r"MAP is (\S+)", text)[1]) for text in captions]
        return max(maps) - min(maps)

    assert wander(200) < wander(50)


def test_the_lab_starts_from_the_lessons_numbers_and_returns_to_them():
    lab = benchmarks_lab(queries=300, percent_coded=7, ap_of_y=0.35)
    expected = "MAP is 0.535 for X and 0.35 for Y. Of 300 queries, X wins 300 and Y wins 0."
    assert lab.caption.startswith(expected)
    lab.set({lab.controls[0]: 20})
    lab.buttons[0].click()
    assert lab.caption.startswith(expected)
