"""Generated text beside its references. It is scored as written, and never tidied as labels are."""

import hashlib
import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from pathlib import Path
from typing import Self

import numpy as np

from metricbook.messages import how_many
from metricbook.metrics.columns import SHORT
from metricbook.metrics.corpus import Statistics, statistics
from metricbook.metrics.inputs import InputError
from metricbook.metrics.texts import LONGEST
from metricbook.working import Working

from ..tables import Batch, Sheet
from ..tables.records import Progress, StandIn
from ..tables.textfile import TextFile
from .columns import Array
from .measure import Measure
from .predictions import Predictions

MOST_BYTES = 2**28  # in a file of lines, which is held in memory whole
TABLES = (".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson", ".json")
PRINTED_LIST = re.compile(r"""\[['"].*['"]\]""")


@dataclass(frozen=True)
class Generated(Predictions):
    """Each row's `truth` is a list of references, and its `predicted` is one output."""

    _counted: dict[str, Statistics] = field(default_factory=dict)

    @classmethod
    def of(cls, rows: Array, references: list[list[str]], outputs: list[str], unit: str) -> Self:
        """`unit` is what a message calls an item: a row or a line."""
        for row, truths, output in zip(rows, references, outputs, strict=True):
            if max(len(output), *map(len, truths)) > LONGEST:
                raise InputError(
                    f"A text in {unit} {row} has over {LONGEST:,} characters, the limit."
                )
        remarks = {
            "The output is empty in {}. It is scored as an answer with no words.": [
                not output.strip() for output in outputs
            ],
            "The reference is empty in {}. Check that none is missing.": [
                not "".join(truths).strip() for truths in references
            ],
            "The reference looks like a list in {}, but it is scored as one text. For several "
            "references, save the table as JSON Lines.": [
                unit == "row" and bool(PRINTED_LIST.fullmatch(truths[0])) for truths in references
            ],
        }
        notes = (
            remark.format(_places(rows[np.array(flags)], unit))
            for remark, flags in remarks.items()
            if any(flags)
        )
        truth, predicted = (np.fromiter(each, object, len(rows)) for each in (references, outputs))
        return cls("text", rows, truth, predicted, notes=tuple(notes))

    @property
    def summary(self) -> str:
        fewest, most = min(map(len, self.truth)), max(map(len, self.truth))
        references = f"{fewest} to " * (fewest < most) + how_many(most, "reference")
        return f"Task: text, on {how_many(self.size, 'output')}, with {references} for each."

    @property
    def usual_metrics(self) -> tuple[str, ...]:
        return "bleu", "rouge-1", "rouge-2", "rouge-l", "exact_match", "token_f1"

    def measure(self, measure: Measure) -> Working:
        if measure.kind != "texts":
            raise InputError(
                f"{measure.typed} is not computed from outputs and their references. "
                f"Choose from {', '.join(self.usual_metrics)}."
            )
        end = self.size if self.name_classes else SHORT
        function = measure.metric.function
        score: Working = function(self.truth[:end], self.predicted[:end], **measure.settings)
        if end >= self.size:
            return score
        # Long, and its working is not wanted: the value comes from what the intervals use too.
        rows, formula = self.statistics(measure)
        whole = Working(formula([*map(math.fsum, zip(*rows, strict=True))]), name=score.name)
        return reduce(Working.noting, score.notes, whole)

    def statistics(self, measure: Measure) -> Statistics:
        """Counting words is the slow part, so it is done once for each metric."""
        if (key := f"{measure.metric.name} {measure.settings}") not in self._counted:
            arguments = measure.metric.function, self.truth, self.predicted
            self._counted[key] = statistics(*arguments, **measure.settings)
        return self._counted[key]

    def _only(self, places: Array) -> Self:
        return replace(super()._only(places), _counted={})

    def truth_sha256(self) -> str:
        """The digest of the references in order: a line for each item, with a JSON list on it."""
        lines = (json.dumps([text.strip() for text in truths]) + "\n" for truths in self.truth)
        return hashlib.sha256("".join(lines).encode()).hexdigest()


@dataclass(frozen=True)
class TextSource:
    """Files with a text on each line. The fields are also a contract's [data]."""

    outputs: Path
    references: tuple[Path, ...]

    def __post_init__(self) -> None:
        if not self.references:
            raise InputError("references is empty. Name at least one file.")

    def load(
        self,
        measures: Sequence[Measure] = (),
        by: Sequence[str] = (),
        progress: Progress | None = None,
    ) -> Generated:
        if by:
            raise InputError(f"A file of lines has no column {by[0]!r}. Slices need a table.")
        outputs, files = _lines(self.outputs, progress), []
        for path in self.references:
            files.append(lines := _lines(path))
            if len(lines) != len(outputs):
                raise InputError(
                    f"{self.outputs} has {how_many(len(outputs), 'line')} and {path} has "
                    f"{len(lines):,}. Each output must be on the same line as its reference. "
                    "An empty line counts, at the end of a file too."
                )
            if path.samefile(self.outputs):
                raise InputError(f"{path} is both the references and the model's output.")
        # An item with fewer references than the others has an empty line in some of the files.
        references = [[*filter(str.strip, texts)] or [""] for texts in zip(*files, strict=True)]
        data = Generated.of(np.arange(1, len(outputs) + 1), references, outputs, "line")
        return data.noting(
            f"Each line of {path.name} was read as one text. If it is a table, name its columns "
            "with --truth and --pred instead."
            for path in (self.outputs, *self.references)
            if path.suffix.lower() in TABLES
        )


@dataclass
class TextColumn:
    """A table's column of texts. With `several`, a cell of JSON Lines may be a list of them."""

    sheet: Sheet
    index: int
    several: bool
    cells: list[list[str]] = field(default_factory=list)

    def add(self, batch: Batch) -> None:
        for row, cell in zip(batch.rows, batch.columns[self.index], strict=True):
            value = cell.value if isinstance(cell, StandIn) else cell
            texts = value if self.several and isinstance(value, list) else [value]
            if not texts or not all(isinstance(text, str | int) for text in texts):
                wanted = "a text, or a list of one or more" if self.several else "one text"
                where = self.sheet.where(row, self.index)
                raise InputError(f"{where}: {cell[:40]} is not {wanted}.")
            self.cells.append([str(text).replace("\r\n", "\n") for text in texts])


def conventions(measure: Measure, score: Working) -> Iterator[str]:
    """How a text metric was scored, since tools differ, and what the library found amiss."""
    settings = {key: each.default for key, each in measure.metric.parameters.items()}
    settings |= measure.settings
    if measure.metric.name == "bleu":
        yield (
            f"{measure.typed} is from 0 to 1, and papers multiply it by 100. It adds up the counts "
            f"of all the outputs, with sacreBLEU's 13a tokeniser, n-grams up to "
            f"{settings['max_order']}, case {'ignored' if settings['lowercase'] else 'kept'} and "
            f"{'exponential' if settings['smooth'] else 'no'} smoothing."
        )
    elif measure.metric.name == "rouge":
        yield (
            f"ROUGE is the mean of each output's {settings['measure'].replace('f1', 'F1')}, on "
            "lower-cased words with no stemming."
        )
    elif measure.kind == "texts":
        yield "Exact match and token F1 ignore case, punctuation and the articles a, an and the."
    if measure.kind == "texts":
        yield from (note for note in score.notes if note.startswith(("Some ", "In a script")))


def _lines(path: Path, progress: Progress | None = None) -> list[str]:
    """A carriage return ends a line only in a file with no line feeds, as old Macs wrote them."""
    text = "".join(TextFile(path, MOST_BYTES).stretches(progress)).replace("\r\n", "\n")
    end = "\n" if "\n" in text else "\r"
    return text.removesuffix(end).split(end)


def _places(rows: Array, unit: str) -> str:
    first = f"{unit} {rows[0]}"
    return first if len(rows) == 1 else f"{how_many(len(rows), unit)}, from {first}"
