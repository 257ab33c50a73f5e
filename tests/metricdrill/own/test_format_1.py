"""format-1/ is a bank and a blueprint as an instructor first wrote them. It is never changed."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

FIXTURE = Path(__file__).with_name("format-1")


@pytest.mark.slow
def test_the_first_bank_and_blueprint_still_set_their_exam():
    files = ["--bank", FIXTURE / "bank", "--blueprint", FIXTURE / "midterm.toml"]
    command = [sys.executable, "-m", "metricdrill", "questions", "--json", *files]
    questions = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    assert len(questions) == 12
    assert {"ward-recall", "which-ward-metric", "rmse", "r2"} <= {q["template"] for q in questions}
