"""`metricbook open`: JupyterLab on the workbook."""

from pathlib import Path

import click

from metricbook import location

from .. import workbook
from ..terminal import echo


@click.command("open", short_help="Open the workbook in JupyterLab.")
@click.argument(
    "folder", metavar="[DIR]", default="metricbook-workbook", type=click.Path(path_type=Path)
)
@click.option("--no-browser", is_flag=True, help="Print the address instead of opening it.")
@click.option("--port", type=click.IntRange(1, 65535), help="The port to serve on.")
def open_workbook(folder: Path, no_browser: bool, port: int | None) -> None:
    """Open the workbook in JupyterLab. Stop it with Ctrl-C.

    The notebooks are first copied to DIR (default: metricbook-workbook), never over a file that
    is already there. In a clone, edits made to its lessons are copied too.
    """
    added, kept = workbook.copy_to(folder)
    if added:
        echo(f"Copied {len(added)} of the workbook's files to {folder}.")
    if kept:
        echo(f"Kept your {len(kept)} in {folder}. Delete one to get a fresh copy of it.")
    if folder.resolve() != location.source().resolve():
        _mention_edits(folder)
    first = min(path.name for path in (location.source() / "notebooks").glob("*.ipynb"))

    from ..jupyter.server import launch

    options = [*(["--no-browser"] if no_browser else []), *([f"--port={port}"] if port else [])]
    launch(folder, f"notebooks/{first}", options)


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
