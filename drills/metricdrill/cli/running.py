"""What the long commands share: stopping on request, a progress bar and a list of their files."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

import click

from ..terminal.screen import say, warn, write

PATH = click.Path(path_type=Path)
AGAIN = 0.02  # seconds, before a request to stop is made again


@contextmanager
def stoppable() -> Iterator[None]:
    """Ctrl-C is never lost, and being told to end tidies up as Ctrl-C does.

    Python drops an exception raised in a weak reference's callback, and lxml drops one raised
    while it is imported. So in those places the request is made again a moment later.
    Matplotlib may turn the exception into an error of its own, which is turned back.
    """
    import signal
    import traceback
    from _thread import interrupt_main
    from threading import Timer

    asked = False

    def again() -> None:
        Timer(AGAIN, interrupt_main, [signal.SIGTERM]).start()

    def stop(number: int, frame: FrameType | None) -> None:
        nonlocal asked
        asked = True
        files = (caller.f_code.co_filename for caller, _ in traceback.walk_stack(frame))
        if not any(file.startswith("<frozen importlib") for file in files):
            raise KeyboardInterrupt
        again()

    hook = sys.unraisablehook
    sys.unraisablehook = lambda lost: again() if lost.exc_type is KeyboardInterrupt else hook(lost)
    before = {signal.SIGTERM: signal.signal(signal.SIGTERM, stop)}
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # as it is for a job in the background
        before[signal.SIGINT] = signal.signal(signal.SIGINT, stop)
    try:
        yield
    except Exception:
        if asked:
            raise KeyboardInterrupt from None
        raise
    finally:
        sys.unraisablehook = hook
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal's stderr, and the function that moves it on."""
    try:
        with click.progressbar(
            length=total,
            label=label,
            show_pos=True,
            file=sys.stderr,
            hidden=not sys.stderr.isatty(),
        ) as bar:
            yield lambda: bar.update(1)
    except KeyboardInterrupt:
        warn("Stopped. Nothing was changed.")
        raise


def list_files(folder: Path, meanings: dict[str, str]) -> None:
    write(f"\nIn {folder}:")
    for name, meaning in meanings.items():
        say(meaning, f"  {name:16}")
    write()
