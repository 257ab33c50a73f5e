"""A question into an exam's manifest and back, so that it outlives the code that made it."""

import json
import math
from collections.abc import Iterable

from metricbook.working import Table, given
from metricbook.working import arithmetic as op
from metricbook.working.layout import Equation, blocks
from metricbook.working.notation import LATEX, Notation

from ..marking import contrasts
from ..mistakes import Slip
from ..parsing import read_number
from ..question import Number, Option, Question
from ..scales import Scale
from . import manifest

# pages/style.typ typesets each of these.
OPERATORS = {
    op.ADD: "+", op.SUBTRACT: "-", op.MULTIPLY: "*", op.DIVIDE: "/", op.POWER: "^",
    op.SQUARE: "square", op.NEGATE: "negate", op.ABS: "abs", op.SQRT: "sqrt", op.LN: "ln",
    op.LOG2: "log2", op.EXP: "exp", op.SUM: "sum", op.MAX: "max",
}  # fmt: skip

# A formula as a JSON tree, bracketed as typeset maths is. No text is ever read as Typst code.
TREE = Notation(
    {op.SAME: LATEX.spellings[op.SAME]}
    | {
        operator: spelling._replace(pattern=f'["{name}"{",%s" * len(spelling.needs)}]')
        for operator, name in OPERATORS.items()
        for spelling in [LATEX.spellings[operator]]
    },
    brackets='["()",%s]',
    word=json.dumps,
)


def record(question: Question) -> manifest.Item:
    item = manifest.Item(
        id=question.id,
        stem=[b if isinstance(b, str) else manifest.StoredTable(*b) for b in question.stem],
        options={
            letter: manifest.StoredOption(
                o.text, o.correct, o.feedback, o.mistake.id if o.mistake else None
            )
            for letter, o in question.lettered.items()
        },
        answer=question.answer_text,
        reason=question.reason,
    )
    key, scale = question.working, question.scale
    if key is not None and scale is not None:
        right, *wrong = question.numbers
        item.key = manifest.StoredNumber(str(right.value), str(right.tolerance))
        item.places, item.at_most_one, item.notes = scale.places, scale.high == 1, key.notes
        item.working = [
            manifest.StoredTable(*b) if isinstance(b, Table) else _line(b)
            for b in blocks(key, TREE)
        ]
        slips = [number.slip for number in wrong if number.slip]
        steps = contrasts((slip.working for slip in slips), key, TREE)
        item.slips = [
            manifest.StoredSlip(str(value), str(tolerance), slip.mistake.id, *map(_lines, lines))
            for (value, tolerance, _), slip, lines in zip(wrong, slips, steps, strict=True)
        ]
    return item


def restore(exam: manifest.Exam, item: manifest.Item) -> Question:
    """The question for `mark`. Its workings are bare numbers: their lines stay in the item."""
    key, slips, numbers = None, [], []
    if item.key:
        key, numbers = given("key", item.key.exact[0]), [Number(*item.key.exact)]
    for stored in item.slips:
        slips.append(Slip(exam.mistakes[stored.mistake], given("slip", stored.exact[0])))
        numbers.append(Number(*stored.exact, slips[-1]))

    def option(stored: manifest.StoredOption) -> Option:
        mistake = exam.mistakes.get(stored.mistake or "")
        # One mistake can be made in two ways, with two results.
        ways = [slip.working for slip in slips if slip.mistake == mistake]
        shown = float(read_number(stored.text)[0]) if ways else 0
        nearest = min(ways, key=lambda way: abs(float(way) - shown), default=None)
        return Option(stored.text, stored.correct, stored.feedback, mistake, nearest)

    scale = Scale(-math.inf, 1 if item.at_most_one else math.inf, item.places, item.places)
    return Question(
        id=item.id,
        template="",
        topic="",
        stem=tuple(b if isinstance(b, str) else Table(b.header, b.rows) for b in item.stem),
        hint="",
        reason=item.reason,
        options=tuple(map(option, item.options.values())),
        working=key,
        scale=scale if item.key else None,
        slips=tuple(slips),
        stored=tuple(numbers),
    )


def _lines(equations: Iterable[Equation]) -> list[manifest.Line]:
    return list(map(_line, equations))


def _line(equation: Equation) -> manifest.Line:
    forms = [(sign, json.loads(form)) for sign, form in equation.forms]
    return manifest.Line(json.loads(equation.name), forms)
