"""The `metricdrill` command. Whatever only one subcommand needs is imported inside it."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from metricbook import InputError
from metricbook.chapters import TOPICS
from metricbook.terminal import run

from . import bank
from .dice import fresh_seed
from .marking import mark
from .terminal import screen
from .terminal.quiz import run_quiz

F = TypeVar("F", bound=Callable[..., Any])

DEFAULT_LENGTH = 10
LONGEST_QUIZ = 1000
json_flag = click.option("--json", "as_json", is_flag=True, help="Write JSON instead of text.")


def drawing_options(command: F) -> F:
    """The options that say which questions to draw."""
    options = [
        click.option(
            "--topic",
            "topics",
            multiple=True,
            metavar="T",
            help="Only this topic; may be repeated. `metricdrill topics` lists them.",
        ),
        click.option("-n", default=DEFAULT_LENGTH, show_default=True, help="How many questions."),
        click.option("--seed", type=int, help="The same seed gives the same questions."),
        click.option("--typed", is_flag=True, help="Type each number, with no options to pick."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="metricbook")
@click.pass_context
def metricdrill(context: click.Context) -> None:
    """Drill evaluation metrics. With no command, start a quiz."""
    if context.invoked_subcommand is None:
        context.invoke(quiz)


@metricdrill.command()
@drawing_options
def quiz(topics: tuple[str, ...], n: int, seed: int | None, typed: bool) -> None:
    """Answer questions, and see each mistake named."""
    if not 1 <= n <= LONGEST_QUIZ:
        raise InputError(f"-n is {n}, but a quiz has 1 to {LONGEST_QUIZ:,} questions.")
    seed = fresh_seed() if seed is None else seed
    again = [f"metricdrill quiz --seed {seed}", *(f"--topic {topic}" for topic in topics)]
    again += [f"-n {n}"] * (n != DEFAULT_LENGTH) + ["--typed"] * typed
    run_quiz(bank.draw(n, topics, seed=seed, typed=typed), " ".join(again))


@metricdrill.command()
@drawing_options
@json_flag
def questions(
    topics: tuple[str, ...], n: int, seed: int | None, typed: bool, as_json: bool
) -> None:
    """Print questions. With --json, their answers too."""
    drawn = bank.draw(n, topics, seed=seed, typed=typed)
    if as_json:
        _write_json([question.as_json() for question in drawn])
        return
    for number, question in enumerate(drawn, 1):
        screen.heading(f"Question {number}", f"{question.topic}  {question.id}")
        screen.show_question(question)
    screen.write("Mark an answer with: metricdrill check QUESTION_ID ANSWER")


# Unknown options pass through, so that a negative number is an answer.
@metricdrill.command(context_settings={"ignore_unknown_options": True})
@click.argument("question_id")
@click.argument("answer")
@json_flag
def check(question_id: str, answer: str, as_json: bool) -> None:
    """Mark one answer: a letter or a number. Nothing is recorded."""
    verdict = mark(bank.rebuild(question_id), answer)
    if as_json:
        _write_json(verdict.as_json())
    else:
        screen.show_verdict(verdict)


@metricdrill.command()
def topics() -> None:
    """List the topics, and what each one asks."""
    available = [topic for topic in TOPICS if bank.templates_of(topic)]
    margin = max(map(len, available)) + 2
    for topic in available:
        chapter = TOPICS[topic]
        screen.say(f"Chapter {chapter.number}: {chapter.title}", topic.ljust(margin), bold=True)
        screen.say(", ".join(source.id for source in bank.templates_of(topic)), " " * margin)


def _write_json(data: object) -> None:
    import json

    click.echo(json.dumps(data, indent=2))


def main() -> None:
    run(metricdrill)
