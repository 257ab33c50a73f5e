"""Excel workbooks, read as the values that they store."""

import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from decimal import Decimal
from itertools import repeat
from pathlib import Path
from typing import Any

from metricbook.metrics.inputs import InputError

from .records import Blocks, Progress, as_text, in_blocks

MOST_XLSX_BYTES = 500 * 2**20  # unpacked
SMALL_XLSX_BYTES = 2**20
DAMAGE = (SyntaxError, ValueError, LookupError, EOFError, zipfile.BadZipFile, zlib.error)
MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')


def worksheets(path: Path) -> list[str]:
    """The names of those that are not hidden."""
    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
    except zipfile.BadZipFile:
        raise _damaged(path) from None
    if unpacked > MOST_XLSX_BYTES:
        raise InputError(f"{path} unpacks to over {MOST_XLSX_BYTES >> 20} MB. Save it as CSV.")
    with path.open("rb") as file:
        sheets = _workbook(path, file, formulas=False).worksheets
        return [sheet.title for sheet in sheets if sheet.sheet_state == "visible"]


def worksheet(path: Path, name: str, progress: Progress | None) -> Blocks:
    """Stored values. In a small file, a formula that was never calculated reads as its text."""
    with path.open("rb") as file, path.open("rb") as again:
        sheet = _workbook(path, file, formulas=False)[name]
        small = path.stat().st_size <= SMALL_XLSX_BYTES
        formulas = _rows(_workbook(path, again, formulas=True)[name]) if small else repeat(())
        try:
            yield from in_blocks(_records(sheet, formulas, progress))
        except DAMAGE:
            raise _damaged(path) from None


def _records(sheet: Any, formulas: Iterator[Any], progress: Progress | None) -> Iterator[list[str]]:
    """A cell that is merged over several rows counts in each of them."""
    height, merges = sheet.max_row, _merges(sheet)
    carried: dict[int, tuple[int, str]] = {}  # for a column: down to which row, and what
    for number, (cells, written) in enumerate(zip(_rows(sheet), formulas, strict=False), 1):
        if progress and height and number % 1000 == 0:
            progress(min(number / height, 1))
        record = list(map(_cell, cells, written or cells))
        for column, (last, text) in carried.items():
            if number <= last:
                record += [""] * (column + 1 - len(record))
                record[column] = text
        for column, last in merges.get(number, ()):
            carried[column] = last, record[column] if column < len(record) else ""
        yield record


def _merges(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """For a row, the column and last row of each merged cell that runs down from it.

    openpyxl gives these only if it loads the whole sheet, so they are taken from its XML.
    """
    from openpyxl.utils import column_index_from_string

    found, tail = set(), b""
    with sheet._get_source() as source:
        while chunk := source.read(2**20):
            found.update(MERGE.findall(tail + chunk))
            tail = chunk[-64:]
    merges: dict[int, list[tuple[int, int]]] = {}
    for letters, first, last in found:
        if first != last:
            column = column_index_from_string(letters.decode()) - 1
            merges.setdefault(int(first), []).append((column, int(last)))
    return merges


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs state them wrongly, which would hide rows
    yield from sheet.iter_rows()


def _cell(cell: Any, written: Any) -> str:
    """A cell as text, with the leading zeros or the % sign that its format shows."""
    if cell.value is None:  # of type str if it is a formula whose result is ""
        formula = getattr(written.value, "text", written.value)
        return "" if cell.data_type == "str" else as_text(formula)
    text = as_text(cell.value)
    if text.isdigit() and re.fullmatch("0+", cell.number_format or ""):
        return text.zfill(len(cell.number_format))
    if cell.data_type == "n" and re.fullmatch("[0#.,]+%", cell.number_format or ""):
        return f"{Decimal(text).scaleb(2):f}%"
    return text


def _workbook(path: Path, file: Any, formulas: bool) -> Any:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            return openpyxl.load_workbook(file, read_only=True, data_only=not formulas)
    except Exception:  # it raises whatever its XML and zip readers do
        raise InputError(
            f"{path} is zipped, but is not a readable xlsx file. Save it as xlsx or CSV."
        ) from None


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is a damaged xlsx file. Save it again.")
