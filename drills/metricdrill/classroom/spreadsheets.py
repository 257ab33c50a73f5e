"""Writing tables that a spreadsheet neither runs as formulas nor turns into dates."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path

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
    return FORMULA.sub(r"\1'", text)


def unguarded(text: str) -> str:
    """Text without what keeps it text in a spreadsheet: '007 and ="007" are both 007."""
    text = re.sub(r'^="(.*)"$', r"\1", text)
    return re.sub(r"^'+|(?<=;)'+(?=\s*[=+\-@])", "", text)


def write_csv(path: Path, rows: Sequence[Sequence[Cell]]) -> None:
    """With a BOM, without which Excel garbles accents."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(
            [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
        )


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


def write_xlsx(path: Path, rows: Sequence[Sequence[Cell]]) -> None:
    """All but numbers is formatted as text, and so are the rows that someone may add."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = path.stem, "D2"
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
    book.save(path)
