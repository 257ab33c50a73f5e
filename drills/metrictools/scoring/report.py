"""What `metricbook score` has to say, and its two forms: text and JSON."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import takewhile
from typing import Any

from metricbook.metrics.inputs import listed
from metricbook.slices import ALL_ALIKE, Slices, differ, slice_table, title
from metricbook.working import Table, Working, show
from metricbook.working.text import table_as_text

from .measure import Measure
from .predictions import Predictions
from .printing import Addition, heading, json_number, wrapped
from .texts import conventions
from .traps import traps

MATRIX = re.compile(r".*predicted.*\n---")


@dataclass(frozen=True)
class ScoreReport:
    """Scores by the names that were typed. Nothing here depends on the kind of data."""

    task: str
    summary: str
    size: int
    metrics: Mapping[str, Working]
    baseline: Mapping[str, Working] = field(default_factory=dict)
    baseline_rule: str = ""
    by: str = ""
    slices: Mapping[str, Slices] = field(default_factory=dict)
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()
    uncertainty: Addition | None = None

    def as_text(self, explain: bool = False) -> str:
        columns = {"model": self.metrics} | ({"baseline": self.baseline} if self.baseline else {})
        rows = tuple((name, *(show(c[name]) for c in columns.values())) for name in self.metrics)
        parts = [
            wrapped([self.summary]),
            table_as_text(Table(("metric", *columns), rows)),
            wrapped([self.baseline_rule]),
            self.uncertainty.as_text() if self.uncertainty else "",
        ]
        if self.slices:
            parts += [table_as_text(slice_table(self.by, self.slices)), self._worst_slices()]
        if explain:
            parts += self._workings()
        notes = (f"Note: {note}" for note in self._notes())
        parts += [wrapped(notes), wrapped(f"Warning: {warning}" for warning in self.warnings)]
        return "\n\n".join(filter(None, parts))

    def as_json(self, explain: bool = False) -> dict[str, Any]:
        found: dict[str, Any] = {"task": self.task, "size": self.size}
        found["metrics"] = _values(self.metrics)
        if self.baseline:
            found["baseline"] = _values(self.baseline)
        if self.slices:
            found["slices"] = {
                name: {
                    "size": part.size,
                    "positives": part.positives,
                    "metrics": _values({m: each[name].score for m, each in self.slices.items()}),
                }
                for name, part in next(iter(self.slices.values())).items()
            }
            worst = {metric: each.worst for metric, each in self.slices.items()}
            found["worst_slice"] = {metric: part and part.name for metric, part in worst.items()}
        if explain:
            found["working"] = {name: str(working) for name, working in self.metrics.items()}
        warnings = (f"Warning: {warning}" for warning in self.warnings)
        found["notes"] = [self.summary, *self._notes(), *warnings]
        return self.uncertainty.added_to(found) if self.uncertainty else found

    def _workings(self) -> Iterator[str]:
        """Each metric's working. A confusion matrix that several start from is shown once."""
        shown: list[str] = []
        for name, score in self.metrics.items():
            paragraphs = str(score).split("\n\n")
            matrix = list(takewhile(MATRIX.match, paragraphs))  # a wide one has several panels
            repeated = len(matrix) if matrix == shown else 0
            yield "\n\n".join([heading(name), *paragraphs[repeated:]])
            shown = matrix or shown

    def _notes(self) -> Iterator[str]:
        yield from self.notes
        for name, score in self.metrics.items():
            if score.undefined:
                yield f"{name} is undefined: {score.undefined}."
            elif math.isinf(score):
                yield f"{name} is infinite. {score.sentence}"
        undefined: dict[tuple[str, str], list[str]] = {}
        for name, each in self.slices.items():
            for reason, names in _undefined_slices(each).items():
                undefined.setdefault((listed(names), reason), []).append(name)
        for (where, reason), names in undefined.items():
            verb = "are" if len(names) > 1 else "is"
            yield f"In {where}, {' and '.join(names)} {verb} undefined: {reason}."
        remarks = (note for score in self.metrics.values() for note in score.notes)
        yield from dict.fromkeys(note for note in remarks if "undefined for" in note)
        yield from self.uncertainty.notes if self.uncertainty else ()

    def _worst_slices(self) -> str:
        metrics: dict[str, list[str]] = {}
        for metric, each in self.slices.items():
            if each.worst and differ(each):
                metrics.setdefault(title(each.worst.name), []).append(metric)
        if not metrics:
            return f"{ALL_ALIKE}." if any(each.worst for each in self.slices.values()) else ""
        return wrapped(f"Worst slice: {name}, by {', '.join(by)}." for name, by in metrics.items())


def table_report(data: Predictions, measures: Sequence[Measure], by: str = "") -> ScoreReport:
    """These metrics, beside the baseline and with any warnings."""
    metrics = {each.typed: data.measure(each) for each in measures}
    unnamed = replace(data, name_classes=False)  # the slices' workings are not shown
    slices = {each.typed: unnamed.slices(each, by) for each in measures} if by else {}
    trivial, rule = (None, "") if data.task == "text" else data.baseline()

    @cache
    def score(name: str) -> Working:
        return metrics[name] if name in metrics else unnamed.measure(Measure.named(name))

    notes = list(data.notes)
    notes += dict.fromkeys(n for each in measures for n in conventions(each, metrics[each.typed]))
    if data.task == "scored" and data.predicted is None:
        notes.append(
            "The scores are not probabilities. For precision and recall, give --threshold."
        )
    if by:
        notes += filter(None, dict.fromkeys(each.metric.in_slices for each in measures))
    return ScoreReport(
        data.task,
        data.summary,
        data.size,
        metrics,
        baseline={each.typed: trivial.measure(each) for each in measures if trivial},
        baseline_rule=rule and f"The baseline {rule}.",
        by=by,
        slices=slices,
        notes=notes,
        warnings=traps(data, score, slices),
    )


def _undefined_slices(slices: Slices) -> dict[str, list[str]]:
    """The slices with no score, by reason. There are none if the overall score is undefined too."""
    found: dict[str, list[str]] = {}
    for part in slices.values():
        if part.score.undefined and not slices.overall.undefined:
            found.setdefault(part.score.undefined, []).append(title(part.name))
    return found


def _values(scores: Mapping[str, Working]) -> dict[str, float | None]:
    return {name: json_number(score) for name, score in scores.items()}
