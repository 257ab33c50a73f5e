"""A quiz for a browser, as a page of its own or as part of the book. It fetches nothing.

Every answer that can be given is marked here. The script only shows what was stored for it.
"""

import json
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import combinations
from string import Template
from typing import Any

from metricbook import InputError
from metricbook.chapters import TOPICS

from ..questions.marking import mark
from ..questions.question import SingleQuestion
from . import choosing, html_text
from .choosing import MOST_PICTURES

MOST_QUESTIONS = 2_000
ONE_SITTING = 60  # more questions than this are asked in rounds
ROUND = 10
BOOK_ROUNDS, BOOK_SEED = 6, 1


def write(questions: Sequence[SingleQuestion]) -> bytes:
    pictures = sum(len(question.pictures) for question in questions)
    if len(questions) > MOST_QUESTIONS or pictures > MOST_PICTURES:
        raise InputError(
            f"A page holds up to {MOST_QUESTIONS:,} questions and {MOST_PICTURES} pictures, so "
            f"that a phone can open it. This would have {len(questions):,} and {pictures:,}."
        )
    size = ROUND if len(questions) > ONE_SITTING else len(questions)
    return (
        Template(_file("page.html")).substitute(quiz=_quiz(questions, size, in_book=False)).encode()
    )


def for_book(
    *topics: str,
    n: int = 5,
    seed: int | None = None,
    typed: bool = False,
    skills: Sequence[str] | str = (),
    core: bool = False,
) -> str:
    """What stands in the book for a notebook's `quiz(...)`, given the same arguments.

    Its questions have options, even if they are `typed` in the notebook.
    """
    seed = BOOK_SEED if seed is None else seed
    names = [skills] if isinstance(skills, str) else skills
    questions = choosing.of_topics(
        "html", seed, n * BOOK_ROUNDS, topics, names, core=core
    ).questions
    return _quiz(questions[: max(n, len(questions) // n * n)], n, in_book=True)


def _quiz(questions: Sequence[SingleQuestion], size: int, in_book: bool) -> str:
    pieces: dict[str, int] = {}  # HTML that many answers share is stored once
    asked = {question.topic for question in questions}
    stored = {
        "round": size,
        "topics": {name: html_text.chapter(c) for name, c in TOPICS.items() if name in asked},
        "questions": [_stored(question, pieces, in_book) for question in questions],
        "pieces": list(pieces),
    }
    data = json.dumps(stored, ensure_ascii=False, separators=(",", ":")).replace("</", r"<\/")
    style, script = _file("quiz.css"), _file("quiz.js")
    return Template(_file("quiz.html")).substitute(
        style=style, script=script, data=data, level=3 if in_book else 2
    )


def _stored(question: SingleQuestion, pieces: dict[str, int], in_book: bool) -> dict[str, Any]:
    def numbered(texts: Iterator[str]) -> list[int]:
        return [pieces.setdefault(text, len(pieces)) for text in texts]

    verdicts = {}
    for letters in _ways_to_tick(question):
        try:
            verdict = mark(question, letters)
        except InputError:  # too few letters, or too many
            continue
        verdicts[letters] = {
            "right": verdict.correct,
            "says": numbered(html_text.feedback(verdict)),
            "mistakes": numbered(html_text.advice(m, question, in_book) for m in verdict.mistakes),
        }
    return {
        "id": escape(question.id),
        "topic": question.topic,
        "asks": html_text.question(question),
        "again": f"{html_text.how_to_answer(question)} first.",
        "verdicts": verdicts,
    }


def _ways_to_tick(question: SingleQuestion) -> Iterator[str]:
    for count in range(1, len(question.options) + 1):
        yield from map("".join, combinations(question.lettered, count))


def _file(name: str) -> str:
    return (files(__package__) / "page" / name).read_text(encoding="utf-8")
