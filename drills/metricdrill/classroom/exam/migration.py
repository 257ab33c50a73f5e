"""Manifests of versions 1 and 2, read as questions. No other module knows their layout.

They hold an item for each column of the response sheet. Of a calculation they hold the values and
the printed lines, but not the arithmetic. So it is marked by those values, and shows those lines.
"""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from metricbook import InputError
from metricbook.working import Table, Working
from metricbook.working.arithmetic import SAME
from metricbook.working.layout import Equation
from metricbook.working.notation import Notation

from ...bank import catalogue
from ...questions.feedback import contrast
from ...questions.formula import OPERATORS, Exact, Formula
from ...questions.mistake import Mistake, Slip
from ...questions.parsing import read_number
from ...questions.picture import Picture
from ...questions.question import (
    Number,
    NumericQuestion,
    Option,
    PartsQuestion,
    Question,
    VerbalQuestion,
)
from ...questions.scales import Scale
from ...questions.storage import StoredOption, StoredTable
from .model import Exam, PageSize, Paper, Student, exactly

OldTree = str | list[Any]  # a name or a number, or a sign and its operands: ["/", "TP", "40"]


class OldLine(Struct, tag="line"):
    name: OldTree
    forms: list[tuple[str, OldTree]]


class OldNumber(Struct):
    value: Exact
    tolerance: Exact


class OldSlip(OldNumber):
    mistake: str
    wrong: list[OldLine]
    right: list[OldLine]


class OldItem(Struct):
    """One column of one paper. A verbal question has no `key`."""

    id: str
    stem: list[str | StoredTable | Picture]
    options: dict[str, StoredOption]
    answer: str
    reason: str
    key: OldNumber | None = None
    places: Annotated[int, Meta(ge=0, le=20)] = 0
    at_most_one: bool = False
    slips: list[OldSlip] = []
    working: list[OldLine | StoredTable] = []
    notes: tuple[str, ...] = ()
    part: Annotated[int, Meta(ge=0, le=8)] = 0  # 1 for (a), whose stem has the scene; 0 for none
    at_least: float | None = None
    formulas: list[Formula] = []  # a later part's key, then its slips, for follow-through


class OldColumn(Struct):
    id: str
    topic: str
    points: float = 1


class OldPaper(Struct):
    variant: str
    student: Student | None
    items: list[OldItem]


class OldManifest(Struct):
    title: str
    seed: str
    page: PageSize
    skills: list[OldColumn]
    chapters: dict[str, str]
    mistakes: dict[str, Mistake]
    papers: list[OldPaper]


class OldMiscalculation(Working):
    """A slip's value, with its stored lines."""

    stored: OldSlip


@contrast.register
def _(
    miscalculation: OldMiscalculation, key: Working, notation: Notation
) -> tuple[tuple[Equation, ...], tuple[Equation, ...]]:
    wrong, right = miscalculation.stored.wrong, miscalculation.stored.right
    return (
        tuple(_equation(line, notation) for line in wrong),
        tuple(_equation(line, notation) for line in right),
    )


class OldCalculation(NumericQuestion, frozen=True, kw_only=True):
    """It reads from its item whatever a NumericQuestion would work out."""

    item: OldItem

    @property
    def answer_text(self) -> str:
        return self.item.answer

    @cached_property
    def numbers(self) -> tuple[Number, ...]:
        values = [self.working, *(slip.working for slip in self.slips)]
        formulas = [*self.item.formulas, *[None] * len(values)]
        rows = zip(values, self.tolerances, [None, *self.slips], formulas, strict=False)
        return tuple(Number(Fraction(w.value), near, slip, tree) for w, near, slip, tree in rows)

    def lines(self, notation: Notation) -> list[Equation | Table]:
        return [
            _equation(b, notation) if isinstance(b, OldLine) else Table(b.header, b.rows)
            for b in self.item.working
        ]


def decode(data: bytes) -> Exam:
    """Raises ValueError if the data is damaged."""
    old = msgspec.json.decode(data, type=OldManifest)
    mistakes = {
        # Version 1 has no titles.
        id: replace(m, id=id, title=m.title or catalogue.mistakes().get(id, m).title or m.feedback)
        for id, m in old.mistakes.items()
    }
    papers = []
    for paper in old.papers:
        try:
            questions = _questions(zip(old.skills, paper.items, strict=True), mistakes)
        except (LookupError, ValueError):
            raise ValueError(f"the variant {paper.variant} is incomplete") from None
        papers.append(Paper(paper.variant, paper.student, questions))
    return Exam(title=old.title, seed=old.seed, page=old.page, chapters=old.chapters, papers=papers)


def _questions(
    columns: Iterable[tuple[OldColumn, OldItem]], mistakes: Mapping[str, Mistake]
) -> list[Question]:
    questions: list[Question] = []
    for column, item in columns:
        stem = tuple(
            Table(b.header, b.rows) if isinstance(b, StoredTable) else b for b in item.stem
        )
        common: dict[str, Any] = {"id": item.id, "skill": column.id, "topic": column.topic}
        common |= {"hint": "", "points": column.points}  # no hint was stored
        if item.part == 1:
            questions.append(PartsQuestion(**common, stem=stem[:-1], parts=()))
            stem = stem[-1:]
        question = _question(item, mistakes, common | {"stem": stem})
        if item.part:
            whole = questions.pop()
            if not (isinstance(whole, PartsQuestion) and isinstance(question, NumericQuestion)):
                raise LookupError
            points = float(exactly(column.points) * item.part)
            question = replace(whole, parts=(*whole.parts, question), points=points)
        questions.append(question)
    return questions


def _question(item: OldItem, mistakes: Mapping[str, Mistake], common: dict[str, Any]) -> Question:
    slips = tuple(
        Slip(mistakes[slip.mistake], OldMiscalculation(Fraction(slip.value), stored=slip))
        for slip in item.slips
    )
    options = tuple(_option(option, mistakes, slips) for option in item.options.values())
    if item.key is None:
        if not options:
            raise LookupError
        return VerbalQuestion(**common, options=options)
    key = Working(Fraction(item.key.value)).reads(item.reason)
    for note in item.notes:
        key = key.noting(note)
    low = -math.inf if item.at_least is None else item.at_least
    return OldCalculation(
        **common,
        options=options,
        working=key,
        scale=Scale(low, 1 if item.at_most_one else math.inf, item.places, item.places),
        slips=slips,
        tolerances=tuple(Fraction(number.tolerance) for number in [item.key, *item.slips]),
        item=item,
    )


def _option(stored: StoredOption, mistakes: Mapping[str, Mistake], slips: Iterable[Slip]) -> Option:
    mistake = mistakes[stored.mistake] if stored.mistake else None
    # One mistake can be made in two ways, with two results.
    ways = [slip.working for slip in slips if slip.mistake is mistake]
    shown = float(read_number(str(stored.text))[0]) if ways else 0
    nearest = min(ways, key=lambda way: abs(float(way) - shown), default=None)
    return Option(str(stored.text), stored.correct, str(stored.feedback), mistake, nearest)


def _equation(line: OldLine, notation: Notation) -> Equation:
    try:
        forms = tuple((sign, notation.title(_shape(tree))) for sign, tree in line.forms)
        return Equation(notation.title(_shape(line.name)), forms)
    except (LookupError, TypeError, ValueError):
        raise InputError(
            "The exam's manifest is damaged: a line of working is unreadable."
        ) from None


def _shape(tree: OldTree) -> Working:
    """A formula with no values, for a notation to spell."""
    if isinstance(tree, str):
        return Working(0, name=tree)
    operator = SAME if tree[0] == "()" else OPERATORS[tree[0]]
    return Working(0, operator, tuple(map(_shape, tree[1:])))
