"""Cells as numbers, whether the file writes 1,234.5 or 1.234,5."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial

from metricbook.metrics.inputs import InputError

from .records import Numeric
from .sheet import Batch, Sheet, tidy

OTHER = {".": ",", ",": "."}

# Babel would need these too: it takes 1_0 and 12,34.5, or if strict, refuses +1,234.
# 1,234 could be either. Each of these could not: 0,234  1,23  1234,567  1.234,5  1.234.567
EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
GROUPED = {
    mark: re.compile(
        rf"[-+]?(?=[{mark}]?\d)(?:[1-9]\d{{0,2}}(?:[{OTHER[mark]} '’]\d{{3}})+|\d*)"
        rf"(?:[{mark}]\d*)?(?:[eE][-+]?\d{{1,3}})?"
    )
    for mark in OTHER
}
CURRENCY = "[$€£¥₹]"
PATIENCE = 5000  # rows to search for a number that shows the mark, after one like 1,234
MISSING = {"", "na", "<na>", "n/a", "#n/a", "#nv", "nan", "null", "none", "-", "–", "—", "?"}
SPREADSHEET_ERROR = re.compile(r"#[A-Z][A-Z/0]{2,}[!?]")


class NumberReader:
    """Reads one column of a sheet, with the decimal mark that the file's own numbers show."""

    def __init__(self, sheet: Sheet, column: int, decimal: str | None = None) -> None:
        self.sheet, self.column, self.mark = sheet, column, decimal

    def read(self, batch: Batch) -> list[float]:
        """The column's numbers in this batch. A missing or unreadable one is an error."""
        return self.read_cells(batch.rows, batch.columns[self.column])

    def read_cells(self, rows: Sequence[int], cells: Sequence[str]) -> list[float]:
        """The numbers in some cells of the column, which are in these rows."""
        is_text = bool(self.sheet.reading.separator)
        written = "\n".join(cells if is_text else (c for c in cells if not isinstance(c, Numeric)))
        if self.mark is None and ("." in written or "," in written):
            self.mark = self._find_mark()
        mark = self.mark or "."
        if "_" not in written and (mark == "." or is_text):
            with suppress(ValueError):
                if math.isfinite(sum(numbers := floats(_with_points(cells, written, mark)))):
                    return numbers
        numbers = []
        for row, cell in zip(rows, cells, strict=True):
            if (number := parse(cell, mark)) is None:
                raise self.sheet.bad_cells(row, self.column, partial(self._problem, mark))
            numbers.append(number)
        return numbers

    def _problem(self, mark: str, cell: str) -> str:
        if parse(cell, mark) is not None:
            return ""
        text = tidy(cell)
        if parse(text, OTHER[mark]) is not None:
            problem = f"{text!r} does not use {mark!r} as its decimal mark, as the rest do"
        else:
            endless = "inf" in text.lower() or GROUPED[mark].fullmatch(text)
            kind = "finite number" if endless else "number"
            problem = why_missing(text) or f"{text[:40]!r} is not a {kind}"
        return f"{problem}."

    def _find_mark(self) -> str:
        """The mark of this column's first number that leaves no doubt, or of the other columns."""
        elsewhere: set[str] = set()
        unclear = None
        for batch in self.sheet.batches():
            for row, cell in zip(batch.rows, batch.columns[self.column], strict=True):
                if mark := _sure_mark(cell):
                    return mark
                if not (unclear or isinstance(cell, Numeric)) and EITHER.fullmatch(_bare(cell)):
                    unclear = row, _bare(cell)
            if unclear and not elsewhere:
                elsewhere = {_sure_mark(c) for cells in batch.columns for c in cells} - {""}
            if unclear and batch.rows[-1] - unclear[0] > PATIENCE:
                break  # a later number with the other mark is an error, so nothing is misread
        if unclear is None:
            return "."

        row, cell = unclear
        separator, pointed = self.sheet.reading.separator, "." in cell
        # Between commas or in JSON, "1,5" in another column is as likely a list as a number.
        if len(elsewhere) == 1 and not (pointed and separator in ("", ",") and "," in elsewhere):
            return elsewhere.pop()
        if pointed and separator != ";" and elsewhere != {","}:
            return "."
        raise InputError(
            f"{self.sheet.where(row, self.column)}: {cell} could be {cell.replace(',', '.')} or "
            f"{re.sub('[.,]', '', cell)}. Say which mark is the decimal one, with "
            "--decimal point or --decimal comma."
        )


def as_number(text: str) -> float | None:
    """A number as a program writes it, or None."""
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        return None


def floats(cells: Sequence[str]) -> list[float]:
    """As `float` reads them. msgspec is 5 times as fast, but takes only JSON's spellings."""
    import msgspec

    with suppress(msgspec.ValidationError):
        return msgspec.convert(cells, list[float], strict=False)
    return list(map(float, cells))


def parse(cell: str, mark: str) -> float | None:
    """One number with this decimal mark, or None. It may have thousands, a currency or a % sign."""
    if isinstance(cell, Numeric):
        mark = "."
    digits = _bare(cell)
    if len(digits) > 400 or not GROUPED[mark].fullmatch(digits):
        return None
    exact = Decimal(re.sub(f"[{OTHER[mark]} '’]", "", digits).replace(mark, "."))
    number = float(exact.scaleb(-2) if "%" in cell else exact)
    return number if math.isfinite(number) else None


def why_missing(text: str) -> str:
    """Why a tidied cell holds no value, or nothing if it does hold one."""
    if text.lower() in MISSING:
        return f"the value is missing{f' ({text})' if text else ''}. Fill it in, or delete the row"
    if SPREADSHEET_ERROR.fullmatch(text):
        return f"{text[:40]!r} is a formula that failed. Mend it, or delete the row"
    return ""


def _bare(cell: str) -> str:
    """A number without its currency or % sign. -$5, $-5, ($5) and -5 € are all minus five."""
    text = tidy(cell).replace("−", "-")
    if not re.search(CURRENCY, text):
        return text.removesuffix("%").rstrip()
    if owed := re.fullmatch(r"([^(]{0,2})\(([^-+()]+)\)(.{0,2})", text):
        text = f"-{''.join(owed.groups())}"
    return re.sub(rf"^([-+]?) ?{CURRENCY} ?| ?{CURRENCY}$", r"\1", text, count=1)


def _sure_mark(cell: str) -> str:
    """The decimal mark, if this cell is a number under one of the two only."""
    if "." not in cell and "," not in cell:
        return ""
    marks = [mark for mark in OTHER if parse(cell, mark) is not None]
    return marks[0] if len(marks) == 1 else ""


def _with_points(cells: Sequence[str], written: str, mark: str) -> Sequence[str]:
    """The cells as `float` reads them. Thousands are dropped only where all are well grouped."""
    if OTHER[mark] in written:
        if not all(map(GROUPED[mark].fullmatch, cells)):
            raise ValueError
        cells = [cell.replace(OTHER[mark], "") for cell in cells]
    return cells if mark == "." else [cell.replace(",", ".") for cell in cells]
