"""Recording answers as they are given. Trouble with the file never stops a quiz."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date

from ..marking import Verdict
from .store import Answer, Store, StoreError


def as_answer(verdict: Verdict, mode: str, day: date) -> Answer:
    q, mistake = verdict.question, verdict.mistake.id if verdict.mistake else None
    return Answer(day, mode, q.id, q.template, q.topic, verdict.answer, verdict.correct, mistake)


class Log:
    """The store, for one sitting. `warn` hears of the first trouble, and of no more."""

    def __init__(self, mode: str, warn: Callable[[str], None]) -> None:
        self._mode, self._warn = mode, warn
        self._store = Store()
        self._warned = False
        self.unsaved: list[Answer] = []

    def record(self, verdict: Verdict) -> None:
        """Commit this answer, and any earlier ones that the file would not take then."""
        self.unsaved.append(as_answer(verdict, self._mode, date.today()))
        with self._carrying_on():
            self._store.add(self.unsaved)
            self.unsaved = []

    def check(self) -> None:
        """Warn before the first question, if the file is already known to be of no use."""
        with self._carrying_on():
            self._store.add([])

    def answers(self) -> list[Answer]:
        with self._carrying_on():
            return self._store.answers()
        return []

    def exam_date(self) -> date | None:
        with self._carrying_on():
            return self._store.exam_date()
        return None

    def set_exam_date(self, day: date | None) -> None:
        with self._carrying_on():
            self._store.set_exam_date(day)

    @contextmanager
    def _carrying_on(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            if not self._warned:
                self._warn(f"Progress is not being saved. {error}")
            self._warned = True
