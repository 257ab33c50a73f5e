"""What the report advises, and how it counts answers."""

from collections import Counter

import pytest
from bs4 import BeautifulSoup
from tests.metricdrill.classroom.test_marks import Sitting

from metricdrill import bank, draw
from metricdrill.classroom.exam.model import Student
from metricdrill.classroom.report import advice, choices
from metricdrill.classroom.report.page import report
from metricdrill.classroom.report.statistics import analyse

CLASS = [Student(str(n), f"<i>Student {n}") for n in range(8)]
SKILLS = ("f1", "mae", "mse", "r2", "recall-at-k", "why-a-harmonic-mean")
EVERY = range(3 + len(SKILLS))


def slip(sitting, student, index):
    """Make a known mistake, and return it."""
    item = sitting.exam.papers[student].by_column[index]
    wrong = [(letter, o.mistake) for letter, o in item.lettered.items() if o.mistake]
    wrong = wrong or [(f"{s.working:.6f}", s.mistake) for s in item.slips]
    sitting.rows[student][3 + index], mistake = wrong[0]
    return mistake


def page_of(marks):
    return BeautifulSoup(report(marks, analyse(marks)), "lxml")


@pytest.fixture
def sitting(tmp_path):
    return Sitting(tmp_path, CLASS, skills=SKILLS)


@pytest.mark.slow
@pytest.mark.parametrize(("cell", "words"), [("", "Left blank"), ("x", "Wrong, with no known")])
def test_answers_with_no_known_mistake_count_in_the_advice(sitting, cell, words):
    for row in sitting.rows:
        row[3 + 4] = cell
    mistake = slip(sitting, 2, 1)
    page = page_of(sitting.mark(EVERY))
    assert page.select_one("#advice").text.startswith("The weakest is Chapter 07")
    assert "It had only one question" in page.select_one("#advice").text
    assert "8 earned half the points or fewer" in page.text
    rows = [body.text for body in page.select(".stacked tbody tr")]
    assert mistake.title in rows[0]
    assert [n for n in range(8) if f"<i>Student {n}" in rows[0]] == [2]
    assert all(text in rows[1] for text in (words, "8 of 8", "<i>Student 7"))
    assert all(
        text in rows[-12] + rows[-11] for text in ("4/6", "2/3", "0/1", mistake.title, words)
    )
    assert not page.select("i")
    for code in page.select("code"):
        code.decompose()
    assert not [id for id in [*SKILLS[4:], mistake.id, mistake.feedback] if id in page.text]


@pytest.mark.slow
def test_a_question_that_strong_students_get_wrong_is_suspect_and_not_the_headline(sitting):
    for strong in range(6):
        slip(sitting, strong, 4)
    for weak in (6, 7):
        for index in (0, 1, 2, 3):
            slip(sitting, weak, index)
    analysis = analyse(marks := sitting.mark(EVERY))
    assert [(q.column, q.shown_discrimination) for q in analysis.suspects] == [("Q5", "−1.00")]
    assert analysis.weakest.topic == "regression"
    assert {column for tally in analysis.doubtful for column in tally.columns} == {"Q5"}
    page = page_of(marks)
    assert "Q5" not in page.select_one("#advice").text
    assert "(suspect)" in page.select_one("#Q5").text
    assert "--void 5" in page.select_one("#suspects").text


@pytest.mark.slow
def test_a_report_that_lists_mistakes_does_not_say_that_there_are_none(sitting):
    assert "matches a known mistake" in page_of(sitting.mark(EVERY)).text
    for row, paper in zip(sitting.rows, sitting.exam.papers, strict=True):
        options = paper.by_column[-1].lettered
        _, row[-1] = min((option.text, k) for k, option in options.items() if option.mistake)
    page = page_of(sitting.mark(EVERY)).text
    assert "In suspect questions" in page
    assert "matches a known mistake" not in page


@pytest.mark.parametrize(
    ("columns", "wrong", "verdict"),
    [
        ([4], 2, "No chapter needs reteaching. The weakest is Chapter 07"),  # 75%
        ([4], 4, "The weakest is Chapter 07"),
        ([1, 2, 3], 3, "No chapter needs reteaching. The weakest is Chapter 05"),  # 62.5%
        ([1, 2, 3], 4, "Reteach Chapter 05"),
    ],
)
def test_reteaching_needs_a_low_share_of_several_questions(sitting, columns, wrong, verdict):
    for row in sitting.rows[:wrong]:
        for index in columns:
            row[3 + index] = "x"
    assert analyse(sitting.mark(EVERY)).weakest.verdict.startswith(verdict)


@pytest.mark.slow
def test_options_are_counted_by_their_words_within_each_scenario(sitting):
    expected = Counter()
    for row, paper in zip(sitting.rows, sitting.exam.papers, strict=True):
        item, row[-1] = paper.by_column[-1], "A"
        expected[repr(item.stem), item.lettered["A"].text, item.lettered["A"].correct] += 1
    forms = choices.wordings(sitting.mark(EVERY), 5)
    counted = {
        (repr(f.question.stem), c.text, c.is_key): c.students for f in forms for c in f.choices
    }
    assert (+Counter(counted), len(forms) > 1) == (expected, True)


@pytest.mark.slow
def test_a_calculation_s_answers_are_counted_by_mistake(sitting):
    title = slip(sitting, 0, 1).title
    sitting.rows[1][4], sitting.rows[2][4] = "", "x"
    (form,) = choices.wordings(sitting.mark(EVERY), 1)
    assert {c.text: c.students for c in form.choices if c.students} == {
        "The right answer": 5, title: 1, choices.UNNAMED: 1, choices.BLANK: 1,
    }  # fmt: skip


def test_a_follow_through_mark_is_counted_apart(tmp_path):
    sitting = Sitting(tmp_path, CLASS[:3], skills=("f1-in-parts",))
    sitting.rows[0][3:] = ["0.2", "0.6", "0.3"]  # 2 × 0.2 × 0.6 / 0.8
    (form,) = choices.wordings(sitting.mark(range(6)), 2)
    assert [choice.students for choice in form.choices if choice.is_key] == [2, 1]


@pytest.mark.slow
def test_every_follow_up_quiz_is_as_long_as_it_says():
    verbal = [source for source in bank.skills() if not source.numeric]
    asked = [
        (source.id, source.topic)
        for source in [*verbal, *(s for s in bank.skills() if s.form != "plain")]
    ]
    for skill, topic in [*asked, ("f1", "classification"), ("own", "regression")]:
        _, _, _, n, flag, name = advice._quiz((skill,), topic).split()
        drawn = draw(int(n), seed=9, **{f"{flag[2:]}s": [name]})
        assert sum(not question.pictures for question in drawn) == int(n) >= 3


def test_a_chapter_that_is_level_with_the_weakest_is_named_too(sitting):
    for row in sitting.rows[:6]:
        row[3] = row[3 + 4] = row[3 + 5] = "x"
    analysis = analyse(sitting.mark(EVERY))
    assert analysis.weakest.topic == "classification"  # two questions, against one
    assert analysis.close_behind == f" About as weak: {sitting.exam.chapters['retrieval']}."
