"""What the solutions say that a lab shows is what it shows."""

import re
from functools import cache

import pytest
from tests.notebooks.workbook import LABS, LESSONS, SOLUTIONS

from metrictools import refresh

VIOLATIONS, TP, FP = "violations in 1,000", "caught (TP)", "false alarms (FP)"
MISS, FOUND, P = "price of a miss", "security found, of 10", "p for the violation"
PRECISION, SMALL = "floor on precision", "floor on recall, small"

# The chapter, the controls to set, part of the caption, and the solutions' words for it.
TRIALS = [
    (2, {FP: 30}, "is level with", "from 31 false alarms"),
    (2, {FP: 31}, "is worse than", "from 31 false alarms"),
    (2, {VIOLATIONS: 500}, "0.865, is better than flagging nothing, 0.5", "0.97 to 0.865"),
    (2, {TP: 40, FP: 960, "β": 4}, "F4 is 0.415", "F4 is 0.415"),
    (2, {"β": 2.75}, "Its F2.75 is", "β"),
    (3, {"threshold": 0.2}, "197 × 1 + 2 × 10", "38 of the 235"),
    (3, {MISS: 1}, "slider is 0.87", "0.87 when a miss costs 1,"),
    (3, {MISS: 50}, "slider is 0.28", "0.28 when it costs 50"),
    (
        3,
        {MISS: 11},
        "= 130. The cheapest threshold on the slider is 0.55, which costs 110",
        "and 110",
    ),
    (4, {"billing tickets": 500}, "accuracy 0.881, weighted F1 0.904", "0.790 to 0.904"),
    (4, {"billing tickets": 500, FOUND: 10}, "macro F1 0.729", "0.729 to 0.421"),
    (4, {"billing tickets": 500, FOUND: 0}, "macro F1 0.421", "0.729 to 0.421"),
    (5, {"month 1 prediction": 120}, "MAE 10, RMSE 14.491", "14.491 if you improve month 1"),
    (5, {"month 4 prediction": 180}, "MAE 10, RMSE 11.402", "11.402 if you improve month 4"),
    (5, {"month 4 prediction": 125}, "R² −0.01", "month 4 to 125"),
    (6, {P: 0.66}, "F1 is 0.8.", "0.8 until p reaches 0.67"),
    (6, {P: 0.67}, "F1 is 0.727", "to 0.727"),
    (8, {"queries": 60}, "p = 0.060", "below 0.05 at 70 queries"),
    (8, {"queries": 70}, "p = 0.042", "where it is 0.042"),
    (8, {"% with an error code": 10}, "0.55 for X and 0.55 for Y", "have the same MAP"),
    (9, {"threshold": 0, SMALL: 0, PRECISION: 0.37}, "passes the gate", "raised to 0.38"),
    (9, {"threshold": 0, SMALL: 0, PRECISION: 0.38}, "fails the gate", "raised to 0.38"),
    (9, {"threshold": 0.18}, "passes the gate", "0.04 to 0.18"),
    (9, {"threshold": 0.19}, "small nuclei is 0.781", "0.04 to 0.18"),
    (9, {"model": "old_model"}, "passes at 5.", "from 0.18 to 0.22"),
    (9, {SMALL: 1, PRECISION: 0.4}, "passes at 1.", "if that floor is 0.4"),
]


@cache
def answers(number):
    return refresh.read(SOLUTIONS[number]).cells[-1].source


def captions(number, settings):
    """The caption of that chapter's lab at each of these settings, without drawing the picture."""
    code = LESSONS[number].read_text(encoding="utf-8")
    (lab,) = (make() for name, make in LABS.items() if f"{name.split('.')[1]}(" in code)
    lab.redraw = lambda: None
    controls = {control.description: control for control in lab.controls}
    for each in settings:
        lab.set({controls[label]: value for label, value in each.items()})
        yield lab._draw()


@pytest.mark.slow
@pytest.mark.parametrize(("number", "settings", "shown", "said"), TRIALS)
def test_the_lab_shows_what_the_solutions_say(number, settings, shown, said):
    assert shown in next(captions(number, [settings]))
    assert said in answers(number)


@pytest.mark.slow
@pytest.mark.parametrize("size", [50, 200])
def test_how_far_the_map_wanders(size):
    samples = [{"queries": size, "random sample no.": sample} for sample in range(1, 21)]
    maps = [float(re.match(r"MAP is (\S+)", text)[1]) for text in captions(8, samples)]
    assert f"from {min(maps)} to {max(maps)}." in answers(8)
