"""Wherever it is not printed, a Working is its value."""

import copy
import math
import pickle
import statistics
import subprocess
import sys
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import hypothesis
import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st

import metricbook as mb
from metricbook.working import exp, given, ln, log2, show, sqrt, step

COUNTS = mb.Confusion(tp=30, fp=20, fn=10, tn=940)
F1, F_HALF, PRECISION = mb.f1(COUNTS), mb.fbeta(COUNTS, beta=0.5), mb.precision(COUNTS)
UNDEFINED = mb.precision(mb.Confusion(tp=0, fp=0, fn=4))
INFINITE = mb.cross_entropy([1, 0], [0, 0])


def test_it_converts():
    assert (float(F1), F1.exact, F1.undefined) == (2 / 3, Fraction(2, 3), None)
    assert (int(F1), math.floor(F1), math.ceil(F1), math.trunc(F1)) == (0, 0, 1, 0)
    assert (bool(F1), bool(F1 - F1)) == (True, False)


def test_undefined_is_nan_with_a_reason_that_survives_arithmetic():
    for result in (UNDEFINED, 0 * UNDEFINED, 0 / UNDEFINED, UNDEFINED**0, sqrt(UNDEFINED)):
        assert math.isnan(result)
        assert result.exact is None
        assert "nothing was flagged" in result.undefined
    assert not (UNDEFINED == 0 or UNDEFINED < 1 or UNDEFINED > 0)


def test_values_are_exact_until_a_root_or_a_logarithm():
    assert (given("a", 0.1) + 0.2).exact == Fraction(3, 10)
    assert sqrt(given("a", 2.25)).exact == Fraction(3, 2)
    assert [f(given("a", 3)).exact for f in (sqrt, ln, log2, exp)] == [None] * 4


def test_a_tenth_is_a_tenth_in_an_array_too():
    assert mb.mae(np.array([0.1, 0.3]), [0, 0]).exact == Fraction(1, 5)


@pytest.mark.parametrize(
    ("spec", "text"),
    [(".2f", "0.63"), (".0%", "63%"), (".1%", "62.5%"), (">7.2f", "   0.63"), ("+.4f", "+0.6250")],
)
def test_it_formats_half_up(spec, text):
    assert format(F_HALF, spec) == text


def test_a_bare_format_field_gives_the_number():
    assert f"{PRECISION} {UNDEFINED:.2f} {INFINITE:.2f}" == "0.6 nan inf"


@hypothesis.given(st.decimals(-1000, 1000, places=4), st.integers(0, 4))
def test_it_rounds_half_up(number, places):
    expected = number.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    working = given("x", float(number))
    assert round(working, places) == float(expected)
    assert Decimal(f"{working:.{places}f}") == expected


def test_round_without_places_gives_an_integer():
    assert repr(round(given("x", 2.5))) == "3"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (12, "12"),
        (Fraction(1, 48), "0.0208"),
        (0.5625, "0.5625"),
        (0.12345, "0.123"),
        (Fraction(-40, 29), "−1.379"),
        (0.99996, "1.000"),
        (math.inf, "∞"),
    ],
)
def test_show(value, text):
    assert show(value) == text


def test_it_compares():
    assert F1 == 2 / 3 == F1 == Fraction(2, 3)
    assert PRECISION == 0.6
    assert 0.6 <= PRECISION < F_HALF < F1 < 1 < INFINITE
    assert F1 != "0.667"
    assert max([PRECISION, F1, 0.1]) is F1


def test_it_hashes_as_its_float():
    assert {0.6: "found"}[PRECISION] == "found"
    assert len({F1, mb.f1(COUNTS), 2 / 3}) == 1


def test_pytest_approx_works_either_way_round():
    assert pytest.approx(0.667, abs=1e-3) == F1
    assert mb.f1(COUNTS) == pytest.approx(0.667, abs=1e-3)
    assert mb.f1(COUNTS) != pytest.approx(0.7)
    assert pytest.approx([2 / 3, 0.6]) == [F1, PRECISION]
    assert pytest.approx(F1) == 0.66666667


def test_numpy_and_pandas_take_it():
    assert np.mean([PRECISION, F_HALF]) == pytest.approx(0.6125)
    assert np.array([PRECISION, F_HALF]).dtype == float
    assert np.isclose(F1, 2 / 3)
    assert np.isnan(UNDEFINED)
    assert (np.array([1, 2]) * PRECISION).tolist() == (PRECISION * np.array([1, 2])).tolist()
    assert pd.Series([PRECISION, F_HALF], dtype=float).tolist() == [0.6, 0.625]
    assert statistics.fmean([PRECISION, F_HALF]) == pytest.approx(0.6125)


def test_a_sum_of_thousands_of_results_is_still_a_number():
    mean = sum([PRECISION] * 3000) / 3000
    assert (mean, mean.undefined, f"{mean:.2f}") == (0.6, None, "0.60")
    assert str(mean).endswith("= 0.6")
    assert max(map(len, str(mean).splitlines())) <= 80
    assert sum([UNDEFINED] + [PRECISION] * 3000).undefined == UNDEFINED.undefined


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda w: pickle.loads(pickle.dumps(w))])
@pytest.mark.parametrize(
    "working",
    [
        F_HALF,
        mb.r2([1, 2, 4], [1, 3, 3]),
        mb.rmse(range(2000), range(1, 2001)),
        mb.ndcg(mb.Ranking([1, 3], judged=[3, 1])),
    ],
    ids=["counts", "rows", "long", "ranking"],
)
def test_it_survives_copying(working, clone):
    assert clone(working) == working
    assert str(clone(working)) == str(working)


def test_it_is_immutable():
    with pytest.raises(AttributeError):
        F1.value = 1


@pytest.mark.parametrize("rows", [5, 2000])
def test_changing_the_data_afterwards_does_not_change_the_working(rows):
    actual, predicted = np.arange(rows, dtype=float), np.ones(rows)
    result = mb.r2(actual, predicted)
    before = str(result)
    predicted += 5
    assert str(result) == before


def test_arithmetic_prints_its_own_working():
    mean = step("mean", (PRECISION + mb.recall(COUNTS)) / 2)
    assert "= (precision + recall) / 2 = (0.6 + 0.75) / 2 = 1.35 / 2 = 0.675" in str(mean)
    assert repr(mean) == str(mean)


def test_parts_are_found_by_name():
    assert F1.part("recall") == 0.75
    with pytest.raises(KeyError, match="precision"):
        F1.part("RSS")


def test_short_input_needs_no_heavy_import():
    script = """
import sys
import metricbook as mb
from metricbook.examples import RETRIEVAL, STRICT
y, p = [0, 1, 1, 0], [0.2, 0.9, 0.4, 0.4]
results = [metric(y, p) for metric in (mb.roc_auc, mb.pr_auc, mb.cross_entropy, mb.brier, mb.r2)]
results += [mb.mcc(STRICT), mb.f1(y, y, average="macro"), mb.ndcg(RETRIEVAL), mb.mrr([RETRIEVAL])]
results += [mb.best_threshold(y, p, fp_cost=1, fn_cost=2), mb.perplexity(p)]
assert all(str(result) and result._repr_markdown_() for result in results)
print(*{"numpy", "matplotlib", "IPython"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("", "")
