"""CSV and its kin, read by the csv module. Plain stretches are split at once, 4 times as fast."""

import csv
import re
from collections.abc import Iterator

from metricbook import InputError

from .records import MOST_COLUMNS, Blocks, Grid, Progress
from .textfile import LONGEST_LINE, LimitError, TextFile, lines_of

LONGEST_CELL = 2**24  # characters


class Spanning(list[list[str]]):
    """A block in which some cell spans lines. No other needs a search for swallowed rows."""


def delimited(file: TextFile, separator: str, progress: Progress | None) -> Blocks:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    before = 0  # lines
    for text in (texts := file.stretches(progress)):
        if len(text) < 2**18 and (grid := _grid(text, separator)):
            before += len(grid)
            yield grid
            continue
        lines, records, read = lines_of(text), [], 0
        reader = csv.reader(_topped_up(lines, texts), delimiter=separator, skipinitialspace=True)
        try:
            for record in reader:
                if len(record) > MOST_COLUMNS:
                    raise csv.Error("too wide")
                if reader.line_num > read + 1:
                    _check_quotes(lines[read : reader.line_num], separator)
                records.append(record)
                if (read := reader.line_num) == len(lines):
                    break
        except csv.Error as error:
            yield records  # the header may be among them
            if "too wide" in str(error):
                raise LimitError(
                    f"{file.path}, line {before + read + 1}: a row has over {MOST_COLUMNS:,} cells "
                    f"or {LONGEST_LINE:,} characters, the limit."
                ) from None
            if "field limit" in str(error):
                raise InputError(
                    f"{file.path}, line {before + read + 1}: a cell has over {LONGEST_CELL:,} "
                    "characters, the limit. Shorten it, or save the table as JSON Lines."
                    + " If it should end on that line, look for a stray quotation mark there."
                    * (reader.line_num > read + 1)
                ) from None
            raise InputError(
                f"{file.path}, line {before + read + 1}: a quotation mark is opened and not "
                'closed. Close it, or if it is part of a value, write it as in "a ""quoted"" word".'
            ) from None
        before += read
        yield Spanning(records) if len(records) < read else records


def _grid(text: str, separator: str) -> Grid | None:
    """The records, if each is one line, all are as wide, and any quotation marks say nothing."""
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    if "\r" in text or not text.endswith("\n"):
        return None
    if '"' in text:
        pieces = text.split('"')
        quoted = "".join(pieces[1::2])
        opening = text.startswith('"') + text.count('\n"') + text.count(f'{separator}"')
        if separator in quoted or "\n" in quoted or 2 * opening + 1 != len(pieces):
            return None
        text = "".join(pieces)
    width = text.count(separator, 0, text.index("\n")) + 1
    height = text.count("\n")
    if width > MOST_COLUMNS:
        return None
    cells = text.replace("\n", f"{separator}\n{separator}").split(separator)
    cells.pop()
    if len(cells) != height * (width + 1) or cells[width :: width + 1].count("\n") != height:
        return None
    return Grid(cells, width)


def _topped_up(lines: list[str], texts: Iterator[str]) -> Iterator[str]:
    """These lines, and if a quoted value runs on past them, more, which are added to the list."""
    yield from lines
    taken = 0
    for text in texts:
        if (taken := taken + len(text)) > LONGEST_LINE:
            raise csv.Error("too wide")
        more = lines_of(text)
        lines += more
        yield from more


def _check_quotes(lines: list[str], separator: str) -> None:
    """The csv module lets a stray quotation mark swallow the rows below it, up to the next."""
    # Strictness refuses text just after a closing mark, but spaces there do no harm.
    tight = (re.sub(f'" +(?=[{re.escape(separator)}\r\n]|$)', '"', line) for line in lines)
    next(csv.reader(tight, delimiter=separator, skipinitialspace=True, strict=True))


def swallows_rows(record: list[str], column: int, separator: str, width: int, padded: bool) -> bool:
    """Whether a cell's lines would be rows of a table this wide, but for two quotation marks.

    Prose has a space or the line's end after a comma. A row does not, unless the table is `padded`.
    """
    rows = [line.rstrip("\r\n").split(separator) for line in lines_of(record[column] + " ")]
    rows[-1][-1] = rows[-1][-1][:-1]  # the space kept a last line that is empty
    first, last = record[:column] + rows[0], rows[-1] + record[column + 1 :]

    def is_prose(row: list[str]) -> bool:
        numbered = row is not first and row[0].isdigit() and first[0].isdigit()
        return not (padded or numbered) and any(cell[:1] == " " for cell in row[1:])

    def is_whole(row: list[str]) -> bool:
        bare = len(row) == 2 and not row[1] and row is not last and all(record)
        return len(row) in (width, max(width, len(record))) and not (bare or is_prose(row))

    between = [row for row in rows[1:-1] if any(row)]
    indented = width > 1 and any(row[0][:1].isspace() for row in between)  # as a program is
    if is_whole(first) and is_whole(last) and not indented:
        return width > 1 or len(record[column].strip().splitlines()) > 1
    alike = [
        row
        for row in between
        if is_whole(row) or (max(1, width / 2) < len(row) < width and row[1] and not is_prose(row))
    ]
    ends = is_whole(first) + is_whole(last)
    return bool(alike) and 3 * (len(alike) + ends) > 2 * (len(between) + 2)
