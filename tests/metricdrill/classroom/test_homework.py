"""Homework notebooks, as they go out and as an LMS hands them back."""

import io
import json
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from tests.metricdrill.classroom.sample import exam_for, key_of
from tests.metricdrill.classroom.test_marks import made, results

from metricbook import InputError
from metricdrill import bank
from metricdrill.classroom.exam.model import Student
from metricdrill.classroom.marking.grading import mark_homework
from metricdrill.classroom.papers.notebook import notebook
from metricdrill.classroom.responses import uploads
from metricdrill.classroom.responses.cells import UNREAD, read_answers

CLASS = (Student("101", "Ada Example"), Student("102", "Zoë O'Sample"), Student("103", "Cai Test"))
SKILLS = ("f1", "perplexity")


def answered(content, answers):
    """A notebook with these answers typed over its dots."""
    book, answers = json.loads(content), iter(answers)
    for cell in book["cells"]:
        if cell["cell_type"] == "code":
            cell["source"] = cell["source"].replace("...", next(answers))
    return json.dumps(book).encode()


def typed(question):
    return repr(question.key_letters or question.answer)


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


class Homework:
    """Each student's notebook, with every answer right."""

    def __init__(self, folder, students=CLASS, unnamed=0):
        self.folder, self.exam = folder, made(students, SKILLS, unnamed, False)
        self.blank = [notebook(self.exam, paper, []) for paper in self.exam.papers]
        self.done = [
            answered(content, map(typed, paper.by_column))
            for content, paper in zip(self.blank, self.exam.papers, strict=True)
        ]

    def mark(self, members):
        (self.folder / "in.zip").write_bytes(zipped(members))
        return mark_homework(self.exam, self.folder / "in.zip", self.folder / "points.xlsx")


@pytest.fixture
def homework(tmp_path):
    return Homework(tmp_path)


def test_a_notebook_is_valid_runs_alone_and_gives_nothing_away():
    picture = next(skill.id for skill in bank.skills() if skill.form == "picture")
    student = Student("<b>1", "*Ada* $x$ [a](b) <script>")
    exam = exam_for([student], ["rmse", "f1-in-parts", picture], typed=True)
    exam.title, (paper,) = "<i>#1", exam.papers
    content = notebook(exam, paper, ["# No <u>phones"]).decode()
    nbformat.validate(book := nbformat.reads(content, 4))
    code = [cell.source for cell in book.cells if cell.cell_type == "code"]
    exec("\n".join(code), names := {})
    assert [name for name in names if names[name] is ...][:4] == ["q1", "q2a", "q2b", "q2c"]
    assert "import" not in "".join(code)
    words = "".join(cell.source for cell in book.cells if cell.cell_type == "markdown")
    page = BeautifulSoup(words, "html.parser")
    assert not page.select("b, i, u, script")
    assert all(text in page.text for text in (student.name, "<i>#1", "# No <u>phones"))
    assert page.img["src"].startswith("data:image/png")
    assert key_of(paper.by_column[0]) not in page.text
    assert not any(question.id in content for question in paper.questions)


def cell(source, output=None, kind="execute_result"):
    shown = (
        {"name": "stdout", "text": output} if kind == "stream" else {"data": {"text/plain": output}}
    )
    outputs = [] if output is None else [{"output_type": kind, **shown}]
    return {"cell_type": "code", "source": source.splitlines(True), "outputs": outputs}


@pytest.mark.parametrize(
    ("cells", "answer"),
    [
        ([cell("q3 = ...  # a number\nq3", "Ellipsis")], ""),
        ([cell("q3 = 0.25  # 0.5\nq3", "Ellipsis")], "0.25"),
        ([cell("q3=3/(3+9)\r\nq3", "0.25")], "0.25"),
        ([cell("q3 = math.sqrt(1 / 16);")], "0.25"),
        ([cell("q3 = 10 - 2")], "8"),
        ([cell("q3 = 25%")], "25%"),
        ([cell("Q3 = 'b'\nQ3", "'b'")], "b"),
        ([cell("q3 = B")], "B"),
        ([cell("q3 = ['C', 'A']\nq3", "['C', 'A']")], "C A"),
        ([cell("%time\nq3 = tp / n\nq3", "np.float64(0.25)")], "0.25"),
        ([cell("q3 = Fraction(1, 4)\nq3", "Fraction(1, 4)")], "0.25"),
        ([cell("q3 = 2 * e\nprint(q3)", "working\n0.25\n", "stream")], "0.25"),
        ([cell("q3 = 1\nq3 /= 4\nq3", "0.25")], "0.25"),
        ([cell("q3 = f()"), cell("q3", "0.25")], "0.25"),
        ([cell("q3 = 0.25"), cell("q3 = ...\nq3")], "0.25"),
        ([cell("q3 = 0.5\nq3", "0.25")], UNREAD),
        ([cell("q3 = ...\nq3", "0.25")], UNREAD),
        ([cell("q3 = ...\n0.25")], UNREAD),
        ([cell("q3 = 2 ^ 3\nq3", "1")], UNREAD),
        ([cell("q3 = 2 * e")], UNREAD),
        ([cell("q3 = 1\nif x:\n    q3 = 2")], UNREAD),
        ([cell("q3 = 1"), cell("q3 = 2")], UNREAD),
        ([cell("q3 = 1"), cell("q2, q3 = pair")], UNREAD),
        ([cell("print(tp)\nq3 = tp / n", "3", "stream")], UNREAD),
        ([cell("q3 = pair\nq3", "(30, 40)")], UNREAD),
        ([cell("q3 = 1 / 0")], UNREAD),
        ([cell("q3 = " + "'' " * 60 + "!")], UNREAD),
        ([cell("q3 = 9 ** 9 ** 9")], UNREAD),
        ([cell("q3 = __import__('sys').exit()")], UNREAD),
    ],
)
def test_an_answer_is_read_only_where_the_notebook_leaves_no_doubt(cells, answer):
    assert read_answers(json.dumps({"cells": cells}).encode())["q3"].text == answer


@pytest.mark.parametrize(
    "names",
    [
        ["exampleada_11_901_hw.ipynb", "osamplezo_LATE_12_902_hw-1.ipynb", "testcai_13_903_a.txt"],
        [f"{s.name}_7{s.id}_assignsubmission_file_/hw.ipynb.json" for s in CLASS],
        [f"101-102 - {s.name} - Jan 5, 2026 1159 PM/hw.ipynb.txt" for s in CLASS],
        [f"Participant_{n}_assignsubmission_file/hw.ipynb" for n in range(3)],
        ["a/b/Untitled.ipynb", "a\\homework_1_2_final", "../c.IPYNB"],
    ],
)
def test_renaming_nesting_and_litter_change_nothing(homework, names):
    ada, zoe, cai = homework.done
    bare = json.loads(ada) | {"metadata": {}}
    members = dict(zip(names, [json.dumps(bare), b"\xef\xbb\xbf" + zoe, cai], strict=True))
    members |= {"__MACOSX/._hw.ipynb": "x", "a/.ipynb_checkpoints/hw.ipynb": homework.blank[0]}
    for handed_in in (members, {"all.zip": zipped(members), "index.html": "<p>"}):
        marks = homework.mark(handed_in)
        assert (results(marks), marks.problems) == ([2, 2, 2], [])
    with zipfile.ZipFile(io.BytesIO(zipped(members))) as archive:
        archive.extractall(homework.folder / "out")
    assert results(mark_homework(homework.exam, homework.folder / "out", None)) == [2, 2, 2]


ADA = "exampleada_11_901_hw.ipynb"


@pytest.mark.parametrize(
    ("theirs", "status", "message"),
    [
        (lambda h: {}, "absent", "Has no file"),
        (lambda h: {ADA: h.blank[0]}, "absent", "No answers"),
        (lambda h: {ADA: h.done[0], "copy.ipynb": h.done[0]}, 2, "Used once"),
        (lambda h: {ADA: h.done[0], "b.ipynb": answered(h.blank[0], "12")}, "unmarked", "Delete"),
        (lambda h: {ADA: b""}, "unmarked", "is empty"),
        (lambda h: {"hw.ipynb": h.done[0][:900]}, "unmarked", "not a whole notebook"),
        (lambda h: {ADA: h.done[0], "hw.ipynb": h.done[0][:900]}, "provisional", "not a whole"),
        (lambda h: {ADA + ".pdf": b"%PDF"}, "unmarked", "Ask for the right file"),
        (lambda h: {ADA + ".zip": b"PK"}, "unmarked", "as a zip file"),
        (lambda h: {ADA: b" " * (uploads.LARGEST + 1)}, "unmarked", "limit of 20 MB"),
        (lambda h: {ADA: h.done[0].replace(b"q2 =", b"x =")}, "provisional", "--override 101 2"),
        (lambda h: {ADA: h.done[0].replace(b"Paper", b"")}, "provisional", "which paper"),
        (lambda h: {f"checked/{ADA}": h.done[0].replace(b"Paper", b"")}, 2, ""),
        (lambda h: {ADA: h.done[1]}, "provisional", "made for Zoë O'Sample"),
        (lambda h: {ADA + "-Zoë-O-Sample-checked": h.done[1]}, "provisional", "made for Zoë"),
        (lambda h: {f"checked/{ADA}": h.done[1]}, 2, "Zoë O'Sample (102)'s paper"),
        (lambda h: {"otherbo_14_904_hw.ipynb": h.done[0]}, "provisional", "'otherbo' handed"),
    ],
)
def test_a_file_at_fault_is_listed_and_costs_nobody_else(homework, theirs, status, message):
    others = {"osamplezoë_12_902_hw.ipynb": homework.done[1], "testcai_1_9_hw": homework.done[2]}
    marks = homework.mark(others | theirs(homework))
    assert results(marks) == [status, 2, 2]
    assert message in (said := " ".join(map(str, marks.problems)))
    assert "row" not in said.lower()


def test_another_homework_s_notebook_is_not_marked_even_with_the_same_variant(homework):
    other = exam_for(CLASS, SKILLS, seed=2)
    ours, theirs = (exam.papers[0].variant.encode() for exam in (homework.exam, other))
    foreign = answered(notebook(other, other.papers[0], []), "12").replace(theirs, ours)
    marks = homework.mark({ADA: foreign, "b.ipynb": homework.done[1]})
    assert results(marks) == ["unmarked", 2, "absent"]
    assert "of another homework" in str(marks.problems[0])
    with pytest.raises(InputError, match=r"no notebook with answers.*another homework"):
        homework.mark({ADA: foreign})


def test_a_notebook_with_no_name_takes_its_sender_s(tmp_path):
    homework = Homework(tmp_path, (), unnamed=2)
    marks = homework.mark({"Bo Other_5_assignsubmission_file_/hw.ipynb": homework.done[1]})
    assert [(entry.student.name, entry.score) for entry in marks.entries] == [("Bo Other", 2)]


def test_a_zip_cannot_unpack_beyond_the_limits(homework, monkeypatch):
    nested = homework.done[0]
    for name in ("hw.ipynb", "a.zip", "b.zip"):
        nested = zipped({name: nested})
    marks = homework.mark({ADA + ".zip": nested, "b.ipynb": homework.done[1]})
    assert "a zip inside 3 others" in str(marks.problems[0])
    monkeypatch.setattr(uploads, "MOST_BYTES", 2**20)
    with pytest.raises(InputError, match="1 MB, once unpacked"):
        homework.mark({"a.zip": zipped({f"__MACOSX/{n}": bytes(2**19) for n in range(3)})})
