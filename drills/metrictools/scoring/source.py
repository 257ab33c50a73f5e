"""Which columns of a table to read, and what task they turn out to describe."""

import math
from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from metricbook.messages import how_many
from metricbook.metrics.inputs import InputError, one_of, quoted

from ..tables import Batch, Sheet, read_table
from .classes import AGAINST_THE_REST, by_class
from .columns import PADDING, Array, SheetColumn, SliceColumn, is_class_option, label_key, unite
from .ignoring import Ignoring
from .measure import Measure
from .predictions import Groups, Predictions
from .texts import Generated, TextColumn, holds_texts, refuse_mixed_filters
from .totals import refuse_named_subtotal, refuse_named_total, refuse_totals
from .traps import wrong_column

TASKS = ("binary", "multiclass", "scored", "regression", "text")
LABELS = ("exact", "loose")
DECIMALS = {"point": ".", "comma": ","}
TASK_OF = {"numbers": "regression", "texts": "text"}  # by what the metrics are computed from
FEW_CLASSES = 20
LONG_LABEL = 4  # words
NAMED = 50_000  # rows; in a longer table, workings number the classes unless names are asked for

Labels = str | int | tuple[str | int, ...]


@dataclass(frozen=True)
class TableSource:
    """A table of predictions. The fields are the options of `score`, and a contract's [data]."""

    table: Path
    truth: str
    pred: str | None = None
    score: str | tuple[str, ...] | None = None  # several are one for each class
    positive: str | int | bool | None = None
    threshold: float | None = None
    task: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    multiline: bool | None = None
    ignore: Labels = ()  # rows with one of these as their truth are left out
    is_class: Labels = ()  # labels that would otherwise be refused as missing, padding or stray
    labels: str | None = None  # exact or loose: whether a and A, or 1.1 and 1.10, differ
    all_rows: bool | None = None  # even one that looks like a total

    def __post_init__(self) -> None:
        vars(self).update(ignore=_several(self.ignore), is_class=_several(self.is_class))
        scores = _several(self.score)
        vars(self).update(score=scores if len(scores) > 1 else next(iter(scores), None))
        if (self.pred is None) == (self.score is None):
            raise InputError(
                "Name one column of the model's output: with --pred if it holds labels or "
                "values, or with --score if it holds scores."
            )
        for name, choices in {"task": TASKS, "decimal": DECIMALS, "labels": LABELS}.items():
            if getattr(self, name) is not None:
                one_of(name, getattr(self, name), choices)
        if self.of_classes and self.threshold is not None:
            raise InputError(
                "With several --score columns the likeliest class is predicted, and there is no "
                "--threshold. To use one, give only the positive class's column."
            )
        tasks = ("scored", "binary", "multiclass") if self.of_classes else ("scored",)
        if self.score is not None and self.task not in (None, *tasks):
            raise InputError(f"With --task {self.task} the model's column goes in --pred instead.")
        if self.threshold is not None and not math.isfinite(self.threshold):
            raise InputError(f"--threshold is {self.threshold}, but it must be a finite number.")

    @property
    def of_classes(self) -> bool:
        """Whether there is a column of probabilities for each class."""
        return isinstance(self.score, tuple)

    @property
    def outputs(self) -> tuple[str, ...]:
        """The names of the model's columns."""
        return _several(self.score if self.pred is None else self.pred)

    def open(self, columns: Sequence[str]) -> Sheet:
        return read_table(self.table, columns, sheet=self.sheet, multiline=bool(self.multiline))

    def load(self, measures: Sequence[Measure] = (), by: Sequence[str] = ()) -> Predictions:
        """Read the rows. Where the columns could be of two tasks, `measures` settles which."""
        task = self.task or ("scored" if self.score is not None else None)
        if not task and len({each.kind for each in measures}) == 1:
            task = TASK_OF.get(measures[0].kind)
        sheet = self.open([self.truth, *self.outputs, *by])
        if (index := sheet.find(self.truth)) in map(sheet.find, self.outputs):
            name = sheet.header[index]
            raise InputError(f"Column {name!r} is both the truth and the model's output.")
        if sheet.rivals:
            raise InputError(
                f"{self.table} has these columns in more than one worksheet: "
                f"{quoted([sheet.reading.worksheet, *sheet.rivals])}. Name one with --sheet."
            )
        groups = {name: SliceColumn(sheet, name, self.labels) for name in by}
        if task == "text" or (not task and holds_texts(sheet, self.truth, self.outputs[0])):
            self._check_options("text")
            refuse_mixed_filters(sheet, by)
            truths = TextColumn(sheet, index, several=True)
            outputs = TextColumn(sheet, sheet.find(self.outputs[0]), several=False)
            rows, _ = _read_into(sheet, [truths, outputs, *groups.values()])
            texts = [text for (text,) in outputs.cells]
            data: Predictions = Generated.of(rows, truths.cells, texts, "row")
            data = replace(data, notes=(*filter(None, [_skipped(rows)]), *data.notes))
        else:
            data = self._values(sheet, task, measures, [*groups.values()])

        notes = [*sheet.notes, *data.notes]
        sliced = {}
        for name, each in groups.items():
            names, codes, remarks = each.groups()
            sliced[name] = Groups(names, codes)
            notes += remarks
        return replace(data, groups=sliced, notes=tuple(notes), detailed=data.size <= NAMED)

    def _values(
        self, sheet: Sheet, task: str | None, measures: Sequence[Measure], groups: list[SliceColumn]
    ) -> Predictions:
        """The rows as labels, scores or amounts."""
        mark = DECIMALS.get(self.decimal or "")
        required = tuple(map(sheet.find, [self.truth, *self.outputs]))
        sheet = replace(sheet, required=required, kept=lambda batch: ignoring.kept(batch))
        truth = SheetColumn(sheet, self.truth, mark, self.labels, numeric=task == "regression")
        numeric = self.score is not None or task in ("regression", "scored")
        outputs = [
            SheetColumn(sheet, name, mark, self.labels, numeric=numeric) for name in self.outputs
        ]
        ignoring: Ignoring = Ignoring(truth, _several(self.ignore))
        every, last = _read_into(sheet, [truth, *outputs, *groups])
        rows = np.setdiff1d(every, ignoring.rows, assume_unique=True) if ignoring.rows else every
        if not len(rows):
            raise InputError("--ignore leaves out every row, so there is nothing to score.")
        if not self.all_rows:
            refuse_named_total(sheet, last, truth.index)
            refuse_totals(rows, truth, outputs[0])
        reason = ""
        if not task:
            of_labels = any(each.kind == "labels" for each in measures)
            task, reason = _recognise(truth, outputs[0], of_labels or self.positive is not None)
        if task == "regression" and not self.all_rows:
            refuse_named_subtotal(sheet)
        if PADDING not in self._declared:
            _refuse_padding(truth, task)
        data = self._as_task(task, rows, truth, outputs)
        notes = *filter(None, [_skipped(every), *ignoring.notes(), reason]), *data.notes
        return replace(data, notes=notes, warnings=tuple(wrong_column(data)))

    def _as_task(
        self, task: str, rows: Array, truth: SheetColumn, outputs: Sequence[SheetColumn]
    ) -> Predictions:
        self._check_options(task)
        if self.of_classes:
            labels = truth.classes(mixed=True, declared=self._declared)
            truth.refuse_ambiguous(labels)
            data = self._with_positive(by_class(rows, labels, outputs), task)
            if data.positive is not None:
                return replace(data, task="binary")
            return data.noting([AGAINST_THE_REST] if len(data.classes) > 2 else [])
        if task == "regression":
            return Predictions("regression", rows, truth.numbers, outputs[0].numbers)
        return self._classified(task, rows, truth, outputs[0])

    @property
    def _declared(self) -> set[str]:
        """The keys of the labels that the user has said are classes."""
        return set(map(label_key, _several(self.is_class) + _several(self.positive)))

    def _check_options(self, task: str) -> None:
        if self.threshold is not None and task != "scored":
            raise InputError("--threshold is for scores. Name their column with --score instead.")
        if task == "text" and (self.ignore or self.is_class):
            option = "--ignore" if self.ignore else "--is-class"
            raise InputError(f"Text is scored as it is written. Leave out {option}.")
        if self.positive is not None and task in ("regression", "multiclass", "text"):
            either = " or --task" if self.task else ""
            raise InputError(f"A {task} task has no positive class. Leave out --positive{either}.")

    def _classified(
        self, task: str, rows: Array, truth: SheetColumn, output: SheetColumn
    ) -> Predictions:
        if task == "scored" and self.positive is None and truth.is_numeric and truth.has_fractions:
            raise InputError(
                f"Column {truth.name!r} holds amounts, and scores need a truth of yes or no. "
                "For a regression, name the model's column with --pred."
            )
        labelled = [truth] if task == "scored" else [truth, output]
        mixed = self.task in ("binary", "multiclass")
        columns = [each.classes(mixed=mixed, declared=self._declared) for each in labelled]
        truth.refuse_ambiguous(columns[0])
        classes, codes, notes = unite(*columns)
        actual = set(columns[0].keys)
        if unknown := [name for key, name in classes.items() if key not in actual]:
            if len(classes) > 2 and actual.isdisjoint(columns[1].keys):
                raise InputError(
                    f"Column {truth.name!r} has {quoted([classes[key] for key in actual])} and "
                    f"{output.name!r} has {quoted(unknown)}: no label is in both. Spell them "
                    "alike, or for generated text, use --task text."
                )
            notes.append(f"Predicted, but never in the truth: {quoted(unknown)}.")

        if task == "labels":
            if len(classes) > 2 and any(len(name.split()) >= LONG_LABEL for name in unknown):
                notes.append("The texts were read as classes. For generated text, use --task text.")
            task = "binary" if len(classes) <= 2 or self.positive is not None else "multiclass"
        if _is_zero_one(classes) and task != "multiclass" and len(classes) == 1:
            absent = "0" if "1" in classes else "1"
            classes[absent] = absent
        data = Predictions(task, rows, codes[0], classes=classes, notes=tuple(notes))
        if task == "scored":
            return self._with_positive(data, task).with_scores(output.numbers, self.threshold)
        known = {key for key in classes if key in actual or label_key(key) in self._declared}
        strays = tuple(place for place, key in enumerate(classes) if key not in known)
        return self._with_positive(replace(data, predicted=codes[1], strays=strays), task)

    def _with_positive(self, data: Predictions, task: str) -> Predictions:
        if self.positive is None and (task == "multiclass" or not _is_zero_one(data.classes)):
            return data
        label = 1 if self.positive is None else self.positive
        return replace(data, positive=data.positive_number(label))


class HoldsScoresError(InputError):
    """The column that was named for predictions has scores, which need a threshold."""


def require_named_scores(source: object, data: object) -> None:
    """`score` may find that a column holds scores, but a contract must say so."""
    scored = isinstance(data, Predictions) and data.task == "scored"
    if scored and isinstance(source, TableSource) and (name := source.pred):
        raise HoldsScoresError(f"Column {name!r} holds scores. Name it with --score, not --pred.")


def _several(given: Any) -> tuple[Any, ...]:
    """An option that may be left out, given once or repeated."""
    return () if given is None else tuple(given) if isinstance(given, list | tuple) else (given,)


def _is_zero_one(classes: Mapping[str, str]) -> bool:
    """Whether the classes are 0 or −1, and 1, so that 1 is the obvious positive one."""
    return classes.keys() <= {"0", "1"} or classes.keys() <= {"-1", "1"}


def _read_into(sheet: Sheet, columns: Sequence[SheetColumn | TextColumn]) -> tuple[Array, Batch]:
    """Read the sheet into these columns. Returns the rows' numbers, and the last batch."""
    rows = array("I")
    short: list[int] = []
    for batch in sheet.batches(short):
        rows.fromlist(list(batch.rows))
        if (wanted := sheet.kept(batch)).rows:
            for column in columns:
                column.add(wanted)
    if not rows:
        raise InputError(f"{sheet.path} has a header, and no rows under it.")
    # Where most rows are short, the last columns are optional, as one of remarks may be.
    if 0 < len(short) <= len(rows) / 2:
        raise InputError(
            f"{sheet.path}, row {short[0]}, has fewer cells than the {len(sheet.header)} of its "
            "header, so a value is missing and the others may have moved along. Give the row one "
            "cell for each column, even if it is empty."
        )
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
    """The task: regression, scored or labels. If it could be another, a note says how to choose.

    The task decides which metrics are offered. It never changes the value of a metric.
    """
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
    small = seen[seen != -100][0] >= -1 and seen[-1] <= FEW_CLASSES
    if small or (recurring and (len(seen) <= FEW_CLASSES or (actual == predicted).mean() >= 0.5)):
        return "labels", "Whole numbers were read as classes. For amounts, use --task regression."
    return "regression", "Whole numbers were read as amounts. For classes, use --task multiclass."


def _refuse_padding(truth: SheetColumn, task: str) -> None:
    """−100 usually marks a token that is not scored. Among other negative amounts it is one too."""
    padded = truth.padded
    if padded and not (task == "regression" and (truth.numbers < 0).sum() > padded):
        raise InputError(
            f"The truth is -100 in {how_many(padded, 'row')}. That usually marks a token that is "
            "not to be scored. To leave such rows out, add --ignore=-100. If -100 is a real "
            f"value, add {is_class_option(PADDING)}"
        )
