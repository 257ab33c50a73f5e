"""The three worked examples appear, with their arithmetic, when the lessons are run."""

import pytest
from tests.notebooks.workbook import lesson_text

FIGURES = {
    "02": [
        "970 / 1000 = 0.97",
        "912 / 1000 = 0.912",
        "960 / 1000 = 0.96",
        "30 / 50 = 0.6",
        "30 / 40 = 0.75",
        "36 / 120 = 0.3",
        "36 / 40 = 0.9",
        "0 / 40 = 0 ",
        "precision is undefined",
        "20 / 960 ≈ 0.0208",
        "84 / 960 = 0.0875",
        "0 / 960 = 0 ",
        "0.9 / 1.35 ≈ 0.667",
        "0.54 / 1.2 = 0.45",
        "(2 × 0 + 40 + 0) = 0 / 40 = 0",
        "2.25 / 3.15 ≈ 0.714",
        "0.5625 / 0.9 = 0.625",
        "1.35 / 2 = 0.675",
        "1.01 / 2 = 0.505",
        "0.02 / 1.01 ≈ 0.0198",
        # Short answer, precise answer
        "1 more miss TP 29, FP 20, FN 11: F2 0.694",
        "4 more false alarms TP 30, FP 24, FN 10: F2 0.701",
        "6 more false alarms TP 30, FP 26, FN 10: F2 0.694",
        "5 errors, F1 0.667",
        "8 errors, F1 0.714",
        "strict F0.5 0.625 F1 0.667 F2 0.714 F3 0.732",
        "loose F0.5 0.346 F1 0.450 F2 0.643 F3 0.750",
        "cautious F0.5 0.781 F1 0.645 F2 0.549",
    ],
    "05": [
        "10 + 5 + 10 + 30 + 5 = 60",
        "60 / 5 = 12",
        "100 + 25 + 100 + 900 + 25 = 1150",
        "1150 / 5 = 230",
        "√230 ≈ 15.166",
        "largest error = max |error| = 30",
        "900 / 1150 ≈ 0.783",
        "30 / 60 = 0.5",
        "78.3% of the squared error",
        "700 / 5 = 140",
        "400 + 100 + 100 + 3600 + 1600 = 5800",
        "1 − 0.19828 ≈ 0.802",
        "3600 + 900 + 2500 + 400 + 6400 = 13800",
        "1 − 2.3793 ≈ −1.379",
        # Exam answer, precise answer
        "MAE 12, median 0",
        "explained variance score 0, R² -1.379",
        "x alone R² 0.64",
        "x and extra R² 0.64",
        "without R² -2.43",
    ],
    "07": [
        "recall@5 = hits / relevant = 2 / 3 ≈ 0.667",
        "recall@10 = hits / relevant = 3 / 3 = 1",
        "P@5 = hits / k = 2 / 5 = 0.4",
        "P@10 = hits / k = 3 / 10 = 0.3",
        "RR = 1 / first hit = 1 / 1 = 1",
        "2.3219",
        "1 + 0.4307 ≈ 1.4307",
        "1 + 0.6309 + 0.5 ≈ 2.1309",
        "1.4307 / 2.1309 ≈ 0.6714",
        # Exam answer, precise answer
        "success@5 = 1, recall@5 = 2/3",
        "after P@5 0.400 recall@5 0.667 RR 0.500 nDCG@5 0.498",
        "linear gain: 0.797",
        "exponential gain: 0.710",
        "top five alone: 0.877",
        "AP of the list: 0.625 PR-AUC of its scores: 0.625",
        "P@2 0.500, recall@2 0.333",
        "P@4 0.750, recall@4 1.000",
    ],
}


@pytest.mark.parametrize("number", FIGURES)
def test_the_lesson_computes_every_figure(number):
    text = lesson_text(number)
    assert [figure for figure in FIGURES[number] if figure not in text] == []
