"""What --interval and --against add to a report, as text and as JSON."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from metricbook.working import Table, Working, show
from metricbook.working.rounding import PLACES
from metricbook.working.text import table_as_text

from ..scoring.measure import Measure
from ..scoring.printing import json_number, wrapped
from ..tables.records import Progress
from .intervals import (
    BOOTSTRAP,
    SEED,
    SHARE,
    WINS,
    Bounds,
    Sample,
    difference,
    interval,
    sample_of,
    with_draws,
)
from .rival import Data, Rival, about

METHODS = {
    SHARE: "the Wilson interval for a share",
    WINS: "built from Wilson intervals for the shares of items that only one of the two gets "
    "right. It includes 0 unless McNemar's exact test also finds a difference",
    BOOTSTRAP: "the middle 95% of {resamples:,} bootstrap resamples, with seed {seed}",
}


class Comparison(NamedTuple):
    """The second system's score, the first's minus that, and the interval for this difference."""

    value: Working
    difference: Working
    span: Bounds
    lower_is_better: bool

    @property
    def verdict(self) -> str:
        if not (self.span.low > 0 or self.span.high < 0):
            return "cannot tell"
        return "better" if (self.span.high < 0) == self.lower_is_better else "worse"

    @property
    def words(self) -> str:
        """The verdict, with a place for the second system's name."""
        if self.verdict == "cannot tell":
            return "this data cannot tell the model and {} apart. Either may still be better."
        if self.span.remark:
            return f"the model looks {self.verdict} than {{}}, but on too little data to be sure."
        return f"the model is {self.verdict} than {{}}, by more than luck explains."


@dataclass(frozen=True)
class Uncertainty:
    """Intervals and comparisons, under the metrics' names as the user typed them."""

    scores: Mapping[str, Working]
    rival: Rival | None
    intervals: dict[str, Bounds] = field(default_factory=dict)
    against: dict[str, Comparison] = field(default_factory=dict)

    def as_text(self) -> str:
        parts = []
        if self.intervals:
            rows = [(m, show(self.scores[m]), _ends(span)) for m, span in self.intervals.items()]
            parts.append(table_as_text(Table(("metric", "model", "95% interval"), tuple(rows))))
        if self.against:
            header = "metric", "model", "against", "difference", "95% interval"
            lines = (
                (m, *map(show, (self.scores[m], each.value, each.difference)), _ends(each.span))
                for m, each in self.against.items()
            )
            parts += [table_as_text(Table(header, tuple(lines))), wrapped(self._verdicts())]
        return "\n\n".join(parts)

    def added_to(self, found: dict[str, Any]) -> dict[str, Any]:
        """A report's JSON, with these keys too."""
        if self.intervals:
            found["intervals"] = {
                name: [json_number(span.low), json_number(span.high)]
                for name, span in self.intervals.items()
            }
        if self.against:
            found["against"] = {
                name: {
                    "value": json_number(each.value),
                    "difference": json_number(each.difference),
                    "low": json_number(each.span.low),
                    "high": json_number(each.span.high),
                    "verdict": each.verdict,
                }
                for name, each in self.against.items()
            }
        return found | {"notes": [*found["notes"], *self._verdicts()]}

    @property
    def notes(self) -> list[str]:
        gaps = {name: each.span for name, each in self.against.items()}
        notes = [*(self.rival.notes if self.rival else ())]
        if self.rival and (threshold := getattr(self.rival.data, "threshold", None)) is not None:
            notes.append(f"For {self.rival.name} too, scores from {threshold} up are flagged.")
        notes += [*_methods(self.intervals, ""), *_methods(gaps, "the difference in ")]
        if len(gaps) > 1 and any(each.verdict != "cannot tell" for each in self.against.values()):
            notes.append(
                "The more metrics you compare, the likelier it is that one differs by luck. "
                "Choose the one that decides before you look."
            )
        return notes

    def _verdicts(self) -> Iterator[str]:
        for words, names in _grouped((name, each.words) for name, each in self.against.items()):
            yield f"By {names}, {words.format(self.rival and self.rival.name)}"


def uncertainty(
    data: Data,
    measures: Sequence[Measure],
    scores: Mapping[str, Working],
    intervals: bool,
    rival: Rival | None,
    progress: Progress,
) -> Uncertainty:
    found, others = Uncertainty(scores, rival), {}
    if rival:  # first, so that a fault is found before the slow part
        with about(rival.name):
            others = {each.typed: rival.data.measure(each) for each in measures}
    systems = [(data, scores), *([(rival.data, others)] if rival else [])]
    for done, (sample, *second) in enumerate(_samples(systems, measures)):
        progress(done / len(measures))
        measure, name = sample.measure, sample.measure.typed
        if intervals:
            found.intervals[name] = interval(sample)
        if second:
            span = difference(sample, second[0])
            gap = Working((scores[name].value - others[name].value) or 0)
            found.against[name] = Comparison(others[name], gap, span, measure.lower_is_better)
    return found


def _samples(
    systems: Sequence[tuple[Data, Mapping[str, Working]]], measures: Sequence[Measure]
) -> Iterator[list[Sample]]:
    """For each metric, a sample of each system. Metrics share their draws, except those of labels.

    Labels are resampled as counts, and their samples are large, so they are made one at a time.
    """
    for _, group in groupby(measures, lambda each: each.typed if each.kind == "labels" else ""):
        samples = with_draws(
            [sample_of(data, m, scores[m.typed]) for m in group for data, scores in systems]
        )
        for start in range(0, len(samples), len(systems)):
            yield samples[start : start + len(systems)]


def _ends(span: Bounds) -> str:
    """An interval, with enough digits that its ends differ and that neither rounds to 0."""
    if not span.method:
        return "none"
    for places in range(PLACES, 16):
        low, high = (show(end, places) for end in span[:2])
        if low != high and (low == "0", high == "0") == (span.low == 0, span.high == 0):
            break
    return f"{low} to {high}"


def _methods(spans: Mapping[str, Bounds], of: str) -> Iterator[str]:
    def sentences(span: Bounds) -> Iterator[str]:
        if not span.method:
            yield f"There is no interval for {of}{{}}: {span.remark}."
            return
        method = METHODS[span.method].format(resamples=span.resamples, seed=SEED)
        paired = ". Both are scored on the same resamples" if of and span.resamples else ""
        yield f"For {of}{{}}, the interval is {method}{paired}."
        if span.remark:
            yield f"For {of}{{}}, it is likely to be too narrow, since {span.remark}."

    said = ((name, sentence) for name, span in spans.items() for sentence in sentences(span))
    return (sentence.format(names) for sentence, names in _grouped(said))


def _grouped(said: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """From pairs of a metric and a sentence: each sentence once, with its metrics as "a and b"."""
    names: dict[str, list[str]] = {}
    for name, words in said:
        names.setdefault(words, []).append(name)
    for words, (*first, last) in names.items():
        yield words, f"{', '.join(first)} and {last}" if first else last
