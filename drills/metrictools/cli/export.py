"""`metricbook export`: the workbook as a book or as slides, for a browser with no network."""

from pathlib import Path

import click

from ..extras import teach_extra
from ..terminal import echo


@click.command(short_help="Write the workbook as an offline book or slide decks.")
@click.argument("kind", type=click.Choice(["html", "slides"], case_sensitive=False))
@click.option(
    "--out",
    metavar="DIR",
    required=True,
    type=click.Path(path_type=Path),
    help="The folder to write to. It is made if need be.",
)
def export(kind: str, out: Path) -> None:
    """Write the workbook as a linked book (html) or a deck per chapter (slides).

    Both open from the folder, with no network and no Python. Run it again to replace an earlier
    export. No other file in DIR is touched.
    """
    with teach_extra("Exporting the workbook"):
        from ..export import book, slides

    site = book.build() if kind == "html" else slides.build()
    site.save(out)
    echo(f"Wrote {len(site.pages)} pages. Open {out / 'index.html'} in a browser.")
