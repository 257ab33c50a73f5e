"""CSV and its kin, read by the csv module. Plain stretches are split at once, 4 times as fast."""

import csv
import re
from collections.abc import Iterator

from metricbook import InputError

from .records import Blocks, Grid, Progress
from .textfile import TextFile, lines_of

LONGEST_CELL = 2**24  # characters


def delimited(file: TextFile, separator: str, progress: Progress | None) -> Blocks:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    before = 0  # lines
    for text in (texts := file.stretches(progress)):
        if grid := _grid(text, separator):
            before += len(grid)
            yield grid
            continue
        lines, records, read = lines_of(text), [], 0
        reader = csv.reader(_topped_up(lines, texts), delimiter=separator, skipinitialspace=True)
        try:
            for record in reader:
                if reader.line_num > read + 1:
                    _check_quotes(record, lines[read : reader.line_num], separator)
                records.append(record)
                if (read := reader.line_num) == len(lines):
                    break
        except csv.Error:
            yield records  # the header may be among them
            raise InputError(
                f"{file.path}, line {before + read + 1}: a quotation mark is opened and not "
                'closed. Close it, or if it is part of a value, write it as in "a ""quoted"" word".'
            ) from None
        before += read
        yield records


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
    cells = text.replace("\n", f"{separator}\n{separator}").split(separator)
    cells.pop()
    if len(cells) != height * (width + 1) or cells[width :: width + 1].count("\n") != height:
        return None
    return Grid(cells, width)


def _topped_up(lines: list[str], texts: Iterator[str]) -> Iterator[str]:
    """These lines, and if a quoted value runs on past them, more, which are added to the list."""
    yield from lines
    for more in map(lines_of, texts):
        lines += more
        yield from more


def _check_quotes(record: list[str], lines: list[str], separator: str) -> None:
    """The csv module lets a stray quotation mark swallow the rows below it, up to the next."""
    # Strictness refuses text just after a closing mark, but spaces there do no harm.
    tight = (re.sub(f'" +(?=[{re.escape(separator)}\r\n]|$)', '"', line) for line in lines)
    next(csv.reader(tight, delimiter=separator, skipinitialspace=True, strict=True))
    # Prose has commas, but seldom just a row's worth of tabs on each of its lines.
    if separator == "\t" and {line.count("\t") + 1 for line in lines} == {len(record)} != {1}:
        raise csv.Error
