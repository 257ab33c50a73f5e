"""No row is lost to stray quotation marks, a stray NUL or a damaged gzip file."""

import csv
import gzip
import io
import tarfile

import pytest

from metricbook import InputError
from metricdrill.classroom.students.roster import read_roster
from metrictools.tables import NumberReader, delimited, read_table
from metrictools.tables.textfile import TextFile


@pytest.fixture
def saved(tmp_path):
    def saved(content):
        (tmp_path / "t.csv").write_bytes(content.encode() if type(content) is str else content)
        return tmp_path / "t.csv"

    return saved


@pytest.mark.slow
@pytest.mark.parametrize(("separator", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
@pytest.mark.parametrize(
    "text",
    [
        'y,p,note\n1,1,"big\n1,0,27"\n',
        'y,p,note\n1,1,"\n1,0,"\n',
        'y,p,note\n1,1,"big\n\n1,0\n1,0,\n1,0,27"\n',
        'y,p,note\n1,1,"big, wide\n1,0,x\n1,0,x\n1,0,27"\n',
        'y,p,note\n1,"1,big\n1,0,x\n1,0,27"\n',
        'y, p, note\ncat, dog, "big\ncat, cat, x\ndog, cat, 27"\n',
        'y,note\n"cat,\ndog,\ncat",\n',
        'y\n"cat\ndog"\n',
        "y,p,note\n" + "1,1,x\n" * 30_000 + '1,1,"big\n' + "1,0,x\n" * 30_000 + '1,0,27"\n',
    ],
    ids=range(9),
)
def test_a_cell_of_rows_is_refused_unless_it_is_meant(saved, text, separator, end):
    path = saved(text.replace(",", separator).replace("\n", end))
    with pytest.raises(InputError, match=r"row \d+, column .*lines that look like rows"):
        list(read_table(path, ["y"]).batches())
    assert list(read_table(path, ["y"], multiline=True).batches())


@pytest.mark.parametrize("others", [([], ["1"]), (["1"], []), (["1"], ["x"]), (["1", "0"], [])])
@pytest.mark.parametrize(
    "text",
    [
        "two\nlines",
        "ends here\n",
        "Dear Sir,\nthank you",
        "Hello, Bob\nThanks, Al",
        "Yes, well, no\nOne, two, three\nA, b, c",
        "Roses are red,\nviolets are blue,\nsugar is sweet,\nand so are you",
        "def f(a,b):\n    x = 1\n    y = 2\n    return x",
    ],
)
def test_real_text_of_several_lines_is_one_cell(saved, text, others):
    row, file = [*others[0], text, *others[1]], io.StringIO()
    csv.writer(file).writerows([list("abc"[: len(row)]), row])
    (batch,) = read_table(saved(file.getvalue()), ["a"]).batches()
    assert [cell for (cell,) in batch.columns] == row


@pytest.mark.parametrize(
    "text",
    ['name,note\nAnn,x\nBo,"late\nCy,x\nDi,27"\nEd,x\n', '"Ann Lee\nBo Wu\nCy Ng"\nDi Ho\n'],
)
def test_a_roster_loses_no_student(saved, text):
    with pytest.raises(InputError, match=r"spans 3 lines.*xlsx"):
        read_roster(saved(text))


def test_a_cell_past_the_limit_is_called_that(saved, monkeypatch):
    monkeypatch.setattr(delimited, "LONGEST_CELL", 50)
    limit = csv.field_size_limit(50)
    try:
        with pytest.raises(InputError, match=r"line 2: a cell has over 50 characters.*Lines\.$"):
            list(read_table(saved(f'a,b\n1,"{"x, " * 20}"\n'), ["a"]).rows())
    finally:
        csv.field_size_limit(limit)


def test_a_stray_nul_does_not_make_a_file_utf_16(saved):
    text = "cat,dog\n" * 5
    assert TextFile(saved(f"{text}\0{text}")).read() == f"{text}\0{text}"


@pytest.mark.parametrize("text", ["да\nнет\n", "上海\n北京\n", "a,b\n1,2\n"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_byte_order_mark(saved, text, encoding):
    assert "".join(TextFile(saved(text.encode(encoding))).stretches()) == text


def test_a_bad_gzip_file_is_named(saved):
    packed, archive = gzip.compress(b"a,b\n" + b"1,2\n" * 300_000), io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        tar.addfile(tarfile.TarInfo("t.csv"))
    for content, cause in [
        (packed[:-20], "cut short"),
        (packed[:-8] + bytes(8), "damaged"),
        (gzip.compress(b""), "is empty"),
        (archive.getvalue(), "tar archive"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_table(saved(content))
    with pytest.raises(InputError, match="unpacks to over 1 MB"):
        read_table(saved(packed), most_bytes=2**20)


@pytest.mark.slow
def test_the_first_few_bad_cells_are_listed(saved):
    sheet = read_table(saved("a,b\n1,x\n" + "1,2\n" * 40_000 + "1,\n1,2\n" * 9), ["a"])
    with pytest.raises(InputError) as refusal:
        NumberReader(sheet, 1).read(next(sheet.batches()))
    lines = str(refusal.value).splitlines()
    rows = [line.split(", ")[1] for line in lines[:-1]]
    assert rows == [f"row {n}" for n in (2, 40003, 40005, 40007, 40009)]
    assert lines[-1].strip() == "There are more."
