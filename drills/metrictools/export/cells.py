"""A notebook's cells as plain HTML, through nbconvert, for the book and the decks to arrange."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from bs4 import BeautifulSoup, Tag
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from metricbook import location
from metricbook.chapters import CHAPTERS, Chapter
from metricbook.display import RUN_ALL
from metricbook.metrics.inputs import InputError

from .maths import mathml

TEMPLATES = Path(__file__).parent / "templates"


def notebook(folder: str, chapter: Chapter) -> Path:
    return location.source() / folder / f"{chapter.stem}.ipynb"


def chapters_in(folder: str) -> list[Chapter]:
    return [chapter for chapter in CHAPTERS if notebook(folder, chapter).is_file()]


def render(path: Path) -> list[Tag]:
    """One `div.cell` for each cell. It holds `.prose`, or `.code` and an `.output` for each."""
    try:
        stored = nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"{path} cannot be read as a notebook.") from error
    html = _exporter().from_notebook_node(stored)[0]
    page = parse(html.replace(RUN_ALL, "open this chapter in Jupyter"))  # a page has no Run menu
    for anchor in page.select(".anchor-link"):
        anchor.decompose()
    for paragraph in page.select(".prose > p"):
        if paragraph.get_text().startswith("Predict."):
            paragraph["class"] = "predict"
    for paragraph in page.select(".output > p:has(> math:first-child)"):
        if not "".join(paragraph.find_all(string=True, recursive=False)).strip():
            paragraph["class"] = "equation"
    for table in page.select("table"):
        table.wrap(page.new_tag("div", attrs={"class": "table"}))
    return list(page.select("div.cell"))


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:  # IPython's own syntax
        return []


def source_of(cell: Tag) -> str:
    return "".join(code.get_text() for code in cell.select(".code")).strip()


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return mathml(body)

    def block_math(self, body: str) -> str:
        return mathml(body, "block")


class _Exporter(HTMLExporter):
    def default_filters(self) -> Iterator[tuple[str, Any]]:
        yield from super().default_filters()
        yield "typeset", MarkdownWithMath(renderer=_Renderer(escape=False)).render


@cache
def _exporter() -> HTMLExporter:
    template = (TEMPLATES / "cells.html.j2").read_text(encoding="utf-8")
    return _Exporter(template_name="basic", raw_template=template, optimistic_validation=True)
