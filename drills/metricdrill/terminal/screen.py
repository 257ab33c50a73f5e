"""Printing questions, verdicts and summaries, and reading a line."""

import os
import re
import shutil
import sys
import textwrap
from contextlib import suppress
from typing import Any

import click

from metricbook.terminal import plain
from metricbook.working import Table
from metricbook.working.layout import Equation
from metricbook.working.text import table_as_text

from ..marking import Verdict
from ..question import Question
from ..summary import Summary

WIDEST = 80
BAR = 20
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


def say(text: str, lead: str = "", **style: Any) -> None:
    """A paragraph, wrapped to hang under its `lead`, which alone takes the style."""
    glued = re.sub(r"(?<=\S) = (?=\d)", f"{GLUE}={GLUE}", plain(text))
    lines = textwrap.wrap(glued, width() - len(lead), break_on_hyphens=False)
    body = ("\n" + " " * len(lead)).join(lines).replace(GLUE, " ")
    write((styled(lead, **style) if style else lead) + body)


def table(data: Table, indent: str = "  ") -> None:
    """Stand-ins for missing characters go in first, so that the columns still line up."""
    header, *rows = (tuple(map(plain, row)) for row in (data.header, *data.rows))
    write(textwrap.indent(table_as_text(Table(header, tuple(rows))), indent))


def heading(left: str, right: str = "") -> None:
    rule = "─" * max(2, width() - len(left) - len(right) - 1 - bool(right))
    write(f"\n{styled(left, bold=True)} {styled(f'{rule} {right}'.rstrip(), dim=True)}\n")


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


def show_question(question: Question) -> None:
    """The stem and the options, followed by a blank line."""
    for block in question.stem:
        if isinstance(block, str):
            say(block)
        else:
            table(block)
        write()
    longest = max((len(option.text) for option in question.options), default=0)
    for letter, option in question.lettered.items():
        padding = "" if option.working is None else " " * (longest - len(option.text))
        say(padding + option.text, f"  {letter}  ", bold=True)
    if question.options:
        write()


def show_verdict(verdict: Verdict) -> None:
    """Right or wrong, the working, and last, where it cannot scroll away, what went wrong."""
    question, mistake = verdict.question, verdict.mistake
    write()
    if verdict.correct:
        _outcome("Right.", "green", question)
    elif mistake and mistake.convention:
        _outcome("Another convention.", "yellow", question)
    else:
        _outcome("Not quite.", "red", question)
    show_solution(question)
    if not verdict.correct:
        label = "Convention" if mistake and mistake.convention else "Mistake"
        title = f"{label}: {mistake.id}" if mistake else f"Your answer: {verdict.answer}"
        write(f"\n{title}", bold=True)
        say(verdict.feedback)
        astray, right = verdict.contrast()
        if astray:
            write()
            _steps("  yours  ", astray, "red")
            _steps("  right  ", right, "green")


def show_solution(question: Question) -> None:
    write()
    if question.working is None:
        say(question.solution)
    else:
        write("Working", bold=True)
        write(question.solution)


def show_summary(summary: Summary) -> None:
    """The score by topic, then each mistake with the chapter that cures it."""
    right, answered = summary.total
    write(f"{right} of {answered} right ({(200 * right + answered) // (2 * answered)}%).\n")
    full, empty = "█░" if plain("█░") == "█░" else "#."
    names, digits = max(map(len, summary.topics)), len(str(answered))
    for topic, score in summary.topics.items():
        filled = BAR * score.right // score.answered
        bar = styled(full * filled, fg="green") + styled(empty * (BAR - filled), dim=True)
        write(f"  {topic:{names}}  {score.right:{digits}} of {score.answered:<{digits}}  {bar}")
    for chapter in sorted({mistake.chapter for mistake, _ in summary.mistakes}):
        write(f"\nReread chapter {chapter.number}, {chapter.title}:")
        for mistake, count in summary.mistakes:
            if mistake.chapter == chapter:
                write(f"  {mistake.id}" + f" ({count} times)" * (count > 1), bold=True)
                say(mistake.feedback, "    ")


def _outcome(word: str, colour: str, question: Question) -> None:
    say(f"The answer is {question.answer_text}.", f"{word} ", fg=colour, bold=True)


def _steps(label: str, equations: list[Equation], colour: str) -> None:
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
            say(line, lead, fg=colour)
        else:
            write(styled(lead, fg=colour) + line)
