"""Follow-through: a later part asked again, with the learner's own earlier answers as its data."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from metricbook.working import Working

from .formula import Formula
from .question import NumericQuestion

LARGEST = 10**12  # no answer here comes near it, and arithmetic on a much larger one overflows


class FollowedPart(NamedTuple):
    """`flaw` says why the right answer to it would earn no mark, if it would not."""

    question: NumericQuestion
    used: list[int]
    flaw: str


def followed_parts(
    part: NumericQuestion, given: Sequence[Sequence[Fraction]]
) -> Iterator[FollowedPart]:
    """The part on each reading of the earlier answers. One with no reading keeps its true value."""
    key, *wrong = part.numbers
    usable = {number: values for number, values in enumerate(given) if values}
    if key.formula is None or not (used := key.formula.uses(usable)):
        return
    for values in product(*(usable[number] for number in used)):
        own = dict(zip(used, values, strict=True))
        if (working := _worked(key.formula, own)) is None or working == key.value:
            continue
        slips = [
            number.slip._replace(working=slipped)
            for number in wrong
            if number.slip and number.formula and number.formula.uses(own)
            if (slipped := _worked(number.formula, own)) is not None
        ]
        question = NumericQuestion(
            id=part.id,
            skill=part.skill,
            topic=part.topic,
            stem=part.stem,
            hint=part.hint,
            working=working,
            scale=part.scale,
            slips=tuple(slips),
        )
        yield FollowedPart(question, used, _flaw(question, values))


def _worked(formula: Formula, own: Mapping[int, Fraction]) -> Working | None:
    """None if it has no value on these answers."""
    try:
        working = formula.on(own)
    except ArithmeticError:
        return None
    return working if abs(float(working)) < LARGEST else None


def _flaw(question: NumericQuestion, own: Sequence[Fraction]) -> str:
    """Zeros, or one number written in every box, must not earn marks."""
    value, tolerance, *_ = question.numbers[0]
    if not question.scale.low <= value <= question.scale.high:
        return "it is not a possible value"
    copied = all(abs(value - answer) <= tolerance for answer in own)
    if copied or min(abs(value), abs(value - 1)) <= tolerance:
        return "there is then nothing to work out"
    return ""
