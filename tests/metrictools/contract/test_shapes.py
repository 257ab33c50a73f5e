"""Whatever `score` reads, `choose` can name and `gate` can check."""

import gzip
import json
import shutil
import sys
from pathlib import Path

import openpyxl
import pytest
from tests.commands import call_metricbook

INPUTS = Path(__file__).parents[1] / "inputs"
TABLE = "--truth y --pred p"
CHOOSE = "choose --failure miss --limit 0.5 --limit 0.5"
CONTRACT = Path("contract.toml")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(INPUTS, tmp_path / "inputs"))
    return lambda line: call_metricbook(monkeypatch, capsys, *line.split())


def gated(run):
    """The values that the gate finds."""
    checks = json.loads(run(f"gate {CONTRACT} --json")[1])["checks"]
    return [check["value"] for check in checks]


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
def test_a_json_array(run, packed):
    Path("a").write_bytes(packed(Path("array.json").read_bytes()))
    assert json.loads(run(f"score a {TABLE} --json")[1])["metrics"]["f1"] == pytest.approx(2 / 3)
    run(f"{CHOOSE} --table a {TABLE}")
    assert gated(run) == pytest.approx([2 / 3, 2 / 3])


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
def test_a_named_worksheet(run, packed):
    book = openpyxl.Workbook()
    for sheet, pred in (book.active, 0), (book.create_sheet("New"), 1):
        for row in ["y", "p"], [1, pred], [0, 1]:
            sheet.append(row)
    book.save("b")
    Path("b").write_bytes(packed(Path("b").read_bytes()))
    assert "'New', 'Sheet'. Name one with --sheet" in run(f"score b {TABLE}")[2]
    assert "It has 'Sheet', 'New'" in run(f"score b {TABLE} --sheet Old")[2]
    run(f"{CHOOSE} --table b {TABLE} --sheet new")
    assert gated(run) == [1, 0.5]
    CONTRACT.write_text(CONTRACT.read_text().replace('sheet = "new"', ""))
    code, _, err = run(f"gate {CONTRACT}")
    assert (code, "Name one with data.sheet" in err) == (2, True)


def test_a_run_of_three_columns(run):
    files = "--run marco.tsv --qrels beir.tsv --third-column score"
    run(f"choose --failure missed-evidence -k 1 --limit 0 --limit 0 {files}")
    assert gated(run) == [0.75, 1]  # with the highest first, d4 and d7 lead


def test_nothing_passes_on_swallowed_rows_unasked(run):
    named = "stray-quotes.csv, row 4, column 'note': this cell spans 6 lines"
    for command in "score", f"{CHOOSE} --table":
        code, _, err = run(f"{command} stray-quotes.csv {TABLE}")
        assert (code, named in err, "add --multiline" in err) == (2, True, True)
    run(f"{CHOOSE} --table stray-quotes.csv {TABLE} --multiline")
    assert gated(run) == [1, 1]
    CONTRACT.write_text(CONTRACT.read_text().replace("multiline = true", ""))
    code, _, err = run(f"gate {CONTRACT}")
    assert (code, named in err, "add data.multiline = true" in err) == (2, True, True)


def test_an_output_that_cannot_be_written_is_reported_before_the_work(run, monkeypatch):
    CONTRACT.touch()
    assert "contract.toml already exists" in run(f"{CHOOSE} --table stray-quotes.csv {TABLE}")[2]
    monkeypatch.setattr(sys.modules["metrictools.cli.export"], "teach_extra", pytest.fail)
    assert "Cannot write beir.tsv" in run("export html --out beir.tsv/book")[2]
    with CONTRACT.open() as read_only:
        monkeypatch.setattr("sys.stdout", read_only)
        assert "Cannot write to standard output" in run(f"score none.csv {TABLE}")[2]


@pytest.mark.parametrize("task", ["regression", "binary"])
def test_bad_cells_of_both_columns_are_listed_in_order(run, task):
    Path("t").write_text("y,p\n1,\n#REF!,1\n-100,\n1,1\n0,0\n#REF!,0\n")
    code, _, err = run(f"score t {TABLE} --task {task} --ignore=-100")
    places = [line.split(", ", 1)[1].split(":")[0] for line in err.splitlines()]
    assert (code, places) == (2, ["row 2, column 'p'", "row 3, column 'y'", "row 7, column 'y'"])


def test_choose_leaves_out_ignored_rows_and_drops_no_score_column(run):
    Path("t").write_text("y,p\nNA,NA\nNA,EU\n-100,NA\nEU,EU\n")
    assert "one --score" in run(f"{CHOOSE} --table t --truth y --score p --score q")[2]
    run(f"{CHOOSE} --table t {TABLE} --ignore=-100 --is-class NA --positive EU")
    assert gated(run) == [1, 0.5]
