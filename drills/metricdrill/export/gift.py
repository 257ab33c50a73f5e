"""GIFT, Moodle's text format: a category for each skill."""

import re
from collections.abc import Iterator, Sequence

from ..questions.printing import markup
from ..questions.question import SingleQuestion
from . import content, ranges


def write(questions: Sequence[SingleQuestion], layout: content.Layout = content.BY_SKILL) -> bytes:
    paragraphs = []
    for variants in layout.groups(questions):
        paragraphs.append(f"$CATEGORY: {layout.category(variants[0])}")
        paragraphs += map(_question, variants)
    return ("\n\n".join(paragraphs) + "\n").encode()


def _question(question: SingleQuestion) -> str:
    # An essay is a choice with no options: it has nothing between its braces but feedback.
    opening, answers = ("{#", _numbers) if question.kind == "number" else ("{", _choices)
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
        yield f"{sign}{_html(markup.paragraph(option.text))}{_reply(feedback)}"


def _numbers(question: SingleQuestion) -> Iterator[str]:
    """Moodle takes the first answer that fits, and `~` fits any."""
    for centre, margin, feedback, percent in ranges.in_order(question):
        yield f"=%{percent}%{centre:f}:{margin:f}{_reply(feedback)}"
    yield f"~{_reply(ranges.OTHERWISE)}"


def _reply(feedback: str) -> str:
    return f"#{_html(feedback)}" if feedback else ""


def _html(html: str) -> str:
    return "[html]" + re.sub(r"[\\#=~{}:]", r"\\\g<0>", html)
