"""Past wrong answers and mocks, with their questions, for `review`."""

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
            "correct": bool(a.correct),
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


def history(store: Store) -> list[Past | PastMock]:
    """Newest first. A mock's answers were stored together, so they are the next so many rows."""
    rows = list(map(Past, store.answers(), store.asked()))
    mocks, place = store.mocks(), 0
    found: list[Past | PastMock] = []
    while place < len(rows):
        answer, length = rows[place].answer, 1
        in_a_mock = answer.mode == "mock" and answer.stem and not answer.aid
        if in_a_mock and mocks and mocks[0].day == answer.day:
            length = max(1, mocks[0].questions)
            found.append(PastMock(mocks.pop(0), rows[place : place + length]))
        elif not answer.correct and answer.aid != "shown":
            found.append(rows[place])
        place += length
    return found[::-1]


def _is_the_same(verdict: Verdict, answer: Answer) -> bool:
    """The options are in no digest, so the answer must also be marked as it was."""
    question, mistake = verdict.question, verdict.mistake.id if verdict.mistake else None
    marked_alike = (verdict.correct, mistake) == (answer.correct, answer.mistake)
    return marked_alike and answer.stem in (fingerprint(question), _format_2_digest(question))


def _format_2_digest(question: Question) -> str:
    shown = question.stem_text + "".join(map(repr, question.pictures))
    return f"{crc32(shown.encode()):08x}"
