"""Tables for a stem."""

from collections.abc import Iterable, Mapping

from metricbook.working import Table


def table(header: Iterable[object], *rows: Iterable[object]) -> Table:
    return Table(tuple(map(str, header)), tuple(tuple(map(str, row)) for row in rows))


def numbered(label: str, rows: Mapping[str, Iterable[object]]) -> Table:
    """A table of named rows, whose columns are numbered from 1."""
    cells = [(name, *row) for name, row in rows.items()]
    return table((label, *range(1, len(cells[0]))), *cells)


def yes_or_no(flags: Iterable[object]) -> list[str]:
    return ["yes" if flag else "no" for flag in flags]
