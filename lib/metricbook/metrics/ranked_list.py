"""A ranked list of results, with the judgments it is measured against."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

from ..working import Table, Value, Working, column, given, show
from . import inputs
from .columns import Argument
from .counts import Tabular
from .inputs import InputError, Numbers

SHOWN_RANKS = 12
MOST_RESULTS = 10**7
MOST_TERMS = 10_000  # a longer sum goes through NumPy, a part at a time
ASSUMED = (
    "The number of relevant documents was not given, so the list is assumed to hold them all. "
    "If more exist, "
)


class Hits(NamedTuple):
    """The relevant results of a list, which are all that a metric needs to know of it."""

    ranks: Sequence[int]  # of the relevant results
    grades: Sequence[Value]  # of the same results
    judged: Sequence[Value]  # of every relevant document, best first


class GradeTable(NamedTuple):
    """Lists of grades, one under another, with a column for each of the first ranks."""

    lists: tuple[tuple[str, tuple[Value, ...]], ...]

    def table(self) -> Table:
        longest = max(len(grades) for _, grades in self.lists)
        ranks = range(min(longest, SHOWN_RANKS))
        more = ("…",) if longest > SHOWN_RANKS else ()
        return Table(
            ("rank", *(str(i + 1) for i in ranks), *more),
            tuple(
                (name, *(show(grades[i]) if i < len(grades) else "" for i in ranks), *more)
                for name, grades in self.lists
            ),
        )


@dataclass(frozen=True, init=False)
class Ranking(Tabular):
    """`grades` in rank order, and in `judged` the grade of every relevant document that exists.

    A grade above 0 is relevant. Without `judged`, the list is assumed to hold them all.
    """

    grades: tuple[Value, ...]
    judged: tuple[Value, ...]  # best first, which makes it the ideal list
    assumption: str = field(compare=False, repr=False)  # the note, if `judged` was not given

    def __init__(self, grades: Numbers, judged: Numbers | None = None) -> None:
        listed = _grades("grades", grades, may_be_empty=judged is not None)
        found = [grade for grade in listed if grade > 0]
        known = found if judged is None else _grades("judged", judged, may_be_empty=True)
        for grade in Counter(found) - Counter(known):
            raise InputError(
                f"grades has more relevant documents of grade {show(grade)} ({found.count(grade)}) "
                f"than judged ({known.count(grade)}). List every relevant document in judged, "
                "the retrieved ones too."
            )
        best = tuple(sorted((grade for grade in known if grade > 0), reverse=True))
        assumption = (
            ASSUMED + "list the grades of all of them with judged=." if judged is None else ""
        )
        vars(self).update(grades=tuple(listed), judged=best, assumption=assumption)

    @classmethod
    def from_positions(
        cls, positions: Iterable[int], length: int | None = None, relevant: int | None = None
    ) -> Self:
        """A list of `length` results with hits at these ranks, of `relevant` documents in all."""
        cells = Argument("positions", positions, may_be_empty=True).cells
        ranks = {inputs.whole(f"positions[{i}]", rank, low=1) for i, rank in enumerate(cells)}
        if len(ranks) < len(cells):
            raise InputError("positions names a rank twice. A rank holds one document.")
        last = max(ranks, default=0)
        length = last if length is None else inputs.whole("length", length)
        assumption = ASSUMED + "give their total with relevant=." if relevant is None else ""
        relevant = len(ranks) if relevant is None else inputs.whole("relevant", relevant)
        if max(length, relevant) > MOST_RESULTS:
            raise InputError(f"positions, length and relevant must be at most {MOST_RESULTS:,}.")
        if last > length:
            raise InputError(f"positions has rank {last}, but length is {length}. Raise length.")
        if len(ranks) > relevant:
            raise InputError(
                f"positions has more hits ({len(ranks)}) than there are relevant documents "
                f"({relevant}). In relevant, count them all, the retrieved ones too."
            )
        grades = tuple(int(rank in ranks) for rank in range(1, length + 1))
        ranking = cls.__new__(cls)  # these need no checking, and there may be millions
        vars(ranking).update(grades=grades, judged=(1,) * relevant, assumption=assumption)
        return ranking

    @classmethod
    def from_ids(
        cls, ids: Iterable[Hashable], judgments: Mapping[Hashable, float] | Iterable[Hashable]
    ) -> Self:
        """Ids in rank order, against {id: grade} or the relevant ids. Unjudged is not relevant."""
        ranked = Argument("ids", ids, may_be_empty=True).tolist()
        if len(set(ranked)) < len(ranked):
            repeated = Counter(ranked).most_common(1)[0][0]
            raise InputError(f"ids has {repeated!r} more than once. Keep its best rank only.")
        if isinstance(judgments, str) or not isinstance(judgments, Iterable):
            raise InputError("judgments must be a dict of id to grade, or a list of relevant ids.")
        grade = dict(
            judgments.items() if hasattr(judgments, "items") else ((d, 1) for d in judgments)
        )
        for document, value in grade.items():
            if type(value) is not int:
                inputs.number(f"judgments[{document!r}]", value)
        return cls([grade.get(document, 0) for document in ranked], list(grade.values()))

    @cached_property
    def hits(self) -> tuple[int, ...]:
        """The ranks that hold a relevant document, counted from 1."""
        return tuple(rank for rank, grade in enumerate(self.grades, 1) if grade > 0)

    @cached_property
    def _found(self) -> Hits:
        return Hits(self.hits, tuple(self.grades[rank - 1] for rank in self.hits), self.judged)

    def read(self, name: str, reader: Callable[[Hits], Any]) -> Working:
        """A named number, or a column, read off this list."""
        found = reader(self._found)
        if isinstance(found, Sequence) and len(found) > MOST_TERMS:
            return Working(math.nan, name=name, cells=found, head=found[:SHOWN_RANKS])
        return column(name, found) if isinstance(found, Sequence) else given(name, found)

    def table(self) -> Table:
        return GradeTable((("grade", self.grades),)).table()


class Ideal(Ranking):
    """The best list that the judgments allow: every relevant document, best first."""

    _actual: Ranking

    def __init__(self, actual: Ranking, k: int | None) -> None:
        best = actual.judged[:k]
        vars(self).update(grades=best, judged=best, assumption="", _actual=actual)

    def read(self, name: str, reader: Callable[[Hits], Any]) -> Working:
        return self._actual.read(
            name, lambda h: reader(Hits(range(1, len(h.judged) + 1), h.judged, h.judged))
        )


def _grades(name: str, grades: Numbers, may_be_empty: bool) -> list[Value]:
    cells = Argument(name, grades, may_be_empty=may_be_empty).tolist()
    if set(map(type, cells)) <= {int} and max(map(abs, cells), default=0) < inputs.LARGEST:
        return cells
    return [inputs.number(f"{name}[{i}]", cell) for i, cell in enumerate(cells)]
