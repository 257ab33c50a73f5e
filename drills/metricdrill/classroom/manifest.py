"""An exam as a file: every paper's questions, with all that marking and feedback need.

These classes are only the file's layout. record.py turns a Question into an Item, and back.
"""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from metricbook import InputError

from ..bank.catalogue import mistakes
from ..questions import formula
from ..questions.formula import Exact
from ..questions.mistake import Mistake
from ..questions.picture import Picture

FILE = "manifest.json"
FORMAT = "metricdrill-exam"
VERSION = 2
MOST_BYTES = 500 * 2**20

Formula = str | list[Any]  # a name or a number, or an operator and its operands: ["/", "TP", "40"]


class StoredTable(Struct, tag="table"):
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Line(Struct, tag="line"):
    """A name, then each form that it takes, after its sign."""

    name: Formula
    forms: list[tuple[str, Formula]]


class StoredNumber(Struct):
    """A value, and how far from it an answer may be."""

    value: Exact
    tolerance: Exact

    @property
    def exact(self) -> tuple[Fraction, Fraction]:
        return Fraction(self.value), Fraction(self.tolerance)


class StoredSlip(StoredNumber):
    """A mistake on one question's numbers: the lines that go wrong, and the right ones."""

    mistake: str
    wrong: list[Line]
    right: list[Line]


class StoredOption(Struct):
    text: str
    correct: bool
    feedback: str
    mistake: str | None


class Item(Struct):
    """One question on one paper. A verbal one has no `key`, `slips` or `working`."""

    id: str
    stem: list[str | StoredTable | Picture]
    options: dict[str, StoredOption]  # by letter
    answer: str  # as one would say it
    reason: str
    key: StoredNumber | None = None
    places: Annotated[int, Meta(ge=0, le=20)] = 0  # the decimals asked for
    at_most_one: bool = False  # so that 66.7 can only be a percentage
    slips: list[StoredSlip] = []
    working: list[Line | StoredTable] = []
    notes: tuple[str, ...] = ()
    part: Annotated[int, Meta(ge=0, le=8)] = 0  # 1 for (a), whose stem has the scene; 0 for none
    at_least: float | None = None  # a part's lowest possible answer
    formulas: list[formula.Formula] = []  # a later part's key, then its slips, for follow-through


class Student(Struct, frozen=True):
    id: str = ""
    name: str = ""
    other: tuple[tuple[str, str], ...] = ()  # the roster's other columns: each title and cell

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id


class Paper(Struct):
    """A paper with no student is open: anyone may sit it."""

    variant: str
    student: Student | None
    items: list[Item]


class Skill(Struct):
    """What one position asks, on every paper."""

    id: str
    topic: str
    kind: Literal["choice", "multi", "number"]
    points: Annotated[float, Meta(gt=0)] = 1
    label: str = ""  # such as "3b" for a part; empty means its position


class Exam(Struct, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    title: str
    seed: str  # as text, which no JSON reader rounds
    page: Literal["a4", "letter"]
    skills: Annotated[list[Skill], Meta(min_length=1)]
    chapters: dict[str, str]  # by topic
    mistakes: dict[str, Mistake]  # by id
    papers: Annotated[list[Paper], Meta(min_length=1)]

    @property
    def columns(self) -> list[str]:
        return [f"Q{skill.label or number}" for number, skill in enumerate(self.skills, 1)]


class _Stamp(Struct):
    format: str
    version: int


def save(exam: Exam, folder: Path) -> None:
    (folder / FILE).write_bytes(msgspec.json.encode(exam) + b"\n")


def is_exam(folder: Path) -> bool:
    """Whether some release made this folder. Other programs have a manifest.json too."""
    if not (folder / FILE).is_file():
        return False
    with (folder / FILE).open("rb") as file:
        return f'"{FORMAT}"'.encode() in file.read(200)


def load(folder: Path) -> Exam:
    path = folder / FILE
    if not path.is_file():
        raise InputError(
            f"{folder} is not an exam: it has no {FILE}. Name the folder that "
            "`metricdrill papers` made, and then the response sheet."
        )
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path} is over the limit of {MOST_BYTES >> 20} MB.")
    data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    try:
        stamp = msgspec.json.decode(data, type=_Stamp)
        if stamp.format != FORMAT:
            raise ValueError(f"its format is not {FORMAT}")
        if stamp.version <= VERSION:
            return _consistent(msgspec.json.decode(data, type=Exam))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged, or is not an exam's manifest: {error}.") from None
    raise InputError(
        f"{path} is in version {stamp.version} of its format, and this release reads up to "
        f"version {VERSION}. Install a newer metricbook to mark it."
    )


def _consistent(exam: Exam) -> Exam:
    topics = {s.topic for s in exam.skills} | {m.topic for m in exam.mistakes.values()}
    if not topics <= exam.chapters.keys():
        raise ValueError("a topic has no chapter")
    for paper in exam.papers:
        named = {o.mistake for item in paper.items for o in item.options.values() if o.mistake}
        named |= {slip.mistake for item in paper.items for slip in item.slips}
        keyed = all(item.key or item.options for item in paper.items)
        if not (len(paper.items) == len(exam.skills) and named <= exam.mistakes.keys() and keyed):
            raise ValueError(f"the variant {paper.variant} is incomplete")
    for id, stored in exam.mistakes.items():
        # The first release stored no titles.
        title = stored.title or mistakes().get(id, stored).title or stored.feedback
        exam.mistakes[id] = replace(stored, id=id, title=title)
    return exam
