"""One metric on each group of rows, since a good total can hide a group that fails."""

import textwrap
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from .metrics import door, inputs
from .metrics.columns import Argument, same_length
from .metrics.declaration import declared
from .metrics.inputs import InputError, Labels
from .working import Table, Working, given, show
from .working.markdown import escape, table_as_markdown
from .working.text import COLUMNS, table_as_text

MOST_SLICES = 200
LONGEST_NAME = 28
ALL_ALIKE = "No slice does worse than another"


class Slice(NamedTuple):
    """A group of rows and its score. `positives` is None where no class is the positive one."""

    name: Hashable
    size: int
    positives: int | None
    score: Working


@dataclass(frozen=True, repr=False)
class Slices(Mapping[Hashable, Slice]):
    """Each slice by its name, with the score of all the rows and the slice that does worst."""

    overall: Working
    _slices: Mapping[Hashable, Slice]
    lower_is_better: bool

    @property
    def worst(self) -> Slice | None:
        """The first slice with the worst score, of those that have a score."""
        scored = [part for part in self.values() if not part.score.undefined]
        pick = max if self.lower_is_better else min
        return pick(scored, key=lambda part: part.score.value, default=None)

    def __getitem__(self, name: Hashable) -> Slice:
        return self._slices[name]

    def __iter__(self) -> Any:
        return iter(self._slices)

    def __len__(self) -> int:
        return len(self._slices)

    def _remarks(self) -> list[str]:
        remarks = [
            f"In {title(part.name)}, {part.score.sentence}"
            for part in self.values()
            if part.score.undefined
        ]
        if (worst := self.worst) is None:
            return remarks
        if not differ(self):
            return [f"{ALL_ALIKE}.", *remarks]
        return [
            f"The worst slice is '{title(worst.name)}': {self.overall.name} {show(worst.score)}, "
            f"against {show(self.overall)} overall.",
            *remarks,
        ]

    def __repr__(self) -> str:
        remarks = "\n".join(textwrap.fill(remark, COLUMNS) for remark in self._remarks())
        return f"{table_as_text(slice_table('slice', {self.overall.name: self}))}\n\n{remarks}"

    def _repr_markdown_(self) -> str:
        table = table_as_markdown(slice_table("slice", {self.overall.name: self}))
        return "\n\n".join([table, *map(escape, self._remarks())])


def by_slice(
    metric: Callable[..., Any],
    y_true: Labels,
    y_pred: Labels,
    *,
    by: Labels,
    positive: Hashable = None,
    threshold: float | None = None,
    lower_is_better: bool | None = None,
    **settings: Any,
) -> Slices:
    """A metric, such as `mb.recall`, on each group of rows that share a value of `by`.

    With a threshold, `y_pred` holds scores. Other settings, such as `beta`, go to the metric.
    A metric of your own takes one `Confusion`, or `(y_true, y_pred)`. A higher score is taken to be
    better for it, unless you pass `lower_is_better=True`.
    """
    facts = declared(metric)
    if not callable(metric) or (facts and not (facts.better and "actual" in facts.inputs.columns)):
        raise InputError("metric must be a metric of rows, such as mb.recall or mb.mae, uncalled.")
    of_counts = not facts and inputs.takes_one_argument(metric, settings)
    if facts or of_counts:
        settings = inputs.in_our_words(settings | {"positive": positive})
        positive = settings.pop("positive")
    of_labels = facts.inputs.kind == "labels" if facts else of_counts or threshold is not None
    has_positive = not settings.get("average") and (not facts or "positive" in facts.parameters)
    if threshold is not None and not (of_labels and has_positive):
        raise InputError("threshold is for a metric of yes-or-no decisions. Leave it out here.")
    if positive is not None and not has_positive:
        raise InputError("This metric has no positive class here. Leave out positive=.")
    truth, output = door.pair(y_true, y_pred)
    if threshold is not None or (facts and facts.inputs.kind in ("scores", "probabilities")):
        takes_labels = bool(facts and "labels" in facts.parameters)
        settings |= {"positive": positive}
        truth, output, settings = door.for_parts(truth, output, settings, takes_labels)
        positive = settings.pop("positive", None)
    groups = _groups(by, truth)

    # A slice may lack the positive label, so all the rows are turned into yes and no first.
    if threshold is not None:
        actual, flagged = door.decisions(truth, output, positive, threshold)
        truth, output = Argument(truth.name, actual.cells), Argument(output.name, flagged.cells)
    elif positive is not None:
        if facts:
            metric(truth.cells, output.cells, positive=positive, **settings)  # refuses a bad label
        if of_labels or (not facts and positive in output.tolist()):
            door.counts(truth.cells, output.cells, positive)
            output = Argument(output.name, output.labels().equals(positive).cells)
        truth = Argument(truth.name, truth.labels().equals(positive).cells)

    def score(truth: Any, output: Any) -> Working:
        counts = of_counts or (facts and threshold is not None)
        found = metric(
            *([door.confusion(truth, output)] if counts else [truth, output]), **settings
        )
        if isinstance(found, Working) and found.name:
            return found
        return given(getattr(metric, "__name__", "score").strip("<>"), found)

    overall = score(truth.cells, output.cells)  # first, so that a fault is named by its true row
    has_positive = has_positive and truth.width < 2 and output.width < 3
    labels = truth.tolist()
    yes_or_no = has_positive and inputs.is_binary(labels)
    slices = {}
    for name, rows in groups.items():
        positives = [labels[row] for row in rows].count(1) if yes_or_no else None
        with in_slice(name):
            found = score(truth.take(rows), output.take(rows))
        slices[name] = Slice(name, len(rows), positives, found)
    if lower_is_better is None:
        lower_is_better = bool(facts and facts.better == "lower")
    return Slices(overall, slices, lower_is_better)


def differ(slices: Slices) -> bool:
    """Whether it means anything to call one slice the worst."""
    return len({part.score.value for part in slices.values() if not part.score.undefined}) > 1


@contextmanager
def in_slice(name: Hashable) -> Iterator[None]:
    """Say in which slice a metric could not be computed, as it could on all the rows."""
    try:
        yield
    except InputError as error:
        raise InputError(f"In the slice {title(name)!r}, {error}") from None


def slice_table(heading: str, metrics: Mapping[str, Slices]) -> Table:
    """A row for each slice and one for the whole, with a column for each metric."""
    parts = list(next(iter(metrics.values())).values())
    counts = {"rows": [part.size for part in parts]}
    if parts[0].positives is not None:
        counts["positives"] = [part.positives or 0 for part in parts]
    columns = [[*(title(part.name) for part in parts), "overall"]]
    columns += [[f"{n:,}" for n in (*each, sum(each))] for each in counts.values()]
    for slices in metrics.values():
        columns.append([*(show(part.score) for part in slices.values()), show(slices.overall)])
    return Table((title(heading), *counts, *metrics), tuple(zip(*columns, strict=True)))


def title(name: object) -> str:
    """A name from the user's data, short and printable enough for a table."""
    text = "".join(char if char.isprintable() else "?" for char in str(name))
    half = LONGEST_NAME // 2
    return text if len(text) <= LONGEST_NAME else f"{text[: half - 1]}…{text[-half:]}"


def _groups(by: Labels, truth: Argument) -> dict[Hashable, list[int]]:
    """The rows of each slice."""
    groups: dict[Hashable, list[int]] = {}
    names = Argument("by", by)
    try:
        for row, name in enumerate(names.tolist()):
            groups.setdefault(name, []).append(row)
    except TypeError:
        raise InputError("by holds lists. Pass the name of one slice for each row.") from None
    for name, rows in groups.items():
        if inputs.is_missing(name) or name != name:
            raise InputError(f"by[{rows[0]}] is missing ({name}). Name a slice, such as 'unknown'.")
    if len(groups) > MOST_SLICES:
        raise InputError(
            f"by has {len(groups):,} different values, and the limit is {MOST_SLICES} slices. "
            "Group them into bands first."
        )
    same_length(truth, names)
    # Bands from pandas.cut have an order of their own, which is not that of their text.
    categories = getattr(getattr(by, "dtype", None), "categories", ())
    order = [name for name in categories if name in groups] + inputs.in_order(groups)
    return {name: groups[name] for name in order}
