"""What the quiz page shows, as HTML. Its maths is styled text, which needs no font and can wrap."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from metricbook.chapters import Chapter
from metricbook.working import arithmetic as op
from metricbook.working.expression import Prose, Table
from metricbook.working.layout import Equation, blocks
from metricbook.working.notation import ANY, ATOM, POWER, PREFIX, TEXT, Notation, Spelling

from ..questions import markup
from ..questions.marking import Verdict
from ..questions.mistake import Mistake
from ..questions.question import Block, Question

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


def question(asked: Question) -> str:
    kind = "checkbox" if asked.any_count or asked.kind == "multi" else "radio"
    options = "".join(
        f"<label><input type={kind} name=answer value={letter}>"
        f"<b>{letter}</b> <span>{escape(option.text)}</span></label>"
        for letter, option in asked.lettered.items()
    )
    legend = f"<legend>{how_to_answer(asked)}.</legend>"
    return f"{_blocks(asked.stem)}<fieldset>{legend}{options}</fieldset>"


def how_to_answer(asked: Question) -> str:
    return "Choose " + asked.letters_wanted.partition(" from ")[0].replace("letter", "option")


def feedback(verdict: Verdict) -> Iterator[str]:
    """The mark, then each mistake with the step where it goes wrong, then the right working."""
    asked, mistake = verdict.question, verdict.mistake
    outcome = "Another convention" if mistake and mistake.convention else "Not right"
    sign, outcome = ("✓", "Correct") if verdict.correct else ("✗", outcome)
    yield (
        f"<p class=outcome tabindex=-1><b><span aria-hidden=true>{sign}</span> {outcome}.</b> "
        f"The answer is {escape(asked.answer_text)}.</p>"
    )
    if not verdict.correct:
        titles = "".join(
            _title(f"{'Convention' if made.convention else 'Mistake'}: {made.title}")
            for made in verdict.mistakes
        )
        yield titles + _blocks(verdict.feedback.splitlines())
        astray, right = verdict.contrast(MATHS)
        if astray:
            yield f"<div class=steps><div>{_title('What gives your answer')}{_blocks(astray)}</div>"
            yield f"<div>{_title('The right way')}{_blocks(right)}</div></div>"
    if (working := asked.working) is None:
        yield _title(f"Why the answer is {asked.answer_text}") + _blocks(asked.reason.splitlines())
    else:
        remarks = filter(None, [working.sentence, *(f"Note: {note}" for note in working.notes)])
        yield _title("Working") + _blocks([*blocks(working, MATHS), *remarks])


def advice(mistake: Mistake) -> str:
    return f"<b>{escape(mistake.title)}.</b> See chapter {chapter(mistake.chapter)}"


def chapter(lesson: Chapter) -> str:
    return escape(f"{lesson.number} · {lesson.title}")


def _title(words: str) -> str:
    return f"<p class=title>{escape(words)}</p>"


def _blocks(content: Iterable[Block | Equation]) -> str:
    return "".join(map(_block, content))


def _block(block: Block | Equation) -> str:
    if isinstance(block, str):
        return f"<p>{escape(block)}</p>"
    if isinstance(block, Equation):
        forms = (f" <span>{sign} {form}</span>" for sign, form in block.forms)
        return f"<p class=line>{block.name}{''.join(forms)}</p>"
    return _table(block) if isinstance(block, Table) else markup.page([block])


def _table(table: Table) -> str:
    """End tags that HTML implies are left out, which nearly halves a table."""
    prose = isinstance(table, Prose)

    def row(cells: Sequence[str]) -> str:
        name, *rest = map(escape, cells)
        shown = (STANDS_OUT.sub(r"<b>\g<0></b>", cell) if prose else cell for cell in rest)
        return f"<tr><th scope=row>{name}" + "".join(f"<td>{cell}" for cell in shown)

    head = "".join(f"<th scope=col>{escape(cell)}" for cell in table.header)
    body = "".join(map(row, table.rows))
    kind = "words" if prose else "figures"
    return f"<div class={kind}><table><thead><tr>{head}<tbody>{body}</table></div>"
