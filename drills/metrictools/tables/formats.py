"""What kind of table a file holds, going by what is in it rather than by its name."""

import re
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from metricbook.metrics.inputs import InputError

from .delimited import delimited
from .jsonlines import json_lines
from .records import Blocks, Progress
from .textfile import encoding_of, first_bytes, has_more_lines
from .xlsx import worksheet, worksheets

MOST_ROWS = 20_000_000

NOT_READ = {
    b"\xd0\xcf\x11\xe0": "is an old .xls file, or has a password. Save it as xlsx or CSV",
    b"\x1f\x8b": "is compressed with gzip. Unpack it first",
    b"PAR1": "is a Parquet file. Save it as CSV or JSON Lines",
    b"%PDF": "is a PDF. Save the table as CSV or xlsx",
}


class Reading(NamedTuple):
    """One way to read a file: with one separator, say, or from one worksheet."""

    blocks: Callable[[Progress | None], Blocks]
    separator: str = ""
    worksheet: str = ""
    encoding: str = ""
    first_row: int = 1

    def records(self) -> Generator[tuple[int, list[str]], None, None]:
        """Every record as it stands, the header and any title included, with its row's number."""
        with closing(self.blocks(None)) as blocks:
            yield from enumerate(chain.from_iterable(blocks), self.first_row)


def readings(path: Path, most_bytes: int) -> list[Reading]:
    """The ways in which this file might be meant."""
    start = first_bytes(path, most_bytes)
    if start.startswith(b"PK\x03\x04"):
        names = worksheets(path)
        return [Reading(partial(worksheet, path, name), worksheet=name) for name in names]
    for magic, problem in NOT_READ.items():
        if start.startswith(magic):
            raise InputError(f"{path} {problem}.")
    if has_more_lines(path, MOST_ROWS):
        raise too_many_rows(path)

    encoding = encoding_of(path, most_bytes)
    text = start.decode(encoding, "ignore").lstrip()
    if re.match(r"\[\s*\{", text):
        raise InputError(f"{path} is one JSON array. Save it as JSON Lines: one object a line.")
    if re.match(r'\{\s*["}]', text) or path.suffix.lower() in (".jsonl", ".ndjson"):
        # Its keys are row 0, so that each object's row number is its line number.
        return [Reading(partial(json_lines, path, encoding), encoding=encoding, first_row=0)]
    stated = re.match(r'"?sep=([^"\r\n])"?\s', text)
    return [
        Reading(partial(delimited, path, encoding, separator), separator, encoding=encoding)
        for separator in (stated[1] if stated else ",;\t|")
    ]


def too_many_rows(path: Path) -> InputError:
    return InputError(f"{path} has more lines than the limit of {MOST_ROWS:,}. Use a sample of it.")
