"""Opening a file: its limits, its encoding, and its text a stretch at a time."""

import io
import math
import re
from collections.abc import Generator
from pathlib import Path

from metricbook import InputError

from .records import Progress

MOST_BYTES = 2 * 1024**3
MOST_LINES = 20_000_000
PIECE = 2**16  # bytes
SAMPLE = 2**22  # bytes, from which the encoding is found
COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # in a file saved from a terminal
ZIP = b"PK\x03\x04"

# The likeliest first. The first two need a byte-order mark.
ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", "utf_16_le", "utf_16_be"]
NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "is an old .xls file, or has a password. Save it as xlsx or CSV",
    b"PAR1": "is a Parquet file. Save it as CSV or JSON Lines",
    b"%PDF": "is a PDF. Save the table as CSV or xlsx",
    b"\x1f\x8b": "is compressed with gzip. Unpack it first",
    **dict.fromkeys([b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"], "is compressed. Unpack it first"),
    ZIP: "is compressed, or a workbook. Save it as plain text first",
}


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
        with path.open("rb") as file:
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
        self.path, self.size = path, path.stat().st_size
        self.encoding = self._encoding_of(self._sample())

    def stretches(
        self, progress: Progress | None = None, length: int = 2**17, newline: str | None = ""
    ) -> Generator[str, None, None]:
        """The text, many whole lines at a time. `newline` is as for `open`."""
        with self.path.open("rb") as raw:
            file = io.TextIOWrapper(raw, self.encoding, newline=newline)
            try:
                # Old programs end a file with Ctrl-Z, or pad it with zeros.
                while text := (file.read(length) + file.readline()).rstrip("\x1a\0"):
                    if progress:
                        progress(raw.tell() / self.size)
                    yield text.replace("\ufeff", "")  # files that were joined each bring a BOM
            except UnicodeError:
                raise self._mixed() from None

    def _sample(self) -> bytes:
        """The file less its stretches of ASCII, which tell nothing. Its lines are counted too."""
        with self.path.open("rb") as file:
            sample = file.read(PIECE)
            lines = sample.count(b"\n")
            while lines <= MOST_LINES and (piece := file.read(PIECE)):
                lines += piece.count(b"\n") if self.size > 2 * MOST_LINES else 0
                # It must not end in the middle of a character.
                if not piece.isascii() and (len(sample) < SAMPLE or not sample[-2:].isascii()):
                    sample += piece
        if lines > MOST_LINES:
            raise too_long(self.path)
        return sample

    def _encoding_of(self, sample: bytes) -> str:
        """The likeliest that gives lines of text. The library's own order garbles short files."""
        from charset_normalizer import from_bytes

        matches = from_bytes(sample, cp_isolation=ENCODINGS, threshold=math.inf)
        start = sample[:4096]
        fitting = [
            encoding
            for match in matches
            for encoding in match.could_be_from_charset
            if "\0" not in (text := start.decode(encoding, "ignore")).rstrip("\0")
            and ("\n" in text or "\r" in text) == (b"\n" in start or b"\r" in start)
        ]
        if not (best := min(fitting, key=ENCODINGS.index, default="")):
            raise InputError(
                f"{self.path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
            )
        if best == "cp1252" and re.search(b"\xef\xbb\xbf|[\xc3-\xc5][\x80-\xbf]", sample):
            raise self._mixed()  # or Zoë would be read as ZoÃ«
        return best

    def _mixed(self) -> InputError:
        return InputError(f"{self.path} mixes UTF-8 with another encoding. Save it as UTF-8.")


def too_long(path: Path) -> InputError:
    return InputError(f"{path} has over {MOST_LINES:,} lines, the limit. Use a sample of it.")


def lines_of(text: str) -> list[str]:
    """Unlike `str.splitlines`, this breaks only where a file's lines end."""
    return io.StringIO(text, newline="").readlines()
