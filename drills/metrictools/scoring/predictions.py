"""A model's predictions beside the truth: their metrics, trivial baseline and slices."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from metricbook.messages import counted, how_many
from metricbook.metrics.columns import SHORT, in_floats, numbers
from metricbook.metrics.counts import Confusion, Matrix
from metricbook.metrics.door import confusion, matrix
from metricbook.metrics.inputs import InputError, quoted
from metricbook.slices import Slice, Slices, in_slice, title
from metricbook.working import Working, mean, show

from ..tables import fold, tidy
from .columns import Array, is_class_option, label_key, number_key
from .measure import Measure

USUAL_THRESHOLD = 0.5
OF_SCORES = ("scores", "probabilities")
DECISIONS = ("accuracy", "balanced_accuracy", "precision", "recall", "f1")


class Groups(NamedTuple):
    """The slices that one column makes: their names, and which each row is in."""

    names: tuple[str, ...]
    codes: Array


@dataclass(frozen=True)
class Predictions:
    """Arrays with a value for each row. A class is held as its place in `classes`."""

    task: str
    rows: Array  # as a spreadsheet numbers them
    truth: Array
    predicted: Array = None  # for scores: whether each reaches the threshold, if there is one
    scores: Array = None  # of the positive class; or with a column for each class, of them all
    threshold: float | None = None
    classes: Mapping[str, str] = field(default_factory=dict)  # each label's key, and its name
    positive: int | None = None
    groups: Mapping[str, Groups] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    detailed: bool = False  # whether workings name the classes and show every text, which is slower
    warnings: tuple[str, ...] = ()
    strays: tuple[int, ...] = ()  # predicted, but neither in the truth nor declared to be a class

    def with_scores(self, scores: Array, threshold: float | None) -> Self:
        """These rows with scores, flagged from the threshold up; for probabilities, from 0.5."""
        scored = replace(self, scores=scores, positive=self._required_positive())
        if threshold is None and scored.has_probabilities:
            threshold = USUAL_THRESHOLD
        flagged = None if threshold is None else scores >= threshold
        return replace(scored, predicted=flagged, threshold=threshold)

    def noting(self, notes: Iterable[str]) -> Self:
        return replace(self, notes=(*self.notes, *notes))

    def positive_number(self, label: object) -> int:
        """The place in `classes` of a label that is to be the positive class.

        Every other prediction then counts as a negative, so each must be known to be a class.
        """
        keys = [key for key in (tidy(str(label)), label_key(label)) if key in self.classes]
        if not keys:
            raise InputError(
                f"The positive class {label!r} is not among the labels: {quoted(self._names)}."
            )
        positive = list(self.classes).index(keys[0])
        strays = [place for place in self.strays if place != positive]
        if strays and len(self.classes) > 2:
            rows = self.rows[np.isin(self.predicted, strays)]
            names = [self._names[place] for place in strays]
            raise InputError(
                f"The prediction is {quoted(names)} in {how_many(len(rows), 'row')}, from row "
                f"{rows[0]}, and the truth never is. Such a row would count as a predicted "
                f"negative. Mend those rows, or if that is meant, add {is_class_option(names[0])}"
            )
        return positive

    @property
    def size(self) -> int:
        return len(self.truth)

    @cached_property
    def positives(self) -> int | None:
        return None if self.positive is None else int((self.truth == self.positive).sum())

    @property
    def has_probabilities(self) -> bool:
        return self.scores is not None and 0 <= self.scores.min() <= self.scores.max() <= 1

    @property
    def of_classes(self) -> bool:
        """Whether each class has a probability, and the likeliest is the one predicted."""
        return self.scores is not None and self.scores.ndim == 2

    @property
    def summary(self) -> str:
        rows = how_many(self.size, "row")
        if self.task == "regression":
            return f"Task: regression, on {rows}."
        likeliest = " The likeliest class is predicted." if self.of_classes else ""
        if self.positive is None:
            classes = counted(len(self.classes), "class", "classes")
            return f"Task: {self.task}, on {rows} of {classes}.{likeliest}"
        rest = ", against all the rest" if len(self.classes) > 2 else ""
        flags = "" if self.threshold is None else f" Scores from {self.threshold} up are flagged."
        return (
            f"Task: {self.task}, on {rows}. The positive class is "
            f"{title(self._names[self.positive])!r} ({self.positives:,} of them){rest}.{flags}"
            f"{likeliest}"
        )

    @property
    def usual_metrics(self) -> tuple[str, ...]:
        """The family of metrics that suits the task."""
        if self.task == "regression":
            return "mae", "rmse", "max_error", "r2"
        if self.task == "multiclass":
            averages = "macro_precision", "macro_recall", "macro_f1", "weighted_f1"
            of_scores = ("roc_auc", "cross_entropy", "brier") if self.of_classes else ()
            return *of_scores, "accuracy", "balanced_accuracy", *averages
        if self.task == "binary" and not self.of_classes:
            return *DECISIONS, "specificity", "mcc"
        return (
            *("roc_auc", "pr_auc"),
            *(("cross_entropy", "brier") if self.has_probabilities else ()),
            *(DECISIONS if self.predicted is not None else ()),
        )

    def measure(self, measure: Measure) -> Working:
        function: Callable[..., Working] = measure.metric.function
        settings = dict(measure.settings)
        self._check(measure)
        if measure.kind != "labels":
            truth, outputs, settings = self.arguments(measure)
            if self.detailed and outputs.ndim == 2:
                truth, settings["labels"] = self._labels[0], self._shown
            return function(truth, outputs, **settings)
        if "positive" in settings:
            place = self.positive_number(settings.pop("positive"))
            return function(replace(self, positive=place)._counts, **settings)
        if "average" in settings or (self.positive is None and measure.metric.any_classes):
            return function(self._matrix, (), **settings)
        if self.task == "multiclass":
            averaged = "average" in measure.metric.parameters
            raise InputError(
                f"With {len(self.classes)} classes, {measure.typed} needs one of them to be "
                "named with --positive"
                + (f", or an average, as in macro_{measure.typed}." if averaged else ".")
            )
        return function(self._counts, **settings)

    def arguments(self, measure: Measure) -> tuple[Array, Array, dict[str, Any]]:
        """The columns and settings to call a metric with, in labels that two systems share."""
        settings, positive = dict(measure.settings), self.positive
        if measure.kind == "numbers":
            return self.truth, self.predicted, settings
        if self.task == "scored":
            output = self.scores if measure.kind in OF_SCORES else self.predicted
            return self.truth == positive, output, settings
        if (label := settings.pop("positive", None)) is not None:
            positive = self.positive_number(label)
        if measure.kind in OF_SCORES:  # with a column for each class
            if positive is None or "average" in settings:
                return self.truth, self.scores, settings
            return self.truth == positive, self.scores[:, positive], settings
        if positive is None or "average" in settings:
            keys = np.array(list(self.classes), object)
            return keys[self.truth], keys[self.predicted], settings
        return self.truth == positive, self.predicted == positive, settings

    def slices(self, measure: Measure, by: str) -> Slices:
        overall = self.measure(measure)
        slices: dict[Any, Slice] = {}
        long = self.of_classes and self.size > SHORT  # too many numbers for exact fractions
        for name, part in self._parts[by].items():
            with in_slice(name), in_floats() if long else nullcontext():
                slices[name] = Slice(name, part.size, part.positives, part.measure(measure))
        return Slices(overall, slices, measure.lower_is_better)

    def baseline(self) -> tuple[Self, str]:
        """The same rows as predicted by a model that ignores its input, and what it answers."""
        if self.task == "regression":
            centre = mean(numbers("truth", self.truth).named("actual"))
            flat = replace(self, predicted=self._constant(centre.value))
            return flat, f"always predicts the mean, {show(centre)}"
        sizes = np.bincount(self.truth, minlength=len(self.classes))
        if self.positive is not None and 2 * sizes[self.positive] <= self.size:
            sizes[self.positive] = -1  # the rest count as one class
        common = int(sizes.argmax())
        answer = f"always answers {title(self._names[common])!r}"
        same = replace(self, predicted=np.full(self.size, common, np.int16), detailed=False)
        if self.scores is None:
            return same, answer
        if self.of_classes:
            shares = np.bincount(self.truth, minlength=len(self.classes)) / self.size
            flat = replace(same, scores=np.broadcast_to(shares, self.scores.shape))
            return flat, f"{answer}, and gives each class its share of the rows as its probability"
        share = Fraction(self.positives or 0, self.size)
        flagged = np.full(self.size, common == self.positive)
        flat = replace(self, predicted=flagged, scores=self._constant(share))
        return flat, f"{answer}, and gives every row the score {show(share)}"

    def truth_sha256(self) -> str:
        """The digest of the true values in row order: a line each, spelt as they are compared."""
        return _sha256(self.truth, list(self.classes).__getitem__ if self.classes else number_key)

    def frozen_sha256(self) -> str:
        """The digest of the truth and the slice columns. With no slices, it is `truth_sha256`."""
        digests = [self.truth_sha256()]
        for _, (names, codes) in sorted({fold(k): v for k, v in self.groups.items()}.items()):
            keys = list(map(label_key, names))  # so that 1.0 may be saved again as 1
            distinct = keys if len(set(keys)) == len(keys) else names
            digests.append(_sha256(codes, distinct.__getitem__))
        return _sha256(np.array(digests), str) if self.groups else digests[0]

    def _check(self, measure: Measure) -> None:
        """Refuse a metric that this kind of data cannot give."""
        kind, name = measure.kind, measure.typed
        if kind == "texts":
            raise InputError(f"{name} is for generated text. Say so with --task text.")
        if kind not in ("labels", "numbers", *OF_SCORES):
            hint = " For scores, use pr_auc." if measure.metric.title == "AP" else ""
            raise InputError(f"{name} is not computed from a table of predictions.{hint}")
        if kind in OF_SCORES and self.scores is None:
            raise InputError(f"{name} needs scores. Name their column with --score instead.")
        if (kind == "numbers") != (self.task == "regression"):
            raise InputError(
                f"{name} does not suit a {self.task} task. Choose from "
                f"{', '.join(self.usual_metrics)}, or set the task with --task."
            )
        if kind == "probabilities" and not self.has_probabilities:
            worst = np.abs(self.scores - 0.5).argmax()
            raise InputError(
                f"{name} needs probabilities, from 0 to 1, but the score in row "
                f"{self.rows[worst]} is {self.scores[worst]}."
            )
        if kind in OF_SCORES and "average" in measure.settings and not self.of_classes:
            raise InputError(f"{name} needs a column for each class. Repeat --score for each.")
        one_class = measure.metric.name == "pr_auc" and len(self.classes) == 2
        if one_class and not measure.settings:
            self._required_positive()
        if kind == "labels" and self.predicted is None:
            raise InputError(f"{name} needs decisions. Say where to cut scores with --threshold.")
        if "positive" in measure.settings and (
            self.task == "scored" or "average" in measure.settings
        ):
            raise InputError(f"{name} cannot have a positive class of its own here. Leave it out.")

    @property
    def _names(self) -> list[str]:
        return list(self.classes.values())

    def _required_positive(self) -> int:
        if self.positive is None:
            raise InputError(
                f"The labels are {quoted(self._names)}. Say which is the positive class, the one "
                "to be found, with --positive."
            )
        return self.positive

    @cached_property
    def _counts(self) -> Confusion:
        positive = self._required_positive()
        flagged = self.predicted if self.task == "scored" else self.predicted == positive
        return confusion(self.truth == positive, flagged)

    @cached_property
    def _matrix(self) -> Matrix:
        return matrix(*self._labels)

    @cached_property
    def _labels(self) -> tuple[Array, Array]:
        if self.task == "scored":
            return self.truth == self.positive, self.predicted
        if not self.detailed:
            return self.truth, self.predicted
        names = np.array(self._shown, object)
        return names[self.truth], names[self.predicted]

    @property
    def _shown(self) -> list[str]:
        shown = [title(name) for name in self._names]
        if len(set(shown)) < len(shown):  # shortening must not make two classes one
            shown = [f"{place}. {name}" for place, name in enumerate(shown, 1)]
        return shown

    def _constant(self, value: Any) -> Array:
        """The same value in every row. It stays a fraction in a table short enough to be exact."""
        return np.full(self.size, value if self.size <= SHORT else float(value))

    @cached_property
    def _parts(self) -> dict[str, dict[str, Self]]:
        """For each column of slices, the rows of each slice."""
        parts = {}
        for by, (names, codes) in self.groups.items():
            places = np.split(codes.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1])
            parts[by] = dict(zip(names, map(self._only, places), strict=True))
        return parts

    def _only(self, places: Array) -> Self:
        arrays = {name: getattr(self, name) for name in ("rows", "truth", "predicted", "scores")}
        kept = {name: cells[places] for name, cells in arrays.items() if cells is not None}
        return replace(self, groups={}, **kept)


def _sha256(values: Array, spell: Callable[[Any], str]) -> str:
    """The digest of a line for each value."""
    digest = hashlib.sha256()
    for start in range(0, len(values), 2**16):
        lines = "\n".join(map(spell, values[start : start + 2**16].tolist())) + "\n"
        digest.update(lines.encode(errors="replace"))
    return digest.hexdigest()
