"""Chapter 06 prints its figures, and its lab does what the lesson says."""

import math

import pytest
from sklearn.metrics import f1_score
from tests.notebooks.changed import lesson_with
from tests.notebooks.workbook import lesson_text

from metricbook.labs.losses import losses_lab
from metricbook.plots.losses import LOSSES, ODDS, TRUTH, losses_of, stairs


@pytest.mark.parametrize(
    "figure",
    [
        "F1 before 0.667 F1 after 0.667",
        "−0.0196",
        "−0.99",
        "slope of squared error: -0.0196 slope of cross-entropy: -0.9900",
        "0.5: Brier score 0.25",
        "0.7: Brier score 0.21",
        "1.0: Brier score 0.30",
        "just below the actual value: -1",
        "just above the actual value: +1",
        "exp(1.3863) ≈ 4.000",
        "A: cross-entropy 0.598, F1 1.000 B: cross-entropy 0.404, F1 0.667",
        "dog: logit 1, probability 0.245",
        "answer scored 1: log-probability -0.693 before, -0.313 after",
    ],
)
def test_the_lesson_prints(figure):
    assert figure in lesson_text("06")


@pytest.mark.slow
def test_changed_numbers_reach_every_working():
    edits = {
        "probability, label = 0.01, 1": "probability, label = 0.2, 1",
        "[0.01, 0.1, 0.5, 0.9]": "[0, 0.001]",
        "1, 0, 0, 0]": "1, 0, 0, 0, 0, 0, 0, 0]",
        "scores = [1, 0]": "scores = [0, 0, 3]",
    }
    text = lesson_with("06", edits)
    assert "p = 0, loss ∞; p = 0.001, loss 6.908" in text
    assert "slope of squared error: -0.2560 slope of cross-entropy: -0.8000" in text
    assert "At p = 0.2, cross-entropy is 1.609 with gradient −0.8" in text
    assert "always say 1.0: Brier score 0.50" in text
    after = 2 - math.log(math.exp(2) + 2 * math.exp(-1))
    assert f"answer scored 3: log-probability -1.099 before, {after:.3f} after" in text


@pytest.mark.slow
def test_a_changed_label_reaches_the_picture():
    text = lesson_with("06", {"probability, label = 0.01, 1": "probability, label = 0.9, 0"})
    assert "cross-entropy is 2.303 with gradient 0.9; squared error is 0.81" in text
    assert "with gradient 0.162" in text


@pytest.mark.slow
@pytest.mark.parametrize("probability", [0, 1])
def test_a_certain_prediction_has_no_logit_and_stops_no_cell(probability):
    edits = {"probability, label = 0.01, 1": f"probability, label = {probability}, 1"}
    assert "No logit gives a probability of exactly 0 or 1." in lesson_with("06", edits)


@pytest.mark.parametrize("loss", [*LOSSES, *losses_of(0)], ids=lambda loss: loss.name)
@pytest.mark.parametrize("logit", [-4, -0.7, 0, 3])
def test_a_gradient_is_the_slope_of_its_loss(loss, logit):
    below, p, above = (1 / (1 + math.exp(-logit - nudge)) for nudge in (-1e-5, 0, 1e-5))
    assert loss.gradient(p) == pytest.approx((loss.cost(above) - loss.cost(below)) / 2e-5)


def test_each_stair_is_as_high_as_scikit_learn_says():
    flags = [[each >= cut for each in ODDS] for cut in [math.inf, *sorted(ODDS, reverse=True)]]
    assert stairs()[1] == pytest.approx([f1_score(TRUTH, flagged) for flagged in flags])


def test_the_things_to_try():
    lab = losses_lab()
    p, threshold = lab.controls

    def caption(confidence, cut=0.5):
        lab.set({p: confidence, threshold: cut})
        return lab.caption

    assert "gradient −0.99;" in caption(0.01)
    assert "gradient −0.0196." in lab.caption
    assert "gradient −0.296." in caption(0.33)
    assert caption(0.5).endswith("flagged, and F1 is 0.8.")
    assert caption(0.66).endswith("F1 is 0.8.")
    assert caption(0.67).endswith("F1 is 0.727.")
    (losses, f1), (same_losses, other_f1) = (caption(0.3, t).split("The") for t in (0.2, 0.8))
    assert losses == same_losses
    assert f1 != other_f1
