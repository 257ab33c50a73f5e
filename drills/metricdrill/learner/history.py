"""Past wrong answers and mocks, with their questions, for `review`."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from zlib import crc32

from metricbook import InputError

from .. import bank
from ..questions.marking import Verdict, blank, mark
from ..questions.question import Question
from ..selection import fingerprint
from .records import Answer, Asked, Mock
from .store import Store


class Past(NamedTuple):
    """One answer, and its question if that was kept."""

    answer: Answer
    asked: Asked | None

    def verdict(self) -> Verdict | None:
        """None if the very question cannot be shown."""
        given = self.answer.given
        kept = self.asked.question() if self.asked else None
        with suppress(InputError):
            question = kept or bank.rebuild(self.answer.question)
            verdict = mark(question, given) if given else blank(question)
            if kept or _is_the_same(verdict, self.answer):
                return verdict
        return None

    def as_json(self) -> dict[str, Any]:
        a, verdict = self.answer, self.verdict()
        return {
            "day": str(a.day),
            "mode": a.mode,
            "id": a.question,
            "skill": a.skill,
            "given": a.given,
            "correct": a.correct,
            "mistake": a.mistake,
            "question": verdict and verdict.question.as_json(),
        }


class PastMock(NamedTuple):
    mock: Mock
    answers: list[Past]

    def as_json(self) -> dict[str, Any]:
        day, track, right, questions = self.mock
        result = {"track": track, "right": right, "questions": questions}
        answers = [past.as_json() for past in self.answers]
        return {"day": str(day), "mode": "mock", **result, "answers": answers}


def mock_starts(answers: Sequence[Answer], mocks: Sequence[Mock]) -> dict[int, Mock]:
    """Each mock, by the place of its first answer. The rest were stored with it, and follow it."""
    found: dict[int, Mock] = {}
    end = 0
    for place, answer in enumerate(answers):
        first = place >= end and answer.mode == "mock" and answer.stem and not answer.aid
        if first and len(found) < len(mocks) and (mock := mocks[len(found)]).day == answer.day:
            found[place], end = mock, place + mock.questions
    return found


def history(store: Store) -> list[Past | PastMock]:
    """Newest first."""
    answers, end = store.answers(), 0
    rows, starts = list(map(Past, answers, store.asked())), mock_starts(answers, store.mocks())
    found: list[Past | PastMock] = []
    for place, row in enumerate(rows):
        if mock := starts.get(place):
            end = place + mock.questions
            found.append(PastMock(mock, rows[place:end]))
        elif place >= end and not row.answer.correct and row.answer.aid != "shown":
            found.append(row)
    return found[::-1]


def _is_the_same(verdict: Verdict, answer: Answer) -> bool:
    """The options are in no digest, so the answer must also be marked as it was."""
    question, mistake = verdict.question, verdict.mistake.id if verdict.mistake else None
    marked_alike = (verdict.correct, mistake) == (answer.correct, answer.mistake)
    return marked_alike and answer.stem in (fingerprint(question), _format_2_digest(question))


def _format_2_digest(question: Question) -> str:
    shown = question.stem_text + "".join(map(repr, question.pictures))
    return f"{crc32(shown.encode()):08x}"
