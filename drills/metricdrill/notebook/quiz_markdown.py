"""What the quiz widget shows, as Markdown. A question's own words always stay plain text."""

from collections.abc import Iterable, Sequence

from metricbook.chapters import TOPICS
from metricbook.working.layout import Equation
from metricbook.working.markdown import (
    equation_as_markdown,
    escape,
    table_as_markdown,
)

from ..questions import markup
from ..questions.feedback import SIGNS, Heading, Lines, Outcome, Said, where_to_read
from ..questions.marking import Verdict
from ..questions.picture import Picture
from ..questions.question import Question
from ..questions.summary import summarise
from .captions import caption


def stem(question: Question, number: int, of: int) -> str:
    return "\n\n".join([f"**Question {number} of {of}**", *map(_block, question.stem)])


def printed(blocks: Iterable[Said]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Said) -> str:
    match block:
        case Outcome(tone, words, sentence):
            return f"**{SIGNS[tone]}{escape(words)}** {escape(sentence)}"
        case Heading(words):
            return f"**{escape(words)}**"
        case Lines(_, label, equations):
            lines = (equation_as_markdown(equation) for equation in equations)
            return f"> *{label}*&emsp;" + "\n>\n> ".join(lines)
        case Equation():
            return equation_as_markdown(block)
        case Picture():
            return markup.page([block])
        case str():
            return escape(block)
    return table_as_markdown(block)


def summary(verdicts: Sequence[Verdict]) -> str:
    total, topics, _ = summarise(verdicts)
    parts = [f"**You got {total.shown} of {total.answered} right.**"]
    if len(topics) > 1:
        parts.append(", ".join(f"{name} {s.shown} of {s.answered}" for name, s in topics.items()))
    parts += [_recap(number, verdict) for number, verdict in enumerate(verdicts, 1)]
    return "\n\n".join(parts)


def _recap(number: int, verdict: Verdict) -> str:
    """The question by name, and for a wrong answer, what went wrong and where to read about it."""
    named = f"Question {number}.** {escape(caption(verdict.question))}"
    if verdict.correct:
        return f"**✓ {named}"
    chapter = verdict.mistake.chapter if verdict.mistake else TOPICS[verdict.question.topic]
    why = f"{escape(verdict.mistake.title)}. " if verdict.mistake else ""
    if verdict.parts:
        named += (
            f" {sum(part.correct for part in verdict.parts)} of {len(verdict.parts)} parts right."
        )
    return f"**✗ {named}\n\n> {why}{where_to_read(chapter)}"
