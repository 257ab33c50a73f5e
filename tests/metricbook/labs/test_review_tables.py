import html

import pytest

from metricbook import InputError
from metricbook.labs.review import formula_table, use_table


def rows(note):
    lines = str(note).splitlines()
    return [[html.unescape(cell.strip()) for cell in line.split("|")[1:-1]] for line in lines]


def test_an_absolute_value_stays_in_its_column():
    assert ["MAE", "Σ |actual − predicted| / n", "0 or more", "lower"] in rows(formula_table())


def test_a_topic_lists_its_scores_and_not_its_curves():
    heads, _, *body = rows(use_table("thresholds"))
    assert heads == ["Metric", "What it rewards", "When to use it"]
    assert {row[0] for row in body} == {
        "ROC-AUC",
        "PR-AUC",
        "expected cost",
        "expected calibration error",
    }


def test_an_unknown_topic_is_refused():
    with pytest.raises(InputError, match=r"'regresion' is not a topic.*regression"):
        use_table("regresion")
