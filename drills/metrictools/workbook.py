"""How a learner gets a copy of the notebooks."""

import shutil
import subprocess
from pathlib import Path

from metricbook.location import is_checkout, source
from metricbook.metrics.inputs import InputError

from .saving import write_whole

FOLDERS = ("notebooks", "solutions")


def copy_to(folder: Path) -> tuple[list[Path], list[Path]]:
    """Put the workbook in `folder`, never over a file. Returns the files added, and those kept."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the workbook.")
    if any(folder.resolve().is_relative_to((source() / name).resolve()) for name in FOLDERS):
        raise InputError(f"{folder.resolve()} is among the original lessons. Name another folder.")
    added, kept = [], []
    for original in _files():
        target = folder / original.relative_to(source())
        if target.exists() or target.is_symlink():
            kept.append(target)
            continue
        write_whole(target, original.read_bytes())
        added.append(target)
    return added, kept


def edited_in_clone() -> list[Path]:
    """The clone's own lessons that differ from its last commit, as paths within the workbook."""
    if not (is_checkout() and shutil.which("git")):
        return []
    command = ["git", "diff", "--name-only", "--relative", "--diff-filter=M", "-z", "HEAD", "--"]
    listed = subprocess.run([*command, *FOLDERS], cwd=source(), capture_output=True).stdout
    return [Path(name) for name in listed.decode().split("\0") if name]


def _files() -> list[Path]:
    root = source()
    return [
        path
        for name in FOLDERS
        for path in sorted((root / name).rglob("*"))
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(root).parts)
    ]
