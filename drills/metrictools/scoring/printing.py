"""What every report prints alike. It needs no NumPy, which scoring a run need not wait for."""

import math
import re
import textwrap
from collections.abc import Iterable
from typing import Any, Protocol

from metricbook.working import Working
from metricbook.working.text import COLUMNS

CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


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
    return CONTROL.sub(lambda code: " " if code[0].isspace() else "?", text)


def heading(name: str) -> str:
    return f"── {printable(name)} ".ljust(COLUMNS // 2, "─")


def wrapped(remarks: Iterable[str]) -> str:
    """Each remark on lines of its own, the later ones indented where there is a label."""
    return "\n".join(
        textwrap.fill(
            printable(remark),
            COLUMNS - 2,  # room for stand-ins on a terminal without Unicode
            subsequent_indent="  " * remark.startswith(("Note:", "Warning:", "Worst slice:")),
            break_on_hyphens=False,
        )
        for remark in remarks
    )
