"""What `metricbook score` has to say about a run."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from metricbook.metrics.inputs import InputError
from metricbook.metrics.ranked_list import SHOWN_RANKS
from metricbook.slices import title
from metricbook.working import Table, Value
from metricbook.working.rounding import round_half_up
from metricbook.working.text import table_as_text

from ..scoring.measure import Measure
from ..scoring.printing import ScoreReport, heading, json_numbers
from .judged import PLACES, JudgedRun, named
from .lines import quoted

USUAL_METRICS = ("map", "mrr", "Rprec", "p@10", "recall@100", "success@10", "ndcg@10")


class RunReport(ScoreReport):
    """Each query's scores, and their means. `query` is the one whose working is wanted."""

    def __init__(
        self, data: JudgedRun, measures: Sequence[Measure], explain: bool, query: str | None = None
    ) -> None:
        if query is not None and query not in data.queries:
            raise InputError(
                f"The judgments have no query {quoted(query)}. "
                f"They have {named(list(data.queries))}."
            )
        self.data, self.explain, self.query = data, explain, query
        self.summary, self.notes, self.warnings = data.summary, data.notes, data.warnings
        self.measures = measures or list(map(Measure.named, USUAL_METRICS))
        columns = {each.typed: data.values(each) for each in self.measures}
        self.metrics = {each.typed: data.mean(each, columns[each.typed]) for each in self.measures}
        self.rows = dict(zip(data.queries, zip(*columns.values(), strict=True), strict=True))

    def _scores(self) -> Iterator[str]:
        shown = self.rows if self.query is None else [self.query]
        rows = [(title(query), *map(_fixed, self.rows[query])) for query in shown]
        label = f"mean of {len(self.rows):,}"
        rows.append((label, *(_fixed(mean.value) for mean in self.metrics.values())))
        yield table_as_text(Table(("query", *self.metrics), tuple(rows)))

    def _details(self) -> Iterator[str]:
        if not self.explain and self.query is None:
            return
        query = self._explained()
        yield from (heading(f"query {title(query)}"), self._results(query))
        for name, working in self._workings(query).items():
            yield from (heading(f"{name}, query {title(query)}"), working)
            if self.explain:
                yield from (heading(f"{name}, mean"), str(self.metrics[name]))
        if self.query is None and len(self.rows) > 1:
            yield "For another query's working, add --query ID."

    def _keys(self) -> dict[str, Any]:
        found: dict[str, Any] = {"task": "retrieval", "size": len(self.rows)}
        found["metrics"] = json_numbers(self.metrics)
        found["per_query"] = {
            query: dict(zip(self.metrics, map(float, row), strict=True))
            for query, row in self.rows.items()
        }
        if self.explain or self.query is not None:
            found["query_working"] = {self._explained(): self._workings(self._explained())}
        return found

    def _explained(self) -> str:
        """The query that was asked for, or else the first that has a hit to show."""
        if self.query is not None:
            return self.query
        return max(self.data.queries, key=lambda name: bool(self.data.queries[name].hits))

    def _workings(self, name: str) -> dict[str, str]:
        query = self.data.queries[name]
        workings = {each.typed: query.working(each) for each in self.measures}
        return {
            typed: str(working.noting("In the mean, it counts 0.", when=working.undefined))
            for typed, working in workings.items()
        }

    def _results(self, name: str) -> str:
        """The top of a query's list, with the ids and scores that the working leaves out."""
        query = self.data.queries[name]
        results, grades = query.results(), query.grades()
        if not results:
            return "The run has no results for it."
        rows = [
            (str(rank), title(each), repr(score), str(grades.get(each, "none")))
            for rank, (score, each) in enumerate(results[:SHOWN_RANKS], 1)
        ]
        if hidden := len(results) - len(rows):
            rows.append((f"… {hidden:,} more", "", "", ""))
        table = table_as_text(Table(("rank", "document", "score", "grade"), tuple(rows)))
        if self.data.level == 1:
            return table
        rule = f"Except in DCG and nDCG, grades from {self.data.level} up count 1, and the rest 0."
        return f"{table}\n\n{rule}"


def _fixed(value: Value) -> str:
    return _fixed_ratio(*value.as_integer_ratio())


@lru_cache(maxsize=4096)  # most scores recur, such as the tenths of p@10
def _fixed_ratio(top: int, bottom: int) -> str:
    return f"{round_half_up(Fraction(top, bottom), PLACES):f}"
