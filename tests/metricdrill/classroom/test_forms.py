"""Constructed exports of Google Forms and Microsoft Forms."""

import pytest
from tests.metricdrill.classroom.test_marks import Sitting, results

from metricbook import InputError
from metricdrill.classroom.exam.model import Student

CLASS = [
    Student(str(n), f"{name} Example", (("Email", f"{name.lower()}@example.org"),))
    for n, name in ((2, "Ada"), (1, "Bo"))
]
TITLES = [
    ("1. Your answer", "2. Your answer"),
    ("1) A letter", "Q2"),
    ("Question 1: F1", "Question 2 (a number)"),
    ("3. Answer to question 1", "4. Answer to question 2"),
    ("Answers [Q1]", "Answers [Q2]"),
    ("1 - Your answer", "2 Your answer"),
]


def google(sitting, titles):
    sitting.header = ["Timestamp", "Username", "Total score"]
    sitting.header += [title + more for title in titles for more in ("", " [Score]", " [Feedback]")]
    sitting.rows = [
        ["2026/01/05 9:00:00 AM GMT", student.other[0][1].upper(), "0.00 / 0"]
        + [cell for answer in row[3:] for cell in (answer, "-- / 0", "")]
        for student, row in zip(CLASS, sitting.rows, strict=True)
    ]


def microsoft(sitting, titles):
    sitting.header = ["ID", "Start time", "Completion time", "Email", "Name", "Total points"]
    sitting.header += [
        more + title for title in titles for more in ("", "Points - ", "Feedback - ")
    ]
    sitting.rows = [
        [n, "1/5/26 9:00", "1/5/26 9:30", student.other[0][1], "Nickname (Student)", ""]
        + [cell for answer in row[3:] for cell in (answer, "0", "")]
        for n, student, row in zip((1, 2), CLASS, sitting.rows, strict=True)
    ]


@pytest.mark.parametrize("form", [google, microsoft])
@pytest.mark.parametrize("titles", TITLES)
def test_a_form_is_matched_by_address_and_its_own_columns_are_left_out(tmp_path, form, titles):
    sitting = Sitting(tmp_path, CLASS)
    sitting.rows[0][3] = "x"
    form(sitting, titles)
    sitting.add("3. Any comments?", "", "Too long")
    marks = sitting.mark()
    assert (results(marks), marks.problems) == ([1, 2], [])


@pytest.mark.parametrize(
    ("titles", "message"),
    [
        (("1. Your name", "2. Your answer"), "no column Q1"),
        (("2. Your answer", "3. Your answer"), "ends at Q2"),
        (("Q1", "Q2 points"), "no column Q2"),
        (("1. Your answer", "1. And why"), "two columns for Q1"),
    ],
)
def test_titles_that_may_be_out_of_step_are_refused(tmp_path, titles, message):
    google(sitting := Sitting(tmp_path, CLASS), titles)
    with pytest.raises(InputError, match=message):
        sitting.mark()


def test_parts_and_an_option_s_own_words_are_read(tmp_path):
    sitting = Sitting(tmp_path, CLASS, skills=("f1-in-parts", "why-a-harmonic-mean"))
    sitting.header[3:] = ["1a. Precision", "1(b) Recall", "Question 1 (c): F1", "2. A reason"]
    sitting.rows[0][-1] = sitting.exam.papers[0].by_column[-1].lettered[sitting.rows[0][-1]].text
    assert results(sitting.mark()) == [2, 2]


def test_a_form_s_count_is_no_id_even_after_its_columns_were_moved(tmp_path):
    microsoft(sitting := Sitting(tmp_path, CLASS), TITLES[0])
    assert results(sitting.mark(range(len(sitting.header))[::-1])) == [2, 2]
