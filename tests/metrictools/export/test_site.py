"""Links, text, and what an export does to the folder that it is given."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from tests.commands import call_metricbook

from metricbook.working.markdown import escape
from metrictools.export import book
from metrictools.export.cells import parse
from metrictools.export.maths import mathml

LESSON = "notebooks/05-regression"


@pytest.fixture
def export(write, monkeypatch, capsys):
    write(LESSON, new_markdown_cell("# First draft"))
    return lambda kind, out: call_metricbook(monkeypatch, capsys, "export", kind, "--out", out)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("kind", ["html", "slides"])
def test_a_rerun_replaces_its_own_pages_and_no_others(kind, export, write, tmp_path):
    out = tmp_path / "new" / "folder"
    assert export(kind, out)[0] == 0
    (out / "notes.html").write_text("mine")
    write(LESSON, new_markdown_cell("# Second draft"))
    code, said, _ = export(kind, out)
    assert code == 0
    assert str(out / "index.html") in said
    assert "Second draft" in (out / "05-regression.html").read_text(encoding="utf-8")
    assert (out / "notes.html").read_text() == "mine"
    assert len(list(out.iterdir())) == 4  # those two, the index and the font's folder


@pytest.mark.parametrize("name", ["index.html", "05-regression.html", "metricbook-files"])
def test_a_file_in_the_way_stops_the_export_before_it_writes(name, export, tmp_path):
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    code, _, error = export("html", tmp_path)
    assert code == 2
    assert name in error
    assert contents(tmp_path) == before


def test_slides_do_not_replace_a_book(export, tmp_path):
    export("html", tmp_path)
    before = contents(tmp_path)
    code, _, error = export("slides", tmp_path)
    assert code == 2
    assert str(tmp_path / "slides") in error
    assert contents(tmp_path) == before
    assert export("slides", tmp_path / "slides")[0] == 0


@pytest.mark.parametrize("content", ["{", "[]", "{}", '{"nbformat": 4}'])
def test_a_damaged_notebook_is_named(content, export, write, tmp_path):
    write(LESSON).write_text(content)
    code, _, error = export("html", tmp_path / "out")
    assert code == 2
    assert "05-regression.ipynb cannot be read" in error


def test_links_lead_to_pages_and_data_or_become_text(write, tmp_path):
    links = ["06-losses.ipynb#Lab", "../solutions/05-regression.ipynb", "a%20b.csv", "../x.md"]
    lesson = write(LESSON, new_markdown_cell(" ".join(f"[go]({link})" for link in links)))
    lesson.with_name("a b.csv").write_text("1,2")
    write("notebooks/06-losses")
    write("solutions/05-regression")
    site = book.build()
    prose = parse(site.pages["05-regression.html"]).select_one(".prose")
    assert [link["href"] for link in prose.select("a")] == [
        "06-losses.html#Lab",
        "05-regression-solutions.html",
        "metricbook-files/notebooks/a%20b.csv",
    ]
    assert prose.get_text().split() == ["go"] * 4
    site.save(tmp_path / "out")
    assert (tmp_path / "out/metricbook-files/notebooks/a b.csv").read_text() == "1,2"


def test_text_stays_text(write):
    text = '<b>"$5 or $6"</b> & {{ 7 }}'
    outputs = [
        new_output("stream", text=text),
        new_output("display_data", {"text/markdown": escape(text)}),
        new_output("display_data", {"image/png": "AAAA"}, metadata={"image/png": {"alt": text}}),
    ]
    write(LESSON, new_code_cell(f"# {text}", outputs=outputs))
    page = parse(book.build().pages["05-regression.html"])
    assert page.get_text().count(text) == 3
    assert page.img["alt"] == text
    assert not page.select("b, math")


def test_maths_keeps_its_signs():
    math = parse(mathml(r"{} = -1 < 2 - \text{R\&D}"))
    assert math.get_text() == "=−1<2−R&D"
    assert [sign.get("form") for sign in math.find_all("mo", string="−")] == ["prefix", None]
