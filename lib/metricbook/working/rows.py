"""Sums over rows.

A column is a named number with one value per row, and ordinary arithmetic works on it:
`total((actual - predicted) ** 2)`. A column that holds a list is computed exactly. One that holds
a NumPy array is computed by NumPy, from the same tree.
"""

import math
from typing import Any

from .arithmetic import DIVIDE, MAX, SQUARE, SUM, Operator, Value, as_typed
from .expression import Working, given
from .rounding import PLACES

CHUNK = 65_536  # rows at a time, so that intermediate arrays stay in the processor's cache
FIRST_ROWS = 3  # all that a long table shows


def column(name: str, cells: Any) -> Working:
    """A named value per row: numbers, whole workings, or text that labels the rows."""
    if not hasattr(cells, "dtype"):
        as_it_is = (int, str, Working)
        cells = [cell if isinstance(cell, as_it_is) else as_typed(cell) for cell in cells]
    return Working(math.nan, name=name, cells=cells, head=tuple(cells[:FIRST_ROWS]))


def total(
    term: Working, name: str = "", *, beside: tuple[Working, ...] = (), places: int = PLACES
) -> Working:
    """The sum of `term` over the rows. Its table also shows the columns in `beside`."""
    return Working(_reduce(SUM, term), SUM, (term,), name, shown_with=beside, places=places)


def mean(term: Working, *, beside: tuple[Working, ...] = ()) -> Working:
    return total(term, beside=beside) / given("n", length(term))


def largest(term: Working, name: str = "") -> Working:
    return Working(_reduce(MAX, term), MAX, (term,), name)


def length(term: Working) -> int:
    return len(_cells(term))


def row(term: Working, index: int) -> Working:
    """The tree for one row, with each column replaced by its cell in that row."""
    if term.cells is not None:
        cell = (term.head if index < FIRST_ROWS else term.cells)[index]
        if isinstance(cell, Working):
            return cell._with(name=term.name)
        return given(term.name, cell)
    if term.operator is None or not term.is_column:
        return Working(term.value, name=term.name) if term.name else term
    operands = tuple(row(operand, index) for operand in term.operands)
    value = term.operator.apply(*[operand.value for operand in operands])
    return Working(value, term.operator, operands, term.name)


def _cells(term: Working) -> Any:
    """The cells of any one column in `term`; they are all alike in length and kind."""
    while term.cells is None:
        term = next(operand for operand in term.operands if operand.is_column)
    return term.cells


def _reduce(reduction: Operator, term: Working) -> Any:
    cells = _cells(term)
    if isinstance(cells, list):
        return reduction.apply(_exactly(term, len(cells)))

    import numpy as np

    reduce = getattr(np, reduction.numpy).reduce

    def of(chunk: slice) -> Any:
        if reduction is SUM and term.operator is SQUARE:  # one pass, and no array of squares
            roots = with_numpy(term.operands[0], chunk, np)
            return np.einsum("i,i", roots, roots, dtype=float, casting="unsafe")
        return reduce(with_numpy(term, chunk, np))

    with np.errstate(all="ignore"):
        results = [of(slice(i, i + CHUNK)) for i in range(0, len(cells), CHUNK)]
        return (results[0] if len(results) == 1 else reduce(results)).item()


def _exactly(term: Working, rows: int) -> list[Value]:
    if term.cells is not None:
        return [cell.value if isinstance(cell, Working) else cell for cell in term.cells]
    if term.operator is None or not term.is_column:
        return [term.value] * rows
    return list(map(term.operator.apply, *[_exactly(operand, rows) for operand in term.operands]))


def with_numpy(term: Working, chunk: slice, np: Any) -> Any:
    if term.cells is not None:
        cells = term.cells[chunk]  # a long ranking has a range or a tuple, and no whole array
        if isinstance(cells, range):
            return np.arange(cells.start, cells.stop)
        return np.fromiter(cells, float, len(cells)) if isinstance(cells, tuple) else cells
    if term.operator is None or not term.is_column:
        return float(term)
    operands = [with_numpy(operand, chunk, np) for operand in term.operands]
    if term.operator is DIVIDE and not np.all(operands[1]):  # NumPy makes 1 / 0 infinite
        operands[1] = np.where(operands[1], operands[1], np.nan)
    return getattr(np, term.operator.numpy)(*operands)
