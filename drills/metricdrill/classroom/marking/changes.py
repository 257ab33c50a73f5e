"""What the instructor changed after the exam. It is kept in the exam's folder for each grading."""

import re
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from metricbook import InputError
from metricbook.messages import suggest
from metrictools.documents import Schema, read_document
from metrictools.saving import write_whole

from ..exam.model import Exam, Student, exactly
from ..reading.matching import id_key, name_key
from ..reading.roster import LONGEST, printable
from .answers import MarkedCell
from .marks import Entry, Marks, rounded

FILE = "changes.json"
VERSION = 1


class Override(Schema):
    """One student's points for one column. The variant tells apart students who have no id."""

    student: Student
    variant: str
    question: str
    points: Annotated[float, Meta(ge=0)]
    reason: str

    def is_for(self, entry: "Entry | Override") -> bool:
        if self.student.id:
            return self.student.id == entry.student.id
        return (self.student.name, self.variant) == (entry.student.name, entry.variant)


class Changes(Schema):
    """Questions are named as the sheet's columns are, such as Q3 or Q3b."""

    version: int = VERSION
    void: list[str] = msgspec.field(default_factory=list)
    full_credit: list[str] = msgspec.field(default_factory=list)
    overrides: list[Override] = msgspec.field(default_factory=list)


Person = TypeVar("Person", Entry, Override)


def load(folder: Path, exam: Exam) -> Changes:
    path = folder / FILE
    changes = read_document(path, Changes, newest=VERSION) if path.exists() else Changes()
    for column in [*changes.void, *changes.full_credit, *(o.question for o in changes.overrides)]:
        if column not in exam.columns:
            raise InputError(f"{path} names {column[:20]!r}, which is no question of this exam.")
    return changes


def save(changes: Changes, folder: Path) -> None:
    if changes != Changes() or (folder / FILE).exists():
        write_whole(folder / FILE, msgspec.json.format(msgspec.json.encode(changes)) + b"\n")


def change_questions(
    changes: Changes, exam: Exam, void: Sequence[str], full: Sequence[str], undo: Sequence[str]
) -> None:
    """What is asked now replaces whatever was decided before about the same question."""
    asked: dict[str, str] = {}
    for flag, numbers in (("--void", void), ("--full-credit", full), ("--undo", undo)):
        for number in numbers:
            columns = _columns(exam, number)
            if flag == "--undo" and not {*changes.void, *changes.full_credit} & {*columns}:
                raise InputError(
                    f"Question {number} was neither voided nor given full credit. "
                    "For one student's mark, use --undo-override."
                )
            for column in columns:
                if asked.setdefault(column, flag) != flag:
                    raise InputError(f"{column} has both {asked[column]} and {flag}. Give one.")
    now = dict.fromkeys(changes.full_credit, "--full-credit")
    now |= dict.fromkeys(changes.void, "--void") | asked
    changes.void = [column for column in exam.columns if now.get(column) == "--void"]
    changes.full_credit = [column for column in exam.columns if now.get(column) == "--full-credit"]
    if changes.void == exam.columns:
        raise InputError("That voids every question, and leaves nothing to mark.")


def override(
    changes: Changes, marks: Marks, who: str, number: str, points: float, reason: str
) -> None:
    column, *parts = _columns(marks.exam, number)
    if parts:
        raise InputError(f"Question {number} is in parts. Name one, such as {column[1:]}.")
    if column in changes.void + changes.full_credit:
        raise InputError(f"{column} is changed for everyone. Add --undo {column[1:]} first.")
    if not (found := _called(who, marks.scored) or _called(who, marks.entries)):
        advice = suggest(who, [entry.student.name for entry in marks.entries])
        raise InputError(f"No student has the id, name or variant {who[:60]!r}. {advice}".strip())
    if found[1:]:
        choices = " or ".join(f"{entry.student}, variant {entry.variant}" for entry in found[:5])
        raise InputError(f"{who!r} could be {choices}. Give the id or the variant code.")
    if not (entry := found[0]).answers:
        raise InputError(f"{entry.label} is {entry.status}, so has no mark to override.")
    worth = marks.worth[marks.exam.columns.index(column)]
    if not 0 <= points <= max(rounded(worth), worth):
        raise InputError(f"Give {column} from 0 to {rounded(worth)} points, not {points:g}.")
    if not 0 < len(reason := printable(reason)) <= LONGEST:
        raise InputError(f"An override needs a reason of 1 to {LONGEST} characters.")
    points = float(worth) if points == rounded(worth) else points  # 0.33 is all of a third
    student = Student(entry.student.id, entry.student.name)
    kept = [o for o in changes.overrides if not (o.question == column and o.is_for(entry))]
    changes.overrides = [*kept, Override(student, entry.variant, column, points, reason)]


def undo_override(changes: Changes, exam: Exam, who: str, number: str) -> None:
    columns = _columns(exam, number)
    if not (found := _called(who, [o for o in changes.overrides if o.question in columns])):
        raise InputError(f"{who[:60]!r} has no override for question {number}.")
    if not all(map(found[0].is_for, found)):
        raise InputError(f"{who!r} could be several students. Give the id or the variant code.")
    changes.overrides = [o for o in changes.overrides if o not in found]


def apply(changes: Changes, marks: Marks) -> None:
    """Change the marks, and say how: to the instructor, and to each student concerned."""
    for index, column in enumerate(marks.exam.columns):
        if column in changes.void:
            marks.worth[index], marks.withdrawn[index] = Fraction(0), "voided"
            said = f"{column} was voided, and counts for nobody."
        elif column in changes.full_credit:
            marks.withdrawn[index] = "full credit"
            said = f"{column} has full credit: everyone who sat the exam gets its points."
        else:
            continue
        marks.changes.append(said)
        for entry in marks.scored:
            entry.change(index, column, marks.worth[index], said)
    for stored in changes.overrides:
        marks.changes.append(f"{stored.student or stored.variant}: {_applied(stored, marks)}")


def _applied(stored: Override, marks: Marks) -> str:
    column = stored.question
    index = marks.exam.columns.index(column)
    entry = next(filter(stored.is_for, marks.scored), None)
    if entry is None or index in marks.withdrawn:
        why = "the question is changed for everyone" if entry else "they have no marked row"
        return f"The override of {column} is not used, because {why}."
    worth, was, answer = marks.worth[index], entry.points[index], entry.answers[index]
    points = min(worth, exactly(stored.points))
    said = f"{column} was {'set' if was is None else f'changed from {rounded(was)}'} to "
    said += f"{rounded(points)} out of {rounded(worth)}. Reason: {printable(stored.reason)}"
    entry.change(index, column, points, said + "." * (said[-1] not in ".!?"))
    # The instructor's verdict replaces the diagnosis, unless both say that the answer is wrong.
    if points == worth or answer.outcome != "wrong":
        text = "" if answer.outcome == "unread" else answer.text
        entry.answers[index] = MarkedCell(text, "right" if points == worth else "wrong")
    return entry.changed[index]


def _columns(exam: Exam, number: str) -> list[str]:
    """3 and Q3 mean the question with all its parts, and 3b means one part."""
    name = "Q" + re.sub(r"^q?0*|[ ()]", "", number.strip().lower())
    if found := [
        column for column in exam.columns if name in (column, re.sub("[a-z]", "", column))
    ]:
        return found
    raise InputError(
        f"There is no question {number[:20]!r}. This exam runs from {exam.columns[0]} to "
        f"{exam.columns[-1]}. Give one number at a time, as in --void 3 --void 5."
    )


def _called(who: str, people: Sequence[Person]) -> list[Person]:
    """Those whom this names: by id, failing that by name, and failing that by variant."""
    who = printable(who)
    for found in (
        [person for person in people if person.student.id.casefold() == who.casefold()],
        [person for person in people if id_key(person.student.id) == id_key(who)],
        [person for person in people if name_key(person.student.name) == name_key(who)],
        [person for person in people if person.variant == who.upper()],
    ):
        if who and found:
            return found
    return []
