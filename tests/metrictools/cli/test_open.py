import subprocess

import pytest
from tests.commands import ROOT, call_metricbook

from metrictools import workbook

CHAPTERS = {path.name for path in (ROOT / "notebooks").glob("*.ipynb")}


LESSON = "notebooks/00-start.ipynb"


@pytest.fixture
def open_clone(monkeypatch, capsys, tmp_path):
    """`metricbook open` in a clone whose lesson was edited. Gives the folder and the text."""
    (tmp_path / "notebooks").mkdir()
    (tmp_path / LESSON).write_text("blank")
    for words in ("init", "add .", "-c user.name=a -c user.email=a@example.org commit -m a"):
        subprocess.run(["git", *words.split()], cwd=tmp_path, check=True, capture_output=True)
    (tmp_path / LESSON).write_text("my answer")
    (tmp_path / "notebooks/mine.ipynb").write_text("my notes")
    served = []
    monkeypatch.setattr("metrictools.jupyter.server.launch", lambda at, *_: served.append(at))
    monkeypatch.setattr("metricbook.location.source", lambda: tmp_path)
    monkeypatch.setattr(workbook, "source", lambda: tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(*words):
        code, out, err = call_metricbook(monkeypatch, capsys, "open", *words)
        return None if code else served[-1].resolve(), " ".join((out + err).split())

    return run


@pytest.mark.slow
def test_a_clone_opens_a_copy_that_has_its_edits(open_clone, tmp_path):
    copy, said = open_clone()
    assert copy == tmp_path / "metricbook-workbook"
    assert (copy / LESSON).read_text() == (tmp_path / LESSON).read_text() == "my answer"
    assert (copy / "notebooks/mine.ipynb").read_text() == "my notes"
    assert f"git restore {LESSON}" in said
    assert "metricbook-workbook/" in (ROOT / ".gitignore").read_text().split()


def test_edits_in_both_places_are_both_kept(open_clone, tmp_path):
    copy, _ = open_clone()
    (copy / LESSON).write_text("a better answer")
    _, said = open_clone()
    assert "Both are left" in said and "git restore" not in said
    assert [(at / LESSON).read_text() for at in (tmp_path, copy)] == [
        "my answer",
        "a better answer",
    ]


def test_an_author_can_open_the_clone_itself(open_clone, tmp_path):
    served, said = open_clone(".")
    assert served == tmp_path and "git restore" not in said


def test_the_copy_cannot_go_among_the_originals(open_clone):
    served, said = open_clone("notebooks/copy")
    assert served is None and "Name another folder" in said


def test_a_copy_keeps_edits_and_restores_what_is_missing(tmp_path):
    added, kept = workbook.copy_to(tmp_path)
    assert {path.name for path in added} >= CHAPTERS
    assert kept == []
    edited, deleted = added[:2]
    edited.write_text("my notes")
    deleted.unlink()

    assert workbook.copy_to(tmp_path)[0] == [deleted]
    assert edited.read_text() == "my notes"


def test_a_file_is_refused_as_the_folder(monkeypatch, capsys, tmp_path):
    (tmp_path / "notes").write_text("mine")
    code, _, err = call_metricbook(monkeypatch, capsys, "open", tmp_path / "notes")
    assert code == 2
    assert "is a file" in err
