"""Folders that appear whole or not at all, and file names that are safe everywhere."""

import glob
import hashlib
import re
import shutil
import sqlite3
import sys
import unicodedata
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path

from metricbook import InputError
from metrictools.saving import require_writable
from metrictools.terminal import plain

from .exam.model import Student

SEAL = ".checksum"
LOCK = ".lock"


def file_name(number: int, of: int, student: Student | None, variant: str) -> str:
    """The number in front keeps the class in order, and apart on a disk that ignores case."""
    who = plain(f"{student.name} {student.id}" if student else "", sys.getfilesystemencoding())
    words = re.findall(r"[^\W_]+", who)
    slug = "-".join(words)[:40].strip("-")
    return "-".join(filter(None, [f"{number:0{max(3, len(str(of)))}}", slug, variant])) + ".pdf"


@contextmanager
def locked(folder: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    """Take turns with other commands in a folder.

    SQLite's lock is the one in the standard library that works on every system, and that is
    released when its process is killed. The file stays empty.
    """
    require_writable(folder, is_folder=True)
    with ExitStack() as stack:
        for attempt in count():
            try:
                lock = stack.enter_context(closing(sqlite3.connect(folder / LOCK, timeout=1)))
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
                break
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise InputError(f"Cannot lock {folder / LOCK}: {error}.") from None
                stack.close()
                if attempt == 0:
                    on_wait()
        yield


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """A hidden folder beside `target`, to fill and rename. Whatever is left of it is removed.

    Enter it before the work, so that a place that cannot be written is found at once.
    """
    folder, prefix = _scratch(target), f".{target.name}.unfinished-"
    is_begun = False
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        for stale in target.parent.glob(glob.escape(prefix) + "[0-9a-f]" * 8):  # from a killed run
            discard(stale, target)
        folder.mkdir()
        is_begun = True
        yield folder
    except OSError as error:
        at = Path(error.filename or target)
        if prefix not in str(at) and not target.is_relative_to(at):
            raise  # about some other file, which it names
        if is_begun and not folder.exists():
            raise InputError(
                f"Another command began to write {target}, so this one stopped."
            ) from None
        raise InputError(f"Cannot write {target}: {error.strerror or error}.") from None
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def discard(folder: Path, target: Path) -> None:
    """Renamed first, so that it is never seen half deleted."""
    shutil.rmtree(folder.rename(_scratch(target)), ignore_errors=True)


def set_aside(folder: Path) -> Path:
    """Make way for a new folder, and lose nothing."""
    names = (folder.with_name(f"{folder.name}.old-{number}") for number in count(1))
    return folder.rename(next(name for name in names if not name.exists()))


def seal(folder: Path) -> None:
    (folder / SEAL).write_bytes(_checksum(folder, named=True))


def is_untouched(folder: Path, listed: Callable[[Path], set[str]]) -> bool:
    """Whether a folder holds just what it did when it was sealed, under the same names.

    The first release sealed only the contents. Its names are those `listed` in the folder.
    """
    if not (folder / SEAL).is_file():
        return False
    sealed = (folder / SEAL).read_bytes()
    if sealed == _checksum(folder, named=False):
        return _files(folder).keys() == listed(folder)
    return sealed == _checksum(folder, named=True)


def _files(folder: Path) -> dict[str, Path]:
    """By name, with accents composed: some disks take them apart."""
    found = (p for p in folder.rglob("*") if p.is_file() and p.name not in (SEAL, ".DS_Store"))
    return {unicodedata.normalize("NFC", p.relative_to(folder).as_posix()): p for p in found}


def _checksum(folder: Path, named: bool) -> bytes:
    digests = sorted(
        hashlib.sha256(path.read_bytes()).digest() + named * name.encode(errors="surrogateescape")
        for name, path in _files(folder).items()
    )
    return hashlib.sha256(b"".join(digests)).hexdigest().encode()


def _scratch(target: Path) -> Path:
    return target.with_name(f".{target.name}.unfinished-{uuid.uuid4().hex[:8]}")
