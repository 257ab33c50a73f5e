"""A question into an exam's manifest and back, so that it outlives the code that made it."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from metricbook.working import Table, given
from metricbook.working import arithmetic as op
from metricbook.working.layout import Equation
from metricbook.working.notation import LATEX, Notation

from ..questions.feedback import contrast
from ..questions.formula import SIGNS
from ..questions.mistake import Slip
from ..questions.parsing import read_number
from ..questions.question import (
    PARTS,
    Number,
    NumericQuestion,
    Option,
    PartsQuestion,
    Question,
    SingleQuestion,
    VerbalQuestion,
)
from ..questions.scales import Scale
from . import manifest

# A formula as a JSON tree, bracketed as typeset maths is. pages/style.typ sets each sign, and
# no text is ever read as Typst code.
TREE = Notation(
    {op.SAME: LATEX.spellings[op.SAME]}
    | {
        operator: spelling._replace(pattern=f'["{name}"{",%s" * len(spelling.needs)}]')
        for operator, name in SIGNS.items()
        for spelling in [LATEX.spellings[operator]]
    },
    brackets='["()",%s]',
    word=json.dumps,
)


def columns(questions: Sequence[Question], points: Sequence[float] = ()) -> list[manifest.Skill]:
    """A column for each question, or for each of its parts, which share its points equally."""
    skills = []
    for number, q in enumerate(questions, 1):
        worth = points[number - 1] if points else 1
        kind = "number" if q.kind == "parts" else q.kind
        letters = PARTS[: len(q.parts)] if isinstance(q, PartsQuestion) else [""]
        for letter in letters:
            share, label = worth / len(letters) if letter else worth, f"{number}{letter}"
            skills.append(manifest.Skill(q.skill, q.topic, kind, points=share, label=label))
    return skills


def items(questions: Iterable[Question]) -> list[manifest.Item]:
    """An item for each of the `columns`. The first part carries the scene."""
    found = []
    for question in questions:
        if isinstance(question, SingleQuestion):
            found.append(record(question))
            continue
        assert isinstance(question, PartsQuestion)
        for number, part in enumerate(question.parts, 1):
            item = record(replace(part, stem=question.stem + part.stem) if number == 1 else part)
            low = part.scale.low
            item.part, item.at_least = number, low if math.isfinite(low) else None
            item.formulas = [n.formula for n in part.numbers if n.formula]
            found.append(item)
    return found


def record(question: SingleQuestion) -> manifest.Item:
    item = manifest.Item(
        id=question.id,
        stem=[manifest.StoredTable(*b) if isinstance(b, Table) else b for b in question.stem],
        options={
            letter: manifest.StoredOption(
                o.text, o.correct, o.feedback, o.mistake.id if o.mistake else None
            )
            for letter, o in question.lettered.items()
        },
        answer=question.answer_text,
        reason=question.reason,
    )
    if isinstance(question, NumericQuestion):
        key, scale = question.working, question.scale
        right, *wrong = question.numbers
        item.key = manifest.StoredNumber(str(right.value), str(right.tolerance))
        item.places, item.at_most_one, item.notes = scale.places, scale.high == 1, key.notes
        item.working = [
            manifest.StoredTable(*b) if isinstance(b, Table) else _line(b)
            for b in question.lines(TREE)
        ]
        slips = [number.slip for number in wrong if number.slip]
        steps = (contrast(slip.working, key, TREE) for slip in slips)
        item.slips = [
            manifest.StoredSlip(str(value), str(tolerance), slip.mistake.id, *map(lines, step))
            for (value, tolerance, *_), slip, step in zip(wrong, slips, steps, strict=True)
        ]
    return item


@dataclass(frozen=True, kw_only=True)
class RecordedQuestion(NumericQuestion):
    """A calculation of which the manifest holds only the numbers and the printed lines."""

    recorded: tuple[Number, ...]
    said: str

    @property
    def numbers(self) -> tuple[Number, ...]:
        return self.recorded

    @property
    def reason(self) -> str:
        return self.said


def restore(exam: manifest.Exam, item: manifest.Item) -> SingleQuestion:
    """The question for `mark`. Its workings are bare numbers: their lines stay in the item."""
    key, slips, numbers = None, [], []
    if item.key:
        key, numbers = given("key", item.key.exact[0]), [Number(*item.key.exact)]
    for stored in item.slips:
        slips.append(Slip(exam.mistakes[stored.mistake], given("slip", stored.exact[0])))
        numbers.append(Number(*stored.exact, slips[-1]))
    for index, (number, formula) in enumerate(zip(numbers, item.formulas, strict=False)):
        numbers[index] = number._replace(formula=formula)

    def option(stored: manifest.StoredOption) -> Option:
        mistake = exam.mistakes.get(stored.mistake or "")
        # One mistake can be made in two ways, with two results.
        ways = [slip.working for slip in slips if slip.mistake == mistake]
        shown = float(read_number(stored.text)[0]) if ways else 0
        nearest = min(ways, key=lambda way: abs(float(way) - shown), default=None)
        return Option(stored.text, stored.correct, stored.feedback, mistake, nearest)

    low = -math.inf if item.at_least is None else item.at_least
    scale = Scale(low, 1 if item.at_most_one else math.inf, item.places, item.places)
    stem = tuple(
        Table(b.header, b.rows) if isinstance(b, manifest.StoredTable) else b for b in item.stem
    )
    options = tuple(map(option, item.options.values()))
    if key is None:
        return VerbalQuestion(id=item.id, skill="", topic="", stem=stem, hint="", options=options)
    return RecordedQuestion(
        id=item.id,
        skill="",
        topic="",
        stem=stem,
        hint="",
        options=options,
        working=key,
        scale=scale,
        slips=tuple(slips),
        recorded=tuple(numbers),
        said=item.reason,
    )


def lines(equations: Iterable[Equation]) -> list[manifest.Line]:
    return list(map(_line, equations))


def _line(equation: Equation) -> manifest.Line:
    forms = [(sign, json.loads(form)) for sign, form in equation.forms]
    return manifest.Line(json.loads(equation.name), forms)
