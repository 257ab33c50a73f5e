import importlib

import pytest
from tests.commands import run_without

from metrictools.extras import teach_extra


@pytest.mark.slow
def test_without_the_extra_a_command_says_how_to_install_it(tmp_path):
    package = "latex2mathml"
    done = run_without(package, "metricbook", "export", "html", "--out", tmp_path / "book")
    assert done.returncode == 2
    assert f"{package} is not installed" in done.stderr
    assert "uv sync --extra teach" in done.stderr
    assert 'pip install ".[teach]"' in done.stderr
    assert "Traceback" not in done.stderr
    assert not (tmp_path / "book").exists()


def test_a_missing_module_of_our_own_is_not_blamed_on_the_extra():
    with pytest.raises(ModuleNotFoundError), teach_extra("This"):
        importlib.import_module("metricbook.no_such_module")
