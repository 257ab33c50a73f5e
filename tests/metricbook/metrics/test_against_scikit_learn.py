"""The same values as scikit-learn, on short input and long, in every container people use."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import metrics as sk

import metricbook as mb

pytestmark = pytest.mark.filterwarnings("ignore:::sklearn")


def series(dtype=None):
    """A Series whose index is no use as a position."""
    return lambda values: pd.Series(values, np.arange(len(values))[::-1] * 3 + 7, dtype)


def array(dtype=None):
    return lambda values: np.array(values, dtype)


ANYTHING = {"list": list, "tuple": tuple, "array": array(), "series": series()}
ANYTHING |= {"objects": series(object), "iterator": iter}
WHOLE = ANYTHING | {"uint8": array("uint8"), "int8": array("int8"), "Int64": series("Int64")}
CLASSES = WHOLE | {"floats": array(float), "category": series("category")}
FLAGS = CLASSES | {"bool": array(bool), "boolean": series("boolean")}
TEXT = ANYTHING | {"string": series("string"), "category": series("category")}
REAL = ANYTHING | {"Float64": series("Float64")}

# NumPy takes over above 1,000 rows.
lengths = pytest.mark.parametrize("rows", [40, 1001])


def each(containers):
    return pytest.mark.parametrize("box", containers.values(), ids=containers)


def close(ours, theirs):
    assert float(ours) == pytest.approx(theirs, rel=1e-9, abs=1e-12, nan_ok=True)


def columns(*cells):
    rows = st.lists(st.tuples(*cells), min_size=1, max_size=25)
    return rows.map(lambda drawn: [list(cells) for cells in zip(*drawn, strict=True)])


def labelled(rows, classes):
    rng = np.random.default_rng(rows)
    actual = rng.choice(classes, rows)
    predicted = np.where(rng.random(rows) < 0.6, actual, rng.choice(classes, rows))
    return actual.tolist(), predicted.tolist()


def check_binary(actual, predicted, box=list, **named):
    def ours(metric, **options):
        return metric(box(actual), box(predicted), **named, **options)

    positive = named.get("positive", 1)
    truth, flags = (np.array(cells) == positive for cells in (actual, predicted))
    tn, fp, fn, tp = sk.confusion_matrix(truth, flags, labels=[False, True]).ravel()
    assert ours(mb.confusion) == mb.Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    p, r, f, _ = sk.precision_recall_fscore_support(
        truth, flags, labels=[False, True], zero_division=np.nan
    )
    close(ours(mb.precision), p[1])
    close(ours(mb.recall), r[1])
    close(ours(mb.f1), f[1])
    close(ours(mb.specificity), r[0])
    close(ours(mb.false_positive_rate), 1 - r[0])
    close(ours(mb.fbeta, beta=0.3), sk.fbeta_score(truth, flags, beta=0.3, zero_division=np.nan))


def check_agreement(actual, predicted, box=list):
    def ours(metric):
        return metric(box(actual), box(predicted))

    close(ours(mb.accuracy), sk.accuracy_score(actual, predicted))
    close(ours(mb.baseline_accuracy), max(map(actual.count, set(actual))) / len(actual))
    close(ours(mb.cohen_kappa), sk.cohen_kappa_score(actual, predicted))
    if len(set(actual)) > 1:
        close(ours(mb.balanced_accuracy), sk.balanced_accuracy_score(actual, predicted))
    # Where MCC is 0 / 0, scikit-learn answers 0.
    defined = len(set(actual)) > 1 and len(set(predicted)) > 1
    close(ours(mb.mcc), sk.matthews_corrcoef(actual, predicted) if defined else math.nan)


def check_averages(actual, predicted, average, box=list):
    def ours(metric, **options):
        return metric(box(actual), box(predicted), average=average, **options)

    theirs = {"average": average, "zero_division": 0}
    p, r, f, _ = sk.precision_recall_fscore_support(actual, predicted, **theirs)
    close(ours(mb.precision), p)
    close(ours(mb.recall), r)
    close(ours(mb.f1), f)
    close(ours(mb.fbeta, beta=2), sk.fbeta_score(actual, predicted, beta=2, **theirs))


def check_scores(actual, scores, box=list, score_box=list, **named):
    def ours(metric):
        return metric(box(actual), score_box(scores), **named)

    truth = np.array(actual) == named.get("positive", 1)
    close(ours(mb.roc_auc), sk.roc_auc_score(truth, scores))
    close(ours(mb.pr_auc), sk.average_precision_score(truth, scores))
    theirs = sk.roc_curve(truth, scores, drop_intermediate=False)
    np.testing.assert_allclose(ours(mb.roc_curve), theirs)
    p, r, thresholds = sk.precision_recall_curve(truth, scores)
    np.testing.assert_allclose(ours(mb.pr_curve), [p[-2::-1], r[-2::-1], thresholds[::-1]])


def check_regression(actual, predicted, box=list):
    def ours(metric, **options):
        return metric(box(actual), box(predicted), **options)

    close(ours(mb.mse), sk.mean_squared_error(actual, predicted))
    close(ours(mb.rmse), sk.root_mean_squared_error(actual, predicted))
    close(ours(mb.mae), sk.mean_absolute_error(actual, predicted))
    close(ours(mb.max_error), sk.max_error(actual, predicted))
    if all(actual):
        close(ours(mb.mape), sk.mean_absolute_percentage_error(actual, predicted))
    else:
        assert ours(mb.mape).undefined
    if len(set(actual)) > 1:
        r2, n = sk.r2_score(actual, predicted), len(actual)
        close(ours(mb.r2), r2)
        close(ours(mb.explained_variance), sk.explained_variance_score(actual, predicted))
        if n > 3:
            close(ours(mb.adjusted_r2, predictors=2), 1 - (1 - r2) * (n - 1) / (n - 3))


def check_losses(actual, probabilities, box=list, probability_box=list):
    def ours(metric):
        return metric(box(actual), probability_box(probabilities))

    close(ours(mb.cross_entropy), sk.log_loss(actual, probabilities, labels=[0, 1]))
    close(ours(mb.brier), sk.brier_score_loss(actual, probabilities, pos_label=1))
    certain = sk.log_loss([1] * len(actual), probabilities, labels=[0, 1])
    close(mb.perplexity(probability_box(probabilities)), math.exp(certain))


flag, label = st.integers(0, 1), st.integers(0, 3)
tenths = st.integers(-2000, 2000).map(lambda n: n / 10)
averages = ["macro", "micro", "weighted"]


@pytest.mark.slow
@given(columns(flag, flag))
def test_binary_metrics(data):
    check_binary(*data)


@pytest.mark.slow
@given(columns(label, label))
def test_agreement_over_classes(data):
    check_agreement(*data)


@pytest.mark.slow
@given(columns(label, label), st.sampled_from(averages))
def test_averages_over_classes(data, average):
    check_averages(*data, average)


@pytest.mark.slow
@given(columns(flag, st.integers(-3, 3) | st.floats(-5, 5)))
def test_scores_with_ties(data):
    assume(len(set(data[0])) == 2)
    check_scores(*data)


@given(columns(tenths, tenths | st.floats(-1e3, 1e3)))
def test_regression(data):
    check_regression(*data)


@pytest.mark.slow
@given(columns(flag, st.floats(1e-6, 1 - 1e-6)))
def test_losses(data):
    check_losses(*data)


@pytest.mark.slow
@lengths
@each({name: box for name, box in FLAGS.items() if name not in ("tuple", "array", "series")})
def test_flags_in_any_container(rows, box):
    actual, predicted = labelled(rows, [0, 0, 1])
    scores = (np.random.default_rng(1).integers(1, 60, rows) + 30 * np.array(actual)) / 100
    check_binary(actual, predicted, box)
    check_scores(actual, scores.tolist(), box)
    check_losses(actual, scores.tolist(), box)


@pytest.mark.slow
@lengths
@each({name: CLASSES[name] for name in ("list", "uint8", "Int64", "floats", "category")})
def test_classes_in_any_container(rows, box):
    actual, predicted = labelled(rows, [0, 3, 3, 17, 120])
    check_agreement(actual, predicted, box)
    check_averages(actual, predicted, "weighted", box)


@pytest.mark.slow
@lengths
@each(TEXT)
def test_text_labels_in_any_container(rows, box):
    actual, predicted = labelled(rows, ["spam", "ham", "ham", "eggs"])
    check_binary(actual, predicted, box, positive="spam")
    check_averages(actual, predicted, "macro", box)
    check_scores(actual, [len(label) for label in predicted], box, positive="ham")


@pytest.mark.parametrize("classes", [[-1, 1], [-7, 1, 5000], [1, 2**40]])
def test_long_labels_far_apart(classes):
    actual, predicted = labelled(1500, classes)
    check_binary(actual, predicted, np.array, positive=1)
    check_agreement(actual, predicted, np.array)


@pytest.mark.slow
@pytest.mark.parametrize("rows", [40, 1001])
@each(REAL)
def test_real_numbers_in_any_container(rows, box):
    rng = np.random.default_rng(rows)
    actual, scores = rng.normal(50, 10, rows), rng.uniform(0.01, 0.99, rows)
    flags = (rng.random(rows) < scores).astype(int).tolist()
    check_regression(actual.tolist(), (actual + rng.normal(1, 4, rows)).tolist(), box)
    check_scores(flags, scores.tolist(), score_box=box)
    check_losses(flags, scores.tolist(), probability_box=box)


@pytest.mark.parametrize("rows", [40, 1001])
@each(WHOLE)
def test_small_integer_types_do_not_overflow(rows, box):
    actual, predicted = np.random.default_rng(rows).integers(0, 128, (2, rows)).tolist()
    check_regression(actual, predicted, box)


def test_very_long_input():
    rng = np.random.default_rng(0)
    scores = rng.uniform(0.001, 0.999, 100_003)
    flags = (rng.random(len(scores)) < scores).astype(int)
    check_scores(flags, scores, np.array, np.array)
    check_scores(flags, scores.round(2), np.array, np.array)
    check_losses(flags, scores, np.array, np.array)
    check_regression(scores, scores**2, np.array)


@pytest.mark.parametrize("rows", [40, 1001])
@pytest.mark.parametrize("box", [np.ndarray.tolist, np.array, pd.DataFrame])
def test_cross_entropy_over_classes(rows, box):
    actual, _ = labelled(rows, ["cat", "ant", "bee"])
    table = np.random.default_rng(rows).dirichlet([2, 2, 2], rows)
    ours = mb.cross_entropy(actual, box(table), labels=["cat", "ant", "bee"])
    close(ours, sk.log_loss(actual, table[:, [1, 2, 0]]))


@given(columns(flag, st.integers(0, 9)), st.integers(1, 9), st.integers(1, 9), st.booleans())
def test_best_threshold_is_the_cheapest_of_all(data, fp_cost, fn_cost, long):
    actual, scores = (cells * (1001 // len(cells) + 1 if long else 1) for cells in data)
    prices = {"fp_cost": fp_cost, "fn_cost": fn_cost}

    def cost(threshold):
        rows = zip(actual, scores, strict=True)
        return sum(fn_cost * (s < threshold) if y else fp_cost * (s >= threshold) for y, s in rows)

    best = min([math.inf, *sorted(set(scores), reverse=True)], key=cost)
    assert mb.best_threshold(actual, scores, **prices) == best
    close(mb.expected_cost(actual, scores, threshold=best, **prices), cost(best) / len(actual))
