"""The book: contents, a page for each chapter, and a page for each chapter's solutions."""

import ast
import re
from importlib.metadata import entry_points

from bs4 import Tag

from metricbook.chapters import Chapter

from ..workbook import FOLDERS
from .cells import chapters_in, notebook, parse, render, source_of, statements
from .site import Site

# In a lesson these cells wait for an answer, which nobody can type into a book.
BLANK = re.compile(r"\bex\.\w+\.(check|hint)\(")


def build() -> Site:
    shelves = {folder: chapters_in(folder) for folder in FOLDERS}
    site = Site(
        "html",
        {
            f"{folder}/{chapter.stem}.ipynb": _page(folder, chapter)
            for folder, chapters in shelves.items()
            for chapter in chapters
        },
    )
    solutions = {chapter: _page("solutions", chapter) for chapter in shelves["solutions"]}
    site.add("index.html", "contents.html.j2", chapters=shelves["notebooks"], solutions=solutions)
    for folder, chapters in shelves.items():
        neighbours = [None, *({"page": _page(folder, c), "chapter": c} for c in chapters), None]
        for place, chapter in enumerate(chapters):
            cells = render(notebook(folder, chapter))
            if folder == "notebooks":
                cells = [cell for cell in cells if not _is_blank(cell)]
            for picture in (picture for cell in cells for picture in cell.select("img")):
                _let_enlarge(picture)
            site.relink(cells, folder)
            for cell in cells:
                _let_answer(cell)
            site.add(
                _page(folder, chapter),
                "chapter.html.j2",
                chapter=chapter,
                is_solutions=folder == "solutions",
                solutions=solutions.get(chapter),
                cells=cells,
                sections=[heading for cell in cells for heading in cell.select(".prose h2[id]")],
                previous=neighbours[place],
                next=neighbours[place + 2],
            )
    return site


def _is_blank(cell: Tag) -> bool:
    return bool(BLANK.search(source_of(cell)))


def _let_answer(cell: Tag) -> None:
    """A cell that calls `quiz` becomes a quiz that a browser can run. The drill provides it."""
    match statements(source_of(cell)):
        case [*_, ast.Expr(ast.Call(ast.Name("quiz"), topics, settings))]:
            for entry in entry_points(group="metricbook.book", name="quiz"):
                named = {str(each.arg): ast.literal_eval(each.value) for each in settings}
                cell.clear()
                cell.append(parse(entry.load()(*map(ast.literal_eval, topics), **named)))


def _let_enlarge(picture: Tag) -> None:
    """On a phone, a tap shows the picture at its full size."""
    page = parse('<label class="picture"><input type="checkbox"> Enlarge the picture</label>')
    picture.wrap(page.new_tag("span", attrs={"class": "pan"})).wrap(page.select("label")[0])


def _page(folder: str, chapter: Chapter) -> str:
    return f"{chapter.stem}-solutions.html" if folder == "solutions" else f"{chapter.stem}.html"
