import json
import subprocess
from pathlib import Path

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


def test_edits_that_came_from_the_clone_outlive_its_reset(open_clone, tmp_path):
    copy, _ = open_clone()
    subprocess.run(["git", "restore", LESSON], cwd=tmp_path, check=True)
    _, said = open_clone()
    assert (copy / LESSON).read_text() == "my answer"
    assert "newer" not in said


def test_a_copy_keeps_edits_and_restores_what_is_missing(tmp_path):
    added = workbook.copy_to(tmp_path)["added"]
    assert {Path(name).name for name in added} >= CHAPTERS
    edited, deleted = added[:2]
    (tmp_path / edited).write_text("my notes")
    (tmp_path / deleted).unlink()

    done = workbook.copy_to(tmp_path)
    assert (done["added"], done["outdated"]) == ([deleted], [])
    assert (tmp_path / edited).read_text() == "my notes"


@pytest.fixture
def copy(monkeypatch, capsys):
    def run(folder, *words):
        code, out, err = call_metricbook(monkeypatch, capsys, "copy", folder, *words)
        assert (code, err) == (0, "")
        return " ".join(out.split())

    return run


def test_a_copy_may_leave_out_the_solutions(copy, tmp_path):
    copy(tmp_path, "--no-solutions")
    assert {path.name for path in tmp_path.glob("*/*.ipynb")} == CHAPTERS
    assert not (tmp_path / "solutions").exists()
    copy(tmp_path)
    assert "solutions was there already" in copy(tmp_path, "--no-solutions")


def write(path, *sources, outputs=()):
    cells = [{"cell_type": "code", "source": text, "outputs": list(outputs)} for text in sources]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"cells": cells}))


def typed(path):
    return [cell["source"] for cell in json.loads(path.read_text())["cells"]]


REVIEW, OLD_REVIEW = "notebooks/13-exam-review.ipynb", "notebooks/10-exam-review.ipynb"


@pytest.fixture
def ours(monkeypatch, tmp_path):
    """A workbook of one chapter, which said "released" in the release and says "second" today."""
    write(tmp_path / "ours" / REVIEW, "released")
    record = {"version": 1, "files": {REVIEW: workbook.digest(tmp_path / "ours" / REVIEW)}}
    (tmp_path / "released.json").write_text(json.dumps(record))
    monkeypatch.setattr(workbook, "RELEASED", tmp_path / "released.json")
    monkeypatch.setattr(workbook, "source", lambda: tmp_path / "ours")
    write(tmp_path / "ours" / REVIEW, "second")
    return tmp_path / "ours" / REVIEW


def test_a_chapter_that_was_only_run_is_brought_up_to_date(copy, ours, tmp_path):
    copy(tmp_path)
    write(tmp_path / REVIEW, ["sec", "ond\n"], "", outputs=["a picture"])
    copy(tmp_path)
    assert "a picture" in (tmp_path / REVIEW).read_text()
    write(ours, "third")
    assert "Updated 1 file" in copy(tmp_path)
    assert typed(tmp_path / REVIEW) == ["third"]


def test_a_changed_chapter_is_kept_and_a_newer_one_is_announced(copy, ours, tmp_path):
    copy(tmp_path)
    write(tmp_path / REVIEW, "second", "my answer")
    assert "newer" not in copy(tmp_path)
    write(ours, "third")
    for _ in range(2):
        assert "newer version" in copy(tmp_path)
    assert typed(tmp_path / REVIEW) == ["second", "my answer"]


@pytest.mark.parametrize(
    ("old", "new", "left", "said"),
    [
        ("released", None, {REVIEW: "second"}, "has a new number"),
        ("released", "mine", {REVIEW: "mine"}, "has a new number"),
        ("mine", None, {REVIEW: "mine"}, "newer version"),
        ("mine", "second", {REVIEW: "mine"}, "newer version"),
        ("mine", "mine too", {OLD_REVIEW: "mine", REVIEW: "mine too"}, "both are kept"),
    ],
)
def test_a_renumbered_chapter_is_there_once_with_its_work(
    copy, ours, tmp_path, old, new, left, said
):
    if new:
        copy(tmp_path)
        write(tmp_path / REVIEW, new)
    write(tmp_path / OLD_REVIEW, old)
    assert said in copy(tmp_path)
    found = {f"notebooks/{path.name}": typed(path)[0] for path in tmp_path.glob("notebooks/*")}
    assert found == left


def test_a_damaged_record_loses_nothing(copy, ours, tmp_path):
    copy(tmp_path)
    write(tmp_path / REVIEW, "mine")
    (tmp_path / workbook.RECORD).write_text("{")
    copy(tmp_path)
    assert typed(tmp_path / REVIEW) == ["mine"]


def test_a_file_is_refused_as_the_folder(monkeypatch, capsys, tmp_path):
    (tmp_path / "notes").write_text("mine")
    code, _, err = call_metricbook(monkeypatch, capsys, "open", tmp_path / "notes")
    assert code == 2
    assert "is a file" in err
