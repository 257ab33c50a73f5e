"""Learners keep their copies of the lessons, so the code cells of release 1b4054c still run."""

import json
from pathlib import Path

import pytest
from tests.commands import ROOT

LESSONS = json.loads(Path(__file__).with_name("released-cells.json").read_text("utf-8"))


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_learners_copy_of_a_lesson_runs(lesson, monkeypatch, capsys):
    monkeypatch.chdir(ROOT / "notebooks")
    monkeypatch.setattr("metricbook.labs.lab.png", lambda *_, **__: b"")
    variables = {"display": lambda *shown: None}
    for number, cell in enumerate(LESSONS[lesson], 1):
        exec(compile(cell, f"{lesson}, code cell {number}", "exec"), variables)
    # A widget prints its callback's error, and does not raise it.
    assert "Traceback" not in "".join(capsys.readouterr())
