"""Whose answers a row holds, and to which paper, wherever the row was read from.

A row's id, name, e-mail address and personal variant each point to some students on the roster.
The match is certain only if they all point to the same one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from ..exam.model import Paper, Student
from .columns import is_for_emails
from .names import SHORTENED, id_key, name_key, name_words, unguarded

ABSENT = {"absent", "abs"}
CHECKED = "checked"  # the column in which a marker confirms a row's variant and answers
CONFIRM = f"type yes in a column called {CHECKED}"

Place = int | str  # a row's number, or more if that is not enough: "3 of 'Group B'"


class FileName(str):
    """The place of a response that is a whole file."""


class Response(NamedTuple):
    """One script, as it was handed in. Any of what identifies it may be empty."""

    row: Place
    cells: tuple[str, ...]  # one for each question, or none if its file cannot be read
    id: str = ""
    name: str = ""
    emails: tuple[str, ...] = ()
    variant: str = ""
    checked: bool = False
    flaw: str = ""  # why the row is not whole, and what mends it
    unread: Mapping[int, str] = {}  # why some cells could not be read, by their index

    @property
    def is_empty(self) -> bool:
        """Whether the row holds no answers, but perhaps the word absent."""
        return all(not cell or cell.casefold() in ABSENT for cell in self.cells)


class Match(NamedTuple):
    """A row's likeliest student and paper."""

    student: Student
    sat: Paper | None  # the paper that it answers; with none, it cannot be marked
    own: Paper | None  # the paper made for this student, if they are on the roster
    named: set[str]  # everyone whose row it may be, by their variant
    doubt: str = ""  # why it is not certain, and what settles it
    remarks: tuple[str, ...] = ()

    @property
    def person(self) -> tuple[str, str]:
        """What is the same for all of one person's rows, whether or not they are on the roster."""
        if self.own:
            return "roster", self.own.variant
        if self.student.id:
            return "id", id_key(self.student.id)
        if self.student.name:
            return "name", name_key(self.student.name)
        return "variant", self.sat.variant if self.sat else ""


class Clue(NamedTuple):
    """One cell that identifies a row, and the variants of the students whom it fits."""

    kind: str
    text: str
    fits: set[str]
    partial: bool = False  # like "A. Example": it only supports another clue


class Register:
    """The roster, by each thing that a row may know a student by."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self._papers = {paper.variant: paper for paper in papers}
        self._students = {paper.variant: paper.student for paper in papers if paper.student}
        self._index: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._words = {variant: name_words(s.name) for variant, s in self._students.items()}
        for variant, student in self._students.items():
            emails = [student.id, *(cell for title, cell in student.other if is_for_emails(title))]
            keys = [("id", id_key(student.id)), ("name", name_key(student.name))]
            keys += [("e-mail", email.casefold()) for email in emails if "@" in email]
            keys += [("has", kind) for kind, key in keys if key]
            keys += [("lossy", _as_ascii(student.name))]
            keys += [("start", w[:n]) for w in self._words[variant] for n in range(1, len(w) + 1)]
            for key in keys:
                self._index[key].add(variant)

    def has_id(self, id: str) -> bool:
        return bool(id and self._id(id, set()).fits)

    def match(self, rows: list[Response]) -> list[tuple[Response, Match]]:
        written = {row.id.casefold() for row in rows}
        return [(row, self._match(row, self._clues(row, written))) for row in rows]

    def _clues(self, row: Response, written: set[str]) -> list[Clue]:
        """The most trusted comes first."""
        clues = [self._id(row.id, written)] if row.id else []
        for email in row.emails:
            key = email.casefold()
            fits = self._find("e-mail", key) or self._find("id", id_key(key.partition("@")[0]))
            clues.append(Clue("e-mail", email, fits))
        if row.name:
            clues.append(self._name(row.name))
        # A marker who has checked the row may know that its paper was made for someone else.
        borrowed = row.checked and any(row.variant not in clue.fits for clue in clues)
        if row.variant in self._students and not borrowed:
            clues.append(Clue("variant", row.variant, {row.variant}))
        return clues

    def _match(self, row: Response, clues: list[Clue]) -> Match:
        sat = self._papers.get(row.variant)
        written = Student(row.id or next(iter(row.emails), ""), row.name)
        named = {variant for clue in clues if not clue.partial for variant in clue.fits}
        if not named:
            named = set.intersection(*[clue.fits for clue in clues]) if clues else set()
            was_compared = self._students and clues
            if sat and not named:
                remark = f"Not on the roster. Marked on {sat.variant}, as the row says."
                return Match(written, sat, None, named, "", (remark,) if was_compared else ())
            doubt = f"{self._described(clues)} " if was_compared else ""
            doubt += "Fill in the id or the whole name, and the variant code, from the paper."
            return Match(written, None, None, named, doubt)

        votes = Counter(variant for clue in clues for variant in clue.fits & named)
        rank = {v: (votes[v], [v in clue.fits for clue in clues]) for v in named}
        best = max(rank.values())
        likeliest = {variant for variant in named if rank[variant] == best}
        if len(likeliest) > 1:
            choices = " or ".join(
                f"{self._students[v]}, variant {v}" for v in sorted(likeliest)[:5]
            )
            doubt = f"This could be {choices}. Fill in the id or the variant code."
            return Match(written, None, None, named, doubt)
        own = self._papers[likeliest.pop()]
        if row.variant and not sat:
            doubt = f"No paper has the variant code {row.variant[:20]}. Theirs is {own.variant}."
            return Match(written, None, None, named, doubt)
        return self._cross_checked(row, clues, sat or own, own, named)

    def _cross_checked(
        self, row: Response, clues: list[Clue], sat: Paper, own: Paper, named: set[str]
    ) -> Match:
        """A clue that fits nobody disagrees too, unless the roster has nothing to compare."""
        student = self._students[own.variant]
        against = [
            clue.kind
            for clue in clues
            if own.variant not in clue.fits
            and (clue.fits or own.variant in self._find("has", clue.kind))
        ]
        if against:
            doubt = f"{self._described(clues)} Correct what is wrong, from the paper."
            if against == ["variant"]:
                doubt += f" Their own variant is {own.variant}."
                doubt += f" If they did sit {sat.variant}, {CONFIRM}."
            elif "variant" not in against:
                doubt += f" If the rest is right, empty the {' and '.join(against)}."
            if not any(clue.fits for clue in clues if clue.kind != "variant"):
                doubt += f" If someone who is not on the roster sat this paper, {CONFIRM}."
            return Match(student, sat, own, named, doubt)
        remarks = []
        if row.id and student.id and unguarded(student.id).casefold() != row.id.casefold():
            remarks.append(f"The id {row.id} is taken as {student.id}, the only one it fits.")
        if sat is not own:
            whose = f"{sat.student}'s paper" if sat.student else "a spare paper"
            remarks.append(
                f"Marked on {sat.variant}, {whose}, as the row says. Their own is {own.variant}."
            )
        return Match(student, sat, own, {own.variant}, "", tuple(remarks))

    def _find(self, kind: str, key: str) -> set[str]:
        return self._index.get((kind, key), set()) if key else set()

    def _id(self, id: str, written: set[str]) -> Clue:
        """`written` has every row's id. If it has both 07 and 7, no zeros were lost."""
        if SHORTENED.fullmatch(id):
            short = Decimal(id.replace(",", "."))
            half = 10 ** max(0, int(short.as_tuple().exponent)) // 2
            low, high = int(short) - half, int(short) + half
            numbers = ((v, s.id) for v, s in self._students.items() if s.id.isdecimal())
            return Clue("id", id, {v for v, n in numbers if low <= int(n) <= high}, partial=True)
        fits = self._find("id", id_key(id)) or self._find("e-mail", id.casefold())
        fits = fits or self._find("name", name_key(id))  # written in each other's cells
        ids = {variant: self._students[variant].id.casefold() for variant in fits}
        if id.startswith("0") or written.issuperset(ids.values()):
            fits = {variant for variant in fits if ids[variant] == id.casefold()} or fits
        return Clue("id", id, fits)

    def _name(self, name: str) -> Clue:
        if fits := self._find("name", name_key(name)) or self._find("id", id_key(name)):
            return Clue("name", name, fits)
        if "?" in name or "_" in name:
            return Clue("name", name, self._find("lossy", _as_ascii(name)), partial=True)
        words = name_words(name)
        for tried in (words, words[:1] + words[1:][-1:]):  # then without any middle names
            found = set.intersection(*[self._find("start", word) for word in tried or [""]])
            fits = fits or {v for v in found if _abbreviates(tried, self._words[v])}
        whole = {variant for variant in fits if sorted(self._words[variant]) == sorted(words)}
        return Clue("name", name, whole or fits, partial=not whole)

    def _described(self, clues: list[Clue]) -> str:
        """Such as: The id 7 fits Ada (7), but the name Bo and the variant K7QX fit Bo (8)."""
        groups = defaultdict(list)
        for clue in clues:
            who = " or ".join(str(self._students[variant]) for variant in sorted(clue.fits)[:3])
            who += " or others" if len(clue.fits) > 3 else ""
            groups[who or "nobody on the roster"].append(f"the {clue.kind} {clue.text}")
        said = ", but ".join(
            f"{' and '.join(cells)} {'fit' if cells[1:] else 'fits'} {who}"
            for who, cells in groups.items()
        )
        return f"{said[0].upper()}{said[1:]}."


def _abbreviates(written: Iterable[str], words: list[str]) -> bool:
    """Whether each written word is a different one of `words`, or the start of one."""
    left = sorted(words, key=len)
    for start in sorted(written, key=len, reverse=True):
        if not (found := [word for word in left if word.startswith(start)]):
            return False
        left.remove(found[0])
    return True


def _as_ascii(name: str) -> str:
    """Saving as plain CSV can turn each letter beyond ASCII into a question mark."""
    return name.encode("ascii", "replace").decode().replace("_", "?").casefold()
