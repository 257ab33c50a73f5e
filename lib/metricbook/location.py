"""Where the notebooks and their data are kept."""

from pathlib import Path

_PACKAGED = Path(__file__).parent / "_workbook"


def is_checkout() -> bool:
    return not _PACKAGED.is_dir()


def source() -> Path:
    """The folder that holds `notebooks` and `solutions`: package data, or the checkout."""
    return Path(__file__).parents[2] if is_checkout() else _PACKAGED
