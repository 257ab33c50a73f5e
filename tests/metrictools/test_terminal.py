"""What both commands do for a terminal that lacks characters, or a reader that has gone."""

import os
import subprocess
import sys

import pytest


def unread(line, cwd):
    """Run a command whose output goes to a pipe that nobody reads."""
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        command = [sys.executable, "-m", *line.split()]
        return subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, cwd=cwd)


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as another error")
@pytest.mark.parametrize(
    ("line", "files"),
    [
        ("metricbook explain f1", []),
        ("metricdrill questions -n 3 --seed 1", []),
        ("metricbook choose --failure miss", ["contract.toml"]),
    ],
)
def test_a_closed_pipe_is_no_failure_and_loses_no_file(line, files, tmp_path):
    done = unread(line, tmp_path)
    assert (done.returncode, done.stderr) == (0, b"")
    assert [path.name for path in tmp_path.iterdir()] == files


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_help_prints_in_an_old_code_page(encoding):
    done = subprocess.run(
        [sys.executable, "-m", "metricbook", "explain", "--help"],
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
        check=True,
    )
    assert "The beta of Fbeta" in done.stdout.decode(encoding)
