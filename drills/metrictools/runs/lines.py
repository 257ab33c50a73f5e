"""The lines of a run or of its judgments: fields between spaces or tabs, and comments after #."""

from collections.abc import Iterator
from pathlib import Path

from metricbook.metrics.inputs import InputError

from ..tables.records import Progress
from ..tables.textfile import COLOUR, TextFile

MOST_BYTES = 2**30
CHUNK = 2**15  # characters; few enough that their fields stay in the processor's cache

# Marks of a file's start or end, which joining or pasting files leaves inside one.
UNSEEN = dict.fromkeys(map(ord, "\u200b\x1a\0"))


class Lines(TextFile):
    def __init__(self, path: Path) -> None:
        super().__init__(path, MOST_BYTES)

    def chunks(self, progress: Progress | None = None) -> Iterator[tuple[int, str]]:
        """Some whole lines at a time, with the number of the first."""
        number = 1
        for text in self.stretches(progress, CHUNK, newline=None):
            if any(chr(mark) in text for mark in UNSEEN):
                text = text.translate(UNSEEN)
            if "\x1b" in text:
                text = COLOUR.sub("", text)
            yield number, text if text.endswith("\n") else text + "\n"
            number += text.count("\n")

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
