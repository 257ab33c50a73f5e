"""How far long work has got. The work calls `advance_to`, and a command may show that as a bar."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

PATIENCE = 1.0  # seconds before a bar appears

_listener: ContextVar[Callable[[float], None]] = ContextVar("listener", default=lambda _: None)


def advance_to(share: float) -> None:
    _listener.get()(share)


@contextmanager
def listening(listener: Callable[[float], None]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def stage(start: float, end: float) -> AbstractContextManager[None]:
    """The work inside is this part of the whole."""
    whole = _listener.get()
    return listening(lambda share: whole(start + share * (end - start)))


@contextmanager
def progress_bar(label: str = "Reading") -> Iterator[None]:
    """A bar on a terminal's stderr. It does not go back when a file's start is read again."""
    import click

    start = time.monotonic()

    def show(share: float) -> None:
        bar.hidden = time.monotonic() - start < PATIENCE or not sys.stderr.isatty()
        bar.update(max(round(100 * share) - bar.pos, 0))

    bar = click.progressbar(length=100, label=label, file=sys.stderr, hidden=True)
    with bar, listening(show):
        yield
