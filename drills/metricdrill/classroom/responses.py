"""The rows of a filled response sheet, whatever the order of its rows and columns."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from metricbook import InputError
from metrictools.tables import Sheet, fold, read_table

from ..questions.question import PARTS
from . import roster
from .sheets import unguarded

MOST_ROWS = 10_000
VARIANTS = ("variant", "variant code", "code", "version")
QUESTION = re.compile(r"(?:q|question)?0*([0-9]{1,4})\(?([a-z]?)[).:]?")
WITH_COMMA = re.compile(r"[-−]?[0-9]+,[0-9]+ ?%?")
ABSENT = {"absent", "abs"}


class Response(NamedTuple):
    row: int
    id: str
    name: str
    variant: str
    cells: tuple[str, ...]  # one for each question
    split: str = ""  # what may be one answer, such as 0,45, that its comma cut in two

    @property
    def is_empty(self) -> bool:
        """Whether the row holds no answers, but perhaps the word absent."""
        return all(not cell or cell.casefold() in ABSENT for cell in self.cells)


def read_responses(path: Path, columns: Sequence[str]) -> tuple[list[Response], list[str]]:
    """The rows, with a cell for each of the exam's `columns`, and notes on how it was read."""
    titles = [q + column[1:] for column in columns for q in ("q", "question")]
    expect = [*titles, *VARIANTS, *roster.IDS, *roster.NAMES]
    sheet = read_table(path, expect, most_bytes=roster.MOST_BYTES)
    rows = list(islice(sheet.rows(), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise InputError(f"{path} has more rows than the limit of {MOST_ROWS:,}.")
    answers = _question_columns(sheet, columns)
    ids = [sheet.find("id")] if sheet.has("id") else roster.find_id(sheet, rows)
    names = roster.find_name(sheet)
    variants = [sheet.find(title) for title in VARIANTS if sheet.has(title)][:1]
    if not (ids or names or variants):
        raise InputError(f"{path} needs a column called id, name or variant, to say whose row.")

    notes = list(sheet.notes)
    used = {*answers, *ids, *names, *variants}
    unused = [i for i in range(len(sheet.header)) if i not in used and any(c[i] for _, c in rows)]
    if unused:
        others = ", ".join(repr(sheet.header[i][:30] or f"column {i + 1}") for i in unused)
        notes.append(f"Not used for marking: {others}.")

    def text(cells: list[str], columns: Sequence[int]) -> str:
        return unguarded(roster.joined(cells, columns))[: 2 * roster.LONGEST]

    def response(row: int, cells: list[str]) -> Response:
        given = tuple(text(cells, [i]) for i in answers)
        variant = text(cells, variants).replace(" ", "").upper()
        if variant.casefold() == "absent" and not any(given):
            variant = ""
        split = splits.get(row, "")
        return Response(row, text(cells, ids), text(cells, names), variant, given, split)

    splits = _splits(sheet, min(answers))
    return [response(row, cells) for row, cells in rows], notes


def _splits(sheet: Sheet, first: int) -> dict[int, str]:
    """An unquoted 0,45 moves every later answer along, unseen if only blanks fall off the end."""
    if sheet.reading.separator != ",":
        return {}
    found = {}
    for row, cells in sheet.reading.records():
        if len(cells) > len(sheet.header):
            pairs = (f"{a.strip()},{b.strip()}" for a, b in pairwise(cells[first:]))
            found[row] = next(filter(WITH_COMMA.fullmatch, pairs), "")
    return found


def _question_columns(sheet: Sheet, columns: Sequence[str]) -> list[int]:
    found: dict[str, int] = {}
    last = int(columns[-1].strip("Q" + PARTS))
    for place, title in enumerate(sheet.header):
        if match := QUESTION.fullmatch(fold(title)):
            if int(match[1]) > last and not title[0].isdigit():
                raise InputError(
                    f"{sheet.path} has a column {title!r}, but this exam ends at {columns[-1]}. "
                    "Is it another exam's sheet?"
                )
            column = f"Q{int(match[1])}{match[2]}"
            if found.setdefault(column, place) != place:
                raise InputError(f"{sheet.path} has two columns for {column}. Delete one.")
    if missing := [column for column in columns if column not in found]:
        raise InputError(
            f"{sheet.path} has no column {', '.join(missing[:10])}{', …' * (len(missing) > 10)}. "
            "Start from the responses.xlsx or responses.csv in the exam's folder."
        )
    return [found[column] for column in columns]
