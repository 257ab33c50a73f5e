"""Intervals and tests for shares, against statsmodels and SciPy."""

import math
import pickle
import random

import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint, proportions_ztest

import metricbook as mb


def counts(seed):
    rng = random.Random(seed)
    n = rng.randint(1, rng.choice([2, 20, 45, 1000, 10**6]))
    return rng.choice([0, n, rng.randint(0, n), rng.randint(0, n)]), n


@pytest.mark.parametrize(
    ("k", "n", "ends"), [(30, 40, (0.598, 0.858)), (300, 400, (0.705, 0.79)), (20, 20, (0.839, 1))]
)
def test_the_intervals_of_the_lesson(k, n, ends):
    interval = mb.wilson_interval(k, n)
    assert (interval, round(interval.low, 3), round(interval.high, 3)) == (k / n, *ends)


def test_the_p_values_of_the_lesson():
    assert round(mb.mcnemar(15, 5), 3) == 0.041
    assert round(mb.two_proportion_test(175, 200, 165, 200), 3) == 0.161
    p = mb.two_proportion_test(240, 2000, 200, 2000)
    assert (round(p.part("z"), 3), round(p, 3)) == (2.021, 0.043)


@pytest.mark.parametrize("confidence", [0.95, 0.5, 0.99, 0.999999])
def test_wilson_equals_statsmodels(confidence):
    for k, n in [*map(counts, range(100)), (1, 10**12), (10**15, 3 * 10**15)]:
        interval = mb.wilson_interval(k, n, confidence)
        expected = proportion_confint(k, float(n), 1 - confidence, "wilson")
        assert (interval.low, interval.high) == pytest.approx(expected, rel=1e-9, abs=1e-15)
        assert (interval.low == 0, interval.high == 1) == (k == 0, k == n)


def test_mcnemar_equals_statsmodels():
    small = [(a, b) for a in range(25) for b in range(25)]
    close = [(n, n + round(z * math.sqrt(n))) for n in (50, 999, 10**6) for z in (0.1, 1, 3, 9)]
    for a, b in [*small, *close, *map(counts, range(60))]:
        expected = mcnemar([[0, a], [b, 0]], exact=True).pvalue
        assert float(mb.mcnemar(a, b)) == pytest.approx(expected, rel=1e-9, abs=1e-290)


@pytest.mark.parametrize("n", [4 * 10**8, 10**9, 10**12])
def test_mcnemar_on_huge_counts(n):
    more = n + 4 * math.isqrt(n)
    assert float(mb.mcnemar(more, n)) == pytest.approx(2 * stats.binom.cdf(n, n + more, 0.5))


def test_two_proportions_equal_statsmodels():
    for seed in range(200):
        (a, m), (b, n) = counts(seed), counts(seed + 1000)
        p = mb.two_proportion_test(a, m, b, n)
        if a + b in (0, m + n):
            assert p.undefined == "every trial had the same outcome"
        else:
            expected = proportions_ztest([a, b], [m, n])
            assert (float(p.part("z")), float(p)) == pytest.approx(expected, rel=1e-8, abs=1e-290)


def test_the_sentence_reads_p_as_what_luck_would_do():
    assert mb.mcnemar(15, 5).sentence.startswith("If the two were equally good")
    assert "4.1% of experiments. p is below 0.05" in mb.mcnemar(15, 5).sentence
    assert "cannot tell the two apart" in mb.mcnemar(6, 4).sentence
    assert "never disagree" in mb.mcnemar(0, 0).sentence
    assert "under 0.1%" in mb.mcnemar(5000, 0).sentence
    assert "only rough" in str(mb.two_proportion_test(3, 10, 0, 10))
    assert "only rough" not in str(mb.two_proportion_test(30, 100, 10, 100))


def test_an_interval_can_be_pickled():
    assert pickle.loads(pickle.dumps(mb.wilson_interval(20, 20))).high == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mb.wilson_interval(40, 30), "Check their order"),
        (lambda: mb.wilson_interval(0.75, 40), "whole number"),
        (lambda: mb.wilson_interval(0, 0), "trials is 0"),
        (lambda: mb.wilson_interval(3, 4, 95), "between 0 and 1"),
        (lambda: mb.mcnemar(-1, 3), "only_first is -1"),
        (lambda: mb.two_proportion_test(1, 2, 5, 4), "successes_b is 5"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(mb.InputError, match=message):
        call()
