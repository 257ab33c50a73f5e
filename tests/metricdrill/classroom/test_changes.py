"""Points, voided questions, full credit and overrides. The fixtures are never made again."""

import csv
import shutil
from fractions import Fraction
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from msgspec.structs import replace
from pypdf import PdfReader
from tests.metricdrill.classroom.test_marks import Sitting, results

from metricbook import InputError
from metricdrill import bank
from metricdrill.classroom.exam import manifest
from metricdrill.classroom.exam.model import Paper, Student
from metricdrill.classroom.marking import changes
from metricdrill.classroom.marking.grading import mark_sheet
from metricdrill.classroom.papers.versions import Position
from metricdrill.classroom.results.folder import _table
from metricdrill.cli.commands import metricdrill
from metricdrill.questions.rich_text import read_rich

HERE = Path(__file__).parent


@pytest.fixture
def sitting(tmp_path):
    """Q1 is worth 2 and Q2 is worth 3. Zoë is wrong in Q1, and Cai's Q2 cannot be read."""
    weighted = Position(bank.skill("f1"), points=2), Position(bank.skill("perplexity"), points=3)
    made = Sitting(tmp_path, skills=weighted)
    made.rows[1][3], made.rows[2][4] = "x", "02-Mar"
    return made


def graded(sitting, decided, void=(), full=(), undo=(), override=None):
    marks = sitting.mark(range(len(sitting.header)))
    changes.change_questions(decided, sitting.exam, void, full, undo)
    if override:
        changes.override(decided, marks, *override)
    changes.apply(decided, marks)
    return marks


@pytest.mark.slow
@pytest.mark.parametrize(
    ("asked", "scores", "out_of"),
    [
        ({}, [5, 3, "provisional"], 5),
        ({"void": ["1"]}, [3, 3, "provisional"], 3),
        ({"void": ["q2"]}, [2, 0, 2], 2),
        ({"full": ["Q1"]}, [5, 5, "provisional"], 5),
        ({"full": ["2"]}, [5, 3, 5], 5),
        ({"override": ("zoë", "1", 0.5, "Half")}, [5, 3.5, "provisional"], 5),
        ({"override": ("7", "2", 0, "Copied")}, [2, 3, "provisional"], 5),
        ({"override": ("011", "2", 3, "Seen on paper")}, [5, 3, 5], 5),
    ],
)
def test_a_change_is_made_and_remembered(sitting, tmp_path, asked, scores, out_of):
    first = graded(sitting, decided := changes.Changes(), **asked)
    changes.save(decided, tmp_path)
    again = graded(sitting, changes.load(tmp_path, sitting.exam))
    for marks in (first, again):
        assert (results(marks), marks.out_of, len(marks.changes)) == (scores, out_of, len(asked))


def test_each_change_can_be_replaced_or_undone(sitting):
    decided = changes.Changes()
    graded(sitting, decided, override=("Zoë", "1", 2, "Fine"))
    assert graded(sitting, decided, override=("010", "1", 1, "Half")).entries[1].score == 4
    assert "is not used" in graded(sitting, decided, void=["1"]).changes[1]
    assert graded(sitting, decided, full=["1"]).entries[1].score == 5
    assert graded(sitting, decided, undo=["1"]).entries[1].score == 4
    changes.undo_override(decided, sitting.exam, "Zoë", "1")
    assert decided == changes.Changes()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"void": ["3"]}, "no question '3'.*Q1 to Q2"),
        ({"void": ["1", "2"]}, "every question"),
        ({"void": ["1"], "full": ["1"]}, "both --void and --full-credit"),
        ({"undo": ["1"]}, "neither voided"),
        ({"override": ("Zoe", "1", 1, "Why")}, "Did you mean Zoë"),
        ({"override": ("Ada", "1", 2.5, "Why")}, "from 0 to 2 points"),
        ({"override": ("Ada", "1", float("nan"), "Why")}, "from 0 to 2 points"),
        ({"override": ("Ada", "1", 1, " ")}, "needs a reason"),
        ({"void": ["1"], "override": ("Ada", "1", 1, "Why")}, "--undo 1"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(sitting, asked, message):
    with pytest.raises(InputError, match=message):
        graded(sitting, changes.Changes(), **asked)


def test_an_override_reaches_one_namesake_and_nobody_absent(tmp_path):
    sitting = Sitting(tmp_path, [Student(name=name) for name in ("Ada", "Ada", "Zoë")])
    sitting.rows[2][3:] = ["", ""]
    for who, message in [("Ada", "could be"), ("Zoë", "is absent")]:
        with pytest.raises(InputError, match=message):
            graded(sitting, changes.Changes(), override=(who, "1", 0, "Why"))
    asked = {"override": (sitting.rows[1][2], "1", 0, "Why"), "full": ["2"]}
    assert results(graded(sitting, changes.Changes(), **asked)) == [2, 1, "absent"]


def test_parts_share_a_question_s_points_and_are_voided_together(tmp_path):
    sitting = Sitting(tmp_path, skills=["f1-in-parts", "f1"])
    sitting.header[3:6] = ["Q1a", "1 (b)", "question 1C"]
    sitting.rows[1][5] = "x"
    assert results(graded(sitting, changes.Changes())) == [2, Fraction(5, 3), 2]
    assert graded(sitting, changes.Changes(), void=["1"]).out_of == 1
    assert graded(sitting, changes.Changes(), void=["1c"]).out_of == Fraction(5, 3)
    assert results(graded(sitting, changes.Changes(), override=("Zoë", "1c", 0.33, "A")))[1] == 2
    with pytest.raises(InputError, match="in parts"):
        graded(sitting, changes.Changes(), override=("Zoë", "1", 0, "Why"))


def test_the_marks_keep_the_roster_s_other_columns(tmp_path):
    other = (("Group", "A"), ("Status", "part-time"))
    sitting = Sitting(tmp_path, [Student("1", "Ada", other)], unnamed=1)
    header, ada, spare = _table(sitting.mark(), ["", ""])
    assert [header[-2:], ada[-2:], spare[-2:]] == [
        ["Group", "Status (roster)"], ["A", "part-time"], ["", ""],
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "message"),
    [('{"version": 3}', "Upgrade"), ('{"version": 1, "void": ["Q9"]}', "no question")],
)
def test_a_newer_or_foreign_file_is_refused(sitting, tmp_path, text, message):
    (tmp_path / changes.FILE).write_text(text)
    with pytest.raises(InputError, match=message):
        changes.load(tmp_path, sitting.exam)


@pytest.mark.slow
def test_the_first_format_is_read_and_everyone_is_told_what_was_changed(tmp_path):
    exam = shutil.copytree(HERE / "format-1", tmp_path / "exam")
    shutil.copy(HERE / "changes-1.json", exam / changes.FILE)
    command = ["grade", str(exam), str(exam / "responses.csv")]
    refused = CliRunner().invoke(metricdrill, [*command, "--undo", "1", "--gradebook", "no.csv"])
    assert "no file" in str(refused.exception)
    assert not list(exam.glob("*results*"))

    printed = CliRunner().invoke(metricdrill, command, catch_exceptions=False).output
    with (exam / "results" / "marks.csv").open(encoding="utf-8-sig") as file:
        _, bo = csv.DictReader(file)
    assert [bo[key] for key in ("score", "out_of", "percent", "Q1", "Q2", "Q3")] == [
        "1.5", "2", "75.0", "", "0.5", "1",
    ]  # fmt: skip
    page = BeautifulSoup((exam / "results" / "report.html").read_text("utf-8"), "html.parser")
    feedback = PdfReader(exam / "results" / bo["feedback"]).pages[0].extract_text()
    for text in (printed, bo["notes"], page.text, feedback):
        for words in ("Q1 was voided", "Q3 has full credit", "0.5 out of 1", "method <b>#x $y$"):
            assert words.replace(" ", "") in "".join(text.split())


def test_a_second_answer_is_accepted_by_its_words_whatever_its_letter(tmp_path):
    students = [Student(str(n), f"Student {n}") for n in range(6)]
    sitting = Sitting(tmp_path, students, skills=("why-a-harmonic-mean", "f1"))
    asked = [paper.by_column[0].lettered for paper in sitting.exam.papers]
    words, other = [o.text for o in asked[0].values() if not o.correct][:2]
    for row, options, chosen in zip(sitting.rows, asked, [words] * 5 + [other], strict=True):
        (row[3],) = (letter for letter, option in options.items() if option.text == chosen)
    assert len({row[3] for row in sitting.rows[:5]}) > 1
    before = results(graded(sitting, decided := changes.Changes()))
    changes.accept(decided, sitting.exam, "1", words.upper())
    changes.save(decided, tmp_path)
    assert results(graded(sitting, changes.load(tmp_path, sitting.exam))) == [2] * 5 + before[5:]
    assert results(graded(sitting, decided, undo=["1"])) == before != [2] * 5 + before[5:]
    for number, refused in [("1", "A"), ("1", "no such words"), ("2", "0.5")]:
        with pytest.raises(InputError, match="differ between papers"):
            changes.accept(decided, sitting.exam, number, refused)


def test_the_second_format_accepts_an_option_of_a_choose_two_and_a_mistake(tmp_path):
    exam = manifest.load(HERE / "format-3")
    shutil.copy(HERE / "changes-2.json", tmp_path / changes.FILE)
    (sheet := tmp_path / "sheet.csv").write_text("id,Q1a,Q1b,Q1c,Q2,Q3,Q4\n001,,,,A,AC,C\n")
    marks = mark_sheet(exam, sheet)
    assert marks.entries[0].points[-2:] == [0, 0]
    changes.apply(changes.load(tmp_path, exam), marks)
    assert marks.entries[0].points[-2:] == marks.worth[-2:]
    assert ["1 more student" in said for said in marks.changes] == [False, True, True]


def test_an_option_with_maths_can_be_accepted_and_remembered(tmp_path):
    sitting = Sitting(tmp_path, skills=("why-a-harmonic-mean",))
    paper, (asked,) = sitting.exam.papers[0], sitting.exam.papers[0].questions
    letter = next(letter for letter, option in asked.lettered.items() if not option.correct)
    maths = asked.lettered[letter]._replace(text=read_rich("$R^2$"))
    options = tuple((asked.lettered | {letter: maths}).values())
    mine = Paper(paper.variant, paper.student, [replace(asked, options=options)])
    sitting.exam.papers, sitting.rows[0][3] = [mine, *sitting.exam.papers[1:]], letter
    changes.accept(decided := changes.Changes(), sitting.exam, "1", "R²")
    changes.save(decided, tmp_path)
    assert results(graded(sitting, changes.load(tmp_path, sitting.exam))) == [1, 1, 1]
