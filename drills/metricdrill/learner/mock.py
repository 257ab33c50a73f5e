"""A mock exam under way: what has been answered, and keeping that until it is handed in."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from zlib import crc32

import msgspec

from metricbook import InputError

from .. import bank
from ..bank.own.folder import use
from ..questions.marking import Verdict, mark
from ..questions.question import Question
from .log import Log
from .records import as_answer, blank

VERSION = 1


class Sheet(msgspec.Struct, kw_only=True):
    """The answer sheet, as it is stored between sittings. Questions count from 1."""

    version: int = VERSION
    title: str
    track: str  # as `progress` will list it
    options: str  # those that it was started with
    again: str = ""  # the command for the same paper, if there is one
    banks: list[str] = []  # the folders of an instructor's own questions
    ids: list[str] = []
    points: list[float] = []
    checksum: int = 0
    allowed: float  # seconds
    used: float = 0
    current: int = 1
    answers: dict[int, str] = {}
    flagged: set[int] = set()
    shown: set[int] = set()


class TakenOverError(Exception):
    """Another terminal has carried on with this mock, or has replaced it."""


class MockExam:
    """Questions and their sheet. One that is not `kept` leaves any stored mock alone."""

    def __init__(
        self, questions: Sequence[Question], sheet: Sheet, log: Log, *, kept: bool = True
    ) -> None:
        sheet.ids, sheet.checksum = [question.id for question in questions], _checksum(questions)
        sheet.points = [question.points for question in questions]
        self.questions = dict(enumerate(questions, 1))
        self.sheet, self.log, self._kept = sheet, log, kept
        self._stored: str | None = None

    @classmethod
    def unfinished(cls, log: Log) -> "MockExam | None":
        """The stored mock, if any. Raises InputError if its very questions cannot be made again."""
        if not (text := log.setting("mock")):
            return None
        try:
            sheet = msgspec.json.decode(text, type=Sheet)
            for folder in sheet.banks:
                use(Path(folder))
            worth = zip(sheet.ids, sheet.points or [1] * len(sheet.ids), strict=True)
            questions = [replace(bank.rebuild(id), points=points) for id, points in worth]
            if (sheet.version, sheet.checksum) == (VERSION, _checksum(questions)):
                return cls(questions, sheet, log)
        except (InputError, msgspec.DecodeError):
            pass
        raise InputError(
            "Your unfinished mock cannot be resumed: it was started with another release of "
            "metricbook, or with a bank that has since changed or moved."
        )

    @property
    def blanks(self) -> list[int]:
        return [number for number in self.questions if number not in self.sheet.answers]

    @property
    def part_done(self) -> list[int]:
        """The questions that were begun, but have a blank part."""
        return sorted(n for n, answer in self.sheet.answers.items() if "-" in answer.split("; "))

    def keep(self) -> bool:
        """Store the sheet, and say whether that worked. May raise TakenOverError."""
        if self._kept:
            self._check_still_ours()
            self.log.save(mock=msgspec.json.encode(self.sheet).decode())
            self._stored = self.log.setting("mock")
        return self._stored is not None

    def hand_in(self) -> dict[int, Verdict]:
        """Mark it, with a blank as wrong, and record it. May raise TakenOverError."""
        self._check_still_ours()
        answers, shown = self.sheet.answers, self.sheet.shown
        verdicts = {
            number: mark(question, answers[number]) if number in answers else blank(question)
            for number, question in self.questions.items()
        }
        if answers:
            read = [verdict for number, verdict in verdicts.items() if number in shown]
            unreached = [q for number, q in self.questions.items() if number not in shown]
            self.log.hand_in(self.sheet.track, read, unreached, **self._forgetting())
        else:
            self.drop()
        return verdicts

    def drop(self) -> None:
        """Record no score, but remember which questions are no longer new."""
        shown = (self.questions[number] for number in sorted(self.sheet.shown))
        rows = (as_answer(blank(question), "mock", date.today(), "shown") for question in shown)
        self.log.save(*rows, **self._forgetting())

    def _forgetting(self) -> dict[str, None]:
        return {"mock": None} if self._kept else {}

    def _check_still_ours(self) -> None:
        if self._stored and self.log.setting("mock") != self._stored:
            raise TakenOverError


def _checksum(questions: Sequence[Question]) -> int:
    """Of all that is shown, and of the keys."""
    parts = [(q.stem_text, [o.text for o in q.options], q.answer_text) for q in questions]
    return crc32(msgspec.json.encode(parts))
