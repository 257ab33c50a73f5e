"""Response sheets as they come back from a spreadsheet."""

import csv
from dataclasses import replace
from datetime import datetime
from functools import cache

import openpyxl
import pytest
from tests.metricdrill.classroom.sample import exam_for, key_of

from metricbook import InputError
from metricdrill.classroom import spreadsheets
from metricdrill.classroom.exam.model import Student
from metricdrill.classroom.marking.grading import mark_sheet
from metricdrill.classroom.papers.folder import blank_sheet

CLASS = [Student("007", "Ada"), Student("010", "Zoë"), Student("011", "Cai")]


@cache
def made(students, skills, unnamed, typed):
    return exam_for(list(students), skills, unnamed=unnamed, typed=typed)


class Sitting:
    """An exam, and its sheet with every answer right."""

    def __init__(self, folder, students=CLASS, unnamed=0, skills=("f1", "perplexity"), typed=False):
        self.path = folder / "responses.csv"
        self.exam = replace(made(tuple(students), tuple(skills), unnamed, typed))
        self.header, *self.rows = blank_sheet(self.exam)
        for row, paper in zip(self.rows, self.exam.papers, strict=True):
            row[3:] = map(key_of, paper.by_column)

    def add(self, *column):
        for row, cell in zip([self.header, *self.rows], column, strict=True):
            row.append(cell)

    def mark(self, columns=None, encoding="utf-8", **dialect):
        columns = columns or range(len(self.header))
        with self.path.open("w", encoding=encoding, errors="replace", newline="") as file:
            table = [[row[i] for i in columns] for row in (self.header, *self.rows)]
            csv.writer(file, **dialect).writerows(table)
        return mark_sheet(self.exam, self.path)


@pytest.fixture
def sitting(tmp_path):
    return Sitting(tmp_path)


def results(marks):
    return [e.score if e.status == "marked" else e.status for e in marks.entries]


def problems(marks):
    return [(problem.row, problem.kind) for problem in marks.problems]


@pytest.mark.parametrize("columns", [[4, 2, 3, 0, 1], [0, 3, 4], [1, 3, 4], [2, 3, 4]])
def test_rows_and_columns_may_be_in_any_order_and_one_of_three_says_who(sitting, columns):
    sitting.rows[0][3] = "x"
    sitting.rows[1][4] = sitting.rows[1][4].replace(".", ",")
    sitting.rows.reverse()
    sitting.header = [" ID", "Name ", "VARIANT", "question 1", "q02"]
    marks = sitting.mark(columns, "utf-16", delimiter=";")
    assert (results(marks), problems(marks)) == ([1, 2, 2], [])


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("0,45,", "provisional"),
        ("0,45,,,", "provisional"),
        ("0.45,,,", "provisional"),
        (",0.45,", "provisional"),
        ("0.45", "provisional"),
        ("0.45,", "marked"),
        ("0,45", "marked"),
    ],
)
def test_a_cell_too_many_or_too_few_does_not_shift_answers_unseen(sitting, typed, status):
    sitting.path.write_text(f"id,Q1,Q2\n007,{typed}\n", encoding="utf-8")
    assert mark_sheet(sitting.exam, sitting.path).entries[0].status == status


def test_absent_may_be_written_over_the_variant(sitting):
    sitting.rows[0][2:] = ["absent", "", ""]
    assert results(sitting.mark()) == ["absent", 2, 2]


def test_blanks_absences_and_unreadable_cells_are_reported_by_row(sitting):
    sitting.rows[0][3:] = ["", "3-Feb"]
    sitting.rows[1][3:] = ["Absent", ""]
    del sitting.rows[2]
    marks = sitting.mark()
    assert results(marks) == ["provisional", "absent", "absent"]
    assert problems(marks) == [(2, "unreadable"), (None, "no row"), (3, "absent"), (2, "blank")]


def test_a_dash_is_a_paper_handed_in_blank(sitting):
    sitting.rows[0][3:] = ["-", ""]
    assert results(sitting.mark()) == [0, 2, 2]


def test_an_unknown_id_gives_nobody_a_final_mark(sitting):
    sitting.rows[1][0] = "999"
    marks = sitting.mark()
    assert results(marks) == [2, "provisional", 2]
    assert "The id 999 fits nobody on the roster, but the name Zoë" in str(marks.problems[0])
    assert results(sitting.mark([0, 3, 4])) == [2, "absent", 2, "unmarked"]


def test_a_repeated_id_counts_once_if_the_rows_agree_and_not_at_all_otherwise(sitting):
    sitting.rows += [sitting.rows[0], [*sitting.rows[1][:4], "1.5"]]
    marks = sitting.mark()
    assert results(marks) == [2, "unmarked", 2]
    assert problems(marks) == [(3, "repeated"), (5, "repeated"), (6, "repeated")]


@pytest.mark.parametrize("id", ["7", "7.0", "0007"])
def test_lost_zeros_are_matched_and_said(sitting, id):
    sitting.rows[0][0] = id
    marks = sitting.mark([0, 3, 4])
    assert results(marks) == [2, 2, 2]
    assert f"{id} is taken as 007" in marks.problems[0].message


def test_lost_zeros_that_fit_two_students_need_the_variant(tmp_path):
    sitting = Sitting(tmp_path, [Student("07"), Student("7"), Student("8")])
    assert results(sitting.mark([0, 3, 4])) == [2, 2, 2]
    sitting.rows[0][0] = "7"
    assert results(sitting.mark()) == [2, 2, 2]
    marks = sitting.mark([0, 3, 4])
    assert [entry.student.id for entry in marks.scored] == ["8"]
    assert problems(marks)[:2] == [(2, "unmatched"), (3, "unmatched")]
    assert "absent" not in results(marks)


def test_a_shortened_id_needs_the_variant_to_bear_it_out(tmp_path):
    sitting = Sitting(tmp_path, [Student("123456789012"), Student("123456789013"), Student("5")])
    for row in sitting.rows:
        row[0] = "1.23457E+11"
    assert results(sitting.mark()) == [2, 2, "provisional"]


def test_namesakes_are_told_apart_by_variant(tmp_path):
    sitting = Sitting(tmp_path, [Student(name=name) for name in ("Ada", "Ada", "Zoë")])
    sitting.rows[1][3] = "x"
    assert results(sitting.mark(encoding="ascii")) == [2, 1, 2]
    assert problems(sitting.mark([1, 3, 4]))[:2] == [(2, "unmatched"), (3, "unmatched")]


def test_swapped_papers_are_marked_as_sat_once_they_are_checked(sitting):
    first, second, _ = sitting.rows
    first[2:], second[2:] = second[2:], first[2:]
    marks = sitting.mark()
    assert results(marks) == ["provisional", "provisional", 2]
    assert "type yes in a column called checked" in marks.problems[0].message
    sitting.add("checked", "yes", "Yes", "")
    marks = sitting.mark()
    assert (results(marks), problems(marks)) == ([2, 2, 2], [(2, "note"), (3, "note")])


def test_a_row_that_contradicts_itself_is_not_final(sitting):
    sitting.rows[0][1] = "Cai"
    sitting.rows[1][2] = "AAAA"
    marks = sitting.mark()
    assert results(marks) == ["provisional", "unmarked", 2, "unmarked"]
    assert problems(marks)[:2] == [(3, "unmatched"), (2, "in doubt")]


def test_many_students_can_sit_one_unnamed_paper(tmp_path):
    sitting = Sitting(tmp_path, [], unnamed=3)
    first, second, third = sitting.rows
    sitting.rows = [["1", "Ada", *first[2:]], ["", "Bo", *first[2:]], second, [*third[:3], "", ""]]
    marks = sitting.mark()
    assert (results(marks), problems(marks)) == ([2, 2, 2], [])
    assert f"{third[2]} (row 5)" in marks.notes[0]


def test_a_spare_paper_serves_a_newcomer_or_someone_on_the_roster(tmp_path):
    sitting = Sitting(tmp_path, unnamed=2)
    sitting.rows[0][3:] = ["", ""]
    sitting.rows[3][0] = "007"
    sitting.rows[4][:2] = ["900", "New"]
    marks = sitting.mark()
    assert results(marks) == [2, 2, 2, 2]
    assert "Not on the roster" in marks.entries[-1].problems[0].message


def test_xlsx_dates_and_percentages_are_queried(sitting, tmp_path):
    path = tmp_path / "responses.xlsx"
    path.write_bytes(spreadsheets.as_xlsx([sitting.header, *sitting.rows], "responses"))
    book = openpyxl.load_workbook(path)
    book.active["E2"], book.active["E2"].number_format = datetime(2026, 2, 3), "d-mmm"
    key = sitting.exam.papers[1].by_column[1].answer
    book.active["E3"], book.active["E3"].number_format = key / 100, "0.00%"
    book.save(path)
    marks = mark_sheet(sitting.exam, path)
    assert results(marks) == ["provisional", "provisional", 2]
    assert ["date" in marks.problems[0].message, "percentage" in marks.problems[1].message] == [
        1,
        1,
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("header", "message"),
    [
        (["id", "name", "variant", "Q1", "remarks"], "no column Q2"),
        (["id", "name", "Q1", "Q1", "Q2"], "two columns for Q1"),
        (["id", "name", "Q3", "Q1", "Q2"], "ends at Q2"),
        (["a", "b", "c", "Q1", "Q2"], "id, name, email or variant"),
    ],
)
def test_a_sheet_with_the_wrong_columns_is_refused(sitting, header, message):
    sitting.header = header
    with pytest.raises(InputError, match=message):
        sitting.mark()


def test_an_unfilled_sheet_or_another_exam_s_is_refused(sitting):
    sitting.exam = exam_for(CLASS, ["f1", "perplexity"], seed=2)
    with pytest.raises(InputError, match="another exam"):
        sitting.mark()
    _, *sitting.rows = blank_sheet(sitting.exam)
    with pytest.raises(InputError, match="no answers yet"):
        sitting.mark()
