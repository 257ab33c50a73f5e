"""Keep the notebooks' stored outputs true: `python -m metrictools.refresh [--check] [PATH]...`.

A stored notebook must read well with no kernel and say nothing of the machine that ran it. So a
widget gives way to its still, and execution counts, timings and versions are left out.
"""

import difflib
import importlib
import os
import tempfile
from pathlib import Path

import click
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from .jupyter.stills import Notebook, make_still
from .saving import write_whole

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def read(path: Path) -> Notebook:
    return nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)


def executed(path: Path) -> Notebook:
    """The notebook after Run All in a fresh kernel, in the form in which it is stored."""
    # On a new machine, build the font cache here, or the first plot would print a warning.
    importlib.import_module("matplotlib.font_manager")
    notebook = read(path)
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=300,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        resources={"metadata": {"path": str(path.parent)}},
    )
    # Stored outputs show a learner with no answers yet, and nobody's real progress is touched.
    with tempfile.TemporaryDirectory() as empty:
        client.execute(env=os.environ | {"METRICDRILL_HOME": empty})
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for key in ("execution", "trusted"):
            cell.metadata.pop(key, None)
        for data in (output.get("data", {}) for output in cell.get("outputs", ())):
            if "image/png" in data:
                data.pop("text/html", None)  # the same picture again
    make_still(notebook)
    return notebook


def text(notebook: Notebook) -> list[str]:
    """The lines of text in a notebook's outputs. Pixels vary by machine, so alt text stands in."""
    lines: list[str] = []
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        for kind, content in sorted(output.get("data", {"text": output.get("text", "")}).items()):
            lines += [kind] if kind.startswith("image/") else str(content).splitlines()
    return lines


def stale(stored: Notebook, fresh: Notebook) -> str:
    """How the stored text differs from the fresh, as a diff; empty if it does not."""
    return "\n".join(
        difflib.unified_diff(text(stored), text(fresh), "stored", "fresh", lineterm="")
    )


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--check", is_flag=True, help="Change nothing; exit 1 if any stored text is stale.")
def refresh(paths: tuple[Path, ...], check: bool) -> None:
    """Run notebooks and store their outputs. By default, all in notebooks/ and solutions/."""
    places = paths or [path for path in (Path("notebooks"), Path("solutions")) if path.is_dir()]
    files = [f for p in places for f in (sorted(p.glob("*.ipynb")) if p.is_dir() else [p])]
    if not files:
        raise click.UsageError("No notebooks found. Name some, or run this at the project's root.")
    failed = False
    for file in files:
        try:
            stored, fresh = read(file), executed(file)
        except (ValueError, nbformat.ValidationError) as error:
            raise click.UsageError(f"{file} is not a notebook.") from error
        except CellExecutionError as error:
            click.echo(f"{file}: a cell failed, so the file is unchanged\n{error}", err=True)
            failed = True
            continue
        if not check:
            write_whole(file, f"{nbformat.writes(fresh)}\n".encode())
            click.echo(f"{file}: refreshed")
        elif difference := stale(stored, fresh):
            click.echo(f"{file}: stale\n{difference}")
            failed = True
        else:
            click.echo(f"{file}: up to date")
    raise SystemExit(int(failed))


if __name__ == "__main__":
    refresh()
