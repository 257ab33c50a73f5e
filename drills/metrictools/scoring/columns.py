"""A table's columns, gathered in one pass, and read afterwards as labels or as numbers."""

import re
from array import array
from collections.abc import Collection
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from metricbook.metrics.inputs import LARGEST, InputError, quoted
from metricbook.slices import MOST_SLICES

from ..tables import Batch, NumberReader, Sheet, tidy
from ..tables.numbers import MISSING, parse, why_missing
from ..terminal import for_shell

Array = Any  # a NumPy array

MOST_LABELS = 10_000  # different cells in one column
PADDING = "-100"  # the label that PyTorch gives a token that is not to be scored
MAY_BE_A_CLASS = {"none", "-", "–", "—"}
SHORT_WORDS = {"y", "n", "no", "ok", "ja", "si", "sí", "up", "on"}
WHOLE = re.compile(r"[-+−]?(0|[1-9]\d*)([.,]0*)?")
# Excel writes True and False to a CSV in its own language.
TRUTH_VALUES = {
    **dict.fromkeys(["true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"], "1"),
    **dict.fromkeys(["false", "falsch", "faux", "falso", "onwaar"], "0"),
}


class Labelled(NamedTuple):
    """A column of labels. Cells that differ only in their spelling share a key."""

    codes: Array  # for each row, an index into `keys` and `spellings`
    keys: list[str]
    spellings: list[str]


class SheetColumn:
    """A column that may hold labels or numbers.

    It stores each different cell once. If there are too many to be labels, it stores numbers.
    """

    def __init__(
        self, sheet: Sheet, name: str, decimal: str | None, labels: str | None, *, numeric: bool
    ) -> None:
        """`labels` is "exact" or "loose", if the user has said how labels are compared."""
        self.sheet, self.index, self.labels = sheet, sheet.find(name), labels
        self.name = sheet.header[self.index]
        self._reader = NumberReader(sheet, self.index, decimal)
        self._places: dict[str, int] = {}
        self._first_rows: list[int] = []
        self._codes = array("I")
        self._numbers = array("d") if numeric else None

    def add(self, batch: Batch) -> None:
        if self._numbers is not None:
            self._numbers.fromlist(self._reader.read(batch))
            return
        cells = batch.columns[self.index]
        try:
            self._codes.fromlist(list(map(self._places.__getitem__, cells)))
        except KeyError:
            for row, cell in zip(batch.rows, cells, strict=True):
                if cell not in self._places:
                    self._places[cell] = len(self._places)
                    self._first_rows.append(row)
                self._codes.append(self._places[cell])
            self._check_size()

    def _check_size(self) -> None:
        """After new cells were seen, change to numbers if there are too many to be labels."""
        if len(self._places) > MOST_LABELS:
            if not self.is_numeric:
                raise self._too_many()
            self._numbers = array("d", self._as_numbers().tobytes())

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most rows hold a number."""
        if self._numbers is not None:
            return True
        numeric = np.array([is_number(cell) for cell in self._places])
        return bool(numeric[self.codes].mean() > 0.5)

    @property
    def codes(self) -> Array:
        """For each row, which of the different cells it holds."""
        return np.asarray(self._codes)

    @cached_property
    def is_all_numbers(self) -> bool:
        return self._numbers is not None or all(map(is_number, self._places))

    @property
    def has_fractions(self) -> bool:
        if self.is_all_numbers:
            return bool((self.numbers % 1).any())
        return any((parse(cell, self._mark(cell)) or 0) % 1 for cell in self._places)

    @cached_property
    def numbers(self) -> Array:
        values = self._as_numbers() if self._numbers is None else np.asarray(self._numbers)
        if max(-values.min(), values.max()) > LARGEST:
            raise InputError(f"Column {self.name!r} has a number beyond ±{LARGEST:g}, the limit.")
        return values

    def classes(self, *, mixed: bool, declared: Collection[str] = ()) -> Labelled:
        """The column as class labels. Words among numbers are faults unless it may be `mixed`.

        `declared` has the keys of classes that look like missing values.
        """
        spellings, problem = self._spellings(), partial(self._problem, mixed, declared)
        for spelling, row in zip(spellings, self._first_rows, strict=True):
            if problem(spelling):
                raise self.sheet.bad_cells(row, self.index, lambda cell: problem(tidy(cell)))
        return Labelled(self.codes, list(map(self.key, spellings)), spellings)

    def refuse_ambiguous(self, column: Labelled) -> None:
        """Refuse spellings that may be one label or two, unless the user has said which."""
        for spellings in () if self.labels else _spellings_by_key(column).values():
            if len(spellings) > 1 and not _is_one_label(spellings):
                raise InputError(
                    f"Column {self.name!r} has {quoted(spellings)}, which may be one label or "
                    "different ones. To keep every spelling apart, add --labels exact. To read "
                    "them as one, add --labels loose."
                )

    def _problem(self, mixed: bool, declared: Collection[str], spelling: str) -> str:
        if spelling and label_key(spelling) in declared:
            return ""
        if spelling.lower() not in MAY_BE_A_CLASS and (problem := why_missing(spelling)):
            word = spelling.lower() in MISSING and spelling and not self.is_numeric
            remedy = f" If it is a class, add {is_class_option(spelling)}" if word else ""
            return f"{problem}.{remedy}"
        if self.is_numeric and not mixed and not is_number(label_key(spelling)):
            return (
                f"{spelling[:40]!r} is not a number, as most of the column is. "
                "Mend it, or if it is a class, say so with --task multiclass."
            )
        return ""

    def key(self, cell: str) -> str:
        return tidy(cell) if self.labels == "exact" else label_key(cell, self._mark(cell))

    @property
    def padded(self) -> int:
        """How many rows hold −100."""
        if self._numbers is not None:
            return int((np.asarray(self._numbers) == int(PADDING)).sum())
        keys = [label_key(cell, self._mark(cell)) if "100" in cell else "" for cell in self._places]
        return int(np.array([key == PADDING for key in keys])[self.codes].sum())

    def _mark(self, cell: str) -> str:
        """The decimal mark, so that 1,0 and 1.0 are both class 1."""
        return self._reader.mark or ("." if parse(cell, ".") is not None else ",")

    def _spellings(self) -> list[str]:
        if self._numbers is not None:
            raise self._too_many()
        return list(map(tidy, self._places))

    def _as_numbers(self) -> Array:
        different = self._reader.read_cells(self._first_rows, list(self._places))
        return np.array(different)[self.codes]

    def _too_many(self) -> InputError:
        return InputError(
            f"Column {self.name!r} has over {MOST_LABELS:,} different values, the limit for "
            "labels. Is it the right column? For generated text, use --task text."
        )


class SliceColumn(SheetColumn):
    """A column that names each row's slice. Any text will do, since NA may be North America."""

    def __init__(self, sheet: Sheet, name: str, labels: str | None) -> None:
        super().__init__(sheet, name, None, labels, numeric=False)

    def groups(self) -> tuple[tuple[str, ...], Array, list[str]]:
        """The slices' names, which of them each row is in, and notes on how they were read."""
        spellings = self._spellings()
        keys = spellings if self.labels == "exact" else list(map(str.casefold, spellings))
        self.refuse_ambiguous(column := Labelled(self.codes, keys, spellings))
        names, (codes,), notes = unite(column)
        notes += [
            f"{self.sheet.where(row, self.index)}: {name!r} may mean missing. It was read as the "
            "name of a slice."
            for name, row in zip(spellings, self._first_rows, strict=True)
            if name.lower() not in MAY_BE_A_CLASS and why_missing(name)
        ][:1]
        return tuple(names.values()), codes, notes

    def _check_size(self) -> None:
        spellings = self._spellings()
        if "" in spellings:
            where = self.sheet.where(self._first_rows[spellings.index("")], self.index)
            raise InputError(f"{where}: the value is missing. Name a slice, such as unknown.")
        if len(set(map(str.casefold, spellings))) > MOST_SLICES:
            raise InputError(
                f"Column {self.name!r} has too many different values: the limit is "
                f"{MOST_SLICES} slices. Group them into bands first."
            )


def label_key(label: object, mark: str = ".") -> str:
    """What a label is compared by: Yes and YES are one class, and so are 1, 1.0 and True."""
    text = tidy(str(label)).casefold()
    number = parse(text, mark)
    if number is None or abs(number) >= 1e15:
        return TRUTH_VALUES.get(text, text)
    return number_key(number)


def is_class_option(label: str) -> str:
    """The option as a shell takes it. A message ends with it, so that no full stop is copied."""
    return f"--is-class {for_shell(label)}"


def number_key(number: float) -> str:
    """A number to the 15 digits that a spreadsheet keeps."""
    return f"{number + 0:.15g}"


def unite(*columns: Labelled) -> tuple[dict[str, str], list[Array], list[str]]:
    """Number the labels of these columns alike, in order.

    Returns the name of each key, each column's label numbers, and a note on merged spellings.
    """
    spelt = _spellings_by_key(*columns)
    order = sorted(spelt, key=_numbers_first)
    place = {key: index for index, key in enumerate(order)}
    codes = [np.array([place[key] for key in c.keys], np.int16)[c.codes] for c in columns]
    merged = [" = ".join(map(repr, list(each)[:4])) for each in spelt.values() if len(each) > 1]
    more = f"; and {len(merged) - 5} more" if len(merged) > 5 else ""
    notes = [f"Read as the same label: {'; '.join(merged[:5])}{more}."] if merged else []
    return {key: next(iter(spelt[key])) for key in order}, codes, notes


def _spellings_by_key(*columns: Labelled) -> dict[str, dict[str, None]]:
    spelt: dict[str, dict[str, None]] = {}
    for column in columns:
        for key, spelling in zip(column.keys, column.spellings, strict=True):
            spelt.setdefault(key, {})[spelling] = None
    return spelt


def _is_one_label(spellings: Collection[str]) -> bool:
    """Whether spellings with one key are surely one label: Cat and cat, or 1, 1.0 and True.

    These may be two: a and A, the elements Co and CO, sections 1.1 and 1.10, codes 7 and 007.
    """
    first = next(iter(spellings))
    if is_number(label_key(first)) or is_number(first):
        return all(WHOLE.fullmatch(each) or each.casefold() in TRUTH_VALUES for each in spellings)
    letters = sum(map(str.isalpha, first))
    if letters > 2 or first.casefold() in SHORT_WORDS:
        return True
    return letters == 2 and all(each.islower() or each.isupper() for each in spellings)


def _numbers_first(key: str) -> tuple[bool, float, str]:
    number = parse(key, ".")
    return number is None, number or 0, key


def is_number(cell: str) -> bool:
    plain = cell.replace(".", "", 1).isdecimal()  # most are, and parsing is slow
    return plain or parse(cell, ".") is not None or parse(cell, ",") is not None
