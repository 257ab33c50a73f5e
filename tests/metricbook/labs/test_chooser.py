"""The chooser has no figure, so the tests of every lab do not reach it."""

import html

import pytest

from metricbook import InputError
from metricbook.choosing import RULES
from metricbook.labs.choosing import Chooser, decision_table
from metrictools.jupyter.stills import WIDGET


def advice(chooser):
    (output,) = chooser.advice.outputs
    return html.unescape(output["data"]["text/markdown"])


def choose(chooser, rule):
    chooser.task.value = rule.task
    chooser.failure.label = rule.failure


@pytest.mark.parametrize("order", [RULES, RULES[::-1]], ids=["down", "up"])
def test_every_row_of_the_table_can_be_reached(order):
    chooser = Chooser()
    for rule in order:
        choose(chooser, rule)
        assert f"**Primary metric:** {rule.headline.words}." in advice(chooser)
        assert f"**Guardrail:** {rule.guardrail.words}." in advice(chooser)
        assert rule.reason in advice(chooser)
        assert rule.why_not in advice(chooser)


def test_a_new_task_starts_at_its_own_first_failure():
    chooser = Chooser()
    chooser.failure.index = 2
    chooser.task.value = "benchmark"
    assert [label for label, _ in chooser.failure.options] == ["poor ranking overall"]
    assert "**Primary metric:** MAP." in advice(chooser)


def test_it_shows_a_widget_and_a_still():
    data = Chooser()._repr_mimebundle_()
    assert WIDGET in data
    assert "**Primary metric:** recall" in data["text/markdown"]


def test_the_table_has_a_line_for_each_rule_and_refuses_an_unknown_task():
    assert len(str(decision_table()).splitlines()) == 2 + len(RULES)
    with pytest.raises(InputError, match="regression"):
        decision_table("regresion")
