"""A second system's outputs for the same items, such as those of the model now in use."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from metricbook.metrics.inputs import InputError

from ..runs.judged import JudgedRun, RunSource, named
from ..scoring.predictions import Predictions
from ..scoring.source import TableSource
from ..scoring.texts import TextSource
from ..tables.records import Progress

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


def load_rival(name: str, source: Source, first: Data, progress: Progress | None = None) -> Rival:
    """Read it as the same task as the first system, and refuse it unless its items are the same."""
    if isinstance(source, TableSource) and isinstance(first, Predictions) and source.pred:
        as_it_is = first.task == "scored" and source.threshold is None  # it may hold labels
        source = source if as_it_is else replace(source, task=first.task)
    with about(name):
        data = source.load((), (), progress)
    if isinstance(data, Predictions) and isinstance(first, Predictions):
        if data.size != first.size:
            raise InputError(
                f"The model has {first.size:,} rows and {name} has {data.size:,}. "
                "Both must be scored on the same items."
            )
        data = replace(data, groups=first.groups, name_classes=False)
    if data.truth_sha256() != first.truth_sha256():
        raise InputError(
            f"The true values for {name} differ from the model's. Both must have the same "
            "items, in the same order."
        )
    remarks = [*(note for note in data.notes if note not in first.notes), *data.warnings]
    if isinstance(data, JudgedRun):  # a query that both runs lack is noted of each
        remarks = [*data.notes, *data.warnings]
    return Rival(name, data, tuple(f"For {name}: {remark}" for remark in remarks))


def require_whole_run(rival: Data, first: Data) -> None:
    """A query that the run in use lacks would count 0, and so lower the limit for the new run."""
    if not (isinstance(rival, JudgedRun) and isinstance(first, JudgedRun)):
        return
    answered = [name for name, query in first.queries.items() if query.size]
    if lacking := [name for name in answered if not rival.queries[name].size]:
        fault = f"has no results for {len(lacking):,} of the judged queries: {named(lacking)}"
    elif not any(query.meets_judgments for query in rival.queries.values()):
        fault = "has no judged document, so its ids may be spelt differently"
    else:
        return
    raise InputError(
        f"The run in use {fault}. Counting those as 0 would lower the limit. Mend the run, or if "
        "that is what it returned, add --against-partial."
    )


@contextmanager
def about(name: str) -> Iterator[None]:
    """Say that a fault is the second system's."""
    try:
        yield
    except InputError as error:
        raise InputError(f"For {name}: {error}") from None
