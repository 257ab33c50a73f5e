"""The list of subcommands. Only the module of the one in use is imported."""

from collections import UserDict
from importlib import import_module
from typing import Any

import click

from metrictools.terminal import Commands

SUBCOMMANDS = {  # each one's module and function
    "quiz": ("quiz", "quiz"),
    "mock": ("mock", "mock"),
    "study": ("study", "study"),
    "progress": ("progress", "progress"),
    "review": ("review", "review"),
    "questions": ("questions", "questions"),
    "check": ("questions", "check"),
    "topics": ("questions", "topics"),
    "diagnose": ("diagnose", "diagnose"),
    "papers": ("exams", "papers"),
    "grade": ("grade", "grade"),
    "class": ("overview", "class_overview"),
    "export": ("export", "export"),
    "lint": ("own", "lint"),
}


class _OnDemand(UserDict[str, Any]):
    def __getitem__(self, name: str) -> Any:
        module, function = self.data[name]
        return getattr(import_module(f".{module}", __package__), function)


@click.group(
    cls=Commands,
    commands=_OnDemand(SUBCOMMANDS),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="metricbook")
@click.pass_context
def metricdrill(context: click.Context) -> None:
    """Drill evaluation metrics. With no command, start a quiz."""
    if context.invoked_subcommand is None:
        context.invoke(metricdrill.commands["quiz"])
