"""The contracts that are stored in format 1, and changing a copy of one."""

from pathlib import Path

FORMAT_1 = Path(__file__).with_name("format-1")


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")
