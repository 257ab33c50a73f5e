"""Writing a file whole or not at all."""

from pathlib import Path


def write_whole(target: Path, content: bytes) -> None:
    """Through a second name, so that an interrupted write is never taken for the user's file."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.partial")
    partial.write_bytes(content)
    partial.replace(target)
