"""The working as plain text, for a terminal of 80 columns."""

import re
import textwrap
from itertools import groupby

from .expression import Table, Working
from .layout import Equation, blocks
from .notation import TEXT

COLUMNS = 80


def working_as_text(working: Working) -> str:
    paragraphs = []
    for _, run in groupby(blocks(working, TEXT), type):
        group = list(run)
        paragraphs += [table_as_text(block) for block in group if isinstance(block, Table)]
        paragraphs.append(_equations([block for block in group if isinstance(block, Equation)]))
    remarks = [working.sentence, *(f"Note: {note}" for note in working.notes)]
    paragraphs.append("\n".join(textwrap.fill(remark, COLUMNS) for remark in remarks if remark))
    return "\n\n".join(filter(None, paragraphs))


def table_as_text(table: Table) -> str:
    rows = [table.header, *table.rows]
    first, *widths = (max(map(len, cells)) for cells in zip(*rows, strict=True))
    lines = [
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
        for name, *cells in rows
    ]
    return "\n".join([lines[0], "-" * max(map(len, lines)), *lines[1:]])


def _equations(equations: list[Equation]) -> str:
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
    """One form to a line. A form too long for that is broken before an operator."""
    margin = " " * len(equation.name)
    lines: list[str] = []
    for sign, form in equation.forms:
        lines.append(f"{margin if lines else equation.name} {sign}")
        for piece in re.split(r" (?=[+−×/] )", form):
            if len(lines[-1]) + 1 + len(piece) > COLUMNS:
                lines.append(margin + "    ")
            lines[-1] += " " + piece
    return "\n".join(lines)
