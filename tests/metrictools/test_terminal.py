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


@pytest.mark.slow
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


def in_ascii_locale(folder, *words):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", *words]
    done = subprocess.run(command, cwd=folder, env=os.environ | locale, capture_output=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
def test_an_exam_keeps_its_accents_under_an_ascii_locale(tmp_path):
    (tmp_path / "é.csv").write_text("élève\nZoë Example\n", "utf-8")
    options = ["--name", "élève", "--title", "Prüfung", "--skill", "f1", "--out", "ü"]
    in_ascii_locale(tmp_path, "metricdrill", "papers", "é.csv", *options)
    manifest = (tmp_path / "ü/manifest.json").read_text("utf-8")
    assert "Prüfung" in manifest
    assert "Zoë Example" in manifest
    (tmp_path / "r.csv").write_text("name,Q1\nZoë Example,1\n", "utf-8")
    in_ascii_locale(tmp_path, "metricdrill", "grade", "ü", "r.csv")
    assert "Zoë Example" in (tmp_path / "ü/results/marks.csv").read_text("utf-8")


@pytest.mark.slow
def test_a_contract_keeps_its_accents_under_an_ascii_locale(tmp_path):
    (tmp_path / "é.csv").write_text("vérité,p\nsí,sí\nno,no\n", "utf-8")
    options = "--table é.csv --truth vérité --pred p --positive sí --limit 1 --limit 1 --harm Dégât"
    in_ascii_locale(tmp_path, "metricbook", "choose", "--failure", "miss", *options.split())
    assert 'harm = "Dégât"' in (tmp_path / "contract.toml").read_text("utf-8")
    in_ascii_locale(tmp_path, "metricbook", "gate", "contract.toml")
