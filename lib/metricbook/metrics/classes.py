"""Probabilities with a column for each class, as scikit-learn's `predict_proba` gives them."""

from collections import Counter
from collections.abc import Callable
from functools import reduce
from typing import Any

from ..working import Working, column, mean, show, step, total
from . import columns, inputs
from .inputs import InputError, Label, Labels, Numbers


class ByClass:
    """Checked `rows`, the `names` of their columns, and in `places` each row's true column."""

    def __init__(self, y_true: Labels, rows: Numbers, labels: Labels | None = None) -> None:
        self.rows = inputs.by_position("probabilities", rows)
        self.table = columns.as_column("probabilities", self.rows, of_rows=True)
        truth, width = inputs.by_position("y_true", y_true), inputs.width(self.rows)
        inputs.same_length(y_true=truth, probabilities=self.table)
        self.notes = []
        if (gap := self.table.check_distributions()) > 1e-6:
            self.notes.append(
                f"The probabilities in a row differ from a total of 1 by up to {show(gap)}, "
                "which rounding explains. They were used as given."
            )
        headers = list(getattr(rows, "columns", range(width)))
        self.names = headers if labels is None else columns.labels("labels", labels).tolist()
        if not len(self.names) == len(set(self.names)) == width:
            raise InputError(f"labels must name each of the {width} columns of probabilities once.")
        if columns.is_indicators(truth):
            own = list(getattr(y_true, "columns", ()))
            truth = _from_one_hot(truth, own if set(own) == set(self.names) else self.names)
        actual = columns.labels("y_true", truth)
        if labels is None and not (classes := actual.classes()) <= set(headers):
            # Typed rows, and headers that match no class, may be in any order.
            untitled = headers == [*range(width)] and (width == 2 or hasattr(self.rows, "dtype"))
            if classes <= {*range(width)}:
                self.names = [*range(width)]
            elif untitled and len(classes) == width:
                self.names = inputs.in_order(classes)
                self.notes.append(
                    "The columns were taken to be the classes in sorted order, as in "
                    f"predict_proba: {inputs.listed(classes)}. Give another order with labels=."
                )
        place = {name: index for index, name in enumerate(self.names)}
        if unknown := actual.classes() - place.keys():
            raise InputError(
                f"y_true has {inputs.listed(unknown)}, but the columns are {inputs.listed(place)}. "
                "Name the columns of probabilities, in order, with labels=."
            )
        self.places = [place[label] for label in actual.tolist()]
        self._truth = columns.as_column("y_true", self.places)

    def against_rest(self, positive: Label) -> tuple[Any, Any]:
        """Whether each row is of this class, and the probability that the class was given."""
        place = self.names.index(inputs.positive_class(self.names, positive))
        return self._truth.equals(place).cells, inputs.nth(self.rows, place)

    def noted(self, result: Working) -> Working:
        return reduce(Working.noting, self.notes, result)


def _from_one_hot(rows: Any, names: list[Any]) -> list[Any]:
    labels = []
    for i, row in enumerate(map(list, inputs.plain(rows))):
        if (row.count(1), row.count(0), len(row)) != (1, len(names) - 1, len(names)):
            raise InputError(
                f"y_true[{i}] is not one-hot. It needs a value for each of the {len(names)} "
                "classes: 1 for the true class, and 0 for the others."
            )
        labels.append(names[row.index(1)])
    return labels


def one_column(y_true: Labels, scores: Numbers, positive: Label) -> tuple[Any, Any, Label]:
    """The same three arguments, with only the positive class's scores if each class has some."""
    if inputs.width(scores := inputs.sequence("scores", scores)) < 2:
        return y_true, scores, positive
    return *ByClass(y_true, scores).against_rest(positive), None


def for_parts(y_true: Any, rows: Any, settings: dict[str, Any], named: bool) -> tuple[Any, ...]:
    """The same three, settled on all the rows, since a slice or a resample may lack a class.

    `named` is whether the metric takes `labels`.
    """
    if inputs.width(rows) < 2:
        return y_true, rows, settings
    rest = dict(settings)
    table = ByClass(y_true, rows, rest.pop("labels", None))
    if named and (rest.get("positive") is None or rest.get("average")):
        return [table.names[i] for i in table.places], table.rows, rest | {"labels": table.names}
    return *table.against_rest(rest.pop("positive", None)), rest


def over_classes(
    metric: Callable[..., Working],
    table: ByClass,
    positive: Label,
    average: str | None,
    *,
    symmetric: bool = False,  # with two classes, either gives the same score
    summed: bool = False,  # without an average, the classes' scores are added up
) -> Working:
    """`metric` of the positive class, or of each class against the rest."""
    names = table.names
    if average is None and (positive is not None or len(names) == 2):
        if positive is None and symmetric and not inputs.is_binary(names):
            positive = names[1]
        return table.noted(metric(*table.against_rest(positive)))
    inputs.check_average(average or "macro", ("macro", "micro", "weighted"), positive)
    parts = map(table.against_rest, names)
    if average == "micro":
        sides = zip(*parts, strict=True)
        pooled = metric(*([x for part in side for x in inputs.plain(part)] for side in sides))
        note = "Each class of each row counts as one yes-or-no case."
        return table.noted(pooled.alone(f"micro {pooled.name}").noting(note))

    every = {label: metric(*part) for label, part in zip(names, parts, strict=True)}
    scored = {label: score for label, score in every.items() if not score.undefined} or every
    name, beside = every[names[0]].name, (column("class", map(str, scored)),)
    scores = column(name, scored.values())
    if average == "weighted":
        sizes = Counter(names[place] for place in table.places)
        support = column("support", [sizes[label] for label in scored])
        weighted = total(support * scores, "weighted sum", beside=beside) / total(support)
        result = step(f"weighted {name}", weighted, unless="y_true has only one class")
        how = "is weighted by its support: its number of rows"
    elif average is None and summed:
        result = total(column(f"class's {name}", scored.values()), name, beside=beside)
        how = "the scores are added up. The total runs from 0 to 2"
    else:
        result = step(
            f"macro {name}", mean(scores, beside=beside), unless="y_true has only one class"
        )
        how = "counts the same, however small it is"
    return table.noted(result.reads(f"Each class is scored against the rest, and {how}.")).noting(
        f"{name} is undefined for a class that is not in the truth, so the mean leaves it out.",
        when=len(scored) < len(every),
    )


def has_classes(scores: Any, labels: Labels | None, average: str | None) -> bool:
    """Whether there is a column for each class, as `labels` and `average` need."""
    several = inputs.width(scores) > 1
    if not several and (labels is not None or average is not None):
        raise InputError(
            f"{'average' if labels is None else 'labels'}= is for a column for each class, but "
            "there is only one. Say which class it is the probability of with positive=."
        )
    return several
