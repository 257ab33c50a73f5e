import numpy as np
import pandas as pd
import pytest
import sacrebleu
from scipy import stats

import metricbook as mb
from metrictools.comparing import intervals

PRED = "t --truth y --pred p"


@pytest.fixture
def few_resamples(monkeypatch):
    """For a test that does not look at where the ends are."""
    monkeypatch.setattr(intervals, "MOST_RESAMPLES", 40)


def table(**columns):
    return {"t": pd.DataFrame(columns).to_csv(index=False)}


def said(found):
    return " ".join(found["notes"])


def assert_near_scipy(ends, statistic, *columns):
    """Two bootstraps differ by their draws, so each end may be off by a tenth of the width."""
    low, high = stats.bootstrap(
        columns, statistic, paired=True, method="percentile", n_resamples=1000, rng=1
    ).confidence_interval
    assert ends == pytest.approx([low, high], abs=(high - low) / 10)


def f1(y, p, axis=-1):
    return 2 * (y & p).sum(axis) / (y.sum(axis) + p.sum(axis))


def share(these, among):
    return (these * among).sum(-1) / among.sum(-1)


def auc(y, s, axis=-1):
    positives, negatives = y.sum(axis), (1 - y).sum(axis)
    ranks = (stats.rankdata(s, axis=axis) * y).sum(axis)
    return (ranks - positives * (positives + 1) / 2) / (positives * negatives)


def macro_f1(y, p, axis=-1):
    return np.mean([f1(y == label, p == label) for label in range(3)], axis=0)


def systems(kind, rng):
    y = rng.integers(3 if kind == "classes" else 2, size=200)
    if kind in ("scores", "amounts"):
        return y, y + rng.normal(0, 0.5, 200), y + rng.normal(0, 1.5, 200)
    return y, *(np.where(rng.random(200) < right, y, rng.permutation(y)) for right in (0.8, 0.4))


@pytest.mark.parametrize(
    ("kind", "flag", "name", "metric"),
    [
        ("labels", "--pred", "accuracy", lambda y, p, axis=-1: (y == p).mean(axis)),
        ("labels", "--pred", "false_positive_rate", lambda y, p, axis=-1: share(p, 1 - y)),
        ("labels", "--pred", "precision", lambda y, p, axis=-1: share(y, p)),
        ("scores", "--score", "roc_auc", auc),
        ("amounts", "--pred", "mae", lambda y, p, axis=-1: abs(y - p).mean(axis)),
    ],
)
def test_a_paired_difference_agrees_with_scipy_and_names_the_better(
    score, kind, flag, name, metric
):
    y, p, q = systems(kind, np.random.default_rng(0))
    found = score(f"t --truth y {flag} p -m {name} --against q --interval", table(y=y, p=p, q=q))
    against = found["against"][name]
    assert against["value"] == pytest.approx(metric(y, q))
    assert against["difference"] == pytest.approx(metric(y, p) - metric(y, q))
    ends = [against["low"], against["high"]]
    assert_near_scipy(ends, lambda y, p, q, axis: metric(y, p) - metric(y, q), y, p, q)
    if "Wilson interval for a share" not in said(found):
        assert_near_scipy(found["intervals"][name], metric, y, p)
    assert (against["verdict"], "is better than 'q'" in said(found)) == ("better", True)


@pytest.mark.parametrize(
    ("name", "count", "size"),
    [
        ("accuracy", 35, 40),
        ("recall", 20, 20),
        ("precision", 20, 25),
        ("specificity", 15, 20),
        ("false_positive_rate", 5, 20),
    ],
)
def test_a_share_has_the_wilson_interval(score, name, count, size):
    found = score(
        f"{PRED} -m {name} --interval", table(y=[1] * 20 + [0] * 20, p=[1] * 25 + [0] * 15)
    )
    assert found["intervals"][name] == pytest.approx(
        stats.binomtest(count, size).proportion_ci(method="wilson")
    )


def test_it_is_seeded(score, few_resamples):
    y, p, _ = systems("labels", np.random.default_rng(0))
    assert score(f"{PRED} -m f1 --interval", table(y=y, p=p)) == score(f"{PRED} -m f1 --interval")


def test_a_perfect_sample_never_gives_certainty(score, few_resamples):
    found = score(f"{PRED} --interval --against q", table(**dict.fromkeys("ypq", (0, 1) * 10)))
    assert found["intervals"]["accuracy"] == pytest.approx([0.8389, 1], abs=1e-4)
    assert found["intervals"]["f1"] == [None, None]
    for each in found["against"].values():
        assert each["verdict"] == "cannot tell"
        assert each["low"] is None or each["low"] < -0.15


@pytest.mark.parametrize(("wins", "losses"), [(4, 0), (5, 0), (6, 0), (7, 1), (15, 5), (5, 15)])
def test_with_few_disagreements_the_verdict_is_mcnemars(score, wins, losses):
    rest = [1] * (100 - wins - losses)
    p, q = [1] * wins + [0] * losses + rest, [0] * wins + [1] * losses + rest
    found = score(f"{PRED} -m accuracy --against q", table(y=[1] * 100, p=p, q=q))
    differ = stats.binomtest(wins, wins + losses).pvalue < 0.05
    verdict = ("better" if wins > losses else "worse") if differ else "cannot tell"
    assert found["against"]["accuracy"]["verdict"] == verdict


def test_the_largest_error_has_no_interval(score):
    found = score(f"{PRED} -m max_error --interval", table(y=range(50), p=range(0, 100, 2)))
    assert (found["intervals"], "cannot show" in said(found)) == ({"max_error": [None, None]}, True)


def run_of(ranks):
    """The relevant document of each query is at this rank. 0 leaves the query out."""
    return "".join(
        f"{query} Q0 {'good' if at == rank else at} {at} {-at} t\n"
        for query, rank in enumerate(ranks)
        for at in range(1, rank + 1)
    )


def runs(first, second):
    qrels = "".join(f"{query} 0 good 1\n" for query in range(len(first)))
    return {"a": run_of(first), "b": run_of(second), "q": qrels}


def test_runs_resample_queries_and_a_missing_one_counts_0_with_a_note(score):
    first, second = np.random.default_rng(0).integers(1, 6, (2, 60))
    a, b = 1 / first, np.append(1 / second[:-1], 0)
    found = score("a --qrels q -m mrr --interval --against b", runs(first, [*second[:-1], 0]))
    against = found["against"]["mrr"]
    assert against["value"] == pytest.approx(b.mean())
    assert_near_scipy(found["intervals"]["mrr"], np.mean, a)
    assert_near_scipy([against["low"], against["high"]], np.mean, a - b)
    assert "For 'b': The run has no results for 1 judged query, counted as 0: '59'" in said(found)


def test_one_query_tells_nothing(score):
    found = score("a --qrels q -m mrr --interval --against b", runs([2], [5]))
    assert found["intervals"]["mrr"] == [None, None]
    assert found["against"]["mrr"]["verdict"] == "cannot tell"


def test_bleu_pools_the_counts_of_each_resample(score):
    rng = np.random.default_rng(0)
    words = rng.choice(list("abcdefghij"), (40, 12))
    y = [" ".join(each) for each in words]
    p = [" ".join(each[: rng.integers(2, 13)]) + " z" for each in words]
    bleu = sacrebleu.BLEU(smooth_method="none")
    counts = np.array(bleu._extract_corpus_statistics(p, [y]))

    def pooled(drawn):
        return bleu._compute_score_from_stats(counts[drawn].sum(axis=0).tolist()).score / 100

    found = score(f"{PRED} -m bleu --interval", table(y=y, p=p))
    assert_near_scipy(found["intervals"]["bleu"], pooled, np.arange(40))


def test_a_second_table_may_predict_other_classes(score, few_resamples):
    y, p, q = systems("classes", np.random.default_rng(0))
    q[0] = -1
    beside = score(f"{PRED} -m macro_f1 --against q", table(y=y, p=p, q=q))
    apart = score(f"{PRED} -m macro_f1 --against old", {"old": table(y=y, p=q)["t"]})
    assert apart["against"] == beside["against"]
    expected = macro_f1(y, p) - macro_f1(y, q) * 3 / 4  # the fourth class scores 0
    assert beside["against"]["macro_f1"]["difference"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("options", "metrics"),
    [
        ("--score p", [mb.roc_auc, mb.pr_auc, mb.cross_entropy, mb.brier]),
        ("--pred p", [mb.mae, mb.rmse, mb.mse]),
    ],
)
def test_metrics_that_share_their_draws_get_the_librarys_intervals(
    score, few_resamples, options, metrics
):
    rng = np.random.default_rng(0)
    y, (p, q) = rng.integers(2, size=60), rng.integers(1, 10, (2, 60)) / 10
    names = " ".join(f"-m {metric.__name__}" for metric in metrics)
    found = score(f"t --truth y {options} {names} --interval --against q", table(y=y, p=p, q=q))
    for metric in metrics:
        alone, paired = (mb.bootstrap(metric, y, p, x, 40) for x in (None, q))
        against = found["against"][metric.__name__]
        assert found["intervals"][metric.__name__] == pytest.approx([alone.low, alone.high])
        assert (against["low"], against["high"]) == pytest.approx((paired.low, paired.high))


@pytest.mark.parametrize(
    ("old", "cause"),
    [
        ("y,p\n1,1\n", "The model has 2 rows and 'old' has 1"),
        ("y,p\n0,1\n1,1\n", "in the same order"),
        ("y,p\n1,1\n0,\n", "For 'old': old, row 3"),
    ],
)
def test_a_second_table_must_have_the_same_items(score, old, cause):
    assert cause in score(f"{PRED} --against old", {"t": "y,p\n1,1\n0,1\n", "old": old}, fails=True)
