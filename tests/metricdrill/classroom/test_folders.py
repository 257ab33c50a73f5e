"""Nothing is lost: not a changed file, not the name of an output, and not a Ctrl-C."""

import errno
import hashlib
import importlib
import signal
import time
import weakref
from pathlib import Path

import pytest

from metricbook import InputError
from metricdrill.classroom import folders
from metricdrill.classroom.results.folder import _listed
from metricdrill.cli.running import stoppable

FILES = {
    "marks.csv": "id,feedback\n1,feedback/001-Zoë.pdf\n2,\n3,feedback/003-Bo.pdf\n",
    "feedback/001-Zoë.pdf": "a",
    "feedback/003-Bo.pdf": "b",
} | dict.fromkeys(["marks.xlsx", "problems.csv", "report.html"], "")


def seal_as_the_first_release_did(folder):
    digests = sorted(hashlib.sha256(text.encode()).digest() for text in FILES.values())
    (folder / ".checksum").write_text(hashlib.sha256(b"".join(digests)).hexdigest())


@pytest.mark.parametrize("seal", [folders.seal, seal_as_the_first_release_did])
@pytest.mark.parametrize("name", ["feedback/003-Bo.pdf", "marks.csv"])
def test_a_renamed_file_is_a_change(tmp_path, seal, name):
    (tmp_path / "feedback").mkdir()
    for file, text in FILES.items():
        (tmp_path / file).write_bytes(text.encode())
    seal(tmp_path)
    assert folders.is_untouched(tmp_path, _listed)
    (tmp_path / name).rename(tmp_path / "feedback" / "sent.pdf")
    assert not folders.is_untouched(tmp_path, _listed)


def test_a_place_that_cannot_be_written_is_named_before_the_work(tmp_path, monkeypatch):
    def refuse(path, **options):
        if path != tmp_path:
            raise PermissionError(errno.EACCES, "Permission denied", str(path))

    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(InputError) as refusal, folders.staged(tmp_path / "exam"):
        pytest.fail("The work began.")
    assert str(refusal.value) == f"Cannot write {tmp_path / 'exam'}: Permission denied."


def test_a_later_fault_names_the_output_unless_it_is_in_another_file(tmp_path):
    target = tmp_path / "exam"
    with pytest.raises(InputError, match=r"write .*exam: No such"), folders.staged(target) as draft:
        (draft / "no" / "file").touch()
    with pytest.raises(FileNotFoundError, match=r"font\.ttf"), folders.staged(target):
        (tmp_path / "font.ttf").read_bytes()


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
