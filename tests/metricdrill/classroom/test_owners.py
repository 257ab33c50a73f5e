"""A gradebook's row is a student's only if nothing says that it may be someone else's."""

import random

import pytest

from metricdrill.classroom.exam.model import Student
from metricdrill.classroom.results.gradebook_rows import ListedStudent, find_rows

ADA = Student("00101", "Ada Example", (("E-mail", "ada@example.org"),))


def row_of(student, *rows):
    listed = [ListedStudent(name, dict(enumerate(ids)), serial) for name, serial, *ids in rows]
    return find_rows({0: student}, dict(enumerate(listed))).get(0)


@pytest.mark.parametrize(
    "row",
    [
        ("Example, Ada Maria", "7", "101"),
        ("A. EXÁMPLE", "7", "00101"),
        ("Addie Sample", "7", "00101", "ADA@example.org"),
        ("Ada Example", "7", "aexample"),
        ("Ada Example", "7"),
        ("", "", "#00101"),
    ],
)
def test_her_row_is_found(row):
    assert row_of(ADA, ("Tom Example", "101", "00555"), row) == 1


@pytest.mark.parametrize(
    "row",
    [
        ("Tom Example", "101"),
        ("Tom Example", "7", "00101"),
        ("Ada Sample", "7", "00101"),
        ("Ada Example", "7", "00999"),
        ("Ada Example", "7", "other@example.org"),
        ("", "101"),
    ],
)
def test_a_stranger_s_is_not(row):
    assert row_of(ADA, row) is None


def test_a_tutor_s_address_proves_nothing():
    student = Student("101", "Ada Example", (("Tutor's e-mail", "tutor@example.org"),))
    assert row_of(student, ("Tom Example", "7", "101", "tutor@example.org")) is None


def test_ids_alone_must_fit_most_of_the_class_and_in_one_way():
    students = {n: Student(str(101 + n)) for n in range(3)}
    by_chance = {n: ListedStudent("Tom", {}, serial) for n, serial in enumerate(["101", "7", "8"])}
    assert find_rows(students, by_chance) == {}
    both = {n: ListedStudent("Tom", {0: str(101 + (n + 1) % 3)}, str(101 + n)) for n in range(3)}
    assert find_rows(students, both) == {}


def test_in_classes_full_of_namesakes_and_shared_numbers_every_row_is_its_owner_s():
    dice = random.Random(1)
    names = [f"{a} {b}" for a in ("Ada", "Bo", "Cy", "Di") for b in ("Example", "Sample")]
    for _ in range(300):
        people = [Student(f"{n:05}", dice.choice(names)) for n in range(101, 113)]
        serials = dice.sample(range(101, 113), 12)
        rows = {n: ListedStudent(s.name, {0: s.id}, str(serials[n])) for n, s in enumerate(people)}
        sat = {n: people[n] for n in dice.sample(range(12), dice.randint(1, 12))}
        listed = {n: rows[n] for n in dice.sample(range(12), dice.randint(1, 12))}
        assert find_rows(sat, listed) == {n: n for n in sat.keys() & listed.keys()}
