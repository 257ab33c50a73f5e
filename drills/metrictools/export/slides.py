"""A deck for each chapter. This decides what a slide says; deck.js makes it fit the screen."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from bs4 import Tag
from nbconvert.filters.highlight import Highlight2HTML

from metricbook.chapters import Chapter

from .cells import chapters_in, notebook, parse, render, source_of, statements
from .site import Site

# A cell that holds only this shows an exercise, in a lesson and in its solutions.
EXERCISE = re.compile(r"ex\.\w+")
LAB = re.compile(r"Lab\b")  # how the heading of a lab begins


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


def arrange(lesson: Sequence[Tag], solutions: Sequence[Tag]) -> list[Slide]:
    """Group cells by their slide types. A block marked `data-step` waits for a key press."""
    answers, sections = _answers(solutions)
    place = _end_of_lab(lesson)
    slides: list[Slide] = []
    heading = ""
    for cell in [*lesson[:place], *sections, *lesson[place:]]:
        kind, source = cell["data-slide"], source_of(cell)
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


def _end_of_lab(lesson: Sequence[Tag]) -> int:
    """Where the section after the lab begins, or failing that, the end of the lesson."""
    starts = [(n, title.get_text()) for n, cell in enumerate(lesson) if (title := _section(cell))]
    return next((n for (_, name), (n, _) in pairwise(starts) if LAB.match(name)), len(lesson))


def _section(cell: Tag) -> Tag | None:
    return cell.select_one(".prose > h2")


def _is_working(blocks: Iterable[Tag]) -> bool:
    return any("equation" in block.get_attribute_list("class") for block in blocks)


def _is_question(block: Tag) -> bool:
    return "predict" in block.get_attribute_list("class")


def _shown(cell: Tag) -> list[Tag]:
    """A class needs a cell's result, and not the call that made it."""
    results = list(cell.select(".prose > *, .output > *"))
    if not (source := source_of(cell)):
        return results
    if not results:
        return _code(source)
    if cell.select(".printed"):  # which, unlike a working or a plot, does not show its input
        return _code("\n".join(_data(source))) + results
    return results


def _data(source: str) -> Iterator[str]:
    """The assignments that spell out data, such as `lucky = mb.Ranking([1, 0, 1, 1])`."""
    for statement in statements(source):
        if isinstance(statement, ast.Assign):
            nodes = list(ast.walk(statement.value))
            names = {node.id for node in nodes if isinstance(node, ast.Name)}
            if names <= {"mb", "np"} and any(isinstance(node, ast.Constant) for node in nodes):
                yield ast.get_source_segment(source, statement) or ""


def _answers(solutions: Iterable[Tag]) -> tuple[dict[str, list[list[Tag]]], list[Tag]]:
    """For each exercise, what to reveal after it: its answer, and the reasons. Then the cells
    under a heading of their own, which answer the lab's questions."""
    answers: dict[str, list[list[Tag]]] = {}
    parts: list[list[Tag]] = []
    sections: list[Tag] = []
    in_section = False
    for cell in solutions:
        if EXERCISE.fullmatch(source := source_of(cell)):
            parts = answers[source] = []
            in_section = False
        elif in_section or (answers and _section(cell)):
            sections.append(cell)
            in_section = True
        elif cell["data-slide"] != "skip" and (blocks := _answer(cell)):
            blocks[0]["data-step"] = ""
            parts.insert(0 if ".check(" in source else len(parts), blocks)
    return answers, sections


def _answer(cell: Tag) -> list[Tag]:
    """A cell that checks an answer, without the talk of checking."""
    source = source_of(cell)
    match statements(source):
        case [*_, ast.Expr(ast.Call(ast.Attribute(attr="check"), [given])) as call]:
            feedback = list(cell.select(".output > *"))
        case _:
            return _shown(cell)
    if isinstance(given, ast.Constant) and isinstance(given.value, str):
        if feedback and (verdict := feedback[0].strong):
            verdict.string = f"Answer: {given.value}."
            feedback[0].clear()  # the rest of the line names the answer again
            feedback[0].append(verdict)
        return feedback
    if _is_working(feedback):
        return feedback[2:]  # less the verdict and the heading
    return _code("\n".join(source.splitlines()[: call.lineno - 1]).strip() or source)


def _code(source: str) -> list[Tag]:
    return list(parse(Highlight2HTML("python")(source)).select(".highlight")) if source else []
