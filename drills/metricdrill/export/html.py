"""A quiz for a browser, as a page of its own or as part of the book. It fetches nothing.

Every answer that can be given is marked here. The script only shows what was stored for it.
"""

import json
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from string import Template

from metricbook import InputError
from metricbook.chapters import TOPICS

from ..questions.question import SingleQuestion
from ..selection import fingerprint
from . import choosing, html_text
from .choosing import MOST_PICTURES
from .html_data import PageAnswers

SCRIPTS = ("numbers.js", "memory.js", "screen.js", "asking.js", "summary.js", "quiz.js")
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
    quiz = _quiz(questions, size, in_book=False)
    return Template(_file("page.html")).substitute(quiz=quiz).encode()


def for_book(
    *topics: str,
    n: int = 5,
    seed: int | None = None,
    typed: bool = False,
    skills: Sequence[str] | str = (),
    core: bool = False,
) -> str:
    """What stands in the book for a notebook's `quiz(...)`, given the same arguments."""
    seed = BOOK_SEED if seed is None else seed
    names = [skills] if isinstance(skills, str) else skills
    count = n * BOOK_ROUNDS
    questions = choosing.of_topics("html", seed, count, topics, names, typed, core=core).questions
    return _quiz(questions[: max(n, len(questions) // n * n)], n, in_book=True)


def _quiz(questions: Sequence[SingleQuestion], size: int, in_book: bool) -> str:
    """A page is known by its questions, so it keeps its memory when it is moved or renamed."""
    answers = PageAnswers(in_book)
    asked = {question.topic for question in questions}
    identity = " ".join(f"{question.id} {fingerprint(question)}" for question in questions)
    stored = {
        "page": sha256(identity.encode()).hexdigest()[:12],
        "round": size,
        "topics": {name: html_text.chapter(c) for name, c in TOPICS.items() if name in asked},
        "questions": [answers.to(question) for question in questions],
        "pieces": list(answers.pieces),
    }
    data = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
    data = data.replace("</", r"<\/").replace("<!", r"<\u0021")  # neither may stand in a script
    style, script = _file("quiz.css"), "\n".join(map(_file, SCRIPTS))
    return Template(_file("quiz.html")).substitute(
        style=style, script=script, data=data, level=3 if in_book else 2
    )


def _file(name: str) -> str:
    return (files(__package__) / "page" / name).read_text(encoding="utf-8")
