"""`metricdrill class`: who is behind, from the files that `progress --hand-in` writes."""

from pathlib import Path

import click

from metricbook import InputError

from .exams import id_option, name_option
from .options import json_flag, write_json
from .running import PATH


@click.command("class", short_help="See who is behind, from the files that students hand in.")
@click.argument("folder", type=PATH)
@click.option("--roster", type=PATH, metavar="FILE", help="The class list, to see who is missing.")
@id_option
@name_option
@json_flag
def class_overview(
    folder: Path, roster: Path | None, id_column: str | None, names: tuple[str, ...], as_json: bool
) -> None:
    """Show students by topics, the commonest mistakes, and what to reteach.

    FOLDER, which may be a zip file, holds what students wrote with `progress --hand-in` or on a
    practice page. That is self-reported, and not for marks.
    """
    from ..classroom.practice import overview
    from ..classroom.students.roster import read_roster
    from ..terminal.overview import show_overview

    if not roster and (id_column or names):
        raise InputError("--id and --name are columns of the roster, so they need --roster.")
    students = read_roster(roster, id_column, names).students if roster else []
    found = overview(folder, students)
    if as_json:
        write_json(found.as_json())
    else:
        show_overview(found)
