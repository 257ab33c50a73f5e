"""The subcommand `progress`."""

from pathlib import Path

import click

from ..exercises import solved_by_chapter
from ..learner.report import report
from ..learner.store import Store
from ..terminal.progress import show_progress
from .options import (
    json_flag,
    write_json,
)
from .overview import hand_in_progress
from .tracks import track_option


@click.command()
@track_option
@click.option(
    "--hand-in",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write a small summary to send to your instructor.",
)
@click.option("--name", metavar="NAME", help="With --hand-in: your name or id, as on the roster.")
@json_flag
def progress(
    track_given: str | None, hand_in: Path | None, name: str | None, as_json: bool
) -> None:
    """Show the score to expect, in all and by topic, and what to do next."""
    if track_given:
        Store().add(track=track_given)
    if hand_in or name is not None:
        hand_in_progress(hand_in, name, as_json)
        return
    found = report(Store(), solved_by_chapter)
    if as_json:
        write_json(found.as_json())
    else:
        show_progress(found)
