"""Blocks as Markdown, for a notebook. A question's own words always stay plain text."""

from collections.abc import Iterable

from metricbook.working.layout import Equation
from metricbook.working.markdown import equation_as_markdown, escape, table_as_markdown

from ..feedback import SIGNS, Feedback, Heading, Lines, Outcome
from ..picture import Picture
from . import markup


def printed(blocks: Iterable[Feedback]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Feedback) -> str:
    match block:
        case Outcome(tone, words, sentence):
            return f"**{SIGNS[tone]}{escape(words)}** {markup.inline(sentence, escape)}".rstrip()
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
            return markup.inline(block, escape)
    return table_as_markdown(block)
