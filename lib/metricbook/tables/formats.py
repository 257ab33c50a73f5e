"""A file's records, as lists of text. Record n is what a spreadsheet would show in row n."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections.abc import Callable, Generator, Iterator
from datetime import datetime, time
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from ..metrics.inputs import InputError
from .textfile import encoding_of, first_bytes

MOST_XLSX_BYTES = 500 * 2**20  # unpacked
SMALL_XLSX_BYTES = 2**20
JSON_SAMPLE = 1000  # lines that are searched for keys

Records = Generator[list[str], None, None]
Progress = Callable[[float], None]  # told what share of the file has been read


class Reading(NamedTuple):
    """One way to read a file: with one separator, say, or from one worksheet."""

    records: Callable[[Progress | None], Records]
    separator: str = ""
    worksheet: str = ""
    encoding: str = ""
    first_row: int = 1


def readings(path: Path, most_bytes: int) -> list[Reading]:
    """The ways in which this file might be meant, going by what is in it rather than its name."""
    start = first_bytes(path, most_bytes)
    if start.startswith(b"PK\x03\x04"):
        return [Reading(partial(_xlsx, path, name), worksheet=name) for name in _worksheets(path)]
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path} is an old .xls file, or has a password. Save it as xlsx or CSV.")
    if start.startswith((b"\x1f\x8b", b"PAR1", b"%PDF")):
        raise InputError(f"{path} is compressed, Parquet or PDF. Save it as CSV or xlsx.")

    encoding = encoding_of(path, most_bytes)
    text = start.decode(encoding, "ignore").lstrip()
    if re.match(r"\[\s*\{", text):
        raise InputError(f"{path} is one JSON array. Save it as JSON Lines: one object a line.")
    if re.match(r'\{\s*["}]', text) or path.suffix.lower() in (".jsonl", ".ndjson"):
        return [Reading(partial(_json_lines, path, encoding), encoding=encoding, first_row=0)]
    stated = re.match(r'"?sep=(.)"?\s', text)
    return [
        Reading(partial(_delimited, path, encoding, separator), separator, encoding=encoding)
        for separator in (stated[1] if stated else ",;\t|")
    ]


def _blocks(
    path: Path, encoding: str, progress: Progress | None
) -> Generator[list[str], None, None]:
    """The file's lines, many at a time."""
    size = path.stat().st_size
    with path.open("rb") as raw, io.TextIOWrapper(raw, encoding, newline="") as file:
        while lines := file.readlines(2**18):
            done = raw.tell()
            if done >= size:  # old programs end a file with Ctrl-Z, or pad it with zeros
                lines[-1] = lines[-1].rstrip("\x1a\0")
            if progress:
                progress(done / size)
            yield lines


def _delimited(path: Path, encoding: str, separator: str, progress: Progress | None) -> Records:
    blocks = _blocks(path, encoding, progress)
    parse = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    read = 0  # lines
    try:
        for lines in blocks:
            # Without quotation marks each line is a record, and none needs a look of its own.
            if '"' not in "".join(lines) and max(map(len, lines)) < csv.field_size_limit():
                yield from parse(lines)
                read += len(lines)
                continue
            reader, before = parse(chain(lines, chain.from_iterable(blocks))), read
            for record in reader:
                # The csv module lets an open quote swallow the rows below it.
                if before + reader.line_num - read > 1 and _swallows_rows(record, separator):
                    raise csv.Error("a quotation mark is opened and not closed")
                read = before + reader.line_num
                yield record
    except csv.Error as error:
        raise InputError(f"{path}, line {read + 1}: {error}. Check its quotation marks.") from None
    finally:
        blocks.close()


def _swallows_rows(record: list[str], separator: str) -> bool:
    last = record[-1]
    return last.endswith(("\n", "\r")) and separator in last


def _json_lines(path: Path, encoding: str, progress: Progress | None) -> Records:
    """The keys as a header, numbered 0 so that each object's row number is its line number."""
    objects = partial(_json_objects, path, encoding)
    keys = list(dict.fromkeys(key for found in islice(objects(None), JSON_SAMPLE) for key in found))
    yield keys
    for found in objects(progress):
        yield [_text(found.get(key)) for key in keys]


def _json_objects(path: Path, encoding: str, progress: Progress | None) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(chain.from_iterable(_blocks(path, encoding, progress)), 1):
        try:
            found = json.loads(line) if line.strip() else {}
        except (ValueError, RecursionError):
            found = None
        if not isinstance(found, dict):
            raise InputError(f"{path}, line {number}: this is not one whole JSON object.")
        yield found


def _worksheets(path: Path) -> list[str]:
    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
    except zipfile.BadZipFile:
        raise InputError(f"{path} is a damaged xlsx file. Save it again.") from None
    if unpacked > MOST_XLSX_BYTES:
        raise InputError(f"{path} unpacks to over {MOST_XLSX_BYTES >> 20} MB. Save it as CSV.")
    with path.open("rb") as file:
        sheets = _workbook(path, file, formulas=False).worksheets
        return [sheet.title for sheet in sheets if sheet.sheet_state == "visible"]


def _workbook(path: Path, file: Any, formulas: bool) -> Any:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            return openpyxl.load_workbook(file, read_only=True, data_only=not formulas)
    except Exception:  # it raises whatever its XML and zip readers do
        raise InputError(f"{path} is not a readable xlsx file. Save it as xlsx or CSV.") from None


def _xlsx(path: Path, name: str, progress: Progress | None) -> Records:
    """Stored values. In a small file, a formula that was never calculated reads as its text."""
    with path.open("rb") as file, path.open("rb") as again:
        sheets = [_workbook(path, file, formulas=False)[name]]
        if path.stat().st_size <= SMALL_XLSX_BYTES:
            sheets.append(_workbook(path, again, formulas=True)[name])
        height = sheets[0].max_row
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs state them wrongly, which would hide rows
        try:
            for number, versions in enumerate(zip(*(s.iter_rows() for s in sheets), strict=True)):
                if progress and height and number % 5000 == 0:
                    progress(min(number / height, 1))
                yield [_cell(cells[0]) or _cell(cells[-1]) for cells in zip(*versions, strict=True)]
        except (SyntaxError, ValueError, LookupError, zipfile.BadZipFile):
            raise InputError(f"{path} is a damaged xlsx file. Save it again.") from None


def _cell(cell: Any) -> str:
    """A cell as text, with the leading zeros that a format such as 00000 shows."""
    text = _text(cell.value)
    if text.isdigit() and re.fullmatch("0+", cell.number_format or ""):
        return text.zfill(len(cell.number_format))
    return text


def _text(value: object) -> str:
    """A typed value as text. A date is ISO, as in 2026-02-03."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)
