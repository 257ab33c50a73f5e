"""What the quiz page shows, as HTML. Its maths is styled text, which needs no font and can wrap."""

import re
from collections.abc import Iterable
from html import escape

from metricbook.chapters import Chapter
from metricbook.working import arithmetic as op
from metricbook.working.expression import Prose, Table
from metricbook.working.layout import Equation
from metricbook.working.notation import ANY, ATOM, POWER, PREFIX, TEXT, Notation, Spelling
from metrictools.html_table import table_as_html

from ..bank.sections import section_of, where_to_read
from ..questions.feedback import SIGNS, Feedback, Heading, Lines, Outcome
from ..questions.mistake import Mistake
from ..questions.printing import markup
from ..questions.question import SingleQuestion

MATHS = Notation(
    {
        **TEXT.spellings,
        op.DIVIDE: Spelling(
            "<span class=fraction><span>%s</span><span>%s</span></span>", PREFIX, (ANY, ANY)
        ),
        op.POWER: Spelling("%s<sup>%s</sup>", POWER, (ATOM, ANY)),
        op.SQRT: Spelling("<span class=root>%s</span>", PREFIX, (ANY,)),
    },
    brackets="(%s)",
    word=escape,
)
STANDS_OUT = re.compile(r"(?<!\S)\[\S.*?(?<=\S)\](?!\S)")


def options(asked: SingleQuestion) -> str:
    kind = "checkbox" if asked.takes(2) else "radio"
    labels = "".join(
        f"<label><input type={kind} name=answer value={letter}>"
        f"<b>{letter}</b> <span>{markup.inline(option.text)}</span></label>"
        for letter, option in asked.lettered.items()
    )
    return f"<fieldset><legend>{how_to_answer(asked)}.</legend>{labels}</fieldset>"


def how_to_answer(asked: SingleQuestion) -> str:
    return "Choose " + asked.letters_wanted.partition(" from ")[0].replace("letter", "option")


def advice(mistake: Mistake, asked: SingleQuestion, in_book: bool) -> str:
    """Only the book has the section to link to."""
    section = section_of(asked.topic, asked.skill)
    read = escape(where_to_read(section), quote=False)
    if in_book:
        read = f'<a href="{escape(section.address(".html"))}">{read}</a>'
    return f"<b>{escape(mistake.title)}.</b> {read}"


def chapter(lesson: Chapter) -> str:
    return escape(f"{lesson.number} · {lesson.title}")


def blocks(content: Iterable[Feedback]) -> str:
    return "".join(map(_block, content))


def _block(block: Feedback) -> str:
    match block:
        case Outcome(tone, words, sentence):
            sign = f"<span aria-hidden=true>{SIGNS[tone]}</span>"
            rest = markup.inline(sentence)
            return f'<p class="outcome {tone}"><b>{sign}{escape(words)}</b> {rest}</p>'
        case Heading(words):
            return f"<p class=title>{escape(words)}</p>"
        case Lines(tone, label, equations):
            return f'<div class="lines {tone}"><i>{label}</i><div>{blocks(equations)}</div></div>'
        case Equation(name, forms):
            shown = (f" <span>{sign} {form}</span>" for sign, form in forms)
            return f"<p class=line>{name}{''.join(shown)}</p>"
        case Table():
            return _table(block)
        case str():
            return f"<p>{markup.inline(block)}</p>"
    return markup.page([block])


def _table(table: Table) -> str:
    if isinstance(table, Prose):
        return f"<div class=words>{table_as_html(table, _with_matches_in_bold)}</div>"
    return f"<div class=figures>{table_as_html(table)}</div>"


def _with_matches_in_bold(cell: str) -> str:
    return STANDS_OUT.sub(r"<b>\g<0></b>", escape(cell))
