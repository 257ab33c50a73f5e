"""The options that say how to read a model's output, which `score` and `choose` share."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click

FILE = click.Path(path_type=Path)


def _switch(name: str, text: str) -> Any:
    return click.option(name, is_flag=True, default=None, help=text)


def _value(name: str, metavar: str, text: str, **more: Any) -> Any:
    return click.option(name, metavar=metavar, help=text, **more)


DATA_OPTIONS = [
    _value("--truth", "COL", "The true labels or values."),
    _value("--pred", "COL", "The predicted labels or values."),
    _value("--score", "COL", "Scores, higher for the positive class.", multiple=True),
    _value("--positive", "LABEL", "The class to be found, unless 1 or True."),
    _value("--threshold", "X", "Flag scores from here up.", type=float),
    _value("--by", "COL", "The column that names each row's slice."),
    _value("--ignore", "LABEL", "Leave out rows with this truth.", multiple=True),
    _value("--is-class", "LABEL", "A doubtful label, such as NA, is real.", multiple=True),
    _value("--labels", "HOW", "exact or loose: whether a and A differ."),
    _value("--decimal", "MARK", "point or comma, if the file leaves it unclear."),
    _value("--sheet", "NAME", "The worksheet to read, in xlsx."),
    _switch("--multiline", "Allow a cell whose lines look like rows."),
    _switch("--all-rows", "Allow a row that looks like a total."),
    _value("--references", "FILE", "A text for each line; repeatable.", type=FILE, multiple=True),
    _value("--qrels", "FILE", "A run's judgments.", type=FILE),
    _value("--level", "N", "A run's lowest relevant grade; 1 if unset.", type=int),
    _value("--third-column", "KIND", "rank or score, in a run of three columns."),
]


def data_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(DATA_OPTIONS):
        command = option(command)
    return command


def typed(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were given, of all those that click hands over."""
    return {key: value for key, value in options.items() if value not in (None, ())}


def flag(key: str) -> str:
    return "--" + key.replace("_", "-")
