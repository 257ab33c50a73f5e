"""A field as a score, a rank or a grade: many at once, or one with its fault named."""

import math

from ..tables.numbers import floats
from .lines import RunFile, quoted

TOP_GRADE = 10**9
THIRD_FIELD = "It is the third field of three."


def as_number(text: str) -> float | None:
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        return None


def as_scores(texts: list[str]) -> list[float]:
    if math.isnan(sum(numbers := floats(texts))):
        raise ValueError
    return numbers


def as_grades(texts: list[str]) -> list[int]:
    grade = {spelling: int(spelling) for spelling in set(texts)}
    if max(map(abs, grade.values())) > TOP_GRADE:
        raise ValueError
    return list(map(grade.__getitem__, texts))


def as_rank_or_score(file: RunFile, number: int, text: str) -> float:
    return as_orderable(file, number, text, "rank or score", THIRD_FIELD)


def as_orderable(file: RunFile, number: int, text: str, what: str, layout: str) -> float:
    if (value := as_number(text)) is None:
        hint = "Write it as in 1234.5." if "," in text else layout
        raise file.fault(number, f"the {what} {quoted(text)} is not a number. {hint}")
    if math.isnan(value):
        raise file.fault(number, f"the {what} is {text}, which has no place in an order.")
    return value


def as_grade(file: RunFile, number: int, text: str, layout: str = THIRD_FIELD) -> int:
    grade = as_number(text)
    if grade is None or not grade.is_integer():
        raise file.fault(number, f"the grade {quoted(text)} is not a whole number. {layout}")
    if abs(grade) > TOP_GRADE:
        raise file.fault(number, f"the grade {quoted(text)} is beyond ±{TOP_GRADE:,}.")
    return int(grade)
