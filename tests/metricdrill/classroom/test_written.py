"""A written answer, whose points a person types into the sheet."""

from dataclasses import replace
from fractions import Fraction

import pytest
from tests.metricdrill.classroom.test_homework import CLASS, SKILLS, answered, typed
from tests.metricdrill.classroom.test_marks import Sitting, results

from metricdrill.classroom import spreadsheets
from metricdrill.classroom.marking.grading import mark_homework
from metricdrill.classroom.papers.notebook import notebook
from metricdrill.classroom.pdf.typeset import Job, Typesetter
from metricdrill.classroom.report.page import report
from metricdrill.classroom.report.statistics import analyse
from metricdrill.classroom.results.feedback import feedback_page
from metricdrill.questions.question import WrittenQuestion

WHY = WrittenQuestion(
    id="w-1", skill="w", topic="regression", stem=("Why?",), hint="", model=("Because.",),
    lines=6, points=4,
)  # fmt: skip


@pytest.fixture
def sitting(tmp_path):
    made = Sitting(tmp_path, CLASS, skills=SKILLS)
    made.exam.papers = [replace(p, questions=[*p.questions, WHY]) for p in made.exam.papers]
    return made


@pytest.mark.parametrize(
    ("cells", "scores"),
    [
        (["4", "2,5", "0"], [6, Fraction(9, 2), 2]),
        (["-", "x", ""], [2, 2, "provisional"]),
        (["4.5", "-1", "Because."], ["provisional"] * 3),
    ],
)
def test_points_count_only_from_nothing_to_the_question_s_worth(sitting, cells, scores):
    sitting.add("Q3", *cells)
    assert results(sitting.mark()) == scores


def test_homework_takes_the_points_from_the_sheet_and_never_from_a_notebook(sitting, tmp_path):
    (folder := tmp_path / "in").mkdir()
    for paper in sitting.exam.papers:
        first, second = map(typed, paper.by_column[:2])
        content = answered(notebook(sitting.exam, paper, []), [f"{first}\nq3 = 4", second])
        (folder / f"{paper.variant}.ipynb").write_bytes(content)
    sitting.add("Q3", "1", "", "4")
    (sheet := tmp_path / "responses.xlsx").write_bytes(
        spreadsheets.as_xlsx([sitting.header, *sitting.rows], "responses")
    )
    marks = mark_homework(sitting.exam, folder, sheet)
    assert results(marks) == [3, "provisional", 6]
    assert "from 0 to 4. Read it in the notebook" in str(marks.problems[0])


@pytest.mark.slow
def test_the_report_counts_points_and_feedback_has_the_model_answer(sitting, tmp_path):
    sitting.add("Q3", "2.5", "", "4")
    marks = sitting.mark()
    page = report(marks, analyse(marks))
    assert all(words in page for words in ("2.5 out of 4", "short of full marks"))
    assert "no known mistake" not in page
    typesetter = Typesetter(tmp_path)
    pages = [feedback_page(marks, entry, typesetter) for entry in marks.entries]
    assert ["Because." in str(page["answers"]) for page in pages] == [True, True, False]
    assert "Working" not in str(pages)  # the other answers are right
    pdfs = typesetter.pdfs(Job("feedback", page, "f.pdf") for page in pages)
    assert [pdf[:4] for _, pdf in pdfs] == [b"%PDF"] * 3
