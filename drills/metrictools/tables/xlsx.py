"""Excel workbooks, read by openpyxl, which gives each cell's format and error with its value."""

import gzip
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from itertools import repeat
from pathlib import Path
from typing import Any

from metricbook import InputError

from .records import Blocks, Progress, as_text, in_blocks
from .textfile import unpacked

MOST_XLSX_BYTES = 500 * 2**20  # unpacked
SMALL_XLSX_BYTES = 2**20


def worksheets(path: Path) -> list[str]:
    """The names of those that are not hidden."""
    with _opened(path) as book:
        return [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]


def worksheet(path: Path, name: str, progress: Progress | None) -> Blocks:
    """Stored values. In a small file, a formula that was never calculated reads as its text."""
    with _opened(path) as book:
        formulas = _formulas(path, name) if path.stat().st_size <= SMALL_XLSX_BYTES else repeat(())
        yield from in_blocks(_records(book[name], formulas, progress))


def _formulas(path: Path, name: str) -> Iterator[Any]:
    with _opened(path, formulas=True) as book:
        book[name].reset_dimensions()
        yield from book[name].values


def _records(sheet: Any, formulas: Iterator[Any], progress: Progress | None) -> Iterator[list[str]]:
    """A cell that is merged over several rows counts in each of them."""
    from openpyxl.utils import range_boundaries

    with sheet._get_source() as xml:  # openpyxl has these only if it loads every cell at once
        merged = re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml.read())
    merges: dict[int | None, list[Any]] = {}  # by their top row
    for left, top, _, bottom in map(range_boundaries, map(bytes.decode, merged)):
        merges.setdefault(top, []).append((left, bottom))
    carried: dict[int, tuple[int, str]] = {}  # for a column: down to which row, and what
    height = sheet.max_row
    sheet.reset_dimensions()  # some programs state them wrongly, which would hide rows
    for number, (cells, written) in enumerate(zip(sheet.rows, formulas, strict=False), 1):
        if progress and height and number % 1000 == 0:
            progress(min(number / height, 1))
        record = list(map(_cell, cells, written or repeat(None)))
        for column, (bottom, text) in carried.items():
            if number <= bottom:
                record += [""] * (column - len(record))
                record[column - 1] = text
        for column, bottom in merges.get(number, ()):
            carried[column] = bottom, record[column - 1] if column <= len(record) else ""
        yield record


def _cell(cell: Any, formula: Any) -> str:
    """A cell as text, with the leading zeros or the % sign that its format shows."""
    if cell.value is None:  # of type str if it is a formula whose result is ""
        return "" if cell.data_type == "str" else as_text(getattr(formula, "text", formula))
    text = as_text(cell.value)
    if text.isdigit() and re.fullmatch("0+", cell.number_format or ""):
        return text.zfill(len(cell.number_format))
    if cell.data_type == "n" and re.fullmatch("[0#.,]+%", cell.number_format or ""):
        return f"{Decimal(text).scaleb(2):f}%"
    return text


@contextmanager
def _opened(path: Path, formulas: bool = False) -> Iterator[Any]:
    import openpyxl

    try:
        with unpacked(path) as raw:
            # A zip is read out of order, which is slow through gzip.
            file = io.BytesIO(raw.read(MOST_XLSX_BYTES)) if isinstance(raw, gzip.GzipFile) else raw
            if raw.tell() == MOST_XLSX_BYTES or (
                sum(entry.file_size for entry in zipfile.ZipFile(file).filelist) > MOST_XLSX_BYTES
            ):
                limit = MOST_XLSX_BYTES >> 20
                raise InputError(f"{path} unpacks to over {limit} MB. Save it as CSV.")
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(file, read_only=True, data_only=not formulas)
            yield book
    except InputError:
        raise
    except Exception:  # openpyxl raises whatever its XML and zip readers do
        raise InputError(
            f"{path} is zipped, but is damaged or is not xlsx. Save it again as xlsx or CSV."
        ) from None
