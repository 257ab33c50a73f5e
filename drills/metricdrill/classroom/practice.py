"""Who is behind: a class's hand-in files, by student and by topic."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple, TypeVar

from metricbook import InputError
from metricbook.chapters import TOPICS

from .. import bank
from ..learner import hand_in
from ..learner.hand_in import HandIn
from ..questions.summary import Score
from .exam.model import Paper, Student, exactly
from .report.advice import RETEACH_BELOW
from .responses.uploads import uploads
from .students.matching import Register, Response
from .students.names import name_key, printable

CAUTION = "This is self-reported practice, and is not for marks: a student can edit their file."
FEW = 5  # answers, below which a student's score on a topic is mostly luck

Key = TypeVar("Key")


class Remark(NamedTuple):
    file: str
    said: str


@dataclass
class StudentRow:
    """One student, with their newest file from each computer or practice page."""

    student: Student
    on_roster: bool | None
    files: dict[str, HandIn] = field(default_factory=dict)
    mistakes: Counter[str] = field(default_factory=Counter)
    wrong_steps: Counter[tuple[str, str]] = field(default_factory=Counter)  # by skill and step

    def add(self, path: str, file: HandIn) -> None:
        self.files[path] = file
        self.mistakes.update(file.mistakes)
        for skill, steps in file.steps.items():
            self.wrong_steps.update({(skill, step): times for step, times in steps.items()})

    def score(self, topic: str | None = None) -> Score:
        found = [
            score
            for file in self.files.values()
            for name, score in file.topics.items()
            if name in TOPICS and topic in (None, name)
        ]
        return Score(sum(exactly(s.right) for s in found), sum(s.answered for s in found))


class TopicFigures(NamedTuple):
    topic: str
    students: int
    behind: int  # of them, with half right or fewer
    answered: int
    share: Fraction  # the mean of the students' shares, so that one keen student cannot decide it
    enough: bool  # to judge the class by

    @property
    def reteach(self) -> bool:
        return self.enough and self.share < RETEACH_BELOW


class Overview(NamedTuple):
    """Students and topics have the weakest first. Mistakes and steps count students."""

    rows: list[StudentRow]
    topics: list[TopicFigures]
    mistakes: list[dict[str, Any]]
    steps: list[dict[str, Any]]
    unread: list[Remark]
    remarks: list[Remark]

    def as_json(self) -> dict[str, Any]:
        def counts(score: Score) -> dict[str, float]:
            return {"right": float(score.right), "answered": score.answered}

        students = [
            {"name": row.student.name, "id": row.student.id, "on_roster": row.on_roster}
            | {"files": list(row.files), **counts(row.score())}
            | {"topics": {t: counts(s) for t in TOPICS if (s := row.score(t)).answered}}
            for row in self.rows
        ]
        return {
            "caution": CAUTION,
            "students": students,
            "topics": [t._asdict() | {"share": float(t.share)} for t in self.topics],
            "reteach": [t.topic for t in self.topics if t.reteach],
            "mistakes": self.mistakes,
            "steps": self.steps,
            "unread": [remark._asdict() for remark in self.unread],
            "remarks": [remark._asdict() for remark in self.remarks],
        }


def overview(folder: Path, roster: Sequence[Student] = ()) -> Overview:
    files, unread = [], []
    for name, content, fault in uploads(folder, hand_in.MOST_BYTES):
        name = printable(name.encode(errors="replace").decode())
        try:
            if fault:
                raise InputError(f"It {fault}.")
            files.append((name, hand_in.read(content)))
        except InputError as error:
            unread.append(Remark(name, printable(str(error))))
    unread.sort()
    if not files:
        example = " ".join(f"{file}: {said}" for file, said in unread[:3])
        raise InputError(f"{folder} holds no hand-in file that can be read. {example}".strip())
    rows, remarks = _by_student(sorted(files, key=lambda f: (-f[1].answered, f[0])), roster)
    rows.sort(key=lambda row: (not row.score().answered, share(row.score()), str(row.student)))
    known = bank.mistakes()
    mistakes = [
        {"mistake": id, "title": known[id].title if id in known else printable(id)[:60], **counts}
        for id, counts in _commonest([row.mistakes for row in rows])
    ]
    steps = [
        {"skill": printable(skill)[:60], "step": printable(step)[:60], **counts}
        for (skill, step), counts in _commonest([row.wrong_steps for row in rows])
    ]
    return Overview(rows, _topics(rows), mistakes, steps, unread, sorted(remarks))


def share(score: Score) -> Fraction:
    return Fraction(score.right, score.answered or 1)


def _by_student(
    files: list[tuple[str, HandIn]], roster: Sequence[Student]
) -> tuple[list[StudentRow], list[Remark]]:
    """The files come with the most answers first. Of two from one record, that is the newer."""
    papers = [Paper(f"#{number}", student, ()) for number, student in enumerate(roster)]
    register = Register(papers)
    listed = {paper.variant: StudentRow(s, True) for paper, s in zip(papers, roster, strict=True)}
    others: dict[str, StudentRow] = {}
    remarks = []
    for path, file in files:
        name = printable(file.name)[: hand_in.LONGEST_NAME] or f"No name ({path})"
        written = Response(0, (), emails=(name,)) if "@" in name else Response(0, (), name=name)
        _, match = register.match([written])[0]
        fits = [listed[variant] for variant in sorted(match.named)]
        if len(fits) == 1:
            (row,) = fits
            if not match.own:
                remarks.append(Remark(path, f"{name} is taken as {row.student}."))
        else:
            outsider = StudentRow(Student(name=name), False if roster else None)
            row = others.setdefault(name_key(name), outsider)
            if fits:
                could = " or ".join(str(each.student) for each in fits[:3])
                remarks.append(Remark(path, f"{name} could be {could}. Ask for it with an id."))
            elif roster:
                remarks.append(Remark(path, f"{name} is not on the roster."))
        if newer := [other for other, kept in row.files.items() if kept.record == file.record]:
            remarks.append(Remark(path, f"Left out: {newer[0]} is the same record, or a newer."))
            continue
        if row.files:
            remarks.append(Remark(path, f"Added to the other practice of {row.student}."))
        if unknown := printable(", ".join(sorted(file.topics.keys() - TOPICS.keys()))):
            remarks.append(Remark(path, f"An unknown topic is left out: {unknown[:60]}."))
        row.add(path, file)
    return [*listed.values(), *others.values()], remarks


def _topics(rows: list[StudentRow]) -> list[TopicFigures]:
    """A topic is judged once a quarter of those who practise have tried it, with a few answers."""
    active, found = sum(row.score().answered > 0 for row in rows), []
    for topic in TOPICS:
        if scores := [score for row in rows if (score := row.score(topic)).answered]:
            answered = sum(score.answered for score in scores)
            enough = 4 * len(scores) >= active and answered >= 2 * FEW
            shares = [share(score) for score in scores]
            behind = sum(2 * own <= 1 for own in shares)
            found.append(TopicFigures(topic, len(scores), behind, answered, mean(shares), enough))
    return sorted(found, key=lambda figures: figures.share)


def _commonest(students: list[Counter[Key]]) -> list[tuple[Key, dict[str, int]]]:
    """What most students did comes first, and then what was done most often."""
    who, times = (
        Counter(key for counts in students for key in counts),
        sum(students, Counter[Key]()),
    )
    ranked = sorted(who, key=lambda key: (-who[key], -times[key], str(key)))
    return [(key, {"students": who[key], "times": times[key]}) for key in ranked]
