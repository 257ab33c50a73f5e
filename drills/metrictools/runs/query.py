"""One query's results: their order, and the library's working for them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from functools import lru_cache

from metricbook.metrics.declaration import METRICS
from metricbook.metrics.inputs import InputError
from metricbook.metrics.ranked_list import Hits, Ranking
from metricbook.working import Working

from ..scoring.measure import Measure
from .listing import Number

ByQuery = Mapping[str, Mapping[str, Number]]


def of_one_query(measure: Measure) -> Callable[..., Working]:
    """The library's function that scores one query by this measure."""
    metric = measure.metric
    if measure.kind == "ranking" or metric.per_query:
        return metric.per_query or metric.function
    if any(metric.name in other.at_k for other in METRICS.values()):
        raise InputError(f"On a run, {metric.name} needs a cut-off, as in {metric.name}@10.")
    titles = (other.title for other in METRICS.values() if other.inputs.kind.startswith("ranking"))
    raise InputError(
        f"{measure.typed} is not computed from a run. Choose from {', '.join(titles)}, "
        "with a number for k."
    )


class Query:
    """What one query's values depend on. A document is relevant from grade `level` up."""

    def __init__(self, name: str, run: ByQuery[float], qrels: ByQuery[int], level: int) -> None:
        self._name, self._run, self._qrels, self.level = name, run, qrels, level
        scores, grades = run.get(name, {}), qrels[name]
        least = min(level, 1)
        counted = [document for document, grade in grades.items() if grade >= least]
        ranks, self.has_ties = _ranks(scores, list(filter(scores.__contains__, counted)))
        self.size = len(scores)
        self.has_judged_result = not scores.keys().isdisjoint(grades.keys())
        found = sorted(ranks)
        ideal = sorted(map(grades.__getitem__, counted), reverse=True)
        self.hits = [rank for rank in found if grades[ranks[rank]] >= level]
        self.relevant = len([grade for grade in ideal if grade >= level])
        self.binary = Hits(self.hits, [1] * len(self.hits), [1] * self.relevant)
        if level == 0:  # a grade of 0 is then relevant, but it still gains nothing
            found = [rank for rank in found if grades[ranks[rank]]]
            ideal = list(filter(None, ideal))
        self.graded = Hits(found, [grades[ranks[rank]] for rank in found], ideal)

    def results(self) -> list[tuple[float, str]]:
        """Each score and its document, in rank order: by score and then by id, both descending."""
        scores = self._run.get(self._name, {})
        return sorted(zip(scores.values(), scores, strict=True), reverse=True)

    def grades(self) -> Mapping[str, int]:
        return self._qrels[self._name]

    def working(self, measure: Measure) -> Working:
        ranking = _ranking(self, measure.metric.graded or self.level == 1)
        return of_one_query(measure)(ranking, **measure.settings)


@lru_cache(maxsize=2)  # one query's metrics share these, and no other query's are kept
def _ranking(query: Query, graded: bool) -> Ranking:
    grades = query.grades()
    if not graded:
        grades = {document: int(grade >= query.level) for document, grade in grades.items()}
    return Ranking.from_ids([document for _, document in query.results()], grades)


def _ranks(scores: Mapping[str, float], documents: list[str]) -> tuple[dict[int, str], bool]:
    """These documents by their ranks, and whether any is tied. Only ties need their ids sorted."""
    rising = sorted(scores.values()) if documents else []
    by_score: list[str] = []
    ties: dict[int, list[str]] = {}
    ranks = {}
    for document in documents:
        score = scores[document]
        below = bisect_left(rising, score)
        if below + 1 < len(rising) and rising[below + 1] == score:
            if below not in ties:
                by_score = by_score or sorted(scores, key=scores.__getitem__)
                ties[below] = sorted(by_score[below : bisect_right(rising, score)])
            below += bisect_left(ties[below], document)
        ranks[len(rising) - below] = document
    return ranks, bool(ties)
