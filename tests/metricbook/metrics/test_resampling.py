"""The bootstrap, against SciPy's and against a loop over scikit-learn."""

import math
import random
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk
from tests.benchmarks.timing import peak_bytes

import metricbook as mb
from metricbook.metrics.declaration import METRICS

RNG = np.random.default_rng(1)
TRUTH = (RNG.random(300) < 0.3).astype(int)
SCORES, OTHER = (np.clip(0.3 * TRUTH + RNG.random(300) * top, 0.01, 0.99) for top in (0.6, 0.8))
FLAGS, OTHER_FLAGS = (SCORES > 0.5).astype(int), (OTHER > 0.5).astype(int)


def ends(interval):
    return interval.low, interval.high


@pytest.mark.slow
@pytest.mark.parametrize("against", [None, OTHER])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(mb.roc_auc, sk.roc_auc_score), (mb.r2, sk.r2_score), (mb.cross_entropy, sk.log_loss)],
)
def test_the_same_draws_give_the_same_ends_as_scikit_learn(ours, theirs, against):
    rng, values = np.random.default_rng(7), []
    for _ in range(41):
        rows = rng.integers(300, size=300)
        second = 0 if against is None else theirs(TRUTH[rows], against[rows])
        values.append(theirs(TRUTH[rows], SCORES[rows]) - second)
    interval = mb.bootstrap(ours, TRUTH, SCORES, against, resamples=41, seed=7)
    assert ends(interval) == pytest.approx((sorted(values)[1], sorted(values)[-2]))


def f1(truth, flags, axis):
    return 2 * (truth * flags).sum(axis) / (truth + flags).sum(axis)


@pytest.mark.slow
@pytest.mark.parametrize("paired", [False, True])
def test_counted_labels_agree_with_scipy(paired):
    def statistic(truth, first, second, axis):
        return f1(truth, first, axis) - paired * f1(truth, second, axis)

    data = TRUTH, FLAGS, OTHER_FLAGS
    theirs = stats.bootstrap(data, statistic, paired=True, method="percentile", rng=0)
    ours = mb.bootstrap(mb.f1, TRUTH, FLAGS, OTHER_FLAGS if paired else None, resamples=3000)
    assert ends(ours) == pytest.approx(theirs.confidence_interval, abs=0.008)
    assert float(ours) == pytest.approx(statistic(*data, axis=0))


@pytest.mark.parametrize(
    "metric",
    [m for m in METRICS.values() if m.better and m.inputs.columns[0] == "actual"],
    ids=lambda m: m.name,
)
def test_every_metric_of_rows_has_an_interval_round_its_score(metric):
    output = FLAGS if metric.inputs.kind == "labels" else SCORES
    truth = TRUTH + 1 if metric.inputs.kind == "numbers" else TRUTH  # MAPE divides by it
    interval = mb.bootstrap(metric.function, truth, output, resamples=40, **metric.example)
    assert interval == metric.function(truth, output, **metric.example)
    assert interval.low <= float(interval) + 1e-12 <= interval.high + 2e-12
    assert interval.low < interval.high


def test_settings_lists_and_series_change_nothing():
    words = [["ham", "spam"][i] for i in TRUTH], [["ham", "spam"][i] for i in FLAGS]
    series = pd.Series(words[0], index=range(300, 0, -1))
    quick = partial(mb.bootstrap, resamples=40)
    for metric in mb.f1, mb.mcc, mb.balanced_accuracy, lambda counts: mb.f1(counts):
        assert ends(quick(metric, series, words[1], positive="spam")) == ends(
            quick(metric, TRUTH, FLAGS)
        )
    assert ends(quick(partial(mb.brier, positive="spam"), series, list(SCORES))) == ends(
        quick(mb.brier, TRUTH, SCORES)
    )
    assert ends(quick(mb.cross_entropy, TRUTH, [[1 - p, p] for p in SCORES])) == pytest.approx(
        ends(quick(mb.cross_entropy, TRUTH, SCORES))
    )
    cost = partial(mb.expected_cost, fp_cost=1, fn_cost=5)
    assert quick(cost, series, SCORES, threshold=0.5, positive="spam") == cost(TRUTH, FLAGS)


@pytest.mark.parametrize("metric", [mb.roc_auc, mb.pr_auc])
@pytest.mark.parametrize("rows", [8, 300])
def test_scores_that_are_sorted_once_give_what_each_draw_gives(metric, rows):
    data = TRUTH[:rows], SCORES[:rows].round(1), OTHER[:rows].round(1)  # with many ties
    plain = mb.bootstrap(lambda truth, scores: metric(truth, scores), *data, resamples=40)
    assert mb.bootstrap(metric, *data, resamples=40).results == pytest.approx(plain.results)


@pytest.mark.parametrize(
    ("metric", "settings"),
    [
        (mb.bleu, {"max_order": 2, "smooth": True}),
        (mb.rouge, {"kind": "L", "measure": "recall"}),
        (mb.exact_match, {}),
        (mb.token_f1, {}),
    ],
)
def test_text_is_scored_as_each_resampled_corpus_would_be(metric, settings):
    rng = random.Random(3)
    a, b, c = (
        [" ".join(rng.choices("xyz", k=rng.randint(1, 5))) for _ in range(12)] for _ in "abc"
    )
    data = [[one, "x y"] for one in a], ["x y", *b[1:]], c
    quick = mb.bootstrap(metric, *data, resamples=40, **settings)
    plain = mb.bootstrap(lambda *texts: metric(*texts, **settings), *data, resamples=40)
    assert quick.results == pytest.approx(plain.results)
    assert quick.low < quick.high


def test_a_macro_average_is_over_the_classes_in_the_resample():
    labels = ["a"] * 20 + ["b"] * 20 + ["rare"]
    assert ends(mb.bootstrap(mb.f1, labels, labels, resamples=40, average="macro")) == (1, 1)


def test_a_system_against_itself_differs_by_nothing_and_a_swap_mirrors():
    same = mb.bootstrap(mb.mae, TRUTH, SCORES, SCORES, 40)
    assert ends(same) == (0, 0)
    assert "cannot tell the two apart" in same.sentence
    one, other = (
        mb.bootstrap(mb.mae, TRUTH, *pair, 40) for pair in [(SCORES, -OTHER), (-OTHER, SCORES)]
    )
    assert ends(one) == (-other.high, -other.low)
    assert "MAE is lower" in one.sentence
    assert "MAE is higher" in other.sentence


def test_four_wins_are_not_called_a_real_difference():
    interval = mb.bootstrap(mb.accuracy, [1] * 100, [1] * 100, [0] * 4 + [1] * 96)
    assert interval.low > 0 and mb.mcnemar(4, 0) == 0.125
    assert interval.sentence.endswith("too few rows (4) to tell.")


def test_undefined_resamples_are_counted_and_left_out():
    def own_recall(truth, flags):
        return sum(t and f for t, f in zip(truth, flags, strict=True)) / sum(truth)

    truth = [1] + [0] * 49
    for metric in mb.recall, own_recall:
        interval = mb.bootstrap(metric, truth, truth)
        (note,) = [note for note in interval.notes if "left out" in note]
        assert int(note.split()[4]) == pytest.approx(1000 * 0.98**50, abs=50)
        assert ends(interval) == (1, 1)
        assert "too narrow" in interval.notes[-1]


def test_an_undefined_score_has_no_interval():
    interval = mb.bootstrap(mb.precision, [1, 0, 1], [1, 0, 0], against=[0, 0, 0])
    assert interval.undefined == "nothing was flagged"
    assert all(map(math.isnan, ends(interval)))
    fussy = mb.bootstrap(lambda y, _: 1 if len(set(y)) == 9 else math.nan, range(9), range(9))
    assert math.isnan(fussy.low)
    assert fussy.sentence.startswith("There is no interval")


def test_an_infinite_loss_is_an_infinite_end():
    interval = mb.bootstrap(mb.cross_entropy, [1, 0, 1], [0, 0.2, 0.7], resamples=100)
    assert interval.low < interval.high == math.inf


def test_short_input_is_exact_again_afterwards():
    mb.bootstrap(mb.mae, [1, 2], [0.1, 2], resamples=40)
    assert mb.mae([1, 2], [0.1, 2]).exact is not None


def test_memory_does_not_grow_with_the_resamples():
    values = np.arange(20_000.0)
    assert peak_bytes(lambda: mb.bootstrap(mb.mae, values, values + 1, resamples=200)) < 3e6


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        ((mb.f1([1], [1]), [1, 0], [1, 0]), {}, "uncalled"),
        ((mb.mrr, [1, 0], [1, 0]), {}, "metric of rows"),
        ((mb.f1, [1, 0], [1, 0], [1]), {}, "y_true and against differ"),
        ((mb.f1, [1, 0], [1, 0], [0.4, 1]), {}, "With against"),
        ((mb.f1, [1], [1]), {}, "at least two rows"),
        ((mb.f1, [1, 0], [1, 0]), {"resamples": 10}, "at least 40"),
        ((mb.f1, [1, 0], [1, 0]), {"resamples": 10**6}, "limit is 100,000"),
        ((mb.f1, [1, 0], [1, 0]), {"seed": -1}, "seed is -1"),
        ((mb.f1, [1, 0], [1, 0]), {"beta": 2}, "settings of f1 are"),
        ((mb.fbeta, [1, 0], [1, 0]), {}, r"beta= \(needed\)"),
        ((lambda a, b: None, [1, 0], [1, 0]), {}, "the metric's result"),
    ],
)
def test_bad_input_is_named(arguments, settings, message):
    with pytest.raises(mb.InputError, match=message):
        mb.bootstrap(*arguments, **settings)
