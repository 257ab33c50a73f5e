"""The pictures of chapters 02 and 03 stay true and readable with a learner's own numbers."""

import pytest
from sklearn.metrics import average_precision_score

import metricbook as mb
from metricbook.examples import LOOSE, STRICT, moderation_scores
from metricbook.plots import confusion, thresholds


@pytest.mark.parametrize("tn", [40, 940, 9940])
def test_the_marks_for_the_messages_do_not_overlap(tn):
    figure = confusion.every_message(mb.Confusion(tp=30, fp=20, fn=10, tn=tn)).figure
    figure.draw_without_rendering()
    (panel,) = figure.axes
    pitch = panel.transData.transform((1, 1)) - panel.transData.transform((0, 0))
    assert panel.lines[0].get_markersize() * figure.dpi / 72 < pitch.min()


def test_the_counts_lie_clear_of_the_bars():
    figure = thresholds.histogram(*moderation_scores(), threshold=0.4).figure
    figure.draw_without_rendering()
    (legend,) = figure.legends
    assert "FP = 84 false alarms" in [text.get_text() for text in legend.get_texts()]
    assert not legend.get_window_extent().overlaps(figure.axes[0].bbox)


def test_the_bars_add_up_to_average_precision_when_scores_tie():
    data = [1, 1, 0, 1, 0, 1], [0.9, 0.8, 0.8, 0.8, 0.5, 0.3]
    bars = thresholds.steps(*data).figure.axes[0].patches
    area = sum(abs(bar.get_width()) * bar.get_height() for bar in bars)
    assert area == pytest.approx(average_precision_score(*data))


def test_the_cost_lines_reach_their_crossing_if_they_have_one():
    far = thresholds.by_price({"strict": STRICT, "loose": mb.Confusion(tp=31, fp=84, fn=9, tn=876)})
    assert far.figure.axes[0].get_xlim()[1] > 64
    assert not thresholds.by_price({"a": LOOSE, "b": LOOSE}).figure.axes[0].texts
