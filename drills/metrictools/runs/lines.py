"""The lines of a run or of its judgments: fields between spaces or tabs, and comments after #."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from metricbook.metrics.inputs import InputError

from ..tables.textfile import COLOUR, TextFile

MOST_BYTES = 2**30
CHUNK = 2**15  # characters; few enough that their fields stay in the processor's cache
NUMBER = re.compile(r"[-+−]?\.?\d[-+.,\deE]*")

# Marks of a file's start or end, which joining or pasting files leaves inside one.
UNSEEN = dict.fromkeys(map(ord, "\u200b\x1a\0"))


class RunFile(TextFile):
    def __init__(self, path: Path) -> None:
        super().__init__(path, MOST_BYTES)

    def chunks(self) -> Iterator[tuple[int, str]]:
        """Some whole lines at a time, with the number of the first."""
        number = 1
        for text in self.stretches(CHUNK, newline=None):
            if any(chr(mark) in text for mark in UNSEEN):
                text = text.translate(UNSEEN)
            if "\x1b" in text:
                text = COLOUR.sub("", text)
            yield number, text if text.endswith("\n") else text + "\n"
            number += text.count("\n")

    def records(self) -> Iterator[tuple[int, list[str]]]:
        """The number and the fields of each line that is neither blank nor a comment."""
        for start, text in self.chunks():
            yield from ((number, fields) for number, _, fields in self.records_in(start, text))

    def records_in(self, start: int, text: str) -> Iterator[tuple[int, str, list[str]]]:
        """The same for one chunk, with each line's text."""
        for number, line in enumerate(text.split("\n"), start):
            if (fields := line.split()) and (fields[0][0] != "#" or self._is_data(fields)):
                yield number, line, fields

    def _is_data(self, fields: list[str]) -> bool:
        """A query may be called #metoo. Unlike a comment, its line has the shape of the others."""
        if not (fields[0].strip("#") and fields[2:] and NUMBER.fullmatch(fields[:4][-1])):
            return False
        if len(fields) == 3:
            return len(self._usual_line) in (0, 3)
        second = fields[1].upper().removeprefix("Q")
        return fields[1] in self._usual_line or bool(NUMBER.fullmatch(second))

    @cached_property
    def _usual_line(self) -> list[str]:
        """The fields of the first line that does not start with #."""
        lines = (line.split() for _, text in self.chunks() for line in text.split("\n"))
        return next((fields for fields in lines if fields and fields[0][0] != "#"), [])

    def fault(self, number: int, cause: str) -> InputError:
        return InputError(f"{self.path}, line {number}: {cause}")


def quoted(text: str) -> str:
    """Text from a file, safe to print and short enough for a message."""
    return repr(text if len(text) <= 60 else f"{text[:59]}…")
