"""`metricbook open`: JupyterLab on the workbook."""

from pathlib import Path
from urllib.parse import quote

import click

from metricbook import location

from .. import workbook
from ..terminal import echo

DEFAULT_FOLDER = Path("metricbook-workbook")


@click.command("open", short_help="Open the workbook in JupyterLab.")
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@click.option("--no-browser", is_flag=True, help="Print the address instead of opening it.")
@click.option("--port", type=click.IntRange(1, 65535), help="The port to serve on.")
def open_workbook(folder: Path | None, no_browser: bool, port: int | None) -> None:
    """Open the workbook in JupyterLab. Stop it with Ctrl-C.

    The notebooks are first copied to DIR (default: metricbook-workbook), never over a file that
    is already there. In a clone, without DIR, they open where they are.
    """
    if folder is None and location.is_checkout():
        folder = location.source()
    else:
        folder = folder or DEFAULT_FOLDER
        added, kept = workbook.copy_to(folder)
        if added:
            echo(f"Copied {len(added)} of the workbook's files to {folder}.")
        if kept:
            echo(f"Kept your {len(kept)} in {folder}. Delete one to get a fresh copy of it.")
    first = min(path.name for path in (location.source() / "notebooks").glob("*.ipynb"))

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/notebooks/{quote(first)}",
            # A container often has no other user. The server stays local, behind its token.
            "--ServerApp.allow_root=True",
            "--LabApp.news_url=",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            *(["--no-browser"] if no_browser else []),
            *([f"--port={port}"] if port else []),
        ]
    )
