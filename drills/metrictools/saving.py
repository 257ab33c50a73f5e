"""Writing a file whole or not at all."""

import os
from contextlib import suppress
from pathlib import Path


def write_whole(target: Path, content: bytes) -> None:
    """Through a second name, so that an interrupted write is never taken for the user's file."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.parent / f".{os.urandom(8).hex()}.part"
    try:
        draft.write_bytes(content)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def file_above(target: Path) -> Path | None:
    """A file that stands where one of the folders above `target` would have to be."""
    return next((parent for parent in target.parents if parent.is_file()), None)
