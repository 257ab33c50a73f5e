"""The one place where a file becomes records. Its format goes by its content, not by its name."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from .delimited import delimited
from .jsonlines import array_of, json_array, json_lines
from .records import Blocks
from .textfile import ZIP, TextFile, first_bytes
from .xlsx import worksheet, worksheets


class Reading(NamedTuple):
    """One way to read a file: with one separator, say, or from one worksheet."""

    blocks: Callable[[], Blocks]
    separator: str = ""
    worksheet: str = ""
    encoding: str = ""
    first_row: int = 1
    start: str = ""  # the first lines, as they are written

    def records(self) -> Iterator[tuple[int, list[str]]]:
        """Every record as it stands, the header and any title included, with its row's number."""
        return enumerate(chain.from_iterable(self.blocks()), self.first_row)


def readings(path: Path, most_bytes: int) -> list[Reading]:
    """The ways in which this file might be meant."""
    if first_bytes(path, most_bytes).startswith(ZIP):
        names = worksheets(path)
        return [Reading(partial(worksheet, path, name), worksheet=name) for name in names]
    file = TextFile(path, most_bytes)
    start = file.start()
    if re.match(r"\[\s*\{", start) or (start[:1] == "[" and ".json" in path.suffixes):
        blocks = partial(json_array, file, array_of(file))
        return [Reading(blocks, encoding=file.encoding, first_row=0)]
    if re.match(r'\{\s*["}]', start) or path.suffix.lower() in (".jsonl", ".ndjson"):
        # Its keys are row 0, so that each object's row number is its line number.
        return [Reading(partial(json_lines, file), encoding=file.encoding, first_row=0)]
    stated = re.match(r'"?sep=([^"\r\n])"?\s', start)
    return [
        Reading(partial(delimited, file, separator), separator, encoding=file.encoding, start=start)
        for separator in (stated[1] if stated else ",;\t|")
    ]
