"""Options and output that several subcommands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

json_flag = click.option("--json", "as_json", is_flag=True, help="Write JSON instead of text.")
skill_option = click.option(
    "--skill",
    "skills",
    multiple=True,
    metavar="ID",
    help="Only this template, in place of --topic; may be repeated.",
)


def drawing_options(n: int) -> Callable[[F], F]:
    """The options that say which questions to draw, `n` of them by default."""
    options = [
        click.option(
            "--topic",
            "topics",
            multiple=True,
            metavar="T",
            help="Only this topic; may be repeated. `metricdrill topics` lists them.",
        ),
        click.option("-n", default=n, show_default=True, help="How many questions."),
        click.option("--seed", type=int, help="The same seed gives the same questions."),
        click.option("--typed", is_flag=True, help="Type each number, with no options to pick."),
    ]

    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def write_json(data: object) -> None:
    import json

    click.echo(json.dumps(data, indent=2))
