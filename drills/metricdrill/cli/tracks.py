"""`--track`, and remembering it."""

import click

from metricbook import InputError

from ..blueprint import ALL, track, track_name, tracks
from ..progress.log import Log
from ..progress.track import Track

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
    remembered = log.setting("track") if recall else None
    return given or (remembered if remembered in tracks() else ALL)


def refuse_skills(skills: tuple[str, ...]) -> None:
    if skills:
        raise InputError("Give either --track or --skill, not both.")


def weighted(name: str) -> Track:
    """The track as the plan and the estimate need it."""
    blueprint = track(name)
    return Track(name, blueprint.shares(), blueprint.typed)
