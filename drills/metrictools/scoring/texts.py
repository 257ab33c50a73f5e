"""Generated text beside its references. It is scored as written, and never tidied as labels are."""

import ast
import hashlib
import json
import math
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np

from metricbook.messages import how_many
from metricbook.metrics.answers import OUR_RULE, SQUAD_RULE
from metricbook.metrics.columns import SHORT
from metricbook.metrics.corpus import Statistics, statistics
from metricbook.metrics.inputs import InputError, quoted
from metricbook.metrics.texts import LONGEST, has_line_breaks
from metricbook.working import Working

from ..tables import Batch, Sheet
from ..tables.numbers import why_missing
from ..tables.records import TextWithValue
from ..tables.textfile import TextFile
from .columns import Array
from .measure import Measure
from .predictions import Predictions

MOST_BYTES = 2**28  # in a file of lines, which is held in memory whole
TABLES = (".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson", ".json")
QUOTED = re.compile(r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*\"""")
PRINTED_LIST = re.compile(rf"\[(?:(?:{QUOTED.pattern}),?\s*)*\]")  # by Python, NumPy or JSON
SENTENCE_BREAK = re.compile(r"[.!?]\s+\w|[。！？]\w|<n>")


@dataclass(frozen=True)
class Generated(Predictions):
    """Each row's `truth` is a list of references, and its `predicted` is one output."""

    written: Sequence[list[str]] = ()  # the references as the file has them, for the digest
    sentences_marked: bool = True  # by line breaks, as ROUGE-Lsum needs them to be
    _counted: dict[str, Statistics] = field(default_factory=dict)

    @classmethod
    def of(cls, rows: Array, references: list[list[str]], outputs: list[str], unit: str) -> Self:
        """`unit` is what a message calls an item: a row or a line."""
        for row, truths, output in zip(rows, references, outputs, strict=True):
            if max(len(output), *map(len, truths)) > LONGEST:
                raise InputError(
                    f"A text in {unit} {row} has over {LONGEST:,} characters, the limit."
                )
        written = references  # a file of lines has no lists
        if unit == "row":
            references = _with_lists_read(rows, references, outputs)
        remarks = {
            "The output is empty in {}. It is scored as an answer with no words.": [
                not output.strip() for output in outputs
            ],
            "The reference is empty in {}. Unless there is no answer to give, fill it in.": [
                not "".join(truths).strip() for truths in references
            ],
            "The reference is a list in {}. Each text in it is taken as one right answer.": [
                read != cell for read, cell in zip(references, written, strict=True)
            ],
        }
        notes = (
            remark.format(_places(rows[np.array(flags)], unit))
            for remark, flags in remarks.items()
            if any(flags)
        )
        truth, predicted = (np.fromiter(each, object, len(rows)) for each in (references, outputs))
        marked = unit == "row" and _are_sentences_marked(references, outputs)
        data = cls("text", rows, truth, predicted, written=written, sentences_marked=marked)
        return data.noting(notes)

    @property
    def summary(self) -> str:
        fewest, most = min(map(len, self.truth)), max(map(len, self.truth))
        references = how_many(most, "reference")
        if fewest < most:
            references = f"{fewest} to {references}"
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
        if measure.settings.get("kind") == "Lsum" and not self.sentences_marked:
            raise InputError(
                f"{measure.typed} needs each sentence on a line of its own, but every text here is "
                "one line. Save the texts as JSON Lines, with \\n between sentences. If each text "
                "is one sentence, rouge-l gives the same score."
            )
        end = self.size if self.detailed else SHORT
        function = measure.metric.function
        score: Working = function(self.truth[:end], self.predicted[:end], **measure.settings)
        if end >= self.size:
            return score
        # No working is wanted, so the first items give the notes, and the totals give the value.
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
        lines = (json.dumps([text.strip() for text in truths]) + "\n" for truths in self.written)
        return hashlib.sha256("".join(lines).encode()).hexdigest()


@dataclass(frozen=True)
class TextSource:
    """Files with a text on each line. The fields are also a contract's [data]."""

    outputs: Path
    references: tuple[Path, ...]

    def __post_init__(self) -> None:
        if not self.references:
            raise InputError("references is empty. Name at least one file.")

    def load(self, measures: Sequence[Measure] = (), by: Sequence[str] = ()) -> Generated:
        if by:
            raise InputError(f"A file of lines has no column {by[0]!r}. Slices need a table.")
        outputs, files = _lines(self.outputs), []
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


class _RealList(list[str]):
    """References that the file itself holds as a list."""


@dataclass
class TextColumn:
    """A table's column of texts. With `several`, a cell of JSON may be a list of any number."""

    sheet: Sheet
    index: int
    several: bool
    cells: list[list[str]] = field(default_factory=list)

    def add(self, batch: Batch) -> None:
        for row, cell in zip(batch.rows, batch.columns[self.index], strict=True):
            value = _value(cell)
            texts = _texts_in(value)
            if problem := self._problem(cell, texts):
                raise InputError(f"{self.sheet.where(row, self.index)}: {problem}.")
            found = [str(text).replace("\r\n", "\n") for text in texts] or [""]
            self.cells.append(_RealList(found) if isinstance(value, list) else found)

    def _problem(self, cell: str, texts: list[object]) -> str:
        if self.several and not all(isinstance(text, str | int) for text in texts):
            return f"{cell[:40]} is not a text, or a list of texts"
        if not self.several and (texts[1:] or not all(isinstance(t, str | int) for t in texts)):
            return (
                f"{cell[:40]} is not one text. Several samples, or a log-likelihood for each "
                "choice, cannot be scored as text. Add a column with the answer that was chosen"
            )
        may_be_formula = self.sheet.reading.worksheet and cell.startswith(("=", "#"))
        return why_missing(cell) if may_be_formula else ""


def holds_texts(sheet: Sheet, truth: str, output: str) -> bool:
    """Whether just one of two columns holds lists, as in a harness's log. Labels never do."""
    first = next(sheet.batches(), None)
    cells = [first.columns[sheet.find(name)][0] for name in (truth, output)] if first else []
    return sum(isinstance(_value(cell), list) for cell in cells) == 1


def refuse_mixed_filters(sheet: Sheet, by: Sequence[str]) -> None:
    """lm-evaluation-harness logs each question once for every way of extracting its answer."""
    if not (sheet.has("filtered_resps") and sheet.has("filter")):
        return
    place = sheet.find("filter")
    if place not in map(sheet.find, by):
        filters = {name for batch in sheet.batches() for name in batch.columns[place]}
        if len(filters) > 1:
            raise InputError(
                f"{sheet.path} has each question once for each filter: {quoted(filters)}. "
                "Score them apart, with --by filter."
            )


def _value(cell: str) -> object:
    return cell.value if isinstance(cell, TextWithValue) else cell


def _texts_in(value: object) -> list[object]:
    """What a cell of JSON holds. Harnesses wrap one output in lists, and SQuAD in an object."""
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    values = value if isinstance(value, list) else [value]
    return [v.get("text", v) if isinstance(v, dict) else v for v in values if v is not None]


def _with_lists_read(
    rows: Array, references: list[list[str]], outputs: list[str]
) -> list[list[str]]:
    """pandas and lm-evaluation-harness save several references as one text: "['a', 'b']".

    Where the model answers with such lists too, they are the texts to compare.
    """
    places = [i for i, cell in enumerate(references) if _is_printed_list(cell)]
    alike = [i for i in places if PRINTED_LIST.fullmatch(outputs[i].strip())]
    if 2 * len(alike) >= len(places):
        return references
    if alike:
        raise InputError(
            "The references look like lists, and so does the output in "
            f"{_places(rows[alike], 'row')}. It is not clear whether a list is one answer or "
            "several. Save the table as JSON Lines, with a real list of references in each row."
        )
    read = list(references)
    for i in places:
        try:
            with warnings.catch_warnings(action="ignore"):  # about a backslash, as in LaTeX
                read[i] = [*map(ast.literal_eval, QUOTED.findall(references[i][0]))] or [""]
        except (SyntaxError, ValueError):
            raise InputError(f"The list of references in row {rows[i]} cannot be read.") from None
    return read


def _is_printed_list(cell: list[str]) -> bool:
    """A text inside a real list of JSON is never taken apart."""
    return not isinstance(cell, _RealList) and bool(PRINTED_LIST.fullmatch(cell[0]))


def _are_sentences_marked(references: list[list[str]], outputs: list[str]) -> bool:
    """Whether there are line breaks, or no text has a second sentence that would need one."""
    texts = chain(outputs, *references)
    corpus = list(zip(references, outputs, strict=True))
    return has_line_breaks(corpus) or not any(map(SENTENCE_BREAK.search, texts))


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
        ours = f"For exact match and token F1, {OUR_RULE[0].lower()}{OUR_RULE[1:]}"
        yield SQUAD_RULE if settings["squad"] else ours
    if measure.kind == "texts":
        yield from (note for note in score.notes if note.startswith(("Some ", "In a script")))


def _lines(path: Path) -> list[str]:
    """A carriage return ends a line only in a file with no line feeds, as old Macs wrote them."""
    text = "".join(TextFile(path, MOST_BYTES).stretches()).replace("\r\n", "\n")
    end = "\n" if "\n" in text else "\r"
    return text.removesuffix(end).split(end)


def _places(rows: Array, unit: str) -> str:
    first = f"{unit} {rows[0]}"
    return first if len(rows) == 1 else f"{how_many(len(rows), unit)}, from {first}"
