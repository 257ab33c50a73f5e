"""The files that a class handed in, in folders and zip files as an LMS gives them."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from metricbook import InputError

MOST_FILES = 10_000
LARGEST_INNER_ZIP = 20 * 2**20
DEEPEST = 2  # a student's zip file, inside that of the LMS
UNREADABLE = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    zipfile.BadZipFile,
    zlib.error,
    LZMAError,
)


class Upload(NamedTuple):
    name: str  # its path within what was given
    content: bytes = b""
    fault: str = ""  # why it was not read


def uploads(place: Path, most_bytes: int) -> Iterator[Upload]:
    """Every file in a folder or a zip file, less the hidden ones. Nothing is unpacked to disk."""
    if not place.exists():
        raise InputError(f"There is no folder {place}.")
    paths = filter(Path.is_file, place.rglob("*")) if place.is_dir() else [place]
    found = (
        upload
        for path in paths
        for name in [path.name if path == place else path.relative_to(place).as_posix()]
        for upload in _opened(name, partial(_open, path), most_bytes, 0)
    )
    for count, upload in enumerate(found, 1):
        if count > MOST_FILES:
            raise InputError(f"{place} holds more than the limit of {MOST_FILES:,} files.")
        yield upload


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _opened(
    name: str, open_it: Callable[[], IO[bytes]], most_bytes: int, depth: int
) -> Iterator[Upload]:
    if any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(name).parts):
        return
    try:
        with open_it() as file:
            if name.lower().endswith(".zip") and depth < DEEPEST:
                whole = io.BytesIO(file.read(LARGEST_INNER_ZIP)) if depth else file
                with zipfile.ZipFile(whole) as archive:
                    for entry in archive.infolist():
                        if not entry.is_dir():
                            inner = f"{name}/{entry.filename}", partial(archive.open, entry)
                            yield from _opened(*inner, most_bytes, depth + 1)
            elif len(content := file.read(most_bytes + 1)) > most_bytes:
                yield Upload(name, fault=f"It is larger than the limit of {most_bytes >> 10:,} kB.")
            else:
                yield Upload(name, content)
    except UNREADABLE:
        yield Upload(name, fault="It cannot be opened: it is damaged, or locked.")
