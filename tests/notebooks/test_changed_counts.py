"""Chapters 02 to 04 run to their ends, labs included, when a learner changes their numbers."""

import pytest
from tests.notebooks.changed import cells

STRICT, ROUTER = "tp=30, fp=20, fn=10, tn=940", '"security": [6, 1, 3]'


@pytest.mark.parametrize(
    ("number", "old", "new", "caption"),
    [
        ("02", STRICT, "tp=0, fp=20, fn=10, tn=940", "0 of 10 violations, with 20 false"),
        ("02", STRICT, "tp=0, fp=0, fn=0, tn=50", "0 of 0 violations, with 0 false"),
        ("03", "= 0.7, 0.4", "= 1, 1", "At 1.00 the filter catches 0 of 40"),
        ("03", '"fp_cost": 1, "fn_cost": 10', '"fp_cost": 2.5, "fn_cost": 0', "20 × 2.5 + 10 × 0"),
        ("04", ROUTER, '"security": [9, 1, 0]', "accuracy 0.77,"),
        ("04", ROUTER, '"security": [0, 0, 0]', "accuracy 0.856,"),
    ],
)
@pytest.mark.slow
def test_a_changed_number_reaches_the_lab_and_stops_no_cell(number, old, new, caption):
    sources, names = cells(number, "code"), {}
    assert sum(old in source for source in sources) == 1
    for source in sources:
        if not source.startswith("quiz(") and "ex." not in source:
            keep = "lab = " if "_lab(" in source else ""
            exec(keep + source.replace(old, new), names)
    assert caption in names["lab"].caption
