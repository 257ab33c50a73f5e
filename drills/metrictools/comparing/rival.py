"""A second system's outputs for the same items, such as those of the model now in use."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from metricbook.messages import how_many
from metricbook.metrics.inputs import InputError, quoted

from ..runs.judged import JudgedRun, RunSource, named
from ..scoring.predictions import Predictions
from ..scoring.source import TableSource
from ..scoring.texts import TextSource

Source = TableSource | TextSource | RunSource
Data = Predictions | JudgedRun  # what a source's `load` gives


class Rival(NamedTuple):
    """`name` is what a sentence calls it, and `notes` are what was assumed in reading it."""

    name: str
    data: Data
    notes: tuple[str, ...]


def source_of(against: str, source: Source) -> Source:
    """What --against names: a table's column, or else a file like the first."""
    if isinstance(source, RunSource):
        return replace(source, run=Path(against))
    if isinstance(source, TextSource):
        return replace(source, outputs=Path(against))
    sheet = source.open([source.truth, *source.outputs, against])
    if not sheet.has(against) and Path(against).is_file():
        return replace(source, table=Path(against))
    if source.of_classes:
        raise InputError(
            "With several --score columns, --against names a file with the same columns, and "
            f"{against!r} is not one."
        )
    try:
        sheet.find(against)
    except InputError as error:
        raise InputError(f"{error} There is no file of that name either.") from None
    return replace(source, pred=against) if source.pred else replace(source, score=against)


def load_rival(name: str, source: Source, first: Data) -> Rival:
    """Read it as the same task as the first system, and refuse it unless its items are the same."""
    if isinstance(source, TableSource) and isinstance(first, Predictions) and source.pred:
        as_it_is = first.task == "scored" and source.threshold is None  # it may hold labels
        source = source if as_it_is else replace(source, task=first.task)
    with about(name):
        data = source.load()
    if isinstance(data, Predictions) and isinstance(first, Predictions):
        if data.size != first.size:
            raise InputError(
                f"The model has {first.size:,} rows and {name} has {data.size:,}. "
                "Both must be scored on the same items."
            )
        data = replace(data, groups=first.groups, detailed=False)
    if data.truth_sha256() != first.truth_sha256():
        raise InputError(
            f"The true values for {name} differ from the model's. Both must have the same "
            "items, in the same order."
        )
    remarks = [*(note for note in data.notes if note not in first.notes), *data.warnings]
    if isinstance(data, JudgedRun):  # a query that both runs lack is noted of each
        remarks = [*data.notes, *data.warnings]
    return Rival(name, data, tuple(f"For {name}: {remark}" for remark in remarks))


def require_whole(rival: Data, first: Data) -> None:
    """An answer that the model in use lacks would count 0, and so lower the limit."""
    fault = ""
    if isinstance(rival, JudgedRun) and isinstance(first, JudgedRun):
        fault = _lack_in_run(rival, first)
    elif isinstance(rival, Predictions) and isinstance(first, Predictions):
        fault = _lack_in_rows(rival, first)
    if fault:
        raise InputError(
            f"The model in use {fault}. That would lower the limit. Mend its output, or if that "
            "is what it returned, add --against-partial."
        )


def _lack_in_run(rival: JudgedRun, first: JudgedRun) -> str:
    answered = [name for name, query in first.queries.items() if query.size]
    if lacking := [name for name in answered if not rival.queries[name].size]:
        return f"has no results for {len(lacking):,} of the judged queries: {named(lacking)}"
    if not any(query.has_judged_result for query in rival.queries.values()):
        return "has no judged document, so its ids may be spelt differently"
    if rival.backwards:
        return "gives its best ranks the lowest scores, and results are ordered by score"
    return ""


def _lack_in_rows(rival: Predictions, first: Predictions) -> str:
    # Where some questions have no answer, an empty output is an answer like any other.
    if rival.task == "text" and all("".join(truths).strip() for truths in rival.truth):
        outputs = zip(rival.rows, rival.predicted, first.predicted, strict=True)
        if empty := [row for row, old, new in outputs if new.strip() and not old.strip()]:
            return f"has {how_many(len(empty), 'empty output')}, from row {empty[0]}"
    keys = list(rival.classes)
    strays = [rival.classes[keys[at]] for at in rival.strays if keys[at] not in first.classes]
    if strays and len(keys) > 2:
        return f"predicts {quoted(strays)}, which neither the truth nor the new model has"
    return ""


@contextmanager
def about(name: str) -> Iterator[None]:
    """Say that a fault is the second system's."""
    try:
        yield
    except InputError as error:
        raise InputError(f"For {name}: {error}") from None
