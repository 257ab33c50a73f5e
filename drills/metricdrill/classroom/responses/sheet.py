"""The rows of a filled response sheet, whatever the order of its rows and columns."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from metricbook import InputError
from metrictools.tables import Sheet, fold, read_tables

from ...questions.question import PARTS
from ..spreadsheets import unguarded
from ..students import roster
from ..students.lms import Row
from ..students.matching import ABSENT, CHECKED, Response, is_for_emails

MOST_ROWS = 10_000
VARIANTS = ("variant", "variant code", "code", "version")
WHO = (*VARIANTS, *roster.IDS, *roster.NAMES, *roster.FIRST, *roster.LAST)
REMARKS = (CHECKED, "note", "notes", "comment", "comments", "remark", "remarks")
YES = ("yes", "y", "true", "1", "x", "ok")
QUESTION = re.compile(r"(?:q|question)?0*([0-9]{1,4})\(?([a-z]?)[).:]?")
# A form's titles: "3. Your answer", "3(b) Recall", "Answer to question 3" or "Answers [Q3]".
_NUMBER = r"0*([0-9]{1,3})(?: ?\(([a-h])\)|([a-h]))?"
IN_A_TITLE = re.compile(rf"\b(?:question|q|answer) ?{_NUMBER}(?!\w)")
NUMBERED = re.compile(rf"{_NUMBER}(?:[.):]|(?<=\)) |(?= [-–] | (?:your )?answer))(?![0-9])")
NO_ANSWER = re.compile(r"(your)?(points?|scores?|marks?|feedback|comments?|notes?|working)")
ANSWER = re.compile(r"[a-h]([ ,]*[a-h])?|[-−]?[0-9.,/]+ ?%?", re.IGNORECASE)


def read_responses(
    path: Path, columns: Sequence[str], on_roster: Callable[[str], bool]
) -> tuple[list[Response], list[str]]:
    """The rows of every worksheet, with a cell for each of the exam's `columns`, and notes.

    `on_roster` says whether an id is a student's, which tells between several columns of ids.
    """
    titles = [q + column[1:] for column in columns for q in ("q", "question")]
    every = read_tables(path, [*titles, *WHO], most_bytes=roster.MOST_BYTES)
    sheets = [
        sheet for sheet in every if roster.titled(sheet, WHO) and any(_numbered(sheet))
    ] or every[:1]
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
    rows = list(islice(sheet.rows(), MOST_ROWS + 1))
    answers = _question_columns(sheet, columns)
    mail = [i for i in _asked(sheet) if is_for_emails(sheet.header[i])]
    emails = sorted(
        i
        for i in {*mail, *roster.titled(sheet, ["username"])}  # as Google Forms has called it
        if any("@" in cells[i] for _, cells in rows)
    )
    ids = _id_column(sheet, rows, mail + emails, on_roster)
    names = roster.find_name(sheet)
    variants = [sheet.find(title) for title in VARIANTS if sheet.has(title)][:1]
    variants = variants or [i for i in _asked(sheet) if "variant" in fold(sheet.header[i])][:1]
    # Microsoft Forms takes the name from the account, so it says nothing that the address does not.
    is_account = any(
        roster.counts_submissions(sheet, rows, i) for i in roster.titled(sheet, ["id"])
    )
    checked = roster.titled(sheet, [CHECKED])[:1]
    if rows and not any(cells[i] for i in ids + names + emails + variants for _, cells in rows):
        raise InputError(
            f"{_named(sheet)} needs a filled column called student id, name, email or variant, "
            "to say whose each row is."
        )

    notes += sheet.notes
    used = {*answers, *ids, *names, *emails, *variants, *checked}
    unused = [i for i in _asked(sheet) if i not in used and any(c[i] for _, c in rows)]
    if unused:
        others = ", ".join(repr(sheet.header[i][:30] or f"column {i + 1}") for i in unused)
        notes.append(f"Not used for marking: {others}.")

    def text(cells: list[str], columns: Sequence[int]) -> str:
        return unguarded(roster.joined(cells, columns))[: 2 * roster.LONGEST]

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

    flaws = _flaws(sheet, rows)
    return [response(row, cells) for row, cells in rows]


def _id_column(
    sheet: Sheet, rows: list[Row], emails: list[int], on_roster: Callable[[str], bool]
) -> list[int]:
    """Of the columns with an id's title, the likeliest that has an id from the roster."""
    found = [
        i
        for i in roster.titled(sheet, roster.IDS)
        if any(cells[i] for _, cells in rows)
        and i not in emails
        and not roster.counts_submissions(sheet, rows, i)
    ]
    if not (roster.find_name(sheet) or any(map(sheet.has, VARIANTS))):
        # With nothing to bear it out, a less likely column of 1, 2, 3 may only number the rows.
        numbers = [str(n) for n in range(1, len(rows) + 1)]
        found[1:] = [i for i in found[1:] if [cells[i] for _, cells in rows] != numbers]
    return ([i for i in found if any(on_roster(cells[i]) for _, cells in rows)] or found)[:1]


def _flaws(sheet: Sheet, rows: list[Row]) -> dict[int, str]:
    """Why a row is not whole: a cell too many or too few moves every later answer along."""
    wanted = {sheet.header_row, *(row for row, _ in rows)}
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
