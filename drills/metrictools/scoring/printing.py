"""Printing that every report shares. It does not import NumPy, so scoring a run starts quickly."""

import math
import textwrap
from collections.abc import Iterable
from typing import Any, Protocol

from metricbook.working import Working
from metricbook.working.text import COLUMNS

from ..terminal import CONTROL

LABELS = ("Note:", "Warning:", "Worst slice:")


class Addition(Protocol):
    """More for a report to say, such as intervals."""

    @property
    def notes(self) -> list[str]: ...

    def as_text(self) -> str: ...

    def added_to(self, found: dict[str, Any]) -> dict[str, Any]: ...


def json_number(score: Working | float) -> float | None:
    """JSON has neither nan nor infinity, so both are null."""
    return float(score) if math.isfinite(score) else None


def printable(text: str) -> str:
    """A user's text on one line, without the control codes that a terminal would obey."""
    return CONTROL.sub("?", " ".join(text.splitlines()))


def heading(name: str) -> str:
    return f"── {printable(name)} ".ljust(COLUMNS // 2, "─")


def wrapped(remarks: Iterable[str]) -> str:
    """Each remark as a paragraph. After a label such as "Note:", its later lines are indented."""
    width = COLUMNS - 2  # room for ASCII in place of symbols, on a terminal without Unicode
    return "\n".join(
        textwrap.fill(
            printable(remark),
            width,
            subsequent_indent="  " if remark.startswith(LABELS) else "",
            break_on_hyphens=False,
        )
        for remark in remarks
    )
