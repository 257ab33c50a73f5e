"""Printing questions, verdicts and summaries, and reading a line."""

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click

from metricbook import InputError
from metricbook.chapters import Chapter
from metricbook.messages import how_many
from metricbook.working import Table
from metricbook.working.layout import Equation
from metricbook.working.notation import TEXT
from metricbook.working.text import remarks, table_as_text
from metrictools.terminal import paragraph, plain

from ..questions.marking import Verdict
from ..questions.mistake import Mistake
from ..questions.question import Question, block_as_text
from ..questions.summary import Summary

WIDEST = 80
BAR = 20
MOST_MISTAKES = 5  # in a summary, which should not scroll its own score away
GLUE = "\ue000"  # stands for a space at which a line must not break


def width() -> int:
    return max(30, min(WIDEST, shutil.get_terminal_size().columns))


def styled(text: str, **style: Any) -> str:
    """Colour is for terminals, and never says anything that the words do not."""
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return click.style(text, **style) if wanted and sys.stdout.isatty() else text


def write(text: str = "", **style: Any) -> None:
    """Lines as they are."""
    click.echo(styled(plain(text), **style) if style else plain(text))


def say(text: str, lead: str = "", whole: bool = False, **style: Any) -> None:
    """A paragraph, wrapped to hang under its `lead`. The lead takes the style, or the `whole`."""
    glued = re.sub(r"(?<=\S) = (?=\d)", f"{GLUE}={GLUE}", plain(text))
    lines = textwrap.wrap(glued, width() - len(lead), break_on_hyphens=False)
    body = ("\n" + " " * len(lead)).join(lines).replace(GLUE, " ")
    lead, body = (lead + body, "") if whole else (lead, body)
    write((styled(lead, **style) if style else lead) + body)


def table(data: Table, indent: str = "  ") -> None:
    """Stand-ins for missing characters go in first, so that the columns still line up."""
    header, *rows = (tuple(map(plain, row)) for row in (data.header, *data.rows))
    write(textwrap.indent(table_as_text(Table(header, tuple(rows))), indent))


def warn(text: str) -> None:
    """A remark on stderr. A path in it is never broken, so that it can be copied."""
    click.echo(paragraph(text, width()), err=True)


def heading(left: str, right: str = "", done: float = 0) -> None:
    """A rule between two labels. It thickens from the left as the share `done` grows."""
    if len(left) + len(right) + 4 > width():
        heading(left, done=done)
        write(f"{right}\n", dim=True)
        return
    length = max(2, width() - len(left) - len(right) - 1 - bool(right))
    filled = int(length * done)
    thick = styled(_glyphs("━", "=") * filled, fg="cyan") if filled else ""
    thin = styled(f"{'─' * (length - filled)} {right}".rstrip(), dim=True)
    write(f"\n{styled(left, bold=True)} {thick}{thin}\n")


def bar(whole: int, good: int, bad: int = 0) -> str:
    """`good` and `bad` as parts of `whole`. The three parts differ without colour too."""
    cells = [max(BAR * part // whole, part > 0) for part in (good, bad, whole - good - bad)]
    cells[cells.index(max(cells))] += BAR - sum(cells)  # the longest part takes up the rounding
    return "".join(map(_shade, range(3), cells))


def legend(*meanings: str) -> str:
    """What the three parts of a `bar` stand for."""
    return "   ".join(f"{_shade(part, 1)} {meaning}" for part, meaning in enumerate(meanings))


def worth(question: Question) -> str:
    """Such as ", 2 points", to follow its number. One point goes without saying."""
    return "" if question.points == 1 else f", {question.points:g} points"


def lesson(chapter: Chapter) -> str:
    return f"chapter {chapter.number}, {chapter.title} ({chapter.stem}.ipynb)"


def interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def read(prompt: str) -> str:
    """One line from the learner. Raises EOFError at the end of input."""
    if sys.stdin is None:
        raise EOFError
    if hasattr(sys.stdin, "reconfigure") and sys.stdin.errors != "replace":
        sys.stdin.reconfigure(errors="replace")
    if interactive():
        with suppress(ImportError):  # arrow keys; Windows has them without it
            import readline  # noqa: F401
    line = input(plain(prompt))
    if not interactive():  # so that a transcript reads properly
        write("".join(filter(str.isprintable, line[:WIDEST])))
    return line


def without_pictures(questions: Sequence[Question]) -> list[Question]:
    """The questions that a terminal can show. It says which skills it leaves out."""
    kept = [question for question in questions if not question.pictures]
    if skills := list(dict.fromkeys(q.template for q in questions if q.pictures)):
        advice = f"In a notebook, use metricdrill.notebook.quiz(skills={skills})."
        if not kept:
            raise InputError(f"A terminal cannot show a question on a picture. {advice}")
        count = how_many(len(questions) - len(kept), "question")
        warn(f"A terminal cannot show pictures, so this leaves out {count}. {advice}")
    return kept


def show_question(question: Question) -> None:
    """The stem and the options, followed by a blank line."""
    for block in question.stem:
        if isinstance(block, Table):
            table(block)
        else:
            say(block_as_text(block))
        write()
    for label, part in question.labelled.items():
        say(part.stem_text, f"{label} ", bold=True)
    longest = max((len(option.text) for option in question.options), default=0)
    for letter, option in question.lettered.items():
        padding = "" if option.working is None else " " * (longest - len(option.text))
        say(padding + option.text, f"  {letter}  ", bold=True)
    if question.options or question.parts:
        write()


def show_verdict(verdict: Verdict) -> None:
    """Right or wrong, the working, and last, where it cannot scroll away, what went wrong."""
    question, mistake = verdict.question, verdict.mistake
    if verdict.parts:
        _show_parts(verdict)
        return
    write()
    if verdict.own_steps():
        say(verdict.feedback, "Right. ", fg="green", bold=True)
        _steps("  yours  ", verdict.own_steps(), "green")
        write(f"On the true values, the answer is {question.answer_text}.")
    elif verdict.correct:
        _outcome("Right.", "green", question)
    elif not verdict.answer:
        _outcome("Left blank.", "red", question)
    elif mistake and mistake.convention:
        _outcome("Another convention.", "yellow", question)
    else:
        _outcome("Not quite.", "red", question)
    show_solution(question)
    if verdict.answer and not verdict.correct:
        label = "Convention" if mistake and mistake.convention else "Mistake"
        title = f"{label}: {mistake.title}" if mistake else f"Your answer: {verdict.answer}"
        write()
        say(title, whole=True, bold=True)
        _reasons(verdict.feedback)
        astray, right = verdict.contrast()
        if astray:
            write()
            _steps("  yours  ", astray, "red")
            _steps("  right  ", right, "green")


def _show_parts(verdict: Verdict) -> None:
    """Each part in full, and then, as those are long, a line for each."""
    marked = dict(zip(verdict.question.labelled, verdict.parts, strict=True))
    for label, part in marked.items():
        heading(f"Part {label}")
        say(part.question.stem_text)
        show_verdict(part)
    heading(f"{sum(part.correct for part in verdict.parts)} of {len(marked)} parts right")
    for label, part in marked.items():
        if part.correct:
            said = part.feedback if part.own_steps() else "Right."
        else:
            said = f"Not right. The answer is {part.question.answer_text}."
        say(f"{part.answer or 'Blank'}: {said}", f"{label} ", bold=True)


def show_solution(question: Question) -> None:
    if question.parts:
        for label, part in question.labelled.items():
            write(f"\n{label} The answer is {part.answer_text}.", bold=True)
            show_solution(part)
        return
    write()
    if question.working is None:
        _reasons(question.solution)
    else:
        write("Working", bold=True)
        if not question.earlier and len(plain(question.solution)) == len(question.solution):
            write(question.solution)
        else:
            _spelled_out(question.steps(TEXT), remarks(question.working))


def show_summary(summary: Summary) -> None:
    """The score by topic, then each mistake with the chapter that cures it."""
    write(f"{summary.total.shown} of {summary.total.answered} right ({summary.total.percent}).\n")
    names, digits = max(map(len, summary.topics)), len(str(summary.total.answered))
    for topic, score in summary.topics.items():
        of, drawn = score.answered, bar(100 * score.answered, int(100 * score.right))
        write(f"  {topic:{names}}  {score.shown:>{digits}} of {of:<{digits}}  {drawn}")
    shown = summary.mistakes[:MOST_MISTAKES]
    for chapter in sorted({mistake.chapter for mistake, _ in shown}):
        write(f"\nReread chapter {chapter.number}, {chapter.title}:")
        for mistake, count in shown:
            if mistake.chapter == chapter:
                show_mistake(mistake, f" ({count} times)" * (count > 1))
    if more := len(summary.mistakes) - len(shown):
        write(f"\nAnd {how_many(more, 'other mistake')}, named above.")


def show_mistake(mistake: Mistake, remark: str) -> None:
    say(mistake.title + remark, "  ", whole=True, bold=True)
    say(mistake.feedback, "    ")


def _glyphs(wanted: str, otherwise: str) -> str:
    return wanted if plain(wanted) == wanted else otherwise


def _shade(part: int, length: int) -> str:
    styles: list[dict[str, Any]] = [{"fg": "green"}, {"fg": "yellow"}, {"dim": True}]
    return styled(_glyphs("█▒·", "#x.")[part] * length, **styles[part])


def _spelled_out(steps: Sequence[Equation | Table], closing: Sequence[str]) -> None:
    """A working laid out after `Σ` and `²` have become `sum` and `^2`, so that it lines up."""
    for block in steps:
        if isinstance(block, Equation):
            _steps("", [block])
        else:
            write()
            table(block, "")
            write()
    write()
    for remark in closing:
        say(remark)


def _reasons(text: str) -> None:
    """A choose-two has a reason for each letter, and each starts a line."""
    for reason in text.splitlines():
        say(reason)


def _outcome(word: str, colour: str, question: Question) -> None:
    say(f"The answer is {question.answer_text}.", f"{word} ", fg=colour, bold=True)


def _steps(label: str, equations: list[Equation], colour: str | None = None) -> None:
    """Each equation on a line, or if that is too long, broken before a sign."""
    room, lines = width() - len(label), []
    for equation in equations:
        name = plain(equation.name)
        first, *forms = (plain(" ".join(form)) for form in equation.forms)
        lines.append(f"{name} {first}")
        for form in forms:
            if len(lines[-1]) + 1 + len(form) > room:
                lines.append(" " * len(name))
            lines[-1] += f" {form}"
    for number, line in enumerate(lines):
        lead = " " * len(label) if number else label
        if len(line) > room:
            indent = len(line) - len(line.lstrip())
            say(line.lstrip(), lead + " " * indent, fg=colour)
        else:
            write(styled(lead, fg=colour) + line)
