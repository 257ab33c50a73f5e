"""The expected calibration error, against the bins of scikit-learn's calibration curve."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn.calibration import calibration_curve

import metricbook as mb

OUTCOMES = [int(i < positives) for positives in (3, 5, 7) for i in range(10)]


def oracle(y, p, bins):
    shares, means = calibration_curve(y, p, n_bins=bins)
    sizes = np.histogram(p, bins, (0, 1))[0]
    return np.average(abs(shares - means), weights=sizes[sizes > 0])


@pytest.mark.parametrize("rows", [7, 200, 3000])
@pytest.mark.parametrize("bins", [1, 10, 15])
def test_it_agrees_with_scikit_learn(rows, bins):
    rng = np.random.default_rng(rows)
    p = rng.random(rows)
    y = (rng.random(rows) < p**2).astype(int)
    assert float(mb.calibration_error(y, p, bins=bins)) == pytest.approx(oracle(y, p, bins))


def test_several_classes_give_the_mean_of_each_against_the_rest():
    rng = np.random.default_rng(1)
    y, p = rng.integers(3, size=60), rng.dirichlet([1, 1, 1], 60)
    each = [oracle(y == c, p[:, c], 5) for c in range(3)]
    assert float(mb.calibration_error(y, p, bins=5)) == pytest.approx(np.mean(each))


def test_the_three_groups_of_the_lesson():
    bold, modest = (np.repeat(p, 10).tolist() for p in ([0.1, 0.5, 0.9], [0.3, 0.5, 0.7]))
    assert mb.calibration_error(OUTCOMES, bold).exact == Fraction(2, 15)
    assert mb.calibration_error(OUTCOMES, modest).exact == 0


@pytest.mark.parametrize("copies", [1, 300])
def test_a_bin_includes_its_upper_edge_and_the_first_includes_zero(copies):
    y, p = [1, 0, 1, 0, 0] * copies, [0, 0.1, 0.25, 0.3, 1] * copies
    assert float(mb.calibration_error(y, p)) == pytest.approx((0.9 + 0.45 + 1) / 5)


@pytest.mark.parametrize("bins", [0, 2.5, 1001])
def test_a_bad_number_of_bins_is_refused(bins):
    with pytest.raises(mb.InputError, match="bins"):
        mb.calibration_error([0, 1], [0.2, 0.7], bins=bins)
