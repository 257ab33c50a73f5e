"""Writing tables that a spreadsheet neither runs as formulas nor turns into dates."""

import csv
import io
import re
from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from metrictools.tables import Sheet
from metrictools.tables.textfile import unpacked

Cell = str | int | float | None

# After a semicolon too, which starts a new cell in much of Europe.
FORMULA = re.compile(r"(^|;)(?=\s*[=+\-@])")
TEXT = "@"
WIDEST = 40  # characters


def guarded(text: str) -> str:
    """With a ' before whatever a spreadsheet would run as a formula."""
    return FORMULA.sub(r"\1'", text)


def as_csv(rows: Sequence[Sequence[Cell]]) -> bytes:
    """With a BOM, without which Excel garbles accents."""
    csv.writer(file := io.StringIO()).writerows(
        [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return file.getvalue().encode("utf-8-sig")


def edited(sheet: Sheet, column: int, cells: dict[int, str]) -> bytes:
    """A CSV file with these cells put in one column, by row. Every other byte stays as it was."""
    separator, encoding = sheet.reading.separator, sheet.reading.encoding
    bare = rf"[^{separator}\r\n]*"
    field = rf'((?:[\ufeff ]*"[^"]*(?:""[^"]*)*")?{bare})([{separator}]|\r\n?|\n|\Z)'
    lines: list[str] = []
    record: list[str] = []
    with unpacked(sheet.path) as file:
        content = file.read().decode(encoding)
    for text, end in re.findall(field, content):
        record.append(text)
        if end != separator:
            if (cell := cells.get(len(lines) + 1)) is not None:
                quoted = '"' + cell.replace('"', '""') + '"'
                record += [""] * (column + 1 - len(record))
                record[column] = cell if re.fullmatch(r"[\w. ]*", cell) else quoted
            lines.append(separator.join(record) + end)
            record = []
    return "".join(lines).encode(encoding, "replace")


def as_xlsx(rows: Sequence[Sequence[Cell]], title: str) -> bytes:
    """All but numbers is formatted as text, and so are the rows that someone may add."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "D2"
    for column, values in enumerate(zip(*rows, strict=True), 1):
        whole = sheet.column_dimensions[get_column_letter(column)]
        whole.width = min(WIDEST, max(8, *(len(str(value or "")) for value in values)) + 2)
        whole.number_format = TEXT
        for row, value in enumerate(values, 1):
            cell = sheet.cell(row, column, None if value == "" else value)
            if isinstance(value, str):
                cell.number_format = TEXT
                if value:
                    cell.data_type = "s"  # or openpyxl takes =1+1 for a formula
        sheet.cell(1, column).font = Font(bold=True)
    book.save(file := io.BytesIO())
    return file.getvalue()
