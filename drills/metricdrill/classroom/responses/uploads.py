"""The files that a class handed in, however nested or zipped. Nothing is unpacked to disk."""

import io
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from metricbook import InputError

LARGEST = 20 * 2**20  # bytes in a file, or in a zip that is inside another
MOST_BYTES = 2**30  # in all, once unpacked
MOST_FILES = 20_000
DEEPEST = 3  # zips, one inside another
BROKEN = (OSError, EOFError, ValueError, RuntimeError, BadZipFile, zlib.error)


class Upload(NamedTuple):
    name: str  # its path from the top, through any zips
    content: bytes = b""
    fault: str = ""  # why it has no content


def uploads(source: Path, most_bytes: int = LARGEST) -> Iterator[Upload]:
    """Every file but the hidden ones. One of over `most_bytes` has a fault, and no content."""
    if not source.exists():
        raise InputError(f"There is no folder {source}.")
    total = 0
    for count, file in enumerate(_on_disk(source), 1):
        total += len(file.content)
        if count > MOST_FILES or total > MOST_BYTES:
            raise InputError(
                f"{source} holds more than the limit of {MOST_FILES:,} files or "
                f"{MOST_BYTES >> 20:,} MB, once unpacked. It was reached at {file.name[:200]!r}."
            )
        if file.fault and source.is_file() and not file.name:
            raise InputError(f"{source} {file.fault}. Download it again.")
        if _is_hidden(file.name) or (_is_zip(file.name) and not file.fault):
            continue
        too_large = Upload(file.name, fault=f"is larger than the limit of {most_bytes >> 10:,} kB")
        yield too_large if len(file.content) > most_bytes else file


def _on_disk(source: Path) -> Iterator[Upload]:
    for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
        name = path.relative_to(source).as_posix() if source.is_dir() else path.name
        if not path.is_file() or _is_hidden(name):
            continue
        if _is_zip(name):
            yield from _zipped("" if path == source else name, path, 1)
        else:
            yield _read(name, path.stat().st_size, partial(_open, path))


def _zipped(name: str, archive: Path | IO[bytes], depth: int) -> Iterator[Upload]:
    """Every member, even hidden files and inner zips, so that all count towards the limits."""
    try:
        opened = ZipFile(archive)
    except BROKEN:
        yield Upload(name, fault="cannot be opened as a zip file")
        return
    with opened:
        for member in opened.infolist():
            path = f"{name}/{member.filename}".replace("\\", "/").lstrip("/")
            yield (file := _read(path, member.file_size, partial(_member, opened, member)))
            if _is_zip(path) and not file.fault and not _is_hidden(path):
                too_deep = [Upload(path, fault=f"is a zip inside {DEEPEST} others")]
                inner = _zipped(path, io.BytesIO(file.content), depth + 1)
                yield from inner if depth < DEEPEST else too_deep


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _member(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack without a bound
        raise BadZipFile
    return archive.open(member)


def _read(name: str, size: int, opener: Callable[[], IO[bytes]]) -> Upload:
    if size > LARGEST:
        return Upload(name, fault=f"is larger than the limit of {LARGEST >> 20} MB")
    try:
        with opener() as file:
            return Upload(name, file.read(size))
    except BROKEN:
        return Upload(name, fault="is damaged, locked, or zipped in an unusual way")


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_hidden(name: str) -> bool:
    """A folder's own entry in a zip, or what macOS and Jupyter leave beside a file."""
    hidden = (p == "__MACOSX" or (p.startswith(".") and p.strip(".")) for p in name.split("/"))
    return name.endswith("/") or any(hidden)
