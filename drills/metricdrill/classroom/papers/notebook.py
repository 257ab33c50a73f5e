"""A student's paper as a notebook. It holds no answer, and needs nothing to be installed."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from ...questions.printing import markup
from ...questions.question import SingleQuestion
from ..exam.model import Exam, Paper

STAMP = re.compile(rb"Paper ([A-Z]{4}-[0-9a-f]{6})")
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
HOW = """\
1. Answer each question in the cell under it. In a cell such as `q1 = ...`, replace the dots.
2. A number can be a decimal or arithmetic, such as `3 / (3 + 9)`. Round only at the end. \
Letters go in quotation marks.
3. You may add cells and work in Python. If you do, keep the last line of each answer cell, and \
run the cell so that it shows your answer.
4. Save the notebook, and hand in the `.ipynb` file."""
PARTS_RULE = (
    "The parts of a question share its points. A later part that is right on your own earlier "
    "answers gets its mark."
)


def stamp(paper: Paper) -> str:
    """What tells this paper from any other exam's. Homework that is out depends on this rule."""
    ids = " ".join(question.id for question in paper.questions)
    return f"{paper.variant}-{hashlib.sha256(ids.encode()).hexdigest()[:6]}"


def notebook(exam: Exam, paper: Paper, instructions: Sequence[str]) -> bytes:
    """The stamp is in the first cell, the last and the metadata, since any of them may be lost."""
    stamped = f"Paper {stamp(paper)}"
    rules = [PARTS_RULE] if len(paper.columns) > len(paper.questions) else []
    top = [
        f"<h1>{markup.text(exam.title)}</h1>",
        markup.paragraph(" · ".join(filter(None, [str(paper.student or ""), stamped]))),
        "Each student has a different notebook. Hand in this one, and not a copy of another.",
        HOW,
        *map(markup.paragraph, [*rules, *instructions]),
    ]
    end = f"That is the end. Save the notebook before you hand it in.\n\n{stamped}"
    cells = [_words(*top), *_questions(paper), _words("---", end)]
    content = {
        "cells": [cell | {"id": f"cell-{n}", "metadata": {}} for n, cell in enumerate(cells)],
        "metadata": {"kernelspec": KERNEL, "language_info": {"name": "python"}, "paper": stamped},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return msgspec.json.format(msgspec.json.encode(content), indent=1) + b"\n"


def _questions(paper: Paper) -> Iterator[dict[str, Any]]:
    weighted = any(question.points != 1 for question in paper.questions)
    for column, question in zip(paper.columns, paper.by_column, strict=True):
        points = "1 point" if question.points == 1 else f"{round(question.points, 2):g} points"
        heading = f"## Question {column[1:]}" + (f" ({points})" if weighted else "")
        options = (
            f"<p><strong>{letter}.</strong> {markup.text(option.text)}</p>"
            for letter, option in question.lettered.items()
        )
        yield _words(heading, markup.page(question.stem) + "".join(options))
        if question.kind == "written":
            yield _words("*Double-click here, and write your answer in place of this line.*")
            continue
        source = f"{column.lower()} = ...  # {_wanted(question)}\n{column.lower()}"
        yield {"cell_type": "code", "source": source, "execution_count": None, "outputs": []}


def _wanted(question: SingleQuestion) -> str:
    return f"{question.letters_wanted}, in quotation marks" if question.options else "a number"


def _words(*paragraphs: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "source": "\n\n".join(paragraphs)}
