"""Chapter 03 computes its figures, and its lab does what the lesson says."""

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, confusion_matrix, roc_auc_score
from tests.notebooks.workbook import lesson_text

from metricbook.examples import moderation_scores
from metricbook.labs.thresholds import threshold_lab
from metricdrill.exercises import thresholds as ex

FIGURES = [
    "strict: TP 30, FP 20, FN 10, TN 940 recall 0.75, FPR 0.0208, precision 0.60",
    "loose: TP 36, FP 84, FN 4, TN 876 recall 0.90, FPR 0.0875, precision 0.30",
    "16 / 20 = 0.8",
    "divided by 10: 0.80",
    "20 + 100 = 120",
    "84 + 40 = 124",
    "A: AUC 0.99, best TPR at zero FPR 0.99",
    "B: AUC 0.99, best TPR at zero FPR 0.00",
    "PR-AUC of the scores 0.830 AP of the sorted list 0.830",
    # Short answer, precise answer
    "wins 0, ties 20, AUC 0.5",
    "steps 0.583, trapezoid 0.417",
    "×1 ROC-AUC 0.750 PR-AUC 0.833",
    "×10 ROC-AUC 0.750 PR-AUC 0.583",
    "64 / 6 ≈ 10.667",
    # Calibration
    "4 / 30 ≈ 0.133",
    "bold ECE 0.133 Brier 0.250 ROC-AUC 0.678",
    "modest ECE 0.000 Brier 0.223 ROC-AUC 0.678",
]


@pytest.fixture
def lab():
    return threshold_lab()


def press(lab, label):
    next(button for button in lab.buttons if button.description == label).click()
    return lab.caption


def cost(threshold, alarm, miss):
    labels, scores = moderation_scores()
    _, fp, fn, _ = confusion_matrix(labels, np.array(scores) >= threshold).flat
    return fp * alarm + fn * miss


def test_the_lesson_computes_every_figure():
    data = moderation_scores()
    areas = f"ROC-AUC {roc_auc_score(*data):.3f} and PR-AUC {average_precision_score(*data):.3f}"
    text = lesson_text("03")
    assert [figure for figure in [*FIGURES, areas] if figure not in text] == []


def test_taking_the_fpr_of_all_payments_is_marked_wrong():
    assert ex.behind_the_roc_point.check(0.154)
    for answer in 90 / 590, 0.153:
        assert not ex.behind_the_roc_point.check(answer)


def test_the_slider_passes_through_both_worked_thresholds(lab):
    assert "36 of 40 violations: recall 0.9, precision 0.3, FPR 0.0875" in press(lab, "Loose")
    lab.controls[0].value = 70 * 0.01  # as a browser may send it: a hair above 0.7
    assert "30 of 40 violations: recall 0.75, precision 0.6, FPR 0.0208" in lab.caption


def test_the_dots_sit_at_the_threshold(lab):
    press(lab, "Loose")
    dots = [line for panel in lab.figure.axes for line in panel.lines if line.get_marker() == "o"]
    assert [tuple(dot.get_xydata()[0]) for dot in dots] == [(0.0875, 0.9), (0.9, 0.3), (0.4, 124)]


@pytest.mark.parametrize(("miss", "strict", "loose"), [(10, 120, 124), (11, 130, 128)])
def test_loose_overtakes_strict_between_10_and_11(lab, miss, strict, loose):
    lab.controls[2].value = miss
    assert f"= {strict}." in press(lab, "Strict")
    assert f"= {loose}." in press(lab, "Loose")


@pytest.mark.parametrize(("alarm", "miss"), [(1, 1), (1, 50), (7, 2)])
def test_the_cheapest_button_follows_the_prices(lab, alarm, miss):
    threshold, alarm_price, miss_price = lab.controls
    lab.set({alarm_price: alarm, miss_price: miss})
    press(lab, "Cheapest")
    best = min((stop / 100 for stop in range(100, -1, -1)), key=lambda t: cost(t, alarm, miss))
    assert threshold.value == best
    assert f"{best:.2f}, which costs {cost(best, alarm, miss)}." in lab.caption
