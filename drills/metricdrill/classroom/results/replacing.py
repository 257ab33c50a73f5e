"""Replacing earlier results safely: gradings take turns, and a checksum shows any edited file."""

import csv
import hashlib
import sqlite3
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path

from metricbook import InputError
from metrictools.saving import DraftFolder, require_writable

SEAL = ".checksum"
LOCK = ".lock"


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


def seal(draft: DraftFolder) -> None:
    draft.write(SEAL, _checksum(draft.path, with_names=True))


def is_untouched(folder: Path) -> bool:
    """Whether a folder holds just what it did when it was sealed, under the same names."""
    if not (folder / SEAL).is_file():
        return False
    sealed = (folder / SEAL).read_bytes()
    if sealed == _checksum(folder, with_names=False):  # the first release sealed only the contents
        return _files(folder).keys() == _expected_names(folder)
    return sealed == _checksum(folder, with_names=True)


def _expected_names(folder: Path) -> set[str]:
    """The files that the first release's results should have, going by their marks.csv."""
    names = {"marks.csv", "marks.xlsx", "problems.csv", "report.html"}
    if (folder / "marks.csv").is_file():
        with (folder / "marks.csv").open(encoding="utf-8-sig", errors="replace") as file:
            names |= {name for row in csv.DictReader(file) if (name := row.get("feedback"))}
    return names


def _files(folder: Path) -> dict[str, Path]:
    """By name, with accents composed: some disks take them apart."""
    found = (p for p in folder.rglob("*") if p.is_file() and p.name not in (SEAL, ".DS_Store"))
    return {unicodedata.normalize("NFC", p.relative_to(folder).as_posix()): p for p in found}


def _checksum(folder: Path, with_names: bool) -> bytes:
    digests = sorted(
        hashlib.sha256(path.read_bytes()).digest()
        + (name.encode(errors="surrogateescape") if with_names else b"")
        for name, path in _files(folder).items()
    )
    return hashlib.sha256(b"".join(digests)).hexdigest().encode()
