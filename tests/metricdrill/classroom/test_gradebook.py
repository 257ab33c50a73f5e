"""Constructed gradebooks, laid out as Canvas, Moodle and Brightspace export theirs."""

import pytest
from tests.metricdrill.classroom.test_marks import Sitting

from metricbook import InputError
from metricdrill.classroom import spreadsheets
from metricdrill.classroom.exam.model import Student
from metricdrill.classroom.marking import changes
from metricdrill.classroom.results import gradebook

# Ada has 2 of 2, and Zoë 1. Cai's mark is provisional, and Dev is absent.
CLASS = [Student(f"00{n}", name) for n, name in enumerate(["Ada X", "Zoë Y", "Cai Z", "Dev W"], 1)]
CANVAS = """\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Midterm (8),Final Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,15.00,(read only)
"X, Ada",2,001,ada,"A ""1""\nand B",4.50,{},90.00
"Y, Zoë",1,002,zoe,A,,{},
"Z, Cai",3,003,cai,A,EX,,
"W, Dev",4,004,dev,A,,3.00,
"V, Eli",5,005,eli,A,,,
"Student, Test",6,,9f2,A,,,
"""
MOODLE = """\
"First name","Last name","ID number","Email address","Quiz: Midterm (Real)",\
"Quiz: Midterm (Percentage)","Last downloaded from this course"
Ada,X,001,a@example.org,{},-,1767225600
Zoë,Y,,z@example.org,{},-,1767225600
Cai,Z,003,c@example.org,-,-,1767225600
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Midterm Points Grade <Numeric MaxPoints:30 Weight:20>,\
Midterm Weighted Grade <Numeric MaxPoints:30 Weight:20>,End-of-Line Indicator
#001,#ada,X,Ada,{},,#
#002,#zoe,Y,Zoë,{},,#
#003,#cai,Z,Cai,,,#
#004,#dev,W,Dev,12,8,#
"""
TRANSLATED = """\
{},{},{},Mail,{},{}
Ada,X,001,a@example.org,{{}},1767225600
Zoë,Y,002,z@example.org,{{}},1767225600
"""
FRENCH = TRANSLATED.format(
    "Prénom", "Nom de famille", "Numéro d’identification", "Test : Midterm (Brut)", "Dernier"
)
SPANISH = TRANSLATED.format(
    "Nombre", "Apellido(s)", "Número de ID", "Cuestionario:Midterm (Real)", "Última descarga"
)
POLISH = TRANSLATED.format("Imię", "Nazwisko", "Numer ID", "Midterm (Punkty)", "Pobrano")
BLACKBOARD = "Last Name,First Name,Username,Student ID,Midterm [Total Pts: 30]\nX,Ada,ada,001,\n"


@pytest.fixture
def fill(tmp_path):
    def fill(text, column=None, encoding="utf-8", students=CLASS, title="Midterm", out_of=None):
        sitting = Sitting(tmp_path, students)
        sitting.exam.title = title
        sitting.rows[1][3], sitting.rows[2][4], sitting.rows[3][3:] = "x", "02-Mar", ["", ""]
        path = tmp_path / "export.csv"
        path.write_bytes(text.encode(encoding))
        filled = gradebook.fill(path, sitting.mark(), column, out_of)
        assert path.read_bytes() == text.encode(encoding)
        return filled.content.decode(encoding), "\n".join(filled.notes)

    return fill


def test_canvas_is_scaled_to_its_points_and_everyone_left_out_is_named(fill):
    text, notes = fill(CANVAS.format("", "1.00"))
    assert text == CANVAS.format(15, 7.5)
    for words in [
        "for 2 students, out of 15. The exam is out of 2", "Zoë Y (002), 1.00 by 7.5",
        "provisional: Cai Z (003).", "absent: Dev W (004), who keeps 3.00.", "V, Eli (row 8).",
    ]:  # fmt: skip
        assert words in notes
    assert "Test" not in notes


def test_canvas_with_semicolons_and_decimal_commas(fill):
    book = "Student;ID;Section;Midterm (8)\r\nPoints Possible;;;10,00\r\nX, Ada;1;A;{}"
    assert fill(book.format(""))[0] == book.format(10)


@pytest.mark.parametrize("cell", ["EX", "N/A"])
def test_a_student_whom_canvas_excuses_is_left_alone(fill, cell):
    text, notes = fill(CANVAS.format(cell, ""))
    assert (text, "in Canvas, so not filled: Ada X" in notes) == (CANVAS.format(cell, 7.5), True)


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_moodle_is_filled_in_points_and_its_import_is_told_whom_to_go_by(fill, encoding, separator):
    book = MOODLE.replace(",", separator)
    text, notes = fill(book.format("-", "-"), encoding=encoding)
    assert text == book.format(2, 1)
    assert "maximum grade must be 2" in notes
    assert "by 'Email address'" in notes


def test_a_column_is_added_if_none_has_the_exam_s_title(fill):
    book = "Student,ID,Section{}\nPoints Possible,,{}\nAda X,1,A{}\nDev W,4,A{}\n"
    text, notes = fill(book.format("", "", "", ""), title='=A, "b"')
    assert text == book.format(',"\'=A, ""b"""', ",2", ",2", ",")
    assert "--column" in notes


@pytest.mark.parametrize("column", ["quiz", "Quiz (7)"])
def test_another_column_can_be_named(fill, column):
    assert '"Y, Zoë",1,002,zoe,A,2.5,,' in fill(CANVAS.format("", ""), column)[0]


@pytest.mark.parametrize(
    "rows",
    [
        "Bo,Q,002,-",  # her number, but someone else
        "Zoë,Y,009,-",  # her name, but someone else's number
        "Zoë,Y,002,-\nZoë,Y,002,-",
        "Zoë,Y,,-\nZoë,Y,,-",
    ],
)
def test_a_mark_goes_to_no_row_that_may_be_someone_else_s(fill, rows):
    book = "First name,Last name,ID number,Midterm (Real)\nAda,X,001,{}\n" + rows
    text, notes = fill(book.format("-"))
    assert (text, "clearly theirs: Zoë Y (002)" in notes) == (book.format(2), True)


def test_a_roster_of_names_is_matched_by_name(fill):
    names = [Student(name=student.name) for student in CLASS]
    assert fill(CANVAS.format("", ""), students=names)[0] == CANVAS.format(15, 7.5)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("id,name\n001,Ada X\n", None, "row 1, is not the header of a gradebook"),
        ("Student,ID,Section\nBo,77,A\n", None, "another class"),
        (CANVAS, "Essay", "no column 'Essay'"),
        (CANVAS, "Final Score", "row 3, column 'Final Score'.*read only"),
        (CANVAS, "SIS User ID", "may not hold points"),
        (CANVAS, "Section", "may not hold points"),
        (CANVAS.replace("Quiz", "Midterm"), None, "both called"),
        (BLACKBOARD, "Midterm [Total Pts: 30]", "not the header of a gradebook"),
        ("Last name,First name,ID,Midterm\nX,Ada,001,\n", None, "not the header of a gradebook"),
        (MOODLE.replace("Midterm", "Exam"), None, r"no column 'Midterm'.*'Quiz: Exam \(Real\)'"),
        (MOODLE.replace("Quiz", "Practice"), None, "no column 'Midterm'"),
        (MOODLE.replace("Quiz: Midterm (Percentage)", "Midterm (Real)"), None, "both called"),
        (MOODLE, "Last downloaded from this course", "may not hold points"),
        (POLISH.format("-", "-"), None, r"--column.*'Midterm \(Punkty\)'"),
        (POLISH.format("-", "50.00 %"), "Midterm (Punkty)", "may not hold points"),
        (BRIGHTSPACE.replace("Midterm", "Exam"), None, "no column 'Midterm'"),
        (BRIGHTSPACE.replace("Points Grade", "Text Grade"), None, "no column 'Midterm'"),
        (BRIGHTSPACE.replace(" <Numeric MaxPoints:30 Weight:20>", ""), None, "Add --out-of"),
        (BRIGHTSPACE.replace("Cai,,,", "Cai,,"), None, "row 4, has fewer cells"),
        (CANVAS.replace("15.00", "0.00"), None, "Add --out-of"),
        (MOODLE.format("-", "80.00"), None, "Row 3 has 80.00, which is more.*--out-of"),
        (MOODLE.replace("{},-", "{},10.00 %", 1).format(1, "-"), None, "1 as 10.00 %.*--out-of"),
        (MOODLE.replace("Real", "Letter"), None, "may not hold points"),
    ],
)
def test_a_bad_gradebook_is_refused_with_its_place(fill, text, column, message):
    with pytest.raises(InputError, match=rf"export\.csv.*{message}"):
        fill(text, column)


def test_a_workbook_is_refused(tmp_path):
    (tmp_path / "grades.xlsx").write_bytes(
        spreadsheets.as_xlsx([["First name", "Last name"], ["Ada", "X"]], "responses")
    )
    with pytest.raises(InputError, match="plain text file"):
        gradebook.fill(tmp_path / "grades.xlsx", Sitting(tmp_path).mark())


@pytest.mark.parametrize("prefix", ["", "#"])  # an exam may have stored Brightspace's prefix
def test_brightspace_is_scaled_to_the_points_in_its_title(fill, prefix):
    students = [Student(prefix + student.id, student.name) for student in CLASS]
    assert fill(BRIGHTSPACE.format("", ""), students=students)[0] == BRIGHTSPACE.format(30, 15)


@pytest.mark.parametrize(
    ("book", "column"), [(FRENCH, None), (SPANISH, None), (POLISH, "Midterm (Punkty)")]
)
def test_moodle_in_another_language(fill, book, column):
    assert fill(book.format("-", "-"), column)[0] == book.format(2, 1)


def test_out_of_gives_a_scale_but_never_overrules_the_file_s(fill):
    assert fill(MOODLE.format("-", "80.00"), out_of=100)[0] == MOODLE.format(100, 50)
    assert fill(CANVAS.format("", ""), out_of=15)[0] == CANVAS.format(15, 7.5)
    with pytest.raises(InputError, match="is out of 15, and not 20"):
        fill(CANVAS.format("", ""), out_of=20)


def test_a_voided_question_and_a_make_up_share_one_scale(tmp_path):
    path = tmp_path / "export.csv"
    path.write_text(MOODLE.format("-", "-"), "utf-8")
    for student, void in [(CLASS[0], ["Q1"]), (CLASS[1], [])]:
        marks = Sitting(tmp_path, [student]).mark()
        changes.apply(changes.Changes(void=void), marks)
        path.write_bytes(gradebook.fill(path, marks, "Midterm").content)
    assert path.read_text("utf-8") == MOODLE.format(2, 2)


@pytest.mark.parametrize("other", ["Practice: Midterm (8)", "Midterm (retake)"])
def test_a_column_with_a_similar_title_is_not_the_exam_s(fill, other):
    book = f"Student,ID,Section,{other}{{}}\nPoints Possible,,,5{{}}\nAda X,1,A,4{{}}\n"
    assert fill(book.format("", "", ""))[0] == book.format(",Midterm", ",2", ",2")


def test_a_cell_that_holds_words_is_left(fill):
    text, notes = fill(BRIGHTSPACE.format("Exempt", ""))
    assert (text, "who keeps Exempt" in notes) == (BRIGHTSPACE.format("Exempt", 15), True)


def test_canvas_s_own_id_is_not_a_student_number(fill):
    book = "Student,ID,Section,Midterm (8)\nPoints Possible,,,10\nTom X,1,A,3\nAda X,55,A,{}\n"
    assert fill(book.format(""))[0] == book.format(10)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp1250", "Łucja,Przykładowa"), ("cp1251", "Анна,Примерова"), ("shift_jis", "花子,見本")],
)
def test_a_stranger_s_name_keeps_its_bytes_in_any_code_page(fill, encoding, names):
    book = MOODLE.replace("Zoë,Y", names)
    assert fill(book.format("-", "-"), encoding=encoding)[0] == book.format(2, "-")
