"""What the quiz widget shows, as Markdown. A question's own words always stay plain text."""

from collections.abc import Sequence

from metricbook.chapters import TOPICS
from metricbook.working.layout import Equation
from metricbook.working.markdown import (
    equation_as_markdown,
    escape,
    table_as_markdown,
)
from metricbook.working.notation import LATEX
from metricbook.working.text import remarks

from ..questions import markup
from ..questions.marking import Verdict
from ..questions.picture import Picture
from ..questions.question import Block, Question
from ..questions.summary import summarise
from .captions import caption


def stem(question: Question, number: int, of: int) -> str:
    return "\n\n".join([f"**Question {number} of {of}**", *map(_block, question.stem)])


def _block(block: Block | Equation) -> str:
    if isinstance(block, Equation):
        return equation_as_markdown(block)
    if isinstance(block, Picture):
        return markup.page([block])
    return escape(block) if isinstance(block, str) else table_as_markdown(block)


def feedback(verdict: Verdict) -> str:
    """The mark, the mistake and its miscalculation if one is known, then the right working."""
    question = verdict.question
    if verdict.parts:
        marked = zip(question.labelled, verdict.parts, strict=True)
        return "\n\n---\n\n".join(f"**Part {label}** {feedback(part)}" for label, part in marked)
    closing = [question.reason] if question.working is None else remarks(question.working)
    solution = "\n\n".join(map(_block, [*question.steps(LATEX), *closing]))
    if own := verdict.own_steps(LATEX):
        lines = [f"> {equation_as_markdown(line)}" for line in own]
        true = f"**On the true values, the answer is {escape(question.answer_text)}.**"
        return "\n\n".join([f"**✓ Correct.** {escape(verdict.feedback)}", *lines, true, solution])
    if verdict.correct:
        return f"**✓ Correct.**\n\n{solution}"
    convention = verdict.mistake and verdict.mistake.convention
    mark = "Another convention" if convention else "Not right"
    parts = [f"**✗ {mark}.** {escape(verdict.feedback)}"]
    if astray := verdict.contrast(LATEX)[0]:
        parts += ["This is what gives your answer:"]
        parts += [f"> {equation_as_markdown(line)}" for line in astray]
    return "\n\n".join([*parts, f"**The answer is {escape(question.answer_text)}.**", solution])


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
    return f"**✗ {named}\n\n> {why}See chapter {chapter.number}, {chapter.title}."
