"""Running the two commands as a user would."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest

from metricbook.chapters import CHAPTERS
from metrictools import cli

ROOT = Path(__file__).parents[1]
TOKEN = "test-token"
# The chapters whose cores prepare for the NCA-GENL exam.
EXAM_ROUTE = tuple(chapter for chapter in CHAPTERS if chapter.number not in ("04", "08", "09"))


def call_metricbook(monkeypatch, capsys, *words):
    """Run `metricbook` in this process. Returns the exit code, stdout and stderr."""
    monkeypatch.setattr(sys, "argv", ["metricbook", *map(str, words)])
    with pytest.raises(SystemExit) as stopped:
        cli.main()
    return stopped.value.code, *capsys.readouterr()


def run_without(package, command, *words, cwd=None):
    """Run `metricbook` or `metricdrill` as if `package` were not installed."""
    script = f"import sys; sys.modules[{package!r}] = None; import {command}.__main__"
    return subprocess.run(
        [sys.executable, "-c", script, *words], capture_output=True, text=True, cwd=cwd
    )


def opened(command, cwd, *words, env=()):
    return served([*command, "open", *words], cwd, env)


@contextlib.contextmanager
def served(command, cwd, env=()):
    """A Jupyter server on a free local port. Yields a function that lists a served folder.

    The function's `server` attribute is the host and port.
    """
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    log = Path(cwd) / "server.log"
    folders = ("JUPYTER_CONFIG", "JUPYTER_RUNTIME", "JUPYTERLAB_SETTINGS", "JUPYTERLAB_WORKSPACES")
    private = {f"{name}_DIR": str(Path(cwd) / ".jupyter") for name in folders}
    with log.open("w") as output:
        server = subprocess.Popen(
            [*command, "--no-browser", "--port", str(port)],
            cwd=cwd,
            env=os.environ | private | dict(env) | {"JUPYTER_TOKEN": TOKEN},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )

    def listing(folder):
        address = f"http://127.0.0.1:{port}/api/contents/{folder}?token={TOKEN}"
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(900):
            assert server.poll() is None, log.read_text("utf-8", "replace")
            with contextlib.suppress(OSError), direct.open(address, timeout=10) as reply:
                return {entry["name"] for entry in json.load(reply)["content"]}
            time.sleep(0.2)
        raise TimeoutError(log.read_text("utf-8", "replace"))

    listing.server = f"127.0.0.1:{port}"
    try:
        yield listing
    finally:
        server.terminate()
        server.wait(30)
