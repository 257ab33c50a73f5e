"""Probabilities with a column for each class, as scikit-learn's `predict_proba` gives them."""

from collections import Counter
from collections.abc import Callable
from functools import reduce
from typing import Any

from ..working import Working, column, mean, show, step, total
from . import inputs
from .columns import Argument
from .inputs import InputError, Label, Labels
from .short import Column


class ByClass:
    """A `table` of probabilities, the `names` of its columns, and each row's true `places`."""

    def __init__(self, truth: Argument, rows: Argument, labels: Labels | None = None) -> None:
        self._rows, self.table, width = rows, rows.column(), rows.width
        self.notes = []
        if (gap := self.table.check_distributions()) > 1e-6:
            self.notes.append(
                f"The probabilities in a row differ from a total of 1 by up to {show(gap)}, "
                "which rounding explains. They were used as given."
            )
        headers = rows.headers or [*range(width)]
        self.names = headers if labels is None else Argument("labels", labels).labels().tolist()
        if not len(self.names) == len(set(self.names)) == width:
            raise InputError(f"labels must name each of the {width} columns of probabilities once.")
        if truth.is_indicators:
            order = truth.headers if set(truth.headers) == set(self.names) else self.names
            truth = Argument(truth.name, _from_one_hot(truth.tolist(), order))
        actual = truth.labels()
        if labels is None and not (classes := actual.classes()) <= set(headers):
            # Typed rows, and headers that match no class, may be in any order.
            untitled = headers == [*range(width)] and (width == 2 or rows.is_array)
            if classes <= {*range(width)}:
                self.names = [*range(width)]
            elif untitled and len(classes) == width:
                self.names = inputs.in_order(classes)
                self.notes.append(
                    "The columns were taken to be the classes in sorted order, as in "
                    f"predict_proba: {inputs.quoted(classes)}. Give another order with labels=."
                )
        place = {name: index for index, name in enumerate(self.names)}
        if unknown := actual.classes() - place.keys():
            raise InputError(
                f"y_true has {inputs.quoted(unknown)}, but the columns are {inputs.quoted(place)}. "
                "Name the columns of probabilities, in order, with labels=."
            )
        self.places = [place[label] for label in actual.tolist()]
        self.truth = Argument(truth.name, self.places).column()

    def place_of(self, positive: Label) -> int:
        return self.names.index(inputs.positive_class(self.names, positive))

    def against_rest(self, positive: Label) -> tuple[Column, Column]:
        """Whether each row is of this class, and the probability that the class was given."""
        place = self.place_of(positive)
        return self.truth.equals(place), self._rows.nth(place).numbers()

    def of_true_class(self) -> Column:
        return self.table.pick(self.places).as_numbers("probabilities", 0, 1)

    def noted(self, result: Working) -> Working:
        return reduce(Working.noting, self.notes, result)


def _from_one_hot(rows: list[Any], names: list[Any]) -> list[Any]:
    labels = []
    for i, row in enumerate(map(list, rows)):
        if (row.count(1), row.count(0), len(row)) != (1, len(names) - 1, len(names)):
            raise InputError(
                f"y_true[{i}] is not one-hot. It needs a value for each of the {len(names)} "
                "classes: 1 for the true class, and 0 for the others."
            )
        labels.append(names[row.index(1)])
    return labels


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
    inputs.check_average(average or "macro", positive)
    parts = map(table.against_rest, names)
    if average == "micro":
        sides = zip(*parts, strict=True)
        pooled = metric(*([x for part in side for x in part.tolist()] for side in sides))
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
