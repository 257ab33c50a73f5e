"""Converting a mock that was left unfinished in version 1, which held only its questions' ids."""

from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec.structs import replace

from metricbook import InputError
from metricbook.messages import how_many

from .. import bank
from ..bank.own.folder import use
from ..questions.question import Question, SingleQuestion
from .log import Log
from .mock import VERSION, AnswerSheet, MockExam

SETTING, REPORTED = "mock", "mock reported"


class _OldSheet(AnswerSheet, kw_only=True):
    banks: tuple[str, ...] = ()  # the folders of an instructor's own questions
    ids: list[str]
    points: tuple[float, ...] = ()
    checksum: int


def converted(log: Log) -> MockExam | None:
    """The old mock, if its very questions can be made again. Otherwise it stays in the file.

    The first time that they cannot, this raises InputError, which lists its answers.
    """
    if not (text := log.setting(SETTING)):
        return None
    try:
        old = msgspec.json.decode(text, type=_OldSheet)
    except ValueError:
        return None
    with suppress(InputError):
        for folder in old.banks:
            use(Path(folder))
        worth = zip(old.ids, old.points or [1] * len(old.ids), strict=False)
        questions = [replace(bank.rebuild(id), points=points) for id, points in worth]
        if old.checksum == _checksum(questions):
            fields = {name: getattr(old, name) for name in AnswerSheet.__struct_fields__}
            fields["version"] = VERSION
            exam = MockExam(questions, AnswerSheet(**fields), log)
            exam.settings.append(SETTING)
            exam.keep()
            return exam
    if log.setting(REPORTED) == text:
        return None
    log.save(**{REPORTED: text})
    answers = ", ".join(f"{number}: {answer}" for number, answer in sorted(old.answers.items()))
    raise InputError(
        "A mock that you left unfinished in an earlier release cannot be resumed, because one of "
        "its questions has changed or its bank has moved. It is kept in your progress file, with "
        f"its {how_many(len(old.answers), 'answer')}{f' ({answers})' if answers else ''}. "
        "It will resume if its questions can be made again."
    )


def _checksum(questions: list[Question]) -> int:
    """Of all that is shown, and of the keys."""
    parts = [
        (
            q.stem_text,
            [o.text for o in q.options] if isinstance(q, SingleQuestion) else [],
            q.answer_text,
        )
        for q in questions
    ]
    return crc32(msgspec.json.encode(parts))
