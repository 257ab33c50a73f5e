"""Questions at a terminal, or answered a line each through a pipe."""

import sys
from collections.abc import Callable, Mapping
from typing import TypeVar

import click

from metricbook.messages import suggest
from metricbook.metrics.inputs import InputError

from ..scoring.printing import printable
from ..terminal import echo, paragraph

WIDTH = 78
ENDED = "The input ended, so nothing was written. --failure skips the questions."

Answer = TypeVar("Answer")


class NoAnswerError(InputError):
    """The input ended before the questions did."""


def say(text: str, first: str = "", hang: int = 0) -> None:
    echo(paragraph(printable(text), WIDTH, first, hang))


def ask(question: str, read: Callable[[str], Answer]) -> Answer:
    """Ask until `read` takes the answer.

    Through a pipe, a bad answer is an error, since every later line would meet the wrong question.
    """

    def checked(line: str) -> Answer:
        answer = line.lstrip("\ufeff").strip()
        if not at_terminal():
            echo(printable(answer))  # as a terminal shows what is typed
            return read(answer)
        try:
            return read(answer)
        except InputError as error:
            raise click.UsageError(
                paragraph(printable(str(error)), WIDTH - len("Error: "))
            ) from None

    say(question)
    if sys.stdin is None:
        raise NoAnswerError(ENDED)
    try:
        return click.prompt(">", "", prompt_suffix=" ", show_default=False, value_proc=checked)
    except click.Abort as stop:  # Ctrl+C, or the end of the input
        echo()
        if not isinstance(stop.__context__, EOFError):
            raise
        raise NoAnswerError(ENDED) from None
    except UnicodeError:
        raise NoAnswerError("The input is not UTF-8, so no contract was written.") from None


def ask_or_skip(question: str, read: Callable[[str], Answer]) -> Answer | None:
    return ask(question, lambda answer: read(answer) if answer else None)


def pick(question: str, options: Mapping[str, str]) -> str:
    """One key of `options`, chosen by its number or its name."""
    numbers = {str(number): key for number, key in enumerate(options, 1)}
    for number, key in numbers.items():
        say(f"{options[key]} [{key}]", f"  {number}. ")

    def read(answer: str) -> str:
        word = "-".join(answer.lower().rstrip(".").split())
        if (key := numbers.get(word) or (answer if answer in options else word)) not in options:
            hint = f"Type a number from 1 to {len(options)}, or a name in brackets."
            raise InputError(f"{answer!r} is not a choice. {suggest(word, options) or hint}")
        return key

    return ask(question, read)


def at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()
