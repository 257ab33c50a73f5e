"""Which lines and tables show a working, in the order one would write them on a whiteboard."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .arithmetic import SUM
from .calculator import (
    Printed,
    Width,
    added,
    distinct_width,
    inputs,
    operand_width,
    printed,
    simplified,
    substituted,
    term_width,
)
from .expression import Table, Working
from .notation import TEXT, Notation
from .rounding import numeral
from .rows import FIRST_ROWS, length, row

WHOLE_TABLE = 20  # a table of more rows than this shows only its first rows
WRITTEN_OUT = 8  # a sum of up to this many terms is also written as a + b + c


class Equation(NamedTuple):
    """A name, then each form it takes, with the sign before it: `=`, `≈` or `is`."""

    name: str
    forms: tuple[tuple[str, str], ...]


Block = Equation | Table


def blocks(working: Working, notation: Notation) -> list[Block]:
    """Everything to show, each thing once, and after the things it needs."""
    return list(dict.fromkeys(_blocks(working, notation, final=True)))


def _blocks(node: Working, notation: Notation, final: bool = False) -> Iterator[Block]:
    for item in node.shown_with:
        yield from _blocks(item, notation) if isinstance(item, Working) else [item.table()]
    for operand in node.operands:
        if operand.operator or operand.shown_with:  # a bare number has nothing to show
            yield from _blocks(operand, notation)
    if node.is_total:
        yield from _total(node, notation)
    elif node.is_column:
        return
    elif node.operator and (node.name or final):
        numbers = substituted(node, operand_width(node, node.places))
        yield _equation(node, [numbers, simplified(node, numbers)], notation)
    elif final:
        yield _equation(node, [], notation)


def _equation(node: Working, forms: list[Printed | None], notation: Notation) -> Equation:
    """Formula, substitution, result. Once a form is rounded, every later sign is ≈."""
    name = notation.title(node)
    signs = {notation.formula(node): "="} if node.operator and node.name else {}
    exact = True
    for form in filter(None, [*forms, printed(node.value, node.places)]):
        exact = exact and form.exact
        text, no_value = notation.title(form.tree), form.tree.name == "undefined"
        signs.pop(text, None)
        if no_value or "undefined" not in text:  # "undefined / 3" is no arithmetic
            signs[text] = "is" if no_value else "=" if exact else "≈"
    return Equation(name, tuple((sign, text) for text, sign in signs.items()))


def _total(node: Working, notation: Notation) -> Iterator[Block]:
    """What each column means, a table with a row for each term, and the line that adds them."""
    (term,) = node.operands
    count = length(term)
    whole = count <= WHOLE_TABLE
    terms = [row(term, index) for index in range(count if whole else FIRST_ROWS)]
    values = [term.value for term in terms]
    width = term_width(values, node) if whole else node.places

    for part in (part for term in terms for part in _parts(term)):
        if part.name and part.operator and not part.is_total:
            yield Equation(notation.title(part), (("=", notation.formula(part)),))
    if terms and (terms[0].operator or node.context):
        yield _table(node, terms, width)
    zeros = node.zeros[0]
    written_out = node.operator == SUM and 1 < count + zeros <= WRITTEN_OUT
    yield _equation(node, [added(values + [0] * zeros, width)] if written_out else [], notation)


def _table(node: Working, terms: list[Working], width: Width) -> Table:
    beside = node.context
    sides = {side.name: _side_cells(side, len(terms)) for side in beside}
    rows = [
        {name: cells[index] for name, cells in sides.items()} | _cells(term, width)
        for index, term in enumerate(terms)
    ]
    # Labels, then the data, then what is computed from it, with the term itself last.
    parts = sorted((p for term in terms for p in _parts(term)), key=lambda p: bool(p.operator))
    last = TEXT.title(terms[0])
    titles = [side.name for side in beside] + [TEXT.title(part) for part in parts]
    header = (*dict.fromkeys(title for title in titles if title != last), last)
    if not beside:
        header = ("row", *header)
        rows = [{"row": str(number)} | cells for number, cells in enumerate(rows, 1)]

    if hidden := length(node.operands[0]) - len(terms):
        rows.append({header[0]: f"… {hidden} more"})
    if node.zeros[0]:
        rows.append({header[0]: node.zeros[1], last: "0"})
    footer = "total" if node.operator == SUM else "largest"
    rows.append({header[0]: footer, last: numeral(node.value, node.places).text})
    return Table(header, tuple(tuple(cells.get(title, "") for title in header) for cells in rows))


def _side_cells(side: Working, count: int) -> list[str]:
    """Labels as they are, and numbers with enough digits that unequal ones look unequal."""
    cells = [
        side.cells[i] if side.head and isinstance(side.cells[i], str) else row(side, i).value
        for i in range(count)
    ]
    numbers = {cell for cell in cells if not isinstance(cell, str)}
    width = distinct_width(numbers)
    return [cell if isinstance(cell, str) else numeral(cell, width).text for cell in cells]


def _sources(node: Working) -> Iterable[Working]:
    """The cells of a row that lead to this one. A total inside a row shows only its value."""
    return () if node.is_total else (*node.context, *inputs(node))


def _parts(node: Working) -> Iterator[Working]:
    for source in _sources(node):
        yield from _parts(source)
    yield node


def _cells(node: Working, width: Width) -> dict[str, str]:
    """One row, where each cell has the most digits that any cell computed from it needs."""
    cells: dict[str, str] = {}
    if sources := _sources(node):
        wider = operand_width(node, width)
        for title, text in (cell for source in sources for cell in _cells(source, wider).items()):
            cells[title] = max(text, cells.get(title, ""), key=len)
    return cells | {TEXT.title(node): numeral(node.value, width).text}
