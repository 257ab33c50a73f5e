"""Folders that appear whole or not at all, and file names that are safe everywhere."""

import glob
import hashlib
import re
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from metrictools.terminal import plain

from .manifest import Student

SEAL = ".checksum"


def file_name(number: int, of: int, student: Student | None, variant: str) -> str:
    """The number in front keeps the class in order, and apart on a disk that ignores case."""
    who = plain(f"{student.name} {student.id}" if student else "", sys.getfilesystemencoding())
    words = re.findall(r"[^\W_]+", who)
    slug = "-".join(words)[:40].strip("-")
    return "-".join(filter(None, [f"{number:0{max(3, len(str(of)))}}", slug, variant])) + ".pdf"


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """A hidden folder beside `target`, to fill and rename. Whatever is left of it is removed."""
    target.parent.mkdir(parents=True, exist_ok=True)
    prefix = f".{target.name}.unfinished-"
    for stale in target.parent.glob(glob.escape(prefix) + "[0-9a-f]" * 8):  # from a killed run
        discard(stale, target)
    folder = _scratch(target)
    folder.mkdir()
    try:
        yield folder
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
    (folder / SEAL).write_bytes(_checksum(folder))


def is_untouched(folder: Path) -> bool:
    """Whether a folder holds just what it did when it was sealed."""
    return (folder / SEAL).is_file() and (folder / SEAL).read_bytes() == _checksum(folder)


def _checksum(folder: Path) -> bytes:
    files = (p for p in folder.rglob("*") if p.is_file() and p.name not in (SEAL, ".DS_Store"))
    digests = sorted(hashlib.sha256(path.read_bytes()).digest() for path in files)
    return hashlib.sha256(b"".join(digests)).hexdigest().encode()


def _scratch(target: Path) -> Path:
    return target.with_name(f".{target.name}.unfinished-{uuid.uuid4().hex[:8]}")
