"""A mock exam under way: what has been answered, and keeping that until it is handed in."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

import msgspec

from metricbook import InputError

from ..questions import storage
from ..questions.marking import Verdict, blank, mark
from ..questions.question import Question
from .log import Log
from .records import as_answer
from .store import Store, StoreError

VERSION = 2
# The settings under which an unfinished mock is stored. Its questions are written only once.
SHEET, QUESTIONS = "mock sheet", "mock questions"


class AnswerSheet(msgspec.Struct, kw_only=True):
    """A mock's answers and clock, as they are stored between sittings. Questions count from 1."""

    version: int = VERSION
    title: str
    track: str  # as `progress` will list it
    options: str  # those that it was started with
    again: str = ""  # the command for the same paper, if there is one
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
        self, questions: Sequence[Question], sheet: AnswerSheet, log: Log, *, kept: bool = True
    ) -> None:
        self.questions = dict(enumerate(questions, 1))
        self.sheet, self.log, self._kept = sheet, log, kept
        self._store = Store()  # one for the sitting, since each new one checks the whole file
        self.settings = [SHEET, QUESTIONS]  # that hold it, and are cleared when it ends
        self._stored: str | None = None  # the sheet as this sitting last saved it

    @classmethod
    def unfinished(cls, log: Log) -> "MockExam | None":
        """The stored mock, if any. Raises InputError if it cannot be read."""
        if not (text := log.setting(SHEET)):
            return None
        try:
            sheet = msgspec.json.decode(text, type=AnswerSheet)
            if sheet.version == VERSION:
                exam = cls(storage.loads(log.setting(QUESTIONS) or ""), sheet, log)
                exam._stored = text
                return exam
        except ValueError:
            pass
        raise InputError("Your unfinished mock is damaged. Starting a new one replaces it.")

    @property
    def blanks(self) -> list[int]:
        return [number for number in self.questions if number not in self.sheet.answers]

    @property
    def part_done(self) -> list[int]:
        """The questions that were begun, but have a blank part."""
        return sorted(n for n, answer in self.sheet.answers.items() if "-" in answer.split("; "))

    def keep(self) -> bool:
        """Store the sheet as it is now, and say whether that worked. May raise TakenOverError."""
        if not self._kept:
            return False
        self._check_still_ours()
        text = msgspec.json.encode(self.sheet).decode()
        settings: dict[str, str | None] = {SHEET: text}
        if self._stored is None:
            questions = storage.dumps([*self.questions.values()]).decode()
            settings = self._forgetting() | {SHEET: text, QUESTIONS: questions}
        if saved := self.log.save(**settings):
            self._stored = text
        return saved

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

    def _forgetting(self) -> dict[str, str | None]:
        return dict.fromkeys(self.settings if self._kept else ())

    def _check_still_ours(self) -> None:
        """A file that cannot be read says nothing about other terminals."""
        with suppress(StoreError):
            if self._stored and self._store.setting(SHEET) != self._stored:
                raise TakenOverError
