"""Nothing is lost: not a changed file, and not a Ctrl-C."""

import hashlib
import importlib
import signal
import time
import weakref

import pytest

from metricdrill.classroom.results import replacing
from metricdrill.cli.running import stoppable
from metrictools.saving import DraftFolder

FILES = {
    "marks.csv": "id,feedback\n1,feedback/001-Zoë.pdf\n2,\n3,feedback/003-Bo.pdf\n",
    "feedback/001-Zoë.pdf": "a",
    "feedback/003-Bo.pdf": "b",
} | dict.fromkeys(["marks.xlsx", "problems.csv", "report.html"], "")


def seal_as_the_first_release_did(draft):
    digests = sorted(hashlib.sha256(text.encode()).digest() for text in FILES.values())
    draft.write(".checksum", hashlib.sha256(b"".join(digests)).hexdigest().encode())


@pytest.mark.parametrize("seal", [replacing.seal, seal_as_the_first_release_did])
@pytest.mark.parametrize("name", ["feedback/003-Bo.pdf", "marks.csv"])
def test_a_renamed_file_is_a_change(tmp_path, seal, name):
    with DraftFolder(results := tmp_path / "results") as draft:
        for file, text in FILES.items():
            draft.write(file, text.encode())
        seal(draft)
        draft.finish()
    assert replacing.is_untouched(results)
    (results / name).rename(results / "feedback" / "sent.pdf")
    assert not replacing.is_untouched(results)


def while_importing(folder):
    (folder / "deaf.py").write_text(
        "import signal\ntry:\n    signal.raise_signal(signal.SIGINT)\nexcept:\n    pass\n"
    )
    importlib.import_module("deaf")


def in_a_callback(folder):
    weakref.finalize(set(), signal.raise_signal, signal.SIGINT)


def turned_into_an_error(folder):
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        raise TypeError("incompatible function arguments") from None


@pytest.mark.parametrize("press", [while_importing, in_a_callback, turned_into_an_error])
def test_ctrl_c_is_heard_where_python_would_drop_it(tmp_path, monkeypatch, press):
    def work():
        press(tmp_path)
        for _ in range(1000):
            time.sleep(0.01)

    monkeypatch.syspath_prepend(tmp_path)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt), stoppable():
            work()
    finally:
        signal.signal(signal.SIGINT, before)
