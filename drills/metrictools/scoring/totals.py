"""Finding a spreadsheet's row of totals, which would be scored as one huge case.

It is found by its numbers, so it may have any label or none, and stand anywhere in the table.
"""

import re
from collections.abc import Callable

import numpy as np

from metricbook.metrics.inputs import InputError

from ..tables import Batch, Sheet, tidy
from .columns import Array, SheetColumn, is_number

FEWEST_TERMS = 3  # 1 + 2 = 3 is too common among real rows
SMALL = 12  # among fewer rows, a right answer that is a whole number below this often fits by luck
SUM_SLACK = 0.005  # of the sum, since a spreadsheet rounds what it shows
MEAN_SLACK = 0.001  # of the standard deviation, since many real rows are near the mean
FOOTER = 2  # rows at either end that may hold a summary, such as a sum and then a mean
SUBTOTAL = re.compile(r"(grand |sub[ -]?)?totals?:?", re.IGNORECASE)
TOTAL = re.compile(rf"{SUBTOTAL.pattern}|(sum|summe|average|mean):?", re.IGNORECASE)
REMEDY = "Delete it, or if it is a real case, add --all-rows."


def refuse_totals(rows: Array, truth: SheetColumn, output: SheetColumn) -> None:
    """Refuse a row that has the sum or the mean of other rows in every column of numbers."""
    if len(rows) <= FEWEST_TERMS or not output.is_all_numbers:
        return
    try:
        table = np.array([each.numbers for each in (truth, output) if each.is_all_numbers])
    except InputError:
        return  # these may be labels. If they are amounts, reading them names the fault
    labels = table[0] if truth.is_all_numbers else truth.codes
    if not truth.is_all_numbers and labels.max() < 2:
        return  # the truth has two words, and neither can be the label of a total

    def refuse(place: int, what: str) -> InputError:
        return InputError(
            f"{truth.sheet.path}, row {rows[place]}, holds the {what}, so it looks like a "
            f"summary and not a prediction. {REMEDY}"
        )

    for place in _equal_to(table, lambda cells: cells.sum() - cells):
        if _stands_out(labels, table, place):
            raise refuse(place, "sum of the other rows")
    for step, side in (1, "above"), (-1, "below"):
        if found := _closing_row(labels[::step], table[:, ::step]):
            place, what = found
            raise refuse(place if step > 0 else -1 - place, f"{what} of the rows {side} it")


def refuse_named_total(sheet: Sheet, last: Batch, truth: int) -> None:
    """A last row that calls itself a total is one, even if its numbers do not add up."""
    for cells in last.columns if is_number(last.columns[truth][-1]) else ():
        if TOTAL.fullmatch(word := tidy(cells[-1])) and cells.count(cells[-1]) == 1:
            raise InputError(
                f"{sheet.path}, row {last.rows[-1]}, says {word!r}, so it looks like a summary of "
                f"the rows above. {REMEDY}"
            )


def refuse_named_subtotal(sheet: Sheet) -> None:
    """Among amounts, refuse a lone row that says Total. Only the first batch is searched."""
    rows, columns = next(sheet.batches())
    for cells in columns:
        named = [place for place, cell in enumerate(cells) if SUBTOTAL.fullmatch(cell.strip())]
        if len(named) == 1:
            raise InputError(
                f"{sheet.path}, row {rows[named[0]]}, says {cells[named[0]].strip()!r}, so it "
                f"looks like a summary of other rows. {REMEDY}"
            )


def _closing_row(labels: Array, table: Array) -> tuple[int, str] | None:
    """A row with the sum or the mean of all the rows before it, and which of those it has.

    It must be at the end of the table, unless a second subtotal shows that it is no coincidence.
    """
    footer = max(len(labels) - FOOTER, FEWEST_TERMS)
    first = _first_sum(labels, table)
    if first and (first >= footer or _first_sum(labels[first + 1 :], table[:, first + 1 :])):
        return first, "sum"
    for place in range(footer, len(labels)):
        near = all(_is_mean(cells[place], cells[:place]) for cells in table)
        if near and _stands_out(labels[: place + 1], table[:, : place + 1], place):
            return place, "mean"
    return None


def _first_sum(labels: Array, table: Array) -> int | None:
    places = _equal_to(table, lambda cells: cells.cumsum() - cells)
    return next((i for i in places if _stands_out(labels[: i + 1], table[:, : i + 1], i)), None)


def _equal_to(table: Array, sums_of: Callable[[Array], Array]) -> list[int]:
    """The first rows that equal their sums in every column. Rows of 0 add up, and say nothing."""
    fits = table[0] != 0
    for cells in table:
        if fits.any():  # the first column usually settles it
            sums = sums_of(cells)
            fits &= np.abs(cells - sums) <= SUM_SLACK * np.abs(sums)
    return [int(place) for place in np.flatnonzero(fits)[:FEWEST_TERMS]]


def _is_mean(value: float, cells: Array) -> bool:
    gap = abs(value - cells.mean())
    # The range is quicker to find than the standard deviation, and is never smaller.
    return bool(gap < MEAN_SLACK * np.ptp(cells) and gap < MEAN_SLACK * cells.std())


def _stands_out(labels: Array, table: Array, place: int) -> bool:
    """Whether enough rows add up to it, and no other has its truth, as one of its class would."""
    truth, output = table[0, place], table[-1, place]
    if len(labels) < SMALL and truth == output and truth in range(SMALL):
        return False
    terms = np.count_nonzero(table[0]) - 1
    return bool(terms >= FEWEST_TERMS and np.count_nonzero(labels == labels[place]) == 1)
