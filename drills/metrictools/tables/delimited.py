"""CSV and its kin. NumPy reads the long, regular stretches, and the csv module reads the rest."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress

from metricbook import InputError

from .records import MOST_COLUMNS, Blocks, Grid
from .textfile import LONGEST_LINE, LimitError, TextFile, lines_of

LONGEST_CELL = 2**24  # characters
FOR_NUMPY = range(2**16, 2**18)  # characters in a stretch: not a short file, and no huge line


class MultilineBlock(list[list[str]]):
    """A block in which some cell spans lines. No other needs a search for swallowed rows."""


def delimited(file: TextFile, separator: str) -> Blocks:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    before = 0  # lines
    used: set[int] = set()
    for text in (texts := file.stretches()):
        if grid := _grid(text, separator, used):
            before += len(grid)
            yield grid
            continue
        lines, records, read = lines_of(text), [], 0
        reader = csv.reader(_topped_up(lines, texts), delimiter=separator, skipinitialspace=True)
        try:
            for record in reader:
                if len(record) > MOST_COLUMNS:
                    raise csv.Error("row limit")
                if reader.line_num > read + 1:
                    _check_quotes(lines[read : reader.line_num], separator)
                records.append(record)
                if (read := reader.line_num) == len(lines):
                    break
        except csv.Error as error:
            yield records  # the header may be among them
            raise _explained(error, f"{file.path}, line {before + read + 1}") from None
        before += read
        yield MultilineBlock(records) if len(records) < read else records


def _grid(text: str, separator: str, used: set[int]) -> Grid | None:
    """The records, if each is one line and all are as wide."""
    spaced = '"' in text and ' "' in text  # NumPy allows no space before a quoted value
    if len(text) in FOR_NUMPY and not spaced:
        lines = text.removesuffix("\n").split("\n")
        with suppress(ValueError, csv.Error):
            if 0 < (width := len(next(csv.reader(lines, delimiter=separator)))) < len(lines):
                return Grid(lines, separator, width, used)
    return None


def _topped_up(lines: list[str], texts: Iterator[str]) -> Iterator[str]:
    """These lines, and if a quoted value runs on past them, more, which are added to the list."""
    yield from lines
    taken = 0
    for text in texts:
        if (taken := taken + len(text)) > LONGEST_LINE:
            raise csv.Error("row limit")
        lines += (more := lines_of(text))
        yield from more


def _check_quotes(lines: list[str], separator: str) -> None:
    """The csv module lets a stray quotation mark swallow the rows below it, up to the next."""
    # Strictness refuses text just after a closing mark, but spaces there do no harm.
    tight = (re.sub(f'" +(?=[{re.escape(separator)}\r\n]|$)', '"', line) for line in lines)
    next(csv.reader(tight, delimiter=separator, skipinitialspace=True, strict=True))


def _explained(error: csv.Error, where: str) -> InputError:
    if "row limit" in str(error):
        return LimitError(
            f"{where}: a row has over {MOST_COLUMNS:,} cells or {LONGEST_LINE:,} characters, "
            "the limit."
        )
    if "field limit" in str(error):
        return InputError(
            f"{where}: a cell has over {LONGEST_CELL:,} characters, the limit. Look there for a "
            "stray quotation mark, or save the table as JSON Lines."
        )
    return InputError(
        f"{where}: a quotation mark is opened and not closed. Close it, or if it is part of a "
        'value, write it as in "a ""quoted"" word".'
    )


def swallows_rows(record: list[str], column: int, separator: str, width: int, padded: bool) -> bool:
    """Whether a cell's first and last lines, or most of its lines, are as wide as the table.

    A comma of prose does not count: one before a space, unless the table is `padded` like that,
    or one that ends a line, as in "Dear Sir,". A program is told by its indented lines.
    """

    def is_row(line: str) -> bool:
        if not (padded or line.partition(separator)[0].isdigit()):
            line = line.replace(f"{separator} ", " ")
        if width == 2 and all(record):
            line = line.rstrip("\r\n").removesuffix(separator)
        return line.count(separator) + 1 in (width, max(width, len(record)))

    written = f'{separator * column}"{record[column]}"{separator * (len(record) - column - 1)}'
    # The x stands for the rest of the last row, so that its separators do not end the line.
    rows = [is_row(line) for line in lines_of(written + "x") if line.strip()]
    return (rows[0] and rows[-1] and "\n " not in written) or 3 * sum(rows) > 2 * len(rows)
