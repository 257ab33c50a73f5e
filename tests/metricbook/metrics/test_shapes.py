"""Data in the shapes that scikit-learn and pandas give, held to scikit-learn's values."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import metricbook as mb

NAMES = np.array(["bird", "cat", "dog"])
FORMS = {"list": np.ndarray.tolist, "array": np.asarray, "frame": pd.DataFrame}
forms = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
sizes = pytest.mark.parametrize("n", [40, 1100])


def probabilities(n, classes):
    rng = np.random.default_rng(n)
    p = rng.dirichlet(np.ones(classes), n)
    return (p.cumsum(axis=1) > rng.random((n, 1))).argmax(axis=1), p


def indicators(n):
    rng = np.random.default_rng(n)
    truth = rng.random((n, 4)) < 0.4
    return truth.astype(int), (truth ^ (rng.random((n, 4)) < 0.2)).astype(int)


def same(ours, theirs):
    return float(ours) == pytest.approx(theirs, rel=1e-9)


@forms
@sizes
def test_rows_of_one_cell_are_a_column(form, n):
    y, p = probabilities(n, 2)
    truth, scores, flags = (form(x[:, None]) for x in (y, p[:, 1], p.argmax(axis=1)))
    assert same(mb.mae(y, scores), sk.mean_absolute_error(y, p[:, 1]))
    assert same(mb.f1(truth, flags), sk.f1_score(y, p.argmax(axis=1)))
    assert same(mb.cross_entropy(truth, scores), sk.log_loss(y, p))
    assert same(mb.by_slice(mb.mae, truth, scores, by=truth)[1].score, 1 - p[y == 1, 1].mean())
    assert same(mb.bootstrap(mb.roc_auc, truth, scores, resamples=40), sk.roc_auc_score(y, p[:, 1]))


@forms
@sizes
def test_two_columns_serve_every_metric_of_scores(form, n):
    y, p = probabilities(n, 2)
    both, words = form(p), NAMES[y]
    assert same(mb.roc_auc(y, both), sk.roc_auc_score(y, p[:, 1]))
    assert same(mb.roc_auc(words, both), sk.roc_auc_score(words, p[:, 1]))
    assert same(mb.brier(y, both), sk.brier_score_loss(y, p))
    first = sk.average_precision_score(y, p[:, 0], pos_label=0)
    assert same(mb.pr_auc(words, both, pos_label="bird"), first)
    assert same(mb.recall(mb.confusion(y, both, threshold=0.3)), sk.recall_score(y, p[:, 1] >= 0.3))
    for curve in (mb.roc_curve, mb.pr_curve):
        assert np.array_equal(curve(y, both), curve(y, p[:, 1]))
    costs = {"fp_cost": 1, "fn_cost": 3}
    assert mb.best_threshold(y, both, **costs) == mb.best_threshold(y, p[:, 1], **costs)
    by = np.arange(n) % 2
    found = mb.by_slice(mb.recall, words, both, by=by, threshold=0.3, pos_label="bird")
    assert same(found[0].score, sk.recall_score(y[::2] == 0, p[::2, 0] >= 0.3))


@pytest.mark.slow
@forms
@sizes
def test_more_columns_are_each_against_the_rest(form, n):
    y, p = probabilities(n, 3)
    for average in ("macro", "weighted", "micro"):
        theirs = sk.roc_auc_score(y, p, multi_class="ovr", average=average)
        assert same(mb.roc_auc(y, form(p), average=average), theirs)
        theirs = sk.average_precision_score(y, p, average=average)
        assert same(mb.pr_auc(NAMES[y], form(p), labels=NAMES, average=average), theirs)
    assert same(mb.roc_auc(y, form(p), positive=2), sk.roc_auc_score(y == 2, p[:, 2]))
    assert same(mb.brier(y, form(p)), sk.brier_score_loss(y, p))
    assert same(mb.brier(y, form(p), average="macro"), sk.brier_score_loss(y, p) / 3)
    assert same(mb.cross_entropy(form(np.eye(3)[y]), form(p)), sk.log_loss(y, p))


def test_columns_follow_their_headers_or_the_order_of_predict_proba():
    y, p = probabilities(30, 3)
    frame = pd.DataFrame(p, columns=NAMES)[["dog", "bird", "cat"]]
    assert same(mb.cross_entropy(NAMES[y], frame), sk.log_loss(y, p))
    assert same(mb.cross_entropy(pd.get_dummies(NAMES[y]), frame), sk.log_loss(y, p))
    assumed = mb.cross_entropy(NAMES[y], p)
    assert same(assumed, sk.log_loss(NAMES[y], p))
    assert "sorted order" in str(assumed)
    for unclear in (p.tolist(), frame.add_prefix("p_")):
        with pytest.raises(mb.InputError, match="labels="):
            mb.cross_entropy(NAMES[y], unclear)


@forms
def test_a_slice_or_a_resample_may_lack_a_class(form):
    y, p = probabilities(60, 3)
    part = y > 0
    found = mb.by_slice(mb.cross_entropy, y + 1, form(p), by=part, labels=[1, 2, 3])
    assert same(found[True].score, sk.log_loss(y[part], p[part], labels=[0, 1, 2]))
    auc = mb.by_slice(mb.roc_auc, form(np.eye(3)[y]), form(p), by=part)
    assert same(
        auc[True].score, np.mean([sk.roc_auc_score(y[part] == c, p[part, c]) for c in (1, 2)])
    )
    assert "leaves it out" in auc[True].score.notes[-1]
    assert auc[False].score.undefined

    ours = mb.bootstrap(mb.brier, NAMES[y], form(p), labels=NAMES, resamples=40)
    theirs = mb.bootstrap(lambda y, p: ((np.eye(3)[y] - p) ** 2).sum(1).mean(), y, p, resamples=40)
    assert (ours.low, ours.high) == pytest.approx((theirs.low, theirs.high))


@pytest.mark.parametrize("repeats", [1, 600])
@pytest.mark.parametrize("form", [list, np.array, np.float32])
def test_rounded_probabilities_are_used_as_given(form, repeats):
    found = mb.cross_entropy(
        [0, 1] * repeats, form([[0.33, 0.33, 0.33], [0.2, 0.5, 0.3]] * repeats)
    )
    assert float(found) == pytest.approx(-np.log([0.33, 0.5]).mean())
    assert any("used as given" in note for note in found.notes)
    for row in ([0.3333, 0.3333, 0.3234], [0.33, 0.33, 0.31]):
        with pytest.raises(mb.InputError, match="adds up to"):
            mb.cross_entropy([0, 1] * repeats, form([row, [0.2, 0.5, 0.3]] * repeats))


@pytest.mark.slow
@forms
@sizes
@pytest.mark.parametrize("average", ["macro", "micro", "weighted", "samples"])
def test_several_labels_to_a_row(form, n, average):
    truth, guess = indicators(n)
    theirs = sk.precision_recall_fscore_support(
        truth, guess, beta=2, average=average, zero_division=0
    )
    data = form(truth), form(guess)
    assert same(mb.precision(*data, average=average), theirs[0])
    assert same(mb.recall(*data, average=average), theirs[1])
    assert same(mb.fbeta(*data, beta=2, average=average), theirs[2])


@forms
def test_several_labels_in_slices_and_resamples(form):
    truth, guess = indicators(40)
    found = mb.by_slice(mb.f1, form(truth), form(guess), by=np.arange(40) % 2, average="micro")
    assert same(found[0].score, sk.f1_score(truth[::2], guess[::2], average="micro"))
    ours = mb.bootstrap(mb.f1, form(truth), form(guess), average="micro", resamples=40)
    theirs = mb.bootstrap(
        lambda t, g: 2 * (t & g).sum() / (t + g).sum(), truth, guess, resamples=40
    )
    assert (ours.low, ours.high) == pytest.approx((theirs.low, theirs.high))


def test_the_words_of_scikit_learn():
    truth, guess = list("aabbab"), list("abbbaa")
    words = {"pos_label": "b", "average": "binary"}
    theirs = sk.recall_score(truth, guess, **words)
    assert same(mb.recall(truth, guess, **words), theirs)
    assert same(mb.bootstrap(mb.recall, truth, guess, resamples=40, **words), theirs)
    for metric in (mb.recall, sk.recall_score):
        assert same(mb.by_slice(metric, truth, guess, by=[1] * 6, **words).overall, theirs)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mb.f1(np.eye(3), np.eye(3)), "average="),
        (lambda: mb.f1(np.eye(3), 0.7 * np.eye(3), average="macro"), "looks like a score"),
        (lambda: mb.f1(np.eye(3), [0, 1, 2], average="macro"), "a 0 or a 1 for every class"),
        (lambda: mb.f1([[1, 0], [1]], np.eye(2), average="macro"), "a 0 or a 1 for every class"),
        (lambda: mb.f1(np.eye(3), np.eye(3)[:, :2], average="macro"), "same columns"),
        (lambda: mb.f1([0, 1], [0, 1], positive=1, pos_label=0), "only one"),
        (lambda: mb.cross_entropy([[1, 1], [0, 1]], np.eye(2)), r"y_true\[0\] is not one-hot"),
        (lambda: mb.roc_auc([0, 1], [0.2, 0.8], average="macro"), "only one"),
        (lambda: mb.roc_curve([0, 1, 2], np.eye(3)), "positive="),
    ],
)
def test_bad_shapes_name_their_cause(call, message):
    with pytest.raises(mb.InputError, match=message):
        call()


def test_a_very_long_ideal_list():
    ranking = mb.Ranking.from_positions([1, 4], relevant=200_000)
    ideal = (1 / np.log2(np.arange(2, 200_002))).sum()
    found = mb.ndcg(ranking)
    assert same(found, (1 + 1 / np.log2(5)) / ideal)
    assert "199997 more" in str(found)
    assert mb.ndcg(mb.Ranking([2] * 10_001), gain="exponential") == 1
