"""A deck for each chapter. This decides what a slide says; deck.js makes it fit the screen."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from bs4 import Tag
from nbconvert.filters.highlight import Highlight2HTML

from metricbook.chapters import Chapter

from .cells import chapters_in, notebook, parse, render
from .site import Site

# A cell that holds only this shows an exercise, in a lesson and in its solutions.
EXERCISE = re.compile(r"ex\.\w+")


@dataclass
class Slide:
    """`heading` names the section that the slide continues, if it has no heading of its own.

    An `exercise` is named again wherever its answer runs on to another slide.
    """

    heading: str
    exercise: str = ""
    blocks: list[Tag] = field(default_factory=list)


def build(chapters: Sequence[Chapter] = ()) -> Site:
    chapters = chapters or chapters_in("notebooks")
    site = Site("slides", {f"notebooks/{c.stem}.ipynb": f"{c.stem}.html" for c in chapters})
    site.add("index.html", "contents.html.j2", chapters=chapters, solutions={})
    for chapter in chapters:
        lesson = render(notebook("notebooks", chapter))
        solved = notebook("solutions", chapter)
        solutions = render(solved) if solved.is_file() else []
        site.relink(lesson, "notebooks")
        site.relink(solutions, "solutions")
        slides = arrange(lesson, solutions)
        site.add(f"{chapter.stem}.html", "deck.html.j2", chapter=chapter, slides=slides)
    return site


def arrange(lesson: Iterable[Tag], solutions: Iterable[Tag]) -> list[Slide]:
    """Group cells by their slide types. A block marked `data-step` waits for a key press."""
    answers = _answers(solutions)
    slides: list[Slide] = []
    heading = ""
    for cell in lesson:
        kind, source = cell["data-slide"], _source(cell)
        # A skipped cell's heading still names the slides after it.
        section = heading
        for title in cell.select(":is(.prose, .output) > :is(h1, h2, h3)"):
            heading = title.get_text()
        if kind in ("skip", "notes") or not (blocks := _shown(cell)):
            continue
        titled = blocks[0].name in ("h1", "h2", "h3")
        if not slides or titled or kind in ("slide", "subslide") or source in answers:
            name = blocks[0].strong if source in answers else None
            slides.append(Slide("" if titled else section, name.get_text() if name else ""))
        elif kind == "fragment" or _is_working(blocks) or _is_question(slides[-1].blocks[-1]):
            blocks[0]["data-step"] = ""
        for part in [blocks, *answers.get(source, ())]:
            part[0]["data-start"] = ""
            slides[-1].blocks += part
    return slides


def _is_working(blocks: Iterable[Tag]) -> bool:
    return any("equation" in block.get_attribute_list("class") for block in blocks)


def _is_question(block: Tag) -> bool:
    return "predict" in block.get_attribute_list("class")


def _shown(cell: Tag) -> list[Tag]:
    """A class needs a cell's result, and not the call that made it."""
    results = list(cell.select(".prose > *, .output > *"))
    if not (source := _source(cell)):
        return results
    if not results:
        return _code(source)
    if cell.select(".printed"):  # which, unlike a working or a plot, does not show its input
        return _code("\n".join(_data(source))) + results
    return results


def _data(source: str) -> Iterator[str]:
    """The assignments that spell out data, such as `lucky = mb.Ranking([1, 0, 1, 1])`."""
    for statement in _statements(source):
        if isinstance(statement, ast.Assign):
            nodes = list(ast.walk(statement.value))
            names = {node.id for node in nodes if isinstance(node, ast.Name)}
            if names <= {"mb", "np"} and any(isinstance(node, ast.Constant) for node in nodes):
                yield ast.get_source_segment(source, statement) or ""


def _answers(solutions: Iterable[Tag]) -> dict[str, list[list[Tag]]]:
    """For each exercise, what to reveal after it: its answer, and the reasons."""
    answers: dict[str, list[list[Tag]]] = {}
    parts: list[list[Tag]] = []
    for cell in solutions:
        if EXERCISE.fullmatch(source := _source(cell)):
            parts = answers[source] = []
        elif cell["data-slide"] != "skip" and (blocks := _answer(cell)):
            blocks[0]["data-step"] = ""
            parts.insert(0 if ".check(" in source else len(parts), blocks)
    return answers


def _answer(cell: Tag) -> list[Tag]:
    """A cell that checks an answer, without the talk of checking."""
    source = _source(cell)
    match _statements(source):
        case [*_, ast.Expr(ast.Call(ast.Attribute(attr="check"), [given])) as call]:
            feedback = list(cell.select(".output > *"))
        case _:
            return _shown(cell)
    if isinstance(given, ast.Constant) and isinstance(given.value, str):
        if feedback and feedback[0].strong:
            feedback[0].strong.string = f"Answer: {given.value}."
        return feedback
    if _is_working(feedback):
        return feedback[1:]
    return _code("\n".join(source.splitlines()[: call.lineno - 1]).strip() or source)


def _statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:  # IPython's own syntax
        return []


def _source(cell: Tag) -> str:
    return "".join(code.get_text() for code in cell.select(".code")).strip()


def _code(source: str) -> list[Tag]:
    return list(parse(Highlight2HTML("python")(source)).select(".highlight")) if source else []
