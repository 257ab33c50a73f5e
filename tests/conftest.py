"""Seeded property tests, a progress folder for each test, and how workers share the tests."""

import gc
import os
import random
import sys
import uuid

import pytest
from hypothesis import HealthCheck, settings
from xdist.scheduler import LoadScopeScheduling

# What is slow to make, and the tests that share it. One worker runs them all.
SHARED = {
    "site": ("tests/browser/test_pages.py", "tests/metrictools/export/"),
    "JupyterLab": ("tests/browser/",),
    "executed notebooks": ("tests/notebooks/",),
}
SLOW = ("tests/browser/", "tests/notebooks/", "tests/test_install.py")

# The tests start Python hundreds of times. Each start should find the bytecode of the last, and
# should not start a thread for every core.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# jsonschema, which nbformat imports, would spend seconds on a parser for a format we never check.
sys.modules["rfc3987_syntax"] = None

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


@pytest.fixture(autouse=True)
def _same_fresh_seeds(monkeypatch):
    """A quiz or an exam with no seed asks the same questions on every run of a test."""
    turns = iter(range(10**9))
    monkeypatch.setattr(
        "metricdrill.bank.dice.Random",
        lambda seed=None: random.Random(next(turns) if seed is None else seed),
    )


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A folder with the whole workbook exported as a book, and as decks in its `slides`."""
    from metrictools.export import book, slides

    folder = tmp_path_factory.mktemp("site") / "résumé #1"
    book.build().save(folder)
    slides.build().save(folder / "slides")
    return folder


def pytest_collection_modifyitems(items):
    """The longest go first, so that the short files even out the workers at the end."""
    items.sort(key=lambda item: not item.nodeid.startswith((*SLOW, "tests/test_docs.py")))
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)


class ByFile(LoadScopeScheduling):
    """A worker takes a whole file at a time, or all the files that share something."""

    def _split_scope(self, nodeid):
        file = nodeid.partition("::")[0]
        return next((name for name, users in SHARED.items() if file.startswith(users)), file)


def pytest_xdist_make_scheduler(config, log):
    return ByFile(config, log)


def pytest_xdist_auto_num_workers(config):
    """One file needs no workers. For anything more, xdist counts the cores."""
    files = {argument.partition("::")[0] for argument in config.args}
    return 0 if len(files) == 1 and files.pop().endswith(".py") else None
