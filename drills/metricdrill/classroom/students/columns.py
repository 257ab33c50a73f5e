"""Which columns of a roster, a response sheet or a gradebook say who each row is."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

from metrictools.tables import Sheet, fold

from .names import printable

MOST_BYTES = 20 * 2**20
MOST_ROWS = 10_000

# Column titles, the likeliest first.
ADDRESSES = (
    "email", "email address", "student email", "mail", "adresse de courriel", "courriel",
    "dirección de correo", "correo", "e-mail-adresse",
)  # fmt: skip
IDS = (
    "student id", "student number", "student no", "student #", "sis user id", "id number",
    "candidate number", "matriculation number", "registration number", "orgdefinedid",
    "matrikelnummer", "matrikel-nr", "matr.-nr", "id-nummer", "numéro d'identification",
    "numéro d’identification", "numéro étudiant", "número de id", "id", "roll number", "roll no",
    "sid", "uid", "user id", "netid", "username", "login", "sis login id", *ADDRESSES,
)  # fmt: skip
NAMES = ("name", "full name", "student name", "student", "names", "students", "display name")
FIRST = (
    "first name", "given name", "given names", "forename", "first", "vorname", "prénom", "nombre",
)  # fmt: skip
LAST = (
    "last name", "surname", "family name", "last", "nachname", "nom de famille", "nom",
    "apellido(s)", "apellidos", "apellido", "name",
)  # fmt: skip
IDS_AND_NAMES = (*IDS, *NAMES, *FIRST, *LAST)

TIME = re.compile(r"[0-9]:[0-9]{2}|[0-9]([./-])[0-9]{1,2}\1[0-9]")  # or only a date


class StudentTable:
    """A table with a row for each student. A column is known by its place, counting from 0."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.header = sheet, sheet.header

    @cached_property
    def rows(self) -> dict[int, list[str]]:
        """By number. It stops one row past the limit, which is enough to refuse the file."""
        return dict(islice(self.sheet.rows(), MOST_ROWS + 1))

    def cells(self, column: int) -> list[str]:
        return [cells[column] for cells in self.rows.values()]

    def count_addresses(self, column: int) -> int:
        return sum("@" in cell for cell in self.cells(column))

    def titled(self, titles: Iterable[str]) -> list[int]:
        """The columns that have these titles, in the order of the titles."""
        header = [fold(title).strip(".:*") for title in self.header]
        return [i for title in titles for i, found in enumerate(header) if found == fold(title)]

    def name_columns(self, is_moodle: bool = False) -> list[int]:
        """The column with the whole name, or those with its parts. `Name` can be either."""
        first, last, whole = self.titled(FIRST)[:1], self.titled(LAST)[:1], self.titled(NAMES)[:1]
        first = first or [i for i in self.titled(["name"])[:1] if i not in last]
        if first and last:
            return first + last
        if is_moodle and not whole and min(self.titled(IDS), default=2) > 1:
            return [0, 1]  # in any language
        return whole or first + last

    def id_columns(self) -> list[int]:
        """The columns with an id's title, the likeliest first, less a form's own count."""
        return [i for i in self.titled(IDS) if not self.counts_submissions(i)]

    def address_columns(self) -> list[int]:
        """The first column that holds e-mail addresses, whatever it is called."""
        every = range(len(self.header))
        return [i for i in every if self.count_addresses(i) > len(self.rows) / 2][:1]

    def counts_submissions(self, column: int) -> bool:
        """A form numbers its submissions in a column called ID, with their times in the next."""
        if self.sheet.has("start time") or self.sheet.has("completion time"):
            return column in self.titled(["id"])[:1]  # even if it was edited since
        return column in self.titled(["id"]) and all(
            re.fullmatch("[1-9][0-9]{0,3}", cells[column])
            and TIME.search("".join(cells[column + 1 : column + 2]))
            for cells in self.rows.values()
        )


def is_for_emails(title: str) -> bool:
    return "mail" in title.casefold() or title.casefold() in ADDRESSES


def joined(cells: Sequence[str], columns: Iterable[int]) -> str:
    return printable(" ".join(cells[i] for i in columns))
