"""Confusion matrices: what was there, against what was predicted. Rows are always actual."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..working import Table, Working, given
from ..working.markdown import table_as_markdown
from ..working.text import table_as_text
from . import inputs
from .inputs import InputError

SHOWN_CLASSES = 6


class Tabular:
    """Data that shows itself as its table."""

    def table(self) -> Table:
        raise NotImplementedError

    def __str__(self) -> str:
        return table_as_text(self.table())

    def _repr_markdown_(self) -> str:
        return table_as_markdown(self.table())


@dataclass(frozen=True, kw_only=True)
class Confusion(Tabular):
    """The four counts of a yes-or-no decision. Leave out `tn` where nobody counts it."""

    tp: int
    fp: int
    fn: int
    tn: int | None = None

    def __post_init__(self) -> None:
        for name in ("tp", "fp", "fn") if self.tn is None else ("tp", "fp", "fn", "tn"):
            object.__setattr__(self, name, inputs.whole(name, getattr(self, name)))

    def known_tn(self) -> int:
        if self.tn is None:
            raise InputError("tn is not given, and this metric needs the true negatives. Give tn.")
        return self.tn

    def named(self, *names: str) -> list[Working]:
        """These counts as named numbers for a formula: `c.named("TP", "FP")`."""
        return [given(n, self.known_tn() if n == "TN" else getattr(self, n.lower())) for n in names]

    def table(self) -> Table:
        tn = "TN not given" if self.tn is None else f"TN = {self.tn}"
        return Table(
            ("", "predicted positive", "predicted negative"),
            (
                ("actual positive", f"TP = {self.tp}", f"FN = {self.fn}"),
                ("actual negative", f"FP = {self.fp}", tn),
            ),
        )


_shared = lru_cache(4096)(Confusion)  # of many classes, most have the same few counts


class Matrix:
    """The number of rows with each (actual, predicted) pair, for any number of classes."""

    def __init__(self, pairs: Mapping[tuple[Hashable, Hashable], int]) -> None:
        self.pairs = pairs

    @cached_property
    def actual(self) -> Counter[Hashable]:
        return self._margin(0)

    @cached_property
    def predicted(self) -> Counter[Hashable]:
        return self._margin(1)

    @cached_property
    def classes(self) -> list[Hashable]:
        return inputs.in_order(self.actual.keys() | self.predicted.keys())

    @cached_property
    def size(self) -> int:
        return sum(self.pairs.values())

    @property
    def correct(self) -> int:
        return sum(self.pairs.get((label, label), 0) for label in self.classes)

    def against_rest(self, label: Hashable) -> Confusion:
        """The counts with `label` as the positive class and every other as negative."""
        tp = self.pairs.get((label, label), 0)
        fp, fn = self.predicted[label] - tp, self.actual[label] - tp
        return Confusion(tp=tp, fp=fp, fn=fn, tn=self.size - tp - fp - fn)

    @cached_property
    def by_class(self) -> list[Confusion]:
        """Each of `classes` against the rest, without TN, which no average needs."""
        hits = ((c, self.pairs.get((c, c), 0)) for c in self.classes)
        return [_shared(tp=n, fp=self.predicted[c] - n, fn=self.actual[c] - n) for c, n in hits]

    def table(self) -> Table:
        shown = self.classes[:SHOWN_CLASSES]
        rows = [(str(a), *(str(self.pairs.get((a, p), 0)) for p in shown)) for a in shown]
        header = ("actual ↓ predicted →", *map(str, shown))
        if hidden := len(self.classes) - len(shown):
            rows = [(*row, "…") for row in [*rows, (f"… {hidden} more", *[""] * len(shown))]]
            header = (*header, "…")
        return Table(header, tuple(rows))

    def _margin(self, axis: int) -> Counter[Hashable]:
        margin: Counter[Hashable] = Counter()
        for pair, count in self.pairs.items():
            margin[pair[axis]] += count
        return margin
