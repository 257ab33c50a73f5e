import datetime

import openpyxl
import pytest

from metricbook import InputError
from metricbook.tables import NumberReader, read_table

CLEAN = "id,name,mark\n007,Zoë,0.5\n008,O'Neil,1234.5\n"
EXPECT = ["id", "name", "mark"]


def saved(tmp_path, text, encoding="utf-8", name="table.csv"):
    path = tmp_path / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
    return path


def numbers(sheet, name, decimal=None):
    reader = NumberReader(sheet, sheet.find(name), decimal)
    return [number for batch in sheet.batches() for number in reader.read(batch)]


def assert_reads_as_clean(path):
    sheet = read_table(path, EXPECT)
    people = [(row[sheet.find("id")], row[sheet.find("name")]) for _, row in sheet.rows()]
    assert people == [("007", "Zoë"), ("008", "O'Neil")]
    assert numbers(sheet, "mark") == [0.5, 1234.5]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_separators_and_line_ends(tmp_path, encoding, separator, newline):
    text = CLEAN.replace(",", separator).replace("\n", newline)
    assert_reads_as_clean(saved(tmp_path, text, encoding))


@pytest.mark.parametrize(
    "text",
    [
        "Marks, term 1, group A, room 4\n\n" + CLEAN,
        "Marks,,\n,,\n" + CLEAN + ",,\n\n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        " ID , Name ,MARK,\n007, Zoë ,0.5,\n\n008,O'Neil,1234.5,",
        "id;name;mark\n007;Zoë;0,5\n008;O'Neil;1.234,5\n",
        'id,name,mark\n007,Zoe\u0308,50%\n008,"O\'Neil","1,234.5"\n',
        "id,name,mark\n007,Zoë,0.5\nid,name,mark\n008,O'Neil,1234.5\n\x1a",
        'id,name,mark,note\n007,Zoë,0.5,"two,\nlines"\n008,O\'Neil,1234.5\n',
        '{"id": "007", "name": "Zoë", "mark": 0.5}\n\n'
        '{"name": "O\'Neil", "id": "008", "mark": 1234.5}\n',
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    assert_reads_as_clean(saved(tmp_path, text))


def test_xlsx_keeps_leading_zeros_dates_and_uncalculated_formulas(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Marks")
    sheet.append(["Term 1"])
    sheet.append([])
    sheet.append([*EXPECT, "note"])
    sheet.append([7, "Zoë", 0.5, datetime.date(2026, 2, 3)])
    sheet.append(["008", "O'Neil", 1234.5, "=1+1"])
    sheet["A4"].number_format = "000"
    book.save(tmp_path / "marks.xlsx")

    assert_reads_as_clean(tmp_path / "marks.xlsx")
    table = read_table(tmp_path / "marks.xlsx", EXPECT)
    assert [(number, row[3]) for number, row in table.rows()] == [(4, "2026-02-03"), (5, "=1+1")]
    assert "'Marks'" in table.notes[0]


def test_one_column_is_not_split_at_a_comma_in_a_name(tmp_path):
    sheet = read_table(saved(tmp_path, "Name\nDoe, Jo\nRoe, Al\n"), ["name"])
    assert [row for _, row in sheet.rows()] == [["Doe, Jo"], ["Roe, Al"]]


def test_row_numbers_are_a_spreadsheets_across_batches(tmp_path):
    text = "Title\n\na,b\n" + "1,2\n" * 700 + "\n" + "1,2\n" * 700 + "1,oops\n"
    with pytest.raises(InputError, match="row 1405, column 'b': 'oops'"):
        numbers(read_table(saved(tmp_path, text), ["a", "b"]), "b")


def test_an_ambiguous_number_is_settled_by_the_file_or_by_the_user(tmp_path):
    def read(text, decimal=None):
        return numbers(read_table(saved(tmp_path, "a;b\n" + text), ["a"]), "a", decimal)

    assert read("1,150;1\n2,5;1\n") == [1.15, 2.5]
    assert read("1,150;0.5\n") == [1150]
    assert read("1.150;0,5\n") == [1150]
    assert read("1,150;1\n", decimal=",") == [1.15]
    with pytest.raises(InputError, match=r"row 2.*1\.150 or 1150"):
        read("1,150;1\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\n\n", "no table"),
        (b"\xd0\xcf\x11\xe0 old", "xls"),
        (b"PK\x03\x04 broken", "damaged"),
        (bytes(range(256)), "not text"),
        ("a,b\nZoë,1\n".encode() + "Zoë,2\n".encode("cp1252"), "mixes UTF-8"),
        ('[{"b": 1}]', "JSON array"),
        ('{"b": 1}\n{"b": \n', "line 2"),
        ("a,c\n1,2\n", "no column 'b'. Its columns are 'a', 'c'"),
        ("b,b\n1,2\n", "2 columns named"),
        ("a,b\n1,2\n1,0,5\n", "row 3, has more cells"),
        ('a,b\n"x,1\ny,2\n', "quotation mark"),
        ("a,b\n1,\n", "row 2, column 'b': the value is missing"),
        ("a,b\n1,NaN\n", "missing"),
        ("a,b\n1,inf\n", "not a finite number"),
        ("a,b\n1,1_0\n", "not a finite number"),
        ("a;b\n1;0.5\n1;0,5\n", "row 3.*decimal mark"),
    ],
)
def test_a_bad_file_names_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        numbers(read_table(saved(tmp_path, content), ["a", "b"]), "b")


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with pytest.raises(InputError, match="limit is 1 MB"):
        read_table(saved(tmp_path, b"\xff" * (2**21)), most_bytes=2**20)


def test_a_comma_in_another_column_does_not_turn_a_decimal_into_thousands(tmp_path):
    stored = read_table(saved(tmp_path, '{"a": 1.125, "tags": "1,5"}\n'), ["a"])
    assert numbers(stored, "a") == [1.125]
    with pytest.raises(InputError, match=r"1\.125 or 1125"):
        numbers(read_table(saved(tmp_path, 'a,tags\n1.125,"1,5"\n'), ["a"]), "a")


def test_a_late_number_that_contradicts_the_decimal_mark_is_an_error(tmp_path):
    text = "a\tb\n" + "1.125\tx\n" * 6000
    assert set(numbers(read_table(saved(tmp_path, text), ["a"]), "a")) == {1.125}
    with pytest.raises(InputError, match=r"row 6002.*decimal mark"):
        numbers(read_table(saved(tmp_path, text + "0,5\tx\n"), ["a"]), "a")


def test_quotation_marks_that_start_late_in_a_long_file(tmp_path):
    text = "a,b\n" + "x,1\n" * 70_000
    assert sum(numbers(read_table(saved(tmp_path, text + '"y,\nz",5\n'), ["a"]), "b")) == 70_005
    with pytest.raises(InputError, match=r"line 70002.*not closed"):
        numbers(read_table(saved(tmp_path, text + '"y,1\nz,2\n'), ["a"]), "b")
