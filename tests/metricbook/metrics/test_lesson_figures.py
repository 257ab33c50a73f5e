"""The figures behind the self-check questions, and behind "exam answer, precise answer"."""

from fractions import Fraction

import numpy as np
import pytest

import metricbook as mb
from metricbook.examples import LOOSE, RETRIEVAL, STRICT, TICKETS_ACTUAL, TICKETS_FLAT
from metricbook.working import show


def least_squares(y, *predictors):
    design = np.column_stack(predictors)
    return design @ np.linalg.lstsq(design, y, rcond=None)[0]


def test_always_answering_the_majority_scores_95_percent():
    lazy = mb.Confusion(tp=0, fp=0, fn=5, tn=95)
    assert mb.accuracy(lazy) == mb.baseline_accuracy(lazy) == 0.95
    assert (mb.recall(lazy), mb.balanced_accuracy(lazy)) == (0, 0.5)


def test_the_higher_map_loses_most_queries():
    x = [mb.Ranking([1], judged=[1])] * 10 + [mb.Ranking([0, 1], judged=[1])] * 40
    y = [mb.Ranking([1] * 11, judged=[1] * 20)] * 50
    assert (mb.mean_average_precision(x), mb.mean_average_precision(y)) == (0.6, 0.55)
    assert sum(mb.average_precision(ranking) < 0.55 for ranking in x) == 40


@pytest.mark.parametrize(
    ("positives", "negatives", "tpr"),
    [([2] * 99 + [0], [1] * 100, 0.99), ([2] * 100, [3] + [1] * 99, 0)],
)
def test_equal_auc_says_nothing_of_the_operating_point(positives, negatives, tpr):
    data = [1] * 100 + [0] * 100, positives + negatives
    curve = mb.roc_curve(*data)
    assert mb.roc_auc(*data) == 0.99
    assert curve.tpr[curve.fpr == 0].max() == tpr


def test_unretrieved_documents_pull_average_precision_down():
    ranking = mb.Ranking.from_positions([1, 4, 7], length=10, relevant=8)
    assert mb.precision_at(ranking, 5) == 0.4
    assert mb.average_precision(ranking).exact == Fraction(27, 112)
    assert show(mb.average_precision(ranking)) == "0.241"
    assert show(sum(mb.precision_at(ranking, k) for k in (1, 4, 7)) / 3) == "0.643"


def test_macro_against_micro_recall():
    needs = [mb.Confusion(tp=1, fp=0, fn=0)] * 3 + [mb.Confusion(tp=10, fp=0, fn=90)]
    assert mb.recall(needs, average="macro").exact == Fraction("0.775")
    assert mb.recall(needs, average="micro").exact == Fraction(13, 103)


def test_a_useless_predictor_leaves_training_r2_alone():
    y, line = [1, 3, 2, 4], ([1, 1, 1, 1], [1, 2, 3, 4])
    assert f"{mb.r2(y, least_squares(y, *line)):.6f}" == "0.640000"
    assert f"{mb.r2(y, least_squares(y, *line, [1, -1, -1, 1])):.6f}" == "0.640000"


def test_least_squares_without_an_intercept_can_score_below_zero():
    assert f"{mb.r2([3, 2, 1], least_squares([3, 2, 1], [1, 2, 3])):.2f}" == "-2.43"


def test_explained_variance_ignores_bias():
    assert mb.explained_variance(TICKETS_ACTUAL, TICKETS_FLAT) == 0


@pytest.mark.parametrize(("fp", "fn"), [(0, 10), (40, 0)])
def test_in_f2_a_miss_weighs_four_false_alarms(fp, fn):
    assert mb.fbeta(mb.Confusion(tp=30, fp=fp, fn=fn), beta=2).exact == Fraction(15, 19)


def test_f1_can_prefer_more_errors():
    assert show(mb.f1(mb.Confusion(tp=5, fp=0, fn=5))) == "0.667"
    assert show(mb.f1(mb.Confusion(tp=10, fp=8, fn=0))) == "0.714"


@pytest.mark.parametrize("beta", [0.5, 1, 2])
def test_strict_beats_loose_on_every_f(beta):
    assert mb.fbeta(STRICT, beta=beta) > mb.fbeta(LOOSE, beta=beta)


def test_loose_wins_once_a_miss_costs_more_than_64_sixths():
    def saving(miss):
        strict, loose = (mb.expected_cost(c, fp_cost=1, fn_cost=miss) for c in (STRICT, LOOSE))
        return strict - loose

    assert saving(10.66) < saving(Fraction(64, 6)) == 0 < saving(10.67)


@pytest.mark.parametrize(("copies", "pr_auc"), [(1, "0.833"), (10, "0.583")])
def test_prevalence_moves_pr_auc_but_not_roc_auc(copies, pr_auc):
    data = [0, 0] * copies + [1, 1], [0.1, 0.4] * copies + [0.35, 0.8]
    assert (show(mb.roc_auc(*data)), show(mb.pr_auc(*data))) == ("0.75", pr_auc)


def test_a_tie_is_half_a_win():
    assert mb.roc_auc([0, 1, 0, 1, 1], [0.3] * 5) == 0.5


def test_average_precision_is_a_step_sum():
    assert show(mb.pr_auc([0, 1, 1], [3, 2, 1])) == "0.583"
    assert show(mb.average_precision(mb.Ranking([0, 1, 1], judged=[1, 1]))) == "0.583"


@pytest.mark.parametrize(("forecast", "cost"), [(0.5, "0.25"), (0.7, "0.21"), (1, "0.3")])
def test_the_brier_score_is_least_at_the_true_rate(forecast, cost):
    assert mb.brier([1] * 7 + [0] * 3, [forecast] * 10).exact == Fraction(cost)


def test_mae_is_a_mean():
    assert mb.mae([0] * 5, [0, 0, 0, 0, 60]) == 12


def test_success_is_not_recall():
    assert (mb.success_at(RETRIEVAL, 5), mb.recall_at(RETRIEVAL, 5)) == (1, Fraction(2, 3))


def test_only_some_metrics_see_order_inside_the_top_k():
    swapped = mb.Ranking.from_positions([2, 4, 8], length=10, relevant=3)
    assert (mb.precision_at(swapped, 5), mb.recall_at(swapped, 5)) == (0.4, Fraction(2, 3))
    assert mb.ndcg(swapped, 5) < mb.ndcg(RETRIEVAL, 5)


def test_ndcg_depends_on_the_gain_and_on_the_ideal_list():
    graded = mb.Ranking([1, 3], judged=[3, 1])
    assert f"{mb.ndcg(graded):.3f} {mb.ndcg(graded, gain='exponential'):.3f}" == "0.797 0.710"
    assert f"{mb.ndcg(mb.Ranking([1, 0, 0, 1, 0], judged=[1, 1]), 5):.3f}" == "0.877"


@pytest.mark.parametrize("metric", [mb.precision_at, mb.recall_at])
def test_precision_and_recall_can_rise_together(metric):
    ranking = mb.Ranking([1, 0, 1, 1], judged=[1, 1, 1])
    assert metric(ranking, 2) < metric(ranking, 4)
