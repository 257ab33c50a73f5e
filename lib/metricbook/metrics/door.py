"""The way in. Each function checks one kind of data, and gives it in the shape that metrics use.

A metric of rows begins with one call of these, and never looks at its raw arguments. What has
been through already (a `Confusion`, a `Matrix`, a `Column`) passes straight through.
"""

from collections import Counter
from operator import ge
from typing import Any, NamedTuple

from ..working import Working, column
from . import inputs
from .classes import ByClass
from .columns import Argument, same_length
from .counts import Confusion, Matrix
from .inputs import InputError, Label, Labels, Numbers
from .short import Column

Counts = Confusion | Matrix | Labels


class GroupCounts(NamedTuple):
    """What an average is over: each group's counts, their names, and any matrix to show first."""

    counts: list[Confusion]
    names: Working
    shown: tuple[Matrix, ...] = ()


def pair(y_true: Any, output: Any, name: str = "y_pred") -> tuple[Argument, Argument]:
    """The truth and a model's output, of one length."""
    first = Argument("y_true", y_true)
    second = Argument(name, output)
    same_length(first, second)
    return first, second


@inputs.either_words
def confusion(
    y_true: Labels, y_pred: Labels, *, positive: Label = None, threshold: float | None = None
) -> Confusion:
    """Count TP, FP, FN and TN. With a threshold, `y_pred` holds scores: flagged at or above it."""
    return counts(y_true, y_pred, positive, threshold)


def counts(
    y_true: Counts, y_pred: Labels | None, positive: Label, threshold: float | None = None
) -> Confusion:
    """The four counts of the positive class."""
    if isinstance(y_true, Confusion):
        if y_pred is not None or positive is not None or threshold is not None:
            extra = "y_pred or positive" if threshold is None else "threshold"
            raise InputError(f"A Confusion is already counted. Pass it without {extra}.")
        return y_true
    if threshold is None:
        m = matrix(y_true, y_pred)
        return m.against_rest(inputs.positive_class(m.classes, positive))
    if y_pred is None:
        raise InputError("scores is missing. Pass (y_true, scores) with a threshold.")
    actual, flagged = decisions(*pair(y_true, y_pred, "scores"), positive, threshold)
    return Matrix(actual.count_pairs(flagged)).against_rest(True)


def counts_or_matrix(
    y_true: Counts, y_pred: Labels | None, positive: Label, needs_y_pred: bool = True
) -> Confusion | Matrix:
    """Four counts where there is a positive class, and otherwise the whole matrix."""
    if isinstance(y_true, Matrix):
        return y_true if positive is None else y_true.against_rest(positive)
    if y_pred is None and not needs_y_pred and not isinstance(y_true, Confusion):
        y_true = y_pred = Argument("y_true", y_true).cells
    if isinstance(y_true, Confusion) or positive is not None:
        return counts(y_true, y_pred, positive)
    m = matrix(y_true, y_pred)
    return m.against_rest(1) if set(m.classes) == {0, 1} else m


def matrix(y_true: Labels | Matrix, y_pred: Labels | None) -> Matrix:
    if isinstance(y_true, Matrix):
        return y_true
    if y_pred is None:
        raise InputError(
            "y_pred is missing. Pass (y_true, y_pred), or one Confusion. "
            "Precision, recall and F also take a list of Confusions, with average=."
        )
    return _matrix(*pair(y_true, y_pred))


def groups(y_true: Counts, y_pred: Labels | None, positive: Label, average: str) -> GroupCounts:
    """A group for each class, for each row ("samples"), or for each `Confusion` in a list."""
    if y_pred is not None and not isinstance(y_true, Confusion | Matrix):
        truth, output = pair(y_true, y_pred)
        if truth.is_indicators:
            inputs.check_average(average, positive, "samples")
            return _of_indicators(truth, output, by_row=average == "samples")
        y_true = _matrix(truth, output)
    inputs.check_average(average, positive)
    if isinstance(y_true, Confusion):
        raise InputError("average= needs several Confusions in a list, or (y_true, y_pred).")
    if isinstance(y_true, Matrix):
        return GroupCounts(y_true.by_class, column("class", map(str, y_true.classes)), (y_true,))
    needs = Argument("y_true", y_true).tolist()
    if not all(isinstance(need, Confusion) for need in needs):
        raise InputError("y_pred is missing. Pass (y_true, y_pred), or a list of Confusions.")
    return GroupCounts(needs, column("need", range(1, len(needs) + 1)))


def amounts(y_true: Numbers, y_pred: Numbers) -> tuple[Column, Column]:
    """The actual numbers and the predicted ones."""
    if isinstance(y_true, Column) and isinstance(y_pred, Column):
        return y_true, y_pred
    actual, predicted = pair(y_true, y_pred)
    return actual.numbers(), predicted.numbers()


def scores(y_true: Labels, values: Numbers, positive: Label) -> tuple[Column, Column]:
    """Whether each row is positive, and its score for the positive class."""
    return _scores(*pair(y_true, values, "scores"), positive)


def scores_or_classes(
    name: str, y_true: Any, values: Any, positive: Label, labels: Labels | None, average: str | None
) -> tuple[Column, Column] | ByClass:
    """As `scores`, but a column for each class is kept whole. `name` is the argument's."""
    if isinstance(y_true, Column):
        return y_true, values
    truth, output = pair(y_true, values, name)
    if output.width > 1:
        return ByClass(truth, output, labels)
    if labels is not None or average is not None:
        raise InputError(
            f"{'average' if labels is None else 'labels'}= is for a column for each class, but "
            "there is only one. Say which class it is the probability of with positive=."
        )
    return _scores(truth, output, positive)


def decisions(
    truth: Argument, output: Argument, positive: Label, threshold: float
) -> tuple[Column, Column]:
    """Whether each row is positive, and whether its score is at or above the threshold."""
    actual, values = _scores(truth, output, positive)
    return actual, values.each(ge, output.threshold(threshold))


def is_positive(truth: Argument, positive: Label) -> Column:
    labels = truth.labels()
    return labels.equals(inputs.positive_class(labels.classes(), positive))


def for_parts(
    truth: Argument, output: Argument, settings: dict[str, Any], takes_labels: bool
) -> tuple[Argument, Argument, dict[str, Any]]:
    """Name each class's column from all the rows, since a slice or a resample may lack a class."""
    if output.width < 2:
        return truth, output, settings
    rest = dict(settings)
    table = ByClass(truth, output, rest.pop("labels", None))
    if takes_labels and (rest.get("positive") is None or rest.get("average")):
        named = [table.names[place] for place in table.places]
        return Argument(truth.name, named), output, rest | {"labels": table.names}
    place = table.place_of(rest.pop("positive", None))
    return Argument(truth.name, table.truth.equals(place).cells), output.nth(place), rest


def _scores(truth: Argument, output: Argument, positive: Label) -> tuple[Column, Column]:
    if output.width > 1:
        return ByClass(truth, output).against_rest(positive)
    values = output.numbers(0, 1) if output.name == "probabilities" else output.numbers()
    return is_positive(truth, positive), values


def _matrix(truth: Argument, output: Argument) -> Matrix:
    m = Matrix(truth.labels().count_pairs(output.labels()))
    if len({isinstance(label, str) for label in m.classes}) > 1:
        raise InputError(
            f"y_true and y_pred mix text with other labels ({inputs.quoted(m.classes)}), "
            "and text never equals a number. Convert them to one type."
        )
    return m


def _of_indicators(truth: Argument, output: Argument, by_row: bool) -> GroupCounts:
    actual, predicted = truth.indicators(), output.indicators()
    names = truth.headers or list(range(len(actual)))
    reordered = set(names) == set(output.headers) and names != output.headers
    if len(actual) != len(predicted) or reordered:
        raise InputError("y_true and y_pred must have the same columns, in the same order.")
    if by_row:
        rows = map(zip, truth.tolist(), output.tolist())
        found = [Matrix(Counter(cells)).against_rest(1) for cells in rows]
        return GroupCounts(found, column("row", range(1, len(found) + 1)))
    pairs = (a.count_pairs(p) for a, p in zip(actual, predicted, strict=True))
    return GroupCounts(
        [Matrix(each).against_rest(1) for each in pairs], column("class", map(str, names))
    )
