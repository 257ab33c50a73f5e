"""Where the notebooks are, and how a learner gets a copy of their own."""

from pathlib import Path

from .metrics.inputs import InputError
from .saving import write_whole

FOLDERS = ("notebooks", "solutions")

_PACKAGED = Path(__file__).parent / "_workbook"


def is_checkout() -> bool:
    return not _PACKAGED.is_dir()


def source() -> Path:
    """The folder that holds `notebooks` and `solutions`: package data, or the checkout."""
    return Path(__file__).parents[2] if is_checkout() else _PACKAGED


def copy_to(folder: Path) -> tuple[list[Path], list[Path]]:
    """Put the workbook in `folder`, never over a file. Returns the files added, and those kept."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the workbook.")
    added, kept = [], []
    for original in _files():
        target = folder / original.relative_to(source())
        if target.exists() or target.is_symlink():
            kept.append(target)
            continue
        write_whole(target, original.read_bytes())
        added.append(target)
    return added, kept


def _files() -> list[Path]:
    root = source()
    return [
        path
        for name in FOLDERS
        for path in sorted((root / name).rglob("*"))
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(root).parts)
    ]
