"""Questions and feedback as data for the Typst layouts. The words are those of questions/."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from metricbook.working import Table
from metricbook.working import arithmetic as op
from metricbook.working.layout import Equation
from metricbook.working.notation import LATEX, Notation

from ...questions import feedback
from ...questions.formula import SIGNS
from ...questions.picture import Picture
from ...questions.question import NumericQuestion, WrittenQuestion
from ...questions.rich_text import Rich
from ..exam.model import Exam, Paper

# A formula as a JSON tree, such as ["/", "TP", "40"], bracketed as typeset maths is. style.typ
# sets each sign, so no text is ever read as Typst code.
TREE = Notation(
    {op.SAME: LATEX.spellings[op.SAME]}
    | {
        operator: spelling._replace(pattern=f'["{name}"{",%s" * len(spelling.needs)}]')
        for operator, name in SIGNS.items()
        for spelling in [LATEX.spellings[operator]]
    },
    brackets='["()",%s]',
    word=lambda word: msgspec.json.encode(word).decode(),
)


def questions(paper: Paper) -> list[dict[str, Any]]:
    """What each column asks. It gives away no answer."""
    return [
        {
            "label": column.removeprefix("Q"),
            "stem": printed(question.stem),
            "options": {letter: _block(o.text) for letter, o in question.lettered.items()},
            "numeric": isinstance(question, NumericQuestion),
            "letters": len(question.key_letters),
            "points": question.points,
            "lines": question.lines if isinstance(question, WrittenQuestion) else 0,
        }
        for column, question in zip(paper.columns, paper.by_column, strict=True)
    ]


def keys(paper: Paper) -> list[dict[str, Any]]:
    """Each column's answer, and why."""
    return [
        {"id": q.id, "answer": q.answer_text, "said": printed(feedback.answer_key(q, TREE))}
        for q in paper.by_column
    ]


def key_grid(exam: Exam, shown: Callable[[str], str]) -> dict[str, Any]:
    """A row for each paper: its variant, its student, and each column's letters or number."""
    rows = [
        [
            paper.variant,
            shown(paper.student.name) or shown(paper.student.id) if paper.student else "",
            *(question.key_letters or question.answer_text for question in paper.by_column),
        ]
        for paper in exam.papers
    ]
    return {"columns": exam.columns, "rows": rows}


def printed(blocks: Iterable[feedback.Feedback]) -> list[Any]:
    return list(map(_block, blocks))


def _block(block: feedback.Feedback) -> Any:
    match block:
        case Equation(name, forms):
            trees = [(sign, msgspec.Raw(form)) for sign, form in forms]
            return {"type": "equation", "name": msgspec.Raw(name), "forms": trees}
        case feedback.Lines(tone, label, equations):
            return {"type": "lines", "tone": tone, "label": label, "lines": printed(equations)}
        case feedback.Outcome():
            return {"type": "outcome", **block._asdict(), "sentence": _block(block.sentence)}
        case Rich():
            return {"type": "rich", "pieces": block.pieces, "length": len(block)}
        case feedback.Heading(text):
            return {"type": "heading", "text": text}
        case Table(header, rows):
            return {"type": "table", "header": header, "rows": rows}
        case Picture():
            from ...questions.printing.plotting import svg  # Matplotlib is slow to import

            return {"type": "picture", "svg": svg(block), "alt": block.alt}
    return block
