"""Printing that every report shares. It does not import NumPy, so scoring a run starts quickly."""

import math
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from metricbook.working import Working
from metricbook.working.text import COLUMNS

from ..terminal import CONTROL

LABELS = ("Note:", "Warning:", "Worst slice:")


class Addition(NamedTuple):
    """More for a report to say, such as intervals. In JSON the verdicts go among the notes."""

    table: str
    keys: Mapping[str, Any]  # the table, for JSON
    notes: Sequence[str]
    verdicts: Sequence[str] = ()


class ScoreReport(ABC):
    """What `score` has to say about any data, as text or as JSON."""

    summary: str
    metrics: Mapping[str, Working]  # by the names that were typed
    notes: Sequence[str]
    warnings: Sequence[str]
    explain: bool
    additions: Sequence[Addition] = ()

    @abstractmethod
    def _scores(self) -> Iterable[str]:
        """The paragraphs that give the scores."""

    @abstractmethod
    def _details(self) -> Iterable[str]:
        """Those that follow any intervals: slices and workings."""

    @abstractmethod
    def _keys(self) -> dict[str, Any]:
        """The same for JSON."""

    def as_text(self) -> str:
        parts = [wrapped([self.summary]), *self._scores()]
        for addition in self.additions:
            parts += [addition.table, wrapped(addition.verdicts)]
        notes, warnings = labelled("Note", self._all_notes()), labelled("Warning", self.warnings)
        parts += [*self._details(), wrapped(notes), wrapped(warnings)]
        return "\n\n".join(filter(None, parts))

    def as_json(self) -> dict[str, Any]:
        found = self._keys()
        if self.explain:
            found["working"] = {name: str(score) for name, score in self.metrics.items()}
        found["notes"] = [self.summary, *self._all_notes(), *labelled("Warning", self.warnings)]
        for addition in self.additions:
            found["notes"] += addition.verdicts
            found |= addition.keys
        return found

    def _all_notes(self) -> list[str]:
        return [*self.notes, *(note for addition in self.additions for note in addition.notes)]


def labelled(label: str, remarks: Iterable[str]) -> list[str]:
    return [f"{label}: {remark}" for remark in remarks]


def json_numbers(scores: Mapping[str, Working]) -> dict[str, float | None]:
    return {name: json_number(score) for name, score in scores.items()}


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
