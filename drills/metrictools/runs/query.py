"""One query's results: their order, and the library's working for them."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from functools import lru_cache

from metricbook.metrics import ranking
from metricbook.metrics.inputs import InputError
from metricbook.metrics.results import Ranking
from metricbook.slices import Function
from metricbook.working import Working

from ..scoring.measure import Measure
from .listing import Number

ByQuery = Mapping[str, Mapping[str, Number]]

GRADED = (ranking.dcg, ranking.ndcg)  # these gain by grade, whatever the level
OF_ONE_QUERY: dict[Function, Function] = {
    ranking.mrr: ranking.reciprocal_rank,
    ranking.mean_average_precision: ranking.average_precision,
}


def of_one_query(measure: Measure) -> Function:
    """The library's function that scores one query by this measure."""
    if measure.family in ("ranking", "rankings"):
        return OF_ONE_QUERY.get(measure.function, measure.function)
    if measure.function.__name__ in ("precision", "recall"):
        name = measure.function.__name__
        raise InputError(f"On a run, {name} needs a cut-off, as in {name}@10.")
    raise InputError(
        f"{measure.typed} is not computed from a run. Choose from map, mrr, Rprec, p@k, recall@k, "
        "success@k and ndcg@k, with a number for k."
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
        self.meets_judgments = not scores.keys().isdisjoint(grades.keys())
        self.found = [(rank, grades[ranks[rank]]) for rank in sorted(ranks)]
        self.hits = [rank for rank, grade in self.found if grade >= level]
        self.ideal = sorted(map(grades.__getitem__, counted), reverse=True)
        self.relevant = len([grade for grade in self.ideal if grade >= level])

    def results(self) -> list[tuple[float, str]]:
        """Each score and its document, in rank order: by score and then by id, both descending."""
        scores = self._run.get(self._name, {})
        return sorted(zip(scores.values(), scores, strict=True), reverse=True)

    def grades(self) -> Mapping[str, int]:
        return self._qrels[self._name]

    def working(self, measure: Measure) -> Working:
        function = of_one_query(measure)
        return function(_ranking(self, function in GRADED or self.level == 1), **measure.settings)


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
