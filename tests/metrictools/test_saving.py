import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from metricbook import InputError
from metrictools.saving import DraftFolder, write_whole


def failing(code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize("replace", [True, False])
def test_a_full_disk_leaves_things_as_they_were(tmp_path, monkeypatch, replace):
    (tmp_path / "old").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    for name in "old", "new":
        with pytest.raises(InputError, match=f"Cannot write .*{name}: No space"):
            write_whole(tmp_path / name, b"new", replace=replace)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"old": b"old"}


@pytest.mark.parametrize(("replace", "winners"), [(True, 8), (False, 1)])
def test_eight_writers_at_once_leave_one_whole_file(tmp_path, replace, winners):
    target, contents = tmp_path / "new" / "file", [bytes([n]) * 100_000 for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        tries = {each: pool.submit(write_whole, target, each, replace=replace) for each in contents}
    saved = [content for content, tried in tries.items() if not tried.exception()]
    assert len(saved) == winners and target.read_bytes() in saved
    assert list(target.parent.iterdir()) == [target]


def test_a_disk_without_hard_links_still_refuses_to_overwrite(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "link", failing(errno.EPERM))
    write_whole(tmp_path / "file", b"first", replace=False)
    with pytest.raises(InputError, match="already exists"):
        write_whole(tmp_path / "file", b"second", replace=False)
    assert (tmp_path / "file").read_bytes() == b"first"


@pytest.mark.skipif(os.name == "nt", reason="Windows has other links and permissions")
def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_whole(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (1, b"new", 0o600)


def test_a_place_that_cannot_be_written_is_named_before_the_work(tmp_path, monkeypatch):
    def refuse(path, **options):
        if path != tmp_path:
            raise PermissionError(errno.EACCES, "Permission denied", str(path))

    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(InputError) as refusal, DraftFolder(tmp_path / "exam"):
        pytest.fail("The work began.")
    assert str(refusal.value) == f"Cannot write {tmp_path / 'exam'}: Permission denied."


def test_a_later_fault_names_the_folder_unless_it_is_in_another_file(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    target = tmp_path / "exam"
    with pytest.raises(InputError, match=r"write .*exam: No space"), DraftFolder(target) as draft:
        draft.write("keys/1.pdf", b"key")
    with pytest.raises(FileNotFoundError, match=r"font\.ttf"), DraftFolder(target):
        (tmp_path / "font.ttf").read_bytes()
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["file", "keys/file"])
def test_of_two_drafts_of_one_folder_the_first_stops(tmp_path, name):
    with DraftFolder(tmp_path / "exam") as first, DraftFolder(tmp_path / "exam") as second:
        second.write(name, b"second")
        second.finish()
        for late in (lambda: first.write(name, b"first"), first.finish):
            with pytest.raises(InputError, match="Another command began"):
                late()
    assert [path.name for path in tmp_path.iterdir()] == ["exam"]
    assert (tmp_path / "exam" / name).read_bytes() == b"second"


def test_an_earlier_folder_is_kept_unless_it_is_given_up(tmp_path):
    for text, keep_old in [("1", True), ("2", True), ("3", False), ("4", True)]:
        with DraftFolder(tmp_path / "exam") as draft:
            draft.write("file", text.encode())
            draft.finish(keep_old)
    kept = {path.name: (path / "file").read_text() for path in tmp_path.iterdir()}
    assert kept == {"exam.old-1": "1", "exam.old-2": "3", "exam": "4"}
