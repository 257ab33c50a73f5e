"""Which columns of a table to read, and what task they turn out to describe."""

import math
import re
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from metricbook.metrics.inputs import InputError, listed, one_of

from ..tables import Batch, Sheet, read_table, tidy
from ..tables.records import Progress
from .columns import Array, SheetColumn, SliceColumn, is_number, label_key, unite
from .measure import Measure
from .predictions import Groups, Predictions
from .texts import Generated, TextColumn

TASKS = ("binary", "multiclass", "scored", "regression", "text")
DECIMALS = {"point": ".", "comma": ","}
TASK_OF = {"numbers": "regression", "texts": "text"}  # by what the metrics are computed from
FEW_CLASSES = 20
LONG_LABEL = 4  # words
NAMED = 50_000  # rows, up to which it costs little to have the classes' names in every working
TOTAL = re.compile(r"((grand |sub ?)?totals?|sum|summe|average|mean):?", re.IGNORECASE)


@dataclass(frozen=True)
class TableSource:
    """A table of predictions. The fields are the options of `score`, and a contract's [data]."""

    table: Path
    truth: str
    pred: str | None = None
    score: str | None = None
    positive: str | int | bool | None = None
    threshold: float | None = None
    task: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    multiline: bool | None = None

    def __post_init__(self) -> None:
        if (self.pred is None) == (self.score is None):
            raise InputError(
                "Name one column of the model's output: with --pred if it holds labels or "
                "values, or with --score if it holds scores."
            )
        for name, choices in {"task": TASKS, "decimal": DECIMALS}.items():
            if getattr(self, name) is not None:
                one_of(name, getattr(self, name), choices)
        if self.score is not None and self.task not in (None, "scored"):
            raise InputError(f"With --task {self.task} the model's column goes in --pred instead.")
        if self.threshold is not None and not math.isfinite(self.threshold):
            raise InputError(f"--threshold is {self.threshold}, but it must be a finite number.")

    def open(self, columns: Sequence[str]) -> Sheet:
        return read_table(self.table, columns, sheet=self.sheet, multiline=bool(self.multiline))

    def load(
        self,
        measures: Sequence[Measure] = (),
        by: Sequence[str] = (),
        progress: Progress | None = None,
    ) -> Predictions:
        """Read the rows. Where the columns could be of two tasks, `measures` settles which."""
        task = self.task or ("scored" if self.score is not None else None)
        if not task and len({each.kind for each in measures}) == 1:
            task = TASK_OF.get(measures[0].kind)
        column = self.pred or self.score or ""
        sheet = self.open([self.truth, column, *by])
        if (index := sheet.find(self.truth)) == sheet.find(column):
            name = sheet.header[index]
            raise InputError(f"Column {name!r} is both the truth and the model's output.")
        groups = {name: SliceColumn(sheet, name) for name in by}
        if task == "text":
            self._check_options(task)
            truths = TextColumn(sheet, index, several=True)
            outputs = TextColumn(sheet, sheet.find(column), several=False)
            rows, _ = _fill(sheet, [truths, outputs, *groups.values()], progress)
            texts = [text for (text,) in outputs.cells]
            data: Predictions = Generated.of(rows, truths.cells, texts, "row")
        else:
            data = self._values(sheet, task, measures, [*groups.values()], progress)

        notes = [*sheet.notes, *filter(None, [_skipped(data.rows)]), *data.notes]
        sliced = {}
        for name, each in groups.items():
            names, codes, remarks = each.groups()
            sliced[name] = Groups(names, codes)
            notes += remarks
        return replace(data, groups=sliced, notes=tuple(notes), name_classes=data.size <= NAMED)

    def _values(
        self,
        sheet: Sheet,
        task: str | None,
        measures: Sequence[Measure],
        groups: Sequence[SliceColumn],
        progress: Progress | None,
    ) -> Predictions:
        """The rows as labels, scores or amounts."""
        column, reason = self.pred or self.score or "", ""
        mark = DECIMALS.get(self.decimal or "")
        truth = SheetColumn(sheet, self.truth, mark, numeric=task == "regression")
        output = SheetColumn(sheet, column, mark, numeric=task in ("regression", "scored"))
        rows, last = _fill(sheet, [truth, output, *groups], progress)
        _refuse_total(sheet, last, truth.index)

        if not task:
            of_labels = any(each.kind == "labels" for each in measures)
            task, reason = _recognise(truth, output, of_labels or self.positive is not None)
        self._check_options(task)
        if task == "regression":
            data = Predictions("regression", rows, truth.numbers, output.numbers)
        else:
            data = self._classified(task, rows, truth, output)
        return replace(data, notes=(*filter(None, [reason]), *data.notes))

    def _check_options(self, task: str) -> None:
        if self.threshold is not None and task != "scored":
            raise InputError("--threshold is for scores. Name their column with --score instead.")
        if self.positive is not None and task in ("regression", "multiclass", "text"):
            either = " or --task" * (self.task is not None)
            raise InputError(f"A {task} task has no positive class. Leave out --positive{either}.")

    def _classified(
        self, task: str, rows: Array, truth: SheetColumn, output: SheetColumn
    ) -> Predictions:
        if task == "scored" and self.positive is None and truth.is_numeric and truth.has_fractions:
            raise InputError(
                f"Column {truth.name!r} holds amounts, and scores need a truth of yes or no. "
                "For a regression, name the model's column with --pred."
            )
        mixed = self.task in ("binary", "multiclass")
        columns = [each.classes(mixed=mixed) for each in (truth, output)[: 2 - (task == "scored")]]
        classes, codes, notes = unite(*columns)
        actual = set(columns[0].keys)
        if unknown := [name for key, name in classes.items() if key not in actual]:
            if len(classes) > 2 and actual.isdisjoint(columns[1].keys):
                raise InputError(
                    f"Column {truth.name!r} has {listed([classes[key] for key in actual])} and "
                    f"{output.name!r} has {listed(unknown)}: no label is in both. Spell them "
                    "alike, or for generated text, use --task text."
                )
            notes.append(f"Predicted, but never in the truth: {listed(unknown)}.")

        if task == "labels":
            if len(classes) > 2 and any(len(name.split()) >= LONG_LABEL for name in unknown):
                notes.append("The texts were read as classes. For generated text, use --task text.")
            task = "binary" if len(classes) <= 2 or self.positive is not None else "multiclass"
        usual = classes.keys() <= {"0", "1"} or classes.keys() <= {"-1", "1"}
        if usual and task != "multiclass" and len(classes) == 1:
            absent = "0" if "1" in classes else "1"
            classes[absent] = absent
        data = Predictions(task, rows, codes[0], classes=classes, notes=tuple(notes))
        if self.positive is not None or (usual and task != "multiclass"):
            label = 1 if self.positive is None else self.positive
            data = replace(data, positive=data.class_number(label_key(label), label))
        if task == "scored":
            return data.with_scores(output.numbers, self.threshold)
        return replace(data, predicted=codes[1])


def _fill(
    sheet: Sheet, columns: Sequence[SheetColumn | TextColumn], progress: Progress | None
) -> tuple[Array, Batch]:
    """Read the sheet into these columns. Returns the rows' numbers, and the last batch."""
    rows = array("I")
    for batch in sheet.batches(progress):
        rows.fromlist(list(batch.rows))
        for column in columns:
            column.add(batch)
    if not rows:
        raise InputError(f"{sheet.path} has a header, and no rows under it.")
    return np.asarray(rows), batch


def _skipped(rows: Array) -> str:
    """A note on the gaps among the rows, since an empty row may be a case with no values."""
    gaps = int(rows[-1] - rows[0]) + 1 - len(rows)
    if not gaps:
        return ""
    first = rows[(np.diff(rows) > 1).argmax()] + 1
    if gaps == 1:
        return f"Row {first} is empty or repeats the header, and was skipped."
    return f"{gaps:,} rows are empty or repeat the header, and were skipped. The first is {first}."


def _recognise(truth: SheetColumn, output: SheetColumn, labels_wanted: bool) -> tuple[str, str]:
    """Regression, scored or labels; and where that was a guess, a note on how to overrule it."""
    if not output.is_numeric:
        return "labels", ""
    as_scores = f"Column {output.name!r} has fractions, so it was read as scores."
    if not truth.is_numeric:
        return ("scored", as_scores) if output.has_fractions else ("labels", "")
    if truth.has_fractions:
        return "regression", ""
    if output.has_fractions:
        values = set(np.unique(truth.numbers)[:3].tolist())
        if values <= {0, 1} or values <= {-1, 1} or (labels_wanted and len(values) <= 2):
            return "scored", f"{as_scores} If they are amounts, use --task regression."
        return "regression", ""
    if labels_wanted or not (truth.is_all_numbers and output.is_all_numbers):
        return "labels", ""

    actual, predicted = truth.numbers, output.numbers
    seen = np.union1d(actual, predicted)
    if len(seen) <= 2:
        return "labels", ""
    recurring = len(actual) >= 2 * len(seen)
    small = seen[0] >= -1 and seen[-1] <= FEW_CLASSES
    if small or (recurring and (len(seen) <= FEW_CLASSES or (actual == predicted).mean() >= 0.5)):
        return "labels", "Whole numbers were read as classes. For amounts, use --task regression."
    return "regression", "Whole numbers were read as amounts. For classes, use --task multiclass."


def _refuse_total(sheet: Sheet, last: Batch, truth: int) -> None:
    """A spreadsheet often ends in a row of totals, which would be scored as one huge case."""
    for cells in last.columns if is_number(last.columns[truth][-1]) else ():
        if TOTAL.fullmatch(word := tidy(cells[-1])) and cells.count(cells[-1]) == 1:
            raise InputError(
                f"{sheet.path}, row {last.rows[-1]}, says {word!r}, so it looks like a summary of "
                "the rows above. Delete it, or if it is a prediction, change that word."
            )
