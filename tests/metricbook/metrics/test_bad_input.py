"""Bad input raises InputError, which names the argument, the cause and the remedy."""

import math
import re
from functools import partial

import numpy as np
import pandas as pd
import pytest

import metricbook as mb
from metricbook import Confusion, Ranking

PRICES = {"fp_cost": 1, "fn_cost": 2}
OF_LABELS = [mb.confusion, mb.precision, mb.recall, mb.f1, partial(mb.fbeta, beta=2)]
OF_LABELS += [mb.specificity, mb.false_positive_rate, mb.accuracy, mb.baseline_accuracy]
OF_LABELS += [mb.balanced_accuracy, mb.mcc, mb.cohen_kappa]
OF_SCORES = [mb.roc_auc, mb.pr_auc, mb.roc_curve, mb.pr_curve, partial(mb.best_threshold, **PRICES)]
OF_SCORES += [partial(mb.expected_cost, threshold=0.5, **PRICES)]
OF_PROBABILITIES = [mb.cross_entropy, mb.brier]
OF_AMOUNTS = [mb.mse, mb.rmse, mb.mae, mb.mape, mb.max_error, mb.r2, mb.explained_variance]
OF_AMOUNTS += [partial(mb.adjusted_r2, predictors=1)]
SECOND_ARGUMENT = dict.fromkeys(OF_LABELS + OF_AMOUNTS, "y_pred")
SECOND_ARGUMENT |= dict.fromkeys(OF_SCORES, "scores")
SECOND_ARGUMENT |= dict.fromkeys(OF_PROBABILITIES, "probabilities")
AT_K = [mb.precision_at, mb.recall_at, mb.success_at, mb.average_precision, mb.dcg, mb.ndcg]

COUNTS, RANKING = Confusion(tp=1, fp=2, fn=3), Ranking([1, 0], judged=[1])

lengths = pytest.mark.parametrize("rows", [4, 2000])
boxes = pytest.mark.parametrize("box", [list, np.array, pd.Series])


def refused(*pieces):
    """Expect an InputError whose message has these pieces, in this order."""
    return pytest.raises(mb.InputError, match=".*".join(map(re.escape, pieces)))


def flags(rows, last=1):
    return [0, 1] * (rows // 2 - 1) + [0, last]


def test_it_is_a_value_error():
    assert issubclass(mb.InputError, ValueError)


@boxes
def test_empty(box):
    for metric in SECOND_ARGUMENT:
        with refused("is empty", "Pass at least one"):
            metric(box([]), box([]))
    for metric, name in [(mb.perplexity, "token_probabilities"), (mb.mrr, "rankings")]:
        with refused(name, "is empty", "Pass"):
            metric(box([]))


@pytest.mark.parametrize(("rows", "others"), [(4, 6), (2000, 2002), (4, 2000), (2000, 4)])
def test_unequal_lengths(rows, others):
    for metric, name in SECOND_ARGUMENT.items():
        with refused("y_true", name, f"length ({rows} and {others})", "Pass"):
            metric(np.array(flags(rows)), np.array(flags(others)))


@pytest.mark.slow
@lengths
@pytest.mark.parametrize(
    ("box", "hole"),
    [
        (list, math.nan),
        (list, None),
        (np.array, math.nan),
        (partial(pd.Series, dtype="Int64"), None),
        (partial(pd.Series, dtype="boolean"), None),
        (partial(pd.Series, dtype="category"), None),
        (np.ma.masked_invalid, math.nan),
    ],
)
def test_a_missing_value(rows, box, hole):
    holed = box(flags(rows, last=hole))
    for metric in mb.f1, mb.accuracy, mb.roc_auc, mb.roc_curve, mb.brier, mb.mae:
        name = SECOND_ARGUMENT[metric]
        with refused(f"y_true[{rows - 1}]", "missing", "drop that row"):
            metric(holed, flags(rows))
        with refused(f"{name}[{rows - 1}]", "missing", "drop that row"):
            metric(flags(rows), holed)


@lengths
@pytest.mark.parametrize(("cell", "cause"), [(math.inf, "at most"), ("7", "not a number")])
def test_not_a_finite_number(rows, cell, cause):
    for metric in OF_AMOUNTS + OF_SCORES:
        with refused(f"{SECOND_ARGUMENT[metric]}[{rows - 1}]", cause):
            metric(flags(rows), flags(rows, last=cell))


@pytest.mark.parametrize("name", ["tp", "fp", "fn", "tn"])
@pytest.mark.parametrize(
    ("count", "cause"),
    [(-1, "must be at least 0"), (2.5, "whole number"), (math.nan, "missing"), ("3", "a number")],
)
def test_a_bad_count(name, count, cause):
    with refused(name, cause):
        Confusion(**{"tp": 1, "fp": 1, "fn": 1, name: count})


@lengths
@boxes
@pytest.mark.parametrize("p", [-0.01, 1.2])
def test_a_probability_outside_0_to_1(rows, box, p):
    for metric in [mb.perplexity, *(partial(m, flags(rows)) for m in OF_PROBABILITIES)]:
        with refused(f"probabilities[{rows - 1}] is {p}", "from 0 to 1"):
            metric(box(flags(rows, last=p)))


@lengths
@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ([0.5, 0.6], "adds up to 1.1"),
        ([1.0], "column"),
        ([2, -1], "0 to 1"),
        ([1, None], "missing"),
    ],
)
def test_a_bad_row_of_probabilities(rows, last, cause):
    with refused(f"probabilities[{rows - 1}]", cause):
        mb.cross_entropy(flags(rows), [[0.5, 0.5]] * (rows - 1) + [last])


@lengths
@boxes
def test_scores_passed_as_labels(rows, box):
    for metric in OF_LABELS:
        with refused(f"y_pred[{rows - 1}] is 0.8", "looks like a score", "threshold="):
            metric(flags(rows), box(flags(rows, last=0.8)))
    with refused("y_true", "looks like a score"):
        mb.roc_auc(box(flags(rows, last=0.8)), flags(rows))


@pytest.mark.parametrize("metric", AT_K)
@pytest.mark.parametrize(("k", "cause"), [(0, "at least 1"), (-3, "at least 1"), (1.5, "whole")])
def test_a_bad_k(metric, k, cause):
    with refused(f"k is {k}", cause):
        metric(RANKING, k)


@lengths
@boxes
def test_an_unknown_positive_label(rows, box):
    for metric in OF_LABELS + OF_SCORES + OF_PROBABILITIES:
        with refused("positive='spam'", "not among the labels", "Choose one of 0, 1"):
            metric(box(flags(rows)), box(flags(rows)), positive="spam")


@pytest.mark.parametrize(
    ("call", "pieces"),
    [
        (lambda: Ranking([1, 1], judged=[1]), ["grades has more relevant", "List every"]),
        (lambda: Ranking([2], judged=[1]), ["grades", "grade 2", "judged"]),
        (lambda: Ranking([1, math.nan]), ["grades[1]", "missing"]),
        (lambda: Ranking([]), ["grades", "empty"]),
        (lambda: Ranking.from_positions([1, 2], relevant=1), ["positions has more hits", "count"]),
        (lambda: Ranking.from_positions([0]), ["positions[0]", "at least 1"]),
        (lambda: Ranking.from_positions([2, 2]), ["positions", "twice"]),
        (lambda: Ranking.from_positions([9], length=5), ["rank 9", "Raise length"]),
        (lambda: Ranking.from_positions([10**12]), ["positions", "at most 10,000,000"]),
        (lambda: Ranking.from_ids(["a", "a"], {"a": 1}), ["ids", "more than once", "Keep"]),
        (lambda: Ranking.from_ids(["a"], {"a": "high"}), ["judgments['a']", "not a number"]),
        (lambda: mb.ndcg([1, 0]), ["Ranking", "list", "Build one"]),
        (lambda: mb.mrr(RANKING), ["rankings", "Pass a list"]),
        (lambda: mb.ndcg(RANKING, gain="exp"), ["gain='exp'", "'exponential'"]),
        (lambda: mb.precision_at(RANKING, None), ["k is missing"]),
        (lambda: mb.f1(["a", "b"], ["a", "a"]), ["'a', 'b'", "positive="]),
        (lambda: mb.f1([0, 1, 2], [0, 1, 1]), ["0, 1, 2", "average="]),
        (lambda: mb.f1([0, 1], [0, 1], average="mean"), ["average='mean'", "'macro'"]),
        (lambda: mb.f1([0, 1]), ["y_pred is missing", "Pass"]),
        (lambda: mb.f1(COUNTS, average="macro"), ["average=", "list"]),
        (lambda: mb.fbeta(COUNTS, beta=0), ["beta", "above 0"]),
        (lambda: mb.accuracy(COUNTS), ["tn", "true negatives", "Give tn"]),
        (lambda: mb.accuracy([0, 1], ["0", "1"]), ["y_true and y_pred", "text", "Convert"]),
        (lambda: mb.mae(np.ones((3, 2)), [1, 2, 3]), ["y_true", "shape", "single column"]),
        (lambda: mb.mae(3, 4), ["y_true", "int", "Pass a list"]),
        (lambda: mb.mae([1, 2], {1, 2}), ["y_pred", "set", "Pass a list"]),
        (lambda: mb.adjusted_r2([1, 2], [1, 3], predictors=1), ["predictors", "3 rows", "fewer"]),
        (lambda: mb.cross_entropy(["a"], [[1, 0]]), ["y_true", "'a'", "labels="]),
        (lambda: mb.cross_entropy([0], [[1, 0]], labels=[0, 0]), ["labels", "once"]),
        (lambda: mb.expected_cost(COUNTS, fp_cost=-1, fn_cost=1), ["fp_cost", "at least 0"]),
        (lambda: mb.expected_cost([0, 1], threshold=1, **PRICES), ["scores", "Pass"]),
        (lambda: mb.roc_curve([1, 1], [1, 2]), ["y_true", "one class"]),
    ],
)
def test_other_mistakes(call, pieces):
    with refused(*pieces):
        call()
