"""Every figure of the three worked examples: moderation, tickets and retrieval.

The figures are those of the lesson on choosing a metric that the README credits.
"""

from fractions import Fraction

import pytest

import metricbook as mb
from metricbook import examples
from metricbook.examples import FLAG_NOTHING, LOOSE, RETRIEVAL, STRICT
from metricbook.working import show

TICKETS = examples.TICKETS_ACTUAL, examples.TICKETS_PREDICTED


@pytest.mark.parametrize(
    ("counts", "cells", "figures"),
    [
        (STRICT, (30, 20, 10, 940), ["0.97", "0.6", "0.75", "0.667", "0.0208"]),
        (LOOSE, (36, 84, 4, 876), ["0.912", "0.3", "0.9", "0.45", "0.0875"]),
        (FLAG_NOTHING, (0, 0, 40, 960), ["0.96", "undefined", "0", "0", "0"]),
    ],
)
def test_moderation(counts, cells, figures):
    metrics = [mb.accuracy, mb.precision, mb.recall, mb.f1, mb.false_positive_rate]
    assert (counts.tp, counts.fp, counts.fn, counts.tn) == cells
    assert [show(metric(counts)) for metric in metrics] == figures
    assert show(mb.baseline_accuracy(counts)) == "0.96"


def test_moderation_with_a_weight_on_recall():
    assert "= 2.25 / 3.15 ≈ 0.714" in " ".join(str(mb.fbeta(STRICT, beta=2)).split())
    assert "= 0.5625 / 0.9 = 0.625" in " ".join(str(mb.fbeta(STRICT, beta=0.5)).split())
    assert show((mb.precision(STRICT) + mb.recall(STRICT)) / 2) == "0.675"


def test_why_a_harmonic_mean():
    timid = mb.Confusion(tp=1, fp=0, fn=99)
    assert show((mb.precision(timid) + mb.recall(timid)) / 2) == "0.505"
    assert show(mb.f1(timid)) == "0.0198"


def test_one_model_gives_both_matrices_and_both_curves_pass_through_them():
    data = examples.moderation_scores()
    assert mb.confusion(*data, threshold=examples.STRICT_THRESHOLD) == STRICT
    assert mb.confusion(*data, threshold=examples.LOOSE_THRESHOLD) == LOOSE
    roc, pr = mb.roc_curve(*data), mb.pr_curve(*data)
    assert {(20 / 960, 0.75), (84 / 960, 0.9)} <= set(zip(roc.fpr, roc.tpr, strict=True))
    assert {(0.6, 0.75), (0.3, 0.9)} <= set(zip(pr.precision, pr.recall, strict=True))


def test_tickets():
    assert list(examples.TICKETS_ACTUAL) == [120, 150, 130, 200, 100]
    assert list(examples.TICKETS_PREDICTED) == [110, 155, 140, 170, 105]
    metrics = [mb.mse, mb.rmse, mb.mae, mb.max_error, mb.r2]
    assert [show(metric(*TICKETS)) for metric in metrics] == ["230", "15.166", "12", "30", "0.802"]
    assert "60 / 5" in str(mb.mae(*TICKETS))


def test_month_four_dominates_the_squared_error():
    worst = mb.max_error(*TICKETS)
    assert f"{worst**2 / mb.r2(*TICKETS).part('RSS'):.1%}" == "78.3%"
    assert worst / (5 * mb.mae(*TICKETS)) == 0.5


def test_tickets_r2():
    r2 = mb.r2(*TICKETS)
    assert (r2.part("RSS"), r2.part("TSS")) == (1150, 5800)
    for figures in ["= 140", "400 + 100 + 100 + 3600 + 1600 = 5800", "1 − 0.19828 ≈ 0.802"]:
        assert figures in " ".join(str(r2).split())


def test_a_flat_forecast_is_worse_than_the_mean():
    text = " ".join(str(mb.r2(examples.TICKETS_ACTUAL, examples.TICKETS_FLAT)).split())
    assert "3600 + 900 + 2500 + 400 + 6400 = 13800" in text
    assert "1 − 2.3793 ≈ −1.379" in text


def test_retrieval():
    assert mb.Ranking.from_positions([1, 4, 8], length=10, relevant=3) == RETRIEVAL
    assert [mb.recall_at(RETRIEVAL, k).exact for k in (5, 10)] == [Fraction(2, 3), 1]
    assert [show(mb.precision_at(RETRIEVAL, k)) for k in (5, 10)] == ["0.4", "0.3"]
    assert mb.reciprocal_rank(RETRIEVAL) == 1


@pytest.mark.parametrize("figure", ["2.3219", "1.4307", "0.6309", "2.1309", "0.6714"])
def test_retrieval_ndcg(figure):
    assert figure in str(mb.ndcg(RETRIEVAL, 5)).split()
