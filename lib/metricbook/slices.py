"""One metric on each group of rows, since a good total can hide a group that fails."""

import textwrap
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from .metrics import agreement, classification, curves, inputs, losses, regression
from .metrics.counts import confusion
from .metrics.inputs import Cells, InputError, Labels
from .working import Table, Working, show

Function = Callable[..., Working]

MOST_SLICES = 200
LONGEST_NAME = 28
ALL_ALIKE = "No slice does worse than another"

LOWER_IS_BETTER = (
    *(regression.mse, regression.rmse, regression.mae, regression.max_error),
    *(losses.cross_entropy, losses.brier, losses.perplexity),
    *(classification.false_positive_rate, curves.expected_cost),
)
OF_SCORES = (curves.roc_auc, curves.pr_auc, losses.cross_entropy, losses.brier)
OF_LABELS = (
    *(agreement.accuracy, agreement.baseline_accuracy, agreement.balanced_accuracy),
    *(agreement.mcc, agreement.cohen_kappa, curves.expected_cost),
    *(classification.precision, classification.recall, classification.f1, classification.fbeta),
    *(classification.specificity, classification.false_positive_rate),
)
OF_NUMBERS = (
    *(regression.mse, regression.rmse, regression.mae, regression.max_error),
    *(regression.r2, regression.adjusted_r2, regression.explained_variance),
)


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
        from .working.text import COLUMNS, table_as_text

        remarks = "\n".join(textwrap.fill(remark, COLUMNS) for remark in self._remarks())
        return f"{table_as_text(slice_table('slice', {self.overall.name: self}))}\n\n{remarks}"

    def _repr_markdown_(self) -> str:
        from .working.markdown import escape, table_as_markdown

        table = table_as_markdown(slice_table("slice", {self.overall.name: self}))
        return "\n\n".join([table, *map(escape, self._remarks())])


def by_slice(
    metric: Function,
    y_true: Labels,
    y_pred: Labels,
    *,
    by: Labels,
    positive: Hashable = None,
    threshold: float | None = None,
    **settings: Any,
) -> Slices:
    """A metric, such as `mb.recall`, on each group of rows that share a value of `by`.

    With a threshold, `y_pred` holds scores. Other settings, such as `beta`, go to the metric.
    """
    if metric not in (*OF_LABELS, *OF_SCORES, *OF_NUMBERS):
        raise InputError("metric must be a metric of rows, such as mb.recall or mb.mae, uncalled.")
    if threshold is not None and (metric not in OF_LABELS or settings.get("average")):
        raise InputError("threshold is for a metric of yes-or-no decisions. Leave it out here.")
    if positive is not None and (metric in OF_NUMBERS or settings.get("average")):
        raise InputError(f"{metric.__name__} has no positive class here. Leave out positive=.")
    truth, output, groups = _column("y_true", y_true), _column("y_pred", y_pred), _groups(by)
    inputs.same_length(y_true=truth, y_pred=output)
    inputs.same_length(y_true=truth, by=range(sum(map(len, groups.values()))))

    def score(truth: Cells, output: Cells, positive: Hashable = None) -> Working:
        if threshold is not None:
            counts = confusion(truth, output, threshold=threshold, positive=positive)
            return metric(counts, **settings)
        return metric(truth, output, **settings, **_given(positive=positive))

    overall = score(truth, output, positive)  # first, so that a fault is named by its true row
    if positive is not None:  # a slice may lack the positive label, so compare with it only once
        truth = [label == positive for label in _plain(truth)]
        if threshold is None and metric in OF_LABELS:
            output = [label == positive for label in _plain(output)]
    yes_or_no = metric not in OF_NUMBERS and not settings.get("average") and _is_binary(truth)

    slices = {}
    for name, rows in groups.items():
        actual = _take(truth, rows)
        positives = _plain(actual).count(1) if yes_or_no else None
        with in_slice(name):
            slices[name] = Slice(name, len(rows), positives, score(actual, _take(output, rows)))
    return Slices(overall, slices, metric in LOWER_IS_BETTER)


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


def _groups(by: Labels) -> dict[Hashable, list[int]]:
    """The rows of each slice."""
    groups: dict[Hashable, list[int]] = {}
    cells = _column("by", by)
    if str(getattr(cells, "dtype", "")) in ("datetime64[ns]", "timedelta64[ns]"):
        cells = cells.astype(str(cells.dtype).replace("ns", "us"))  # else they list as integers
    try:
        for row, name in enumerate(_plain(cells)):
            groups.setdefault(name, []).append(row)
    except TypeError:
        raise InputError("by holds lists. Pass the name of one slice for each row.") from None
    for name, rows in groups.items():
        if name is None or type(name).__name__ == "NAType" or name != name:
            raise InputError(f"by[{rows[0]}] is missing ({name}). Name a slice, such as 'unknown'.")
    if len(groups) > MOST_SLICES:
        raise InputError(
            f"by has {len(groups):,} different values, and the limit is {MOST_SLICES} slices. "
            "Group them into bands first."
        )
    # Bands from pandas.cut have an order of their own, which is not that of their text.
    categories = getattr(getattr(by, "dtype", None), "categories", ())
    order = [name for name in categories if name in groups] + inputs.in_order(groups)
    return {name: groups[name] for name in order}


def _is_binary(truth: Cells) -> bool:
    classes = set(_plain(truth))
    return classes <= {0, 1} or classes <= {-1, 1}


def _column(name: str, values: Any) -> Cells:
    """A list or an array, which unlike a Series is indexed by position."""
    cells = inputs.sequence(name, values)
    if hasattr(cells, "to_numpy"):
        return cells.to_numpy()
    return cells if hasattr(cells, "dtype") else list(cells)


def _plain(cells: Cells) -> list[Any]:
    return cells if isinstance(cells, list) else cells.tolist()


def _take(cells: Cells, rows: list[int]) -> Cells:
    return [cells[row] for row in rows] if isinstance(cells, list) else cells[rows]


def _given(**settings: Any) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value is not None}
