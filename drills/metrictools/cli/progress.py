"""Showing how far a long read has got."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

PATIENCE = 1.0  # seconds


@contextmanager
def reading(label: str = "Reading") -> Iterator[Callable[[float], None]]:
    """A function to tell the share read. If that takes long, a terminal's stderr shows a bar."""
    start = time.monotonic()
    with click.progressbar(length=100, label=label, file=sys.stderr, hidden=True) as bar:

        def tell(share: float) -> None:
            bar.hidden = time.monotonic() - start < PATIENCE or not sys.stderr.isatty()
            bar.update(round(100 * share) - bar.pos)

        yield tell
