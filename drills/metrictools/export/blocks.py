"""What a slide shows of a cell, and of the answer to an exercise."""

import ast
import re
from collections.abc import Iterable, Iterator

from bs4 import Tag
from nbconvert.filters.highlight import Highlight2HTML

from .cells import parse, source_of, statements

# A cell that holds only this shows an exercise, in a lesson and in its solutions.
EXERCISE = re.compile(r"ex\.\w+")
LAB = re.compile(r"Lab\b")  # how the heading of a lab begins


def title_of(cell: Tag) -> Tag | None:
    return cell.select_one(".prose > h2")


def is_working(blocks: Iterable[Tag]) -> bool:
    return any("equation" in block.get_attribute_list("class") for block in blocks)


def is_question(block: Tag) -> bool:
    return "predict" in block.get_attribute_list("class")


def shown(cell: Tag) -> list[Tag]:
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


def answers_in(solutions: Iterable[Tag]) -> tuple[dict[str, list[list[Tag]]], list[Tag]]:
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
        elif in_section or (answers and title_of(cell)):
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
            return shown(cell)
    if isinstance(given, ast.Constant) and isinstance(given.value, str):
        if feedback and (verdict := feedback[0].strong):
            verdict.string = f"Answer: {given.value}."
            feedback[0].clear()  # the rest of the line names the answer again
            feedback[0].append(verdict)
        return feedback
    if is_working(feedback):
        return feedback[2:]  # less the verdict and the heading
    return _code("\n".join(source.splitlines()[: call.lineno - 1]).strip() or source)


def _code(source: str) -> list[Tag]:
    return list(parse(Highlight2HTML("python")(source)).select(".highlight")) if source else []
