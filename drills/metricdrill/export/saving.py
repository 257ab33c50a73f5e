"""Saving an export under the name that was typed, and over another file only when asked."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from metricbook import InputError
from metrictools.saving import file_above, write_whole


def check(name: str, *, force: bool) -> Path:
    """The file that `name` means, if it may be written. Ask before any long work."""
    if name.strip() in ("", "-"):
        raise InputError("--out needs the name of a file.")
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises for "~draft.xml")
    with _explained(name):
        if path.is_dir() or name.endswith(("/", os.sep)):
            raise InputError(f"{name} is a folder. --out needs the name of a file.")
        if blocker := file_above(path):
            raise InputError(f"Cannot write {name}: {blocker} is a file, not a folder.")
        if path.exists() and not path.is_file():
            raise InputError(f"{name} is not an ordinary file. Choose another name.")
        if path.exists() and not force:
            raise InputError(f"{name} already exists. Add --force to replace it.")
    return Path(os.path.realpath(path))  # so that a link stays a link


def save(name: str, data: bytes, *, force: bool) -> None:
    path = check(name, force=force)
    with _explained(name):
        write_whole(path, data)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """Name the user's file in an error, not the draft."""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {name}: {error.strerror or error}.") from error
