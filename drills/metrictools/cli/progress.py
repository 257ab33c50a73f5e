"""Showing how far a long read has got."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

PATIENCE = 1.0  # seconds


@contextmanager
def reading() -> Iterator[Callable[[float], None]]:
    """A function to tell the share read. It keeps a line up to date on a terminal's stderr."""
    start, shown = time.monotonic(), ""

    def tell(share: float) -> None:
        nonlocal shown
        line = f"Reading: {share:.0%}"
        if line != shown and time.monotonic() - start >= PATIENCE and sys.stderr.isatty():
            shown = line
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield tell
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
