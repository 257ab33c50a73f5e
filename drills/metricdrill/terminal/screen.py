"""Printing questions, verdicts and summaries, and reading a line."""

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, cast

import click

from metricbook import InputError
from metricbook.messages import how_many
from metricbook.working import Table
from metricbook.working.layout import Equation
from metricbook.working.notation import TEXT
from metricbook.working.text import equations_as_text, table_as_text
from metrictools.terminal import paragraph, plain

from ..bank.sections import section_of, where_to_read
from ..questions.feedback import Feedback, Heading, Lines, Outcome, feedback
from ..questions.marking import Verdict
from ..questions.mistake import Mistake
from ..questions.question import LETTERS, PartsQuestion, Question, SingleQuestion, block_as_text
from ..questions.summary import Summary
from ..selection import Rules

WIDEST = 80
BAR = 20
MOST_MISTAKES = 5  # in a summary, which should not scroll its own score away
COLOURS = {"right": "green", "wrong": "red", "neutral": "yellow"}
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


def keys(labels: Iterable[str]) -> None:
    """What can be typed, on as few lines as it takes, with no key parted from its label."""
    pairs = (label.replace(" ", GLUE) for label in labels)
    for line in textwrap.wrap("  ".join(pairs), width()):
        write(line.replace(GLUE, " "), dim=True)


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


def bar(share: float, length: int = BAR) -> str:
    """Only 0 is empty, and only 1 is full. The two parts differ without colour too."""
    filled = min(max(round(length * share), share > 0), length - (share < 1))
    full, empty = _glyphs("█", "#"), _glyphs("·", ".")
    return styled(full * filled, fg="green") + styled(empty * (length - filled), dim=True)


def worth(question: Question) -> str:
    """Such as ", 2 points", to follow its number. One point goes without saying."""
    return "" if question.points == 1 else f", {question.points:g} points"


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
    *above, last = textwrap.wrap(prompt, width() - 5) or [""]  # with room for a short word
    for row in above:
        write(row)
    line = input(plain(f"{last} "))
    if not interactive():  # so that a transcript reads properly
        write("".join(filter(str.isprintable, line[:WIDEST])))
    return line


def rules(typed: bool = False) -> Rules:
    """What to ask here. A pipe gives one line for each question, so it has none in parts."""
    piped = Rules(typed=typed)
    return piped._replace(if_named=("picture", "written")) if interactive() else piped


def without_pictures(questions: Sequence[Question]) -> list[Question]:
    """The questions that a terminal can show. It says which skills it leaves out."""
    kept = [question for question in questions if not question.pictures]
    if skills := list(dict.fromkeys(q.skill for q in questions if q.pictures)):
        advice = f"In a notebook, use metricdrill.notebook.quiz(skills={skills})."
        if not kept:
            raise InputError(f"A terminal cannot show a question on a picture. {advice}")
        count = how_many(len(questions) - len(kept), "question")
        warn(f"A terminal cannot show pictures, so this leaves out {count}. {advice}")
    return kept


def show_question(question: Question, letters: str = LETTERS) -> None:
    """The stem and the options with these letters, followed by a blank line."""
    for block in question.stem:
        if isinstance(block, Table):
            table(block)
        else:
            say(block_as_text(block))
        write()
    if isinstance(question, PartsQuestion):
        for label, part in question.labelled.items():
            say(part.stem_text, f"{label} ", bold=True)
        write()
    elif isinstance(question, SingleQuestion) and question.options and letters:
        longest = max(len(option.text) for option in question.options)
        for letter, option in question.lettered.items():
            padding = "" if option.working is None else " " * (longest - len(option.text))
            if letter in letters:
                say(padding + option.text, f"  {letter}  ", bold=True)
        write()


def show_verdict(verdict: Verdict) -> None:
    show(feedback(verdict, TEXT))


def show(blocks: Iterable[Feedback], spaced: bool = True) -> None:
    """Feedback. Blocks of one kind stay together, and so does a heading with what follows it."""
    before: type | None = None if spaced else Heading
    for kind, run in groupby(blocks, type):
        if before is not Heading and not (before is Outcome and kind in (str, Lines)):
            write()
        before = kind
        if kind is Equation:
            _aligned(cast(list[Equation], list(run)))
        else:
            for block in run:
                _show_block(block)


def _show_block(block: Feedback) -> None:
    match block:
        case Outcome(tone, words, sentence):
            say(sentence, f"{words} ", fg=COLOURS[tone], bold=True)
        case Heading(words):
            say(words, whole=True, bold=True)
        case Lines(tone, label, equations):
            _equations(f"  {label}  ", equations, COLOURS[tone])
        case Table():
            table(block, "")
        case str():
            say(block)


def show_summary(summary: Summary) -> None:
    """The score by topic, then each mistake under the section that cures it."""
    write(f"{summary.total.shown} of {summary.total.answered} right ({summary.total.percent}).\n")
    names, digits = max(map(len, summary.topics)), len(str(summary.total.answered))
    for topic, score in summary.topics.items():
        of, drawn = score.answered, bar(float(score.right / score.answered))
        write(f"  {topic:{names}}  {score.shown:>{digits}} of {of:<{digits}}  {drawn}")
    shown = summary.mistakes[:MOST_MISTAKES]
    taught = {
        mistake: section_of(verdict.question.topic, verdict.question.skill)
        for verdict in summary.missed
        for part in verdict.parts or [verdict]
        if (mistake := part.mistake)
    }
    for section in sorted({taught[mistake] for mistake, _ in shown}):
        write()
        say(where_to_read(section, "Reread"))
        for mistake, count in shown:
            if taught[mistake] == section:
                show_mistake(mistake, f" ({count} times)" if count > 1 else "")
    if more := len(summary.mistakes) - len(shown):
        write(f"\nAnd {how_many(more, 'other mistake')}, named above.")


def show_mistake(mistake: Mistake, remark: str) -> None:
    say(mistake.title + remark, "  ", whole=True, bold=True)
    say(mistake.feedback, "    ")


def _glyphs(wanted: str, otherwise: str) -> str:
    return wanted if plain(wanted) == wanted else otherwise


def _aligned(equations: list[Equation]) -> None:
    """As the library prints them, unless the terminal is too narrow or lacks their signs."""
    text = equations_as_text(equations)
    if len(plain(text)) == len(text) and max(map(len, text.splitlines())) <= width():
        write(text)
    else:
        _equations("", equations)


def _equations(label: str, equations: Iterable[Equation], colour: str | None = None) -> None:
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
