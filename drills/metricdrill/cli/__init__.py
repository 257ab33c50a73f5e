"""The `metricdrill` command, with a module for each group of subcommands.

Every module is imported at each start, so what only one subcommand needs is imported inside it.
"""

import gc

import click

from metrictools.terminal import Commands, run

from .diagnose import diagnose
from .exams import papers
from .export import export
from .grade import grade
from .mock import mock
from .overview import class_overview
from .own import lint
from .practice import progress, quiz, study
from .questions import check, questions, topics
from .review import review


@click.group(
    cls=Commands,
    commands=[
        quiz,
        mock,
        study,
        progress,
        review,
        questions,
        check,
        diagnose,
        topics,
        papers,
        grade,
        class_overview,
        export,
        lint,
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="metricbook")
@click.pass_context
def metricdrill(context: click.Context) -> None:
    """Drill evaluation metrics. With no command, start a quiz."""
    if context.invoked_subcommand is None:
        context.invoke(quiz)


def main() -> None:
    # Most of what a command makes lasts until it exits, so searching for garbage only costs time.
    gc.freeze()
    gc.set_threshold(100_000)
    run(metricdrill)
