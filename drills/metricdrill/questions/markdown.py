"""Blocks as Markdown, for a notebook. A question's own words always stay plain text."""

from collections.abc import Iterable

from metricbook.working.layout import Equation
from metricbook.working.markdown import equation_as_markdown, escape, table_as_markdown

from . import markup
from .feedback import SIGNS, Heading, Lines, Outcome, Said
from .picture import Picture


def printed(blocks: Iterable[Said]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Said) -> str:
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
