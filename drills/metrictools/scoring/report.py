"""What `metricbook score` has to say about a table or about generated text."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile
from typing import Any

from metricbook.metrics.inputs import quoted
from metricbook.slices import ALL_ALIKE, Slices, differ, slice_table, title
from metricbook.working import Table, Working, show
from metricbook.working.text import table_as_text

from .measure import Measure
from .predictions import Predictions
from .printing import ScoreReport, heading, json_numbers, wrapped
from .texts import conventions
from .traps import traps

MATRIX = re.compile(r".*predicted.*\n---")


class RowsReport(ScoreReport):
    """The metrics beside the baseline, with the slices of the column `by`, and any warnings."""

    def __init__(
        self, data: Predictions, measures: Sequence[Measure], explain: bool, by: str = ""
    ) -> None:
        self.measures = measures or list(map(Measure.named, data.usual_metrics))
        self.data, self.explain, self.by, self.summary = data, explain, by, data.summary
        shown, unshown = replace(data, detailed=explain), replace(data, detailed=False)
        self.metrics = {each.typed: shown.measure(each) for each in self.measures}
        self.slices = {each.typed: unshown.slices(each, by) for each in self.measures if by}
        trivial, self.baseline_rule = (None, "") if data.task == "text" else shown.baseline()
        self.baseline = {each.typed: trivial.measure(each) for each in self.measures if trivial}

        @cache
        def score(name: str) -> Working:
            known = self.metrics.get(name)
            return unshown.measure(Measure.named(name)) if known is None else known

        self.notes = [*data.notes, *self._how_scored(), *self._why_undefined()]
        self.warnings = traps(data, score, self.slices)

    def _scores(self) -> Iterator[str]:
        columns = {"model": self.metrics} | ({"baseline": self.baseline} if self.baseline else {})
        rows = tuple((name, *(show(c[name]) for c in columns.values())) for name in self.metrics)
        yield table_as_text(Table(("metric", *columns), rows))
        if self.baseline:
            yield wrapped([f"The baseline {self.baseline_rule}."])

    def _details(self) -> Iterator[str]:
        if self.slices:
            yield table_as_text(slice_table(self.by, self.slices))
            yield self._worst_slices()
        if self.explain:
            yield from self._workings()

    def _keys(self) -> dict[str, Any]:
        found: dict[str, Any] = {"task": self.data.task, "size": self.data.size}
        found["metrics"] = json_numbers(self.metrics)
        if self.baseline:
            found["baseline"] = json_numbers(self.baseline)
        if self.slices:
            found["slices"] = {
                name: {
                    "size": part.size,
                    "positives": part.positives,
                    "metrics": json_numbers({m: of[name].score for m, of in self.slices.items()}),
                }
                for name, part in next(iter(self.slices.values())).items()
            }
            worst = {metric: each.worst for metric, each in self.slices.items()}
            found["worst_slice"] = {metric: part and part.name for metric, part in worst.items()}
        return found

    def _workings(self) -> Iterator[str]:
        """Each metric's working. A confusion matrix that several start from is shown once."""
        shown: list[str] = []
        for name, score in self.metrics.items():
            paragraphs = str(score).split("\n\n")
            matrix = list(takewhile(MATRIX.match, paragraphs))  # a wide one has several panels
            repeated = len(matrix) if matrix == shown else 0
            yield "\n\n".join([heading(name), *paragraphs[repeated:]])
            shown = matrix or shown

    def _how_scored(self) -> Iterator[str]:
        notes = [n for each in self.measures for n in conventions(each, self.metrics[each.typed])]
        yield from dict.fromkeys(notes)
        if self.data.task == "scored" and self.data.predicted is None:
            yield "The scores are not probabilities. For precision and recall, give --threshold."
        if self.by:
            yield from filter(None, dict.fromkeys(each.metric.in_slices for each in self.measures))

    def _why_undefined(self) -> Iterator[str]:
        for name, score in self.metrics.items():
            if score.undefined:
                yield f"{name} is undefined: {score.undefined}."
            elif math.isinf(score):
                yield f"{name} is infinite. {score.sentence}"
        undefined: dict[tuple[str, str], list[str]] = {}
        for name, each in self.slices.items():
            for reason, names in _undefined_slices(each).items():
                undefined.setdefault((quoted(names), reason), []).append(name)
        for (where, reason), names in undefined.items():
            verb = "are" if len(names) > 1 else "is"
            yield f"In {where}, {' and '.join(names)} {verb} undefined: {reason}."
        remarks = (note for score in self.metrics.values() for note in score.notes)
        yield from dict.fromkeys(note for note in remarks if "undefined for" in note)

    def _worst_slices(self) -> str:
        metrics: dict[str, list[str]] = {}
        for metric, each in self.slices.items():
            if each.worst and differ(each):
                metrics.setdefault(title(each.worst.name), []).append(metric)
        if not metrics:
            return f"{ALL_ALIKE}." if any(each.worst for each in self.slices.values()) else ""
        return wrapped(f"Worst slice: {name}, by {', '.join(by)}." for name, by in metrics.items())


def _undefined_slices(slices: Slices) -> dict[str, list[str]]:
    """The slices with no score, by reason. There are none if the overall score is undefined too."""
    found: dict[str, list[str]] = {}
    for part in slices.values():
        if part.score.undefined and not slices.overall.undefined:
            found.setdefault(part.score.undefined, []).append(title(part.name))
    return found
