"""What --interval and --against add to a report, as text and as JSON."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from metricbook.messages import listed
from metricbook.working import Table, Working, show
from metricbook.working.rounding import PLACES
from metricbook.working.text import table_as_text

from ..progress import advance_to
from ..scoring.measure import Measure
from ..scoring.printing import Addition, json_number
from .intervals import Bounds, Sample, difference, interval, sample_of, with_draws
from .rival import Data, Rival, about


class Comparison(NamedTuple):
    """The two systems' scores, and the interval for the first's minus the second's."""

    first: Working
    second: Working
    span: Bounds
    lower_is_better: bool

    @property
    def difference(self) -> Working:
        return Working((self.first.value - self.second.value) or 0)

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


def uncertainty(
    data: Data,
    measures: Sequence[Measure],
    scores: Mapping[str, Working],
    with_intervals: bool,
    rival: Rival | None,
) -> Iterator[Addition]:
    systems = [(data, scores)]
    if rival:  # first, so that a fault is found before the slow part
        with about(rival.name):
            systems += [(rival.data, {each.typed: rival.data.measure(each) for each in measures})]
    intervals, comparisons = {}, {}
    for done, (first, *others) in enumerate(_samples(systems, measures)):
        advance_to(done / len(measures))
        name, lower_is_better = first.measure.typed, first.measure.lower_is_better
        if with_intervals:
            intervals[name] = interval(first)
        for second in others:
            span = difference(first, second)
            comparisons[name] = Comparison(first.score, second.score, span, lower_is_better)
    if with_intervals:
        yield _of_intervals(scores, intervals)
    if rival:
        yield _of_comparisons(rival, comparisons)


def _of_intervals(scores: Mapping[str, Working], spans: Mapping[str, Bounds]) -> Addition:
    rows = tuple((name, show(scores[name]), _ends(span)) for name, span in spans.items())
    ends = {name: [json_number(span.low), json_number(span.high)] for name, span in spans.items()}
    table = table_as_text(Table(("metric", "model", "95% interval"), rows))
    return Addition(table, {"intervals": ends}, _methods(spans, ""))


def _of_comparisons(rival: Rival, comparisons: Mapping[str, Comparison]) -> Addition:
    rows, keys = [], {}
    for name, each in comparisons.items():
        rows += [(name, *map(show, (each.first, each.second, each.difference)), _ends(each.span))]
        keys[name] = {
            "value": json_number(each.second),
            "difference": json_number(each.difference),
            "low": json_number(each.span.low),
            "high": json_number(each.span.high),
            "verdict": each.verdict,
        }
    notes = list(rival.notes)
    if (threshold := getattr(rival.data, "threshold", None)) is not None:
        notes.append(f"For {rival.name} too, scores from {threshold} up are flagged.")
    notes += _methods({name: each.span for name, each in comparisons.items()}, "the difference in ")
    if len(rows) > 1 and any(each.verdict != "cannot tell" for each in comparisons.values()):
        notes.append(
            "The more metrics you compare, the likelier it is that one differs by luck. "
            "Choose the one that decides before you look."
        )
    said = _grouped((name, each.words) for name, each in comparisons.items())
    verdicts = [f"By {names}, {words.format(rival.name)}" for words, names in said]
    header = "metric", "model", "against", "difference", "95% interval"
    return Addition(table_as_text(Table(header, tuple(rows))), {"against": keys}, notes, verdicts)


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


def _methods(spans: Mapping[str, Bounds], of: str) -> list[str]:
    def sentences(span: Bounds) -> Iterator[str]:
        if not span.method:
            yield f"There is no interval for {of}{{}}: {span.remark}."
            return
        paired = ". Both are scored on the same resamples" if of and span.resamples else ""
        yield f"For {of}{{}}, the interval is {span.method}{paired}."
        if span.remark:
            yield f"For {of}{{}}, it is likely to be too narrow, since {span.remark}."

    said = ((name, sentence) for name, span in spans.items() for sentence in sentences(span))
    return [sentence.format(names) for sentence, names in _grouped(said)]


def _grouped(said: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """From pairs of a metric and a sentence: each sentence once, with its metrics as "a and b"."""
    names: dict[str, list[str]] = {}
    for name, words in said:
        names.setdefault(words, []).append(name)
    return ((words, listed(metrics)) for words, metrics in names.items())
