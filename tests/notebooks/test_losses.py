"""Chapter 06 prints its figures, and its lab does what the lesson says."""

import math

import pytest
from sklearn.metrics import f1_score
from tests.notebooks.workbook import lesson_text

from metricbook.labs.losses import losses_lab
from metricbook.plots.losses import LOSSES, ODDS, TRUTH, stairs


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
    ],
)
def test_the_lesson_prints(figure):
    assert figure in lesson_text("06")


@pytest.mark.parametrize("loss", LOSSES, ids=lambda loss: loss.name)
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
