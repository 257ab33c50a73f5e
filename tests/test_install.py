"""Installed outside the checkout, from a wheel and from a git URL, both commands work."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
import zipfile
from pathlib import Path

import pytest
from tests.commands import ROOT, TOKEN, opened
from tornado.websocket import websocket_connect

UV = os.environ.get("UV") or shutil.which("uv")

pytestmark = pytest.mark.skipif(
    not (UV and shutil.which("git") and (ROOT / ".git").exists()),
    reason="building needs uv, git and a clone",
)


def run(*command, cwd, **more):
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        **more,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


async def in_the_terminal(server, command):
    """What a command prints in a new terminal of JupyterLab."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://{server}/api/terminals?token={TOKEN}", b"{}") as reply:
        name = json.load(reply)["name"]
    terminal = await websocket_connect(f"ws://{server}/terminals/websocket/{name}?token={TOKEN}")
    await terminal.write_message(json.dumps(["stdin", f"{command}; exit\r"]))
    printed = ""
    while (message := json.loads(await terminal.read_message()))[0] != "disconnect":
        printed += message[1] if message[0] == "stdout" else ""
    terminal.close()
    return printed


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built by way of the source distribution, so that is checked too."""
    folder = tmp_path_factory.mktemp("dist")
    run(UV, "build", "--out-dir", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_the_two_packages_and_no_litter(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    tops = {name.split("/")[0] for name in names if ".dist-info/" not in name}
    assert tops == {"metricbook", "metrictools", "metricdrill"}
    assert not [name for name in names if "checkpoint" in name or name.endswith(".pyc")]


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_works(origin, wheel, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    home = tmp_path / "environment"
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    run(UV, "venv", "--python", sys.executable, home, cwd=tmp_path)
    package = wheel if origin == "wheel" else f"git+{ROOT.as_uri()}"
    run(UV, "pip", "install", "--python", home, "--no-deps", package, cwd=tmp_path)

    # Borrow the dependencies. A folder named in a .pth file does not have its own .pth files
    # read, so the checkout's editable install stays out of sight.
    ask = "import sysconfig; print(sysconfig.get_path('purelib'))"
    packages = Path(run(scripts / "python", "-c", ask, cwd=tmp_path).strip())
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    ask = "import metricbook; print(metricbook.__file__)"
    assert Path(run(scripts / "python", "-c", ask, cwd=tmp_path).strip()).is_relative_to(packages)

    counts = ["--tp", "30", "--fp", "20", "--fn", "10"]
    assert "≈ 0.667" in run(scripts / "metricbook", "explain", "f1", *counts, cwd=tmp_path)
    quiz = run(scripts / "metricdrill", "quiz", "-n", "1", "--seed", "1", cwd=tmp_path, input="a\n")
    assert "1 of 1" in quiz

    # The borrowed JupyterLab is told of its terminals by a file beside its own Python.
    env = {"SHELL": "sh", "JUPYTER_CONFIG_PATH": str(Path(sys.prefix, "etc", "jupyter"))}
    with opened([scripts / "metricbook"], tmp_path, env=env) as listing:
        assert "02-confusion-matrix.ipynb" in listing("notebooks")
        if os.name != "nt":
            asked = in_the_terminal(listing.server, "command -v metricdrill")
            assert str(scripts / "metricdrill") in asyncio.run(asyncio.wait_for(asked, 60))
    assert (tmp_path / "metricbook-workbook/solutions/02-confusion-matrix.ipynb").is_file()
