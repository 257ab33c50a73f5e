"""`--track`, and remembering it."""

import click

from metricbook import InputError

from ..bank.blueprint import ALL, remembered, track_name
from ..learner.log import Log

track_option = click.option(
    "--track",
    "track_given",
    metavar="NAME",
    callback=lambda context, option, name: None if name is None else track_name(name),
    help="The exam that you are preparing for: nca-genl, retrieval or all.",
)


def chosen(given: str | None, log: Log, *, recall: bool = True) -> str:
    """The track given, which is remembered; or else, with `recall`, the one last given."""
    if given:
        log.save(track=given)
    return given or (remembered(log.setting("track")) if recall else ALL)


def refuse_both(given: str | None, skills: tuple[str, ...]) -> None:
    if given and skills:
        raise InputError("Give either --track or --skill, not both.")
