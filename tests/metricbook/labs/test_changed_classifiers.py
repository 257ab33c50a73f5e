"""The labs of chapters 02 to 04 show the numbers that the lesson passes to them."""

import pytest

import metricbook as mb
from metricbook.labs.confusion import confusion_lab
from metricbook.labs.multiclass import averages_lab
from metricbook.labs.thresholds import threshold_lab


def press(lab, label):
    (button,) = (button for button in lab.buttons if button.description == label)
    for callback in button._click_handlers.callbacks:  # click() would swallow an exception
        callback(button)
    return lab.caption


@pytest.mark.parametrize(
    "counts", [(0, 20, 10, 940), (7, 3, 1, 12), (900, 0, 0, 0), (0, 5, 0, 2000)]
)
def test_the_confusion_lab_reaches_both_filters_whatever_their_sizes(counts):
    tp, fp, fn, tn = counts
    lab = confusion_lab(mb.Confusion(tp=tp, fp=fp, fn=fn, tn=tn))
    start = lab.caption
    assert f"{tp} of {tp + fn} violations, with {fp} false alarms" in start
    assert "36 of 40 violations, with 84 false alarms. Its accuracy, 0.912" in press(lab, "Loose")
    assert press(lab, "Strict") == start


def test_the_threshold_lab_takes_scores_thresholds_and_prices():
    data = [1, 0, 1, 0], [0.9, 0.6, 0.5, 0.1]
    lab = threshold_lab(data, 0.8, 0.3, fp_cost=0.5, fn_cost=200)
    assert "At 0.80 the filter catches 1 of 2" in lab.caption
    assert "0 × 0.5 + 1 × 200 = 200." in lab.caption
    assert "1 × 0.5 + 0 × 200 = 0.5." in press(lab, "Loose")


@pytest.mark.parametrize(("alarm", "miss"), [(50, 1), (1, 50), (0, 0)])
def test_the_whole_cost_curve_is_on_its_chart(alarm, miss):
    panel = threshold_lab(fp_cost=alarm, fn_cost=miss).figure.axes[-1]
    (low, high), costs = panel.get_ylim(), panel.lines[0].get_ydata()
    assert low <= min(costs) <= max(costs) == max(960 * alarm, 40 * miss) < high


def test_the_averages_lab_takes_a_matrix():
    lab = averages_lab({"owl": [5, 1, 1], "cat": [0, 4, 0], "dog": [2, 7, 0]})
    assert "With 7 owl tickets: micro F1 = accuracy 0.45" in lab.caption
    assert "owl 0.714, cat 0.5, dog 0." in lab.caption
    lab.set(dict(zip(lab.controls, (70, 9), strict=True)))
    assert "accuracy 0.759" in lab.caption  # 50 + 4 + 9 of 83
