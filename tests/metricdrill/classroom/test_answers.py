"""Cells that a spreadsheet may have changed, and others that are no plain answer."""

import pytest
from tests.metricdrill.classroom.sample import exam_for

from metricdrill.classroom.marking.answers import mark_cell


@pytest.fixture(scope="module")
def exam():
    return exam_for([], ["brier", "perplexity", "f1"], unnamed=1)


@pytest.mark.parametrize(
    "text",
    [
        "02-Mar", "3-Feb", "Feb-03", "Jan-50", "2/3/2026", "2/3/26", "03.02.2026", "2026-02-03",
        "2026-02-03 00:00:00", "01. Mai", "03-févr", "2 Mar 2026", "2月3日", "46056",
    ],
)  # fmt: skip
def test_a_date_is_never_guessed_back(exam, text):
    answer = mark_cell(exam.papers[0].by_column[0], text)
    assert answer.outcome == "unread"
    assert "date" in answer.remark


def test_a_percent_sign_that_the_cell_may_have_added_is_queried(exam):
    share, amount, _ = exam.papers[0].by_column
    value = share.answer
    assert mark_cell(share, f"{value:.1%}").outcome == "right"
    assert "is read as" in mark_cell(share, f"{value:.1%}").remark
    assert mark_cell(share, "99.9%").outcome == "wrong"
    for item, text in [
        (share, f"{value:.3f}%"),
        (amount, f"{amount.answer_text}%"),
    ]:
        assert mark_cell(item, text).outcome == "unread"


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("", "blank"), ("-", "blank"), ("X", "wrong"), ("AB", "unread"), ("E", "unread"),
        ("2", "unread"), ("#DIV/0!", "unread"), ("1/0", "unread"), ("9" * 99, "unread"),
    ],
)  # fmt: skip
def test_other_cells_under_a_choice(exam, text, outcome):
    assert mark_cell(exam.papers[0].by_column[2], text).outcome == outcome
