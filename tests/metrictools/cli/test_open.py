import sys

from tests.commands import ROOT, call_metricbook, opened

from metrictools import workbook

CHAPTERS = {path.name for path in (ROOT / "notebooks").glob("*.ipynb")}


def test_a_clone_opens_in_place(tmp_path):
    with opened([sys.executable, "-m", "metricbook"], tmp_path) as listing:
        assert listing("notebooks") >= CHAPTERS > set()
    assert not (tmp_path / "metricbook-workbook").exists()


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
