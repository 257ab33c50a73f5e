"""A mark is final only when its row is whole, and all that identifies the row agrees."""

import random
from pathlib import Path

import openpyxl
import pytest
from tests.metricdrill.classroom.sample import exam_for, key_of
from tests.metricdrill.classroom.test_marks import Sitting, problems, results

from metricbook import InputError
from metricdrill import bank
from metricdrill.classroom.exam.model import Student
from metricdrill.classroom.marking import changes
from metricdrill.classroom.marking.grading import mark_responses, mark_sheet
from metricdrill.classroom.papers import outline
from metricdrill.classroom.papers.versions import Position
from metricdrill.classroom.students.matching import Response

CLASS = [
    Student(str(id), f"{name} Example", (("Email", f"{name.lower()}@example.org"),))
    for id, name in enumerate(["Ada", "Bo", "Chloé"], 1)
]
P = "provisional"


@pytest.fixture
def sitting(tmp_path):
    return Sitting(tmp_path, CLASS, unnamed=1, skills=("perplexity", "brier", "rmse"), typed=True)


@pytest.fixture(autouse=True)
def unused_spare(sitting):
    sitting.spare = sitting.rows.pop()


def typed(sitting, *lines):
    sitting.path.write_text("\n".join(map(",".join, lines)), encoding="utf-8")
    return mark_sheet(sitting.exam, sitting.path)


def test_a_form_s_counter_is_not_taken_for_ids(sitting):
    times = ["12/30/26 9:00:01", "12/30/26 9:20:11"]
    header = ["ID", "Start time", "Completion time", "Email", "Name", "Student ID"]
    rows = [
        [str(n), *times, "anonymous", "", row[0], *row[3:]]
        for n, row in enumerate([sitting.rows[i] for i in (2, 0, 1)], 1)
    ]
    assert results(typed(sitting, [*header, "Q1", "Q2", "Q3"], *rows)) == [3, 3, 3]
    untimed = ([row[0], *row[5:]] for row in rows)
    assert results(typed(sitting, ["ID", "Student ID", "Q1", "Q2", "Q3"], *untimed)) == [3, 3, 3]
    with pytest.raises(InputError, match="a filled column called student id"):
        typed(sitting, [*header[:5], "Who are you?", "Q1", "Q2", "Q3"], *rows)
    for row in rows:
        row[3] = CLASS[int(row[5]) - 1].other[0][1].upper()
    assert results(typed(sitting, [*header[:5], "Seat", "Q1", "Q2", "Q3"], *rows)) == [3, 3, 3]


@pytest.mark.parametrize("day", ["30.12.2026", "2026-12-30", "12/30/26"])
def test_a_counter_beside_a_date_is_not_taken_for_ids(sitting, day):
    rows = [[str(n), day, *row[3:]] for n, row in enumerate(sitting.rows[::-1], 1)]
    with pytest.raises(InputError, match="a filled column called student id"):
        typed(sitting, ["ID", "Startzeit", "Q1", "Q2", "Q3"], *rows)


def test_the_column_of_ids_that_fits_the_roster_is_used(sitting):
    sitting.add("SIS User ID", "901", "902", "903")
    assert results(sitting.mark()) == [3, 3, 3]
    sitting.rows.reverse()
    assert results(sitting.mark()) == [3, 3, 3]


def test_one_student_s_script_under_another_s_id_is_final_for_neither(sitting):
    sitting.rows[0][:2] = ["2", "A. Example"]
    sitting.rows[1][3:] = ["", "", ""]
    marks = sitting.mark()
    assert results(marks) == [P, "unmarked", 3]
    assert "The id 2 fits Bo Example (2), but the name A. Example" in marks.problems[0].message
    assert "empty the id" in marks.problems[0].message
    sitting.rows[0][0] = ""
    assert results(sitting.mark()) == [3, "absent", 3]


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("C. Example", 3), ("EXAMPLE, Chloe", 3), ("Example Chloé", 3), ("Chloé", 3),
        ("Chloé May Example", 3), ("Chlo? Example", 3), ("", 3),
        ("B. Example", P), ("E. Example", P), ("Tom Example", P), ("Chloé Sample", P), ("2", P),
    ],
)  # fmt: skip
def test_a_name_may_be_shortened_but_not_be_someone_else_s(sitting, name, result):
    sitting.rows[2][1] = name
    assert results(sitting.mark()) == [3, 3, result]


def test_a_shortened_name_alone_identifies_nobody(sitting):
    sitting.rows[0][1] = "A. Example"
    assert results(sitting.mark([1, 3, 4, 5])) == ["unmarked", 3, 3, "unmarked"]


def test_an_id_and_a_name_may_be_in_each_other_s_cells(sitting):
    sitting.rows[0][:2] = ["Ada Example", "1"]
    sitting.rows[1][:2] = ["Bo Example", "3"]
    assert results(sitting.mark()) == [3, P, 3]


def test_an_address_must_agree_too(sitting):
    sitting.add("Email Address", "bo@example.org", "someone@example.net", "anonymous")
    assert results(sitting.mark()) == [P, P, 3]


def test_a_variant_that_is_filled_down_is_not_final_even_after_a_change(sitting):
    for row in sitting.rows:
        row[2] = sitting.rows[0][2]
    marks = sitting.mark()
    changes.apply(changes.Changes(full_credit=["Q1"]), marks)
    assert results(marks) == [3, P, P]


def test_a_spare_needs_no_extra_step_unless_its_code_is_left_out(sitting):
    sitting.rows[0][3:] = sitting.spare[3:]
    marks = sitting.mark()
    assert results(marks) == [P, 3, 3]
    assert sitting.spare[2] in marks.problems[0].message
    sitting.rows[0][2] = sitting.spare[2]
    assert results(sitting.mark()) == [3, 3, 3]


def test_a_newcomer_on_an_absent_student_s_paper_is_final_once_checked(sitting):
    sitting.rows[0][:2] = ["900", "Tom Sample"]
    assert "not on the roster sat this paper, type yes" in sitting.mark().problems[0].message
    sitting.add("checked", "yes", "", "")
    assert results(sitting.mark()) == ["absent", 3, 3, 3]


def test_checked_does_not_settle_whose_row_it_is(sitting):
    sitting.rows[0][1] = "Bo Example"
    sitting.add("checked", "yes", "yes", "yes")
    assert results(sitting.mark()) == [P, 3, 3]


@pytest.mark.parametrize("weak", [False, True])
def test_scripts_in_each_other_s_rows_are_not_final(sitting, weak):
    first, second, _ = sitting.rows
    first[3:], second[3:] = second[3:], ["77", "77", "77"] if weak else first[3:]
    marks = sitting.mark()
    assert results(marks) == [P, P, 3]
    assert f"would have 3 on the paper {second[2]}, made for Bo" in marks.problems[0].message
    sitting.add("checked", "yes", "", "")
    assert results(sitting.mark())[0] == 0


def test_answers_pasted_one_row_too_low_are_not_final_even_for_the_weak(tmp_path):
    students = [Student(str(n)) for n in range(6)]
    sitting = Sitting(tmp_path, students, skills=("mse", "brier", "rmse"), typed=True)
    scripts = [row[3:] for row in sitting.rows[:3]] + [["77"] * 3] * 3
    for row, script in zip(sitting.rows, scripts[-1:] + scripts[:-1], strict=True):
        row[3:] = script
    assert results(sitting.mark()) == [P] * 6


def test_a_short_row_is_final_once_it_has_every_cell(sitting):
    ada, *others = sitting.rows
    marks = typed(sitting, sitting.header, ada[:3] + ada[4:], *others)
    assert results(marks) == [P, 3, 3]
    assert "Has 5 cells where the header has 6" in marks.problems[0].message
    assert results(typed(sitting, sitting.header, [*ada[:3], "-", *ada[4:]], *others)) == [2, 3, 3]
    assert results(typed(sitting, sitting.header, ada[:3], *others)) == ["absent", 3, 3]


def test_a_row_may_leave_off_a_remark_or_end_as_all_the_others_do(sitting):
    ada, bo, chloe = sitting.rows
    marks = typed(sitting, [*sitting.header, "checked"], ada, [*bo[:3], *bo[4:], ""], [*chloe, "y"])
    assert results(marks) == [3, P, 3]
    assert results(typed(sitting, sitting.header, *([*r, ""] for r in sitting.rows))) == [3, 3, 3]


def workbook(sitting, **worksheets):
    book, path = openpyxl.Workbook(), sitting.path.with_suffix(".xlsx")
    for title, rows in worksheets.items():
        worksheet = book.create_sheet(title)
        for row in rows:
            worksheet.append(row)
    book.save(path)
    return mark_sheet(sitting.exam, path)


def test_answers_on_a_worksheet_with_no_header_are_not_passed_over(sitting):
    header, (ada, *others) = sitting.header, sitting.rows
    with pytest.raises(InputError, match=r"'B' .* no header row"):
        workbook(sitting, A=[header, ada], B=others)


def test_every_worksheet_is_marked(sitting):
    header, (ada, bo, chloe) = sitting.header, sitting.rows
    marks = workbook(
        sitting, Notes=[["Room 4"]], A=[header, ada], B=[header[::-1], bo[::-1], chloe[::-1]]
    )
    assert results(marks) == [3, 3, 3]
    assert [entry.row for entry in marks.entries] == ["2 of 'A'", "2 of 'B'", "3 of 'B'"]
    assert "'Notes' is not marked" in marks.notes[0]
    marks = workbook(sitting, A=[header, ada, bo], B=[header, [*ada[:5], "9"]])
    assert problems(marks)[:2] == [("2 of 'A'", "repeated"), ("2 of 'B'", "repeated")]
    with pytest.raises(InputError, match=r"worksheet 'B' of .* has no column Q3"):
        workbook(sitting, A=[header, ada], B=[header[:5], bo[:5]])


def test_an_answer_beside_a_worksheet_s_table_is_queried_but_a_remark_is_not(sitting):
    ada, bo, chloe = sitting.rows
    marks = workbook(sitting, A=[sitting.header, [*ada[:3], "", *ada[3:]], [*bo, "late"], chloe])
    assert results(marks) == [P, 3, 3]


def test_x_settles_one_letter_for_a_choose_two(tmp_path):
    choose_two = Position(bank.skill("one-large-error-or-many"), "multi")
    sitting = Sitting(tmp_path, CLASS, skills=[choose_two, Position(bank.skill("f1"))])
    sitting.rows[0][3] = "A"
    assert "two letters" in (message := sitting.mark().problems[0].message)
    assert "type x" in message
    sitting.rows[0][3] = "x"
    assert results(sitting.mark()) == [1, 2, 2]


@pytest.mark.slow
def test_guessers_are_almost_never_queried():
    students = [Student(str(n)) for n in range(1, 31)]
    exam = exam_for(students, outline.of_options(10, ["classification"], seed=1))
    dice, queried = random.Random(1), 0

    def guess(item):
        if not item.options:
            return f"{dice.choice(item.slips).working:.3f}"
        return "".join(dice.sample([*item.lettered], len(key_of(item))))

    for _ in range(20):
        rows = [
            Response(n, tuple(map(guess, paper.by_column)), variant=paper.variant)
            for n, paper in enumerate(exam.papers, 2)
        ]
        queried += sum(e.in_doubt for e in mark_responses(exam, rows, Path(), []).entries)
    assert queried <= 2  # of 600
