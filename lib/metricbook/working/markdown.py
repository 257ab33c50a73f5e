"""The working as Markdown with LaTeX, which Jupyter typesets even in an untrusted notebook."""

import re

from .expression import Prose, Table, Working
from .layout import Equation, blocks
from .notation import LATEX

SIGNS = {"=": "=", "≈": r"\approx", "is": r"\text{ is }"}


def working_as_markdown(working: Working) -> str:
    paragraphs = [
        table_as_markdown(block) if isinstance(block, Table) else equation_as_markdown(block)
        for block in blocks(working, LATEX)
    ]
    paragraphs += [escape(working.sentence), *(f"*Note:* {escape(n)}" for n in working.notes)]
    return "\n\n".join(filter(None, paragraphs))


def table_as_markdown(table: Table, align: str = "--:") -> str:
    header, *rows = ([escape(cell) for cell in cells] for cells in [table.header, *table.rows])
    if isinstance(table, Prose):
        align, marked = ":--", re.compile(r"(?<!\S)&#91;\S.*?(?<=\S)&#93;(?!\S)")
        rows = [[label, marked.sub(r"**\g<0>**", words)] for label, words in rows]
    alignment = [":--"] + [align] * (len(header) - 1)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, alignment, *rows])


def escape(text: str) -> str:
    """Keep text as text."""
    return not_maths(re.sub(r"[&<>|*_`~\[\]\n\r]", lambda match: f"&#{ord(match[0])};", text))


def not_maths(text: str) -> str:
    """A span round `$` or a backslash stops it from opening a formula."""
    return re.sub(r"[$\\]", lambda match: f"<span>&#{ord(match[0])};</span>", text)


def formulas(equation: Equation) -> list[str]:
    """Each form is a formula of its own, so that a narrow page can break the line between them."""
    return [equation.name, *(f"{{}} {SIGNS[sign]} {form}" for sign, form in equation.forms)]


def equation_as_markdown(equation: Equation) -> str:
    return " ".join(rf"$\displaystyle {piece.strip()}$" for piece in formulas(equation))
