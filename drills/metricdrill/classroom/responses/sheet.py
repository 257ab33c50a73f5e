"""The rows of a filled response sheet, whatever the order of its rows and columns."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from metricbook import InputError
from metrictools.tables import Sheet, fold, read_tables

from ...questions.question import PARTS
from ..exam.model import Exam
from ..students.columns import (
    IDS_AND_NAMES,
    MOST_BYTES,
    MOST_ROWS,
    StudentTable,
    is_for_emails,
    joined,
)
from ..students.matching import ABSENT, CHECKED, Register, Response
from ..students.names import LONGEST, unguarded

VARIANTS = ("variant", "variant code", "code", "version")
WHO = (*VARIANTS, *IDS_AND_NAMES)
REMARKS = (CHECKED, "note", "notes", "comment", "comments", "remark", "remarks")
YES = ("yes", "y", "true", "1", "x", "ok")
QUESTION = re.compile(r"(?:q|question)?0*([0-9]{1,4})\(?([a-z]?)[).:]?")
# A form's titles: "3. Your answer", "3(b) Recall", "Answer to question 3" or "Answers [Q3]".
_NUMBER = r"0*([0-9]{1,3})(?: ?\(([a-h])\)|([a-h]))?"
IN_A_TITLE = re.compile(rf"\b(?:question|q|answer) ?{_NUMBER}(?!\w)")
NUMBERED = re.compile(rf"{_NUMBER}(?:[.):]|(?<=\)) |(?= [-–] | (?:your )?answer))(?![0-9])")
NO_ANSWER = re.compile(r"(your)?(points?|scores?|marks?|feedback|comments?|notes?|working)")
ANSWER = re.compile(r"[a-h]([ ,]*[a-h])?|[-−]?[0-9.,/]+ ?%?", re.IGNORECASE)


def read_responses(exam: Exam, path: Path) -> tuple[list[Response], list[str]]:
    """The rows of every worksheet, with a cell for each of the exam's columns, and notes."""
    columns, on_roster = exam.columns, Register(exam.papers).has_id
    titles = [q + column[1:] for column in columns for q in ("q", "question")]
    every = read_tables(path, [*titles, *WHO], most_bytes=MOST_BYTES)
    sheets = [s for s in every if StudentTable(s).titled(WHO) and any(_numbered(s))] or every[:1]
    for sheet in every:
        if sheet not in sheets and _holds_answers(sheet, len(columns), on_roster):
            raise InputError(
                f"{_named(sheet)} seems to hold students' answers, but has no header row. Give it "
                "the same header as the first worksheet, or hide it if it is not to be marked."
            )
    notes = [
        f"The worksheet {sheet.reading.worksheet!r} is not marked. If it holds answers, give it "
        "the same header row as the first."
        for sheet in every
        if sheet not in sheets
    ]
    responses: list[Response] = []
    for sheet in sheets:
        found = _responses(sheet, columns, on_roster, notes)
        if sheets[1:]:
            found = [r._replace(row=f"{r.row} of {sheet.reading.worksheet!r}") for r in found]
        responses += found
        if len(responses) > MOST_ROWS:
            raise InputError(f"{path} has more rows than the limit of {MOST_ROWS:,}.")
    return responses, list(dict.fromkeys(notes))


def _holds_answers(sheet: Sheet, questions: int, on_roster: Callable[[str], bool]) -> bool:
    """Whether some row starts with a student's id, and has as many answers as a whole script."""
    return any(
        on_roster(cells[0]) and sum(bool(ANSWER.fullmatch(c)) for c in cells[1:]) >= questions
        for _, cells in islice(sheet.reading.records(), MOST_ROWS)
        if cells
    )


def _responses(
    sheet: Sheet, columns: Sequence[str], on_roster: Callable[[str], bool], notes: list[str]
) -> list[Response]:
    table, asked = StudentTable(sheet), _asked(sheet)
    filled = {i for cells in table.rows.values() for i, cell in enumerate(cells) if cell}
    answers = _question_columns(sheet, columns)
    mail = [i for i in asked if is_for_emails(sheet.header[i])]
    usernames = table.titled(["username"])  # as Google Forms has called the address
    emails = sorted(filter(table.count_addresses, {*mail, *usernames}))
    ids = _id_column(table, filled - {*mail, *emails}, on_roster)
    names = table.name_columns()
    variants = [sheet.find(title) for title in VARIANTS if sheet.has(title)][:1]
    variants = variants or [i for i in asked if "variant" in fold(sheet.header[i])][:1]
    # Microsoft Forms takes the name from the account, so it says nothing that the address does not.
    is_account = any(map(table.counts_submissions, table.titled(["id"])))
    checked = table.titled([CHECKED])[:1]
    if table.rows and filled.isdisjoint(ids + names + emails + variants):
        raise InputError(
            f"{_named(sheet)} needs a filled column called student id, name, email or variant, "
            "to say whose each row is."
        )

    notes += sheet.notes
    used = {*answers, *ids, *names, *emails, *variants, *checked}
    if unused := [i for i in asked if i in filled - used]:
        others = ", ".join(repr(sheet.header[i][:30] or f"column {i + 1}") for i in unused)
        notes.append(f"Not used for marking: {others}.")

    def text(cells: list[str], columns: Sequence[int]) -> str:
        return unguarded(joined(cells, columns))[: 2 * LONGEST]

    def response(row: int, cells: list[str]) -> Response:
        given = tuple(text(cells, [i]) for i in answers)
        variant = text(cells, variants).replace(" ", "").upper()
        addresses = tuple(text(cells, [i]) for i in emails if "@" in cells[i])
        name = text(cells, names)
        if is_account and (name == "anonymous" or any(map(on_roster, addresses))):
            name = ""
        return Response(
            row,
            given,
            id=text(cells, ids),
            name=name,
            emails=addresses,
            variant="" if variant.casefold() in ABSENT and not any(given) else variant,
            checked=text(cells, checked).casefold() in YES,
            flaw=flaws.get(row, ""),
        )

    flaws = _flaws(sheet, set(table.rows))
    return [response(row, cells) for row, cells in table.rows.items()]


def _id_column(table: StudentTable, among: set[int], on_roster: Callable[[str], bool]) -> list[int]:
    """Of the columns with an id's title, the likeliest that has an id from the roster."""
    found = [i for i in table.id_columns() if i in among]
    if not (table.name_columns() or any(map(table.sheet.has, VARIANTS))):
        # With nothing to support it, a less likely column of 1, 2, 3 may only number the rows.
        numbers = [str(n) for n in range(1, len(table.rows) + 1)]
        found[1:] = [i for i in found[1:] if table.cells(i) != numbers]
    return ([i for i in found if any(map(on_roster, table.cells(i)))] or found)[:1]


def _flaws(sheet: Sheet, rows: set[int]) -> dict[int, str]:
    """Why a row is not whole: a cell too many or too few moves every later answer along."""
    wanted = {sheet.header_row, *rows}
    records = dict(islice((r for r in sheet.reading.records() if r[0] in wanted), len(wanted)))
    width, usual = len(sheet.header), len(records.pop(sheet.header_row))
    if not sheet.reading.separator:
        return {
            row: f"Has {cells[width].strip()!r} after its last column, so its answers may have "
            "moved along. Put each under its question, or give that column a title."
            for row, cells in records.items()
            if cells[width:] and ANSWER.fullmatch(cells[width].strip())
        }
    lengths = {len(cells) for cells in records.values()}
    if len(records) > 1 == len(lengths) and min(lengths) >= width:
        return {}  # some programs end every row with a separator, or only the header
    return {
        row: f"Has {len(cells)} cells where the header has {usual}, so its answers may have "
        "moved along. Give it one cell for each column, with - for a blank answer and "
        'quotation marks round one such as "0,45".'
        for row, cells in records.items()
        if len(cells) != usual and not _lacks_only_remarks(sheet, cells)
    }


def _lacks_only_remarks(sheet: Sheet, cells: list[str]) -> bool:
    """If a cell had been left out earlier, the last one would be a remark, or an empty one."""
    missing = sheet.header[len(cells) :]
    ends_well = len(cells) <= len(sheet.header) and bool(cells[-1].strip())
    return ends_well and all(fold(title) in REMARKS for title in missing)


def _named(sheet: Sheet) -> str:
    worksheet = sheet.reading.worksheet
    return f"The worksheet {worksheet!r} of {sheet.path}" if worksheet else str(sheet.path)


def _asked(sheet: Sheet) -> list[int]:
    """The columns, less those that a form adds to a question X: "X [Score]" and "Points - X"."""
    titles = {*sheet.header} - {""}
    return [
        i
        for i, title in enumerate(sheet.header)
        if titles.isdisjoint([title.rpartition(" [")[0], title.partition(" - ")[2]])
    ]


def _numbered(sheet: Sheet) -> Iterator[tuple[int, int, str, bool]]:
    """Each question's place, number and part, and whether its title has no other words."""
    for place in _asked(sheet):
        title = sheet.header[place].casefold()
        if match := QUESTION.fullmatch(fold(title)):
            yield place, int(match[1]), match[2], True
        elif match := IN_A_TITLE.search(title) or NUMBERED.match(title):
            rest = re.sub(r"\W", "", title.replace(match[0], "", 1))
            if not NO_ANSWER.fullmatch(rest) and rest.removeprefix("your") not in map(fold, WHO):
                yield place, int(match[1]), match[2] or match[3] or "", False


def _question_columns(sheet: Sheet, columns: Sequence[str]) -> list[int]:
    found: dict[str, int] = {}
    last, numbered = int(columns[-1].strip("Q" + PARTS)), list(_numbered(sheet))
    bare = {(number, part) for _, number, part, is_bare in numbered if is_bare}
    for place, number, part, is_bare in numbered:
        title, column = sheet.header[place], f"Q{number}{part}"
        if number > last and (not title[0].isdigit() or "answer" in title.casefold()):
            raise InputError(
                f"{_named(sheet)} has a column {title[:60]!r}, but this exam ends at "
                f"{columns[-1]}. Is it another exam's sheet?"
            )
        if (is_bare or (number, part) not in bare) and found.setdefault(column, place) != place:
            raise InputError(f"{_named(sheet)} has two columns for {column}. Delete one.")
    if missing := [column for column in columns if column not in found]:
        listed = ", ".join(missing[:10]) + (", …" if missing[10:] else "")
        raise InputError(
            f"{_named(sheet)} has no column {listed}. "
            "Start from the responses.xlsx or responses.csv in the exam's folder. In a form, "
            "start each question's title with its number, as in '1. Your answer'."
        )
    return [found[column] for column in columns]
