"""A run beside its judgments: every judged query's scores, their means, and what was assumed."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from metricbook.messages import how_many
from metricbook.metrics.inputs import InputError, one_of
from metricbook.slices import Slice, Slices, title
from metricbook.working import Value, Working, column, mean, show, step

from ..progress import advance_to, stage
from ..scoring.measure import Measure
from .files import read_qrels, read_run
from .lines import RunFile, quoted
from .listing import Listing
from .order import THIRD_COLUMNS
from .query import Query, of_one_query
from .quick import SampleList, formula_of

BY_QUERY = "query"  # the one way to slice a run
PLACES = 4  # as trec_eval prints
READING = 0.7  # its share of the time; ranking takes the rest
NAMED = 5  # queries in a note


@dataclass(frozen=True)
class RunSource:
    """A run and its judgments. The fields are the options of `score`, and a contract's [data]."""

    run: Path
    qrels: Path
    level: int | None = None
    third_column: str | None = None

    def __post_init__(self) -> None:
        if self.third_column is not None:
            one_of("--third-column", self.third_column, THIRD_COLUMNS)
        if self.level is not None and self.level < 0:
            raise InputError(f"--level is {self.level}, but a negative grade is never relevant.")

    def load(self, measures: Sequence[Measure] = (), by: Sequence[str] = ()) -> "JudgedRun":
        for measure in measures:
            of_one_query(measure)
        if other := [name for name in by if name != BY_QUERY]:
            raise InputError(f'A run has no column {other[0]!r}. It has only by = "{BY_QUERY}".')
        results, judgments = RunFile(self.run), RunFile(self.qrels)
        first = READING * results.size / (results.size + judgments.size)
        with stage(0, first):
            run = read_run(results, self.third_column)
        with stage(first, READING):
            grades = read_qrels(judgments)
        _drop_commented_out(run.scores, grades)
        if run.scores.keys().isdisjoint(grades):
            raise InputError(
                f"No query is in both files. {self.run} has {named(list(run.scores))}, and "
                f"{self.qrels} has {named(list(grades))}. Ids are compared as text."
            )

        level = 1 if self.level is None else self.level
        queries: dict[str, Query] = {}
        for name in sorted(grades, key=_natural):
            queries[name] = Query(name, run.scores, grades, level)
            advance_to(READING + (1 - READING) * len(queries) / len(grades))
        unjudged = [name for name in run.scores if name not in queries]
        for name in unjudged:
            run.scores.get(name)  # which refuses a repeat
        notes = (*run.notes, *_notes(queries, unjudged, grades.repeats, level))
        warnings = tuple(_warnings(queries, unjudged, run.backwards))
        return JudgedRun(queries, level, notes, warnings, run.backwards)


@dataclass(frozen=True)
class JudgedRun:
    """Every query that has judgments, whether or not the run answers it."""

    queries: Mapping[str, Query]
    level: int
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    backwards: bool = False  # whether the file's own ranks put the lowest scores first

    @property
    def summary(self) -> str:
        return (
            f"Task: retrieval, on {_count(self.queries, 'judged')}. "
            f"A document is relevant from grade {self.level} up."
        )

    def values(self, measure: Measure) -> list[Value]:
        """Each query's score, with 0 for one that is undefined."""
        formula, graded = formula_of(_on_a_sample(measure)), measure.metric.graded
        values = (formula(q.graded if graded else q.binary) for q in self.queries.values())
        return [value if value == value else 0 for value in values]

    def mean(self, measure: Measure, values: Sequence[Value]) -> Working:
        name = _on_a_sample(measure).name
        # A bare float would be taken for an exact decimal.
        scores = column(name, [Working(x) if type(x) is float else x for x in values])
        result = step(f"mean {name}", mean(scores, beside=(self._names,)), places=PLACES)
        shown = show(result, PLACES)
        return result.reads(f"Over {_count(self.queries)}, {name} averages {shown}.")

    @cached_property
    def _names(self) -> Working:
        return column("query", [title(query) for query in self.queries])

    def measure(self, measure: Measure) -> Working:
        return self.mean(measure, self.values(measure))

    def slices(self, measure: Measure, by: str) -> Slices:
        each: dict[Any, Slice] = {
            name: Slice(name, query.size, query.relevant, query.working(measure))
            for name, query in self.queries.items()
        }
        return Slices(self.measure(measure), each, measure.lower_is_better)

    def truth_sha256(self) -> str:
        """The digest of the judgments: `query document grade` a line, by query then document."""
        digest = hashlib.sha256()
        for name in sorted(self.queries):
            grades = sorted(self.queries[name].grades().items())
            digest.update("".join(f"{name} {each} {grade}\n" for each, grade in grades).encode())
        return digest.hexdigest()


def _drop_commented_out(scores: Listing[float], grades: Listing[int]) -> None:
    """Lines of #q1 are lines of q1 that were commented out, if only one file has them."""
    names = {*scores, *grades}
    for name in sorted(name for name in names if name[:1] == "#" and name.lstrip("#") in names):
        if name in scores and name in grades:
            raise InputError(
                f"Both files have lines for {quoted(name)}, which could be a query, or comments "
                f"about {quoted(name.lstrip('#'))}. Rename the query, or put a space after the #."
            )
        scores.discard(name)
        grades.discard(name)


def named(queries: Sequence[str]) -> str:
    more = f" and {len(queries) - NAMED:,} more" if len(queries) > NAMED else ""
    return ", ".join(map(quoted, queries[:NAMED])) + more


def _on_a_sample(measure: Measure) -> Working:
    return of_one_query(measure)(SampleList([1], judged=[1]), **measure.settings)


def _natural(name: str) -> tuple[str, str]:
    """A key that puts q2 before q10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name), name


def _count(queries: Sized, kind: str = "") -> str:
    return how_many(len(queries), f"{kind} query".strip(), f"{kind} queries".strip())


def _notes(
    queries: Mapping[str, Query], unjudged: list[str], repeats: Mapping[str, int], level: int
) -> Iterator[str]:
    if total := sum(repeats.values()):
        yield (
            "A judgment that is repeated with the same grade counts once. There "
            f"{'is' if total == 1 else 'are'} {how_many(total, 'repeat')}, in {_count(repeats)}: "
            f"{named(list(repeats))}."
        )
    if missing := [name for name, query in queries.items() if not query.size]:
        count = _count(missing, "judged")
        yield f"The run has no results for {count}, counted as 0: {named(missing)}."
    if empty := [name for name, query in queries.items() if not query.relevant]:
        gains = any(queries[name].graded.judged for name in empty)
        but = " except in DCG and nDCG" if gains else ""
        count = _count(empty)
        yield f"There is no relevant document for {count}, counted as 0{but}: {named(empty)}."
    if unjudged:
        yield f"There are no judgments for {_count(unjudged)}, left out: {named(unjudged)}."
    if tied := [name for name, query in queries.items() if query.has_ties]:
        yield (
            f"In {_count(tied)}, a graded result ties with another. Equal scores are ordered by "
            "document id, descending, as trec_eval does."
        )
    if level != 1:
        yield "The level does not change DCG or nDCG: every grade above 0 still gains."


def _warnings(queries: Mapping[str, Query], unjudged: list[str], backwards: bool) -> Iterator[str]:
    if backwards:
        yield (
            "In the run's first lines, the best ranks have the lowest scores. Results are ordered "
            "by score, highest first, and the ranks are ignored. If these are distances, negate "
            "them."
        )
    missing = {_loosely(name): name for name, query in queries.items() if not query.size}
    if alike := next((name for name in unjudged if _loosely(name) in missing), None):
        yield (
            f"The run has query {quoted(alike)}, and the judgments have "
            f"{quoted(missing[_loosely(alike)])}. Ids are compared as text, so these differ."
        )
    if not any(query.has_judged_result for query in queries.values()):
        yield "No retrieved document is judged. Check that both files spell document ids alike."


def _loosely(name: str) -> str:
    return _natural(unicodedata.normalize("NFKC", name).casefold())[0]
