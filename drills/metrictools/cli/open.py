"""`metricbook open` and `metricbook copy`: a copy of the workbook, with JupyterLab or without."""

from collections.abc import Sequence
from pathlib import Path

import click

from metricbook import location
from metricbook.chapters import CHAPTERS
from metricbook.messages import how_many

from .. import workbook
from ..terminal import echo

FIRST = f"notebooks/{CHAPTERS[0].stem}.ipynb"


@click.command("open", short_help="Open the workbook in JupyterLab.")
@click.argument(
    "folder", metavar="[DIR]", default="metricbook-workbook", type=click.Path(path_type=Path)
)
@click.option("--no-browser", is_flag=True, help="Print the address instead of opening it.")
@click.option("--port", type=click.IntRange(1, 65535), help="The port to serve on.")
def open_workbook(folder: Path, no_browser: bool, port: int | None) -> None:
    """Open the workbook in JupyterLab. Stop it with Ctrl-C.

    The notebooks are first copied to DIR (default: metricbook-workbook). A chapter that is there
    already is brought up to date, unless you changed it. In a clone, edits made to its lessons
    are copied too.
    """
    _copy(folder, workbook.FOLDERS)

    from ..jupyter.server import launch

    options = [*(["--no-browser"] if no_browser else []), *([f"--port={port}"] if port else [])]
    launch(folder, FIRST, options)


@click.command(short_help="Copy the workbook to a folder, for your own Jupyter.")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--no-solutions", is_flag=True, help="Leave out the worked answers.")
def copy(folder: Path, no_solutions: bool) -> None:
    """Write the workbook to DIR, and start nothing.

    A chapter that is there already is brought up to date, unless you changed it.
    """
    _copy(folder, workbook.FOLDERS[:1] if no_solutions else workbook.FOLDERS)
    if no_solutions and (folder / "solutions").exists():
        echo(f"{folder / 'solutions'} was there already. Delete it before you hand the folder out.")
    echo(f"Begin with {folder / FIRST}, in a Jupyter whose Python has metricbook.")


def _copy(folder: Path, parts: Sequence[str]) -> None:
    done = workbook.copy_to(folder, parts)
    if done["added"]:
        echo(f"Copied {len(done['added'])} of the workbook's files to {folder}.")
    if done["updated"]:
        echo(f"Updated {how_many(len(done['updated']), 'file')} that you had not changed.")
    for name in map(Path, done["renumbered"]):
        if name.parts[0] == "notebooks":
            echo(f"{workbook.EARLIER_NAMES[name.name]} has a new number: it is {name.name}.")
    for name in map(Path, done["doubled"]):
        earlier = folder / name.with_name(workbook.EARLIER_NAMES[name.name])
        echo(f"You changed both {earlier} and its successor {name.name}, so both are kept.")
    if done["kept"]:
        echo(f"Kept your {len(done['kept'])} in {folder}. Delete one to get a fresh copy of it.")
    if done["outdated"]:
        echo("There is a newer version of each of these. You changed yours, so it is kept:")
        for outdated in done["outdated"]:
            echo(f"  {folder / outdated}")
        echo("To get the newer one beside it, rename yours and run this command again.")
    if folder.resolve() != location.source().resolve():
        _mention_edits(folder)


def _mention_edits(folder: Path) -> None:
    """The clone is never changed, so say where each edit is now."""
    for name in workbook.edited_in_clone():
        original, copy = location.source() / name, folder / name
        if copy.is_file() and copy.read_bytes() == original.read_bytes():
            echo(
                f"Your edits to {name} are in the copy. The tests need the clone's file unedited: "
                f"to reset it, run `git restore {name.as_posix()}` in the clone."
            )
        else:
            echo(f"{original} has edits, and {copy} differs from it. Both are left as they are.")
