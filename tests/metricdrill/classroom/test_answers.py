"""Marking from a manifest, against marking from the bank."""

import pytest
from tests.metricdrill.classroom.sample import exam_for

from metricbook import InputError
from metricbook.working.notation import TEXT
from metricdrill import bank, mark
from metricdrill.classroom import manifest
from metricdrill.classroom.answers import mark_cell
from metricdrill.questions.feedback import contrast
from metricdrill.questions.question import NumericQuestion


def attempts(question):
    letters = list(question.lettered)
    yield from [*letters, *(f"{a}, {b}".lower() for a in letters for b in letters), "G", "soon"]
    if not isinstance(question, NumericQuestion):
        return
    places = question.scale.places
    for working in (question.working, *(slip.working for slip in question.slips)):
        for units in (-0.6, 0, 1.1):
            yield f"{float(working) + units * 10**-places:.{places + 2}f}"
        yield from (f"{working:.1f}", f"{100 * float(working):.1f}".replace(".", ","))
        if working.exact is not None:
            yield f"{working.exact.numerator}/{working.exact.denominator}"


@pytest.mark.slow
@pytest.mark.parametrize("typed", [False, True])
def test_every_template_is_marked_as_check_marks_it(tmp_path, typed):
    skills = bank.skills(typed=typed)
    manifest.save(exam_for([], skills, unnamed=1, typed=typed), tmp_path)
    exam = manifest.load(tmp_path)
    for item in exam.papers[0].items:
        question = bank.rebuild(item.id)
        for text in attempts(question):
            answer = mark_cell(exam, item, text)
            try:
                verdict = mark(question, text)
            except InputError:
                assert answer.outcome == "unread", (item.id, text)
                continue
            assert answer.outcome == ("right" if verdict.correct else "wrong"), (item.id, text)
            assert answer.feedback == verdict.feedback
            assert answer.mistakes[:1] == ((verdict.mistake.id,) if verdict.mistake else ())
            if verdict.wrong_working is not None:
                assert float(answer.slip.exact[0]) == pytest.approx(float(verdict.wrong_working))
                steps = [len(answer.slip.wrong), len(answer.slip.right)]
                assert steps == list(
                    map(
                        len,
                        contrast(
                            verdict.wrong_working,
                            verdict.question.working
                            if verdict.followed is None
                            else verdict.followed,
                            TEXT,
                        ),
                    )
                ), (item.id, text)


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
    answer = mark_cell(exam, exam.papers[0].items[0], text)
    assert answer.outcome == "unread"
    assert "date" in answer.remark


def test_a_percent_sign_that_the_cell_may_have_added_is_queried(exam):
    share, amount, _ = exam.papers[0].items
    value = float(share.key.exact[0])
    assert mark_cell(exam, share, f"{value:.1%}").outcome == "right"
    assert "is read as" in mark_cell(exam, share, f"{value:.1%}").remark
    assert mark_cell(exam, share, "99.9%").outcome == "wrong"
    for item, text in [
        (share, f"{value:.3f}%"),
        (amount, f"{amount.answer}%"),
    ]:
        assert mark_cell(exam, item, text).outcome == "unread"


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("", "blank"), ("-", "blank"), ("X", "wrong"), ("AB", "unread"), ("E", "unread"),
        ("2", "unread"), ("#DIV/0!", "unread"), ("1/0", "unread"), ("9" * 99, "unread"),
    ],
)  # fmt: skip
def test_other_cells_under_a_choice(exam, text, outcome):
    assert mark_cell(exam, exam.papers[0].items[2], text).outcome == outcome
