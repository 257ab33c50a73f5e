"""Cells as numbers, whether the file writes 1,234.5 or 1.234,5."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal

from ..metrics.inputs import InputError
from .sheet import Batch, Sheet, tidy

OTHER = {".": ",", ",": "."}

# 1,234 could be either. Each of these could not: 0,234  1,23  1234,567  1.234,5  1.234.567
EITHER = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}%?")
GROUPED = {
    mark: re.compile(
        rf"[-+]?(\d*|[1-9]\d{{0,2}}([{OTHER[mark]} '’]\d{{3}})+)([{mark}]\d*)?([eE][-+]?\d{{1,3}})?"
    )
    for mark in OTHER
}
UNCLEAR_BATCHES = 10  # how long to look for a telling number, once one is needed
MISSING = {"", "na", "<na>", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", "?"}


class NumberReader:
    """Reads one column of a sheet, with the decimal mark that the file itself gives away."""

    def __init__(self, sheet: Sheet, column: int, decimal: str | None = None) -> None:
        self.sheet, self.column, self.mark = sheet, column, decimal

    def read(self, batch: Batch) -> list[float]:
        """The column's numbers in this batch. A missing or unreadable one is an error."""
        cells = batch.columns[self.column]
        joined = "\n".join(cells)
        if self.mark is None and ("." in joined or "," in joined):
            self.mark = self._find_mark()
        mark = self.mark or "."
        if OTHER[mark] not in joined and "_" not in joined:
            try:
                numbers = list(map(float, cells if mark == "." else _with_points(cells)))
                if math.isfinite(sum(numbers)):
                    return numbers
            except ValueError:
                pass
        return [self._one(cell, row, mark) for row, cell in zip(batch.rows, cells, strict=True)]

    def _one(self, cell: str, row: int, mark: str) -> float:
        number = parse(cell, mark)
        if number is not None:
            return number
        if tidy(cell).lower() in MISSING:
            shown = f" ({tidy(cell)})" if tidy(cell) else ""
            problem = f"the value is missing{shown}. Fill it in, or delete the row"
        elif parse(cell, OTHER[mark]) is not None:
            problem = f"{cell!r} does not use {mark!r} as its decimal mark, as the rest do"
        else:
            problem = f"{cell[:40]!r} is not a finite number"
        raise InputError(f"{self.sheet.where(row, self.column)}: {problem}.")

    def _find_mark(self) -> str:
        """The mark of this column's first telling number, else that of the other columns."""
        elsewhere: set[str] = set()
        unclear, patience = None, UNCLEAR_BATCHES
        for batch in self.sheet.batches():
            for row, cell in zip(batch.rows, batch.columns[self.column], strict=True):
                if mark := _telling_mark(cell):
                    return mark
                if unclear is None and EITHER.fullmatch(cell.strip()):
                    unclear = row, cell.strip()
            if not elsewhere:
                elsewhere = {_telling_mark(c) for cells in batch.columns for c in cells} - {""}
            if unclear and (patience := patience - 1) == 0:
                break  # a later number that tells otherwise is an error, so nothing is misread

        separator = self.sheet.reading.separator
        pointed = unclear is not None and "." in unclear[1]
        if pointed and not separator:  # xlsx and JSON store numbers, and those arrive with points
            return "."
        # Between commas, "1,5" in another column is as likely a list as a number.
        if len(elsewhere) == 1 and not (pointed and separator == "," and "," in elsewhere):
            return elsewhere.pop()
        if unclear is None or (pointed and separator != ";" and elsewhere != {","}):
            return "."
        row, cell = unclear
        raise InputError(
            f"{self.sheet.where(row, self.column)}: {cell} could be {cell.replace(',', '.')} or "
            f"{re.sub('[.,]', '', cell)}. Say which mark is the decimal one, with "
            "--decimal point or --decimal comma."
        )


def parse(cell: str, mark: str) -> float | None:
    """One number with this decimal mark, perhaps with grouped thousands or a % sign, or None."""
    text = tidy(cell).replace("−", "-")
    digits = text.removesuffix("%").rstrip()
    if len(text) > 400 or not (GROUPED[mark].fullmatch(digits) and re.search(r"^\D*\d", digits)):
        return None
    try:
        exact = Decimal(re.sub(f"[{OTHER[mark]} '’]", "", digits).replace(mark, "."))
    except ArithmeticError:
        return None
    number = float(exact.scaleb(-2) if text.endswith("%") else exact)
    return number if math.isfinite(number) else None


def _telling_mark(cell: str) -> str:
    """The decimal mark, if this cell is a number under one of the two only."""
    if ("." not in cell and "," not in cell) or EITHER.fullmatch(cell):
        return ""
    marks = [mark for mark in OTHER if parse(cell, mark) is not None]
    return marks[0] if len(marks) == 1 else ""


def _with_points(cells: Sequence[str]) -> list[str]:
    return [cell.replace(",", ".") for cell in cells]
