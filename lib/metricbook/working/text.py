"""The working as plain text, for a terminal of 80 columns."""

import re
import textwrap
from itertools import groupby
from unicodedata import east_asian_width

from .expression import Prose, Table, Working
from .layout import Equation, blocks
from .notation import TEXT

COLUMNS = 80


def working_as_text(working: Working) -> str:
    paragraphs = []
    for _, run in groupby(blocks(working, TEXT), type):
        group = list(run)
        paragraphs += [table_as_text(block) for block in group if isinstance(block, Table)]
        equations = [block for block in group if isinstance(block, Equation)]
        paragraphs.append(equations_as_text(equations))
    paragraphs.append("\n".join(textwrap.fill(remark, COLUMNS) for remark in remarks(working)))
    return "\n\n".join(filter(None, paragraphs))


def remarks(working: Working) -> list[str]:
    """What follows the arithmetic: its sentence, if it has one, and its notes."""
    return list(filter(None, [working.sentence, *(f"Note: {note}" for note in working.notes)]))


def table_as_text(table: Table) -> str:
    """Columns that do not fit continue in a panel below, which names the rows again."""
    first, *columns = zip(table.header, *table.rows, strict=True)
    widest = max(map(_width, first))
    names = [name + " " * (widest - _width(name)) for name in first]
    if isinstance(table, Prose):
        head, *rows = map("{}  {}".format, names, columns[0])
        return "\n".join([head, "-" * max(map(_width, [head, *rows])), *rows])
    panels = [names]
    for cells in columns:
        width = 2 + max(map(_width, cells))
        if panels[-1] != names and _width(panels[-1][0]) + width > COLUMNS:
            panels.append(names)
        padded = (" " * (width - _width(cell)) + cell for cell in cells)
        panels[-1] = [line + cell for line, cell in zip(panels[-1], padded, strict=True)]
    return "\n\n".join(
        "\n".join(map(str.rstrip, [head, "-" * _width(head), *rows])) for head, *rows in panels
    )


def wrapped(pieces: list[str], gap: str, columns: int) -> list[str]:
    """Lines that break only between the pieces."""
    lines = pieces[:1]
    for piece in pieces[1:]:
        joined = lines[-1] + gap + piece
        lines[-1:] = [joined] if _width(joined) <= columns else [lines[-1], piece]
    return lines


def _width(text: str) -> int:
    """A Chinese, Japanese or Korean character takes two of a terminal's columns."""
    return len(text) if text.isascii() else sum(1 + (east_asian_width(c) in "WF") for c in text)


def equations_as_text(equations: list[Equation]) -> str:
    """Equations that fit on a line each have their first signs aligned; the rest are stacked."""
    lines = []
    for fits, run in groupby(equations, lambda equation: len(_line(equation, 0)) <= COLUMNS):
        group = list(run)
        indent = max(len(equation.name) for equation in group)
        if any(len(_line(equation, indent)) > COLUMNS for equation in group):
            indent = 0
        lines += [_line(equation, indent) if fits else _stacked(equation) for equation in group]
    return "\n".join(lines)


def _line(equation: Equation, indent: int) -> str:
    return " ".join([equation.name.ljust(indent), *map(" ".join, equation.forms)])


def _stacked(equation: Equation) -> str:
    """One form to a line, beside a short name or under a long one."""
    beside = len(equation.name) <= COLUMNS // 3
    margin = " " * len(equation.name) if beside else " "
    first, *rest = (f" {sign} {form}" for sign, form in equation.forms)
    lines = [equation.name + first] if beside else [equation.name, margin + first]
    return "\n".join(_broken(line, margin) for line in lines + [margin + form for form in rest])


def _broken(line: str, margin: str) -> str:
    """A line that is too long is broken before an operator."""
    first, *pieces = re.split(r" (?=[+−×/] )", line)
    lines = [first]
    for piece in pieces:
        if len(lines[-1]) + 1 + len(piece) > COLUMNS:
            lines.append(margin + "    ")
        lines[-1] += " " + piece
    return "\n".join(lines)
