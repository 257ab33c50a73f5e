"""A quick version of tests/benchmarks/simulate_classes.py, and classes at the extremes."""

import pytest
from tests.metricdrill.classroom.classes import exam_of, rates, sit

from metricdrill.classroom.report.statistics import analyse

pytestmark = pytest.mark.slow


def test_the_report_names_the_guessed_chapter_and_suspects_only_wrong_keys(tmp_path):
    found = rates([exam_of(9, seed=1), exam_of(15, seed=2)], tmp_path / "sheet.csv", 20)
    assert found["named"] >= 19
    assert found["false, guessing"] + found["false, ordinary"] < 2
    assert found["key found"] >= 10


def test_in_a_large_class_a_popular_trap_is_not_taken_for_a_wrong_key(tmp_path):
    exam = exam_of(9, seed=3, students=120)
    for seed in range(5):
        marks = sit(exam, tmp_path / "sheet.csv", seed, trap=0.9, wrong_key=seed)
        assert [q.column for q in analyse(marks).suspects] == [exam.columns[seed]]


@pytest.mark.parametrize("students", [1, 2, 4])
def test_a_few_students_are_no_evidence_against_a_key(tmp_path, students):
    exam = exam_of(6, seed=1, students=students)
    for seed in range(10):
        assert not analyse(sit(exam, tmp_path / "sheet.csv", seed, wrong_key=0)).suspects
