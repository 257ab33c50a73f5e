import openpyxl
import pytest

from metricbook import InputError
from metricdrill.classroom.exam.model import Student
from metricdrill.classroom.students.roster import MOST_PAPERS, read_roster

CLASS = [Student("007", "Zoë Example"), Student("010", "Bo Sample")]


def who(roster):
    return [Student(student.id, student.name) for student in roster.students]


@pytest.fixture
def read(tmp_path):
    def read(text, *columns, encoding="utf-8"):
        (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
        return read_roster(tmp_path / "roster.csv", *columns)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Zoë Example\n010,Bo Sample\n",
        "Class list;;\r\n\r\n LAST NAME ;First name;Student ID\r\nExample;Zoë;007\r\n;;\r\n"
        "Sample;Bo;010\r\n",
        "Name,Surname,Matrikel-Nr.\nZoë,Example,007\nBo,Sample,010",
        "Name\tVorname\tMatrikelnummer\nExample\tZoë\t007\nSample\tBo\t010",
        "Student,ID,SIS User ID\n  Points Possible,,\nZoë Example,1,007\nBo Sample,2,010\n",
        "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#007,Example,Zoë,#\n"
        "#010,Sample,Bo,#",
        "Prénom,Nom de famille,Numéro d’identification\nZoë,Example,007\nBo,Sample,010",
        "Nombre,Apellido(s),Número de ID\nZoë,Example,007\nBo,Sample,010",
        "id,name\n007,Zoë Example\n010,Bo Sample\n17,Total",
        "ID,Name,Matrikelnummer\n1,Zoë Example,007\n2,Bo Sample,010",
        "E-mail,Full name,Student No.\nz@example.org,Zoë Example,007\nb@example.org,Bo Sample,010",
        "id,name\n007,\x1b[32mZoë\x1b[0m \u202eExample\n010,Bo Sample\nTotal,\n```\n",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(read, text, encoding):
    text = (
        text.replace("\u202e", "").replace("\x1b[32m", "").replace("\x1b[0m", "")
        if encoding == "cp1252"
        else text
    )
    assert who(read(text, encoding=encoding)) == CLASS


def test_xlsx_keeps_the_zeros_that_it_shows(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Class list"], [], ["ID", "Name"], [7, "Zoë Example"], [10, "Bo Sample"]]:
        book.active.append(row)
    for cell in book.active["A"]:
        cell.number_format = "000"
    book.save(tmp_path / "roster.xlsx")
    assert read_roster(tmp_path / "roster.xlsx").students == CLASS


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("name\nAda\nBo\n", [("", "Ada"), ("", "Bo")]),
        ("name\nExample, Ada\nBo\n", [("", "Example, Ada"), ("", "Bo")]),
        ("id\n01\n02\n", [("01", ""), ("02", "")]),
        ("Surname,ID number,Email address\nBo,,b@example.org\n", [("b@example.org", "Bo")]),
        ("Ada Example\nBo Sample\n", [("", "Ada Example"), ("", "Bo Sample")]),
        ("01\nx02\n", [("01", ""), ("x02", "")]),
        ("a@example.org\n", [("a@example.org", "")]),
    ],
)
def test_names_alone_or_ids_alone_are_enough(read, text, students):
    assert who(read(text)) == [Student(*student) for student in students]


def test_unknown_columns_can_be_named(read):
    text = "Nr,Roepnaam,Achternaam\n007,Zoë,Example\n010,Bo,Sample\n"
    with pytest.raises(InputError, match=r"'Roepnaam'.*--name and --id"):
        read(text)
    assert read(text, "nr", ["Roepnaam", "Achternaam"]).students == CLASS


def test_a_first_line_taken_as_a_student_is_pointed_out(read):
    assert "row 1, 'Deelnemer', is taken as a student" in read("Deelnemer\nAda\n").notes[0]
    assert read("Deelnemer\nAda\n", None, ["Deelnemer"]).students == [Student("", "Ada")]


def test_one_id_is_one_student_and_one_name_may_be_two(read):
    students, notes = read("id,name\n1,Ada\n1,Ada\n2,ADA\n,Bo\n")
    assert students == [Student("1", "Ada"), Student("2", "ADA"), Student("", "Bo")]
    assert [note[:17] for note in notes[1:]] == [
        "Row 3 repeats row",
        "Rows 2 and 4 are ",
        "Row 5, Bo, has no",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\n1,Ada\n1,Bo\n", "rows 2 and 3.*same id"),
        ("id,name\n1.23457E+11,Ada\n", "row 2.*shortened"),
        ("id,name\n", "no students"),
        ("ID,Start time,Email,Name,Nr\n1,9:00,anonymous,,007\n", "--id and --name"),
        ("Vorname,Familienname\nAda,Example\n", "'Familienname' the rest.*--name"),
        ("name\n" + "a" * 301, "row 2.*300 characters"),
        ("id\n" + "\n".join(map(str, range(MOST_PAPERS + 1))), "limit of 4,000"),
    ],
    ids=["shared id", "shortened id", "empty", "counter", "half a name", "long name", "too many"],
)
def test_what_cannot_be_a_class_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_the_other_columns_are_kept(read):
    (student,) = read("Group,id,name,,Room\nA,007,Zoë Example,late,\n").students
    assert student.other == (("Group", "A"), ("column 4", "late"), ("Room", ""))


@pytest.mark.parametrize(
    "text",
    [
        'Student,ID,Section\n"Example, Zoë",7,A\n"Student, Test",8,A\n',
        "Student,ID,Section\nZoë Example,7,A\nTest Student,8,A\n",
        "LastName,FirstName,ID,Section\nExample,Zoë,7,A\nStudent,Test,8,A\n",
    ],
)
def test_canvas_s_test_student_gets_no_paper(read, text):
    roster = read(text)
    assert [student.id for student in roster.students] == ["7"]
    assert "Row 3 is Canvas's Test Student" in roster.notes[-1]


@pytest.mark.parametrize(
    ("header", "email", "id"),
    [
        ("ID,Start time,Email,Name,Student ID", "anonymous", "3"),
        ("Id,Heure de début,Email,Name,Netid", "anonymous", "3"),
        ("ID,Start time,Email,Name,Age", "ada@example.org", "ada@example.org"),
        ("ID,Start time,Email,Name,Age", "anonymous", ""),
    ],
)
def test_a_form_s_count_of_submissions_is_no_id(read, header, email, id):
    assert who(read(f"{header}\n1,12/30/26 9:00:01,{email},Ada,3\n")) == [Student(id, "Ada")]


def test_moodle_s_export_in_any_language_gives_whole_names_and_addresses(read):
    text = "Imię,Nazwisko,Adres,Suma (Punkty),Pobrano\nAda,Example,a@example.org,-,1767225600\n"
    assert who(read(text)) == [Student("a@example.org", "Ada Example")]
