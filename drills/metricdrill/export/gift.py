"""GIFT, Moodle's text format: a category for each skill."""

import re
from collections.abc import Iterator, Sequence

from ..questions import markup
from ..questions.question import SingleQuestion
from . import content, ranges


def write(questions: Sequence[SingleQuestion], layout: content.Layout = content.BY_SKILL) -> bytes:
    paragraphs = []
    for variants in layout.groups(questions):
        paragraphs.append(f"$CATEGORY: {layout.category(variants[0])}")
        paragraphs += map(_question, variants)
    return ("\n\n".join(paragraphs) + "\n").encode()


def _question(question: SingleQuestion) -> str:
    opening, answers = ("{", _choices) if question.options else ("{#", _numbers)
    if question.kind == "written":  # an essay has nothing between its braces but feedback
        opening, answers = "{", _choices
    lines = [
        f"// [id:{question.id}] [tag:{question.topic}] [tag:{question.skill}]",
        f"::{question.id}::{_html(content.stem(question))}{opening}",
        *(f"\t{line}" for line in answers(question)),
        f"\t####{_html(content.solution(question))}",
        "}",
    ]
    return "\n".join(lines)


def _choices(question: SingleQuestion) -> Iterator[str]:
    """A question with no `=` among its options takes several ticks."""
    for option in question.options:
        if question.kind == "multi":
            sign = f"~%{content.percent(question, option)}%"
        else:
            sign = "=" if option.correct else "~"
        feedback = content.feedback(question, option)
        yield f"{sign}{_html(markup.paragraph(option.text))}{feedback and '#' + _html(feedback)}"


def _numbers(question: SingleQuestion) -> Iterator[str]:
    """Moodle takes the first answer that fits, and `~` fits any."""
    for index, accepted in enumerate([ranges.key(question), *ranges.wrong(question)]):
        percent = 0 if index else 100
        feedback = accepted.feedback and f"#{_html(accepted.feedback)}"
        yield f"=%{percent}%{accepted.centre:f}:{accepted.margin:f}{feedback}"
    yield f"~#{_html(ranges.OTHERWISE)}"


def _html(html: str) -> str:
    return "[html]" + re.sub(r"[\\#=~{}:]", r"\\\g<0>", html)
