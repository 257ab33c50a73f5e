"""Is the answer to one step right, allowing for honest rounding? If not, what went wrong?"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, product
from typing import NamedTuple

from metricbook import InputError
from metricbook.messages import listed
from metricbook.working import Working, show
from metricbook.working import arithmetic as op
from metricbook.working.rounding import PLACES, decimals

from ..mistake import Mistake
from ..parsing import read_number
from ..question import NumericQuestion
from .derive import Step, steps
from .quantities import Quantity, quantity

Written = Mapping[Quantity, float]  # the numbers of one step, as the learner has them on paper
Readings = tuple[float, ...]  # what one typed number can mean
SLACK = 1e-9
NO_MATCH = "No known mistake gives that number. Check the arithmetic."
TOO_COARSE = "That is close, but too coarse. Give three decimal places."


class Fault(NamedTuple):
    """What is wrong with the answer to a step."""

    said: str
    mistake: Mistake | None = None
    coarse: bool = False  # it is right but for too few decimals


def read_row(text: str, count: int) -> list[Readings]:
    """So many numbers, with spaces, commas or semicolons between them."""
    cells = [text]
    if count > 1:
        joined = re.sub(r"\s*([/*×÷^])\s*|\s+(\+)\s+|\s+(%)", r"\1\2\3", text.strip(" []"))
        cells = re.split(r"\s*;\s*|,?\s+", joined.rstrip(",;"))
        cells = joined.split(",") if len(cells) == 1 else cells
    if text.strip() and len(cells) != count:
        raise InputError(f"This step takes {count} numbers with spaces between, not {len(cells)}.")
    return [tuple(map(op.as_float, read_number(cell))) for cell in cells]


def accepted(
    each: Quantity, typed: Readings, earlier: Sequence[Written], places: int | None = None
) -> float | None:
    """The reading that is right: on the true values, or on rounded ones from earlier steps."""
    for value in following(each, earlier):
        for number in typed:
            if rounds_to(value, number, places):
                return number
    return None


def following(each: Quantity, earlier: Sequence[Written]) -> Iterator[float]:
    """Its true value, and then those that follow from what was written for earlier steps."""
    so_far = [
        {k: v for step in earlier[:n] for k, v in step.items()} for n in range(len(earlier) + 1)
    ]
    for written, rounding in product([*so_far, *earlier], (False, True)):
        with suppress(ArithmeticError):
            yield each.redone(written, rounding)


def taken_apart(question: NumericQuestion) -> Iterator[tuple[Mistake, Quantity]]:
    """Each known mistake, with the result of its miscalculation."""
    return ((mistake, quantity(question, working)) for mistake, working in question.slips)


def slipped(
    step: Step, slips: Iterable[tuple[Mistake, Quantity]]
) -> Iterator[tuple[Mistake, list[float]]]:
    """Each known mistake that shows at this step, with the numbers that it gives there."""
    for mistake, slip in slips:
        if astray := dict(_astray(step, slip)):
            yield mistake, [float(astray.get(each, each).value) for each in step.quantities]


def fault(
    question: NumericQuestion, step: Step, typed: Sequence[Readings], right: Sequence[bool]
) -> Fault:
    """The likeliest cause, from the most particular to the least. `right` is for each number."""
    for mistake, values in slipped(step, taken_apart(question)):
        if all(map(_matches, values, typed)):
            return Fault(mistake.feedback, mistake)
    values = [float(each.value) for each in step.quantities]
    wrong = [i for i, is_right in enumerate(right) if not is_right]
    if all(is_coarse(values[i], typed[i][0]) for i in wrong):
        return Fault(TOO_COARSE, coarse=True)
    for i, j in combinations(wrong, 2) if len(wrong) == 2 else ():
        if _matches(values[i], typed[j]) and _matches(values[j], typed[i]):
            return Fault(f"You have swapped the numbers for {step.labels[i]} and {step.labels[j]}.")
    if wrong[1:] and all(_matches(-value, t) for value, t in zip(values, typed, strict=True)):
        return Fault("Every sign is the wrong way round.")
    if wrong[1:] and all(map(_matches, sorted(values), sorted(typed))):
        return Fault("Those are the right numbers, but in the wrong order.")
    causes = [_cause(question, step.quantities[i], typed[i]) for i in wrong]
    if not step.labels:
        return Fault(causes[0] or NO_MATCH)
    which = listed(step.labels[i] for i in wrong)
    said = (
        f"The numbers for {which} are wrong." if wrong[1:] else f"The number for {which} is wrong."
    )
    rest = len(values) - len(wrong)
    others = "" if not rest else "The other is right." if rest == 1 else "The others are right."
    cause = causes[0] if len(set(causes)) == 1 else ""
    return Fault(" ".join(filter(None, [said, cause, others])))


def wrong_step(question: NumericQuestion, miscalculation: Working) -> Step | None:
    """The first step at which a miscalculation goes astray. None if it gives the key."""
    if miscalculation == question.working:
        return None
    return first_astray(steps(question), quantity(question, miscalculation))


def first_astray(every: Sequence[Step], slip: Quantity) -> Step:
    *before, last = every
    astray = [
        step
        for step in before
        for in_key, in_slip in _astray(step, slip)
        if in_key.name == in_slip.name or not (in_key.name and in_slip.name) or in_key.row
    ]
    # To put FP + FN in place of FN is a fault in the denominator, and not in finding FN.
    formulas = [step for step in astray if not step.quantities[0].name]
    found = astray and not astray[0].quantities[0].operator and not astray[0].quantities[0].row
    return next(iter(formulas if found and formulas else astray), last)


def _astray(step: Step, slip: Quantity) -> Iterator[tuple[Quantity, Quantity]]:
    """Each number of the step that the miscalculation has otherwise, with what it has."""
    key = step.key
    pairs = list(_unlike(key, slip))
    in_slip = slip.all()
    first = step.quantities[0]
    if (
        (first.operator or first.term.ask) and first.name and not first.row
    ):  # the same name, in another formula
        named = [each for each in in_slip[:-1] if each.name == first.name and not each.row]
        pairs += [(first, named[0])] if len(named) == 1 and not step.labels else []
    elif first.row and first.operator and slip.name == key.name:  # a row is skipped: no |error|
        below = [part.operands[0].value for part in step.quantities if len(part.operands) == 1]
        for total in (each for each in in_slip if each.is_total):
            if [part.value for part in total.operands] == below and below:
                pairs += zip(step.quantities, total.operands, strict=False)
    return ((a, b) for a, b in pairs if a in step.quantities and _differ(a, b))


def _unlike(in_key: Quantity, in_slip: Quantity) -> Iterator[tuple[Quantity, Quantity]]:
    """Two trees side by side, followed down for as long as they are built alike."""
    yield in_key, in_slip
    sides = [in_key.operands, in_slip.operands]
    if in_key.is_total and len(sides[0]) != len(sides[1]):  # a sum may leave its zeros out
        sides = [tuple(part for part in side if part.value) for side in sides]
    if in_key.operator == in_slip.operator != op.SAME and len(sides[0]) == len(sides[1]):
        pairs = [(a, b) for a, b in zip(*sides, strict=True) if _differ(a, b)]
        if in_key.is_total or len(pairs) == 1 or all(a.title == b.title for a, b in pairs):
            for pair in pairs:
                yield from _unlike(*pair)


def _differ(one: Quantity, other: Quantity) -> bool:
    return not math.isclose(op.as_float(one.value), op.as_float(other.value), abs_tol=SLACK)


def _cause(question: NumericQuestion, each: Quantity, typed: Readings) -> str:
    """What is wrong with one number, if it is a sign, another cell or a power of ten."""
    value = float(each.value)
    if _matches(-value, typed):
        return "The size is right, but the sign is not."
    workings = [question.working, *(slip.working for slip in question.slips)]
    for working in workings if each.operator is None and not each.row else workings[:1]:
        for other in quantity(question, working).all():
            kin = other.name != each.name and other.row == each.row and other.term.means
            found = (other.operator is None) == (each.operator is None)
            if kin and found and other.name and float(other.value) in typed:
                return f"{show(other.value)} is {other.term.means} ({other.name})."
    for power in 10, 100, 1000:
        if _matches(value * power, typed) or _matches(value, tuple(t * power for t in typed)):
            size = "large" if abs(typed[0]) > abs(value) else "small"
            return f"The digits are right, but the number is {power} times too {size}."
    if each.operator is op.DIVIDE and value and _matches(1 / value, typed):
        return "The fraction is upside down."
    for part in each.operands if each.operator is op.SUM else ():
        if part.row and _matches(value - float(part.value), typed):
            return f"That is the sum without {show(part.value)}, so a number may be left out."
    return ""


def _matches(value: float, typed: Readings) -> bool:
    return any(rounds_to(value, number, None) for number in typed)


def rounds_to(value: float, typed: float, places: int | None) -> bool:
    """It must have `places` decimals, or by default enough for its size. More may be cut off."""
    if not math.isfinite(value):
        return False
    places = places_needed(value) if places is None else places
    given = _places(typed)
    if given <= places:
        return abs(typed - value) <= 10.0**-places / 2 + SLACK
    return abs(typed - value) < 10.0 ** -min(given, decimals(value, PLACES)) - SLACK


def places_needed(value: float) -> int:
    return 3 if abs(value) < 0.1 else 2 if abs(value) < 10 else 1


def is_coarse(value: float, typed: float) -> bool:
    places = _places(typed)
    return bool(typed) and (places > 0 or abs(value) >= 10) and rounds_to(value, typed, places)


def _places(typed: float) -> int:
    return next((places for places in range(9) if round(typed, places) == typed), 9)
