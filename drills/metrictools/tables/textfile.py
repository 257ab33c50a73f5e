"""Opening a file: its limits, any gzip, its encoding, and its text a stretch at a time."""

import gzip
import io
import json
import math
import re
import zlib
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from metricbook import InputError

from .records import Progress

MOST_BYTES = 2 * 1024**3
MOST_JSON_BYTES = 2**28  # for one JSON value, which is parsed all at once
MOST_LINES = 20_000_000
PIECE = 2**16  # bytes
SAMPLE = 2**22  # bytes, from which the encoding is found
COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # in a file saved from a terminal
ZIP, GZIP = b"PK\x03\x04", b"\x1f\x8b"
NOT_A_STRAY_NUL = re.compile("\0.?\0|[\x01-\x08\x0e-\x19]", re.DOTALL)  # UTF-16, or binary

# The likeliest first. The first two need a byte-order mark.
ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", "utf_16_le", "utf_16_be"]
NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "is an old .xls file, or has a password. Save it as xlsx or CSV",
    b"PAR1": "is a Parquet file. Save it as CSV or JSON Lines",
    b"%PDF": "is a PDF. Save the table as CSV or xlsx",
    GZIP: "is compressed twice. Unpack it first",
    **dict.fromkeys([b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"], "is compressed. Unpack it first"),
    ZIP: "is compressed, or a workbook. Save it as plain text first",
}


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
        raise InputError(
            f"{path} has {size / 2**20:,.0f} MB, and the limit is {most_bytes / 2**20:,.0f} MB."
        )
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

    def start(self) -> str:
        return next(self.stretches(length=4096), "").lstrip()

    def as_json(self, **hooks: Any) -> Any:
        """The whole file as one JSON value. The `hooks` are those of `json.loads`."""
        if self.size > MOST_JSON_BYTES:
            raise InputError(
                f"{self.path} has over {MOST_JSON_BYTES >> 20} MB, the limit for one JSON value. "
                "Save it with one record on each line."
            )
        text = "".join(self.stretches(newline=None))
        try:
            return json.loads(text, **hooks)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{self.path} is not one whole JSON value. {error}.") from None

    def stretches(
        self, progress: Progress | None = None, length: int = 2**17, newline: str | None = ""
    ) -> Generator[str, None, None]:
        """The text, many whole lines at a time. `newline` is as for `open`."""
        with unpacked(self.path) as raw:
            file = io.TextIOWrapper(raw, self.encoding, newline=newline)
            try:
                # Old programs end a file with Ctrl-Z, or pad it with zeros.
                while text := (file.read(length) + file.readline()).rstrip("\x1a\0"):
                    if progress:
                        progress(raw.tell() / self.size)
                    yield text.replace("\ufeff", "")  # files that were joined each bring a BOM
            except UnicodeError:
                raise self._mixed() from None

    def _survey(self, most_bytes: int) -> tuple[bytes, int]:
        """The file less its stretches of ASCII, which tell nothing, and its size when unpacked."""
        with unpacked(self.path) as file:
            long = isinstance(file, gzip.GzipFile) or self.path.stat().st_size > 2 * MOST_LINES
            sample = file.read(PIECE)
            lines, size = sample.count(b"\n"), len(sample)
            while lines <= MOST_LINES and size <= most_bytes and (piece := file.read(PIECE)):
                lines += piece.count(b"\n") if long else 0
                size += len(piece)
                # It must not end in the middle of a character.
                if not piece.isascii() and (len(sample) < SAMPLE or not sample[-2:].isascii()):
                    sample += piece
        if size > most_bytes:
            raise InputError(f"{self.path} unpacks to over {most_bytes >> 20:,} MB, the limit.")
        if lines > MOST_LINES:
            raise too_long(self.path)
        if not size:
            raise InputError(f"{self.path} is empty.")
        return sample, size

    def _encoding_of(self, sample: bytes) -> str:
        """The likeliest that gives lines of text. The library's own order garbles short files."""
        from charset_normalizer import from_bytes

        matches = from_bytes(sample, cp_isolation=ENCODINGS, threshold=math.inf)
        possible = (encoding for match in matches for encoding in match.could_be_from_charset)
        fitting = [encoding for encoding in possible if _gives_lines(sample[:4096], encoding)]
        if not (best := min(fitting, key=ENCODINGS.index, default="")):
            raise InputError(
                f"{self.path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
            )
        if best == "cp1252" and re.search(b"\xef\xbb\xbf|[\xc3-\xc5][\x80-\xbf]", sample):
            raise self._mixed()  # or Zoë would be read as ZoÃ«
        return best

    def _mixed(self) -> InputError:
        return InputError(f"{self.path} mixes UTF-8 with another encoding. Save it as UTF-8.")


def _gives_lines(start: bytes, encoding: str) -> bool:
    """Whether these bytes are text in this encoding, with their line ends kept."""
    text = start.decode(encoding, "ignore")
    if "\0" in text.rstrip("\0") and (encoding != "utf_8" or NOT_A_STRAY_NUL.search(text)):
        return False
    if start.isascii():
        return text.count("\n") == start.count(b"\n") and ("\r" in text) == (b"\r" in start)
    return ("\n" in text or "\r" in text) == (b"\n" in start or b"\r" in start)


def too_long(path: Path) -> InputError:
    return InputError(f"{path} has over {MOST_LINES:,} lines, the limit. Use a sample of it.")


def lines_of(text: str) -> list[str]:
    """Unlike `str.splitlines`, this breaks only where a file's lines end."""
    return io.StringIO(text, newline="").readlines()
