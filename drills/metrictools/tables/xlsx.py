"""Excel workbooks, read by openpyxl, which gives each cell's format and error with its value."""

import gzip
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

from metricbook import InputError

from ..progress import advance_to
from .records import Blocks, TextWithValue, Uncalculated, as_text, in_blocks
from .textfile import MOST_PACKING, too_packed, unpacked

MOST_XLSX_BYTES = 500 * 2**20  # unpacked
SMALL_XLSX_BYTES = 2**22  # unpacked; up to this, any packing will do


def worksheets(path: Path) -> list[str]:
    """The names of those that are not hidden."""
    with _opened(path) as book:
        return [sheet.title for sheet in book.wb.worksheets if sheet.sheet_state == "visible"]


def worksheet(path: Path, name: str) -> Blocks:
    return in_blocks(_records(path, name))


def _records(path: Path, name: str) -> Iterator[list[str]]:
    """A cell that is merged over several rows counts in each of them."""
    with _opened(path) as book:
        sheet, merges = book.wb[name], _merges(book, name)
        # A program that cannot calculate stores 0 for a formula, and asks for this.
        stale = b'fullCalcOnLoad="1"' in book.archive.read(book.parser.workbook_part_name)
        results = enumerate(_results(path, name), 1)  # not opened until a formula is met
        carried: dict[int, tuple[int, str]] = {}  # for a column: down to which row, and what
        height = sheet.max_row
        sheet.reset_dimensions()  # some programs state them wrongly, which would hide rows
        for number, cells in enumerate(sheet.rows, 1):
            if height and number % 1000 == 0:
                advance_to(min(number / height, 1))
            if any(cell.data_type == "f" for cell in cells):
                stored = next(row for at, row in results if at == number)
                record = [_formula(*pair, stale) for pair in zip(cells, stored, strict=True)]
            else:
                record = list(map(_cell, cells))
            for column, (bottom, text) in carried.items():
                if number <= bottom:
                    record += [""] * (column - len(record))
                    record[column - 1] = text
            for column, bottom in merges.get(number, ()):
                carried[column] = bottom, record[column - 1] if column <= len(record) else ""
            yield record


def _results(path: Path, name: str) -> Iterator[Any]:
    """The same rows, with what is stored for each formula."""
    with _opened(path, data_only=True) as book:
        book.wb[name].reset_dimensions()
        yield from book.wb[name].rows


def _merges(book: Any, name: str) -> dict[int | None, list[Any]]:
    """The column and last row of each merged cell, by its first row.

    openpyxl has these only if it holds every cell in memory.
    """
    from openpyxl.utils import range_boundaries

    part = next(link.target for sheet, link in book.parser.find_sheets() if sheet.name == name)
    merges: dict[int | None, list[Any]] = {}
    for cells in re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', book.archive.read(part)):
        left, top, _, bottom = range_boundaries(cells.decode())
        merges.setdefault(top, []).append((left, bottom))
    return merges


def _formula(written: Any, stored: Any, stale: bool) -> str:
    absent = stored.value is None and stored.data_type != "str"  # which is a result of ""
    if written.data_type == "f" and (absent or (stale and stored.value == 0)):
        return Uncalculated(getattr(written.value, "text", written.value))
    return _cell(stored)


def _cell(cell: Any) -> str:
    """A cell as text, with the leading zeros or the % sign that its format shows."""
    text = as_text(cell.value)
    if cell.data_type == "e":  # such as #DIV/0!, which is no text to be scored
        return TextWithValue.of(None, text)
    if text.isdigit() and re.fullmatch("0+", cell.number_format or ""):
        return text.zfill(len(cell.number_format))
    if text and cell.data_type == "n" and re.fullmatch("[0#.,]+%", cell.number_format or ""):
        return f"{Decimal(text).scaleb(2):f}%"
    return text


@contextmanager
def _opened(path: Path, data_only: bool = False) -> Iterator[Any]:
    """openpyxl's reader, which has the workbook as `wb` and its zip file as `archive`."""
    from openpyxl.reader.excel import ExcelReader

    most = min(MOST_XLSX_BYTES, max(SMALL_XLSX_BYTES, MOST_PACKING * path.stat().st_size))
    try:
        with unpacked(path) as raw:
            # A zip is read out of order, which is slow through gzip.
            file = io.BytesIO(raw.read(most)) if isinstance(raw, gzip.GzipFile) else raw
            if raw.tell() == most or (
                sum(entry.file_size for entry in zipfile.ZipFile(file).filelist) > most
            ):
                raise too_packed(path, MOST_XLSX_BYTES)
            book = ExcelReader(file, read_only=True, data_only=data_only)
            with warnings.catch_warnings(action="ignore"):
                book.read()
            yield book
    except InputError:
        raise
    except Exception:  # openpyxl raises whatever its XML and zip readers do
        raise InputError(
            f"{path} is zipped, but is damaged or is not xlsx. Save it again as xlsx or CSV."
        ) from None
