"""`metricbook export`: the workbook as a book, as slides or as a revision sheet."""

from pathlib import Path

import click

from ..export import sheet
from ..export.overwriting import require_replaceable
from ..extras import teach_extra
from ..terminal import echo


@click.command(short_help="Write the workbook as a book, slides or a revision sheet.")
@click.argument("kind", type=click.Choice(["html", "slides", "sheet"], case_sensitive=False))
@click.option(
    "--out",
    metavar="DIR",
    required=True,
    type=click.Path(path_type=Path),
    help="The folder to write to. It is made if need be.",
)
def export(kind: str, out: Path) -> None:
    """Write the workbook as a linked book (html), a deck per chapter and per class (slides), or a
    two-page revision sheet to print (sheet).

    Each opens from the folder, with no network and no Python. Run it again to replace an earlier
    export. No other file in DIR is touched.
    """
    if kind == "sheet":
        echo(f"Wrote {sheet.save(out)}. Open it in a browser, and print it on A4 or Letter.")
        return
    require_replaceable(out / "index.html", kind)
    with teach_extra("Exporting the workbook"):
        from ..export import book, slides

    site = book.build() if kind == "html" else slides.build()
    site.save(out)
    echo(f"Wrote {len(site.pages)} pages. Open {out / 'index.html'} in a browser.")
