import html

import pytest
from tests.commands import call_metricbook, run_without

from metricbook.choosing import STEPS
from metricbook.metrics.declaration import METRICS
from metrictools.export import sheet


def test_it_holds_every_metric_the_steps_and_the_traps():
    text = html.unescape(sheet.build())
    for m in METRICS.values():
        assert all(fact in text for fact in (m.title, m.formula, m.range, m.use, m.trap))
    assert all(part in text for part in (*STEPS, "macro average", "micro average"))
    assert text.count("Wrong:") >= 7
    assert "*" not in text.partition("Wrong:")[2]
    assert "Wrong:</b> R² always lies between 0 and 1." in text


@pytest.mark.slow
@pytest.mark.parametrize("package", ["bs4", "jinja2"])
def test_it_is_one_file_and_needs_no_extra(tmp_path, package):
    assert run_without(package, "metricbook", "export", "sheet", "--out", tmp_path).returncode == 0
    assert [file.name for file in tmp_path.iterdir()] == ["revision-sheet.html"]


def test_it_replaces_only_its_own_page(tmp_path, monkeypatch, capsys):
    def export(folder):
        return call_metricbook(monkeypatch, capsys, "export", "sheet", "--out", folder)

    page = tmp_path / "new" / "revision-sheet.html"
    assert export(page.parent)[0] == export(page.parent)[0] == 0
    page.write_text("my notes")
    assert "did not write it" in export(page.parent)[2]
    assert "is a file" in export(page)[2]
    assert page.read_text() == "my notes"
