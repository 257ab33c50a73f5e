"""The labs pass through the worked examples."""

import pytest

from metricbook.labs.confusion import confusion_lab
from metricbook.labs.regression import regression_lab
from metricbook.labs.retrieval import retrieval_lab


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "button", "expected"),
    [
        (confusion_lab, "Strict", "30 of 40 violations, with 20 false alarms"),
        (confusion_lab, "Loose", "36 of 40 violations, with 84 false alarms"),
        (confusion_lab, "Flag everything", "40 of 40 violations, with 960 false alarms"),
        (confusion_lab, "Flag nothing", "0.96, is level with"),
        (regression_lab, "The forecast", "MAE 12, RMSE 15.166, largest error 30, R² 0.802"),
        (regression_lab, "Always the mean", "R² 0. "),
        (regression_lab, "A flat 180", "R² −1.379"),
        (retrieval_lab, "The example", "P@5 is 0.4, recall@5 is 0.667, RR is 1, AP is 0.625"),
        (retrieval_lab, "The example", "nDCG@5 is 0.6714"),
        (retrieval_lab, "→", "P@5 is 0.4, recall@5 is 0.667, RR is 0.5"),
    ],
)
def test_a_button_reaches_the_example(make, button, expected):
    lab = make()
    next(b for b in lab.buttons if b.description == button).click()
    assert expected in lab.caption


def test_counts_follow_the_prevalence_without_drift_in_one_redraw(monkeypatch):
    lab, captions = confusion_lab(), []
    monkeypatch.setattr(lab, "redraw", lambda: captions.append(lab._draw()))
    violations, _, caught, alarms = lab.controls
    for violations.value in 5, 500, 40:
        assert (caught.max, alarms.max) == (violations.value, 1000 - violations.value)
    assert len(captions) == 3
    assert "375 of 500 violations, with 10 false alarms" in captions[1]
    assert "30 of 40 violations, with 20 false alarms" in captions[2]

    caught.value, alarms.value = 10, 96
    violations.value = 400
    assert "100 of 400 violations, with 60 false alarms" in captions[-1]
    lab.buttons[1].click()
    assert "36 of 40 violations, with 84 false alarms" in captions[-1]
