"""Chapter 01's camera lab gives the answers that the solutions state."""

import pytest

import metricbook as mb
from metricbook.labs.choosing import camera_lab


@pytest.mark.parametrize(
    ("cracked", "good", "verdict"),
    [
        (0, 0, "fails on recall and precision"),
        (10, 23, "passes"),  # 10 / 33 is above 0.3
        (10, 24, "fails on precision"),
        (7, 0, "fails on recall"),
        (8, 0, "passes"),  # exactly on the floor
    ],
)
def test_a_camera_passes_only_if_it_meets_both_floors(cracked, good, verdict):
    lab = camera_lab()
    lab.set(dict(zip(lab.controls, (cracked, good), strict=True)))
    assert lab.caption == f"Misses: {10 - cracked}. False alarms: {good}. This camera {verdict}."


def test_it_starts_from_the_lessons_counts_and_floors():
    lab = camera_lab(mb.Confusion(tp=15, fn=5, fp=135, tn=45), recall=0.7, precision=0.1)
    assert lab.caption == "Misses: 5. False alarms: 135. This camera passes."
    assert [control.max for control in lab.controls] == [20, 180]
