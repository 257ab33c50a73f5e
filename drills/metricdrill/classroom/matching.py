"""Whose answers a row holds, and to which paper. Where the row is unclear, nobody's."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from .manifest import Exam, Paper, Student
from .responses import Response
from .roster import SHORTENED
from .sheets import unguarded


class Unclear(Exception):
    """Why a row cannot be marked, and what would settle it."""


class Match(NamedTuple):
    student: Student
    sat: Paper
    own: Paper | None  # the paper made for this student, if they are on the roster
    remarks: list[str]


class Register:
    """The exam's papers, by each thing that a row may know them by."""

    def __init__(self, exam: Exam, responses: Sequence[Response]) -> None:
        self._by_variant = {paper.variant: paper for paper in exam.papers}
        self._by_id: dict[str, list[Paper]] = defaultdict(list)
        self._by_name: dict[str, list[Paper]] = defaultdict(list)
        self._named = [paper for paper in exam.papers if paper.student]
        self._written = {response.id.casefold() for response in responses}
        for paper in self._named:
            self._by_id[id_key(_owner(paper).id)].append(paper)
            self._by_name[name_key(_owner(paper).name)].append(paper)

    def match(self, row: Response) -> Match:
        """Raises Unclear. The id says who it is; failing that the name, and then the variant."""
        sat = self._by_variant.get(row.variant)
        remarks: list[str] = []
        own = self._own(row, sat, remarks)
        if row.variant and not sat:
            theirs = f" Their own is {own.variant}." if own else ""
            raise Unclear(f"No paper has the variant code {row.variant[:20]}.{theirs}")
        if not (sat := sat or own):
            raise Unclear("Fill in the variant code, from the top of the paper.")
        if own is None:
            if self._named and (row.id or row.name):
                remarks.append(f"Not on the roster. Marked on the spare paper {sat.variant}.")
            return Match(Student(row.id, row.name), sat, None, remarks)
        if sat is not own:
            whose = f"{sat.student}'s paper" if sat.student else "a spare paper"
            remarks.append(
                f"Marked on {sat.variant}, {whose}, as the row says. Their own is {own.variant}."
            )
        return Match(_owner(own), sat, own, remarks)

    def _own(self, row: Response, sat: Paper | None, remarks: list[str]) -> Paper | None:
        """The roster's paper for this row's student, or None for one who is not on it."""
        owner = sat.student if sat else None
        if row.id and (found := self._with_id(row, sat)):
            own = self._one(found, row, sat, f"The id {row.id}")
            student = _owner(own)
            if unguarded(student.id).casefold() != row.id.casefold():
                remarks.append(f"The id {row.id} is taken as {student.id}, the only one it fits.")
            if row.name and student.name and not _same_name(row.name, student.name):
                if name_key(row.name) in self._by_name:
                    raise Unclear(f"The id is {student.name}'s, but the name is another student's.")
                remarks.append(f"The row says {row.name}, but the id is {student.name}'s.")
            return own
        named = self._by_name.get(name_key(row.name), []) if row.name else []
        if found := [paper for paper in named if not (row.id and _owner(paper).id)]:
            return self._one(found, row, sat, f"The name {row.name}")
        if owner and not (row.id and owner.id):
            if not row.name or not owner.name or _same_name(row.name, owner.name):
                return sat
        elif not self._named or (sat and not owner) or not (row.id or row.name):
            return None
        what = f"id {row.id}" if row.id and (not owner or owner.id) else f"name {row.name}"
        hint = f" The variant {row.variant} was made for {owner}." if owner else ""
        raise Unclear(f"Unknown {what}: it is not on the roster.{hint}")

    def _with_id(self, row: Response, sat: Paper | None) -> list[Paper]:
        if sat and SHORTENED.fullmatch(row.id) and _owner(sat).id.isdecimal():
            short = Decimal(row.id.replace(",", "."))
            unit = Decimal(10) ** int(short.as_tuple().exponent)
            # Many ids shorten alike, so the variant code has to bear this one out.
            return [sat] if abs(int(_owner(sat).id) - short) <= unit / 2 else []
        return self._by_id.get(id_key(row.id), [])

    def _one(self, found: list[Paper], row: Response, sat: Paper | None, what: str) -> Paper:
        """Between students who share a name, or an id but for its zeros, the rest must tell."""
        exact = [p for p in found if row.id and _owner(p).id.casefold() == row.id.casefold()]
        others_listed = all(_owner(p).id.casefold() in self._written for p in found)
        for fitting in (
            found,
            [paper for paper in found if paper is sat],
            [paper for paper in found if row.name and _owner(paper).name == row.name],
            exact if others_listed or row.id.startswith("0") else [],
        ):
            if len(fitting) == 1:
                return fitting[0]
        choices = " or ".join(f"{paper.student}, variant {paper.variant}" for paper in found[:5])
        raise Unclear(f"{what} could be {choices}. Fill in the variant code.")


def id_key(id: str) -> str:
    """What is left of an id once a spreadsheet has taken it for a number."""
    id = unguarded(id).casefold()
    number = re.fullmatch(r"0*([0-9]+)(?:[.,]0{1,2})?", id)
    return number[1] if number else id


def name_key(name: str) -> str:
    """`Doe, Jane` is `Jane Doe`. A column of names may really hold ids."""
    last, _, first = id_key(name).replace("’", "'").partition(",")
    return " ".join(f"{first} {last}".split())


def _same_name(written: str, name: str) -> bool:
    """Saving as plain CSV can turn each letter beyond ASCII into a question mark."""
    lossy = len(written) == len(name) and all(
        a == b or (a in "?_" and not b.isascii()) for a, b in zip(written, name, strict=True)
    )
    return lossy or name_key(written) == name_key(name)


def _owner(paper: Paper) -> Student:
    return paper.student or Student()
