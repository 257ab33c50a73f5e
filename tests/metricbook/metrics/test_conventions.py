"""Where established tools disagree, we take one side, and the working says which."""

import math
from fractions import Fraction

import numpy as np
import pytest

import metricbook as mb
from metricbook import Confusion, Ranking

NONE_EXIST = Ranking([0, 0], judged=[])


def words(working):
    return " ".join(str(working).split())


def notes(working):
    assert all(note in words(working) for note in working.notes)
    return " ".join(working.notes)


@pytest.mark.parametrize(
    ("result", "reason"),
    [
        (mb.precision([1, 0], [0, 0]), "nothing was flagged"),
        (mb.recall([0, 0], [1, 0]), "no actual positives"),
        (mb.specificity([1, 1], [1, 0]), "no actual negatives"),
        (mb.false_positive_rate([1, 1], [1, 0]), "no actual negatives"),
        (mb.f1([0, 0], [0, 0]), "no positives"),
        (mb.accuracy(Confusion(tp=0, fp=0, fn=0, tn=0)), "counts are 0"),
        (mb.balanced_accuracy(Confusion(tp=0, fp=0, fn=0, tn=0)), "no actual"),
        (mb.mcc([1, 0], [1, 1]), "one class"),
        (mb.cohen_kappa([1, 1], [1, 1]), "one class"),
        (mb.roc_auc([1, 1], [0.2, 0.4]), "one class"),
        (mb.roc_auc([0] * 2000, range(2000)), "one class"),
        (mb.roc_auc([1] * 2000, range(2000)), "one class"),
        (mb.pr_auc([1, 1], [0.2, 0.4]), "one class"),
        (mb.pr_auc([0] * 2000, range(2000)), "one class"),
        (mb.mape([5, 0], [4, 1]), "actual value is 0"),
        (mb.mape([5, 0] * 2000, [4, 0] * 2000), "actual value is 0"),
        (mb.r2([5], [4]), "the same"),
        (mb.r2([0.1] * 3, [0.1] * 3), "the same"),
        (mb.r2([0.1] * 3003, [0.2] * 3003), "the same"),
        (mb.adjusted_r2([2, 2, 2], [1, 2, 3], predictors=1), "the same"),
        (mb.explained_variance([0.1] * 3003, [0.2] * 3003), "the same"),
        (mb.recall_at(NONE_EXIST, 2), "no relevant"),
        (mb.r_precision(NONE_EXIST), "no relevant"),
        (mb.average_precision(NONE_EXIST), "no relevant"),
        (mb.ndcg(NONE_EXIST), "no relevant"),
    ],
)
def test_undefined_comes_with_its_reason(result, reason):
    assert math.isnan(result)
    assert result.exact is None
    assert reason in result.undefined
    assert result.undefined in words(result)


def test_flagging_nothing_scores_0_by_the_count_form():
    for result in mb.f1([1, 0], [0, 0]), mb.fbeta([1, 0], [0, 0], beta=2):
        assert result == 0
        assert "count form" in notes(result)
    assert not mb.f1([1, 0], [1, 1]).notes


def test_an_undefined_term_counts_0_in_a_macro_average():
    result = mb.precision(["a", "b"], ["a", "a"], average="macro")
    assert result == 0.25
    assert "nothing was flagged" in notes(result)
    assert "counts 0" in notes(result)
    assert not mb.precision(["a", "b"], ["a", "b"], average="macro").notes


def test_a_count_form_inside_an_average_is_named():
    assert "count form" in notes(mb.f1(["a", "b"], ["a", "a"], average="macro"))


@pytest.mark.parametrize(("yes", "no"), [(1, 0), (True, False), (1.0, 0.0), (1, -1)])
def test_the_positive_class_is_1_or_true(yes, no):
    data = [yes, yes, yes, no], [yes, no, no, no]
    assert mb.confusion(*data) == Confusion(tp=1, fp=0, fn=2, tn=1)
    assert mb.confusion(*data, positive=no) == Confusion(tp=1, fp=2, fn=0, tn=1)


@pytest.mark.parametrize("copies", [1, 600])
@pytest.mark.parametrize("dtype", ["float64", "float32", "float16"])
def test_a_score_at_the_threshold_is_flagged(copies, dtype):
    counts = mb.confusion([1, 0] * copies, np.array([0.7, 0.69] * copies, dtype), threshold=0.7)
    assert (counts.tp, counts.fp) == (copies, 0)


def test_rows_of_the_matrix_are_actual_and_both_axes_are_labelled():
    text = words(mb.recall(Confusion(tp=1, fp=2, fn=3, tn=4)))
    assert text.startswith("predicted positive predicted negative")
    assert "actual positive TP = 1 FN = 3 actual negative FP = 2 TN = 4" in text

    header, _, a, b, *_ = str(mb.accuracy(["a", "a", "b"], ["b", "b", "b"])).splitlines()
    assert header.startswith("actual ↓ predicted →")
    assert (a.split(), b.split()) == (["a", "0", "2"], ["b", "0", "1"])


def test_macro_f1_is_the_mean_of_each_f1():
    result = mb.f1([0, 0, 0, 0, 1, 1], [0, 1, 1, 1, 1, 1], average="macro")
    assert result.exact == (Fraction(2, 5) + Fraction(4, 7)) / 2
    assert "not the F1 of macro precision" in notes(result)


def test_balanced_accuracy_is_over_the_classes_in_the_truth():
    result = mb.balanced_accuracy(["a", "a", "b"], ["a", "c", "b"])
    assert result == 0.75
    assert "left out" in notes(result)


def test_pr_auc_is_a_step_sum_and_a_tie_is_one_step():
    for truth in [1, 0, 0, 1], [1, 1, 0, 0]:
        result = mb.pr_auc(truth, [0.9, 0.5, 0.5, 0.5])
        assert result == 0.75
        assert "not of trapezoids" in notes(result)


def test_auc_shows_its_pairs_and_names_ties():
    assert "2 × 3 = 6" in str(mb.roc_auc([1, 1, 0, 0, 0], [5, 3, 4, 2, 1]))
    assert "counts half" in notes(mb.roc_auc([1, 0], [1, 1]))
    assert not mb.roc_auc([1, 0], [2, 1]).notes


def test_cross_entropy_is_in_nats_and_follows_the_labels_as_given():
    result = mb.cross_entropy(["b"], [[0.8, 0.2]], labels=["b", "a"])
    assert float(result) == pytest.approx(-math.log(0.8))
    assert "nats" in notes(result)


@pytest.mark.parametrize("rows", [1, 2000])
def test_a_certain_wrong_answer_is_infinite_unless_clipped(rows):
    data = [0] * rows, [1.0] * rows
    assert (mb.cross_entropy(*data), mb.cross_entropy(*data).undefined) == (math.inf, None)
    assert mb.perplexity([0] * rows) == math.inf
    clipped = mb.cross_entropy(*data, clip=1e-15)
    assert float(clipped) == pytest.approx(15 * math.log(10))
    assert "clipped" in notes(clipped)


@pytest.mark.parametrize("rows", [10, 5000])
@pytest.mark.parametrize("metric", [mb.r2, mb.explained_variance])
def test_an_offset_of_a_billion_changes_nothing(metric, rows):
    actual, error = np.random.default_rng(0).integers(0, 40, (2, rows)) / 4
    plain = metric(actual, actual + error / 2)
    assert metric(actual + 1e9, actual + error / 2 + 1e9) == pytest.approx(float(plain), rel=1e-9)


def test_precision_at_k_divides_by_k_even_for_a_short_list():
    result = mb.precision_at(Ranking([1, 1], judged=[1, 1]), 5)
    assert result == 0.4
    assert "still divides by k" in notes(result)
    assert not mb.precision_at(Ranking([1, 1], judged=[1, 1]), 2).notes


@pytest.mark.parametrize(("k", "value", "missing"), [(None, 0.375, 2), (2, 0.25, 3)])
def test_average_precision_divides_by_all_relevant_documents(k, value, missing):
    result = mb.average_precision(Ranking([1, 0, 0, 1], judged=[1] * 4), k)
    assert result == value
    assert "all relevant documents" in notes(result)
    assert words(result).count(" + 0 ") + words(result).count(" + 0 + 0 ") >= missing
    assert not mb.average_precision(Ranking([0, 1], judged=[1])).notes


def test_map_names_the_convention_of_its_queries():
    assert "all relevant" in notes(mb.mean_average_precision([Ranking([1], judged=[1, 1])]))


def test_ndcg_has_linear_gain_and_an_ideal_from_every_judgment_cut_at_k():
    result = mb.ndcg(Ranking([1, 2, 0], judged=[1, 1, 2, 3]), 2)
    assert float(result) == pytest.approx((1 + 2 / math.log2(3)) / (3 + 2 / math.log2(3)))
    assert "actual grade 1 2 ideal grade 3 2" in words(result)
    assert "linear" in notes(result)
    assert "every judged document" in notes(result)
    assert not mb.ndcg(Ranking([0, 1], judged=[1])).notes


@pytest.mark.parametrize("gain", ["linear", "exponential"])
def test_a_negative_grade_gains_0(gain):
    result = mb.ndcg(Ranking([-2, 0, 1], judged=[1, -2]), gain=gain)
    assert result == 0.5
    assert "negative grade gains 0" in notes(result)


def test_a_query_with_no_results_or_no_relevant_document_counts_0():
    queries = [Ranking([1], judged=[1]), Ranking([], judged=[1]), NONE_EXIST, NONE_EXIST]
    assert mb.mean_average_precision(queries) == mb.mrr(queries) == 0.25
    assert "counts 0" in notes(mb.mean_average_precision(queries))


def test_long_lists_of_64_bit_labels_stay_distinct():
    assert mb.accuracy([2**63 + 1, 2**63, -1] * 400, [2**63, 2**63 + 1, -1] * 400) == 1 / 3
