import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from tests.commands import run_without
from tests.metricdrill.export import readers
from tests.metricdrill.running import drill

from metricbook import InputError
from metricdrill import bank
from metricdrill.export import choosing
from metrictools.saving import out_file, write_whole


def export(kind, out, *more, **environment):
    return drill("export", kind, "--out", str(out), *more, **environment)


@pytest.mark.slow
def test_it_holds_the_questions_that_the_questions_command_prints(tmp_path):
    drawing = ["--topic", "retrieval", "--topic", "losses", "--typed", "-n", "30", "--seed", "4"]
    done = export("moodle", tmp_path / "new/bank.xml", *drawing)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Wrote 30 questions" in done.stdout
    items = readers.moodle((tmp_path / "new/bank.xml").read_bytes())
    printed = json.loads(drill("questions", "--json", *drawing).stdout)
    assert sorted(item.name for item in items) == sorted(question["id"] for question in printed)


@pytest.mark.slow
def test_by_default_every_skill_has_five_variants():
    drawn = choosing.of_topics("moodle", 1).questions
    wanted = {skill.id: 5 for skill in bank.skills() if skill.form != "parts"}
    assert Counter(question.skill for question in drawn) == wanted
    assert len({(q.stem, frozenset(o.text for o in q.options)) for q in drawn}) == len(drawn)


def test_it_says_when_the_topics_run_out(tmp_path):
    done = export("gift", tmp_path / "bank.txt", "--topic", "choosing", "-n", "900")
    assert "fewer than 900" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["moodle", "gift", "qti"])
def test_the_seed_that_it_prints_gives_the_same_file(kind, tmp_path):
    first = export(kind, tmp_path / "a", "-n", "20", PYTHONHASHSEED="1")
    seed = first.stdout.split("seed ")[1].split(".")[0]
    export(kind, tmp_path / "b", "-n", "20", "--seed", seed, PYTHONHASHSEED="2")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


@pytest.mark.slow
def test_a_file_is_replaced_only_when_asked(tmp_path):
    out = tmp_path / "deck.apkg"
    out.write_bytes(b"mine")
    refused = export("anki", out, "-n", "1")
    assert (refused.returncode, out.read_bytes()) == (2, b"mine")
    assert "--force" in refused.stderr
    assert export("anki", out, "-n", "1", "--force").returncode == 0
    assert out.read_bytes().startswith(b"PK")
    assert list(tmp_path.iterdir()) == [out]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("more", "cause"),
    [(["-n", "0"], "1 to 5,000"), (["-n", "5001"], "1 to 5,000"), (["--topic", "loses"], "losses")],
)
def test_bad_options_write_nothing(more, cause, tmp_path):
    done = export("qti", tmp_path / "new/quiz.zip", *more)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "needs the name"),
        ("-", "needs the name"),
        (".", "is a folder"),
        ("new/", "is a folder"),
        ("file/bank.xml", "file is a file"),
        ("x" * 300, "Cannot write"),
    ],
)
def test_a_bad_path_is_explained(name, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    with pytest.raises(InputError, match=cause):
        write_whole(out_file(name, force=True), b"data")
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_only_an_ordinary_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not an ordinary file"):
        out_file(str(tmp_path / "pipe"), force=True)


@pytest.mark.parametrize(("kind", "code"), [("anki", 2), ("qti", 0)])
def test_only_anki_needs_the_teach_extra(kind, code, tmp_path):
    words = ["export", kind, "--out", tmp_path / "out", "-n", "1"]
    done = run_without("genanki", "metricdrill", *words)
    assert done.returncode == code
    assert ("uv sync --extra teach" in done.stderr) == (kind == "anki")


def test_the_command_line_starts_without_the_exporters():
    script = "import sys, metricdrill.cli; print('metricdrill.export' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
