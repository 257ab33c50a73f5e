"""Writing a file whole or not at all."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from metricbook import InputError


def write_whole(target: Path, content: bytes) -> None:
    """Through a second name, so that an interrupted write is never taken for the user's file."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.parent / f".{os.urandom(8).hex()}.part"
    try:
        draft.write_bytes(content)
        draft.replace(target)
    except OSError as error:  # it would name the draft, which the user has never heard of
        raise OSError(error.errno, error.strerror, str(target)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def require_writable(target: Path, *, is_folder: bool = False) -> None:
    """Try the folder that will hold `target`, so that no long work is done in vain."""
    places = [target] * is_folder + [*target.absolute().parents]
    try:
        folder = next(place for place in places if place.exists())
        if not folder.is_dir():
            raise InputError(f"Cannot write {target}: {folder} is a file, not a folder.")
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror}.") from None


def file_above(target: Path) -> Path | None:
    """A file that stands where one of the folders above `target` would have to be."""
    return next((parent for parent in target.parents if parent.is_file()), None)
