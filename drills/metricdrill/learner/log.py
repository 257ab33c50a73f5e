"""Recording answers as they are given. Trouble with the file never stops a quiz."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date

from ..questions.feedback import step_astray
from ..questions.marking import Verdict, blank
from ..questions.question import PartsQuestion, Question
from .records import Aid, Answer, Asked, Mock, WrongStep, as_answer
from .store import R, Record, Store, StoreError


def in_part(question: Question, part: int, step: str) -> str:
    """A step's name, with its part if the question has parts."""
    if isinstance(question, PartsQuestion):
        return f"{step} in part {[*question.labelled][part]}"
    return step


def wrong_steps(verdict: Verdict) -> list[WrongStep]:
    """The step at which each known mistake left the right working."""
    question, found = verdict.question, map(step_astray, verdict.parts or [verdict])
    return [
        WrongStep(date.today(), question.skill, in_part(question, part, step.name), step.last)
        for part, step in enumerate(found)
        if step
    ]


class Log:
    """The store, for one sitting. `warn` hears of the first trouble, and of no more."""

    def __init__(self, mode: str, warn: Callable[[str], None]) -> None:
        self._mode, self._warn = mode, warn
        self._store = Store()
        self._warned = False
        self.unsaved: list[Record] = []
        self._answers: list[Answer] | None = None
        self._settings: dict[str, str | None] = {}

    @classmethod
    def opened(cls, mode: str, warn: Callable[[str], None]) -> "Log":
        """One that warns before the first question, if the file is of no use."""
        log = cls(mode, warn)
        log.save()
        return log

    def record(self, verdict: Verdict, aid: Aid = "", mode: str = "") -> Answer:
        answer = as_answer(verdict, mode or self._mode, date.today(), aid)
        to_review = not verdict.correct and aid != "shown"
        self.save(answer, *([Asked.of(verdict.question)] if to_review else []))
        return answer

    def hand_in(
        self,
        track: str,
        verdicts: Sequence[Verdict],
        unreached: Sequence[Question] = (),
        **settings: str | None,
    ) -> bool:
        """Keep a mock's answers and its score, and any settings, all at once.

        A question that was read and left blank is among the `verdicts`, and counts as wrong. One
        that was never reached lowers the score, but says nothing about its skill.
        """
        today, score = date.today(), round(float(sum(v.credit for v in verdicts)), 2)
        records: list[Record] = []
        for verdict in verdicts:
            records += as_answer(verdict, self._mode, today), Asked.of(verdict.question)
            records += wrong_steps(verdict)[:1]
        for question in unreached:
            records += as_answer(blank(question), self._mode, today, "shown"), Asked.of(question)
        mock = Mock(today, track, score, len(verdicts) + len(unreached))
        return self.save(*records, mock, **settings)

    def save(self, *records: Record, **settings: str | None) -> bool:
        """Commit these, and any earlier records that the file would not take. True if it did."""
        self.unsaved += records
        self._answers = None if records else self._answers
        with self._carrying_on():
            self._store.add(self.unsaved, **settings)
            self.unsaved = []
            return True
        return False

    def remember(self, settings: dict[str, str | None]) -> None:
        """Settings that hold for this sitting even if the file will not take them."""
        self._settings |= settings
        self.save(**settings)

    def answers(self) -> list[Answer]:
        """A long record is slow to read, so it is read again only after something is added."""
        if self._answers is None:
            self._answers = self._all(Answer, self._store.answers)
        return self._answers

    def mocks(self) -> list[Mock]:
        return self._all(Mock, self._store.mocks)

    def seen(self) -> dict[str, int]:
        with self._carrying_on():
            return self._store.seen()
        return {}

    def setting(self, name: str) -> str | None:
        if name in self._settings:
            return self._settings[name]
        with self._carrying_on():
            return self._store.setting(name)
        return None

    def _all(self, kind: type[R], read: Callable[[], list[R]]) -> list[R]:
        """Those in the file, and then those that it would not take."""
        stored = []
        with self._carrying_on():
            stored = read()
        return stored + [record for record in self.unsaved if isinstance(record, kind)]

    @contextmanager
    def _carrying_on(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            if not self._warned:
                self._warn(f"Progress is not being saved. {error}")
            self._warned = True
