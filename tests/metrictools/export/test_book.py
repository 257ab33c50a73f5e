"""The real workbook, as pages."""

import json
import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest

from metrictools.export.cells import chapters_in, notebook, parse

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def pages(site):
    return {file: parse(file.read_text(encoding="utf-8")) for file in site.rglob("*.html")}


def test_every_link_leads_somewhere_and_nothing_is_fetched(pages):
    for file, page in pages.items():
        assert not page.select("script[src], link[rel=stylesheet], iframe")
        assert all(picture["src"].startswith("data:") for picture in page.select("img"))
        for link in page.select("a[href]"):
            address = urlsplit(link["href"])
            if not address.scheme:
                target = file.parent / unquote(address.path or file.name)
                assert target.is_file(), f"{file.name}: {link}"
                assert not address.fragment or pages[target].find(id=address.fragment), link


def test_no_latex_is_left_untypeset(pages):
    for file, page in pages.items():
        assert not [math for math in page.select("math") if "\\" in math.get_text()], file.name
        assert "\\displaystyle" not in page.get_text(), file.name


def test_nothing_is_asked_of_a_reader_that_needs_a_running_notebook(pages):
    for file, page in pages.items():
        text = page.get_text(" ")
        assert not re.findall(r"(?i)run (?:the|this|that|all) cell.*|Not attempted", text), file
        assert "progress_plot()" not in text, file
        assert not page.select("a[href$='.md']"), file


@pytest.mark.parametrize("chapter", chapters_in("notebooks"), ids=lambda chapter: chapter.stem)
def test_a_chapter_keeps_its_cells_and_the_alt_text_of_its_pictures(site, pages, chapter):
    page = pages[site / f"{chapter.stem}.html"]
    cells = [
        cell
        for cell in nbformat.read(notebook("notebooks", chapter), as_version=4).cells
        if "live" not in cell.metadata.get("tags", ())
        and not (cell.cell_type == "code" and re.search(r"\.(check|hint)\(", cell.source))
    ]
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    alts = [o.metadata["image/png"]["alt"] for o in outputs if "image/png" in o.get("data", ())]
    assert [picture["alt"] for picture in page.select("img")] == alts
    assert len(page.select(".cell")) == len(cells)
    assert len(page.select(".output, .quiz")) == len(outputs)


def test_each_chapter_after_the_first_has_a_quiz_on_its_topic(site, pages):
    for chapter in chapters_in("notebooks")[1:]:
        page = pages[site / f"{chapter.stem}.html"]
        quizzes = (json.loads(data.string) for data in page.select(".quiz script[type]"))
        topics = {topic for quiz in quizzes for topic in quiz["topics"]}
        assert topics == {chapter.topic} if chapter.topic else len(topics) > 8, chapter.stem
        assert "For a quiz with fresh numbers" not in page.get_text()
