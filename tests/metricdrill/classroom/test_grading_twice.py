"""A grading that is killed, or that runs beside others, loses no change."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from tests.metricdrill.running import COMMAND

from metricdrill.cli.grade import grade
from metrictools.saving import DraftFolder

pytestmark = pytest.mark.slow


@pytest.fixture
def exam(tmp_path):
    return shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "exam")


def voided(exam):
    return json.loads((exam / "changes.json").read_bytes())["void"]


def test_a_void_is_stored_before_any_results_show_it(exam, monkeypatch):
    monkeypatch.setattr(DraftFolder, "finish", lambda *_, **__: 1 / 0)
    ended = CliRunner().invoke(grade, [str(exam), str(exam / "responses.csv"), "--void", "1"])
    assert (type(ended.exception), voided(exam)) == (ZeroDivisionError, ["Q1"])


def test_gradings_at_once_take_turns_and_keep_each_other_s_changes(exam):
    command = [*COMMAND, "grade", exam, exam / "responses.csv"]
    runs = [subprocess.Popen([*command, "--void", n], stdout=subprocess.DEVNULL) for n in "12"]
    assert [run.wait() for run in runs] == [0, 0]
    assert voided(exam) == ["Q1", "Q2"]
    assert [path.name for path in exam.glob("*results*")] == ["results"]
