"""The practice page as a file. tests/browser/test_practice_page.py plays it."""

import pytest

from metricbook import InputError
from metricdrill import draw
from metricdrill.bank.blueprint import Blueprint, Section
from metricdrill.export import choosing, html


def test_a_typed_question_of_a_blueprint_stays_typed():
    blueprint = Blueprint(version=1, section=[Section(skill="f1", kind="number")])
    (kept,), _, _ = choosing.of_blueprint("html", 1, blueprint, 1)
    assert (kept.skill, kept.kind) == ("f1", "number")


@pytest.mark.parametrize(("skill", "count"), [("f1", 2_001), ("roc-point", 101)])
def test_a_page_too_large_for_a_phone_is_refused(skill, count):
    with pytest.raises(InputError, match="2,000 questions and 100 pictures"):
        html.write(draw(1, skills=[skill], seed=1) * count)


def test_the_quiz_of_a_chapter_is_the_same_every_time():
    assert html.for_book("regression", n=2) == html.for_book("regression", n=2)
