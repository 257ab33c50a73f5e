"""Answers that were typed into the wrong row: they fit another paper's key far better.

A student knows each answer with some probability, and otherwise is right only by luck. That gives
the likelihood of a row's answers on every paper, as a multiple of their likelihood by luck alone.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metricbook import InputError

from ...questions.parsing import read_letters, read_number
from ...questions.question import NumericQuestion, SingleQuestion
from ..exam.model import Exam, Paper
from ..students.matching import Place, Response
from .marks import Entry
from .terms import Terms

ABILITIES = np.array([0, 0.3, 0.5, 0.7, 0.85, 0.97])  # taken to be equally common
LUCKY_NUMBER = 0.05  # the least chance of typing a paper's key by luck
FAR_BETTER = 300  # times as likely, for each other paper, since each is one more try at luck
BETTER = 5  # times as likely


class Fit(NamedTuple):
    """How a row's answers fit the paper that it is marked on, and the best of the others."""

    sat: Paper
    other: Paper
    likelihood: float  # on `sat`
    ratio: float  # of the likelihood on `other` to that on `sat`
    right: tuple[int, int]  # how many answers match each of the two keys


class Keys:
    """Every paper's key, as numbers: a row for each paper, and a column for each question."""

    def __init__(self, exam: Exam) -> None:
        self._papers = exam.papers
        self._place = {paper.variant: place for place, paper in enumerate(exam.papers)}
        keys = np.array([list(map(_key, paper.by_column)) for paper in exam.papers])
        self._values, self._tolerances, self._luck = keys.transpose(2, 0, 1)

    def fit(self, sat: Paper, cells: Sequence[str]) -> Fit:
        here = self._place[sat.variant]
        given = np.array([_value(q, text) for q, text in zip(sat.by_column, cells, strict=True)])
        right = np.abs(self._values - given) <= self._tolerances
        # An answer that is right on many papers says little about which one was sat.
        luck = np.maximum(self._luck[here], (right.sum(axis=0) - 1) / len(right))
        likelihoods = _likelihoods(right, luck, answered=int(np.isfinite(given).sum()))
        best = int(likelihoods.argmax())
        own, ratio = float(likelihoods[here]), float(likelihoods[best] / likelihoods[here])
        counts = int(right[here].sum()), int(right[best].sum())
        return Fit(sat, self._papers[best], own, ratio, counts)


def doubt_misplaced(
    exam: Exam, entries: list[Entry], responses: list[Response], terms: Terms
) -> list[tuple[str, Place]]:
    """Query the rows that fit another paper's key, and those that they may have displaced.

    Returns the variant of each student whose key was fitted, with the row that fits it.
    """
    keys, noun, rows = Keys(exam), terms.noun, {response.row: response for response in responses}
    tried = [
        (entry, entry.row, keys.fit(entry.paper, rows[entry.row].cells))
        for entry in entries
        if entry.paper and entry.row and not entry.in_doubt and not rows[entry.row].checked
    ]
    advice = (
        f"Check whose answers these are, and the variant. If the {noun} is right, {terms.confirm}."
    )
    # Two rows that fit each other's papers support each other, so their ratios multiply.
    crossed = {(f.other.variant, f.sat.variant): f.ratio for *_, f in tried if f.ratio > BETTER}
    far_better, taken = FAR_BETTER * max(1, len(exam.papers) - 1), []
    for entry, row, fit in tried:
        support = crossed.get((fit.sat.variant, fit.other.variant), 1)
        if fit.ratio > BETTER and fit.ratio * support > far_better:
            whose = f", made for {fit.other.student}" if fit.other.student else ""
            entry.doubt(
                f"Has {fit.right[0]} right on {fit.sat.variant}, but would have {fit.right[1]} on "
                f"the paper {fit.other.variant}{whose}. {advice}"
            )
            taken += [(fit.other.variant, row)] if fit.other.student else []
    # A block that was sorted or pasted out of line shows only in the stronger students' rows.
    count, better_rows = sum(entry.in_doubt for entry, *_ in tried), dict(taken)
    for entry, _, fit in tried:
        if entry.in_doubt or fit.likelihood > BETTER:
            continue
        if other := better_rows.get(fit.sat.variant):
            entry.doubt(
                f"{noun.capitalize()} {other} fits this paper's key far better than this "
                f"{noun}. {advice}"
            )
        elif count >= max(3, len(tried) / 4):
            entry.doubt(f"{count} {noun}s fit another paper's key, and so may this one. {advice}")
    return taken


def _likelihoods(
    right: NDArray[np.bool_], luck: NDArray[np.float64], answered: int
) -> NDArray[np.float64]:
    """A wrong answer multiplies it by 1 - ability, and a right one by that plus ability / luck."""
    gain = np.log1p(np.outer(1 / luck, ABILITIES / (1 - ABILITIES)))
    logs = right @ gain + answered * np.log1p(-ABILITIES)
    return np.asarray(np.exp(logs.clip(max=300)).mean(axis=1))


def _key(question: SingleQuestion) -> tuple[float, float, float]:
    """Its value, its tolerance, and the chance of a guess being right."""
    if isinstance(question, NumericQuestion) and not question.options:
        return question.answer, float(question.tolerance) + 1e-12, LUCKY_NUMBER
    letters = question.key_letters
    return _code(letters), 0, 1 / math.comb(len(question.options), len(letters))


def _value(question: SingleQuestion, text: str) -> float:
    """What to compare with the keys. A blank or unreadable cell is not a number."""
    try:
        if isinstance(question, NumericQuestion) and not question.options:
            value = float(read_number(text)[0])
            return value / 100 if question.scale.high == 1 and value >= 2 else value
        letters = read_letters(text) or ""
    except (InputError, OverflowError):
        return math.nan
    return _code(letters) if letters and question.lettered.keys() >= set(letters) else math.nan


def _code(letters: str) -> int:
    return sum(1 << ord(letter) - ord("A") for letter in letters)
