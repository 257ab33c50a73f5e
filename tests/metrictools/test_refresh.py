import nbformat
import pytest
from click.testing import CliRunner

from metrictools.refresh import read, refresh


def notebook(path, code):
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), path)
    return path


def run(*arguments):
    return CliRunner().invoke(refresh, list(map(str, arguments)))


@pytest.mark.slow
def test_check_fails_until_the_outputs_are_refreshed(tmp_path):
    path = notebook(tmp_path / "sum.ipynb", "6 * 7")
    before = path.read_bytes()
    result = run("--check", path)
    assert (result.exit_code, path.read_bytes()) == (1, before)
    assert "+42" in result.output
    assert run(tmp_path).exit_code == 0
    assert read(path).cells[0].outputs[0].data == {"text/plain": "42"}
    assert '"execution_count": 1' not in path.read_text(encoding="utf-8")
    assert run("--check", path).exit_code == 0


@pytest.mark.slow
def test_a_failing_cell_leaves_the_file_alone(tmp_path):
    path = notebook(tmp_path / "broken.ipynb", "1 / 0")
    before = path.read_bytes()
    result = run(path)
    assert (result.exit_code, path.read_bytes()) == (1, before)
    assert "ZeroDivisionError" in result.output


def test_bad_input_is_named(tmp_path):
    assert "No notebooks found" in run(tmp_path).output
    (tmp_path / "notes.ipynb").write_text("not JSON", encoding="utf-8")
    result = run(tmp_path)
    assert result.exit_code == 2
    assert "is not a notebook" in result.output
