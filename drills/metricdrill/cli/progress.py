"""The subcommand `progress`."""

from pathlib import Path

import click

from metricbook import InputError
from metricbook.messages import how_many

from ..exercises import solved_by_chapter
from ..learner import hand_in
from ..learner.report import report
from ..learner.store import Store
from ..terminal import screen
from ..terminal.progress import show_progress
from .options import json_flag, write_json
from .tracks import track_option


@click.command()
@track_option
@click.option(
    "--hand-in",
    "file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write a small summary to send to your instructor.",
)
@click.option("--name", metavar="NAME", help="With --hand-in: your name or id, as on the roster.")
@json_flag
def progress(track_given: str | None, file: Path | None, name: str | None, as_json: bool) -> None:
    """Show the score to expect, in all and by topic, and what to do next."""
    if track_given:
        Store().add(track=track_given)
    if file or name is not None:
        _write_hand_in(file, name, as_json)
        return
    found = report(Store(), solved_by_chapter)
    if as_json:
        write_json(found.as_json())
    else:
        show_progress(found)


def _write_hand_in(path: Path | None, name: str | None, as_json: bool) -> None:
    if path is None or name is None:
        raise InputError('Give both, as in: --hand-in hand-in.json --name "Ada Example"')
    hand_in.write(file := hand_in.of_record(Store(), name), path)
    if as_json:
        write_json({"file": str(path), "answered": file.answered})
        return
    screen.write(f"Wrote {path}.")
    screen.say(
        f"It holds your name, your score by topic on {how_many(file.answered, 'answer')}, and how "
        "often you made each mistake or went wrong at a step. Nothing has been sent. You can "
        "read it in any text editor before you hand it in."
    )
