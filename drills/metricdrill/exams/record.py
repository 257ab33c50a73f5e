"""A question as plain data, which can be typeset and marked without the code that made it."""

import json
from collections.abc import Iterable

from metricbook.working import Table, Working
from metricbook.working import arithmetic as op
from metricbook.working.layout import Equation, blocks
from metricbook.working.notation import LATEX, Notation

from ..marking import band, contrasts, suspects
from ..question import Question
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
        stem=[b if isinstance(b, str) else manifest.Table(*b) for b in question.stem],
        options={
            letter: manifest.Option(
                o.text, o.correct, o.feedback, o.mistake.id if o.mistake else None
            )
            for letter, o in question.lettered.items()
        },
        answer=question.answer_text,
        reason=question.reason,
    )
    key, scale = question.working, question.scale
    if key is not None and scale is not None:
        item.key = manifest.Number(*_band(key, scale))
        item.places, item.at_most_one, item.notes = scale.places, scale.high == 1, key.notes
        item.working = [
            manifest.Table(*b) if isinstance(b, Table) else _line(b) for b in blocks(key, TREE)
        ]
        slips = suspects(question)
        steps = contrasts((slip.working for slip in slips), key, TREE)
        for (mistake, working), lines in zip(slips, steps, strict=True):
            wrong, right = map(_lines, lines)
            item.slips.append(manifest.Slip(*_band(working, scale), mistake.id, wrong, right))
    return item


def _band(working: Working, scale: Scale) -> tuple[str, str]:
    value, tolerance = band(working, scale)
    return str(value), str(tolerance)


def _lines(equations: Iterable[Equation]) -> list[manifest.Line]:
    return list(map(_line, equations))


def _line(equation: Equation) -> manifest.Line:
    forms = [(sign, json.loads(form)) for sign, form in equation.forms]
    return manifest.Line(json.loads(equation.name), forms)
