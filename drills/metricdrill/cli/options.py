"""Options and output that several subcommands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from metricbook import InputError

LONGEST = 1000  # questions in a quiz or a mock

F = TypeVar("F", bound=Callable[..., Any])

json_flag = click.option("--json", "as_json", is_flag=True, help="Write JSON instead of text.")
core_option = click.option(
    "--core", is_flag=True, help='Only what the chapters teach before "Going further".'
)
skill_option = click.option(
    "--skill",
    "skills",
    multiple=True,
    metavar="ID",
    help="Only this skill, and any --topic; may be repeated.",
)


def drawing_options(n: int | None, default: str = "") -> Callable[[F], F]:
    """The options that say which questions to draw: `n` of them, or as the `default` says."""
    options = [
        click.option(
            "--topic",
            "topics",
            multiple=True,
            metavar="T",
            help="Only this topic; may be repeated. `metricdrill topics` lists them.",
        ),
        click.option(
            "-n", type=int, default=n, show_default=default or True, help="How many questions."
        ),
        click.option("--seed", type=int, help="The same seed gives the same questions."),
        click.option("--typed", is_flag=True, help="Type each number, with no options to pick."),
        core_option,
    ]

    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def flags_given(*names: str) -> list[str]:
    """Those of these parameters that were typed, by their flags."""
    context = click.get_current_context()
    return [
        option.opts[0]
        for option in context.command.params
        if option.name in names
        and context.get_parameter_source(option.name) is ParameterSource.COMMANDLINE
    ]


def check_length(mode: str, n: int | None) -> None:
    if n is not None and not 1 <= n <= LONGEST:
        raise InputError(f"-n is {n}, but a {mode} has 1 to {LONGEST:,} questions.")


def spelled_out(
    track: str | None,
    topics: tuple[str, ...],
    n: int | None,
    seed: int | None,
    typed: bool,
    core: bool,
) -> str:
    """The drawing options, as one would type them."""
    given = [("--track", track), ("--seed", seed), *(("--topic", t) for t in topics), ("-n", n)]
    words = [f"{flag} {value}" for flag, value in given if value is not None]
    return " ".join(
        [*words, *(flag for flag, on in {"--typed": typed, "--core": core}.items() if on)]
    )


def write_json(data: object) -> None:
    import json

    click.echo(json.dumps(data, indent=2))
