"""What every test can count on: seeded property tests, and a progress folder of its own."""

import gc
import os
import sys
import uuid

import pytest
from hypothesis import HealthCheck, settings

# The tests start Python hundreds of times. Each start should find the bytecode of the last, and
# should not start a thread for every core.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Imported modules and cached questions last to the end, so a frequent search for garbage is waste.
gc.set_threshold(100_000)

# The same examples on every run, and a slow machine fails none of them.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _no_real_progress(tmp_path_factory):
    """Covers fixtures of wider scope than a test, which run before `drill_home` does."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("METRICDRILL_HOME", str(tmp_path_factory.mktemp("progress")))
        yield


@pytest.fixture(autouse=True)
def drill_home(_no_real_progress, tmp_path_factory, monkeypatch):
    """Where this test's answers go, in place of the user's data folder. It does not exist yet."""
    home = tmp_path_factory.getbasetemp() / "homes" / uuid.uuid4().hex
    monkeypatch.setenv("METRICDRILL_HOME", str(home))
    return home


def pytest_collection_modifyitems(items):
    """Whatever starts a browser, a kernel or an installer is slow."""
    for item in items:
        if item.nodeid.startswith(("tests/browser/", "tests/notebooks/", "tests/test_install.py")):
            item.add_marker(pytest.mark.slow)
