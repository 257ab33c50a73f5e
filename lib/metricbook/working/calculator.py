"""Numbers in place of names, with enough digits that the line checks on a calculator.

With precision and recall to three decimals, one F1 line in five would not give the F1 printed
after it. So each line is recomputed from its printed digits, and widened until it holds.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import NamedTuple

from .arithmetic import ADD, Value, is_finite
from .expression import Working, apply
from .rounding import PLACES, agrees, numeral, remembered

Width = int | None  # decimal places, or None for a number in full
MOST_PLACES = 30


class Printed(NamedTuple):
    """A formula in printed numerals. It is exact if none of them was rounded."""

    tree: Working
    exact: bool


def inputs(node: Working) -> Iterator[Working]:
    """The numbers that a formula mentions: the nearest names and totals below it."""
    for operand in node.operands:
        if operand.name or operand.is_total:
            yield operand
        else:
            yield from inputs(operand)


@remembered
def printed(value: Value, width: Width) -> Printed:
    """A number as printed: a leaf whose name is its digits, and whose value is the rounded one."""
    text, worth, exact = numeral(value, width)
    return Printed(Working(worth, name=text), exact)


def substituted(node: Working, width: Width) -> Printed:
    """The formula of `node`, with a numeral for each number it mentions."""
    if node.operator is None:
        return printed(node.value, None)
    forms = [
        printed(part.value, width) if part.name or part.is_total else substituted(part, width)
        for part in node.operands
    ]
    return Printed(apply(node.operator, *[f.tree for f in forms]), all(f.exact for f in forms))


def operand_width(node: Working, width: Width) -> Width:
    """The fewest places at which the formula of `node` gives its result as printed to `width`."""
    values = [part.value for part in inputs(node)]
    return _narrowest(values, node.value, width, lambda wider: substituted(node, wider).tree.value)


def term_width(terms: list[Value], node: Working) -> Width:
    """The fewest places at which a total's terms give the total as printed."""

    def recompute(width: Width) -> Value:
        assert node.operator
        result: Value = node.operator.apply([numeral(term, width).value for term in terms])
        return result

    return _narrowest(terms, node.value, node.places, recompute)


def distinct_width(values: set[Value]) -> Width:
    """The fewest places at which no two of these values look the same."""
    for width in range(PLACES, MOST_PLACES):
        if len({numeral(value, width).value for value in values}) == len(values):
            return width
    return None


def added(terms: list[Value], width: Width) -> Printed:
    """The terms of a sum, written out: 100 + 25 + 900."""
    forms = [printed(term, width) for term in terms]
    tree = reduce(lambda a, b: apply(ADD, a, b), [form.tree for form in forms])
    return Printed(tree, all(form.exact for form in forms))


def simplified(node: Working, before: Printed) -> Printed | None:
    """The last operation alone, as in 0.9 / 1.35, if it follows from the form before and holds."""
    assert node.operator
    forms = []
    for part, shown in zip(node.operands, before.tree.operands, strict=True):
        width = _five_digits(part.value, node.places)
        if shown.operator is None:
            exact = numeral(part.value, None).exact and shown.value == part.value
            forms.append(Printed(shown, exact))
        elif is_finite(part.value) and agrees(shown.value, part.value, width):
            forms.append(printed(part.value, width))
        else:
            return None
    tree = apply(node.operator, *[form.tree for form in forms])
    holds = agrees(tree.value, node.value, node.places)
    return Printed(tree, all(form.exact for form in forms)) if holds else None


def _five_digits(value: Value, places: int) -> int:
    """Places for five significant digits, as in 0.19828 and 2.3793, but at least `places`."""
    return max(places, 5 if -1 < value < 1 else 4 if -10 < value < 10 else 3)


def _narrowest(
    values: list[Value], result: Value, width: Width, recompute: Callable[[Width], Value]
) -> Width:
    if width is None:
        return None
    # Decimals may never settle a result that lies exactly on a half. Short fractions do.
    short = all(not isinstance(value, float) and value.denominator < 10**4 for value in values)
    widths = range(width, width + 4 if short else MOST_PLACES)
    return next((wider for wider in widths if agrees(recompute(wider), result, width)), None)
