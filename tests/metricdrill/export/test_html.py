"""The practice page as a file. tests/browser/test_practice_page.py plays it."""

import pytest
from tests.metricdrill.running import drill

from metricbook import InputError
from metricdrill import draw
from metricdrill.bank.blueprint import Blueprint, Section
from metricdrill.export import choosing, html


def test_typed_answers_are_refused_and_nothing_is_written(tmp_path):
    done = drill("export", "html", "--out", str(tmp_path / "a.html"), "--typed")
    assert done.returncode == 2 and "--typed" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_typed_question_gets_options_and_says_so():
    blueprint = Blueprint(version=1, section=[Section(skill="f1", kind="number")])
    (kept,), _, notes = choosing.of_blueprint("html", 1, blueprint, 1)
    assert (kept.skill, kept.kind) == ("f1", "choice")
    assert "those questions have options" in " ".join(notes)


@pytest.mark.parametrize(("skill", "count"), [("f1", 2_001), ("roc-point", 101)])
def test_a_page_too_large_for_a_phone_is_refused(skill, count):
    with pytest.raises(InputError, match="2,000 questions and 100 pictures"):
        html.write(draw(1, skills=[skill], seed=1) * count)


def test_the_quiz_of_a_chapter_is_the_same_every_time():
    assert html.for_book("regression", n=2) == html.for_book("regression", n=2)
