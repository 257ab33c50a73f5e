import math
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import metricbook as mb
from metricbook.working import step

TRUTH = ["spam", "spam", "ham", "spam", "spam", "ham", "ham"]
GUESS = ["spam", "spam", "ham", "spam", "ham", "spam", "ham"]
WHERE = ["web", "web", "web", "app", "app", "app", "fax"]


def test_sizes_scores_and_the_worst():
    slices = mb.by_slice(mb.recall, TRUTH, GUESS, by=WHERE, positive="spam")
    assert [part[:3] for part in slices.values()] == [("app", 3, 2), ("fax", 1, 0), ("web", 3, 2)]
    assert slices.overall.exact == Fraction(3, 4)
    assert (slices.worst.name, slices.worst.score) == ("app", 0.5)
    assert math.isnan(slices["fax"].score)
    assert "The worst slice is 'app': recall 0.5, against 0.75 overall." in str(slices)
    assert "In fax, recall is undefined" in str(slices)


def test_the_worst_error_is_the_largest():
    assert mb.by_slice(mb.mae, [1, 1, 1], [2, 9, 1], by=list("abc")).worst.name == "b"


def test_there_is_no_worst_where_nothing_is_defined():
    assert mb.by_slice(mb.recall, [0, 0], [0, 1], by=["a", "b"]).worst is None


@pytest.mark.parametrize("size", [90, 4000])
def test_series_are_taken_by_position_and_agree_with_scikit_learn(size):
    random = np.random.default_rng(size)
    frame = pd.DataFrame(
        {
            "y": random.choice(["yes", "no"], size),
            "p": random.random(size).round(2),
            "g": random.integers(0, 3, size),
        },
        index=random.permutation(size),
    )
    f2 = mb.by_slice(mb.fbeta, frame.y, frame.p, by=frame.g, positive="yes", threshold=0.3, beta=2)
    auc = mb.by_slice(mb.roc_auc, frame.y, frame.p, by=frame.g, positive="yes")
    for name, part in frame.groupby("g"):
        actual = part.y == "yes"
        expected = metrics.fbeta_score(actual, part.p >= 0.3, beta=2)
        assert float(f2[name].score) == pytest.approx(expected)
        assert float(auc[name].score) == pytest.approx(metrics.roc_auc_score(actual, part.p))


def test_a_slices_name_stays_text_in_a_notebook():
    shown = mb.by_slice(mb.mae, [1, 2], [1, 3], by=["<b>|", "$x$"])._repr_markdown_()
    assert "<b>" not in shown
    assert "$" not in shown


@pytest.mark.parametrize(
    ("metric", "options", "cause"),
    [
        ("recall", {}, "such as mb.recall"),
        (mb.ndcg, {}, "metric of rows"),
        (mb.recall, {"by": ["a"]}, "differ in length"),
        (mb.recall, {"by": ["a", None]}, r"by\[1\] is missing"),
        (mb.recall, {"by": ["a", math.nan]}, r"by\[1\] is missing"),
        (mb.recall, {"by": [["a", "b"], ["b"]]}, "holds lists"),
        (mb.recall, {"by": range(201)}, "limit is 200"),
        (mb.recall, {"positive": "yes"}, "not among the labels"),
        (mb.roc_auc, {"threshold": 0.5}, "threshold"),
        (mb.mae, {"positive": 1}, "no positive class"),
    ],
)
def test_bad_input_names_its_cause(metric, options, cause):
    with pytest.raises(mb.InputError, match=cause):
        mb.by_slice(metric, [1, 0], [1, 1], **{"by": ["a", "b"]} | options)


def test_it_needs_neither_numpy_nor_click_nor_the_readers():
    code = (
        "import sys, metricbook as mb; str(mb.by_slice(mb.f1, [1, 0], [1, 1], by=['a', 'b']));"
        "print({'numpy', 'click', 'metrictools.tables'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_bands_keep_their_order_and_dates_their_names():
    bands = pd.cut(pd.Series([150, 30, 5]), [0, 20, 100, 200])
    slices = mb.by_slice(mb.mae, [1, 1, 1], [2, 3, 4], by=bands)
    assert list(map(str, slices)) == ["(0, 20]", "(20, 100]", "(100, 200]"]
    days = pd.Series(["2026-01-02", "2026-01-03"]).astype("datetime64[ns]")
    assert str(mb.by_slice(mb.mae, [1, 1], [1, 2], by=days).worst.name).startswith("2026-01-03")


def test_positives_are_counted_where_the_negative_class_is_minus_one():
    assert mb.by_slice(mb.recall, [1, -1, 1], [1, 1, -1], by=list("aab"))["a"].positives == 1


def test_no_slice_is_called_the_worst_of_equals():
    assert "No slice does worse" in str(mb.by_slice(mb.mae, [1, 2], [2, 3], by=["a", "b"]))


def test_a_slice_that_is_too_small_for_the_metric_is_named():
    with pytest.raises(mb.InputError, match="In the slice 'b'"):
        mb.by_slice(mb.adjusted_r2, range(5), range(5), by=list("aaaab"), predictors=1)


def youden(counts):
    return step("J", mb.recall(counts) + mb.specificity(counts) - 1)


def test_a_learners_own_metric_of_counts():
    slices = mb.by_slice(youden, TRUTH, GUESS, by=WHERE, positive="spam")
    assert (slices["web"].score, slices["app"].score, slices.worst.name) == (1, -0.5, "app")
    assert slices.overall.exact == Fraction(3, 4) + Fraction(2, 3) - 1
    assert "In fax, J is undefined" in str(slices)
    scored = mb.by_slice(youden, [1, 0, 1, 0], [0.9, 0.2, 0.3, 0.6], by=[*"aabb"], threshold=0.5)
    assert [part.score for part in scored.values()] == [1, -1]


def test_a_learners_own_metric_of_rows_may_return_a_plain_number():
    slices = mb.by_slice(
        metrics.median_absolute_error, [1, 1, 1], [2, 9, 1], by=[*"abc"], lower_is_better=True
    )
    assert (slices.worst.name, slices.worst.score, slices.overall) == ("b", 8, 1)
    assert "median_absolute_error 8" in str(slices)
