"""A table of text as HTML."""

from collections.abc import Callable, Sequence
from html import escape

from metricbook.working import Table

TABLE = "border-collapse:collapse;text-align:right;margin:1em 0"
CELL = "padding:2px 10px"


def table_as_html(table: Table, text: Callable[[str], str] = escape, styled: bool = False) -> str:
    """`text` turns a cell into HTML. A `styled` table is for a page that has no style sheet.

    A row that has a single cell spans all the columns.
    """

    def row(cells: Sequence[str], is_header: bool) -> str:
        if len(cells) == 1 < len(table.header):
            return f'<tr><td colspan="{len(table.header)}">{text(cells[0])}</td></tr>'
        html = ""
        for place, cell in enumerate(cells):
            tag = "th" if is_header or (place == 0 and not styled) else "td"
            scope = "" if tag == "td" else ' scope="col"' if is_header else ' scope="row"'
            if styled:
                style = CELL if place else f"{CELL};text-align:left"
                html += f'<{tag}{scope} style="{style}">{text(cell)}</{tag}>'
            else:  # HTML implies the end tags, and leaving them out nearly halves a table
                html += f"<{tag}{scope}>{text(cell)}"
        rule = f"border-bottom:{2 if is_header else 1}px solid #888"
        return f'<tr style="{rule}">{html}</tr>' if styled else f"<tr>{html}"

    head, body = row(table.header, True), "".join(row(cells, False) for cells in table.rows)
    start = f'<table style="{TABLE}">' if styled else "<table>"
    return f"{start}<thead>{head}</thead><tbody>{body}</tbody></table>"
