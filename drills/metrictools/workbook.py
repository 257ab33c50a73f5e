"""How a learner gets a copy of the notebooks, and how that copy is kept up to date."""

import hashlib
import json
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from metricbook import InputError
from metricbook.location import is_checkout, source

from .documents import Schema, read_document
from .saving import write_whole

FOLDERS = ("notebooks", "solutions")
RECORD = ".metricbook.json"
RELEASED = Path(__file__).with_name("released-workbook.json")  # its copies have no record
EARLIER_NAMES = {
    "10-generated-text.ipynb": "11-generated-text.ipynb",
    "11-rag-judges-and-preferences.ipynb": "12-rag-judges-and-preferences.ipynb",
    "12-is-the-difference-real.ipynb": "13-is-the-difference-real.ipynb",
    "13-exam-review.ipynb": "10-exam-review.ipynb",
}

# "outdated": the learner changed it, and there is a newer one. "doubled": changed under two names.
Outcome = Literal["added", "updated", "kept", "outdated", "renumbered", "doubled"]


class Record(Schema):
    """The digest that each file of a copy had when it was written, by its path in the copy."""

    version: int
    files: dict[str, str]


def copy_to(folder: Path, parts: Sequence[str] = FOLDERS) -> dict[Outcome, list[str]]:
    """Put the workbook in `folder`, never over a changed file. Says what became of each file."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the workbook.")
    if any(folder.resolve().is_relative_to((source() / name).resolve()) for name in FOLDERS):
        raise InputError(f"{folder.resolve()} is among the original lessons. Name another folder.")
    if folder.resolve() == source().resolve():
        return defaultdict(list)
    copy = _Copy(folder)
    for name in _files(parts):
        copy.renumber(name)
        copy.update(name)
    copy.save_record()
    return copy.outcomes


class _Copy:
    def __init__(self, folder: Path) -> None:
        self.folder, self.outcomes = folder, defaultdict[Outcome, list[str]](list)
        self._released = _recorded(RELEASED)
        self._record = _recorded(folder / RECORD)
        self._written = dict(self._record)
        self._edited = {path.as_posix() for path in edited_in_clone()}

    def renumber(self, name: str) -> None:
        """Give a chapter its present number, with whatever the learner wrote in it."""
        target = self.folder / name
        earlier = target.with_name(EARLIER_NAMES.get(target.name, target.name))
        if earlier == target or not earlier.is_file():
            return
        if not target.exists() or (
            self._is_unchanged(name, target) and not self._is_unchanged(name, earlier)
        ):
            earlier.replace(target)
            self._written.pop(name, None)
        elif self._is_unchanged(name, earlier):
            earlier.unlink()
        else:
            self.outcomes["doubled"].append(name)
            return
        self.outcomes["renumbered"].append(name)

    def update(self, name: str) -> None:
        target, original = self.folder / name, source() / name
        newest, there = digest(original), target.exists() or target.is_symlink()
        if there and digest(target) == newest:
            self.outcomes["kept"].append(name)
        elif not there or self._is_unchanged(name, target):
            write_whole(target, original.read_bytes())
            self.outcomes["updated" if there else "added"].append(name)
        else:
            began_as = self._written.get(name) or self._released.get(name, newest)
            newer = began_as != newest and name not in self._edited
            self.outcomes["outdated" if newer else "kept"].append(name)
            return
        # Edits that came from a clone are the learner's work, and must outlive a `git restore`.
        self._written[name] = _digest_of(name, _committed(name)) if name in self._edited else newest

    def save_record(self) -> None:
        if self._written != self._record:
            record = {"version": 1, "files": self._written}
            write_whole(self.folder / RECORD, json.dumps(record, indent=1).encode())

    def _is_unchanged(self, name: str, file: Path) -> bool:
        """Whether it is as this release or an earlier one wrote it. A link is the learner's."""
        ours = {self._written.get(name), self._released.get(name)}
        return not file.is_symlink() and digest(file) in ours


def digest(file: Path) -> str:
    """Empty for what cannot be read."""
    try:
        return _digest_of(file.name, file.read_bytes())
    except OSError:
        return ""


def _digest_of(name: str, content: bytes) -> str:
    """Of a notebook, only what was typed into its cells counts: running it changes nothing."""
    if name.endswith(".ipynb"):
        with suppress(ValueError, LookupError, TypeError):
            typed = ("".join(cell["source"]).strip() for cell in json.loads(content)["cells"])
            content = json.dumps(list(filter(None, typed))).encode()
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _recorded(path: Path) -> dict[str, str]:
    """With no record that can be read, more files count as changed, and so nothing is lost."""
    try:
        return read_document(path, Record).files
    except InputError:
        return {}


def edited_in_clone() -> list[Path]:
    """The clone's own lessons that differ from its last commit, as paths within the workbook."""
    if not (is_checkout() and shutil.which("git")):
        return []
    listed = _git(
        "diff", "--name-only", "--relative", "--diff-filter=M", "-z", "HEAD", "--", *FOLDERS
    )
    return [Path(name) for name in listed.decode().split("\0") if name]


def _committed(name: str) -> bytes:
    return _git("show", f"HEAD:./{name}")


def _git(*words: str) -> bytes:
    return subprocess.run(["git", *words], cwd=source(), capture_output=True).stdout


def _files(parts: Sequence[str]) -> list[str]:
    root = source()
    found = (path for part in parts for path in sorted((root / part).rglob("*")) if path.is_file())
    names = (path.relative_to(root).as_posix() for path in found)
    return [name for name in names if "/." not in name]
