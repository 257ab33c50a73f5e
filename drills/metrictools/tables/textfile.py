"""Opening a file: its limits, any gzip, its encoding, and its text a stretch at a time."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from metricbook import InputError

from ..progress import advance_to

MOST_BYTES = 2 * 1024**3
MOST_PACKING = 100  # times; real tables pack about 10 times
MOST_JSON_BYTES = 2**28  # for one JSON value, which is parsed all at once
MOST_LINES = 20_000_000
MOST_VALUES = 20_000_000  # in one JSON value
LONGEST_LINE = 2**25  # characters
PIECE = 2**16  # bytes
SAMPLE = 2**20  # bytes, from which the encoding is found
COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # in a file saved from a terminal
ACCENTED = re.compile("[a-z][à-ÿ][a-z]")
ZIP, GZIP = b"PK\x03\x04", b"\x1f\x8b"

# Unicode, and what Windows saves text in. Rarer ones would only be mistaken for these.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("gb18030", "big5hkscs", "cp932", "cp949"),
)
NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "is an old .xls file, or has a password. Save it as xlsx or CSV",
    b"PAR1": "is a Parquet file. Save it as CSV or JSON Lines",
    b"%PDF": "is a PDF. Save the table as CSV or xlsx",
    GZIP: "is compressed twice. Unpack it first",
    **dict.fromkeys([b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"], "is compressed. Unpack it first"),
    ZIP: "is compressed, or a workbook. Save it as plain text first",
}


class LimitError(InputError):
    """A line, a row or a cell is too long, whichever separator is tried."""


@contextmanager
def unpacked(path: Path) -> Iterator[io.BufferedReader | gzip.GzipFile]:
    """A file's bytes, or if it is compressed with gzip, the bytes that it holds."""
    try:
        with path.open("rb") as file:
            yield gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP) else file
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        fault = "cut short" if isinstance(error, EOFError) else "damaged"
        raise InputError(
            f"{path} is compressed with gzip, and is {fault}. Copy or download it again."
        ) from None


def first_bytes(path: Path, most_bytes: int = MOST_BYTES) -> bytes:
    """How a file starts, once it is known to exist and to be neither empty nor too large."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file in it.")
    if not path.exists() and str(path) != "-":
        raise InputError(f"There is no file {path}.")
    if not path.is_file():
        raise InputError(
            f"{path} is a pipe or a device, which cannot be read twice. Save it as a file first."
        )
    if (size := path.stat().st_size) > most_bytes:
        raise InputError(f"{path} has {size:,} bytes, over the limit of {most_bytes >> 20:,} MB.")
    if not size:
        raise InputError(f"{path} is empty.")
    try:
        with unpacked(path) as file:
            return file.read(4096)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


class TextFile:
    """A text file within the limits, which can be read more than once."""

    def __init__(self, path: Path, most_bytes: int = MOST_BYTES) -> None:
        start = first_bytes(path, most_bytes)
        for magic, problem in NOT_TEXT.items():
            if start.startswith(magic):
                raise InputError(f"{path} {problem}.")
        if start[257:263] in (b"ustar\0", b"ustar ") and b"\0" in start[:257]:
            raise InputError(f"{path} is a tar archive. Unpack it, and name one of its files.")
        self.path = path
        sample, self.size = self._survey(most_bytes)
        self.encoding = self._encoding_of(sample)
        if _has_utf8_line(sample, self.encoding):
            raise self._mixed()

    def start(self) -> str:
        with self._opened() as file:
            return file.read(4096).replace("\ufeff", "").lstrip()

    def read(self) -> str:
        """The whole text, with each line ending in a line feed."""
        with self._opened() as file:
            return _without_marks(file.read())

    def as_json(self, **hooks: Any) -> Any:
        """The whole file as one JSON value. The `hooks` are those of `json.loads`."""
        if self.size > MOST_JSON_BYTES:
            raise InputError(
                f"{self.path} has over {MOST_JSON_BYTES >> 20} MB, the limit for one JSON value. "
                "Save it with one record on each line."
            )
        text = self.read()
        if sum(map(text.count, ",[{")) > MOST_VALUES:
            raise InputError(
                f"{self.path} has over {MOST_VALUES:,} commas and brackets, the limit for one JSON "
                "value. Save it with one record on each line."
            )
        try:
            return json.loads(text, **hooks)
        except RecursionError:
            raise InputError(f"{self.path} is nested too deeply.") from None
        except InputError as error:
            raise InputError(f"{self.path}: {error}") from None
        except ValueError as error:
            raise InputError(f"{self.path} is not one whole JSON value. {error}.") from None

    def stretches(self, length: int = 2**17, newline: str | None = "") -> Iterator[str]:
        """The text, many whole lines at a time. `newline` is as for `open`."""
        with self._opened(newline) as file:
            while text := file.read(length):
                text += file.readline(LONGEST_LINE + 1)
                if len(text) > LONGEST_LINE and max(map(len, lines_of(text))) > LONGEST_LINE:
                    raise LimitError(
                        f"{self.path} has a line of over {LONGEST_LINE:,} characters, the limit."
                    )
                advance_to(file.buffer.tell() / self.size)
                if text := _without_marks(text):
                    yield text

    @contextmanager
    def _opened(self, newline: str | None = None) -> Iterator[TextIO]:
        with unpacked(self.path) as raw:
            try:
                yield io.TextIOWrapper(raw, self.encoding, newline=newline)
            except UnicodeError:
                raise self._mixed() from None

    def _mixed(self) -> InputError:
        with unpacked(self.path) as file:
            lines = enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), 1)
            first = next((number for number, line in lines if not _from_utf8(line)), 1)
        return InputError(
            f"{self.path} mixes two encodings, and line {first} is the first that is not UTF-8. "
            "Save each part of the file as UTF-8, and join them again."
        )

    def _survey(self, most_bytes: int) -> tuple[bytes, int]:
        """A sample of the lines that show the encoding (ASCII does not), and the unpacked size."""
        sample, size, lines = b"", 0, 0
        most = min(most_bytes, max(2**27, MOST_PACKING * self.path.stat().st_size))
        with unpacked(self.path) as file:
            while lines <= MOST_LINES and size <= most and (piece := file.read(PIECE)):
                piece += file.readline(PIECE)
                size, lines = size + len(piece), lines + piece.count(b"\n")
                if len(sample) < SAMPLE and b"\0" in piece:  # UTF-16 cannot be cut into lines yet
                    sample += piece
                elif len(sample) < SAMPLE and not piece.isascii():
                    sample += b"".join(x for x in piece.splitlines(True) if not x.isascii())
        if size > most:
            raise too_packed(self.path, most_bytes)
        if lines > MOST_LINES:
            raise too_long(self.path)
        if not size:
            raise InputError(f"{self.path} is empty.")
        return sample, size

    def _encoding_of(self, sample: bytes) -> str:
        import chardet

        found = chardet.detect(sample, max_bytes=2 * SAMPLE, include_encodings=ENCODINGS)
        if found["encoding"] is None:
            raise InputError(f"{self.path} is not text. Save it as text, in UTF-8.")
        return found["encoding"]


def _has_utf8_line(sample: bytes, encoding: str) -> bool:
    """Whether a file in a code page also has a line in UTF-8.

    A short line can be valid UTF-8 by chance. It then has letters that the code page lacks, or in
    an East Asian one, which lacks none, it has no word in Latin letters with an accent inside.
    """
    name = codecs.lookup(encoding).name
    if name.startswith("utf"):
        return False
    texts = (text for text in map(_from_utf8, sample.splitlines()) if not text.isascii())
    if not name.startswith("cp125"):
        return any(map(ACCENTED.search, texts))
    letters = {*bytes(range(256)).decode(encoding, "ignore"), *map(chr, range(160, 256)), "\ufeff"}
    return any(map(letters.issuperset, texts))


def _from_utf8(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeError:
        return ""


def _without_marks(text: str) -> str:
    """Files that were joined each bring a BOM, and old programs end one with Ctrl-Z or zeros."""
    return text.replace("\ufeff", "").rstrip("\x1a\0")


def too_packed(path: Path, most_bytes: int) -> InputError:
    return InputError(
        f"{path} unpacks to over {most_bytes >> 20:,} MB or {MOST_PACKING} times its size, the "
        "limit. Save it as plain text, or use a sample of it."
    )


def too_long(path: Path) -> InputError:
    return InputError(f"{path} has over {MOST_LINES:,} lines, the limit. Use a sample of it.")


def lines_of(text: str) -> list[str]:
    """Unlike `str.splitlines`, this breaks only where a file's lines end."""
    return io.StringIO(text, newline="").readlines()
