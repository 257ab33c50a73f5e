import io

import pytest

from metricdrill.cli.commands import metricdrill
from metricdrill.terminal import mock, screen


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a command on these lines, each of which takes `seconds`, and give what it printed."""

    def run(arguments, lines=(), *, terminal=False, seconds=0):
        typed = io.StringIO("".join(f"{line}\n" for line in lines))
        monkeypatch.setattr("sys.stdin", typed)
        monkeypatch.setattr(screen, "interactive", lambda: terminal)
        monkeypatch.setattr(
            mock, "monotonic", lambda: seconds * typed.getvalue()[: typed.tell()].count("\n")
        )
        metricdrill.main(list(arguments), standalone_mode=False)
        return "".join(capsys.readouterr())

    return run
