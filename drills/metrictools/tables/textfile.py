"""Opening a text file whose encoding nobody stated."""

import codecs
import io
import re
from collections.abc import Generator
from pathlib import Path

from metricbook.metrics.inputs import InputError

from .records import Progress

MOST_BYTES = 2 * 1024**3
COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # in a file saved from a terminal

BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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
    try:
        with path.open("rb") as file:
            start = file.read(4096)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if not start:
        raise InputError(f"{path} is empty.")
    return start


def encoding_of(path: Path, most_bytes: int = MOST_BYTES) -> str:
    """What its BOM says; else UTF-16 by its zero bytes; else UTF-8 if valid; else Windows-1252."""
    start = first_bytes(path, most_bytes)
    marked = next((name for bom, name in BOMS if start.startswith(bom)), None)
    if marked:
        candidates = [marked]
    elif b"\0" not in start.rstrip(b"\0"):
        candidates = ["utf-8", "cp1252"]
    else:
        even, odd = start[::2].count(0), start[1::2].count(0)
        wide = max(even, odd) > len(start) / 8 and min(even, odd) < max(even, odd) / 4
        candidates = ["utf-16-le" if odd > even else "utf-16-be"] if wide else []
    for encoding in candidates:
        if _decodes(path, encoding):
            if encoding == "cp1252" and _has_utf8_text(path):
                raise InputError(f"{path} mixes UTF-8 with another encoding. Save it as UTF-8.")
            return encoding
    raise InputError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def stretches(path: Path, encoding: str, progress: Progress | None) -> Generator[str, None, None]:
    """The file's text, many whole lines at a time."""
    size = path.stat().st_size
    with path.open("rb") as raw, io.TextIOWrapper(raw, encoding, newline="") as file:
        # Old programs end a file with Ctrl-Z, or pad it with zeros.
        while text := (file.read(2**17) + file.readline()).rstrip("\x1a\0"):
            if progress:
                progress(raw.tell() / size)
            yield text.replace("\ufeff", "")  # files that were joined each bring a BOM


def lines_of(text: str) -> list[str]:
    """Unlike `str.splitlines`, this breaks only where a file's lines end."""
    return io.StringIO(text, newline="").readlines()


def has_more_lines(path: Path, most: int) -> bool:
    """A quick count, without decoding. In UTF-16, a few rare letters count as line ends too."""
    if path.stat().st_size <= most:
        return False
    feeds = returns = 0
    with path.open("rb") as file:
        while (chunk := file.read(2**20)) and max(feeds, returns) <= most:
            feeds += chunk.count(b"\n")
            returns += 0 if feeds else chunk.count(b"\r")
    return max(feeds, returns) > most


def _decodes(path: Path, encoding: str) -> bool:
    try:
        with path.open(encoding=encoding, newline="") as file:
            while file.read(2**20):
                pass
    except UnicodeError:
        return False
    return True


def _has_utf8_text(path: Path) -> bool:
    """Whether some accented letter is in UTF-8, which Windows-1252 would garble as Ã«."""
    with path.open(encoding="utf-8", errors="ignore", newline="") as file:
        while text := file.read(2**20):
            if not text.isascii() and any("À" <= char <= "ſ" for char in set(text)):
                return True
    return False
