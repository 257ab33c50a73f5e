"""What the instructor changed after the exam. It is kept in the exam's folder for each grading."""

import re
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from metricbook import InputError
from metricbook.messages import how_many, suggest
from metrictools.documents import Schema, read_document
from metrictools.saving import write_whole

from ...questions.question import PARTS, SingleQuestion, VerbalQuestion
from ..exam.model import Exam, Student, exactly
from ..students.names import LONGEST, id_key, name_key, printable
from .answers import CellOutcome, MarkedCell
from .marks import Entry, Marks, rounded

FILE = "changes.json"
VERSION = 2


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


class Accepted(Schema):
    """A second right answer, by an option's words or, in a calculation, by its mistake's title."""

    question: str
    option: str


class Changes(Schema):
    """Questions are named as the sheet's columns are, such as Q3 or Q3b."""

    version: int = VERSION
    void: list[str] = msgspec.field(default_factory=list)
    full_credit: list[str] = msgspec.field(default_factory=list)
    overrides: list[Override] = msgspec.field(default_factory=list)
    accepted: list[Accepted] = msgspec.field(default_factory=list)  # from version 2


Person = TypeVar("Person", Entry, Override)


def load(folder: Path, exam: Exam) -> Changes:
    path = folder / FILE
    changes = read_document(path, Changes, newest=VERSION) if path.exists() else Changes()
    named = [*(o.question for o in changes.overrides), *(a.question for a in changes.accepted)]
    for column in [*changes.void, *changes.full_credit, *named]:
        if column not in exam.columns:
            raise InputError(f"{path} names {column[:20]!r}, which is no question of this exam.")
    changes.version = VERSION
    return changes


def save(changes: Changes, folder: Path) -> None:
    if changes != Changes() or (folder / FILE).exists():
        write_whole(folder / FILE, msgspec.json.format(msgspec.json.encode(changes)) + b"\n")


def change_questions(
    changes: Changes, exam: Exam, void: Sequence[str], full: Sequence[str], undo: Sequence[str]
) -> None:
    """What is asked now replaces whatever was decided before about the same question."""
    asked: dict[str, str] = {}
    changed = {*changes.void, *changes.full_credit, *(a.question for a in changes.accepted)}
    for flag, numbers in (("--void", void), ("--full-credit", full), ("--undo", undo)):
        for number in numbers:
            columns = _columns(exam, number)
            if flag == "--undo" and changed.isdisjoint(columns):
                raise InputError(
                    f"Question {number} was neither voided, nor given full credit or a second "
                    "answer. For one student's mark, use --undo-override."
                )
            for column in columns:
                if asked.setdefault(column, flag) != flag:
                    raise InputError(f"{column} has both {asked[column]} and {flag}. Give one.")
    now = dict.fromkeys(changes.full_credit, "--full-credit")
    now |= dict.fromkeys(changes.void, "--void") | asked
    changes.void = [column for column in exam.columns if now.get(column) == "--void"]
    changes.full_credit = [column for column in exam.columns if now.get(column) == "--full-credit"]
    changes.accepted = [a for a in changes.accepted if asked.get(a.question) != "--undo"]
    if changes.void == exam.columns:
        raise InputError("That voids every question, and leaves nothing to mark.")


def accept(changes: Changes, exam: Exam, number: str, words: str) -> None:
    """`words` are those of one wrong answer, or enough of them to tell it from the others."""
    column = _one_column(changes, exam, number)
    questions = [paper.by_column[exam.columns.index(column)] for paper in exam.papers]
    wrong = sorted({option for question in questions for option in _wrong_answers(question)})
    words = printable(words)
    part = re.compile(rf"(?<!\w){re.escape(words)}(?!\w)", re.IGNORECASE)
    found = [option for option in wrong if option.casefold() == words.casefold()]
    if not found and words[1:]:  # a letter alone is no part of the words
        keys = {o.text for question in questions for o in question.options if o.correct}
        found = [option for option in {*wrong, *keys} if part.search(option)]
    if not wrong:
        raise InputError(f"{column} has no known wrong answer to accept. Use --override.")
    if len(found) != 1 or found[0] not in wrong:
        raise InputError(
            f"{words[:60]!r} is not one wrong answer to {column}. Letters and numbers differ "
            "between papers, so give the words of one of these:\n  " + "\n  ".join(wrong[:40])
        )
    accepted = Accepted(column, str(found[0]))  # as plain text, even if the option has maths
    if accepted not in changes.accepted:
        changes.accepted.append(accepted)


def override(
    changes: Changes, marks: Marks, who: str, number: str, points: float, reason: str
) -> None:
    column = _one_column(changes, marks.exam, number)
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
            if options := [a.option for a in changes.accepted if a.question == column]:
                marks.changes.append(_apply_accepted(options, index, marks))
            continue
        marks.changes.append(said)
        for entry in marks.scored:
            entry.change(index, column, marks.worth[index], said)
    for stored in changes.overrides:
        marks.changes.append(
            f"{stored.student or stored.variant}: {_apply_override(stored, marks)}"
        )


def _apply_accepted(options: list[str], index: int, marks: Marks) -> str:
    """In a choose-two, an accepted option can stand in for either right one."""
    column, gained = marks.exam.columns[index], 0
    said = f"{column} also accepts {' and '.join(f'“{option}”' for option in options)}."
    for entry in marks.scored:
        answer = entry.answers[index]
        if answer.outcome != "wrong" or not answer.verdict or not answer.text:
            continue
        question, given = answer.question, {mistake.title for mistake in answer.mistakes}
        if isinstance(question, VerbalQuestion) and len(answer.text) >= len(question.key_letters):
            given = {question.lettered[k].text for k in {*answer.text} - {*question.key_letters}}
        if given and given <= {*options}:
            entry.change(index, column, marks.worth[index], said)
            entry.answers[index], gained = MarkedCell(question, "right", answer.text), gained + 1
    return f"{said} That gives its points to {how_many(gained, 'more student')}."


def _wrong_answers(question: SingleQuestion) -> list[str]:
    if isinstance(question, VerbalQuestion):
        return [option.text for option in question.options if not option.correct]
    return [mistake.title for mistake in question.mistakes]


def _apply_override(stored: Override, marks: Marks) -> str:
    """Returns what was done, or why nothing was."""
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
    entry.change(index, column, points, said + ("." if said[-1] not in ".!?" else ""))
    # The instructor's verdict replaces the diagnosis, unless both say that the answer is wrong.
    outcome: CellOutcome = "right" if points == worth else "wrong"
    if answer.question.kind == "written":
        entry.answers[index] = MarkedCell(answer.question, outcome, points=points)
    elif outcome != "wrong" or answer.outcome != "wrong":
        text = "" if answer.outcome == "unread" else answer.text
        entry.answers[index] = MarkedCell(answer.question, outcome, text)
    return entry.changed[index]


def _one_column(changes: Changes, exam: Exam, number: str) -> str:
    column, *parts = _columns(exam, number)
    if parts:
        raise InputError(f"Question {number} is in parts. Name one, such as {column[1:]}.")
    if column in changes.void + changes.full_credit:
        raise InputError(f"{column} is changed for everyone. Add --undo {column[1:]} first.")
    return column


def _columns(exam: Exam, number: str) -> list[str]:
    """3 and Q3 mean the question with all its parts, and 3b means one part."""
    name = "Q" + re.sub(r"^q?0*|[ ()]", "", number.strip().lower())
    if found := [column for column in exam.columns if name in (column, column.rstrip(PARTS))]:
        return found
    raise InputError(
        f"There is no question {number[:20]!r}. This exam runs from {exam.columns[0]} to "
        f"{exam.columns[-1]}. Give one number at a time, as in --void 3 --void 5."
    )


def _called(who: str, people: Sequence[Person]) -> list[Person]:
    """The people with this id, or else with this name, or else with this variant."""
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
