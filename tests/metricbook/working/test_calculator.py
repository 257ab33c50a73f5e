"""Every printed line checks on a calculator."""

import math
from fractions import Fraction
from itertools import product

import pytest
from tests.metricbook.working.pocket_calculator import calculate, faults, read, rounds_to
from tests.metricbook.working.samples import FAMILIES, workings

import metricbook as mb


def check(working):
    text = str(working)
    assert list(faults(text)) == [], text
    assert max(map(len, text.splitlines())) <= 80, text

    if working.name == "share":  # a Wilson interval, whose last line is its high end
        working = working.part("high")
    name, forms = read(text)[0][-1]
    sign, result = forms[-1]
    value = working.value
    if working.exact is None and math.isfinite(value):
        value = Fraction(repr(value))
    assert name == working.name
    if sign == "=":
        assert calculate(result) == value, text
    else:
        assert rounds_to(value, result), text


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES)
def test_every_line_row_and_total_checks(family):
    for working in workings(family, range(20)):
        check(working)


@pytest.mark.slow
def test_every_small_f1():
    for tp, fp, fn in product(range(6), repeat=3):
        check(mb.f1(mb.Confusion(tp=tp, fp=fp, fn=fn)))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("≈ 0.802", "≈ 0.801"),
        ("≈ 0.802", "= 0.802"),
        ("1 − 0.19828", "1 − 0.199"),
        ("+ 900 +", "+ 901 +"),
        ("170     30", "171     30"),
        ("30     900", "30     901"),
        ("  1150\n", "  1151\n"),
    ],
)
def test_the_calculator_notices_a_misprint(right, wrong):
    text = str(mb.r2([120, 150, 130, 200, 100], [110, 155, 140, 170, 105]))
    assert not list(faults(text))
    assert list(faults(text.replace(right, wrong)))
