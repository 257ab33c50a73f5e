import nbformat
import pytest

from metricbook import location


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Replace the workbook with an empty one, and return a function that adds a notebook to it."""
    root = tmp_path / "workbook"
    monkeypatch.setattr(location, "source", lambda: root)

    def add(name, *cells):
        file = root / f"{name}.ipynb"
        file.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), file)
        return file

    return add
