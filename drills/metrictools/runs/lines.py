"""The lines of a run or of its judgments: fields between spaces or tabs, and comments after #."""

import io
from collections.abc import Iterator
from pathlib import Path

from metricbook.metrics.inputs import InputError

from ..tables.records import Progress
from ..tables.textfile import COLOUR, encoding_of, first_bytes, has_more_lines

MOST_BYTES = 2**30
MOST_LINES = 20_000_000
SHORTEST = len("q 0 d 1\n")  # a smaller file cannot have too many lines of data
CHUNK = 2**15  # characters; few enough that their fields stay in the processor's cache

PACKED = (b"\x1f\x8b", b"PK\x03\x04", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
# Marks of a file's start or end, which joining or pasting files leaves inside one.
UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b\x1a\0"))


class Lines:
    """A text file within the size limits, which can be read more than once."""

    def __init__(self, path: Path) -> None:
        if first_bytes(path, MOST_BYTES).startswith(PACKED):
            raise InputError(f"{path} is compressed, or a workbook. Save it as plain text first.")
        self.path, self.size = path, path.stat().st_size
        if self.size > SHORTEST * MOST_LINES and has_more_lines(path, MOST_LINES):
            raise InputError(f"{path} has over {MOST_LINES:,} lines, which is the limit.")
        self.encoding = encoding_of(path, MOST_BYTES)

    def chunks(self, progress: Progress | None = None) -> Iterator[tuple[int, str]]:
        """Some whole lines at a time, with the number of the first."""
        number = 1
        with self.path.open("rb") as raw, io.TextIOWrapper(raw, self.encoding) as file:
            while text := file.read(CHUNK) + file.readline():
                if any(chr(mark) in text for mark in UNSEEN):
                    text = text.translate(UNSEEN)
                if "\x1b" in text:
                    text = COLOUR.sub("", text)
                yield number, text if text.endswith("\n") else text + "\n"
                number += text.count("\n")
                if progress:
                    progress(raw.tell() / self.size)

    def records(self) -> Iterator[tuple[int, list[str]]]:
        """The number and the fields of each line that is neither blank nor a comment."""
        for start, text in self.chunks():
            yield from ((number, fields) for number, _, fields in records(start, text))

    def fault(self, number: int, cause: str) -> InputError:
        return InputError(f"{self.path}, line {number}: {cause}")


def records(start: int, text: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each line of a chunk that is neither blank nor a comment: its number, text and fields."""
    for number, line in enumerate(text.split("\n"), start):
        if (fields := line.split()) and not fields[0].startswith("#"):
            yield number, line, fields


def columns(text: str, width: int, *wanted: int) -> list[list[str]]:
    """Some columns of a chunk, all at once. ValueError unless each line is `width` plain fields."""
    fields, lines = text.replace("\n", " \0 ").split(), text.count("\n")
    step = width + 1
    if len(fields) != lines * step or fields[width::step].count("\0") != lines:
        raise ValueError
    if "#" in text and any(first.startswith("#") for first in fields[::step]):
        raise ValueError
    return [fields[place::step] for place in wanted]


def quoted(text: str) -> str:
    """Text from a file, safe to print and short enough for a message."""
    return repr(text if len(text) <= 60 else f"{text[:59]}…")
