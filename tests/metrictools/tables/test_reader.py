import csv
import datetime
import io
import random
import re
import zipfile

import openpyxl
import pytest

from metricbook import InputError
from metrictools.tables import NumberReader, read_table, read_tables, textfile
from metrictools.tables.delimited import delimited
from metrictools.tables.textfile import TextFile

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(("separator", "newline"), [(",", "\r\n"), (";", "\r"), ("\t", "\n")])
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
    sheet.append(["MetricToLimit 1"])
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
        ("a,b\n1,2\nb,a\n2,1\n", "row 3, repeats the header with its columns in another order"),
        ("a,b\n1,2\n\na,b,c\n1,2,3\n", "row 4, has more cells"),
        pytest.param("a,b\n" + "," * 100_001, "line 2: a row has over 100,000 cells", id="wide"),
        pytest.param('{"b":' * 100_000, "line 1, is nested too deeply", id="deep lines"),
        pytest.param('[{"b":' * 100_000, "is nested too deeply", id="deep array"),
        ('[{"b": 1}, 2]', "item 2: not a JSON object"),
        ('[{"b": 1},\n{"b"', "not one whole JSON value.*line 2"),
        ('{"b": 1}\n{"b": \n', "line 2"),
        ("a,c\n1,2\n", "no column 'b'. Its columns are 'a', 'c'"),
        ("b,b\n1,2\n", "2 columns named"),
        ("a,b\n1,2\n1,0,5\n", "row 3, has more cells"),
        ('a,b\n"x,1\ny,2\n', "quotation mark"),
        ('a,b\n"x,1\ny,2\nsaid "z,3\n', "line 2: a quotation mark"),
        ('a\tb\n"x\t1\ny\t2\nz"\t3\n', "row 2, column 'a': this cell spans 3 lines"),
        ('a,b\n1,2\n3,"4\n5,6', "line 3: a quotation mark"),
        ('"a"\t"b"\n"1"\t5\t6\n', "more cells.*row.names = FALSE"),
        ("a b\n1 2\n", "only column is 'a b'"),
        (",y,p\nr1,cat,dog\n", "Its columns are 'y', 'p'"),
        (",".join(f"x{n}" for n in range(99)) + ",bb\n1", "and more. Did you mean bb"),
        (b"\x1f\x8b\x08", "gzip"),
        ('{"b": 1}\n{"b": null}\n', "row 2, column 'b': the value is missing"),
        ("a,b\n1,#DIV/0!\n", "formula that failed"),
        ('a,b\n1,"1,234.5"\n1,"12,34.5"\n', "row 3, column 'b'"),
        ("a;b\n1;1,150 %\n", "1.150 or 1150"),
        ("a;b\n1;$1,150\n", "1.150 or 1150"),
        ("a,b\n1,(5)\n", "not a number"),
        ("a,b\n1,\n", "row 2, column 'b': the value is missing"),
        ("a,b\n1,NaN\n", "missing"),
        ("a,b\n1,inf\n", "not a finite number"),
        ("a,b\n1,1_0\n", "is not a number"),
        ("a;b\n1;0.5\n1;0,5\n", "row 3.*decimal mark"),
    ],
)
def test_a_bad_file_names_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        numbers(read_table(saved(tmp_path, content), ["a", "b"]), "b")


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with pytest.raises(InputError, match="1,048,577 bytes, over the limit of 1 MB"):
        read_table(saved(tmp_path, b"\xff" * (2**20 + 1)), most_bytes=2**20)


def test_a_comma_in_another_column_does_not_turn_a_decimal_into_thousands(tmp_path):
    stored = read_table(saved(tmp_path, '{"a": 1.125, "tags": "1,5"}\n'), ["a"])
    assert numbers(stored, "a") == [1.125]
    with pytest.raises(InputError, match=r"1\.125 or 1125"):
        numbers(read_table(saved(tmp_path, 'a,tags\n1.125,"1,5"\n'), ["a"]), "a")


@pytest.mark.slow
def test_a_late_number_that_contradicts_the_decimal_mark_is_an_error(tmp_path):
    text = "a\tb\n" + "1.125\tx\n" * 20_000
    assert set(numbers(read_table(saved(tmp_path, text), ["a"]), "a")) == {1.125}
    with pytest.raises(InputError, match=r"row 20002.*decimal mark"):
        numbers(read_table(saved(tmp_path, text + "0,5\tx\n"), ["a"]), "a")


def test_quotation_marks_that_start_late_in_a_long_file(tmp_path):
    text = "a,b\n" + "x,1\n" * 70_000
    assert sum(numbers(read_table(saved(tmp_path, text + '"y,\nz",5\n'), ["a"]), "b")) == 70_005
    with pytest.raises(InputError, match=r"line 70002.*not closed"):
        numbers(read_table(saved(tmp_path, text + '"y,1\nz,2\n'), ["a"]), "b")


def workbook(tmp_path, rows, merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


def rewritten(path, pattern, replacement):
    with zipfile.ZipFile(path) as book:
        parts = {name: re.sub(pattern, replacement, book.read(name)) for name in book.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        for name, xml in parts.items():
            book.writestr(name, xml)
    return path


def cells(path, *expect):
    return [row for _, row in read_table(path, expect).rows()]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_records_are_those_that_the_csv_module_wrote(tmp_path, seed):
    """Long stretches that can be split at once, between ones that cannot."""
    draw, separator = random.Random(seed), ",;\t"[seed % 3]
    awkward = ['say "so"', f"a{separator}b", "two\nlines", '"', "x\r\n" * 50_000]
    width = (3, 12)[seed % 2]
    rows = [draw.choices(["1.5", "Zoë", "", "a b"], k=width) for _ in range(180_000 // width)]
    for value in draw.sample(awkward, 2):
        draw.choice(rows)[draw.randrange(3)] = value
    draw.choice(rows).pop()
    text = io.StringIO()
    quoting = draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ending = draw.choice(["\n", "\r\n"])
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=ending).writerows(rows)
    blocks = list(delimited(TextFile(saved(tmp_path, text.getvalue())), separator))
    assert [record for block in blocks for record in block] == rows
    assert not all(isinstance(block, list) for block in blocks)


@pytest.mark.slow
@pytest.mark.parametrize("stray", [",", " , ", "", "a,b", "\ufeffa,b", '"a","b"'])
def test_an_empty_row_or_a_second_header_far_down_is_skipped(tmp_path, stray):
    rows = "x,1\n" * 50_000
    sheet = read_table(saved(tmp_path, f"a,b\n{rows}{stray}\n{rows}"), ["a", "b"])
    assert numbers(sheet, "b") == [1] * 100_000


@pytest.mark.slow
def test_a_long_row_and_a_short_one_do_not_cancel_out(tmp_path):
    rows = "x,1\n" * 50_000
    with pytest.raises(InputError, match="row 50002, has more cells"):
        cells(saved(tmp_path, f"a,b\n{rows}x,1,2\n3\n{rows}"), "a")


def test_a_quoted_value_may_span_two_stretches(tmp_path):
    """The first stretch ends at the line break in it."""
    rows = "1,2\n" * (2**15 - 2)
    found = cells(saved(tmp_path, f'a,b\n{rows}3,"two\nlines"\n{rows}'), "a")
    assert (len(found), found[2**15 - 2]) == (2**16 - 3, ["3", "two lines"])


def test_a_cell_may_hold_a_whole_document(tmp_path):
    text = "word, " * 50_000 + "end"
    assert cells(saved(tmp_path, f'a,b\n"{text}",1\n'), "a") == [[text, "1"]]


def test_columns_named_by_numbers_are_not_found_in_a_row_of_data(tmp_path):
    assert len(cells(saved(tmp_path, "0,1,2\n1,1,x\n0,1,y\n"), "0", "1")) == 2


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("$1,234.50", 1234.5),
        ("-$5", -5),
        ("$-5", -5),
        ("($1,234.50)", -1234.5),
        ("$ (5)", -5),
        ("3\u202f382,76\xa0€", 3382.76),
        ("−1.234,5 €", -1234.5),
        ("12,5\xa0%", 0.125),
        ("+1,234.5", 1234.5),
        (" .5", 0.5),
    ],
)
def test_numbers_as_a_spreadsheet_shows_them(tmp_path, cell, number):
    assert numbers(read_table(saved(tmp_path, f"a;b\n1;{cell}\n"), ["a"]), "b") == [number]


@pytest.mark.parametrize("decimal", [None, ","])
def test_a_stored_number_is_not_reread_with_the_mark_of_typed_ones(tmp_path, decimal):
    for path in (
        workbook(tmp_path, [["a"], ["0,5"], [1.125]]),
        saved(tmp_path, '{"a": "0,5"}\n{"a": 1.125}\n'),
    ):
        assert numbers(read_table(path, ["a"]), "a", decimal) == [0.5, 1.125]


def test_stored_numbers_do_not_settle_the_mark_of_a_typed_one(tmp_path):
    with pytest.raises(InputError, match=r"row 3.*1\.150 or 1150"):
        numbers(read_table(workbook(tmp_path, [["a"], [2.5], ["1,150"]]), ["a"]), "a")


def test_a_merged_cell_counts_in_each_of_its_rows(tmp_path):
    rows = [["Title"], ["a", "g"], [1, "x"], [2], [3], [4, "y", None, "a remark"]]
    path = workbook(tmp_path, rows, merged=["A1:B1", "B3:B4"])
    assert cells(path, "a", "g") == [["1", "x"], ["2", "x"], ["3", ""], ["4", "y"]]


def test_a_formula_reads_as_its_stored_result_even_if_that_is_empty(tmp_path):
    path = workbook(tmp_path, [["a"], ["=1+1"], ["=T(0)"]])
    path = rewritten(path, rb"(1\+1</f>)<v ?(/>|></v>)", rb"\1<v>2</v>")
    assert cells(rewritten(path, b'<c r="A3"', b'<c r="A3" t="str"'), "a") == [["2"]]


def test_a_nested_key_is_named_by_its_path(tmp_path):
    path = saved(tmp_path, '{"out": {"best": {"p": 0.25}}, "y": 1}\n')
    assert numbers(read_table(path, ["y"]), "out.best.p") == [0.25]


def test_too_many_lines_are_refused_before_any_is_parsed(tmp_path, monkeypatch):
    monkeypatch.setattr(textfile, "MOST_LINES", 5)
    assert len(cells(saved(tmp_path, "a\r\n" + "1\r\n" * 4), "a")) == 4
    with pytest.raises(InputError, match="over 5 lines"):
        read_table(saved(tmp_path, "a\n" + "1\n" * 5))


def test_what_is_not_a_saved_file_is_named_for_what_it_is(tmp_path):
    for path, cause in (tmp_path, "a folder"), ("-", "a pipe"), (tmp_path / "no.csv", "no file"):
        with pytest.raises(InputError, match=cause):
            read_table(path)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize(
    "text",
    ["Çelik\n", "y\r\nÉTÉ\n1,5\xa0%\n", "Bo\n“q”;Müller\n", "ß|€5\n", "a\n" * 70_000 + "é"],
    ids=range(5),
)
def test_a_few_accents_are_enough_wherever_they_are(tmp_path, text, encoding):
    assert "".join(TextFile(saved(tmp_path, text, encoding)).stretches()) == text


@pytest.mark.slow
def test_the_encoding_is_found_from_a_sample_and_held_to_beyond_it(tmp_path, monkeypatch):
    monkeypatch.setattr(textfile, "SAMPLE", 1)
    text = "a\n" + "李雷 ok\n" * 90_000
    assert len(cells(saved(tmp_path, text), "a")) == 90_000
    with pytest.raises(InputError, match="mixes two"):
        cells(saved(tmp_path, text.encode() + b"Zo\xeb\n"), "a")


@pytest.mark.parametrize(
    ("encoding", "names"),
    {
        "cp1250": "Małgorzata Wiśniewska,Jiří Dvořák,Paweł Dąbrowski",
        "cp1251": "Иван Петров,Ольга Смирнова,Юлия Ким",
        "cp1252": "Zoë Müller,José García,François Lefèvre",
        "cp1253": "Γιώργος Παππάς,Μαρία Νικολάου,Ελένη Δήμου",
        "cp1254": "Ayşe Yılmaz,Şule Doğan,Barış Kılıç",
        "gbk": "王小明,李华,张伟",
        "shift_jis": "山田太郎,佐藤花子,鈴木一郎",
        "euc_kr": "김민준,이서연,박지훈",
    }.items(),
)
def test_a_few_names_stay_whole_far_down_a_file(tmp_path, encoding, names):
    names = names.split(",")
    text = "id,name\n" + "0,Ada Example\n" * 20_000 + "".join(f"1,{name}\n" for name in names)
    assert TextFile(saved(tmp_path, text, encoding)).read() == text


def test_a_row_of_data_that_equals_the_header_is_kept(tmp_path):
    assert len(cells(saved(tmp_path, "0,1\n0,1\n1,0\n"), "0", "1")) == 2
    assert len(cells(saved(tmp_path, "a,b\na,a\na,b\nb,a\nb,b\n"), "a", "b")) == 4


@pytest.mark.parametrize("stored", [b"<v />", b"<v>0</v>"], ids=["nothing", "a placeholder"])
def test_a_formula_that_was_never_calculated_is_refused(tmp_path, stored):
    path = rewritten(workbook(tmp_path, [["a"], ["x"], ["=A2"]]), rb"<v ?/>|<v></v>", stored)
    with pytest.raises(InputError, match="row 3, column 'a': '=A2' is a formula with no value"):
        cells(path, "a")


def test_a_workbook_that_unpacks_to_far_more_is_refused(tmp_path):
    path = rewritten(workbook(tmp_path, [["a"]]), b"</row>", b"<c/>" * 2**21 + b"</row>")
    with pytest.raises(InputError, match="100 times its size"):
        read_table(path)


@pytest.mark.parametrize(
    ("limit", "text"), [("LONGEST_LINE", "a" * 10), ("MOST_VALUES", '[{"a": [[], [], [], []]}]')]
)
def test_a_long_line_or_a_crowded_array_is_refused(tmp_path, monkeypatch, limit, text):
    monkeypatch.setattr(textfile, limit, 9)
    with pytest.raises(InputError, match=r"over 9 .*the limit"):
        read_table(saved(tmp_path, text))


def test_every_worksheet_can_be_read_and_rivals_are_named(tmp_path):
    book = openpyxl.load_workbook(path := workbook(tmp_path, [["a"], [1]]))
    book.copy_worksheet(book.active).title = "Model B"
    book.create_sheet("Empty")
    book.create_sheet("Notes").append(["Read me"])
    book.save(path)
    assert read_table(path, ["a"]).rivals == ("Model B",)
    assert [each.header for each in read_tables(path, ["a"])] == [("a",), ("a",), ("Read me",)]


def test_a_row_with_too_few_cells_is_known(tmp_path):
    (sheet,) = read_tables(saved(tmp_path, "Title\na,b,c\n1,2,\n1,2\n\n,\n1,2,3\n"), ["a"])
    assert sheet.short_rows() == {4: 2}
