"""The paired t-test, against SciPy's."""

import random

import pytest
from scipy import stats

import metricbook as mb
from metricbook.significance import paired_p, paired_t


@pytest.mark.parametrize("n", [2, 3, 4, 5, 6, 17, 50, 201, 5000])
@pytest.mark.parametrize("lead", [-0.1, 0, 0.02, 3])
def test_it_agrees_with_scipy(n, lead):
    dice = random.Random(n)
    first = [round(dice.random() + lead, 3) for _ in range(n)]
    second = [round(dice.random(), 3) for _ in range(n)]
    theirs = stats.ttest_rel(first, second)
    assert float(paired_t(first, second)) == pytest.approx(theirs.statistic)
    assert float(paired_p(first, second)) == pytest.approx(theirs.pvalue, abs=1e-12, rel=0)


def test_no_lead_has_a_p_of_one():
    assert paired_p([1, 0, 0.5], [0, 1, 0.5]) == 1


@pytest.mark.parametrize("n", [1, 1000])
@pytest.mark.parametrize("second", [[0.3, 0.7], [0.2, 0.6]])
def test_a_constant_difference_is_undefined(second, n):
    for result in paired_t([0.3, 0.7] * n, second * n), paired_p([0.3, 0.7] * n, second * n):
        assert result.undefined == "the difference is the same on every query"


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [([1], [0], "at least two"), ([1, 0], [1, 0, 1], "second"), ([1, None], [1, 0], "first")],
)
def test_bad_input_is_named(first, second, cause):
    with pytest.raises(mb.InputError, match=cause):
        paired_p(first, second)
