"""Going back over past wrong answers and mocks."""

from collections.abc import Iterable, Iterator
from datetime import date

from ..learner.history import Past, PastMock
from ..learner.log import Log
from ..learner.records import Answer
from . import screen
from .dialogue import pause, until_stopped
from .mock_result import reopen


def show_history(entries: Iterable[Past | PastMock], log: Log) -> list[Answer]:
    """One at a time, until stopped. It gives the wrong answers that were shown."""
    shown: list[Answer] = []
    with until_stopped():
        for title, past in _in_turn(entries):
            answer, verdict = past.answer, past.verdict()
            shown.append(answer)
            screen.heading(title, answer.topic)
            typed = f"You answered {answer.given}." if answer.given else "You gave no answer."
            if answer.aid in ("steps", "last steps") and not answer.correct:
                typed += " You took it in steps, and a step went wrong."
            if verdict:
                reopen(verdict, typed, log).linger("Press Enter for the next, or q to stop. ")
                continue
            screen.say(
                f"{typed} That was marked {'right' if answer.correct else 'wrong'}. The question, "
                f"{answer.question}, was not kept, and may have changed since, so it is not shown."
            )
            pause("Press Enter for the next, or q to stop. ")
    return [answer for answer in shown if not answer.correct]


def _in_turn(entries: Iterable[Past | PastMock]) -> Iterator[tuple[str, Past]]:
    """A mock starts with its score, and then has its wrong answers, its blanks and the rest."""
    for entry in entries:
        if isinstance(entry, Past):
            yield f"{_day(entry.answer.day)}, {entry.answer.mode}", entry
            continue
        day, track, right, count = entry.mock
        screen.heading(f"{_day(day)}, mock exam", track)
        screen.say(f"You got {right:g} of {count}. The review starts with any wrong answers.")
        if not pause("Press Enter to reopen it, s to skip it, or q to stop. "):
            in_order = sorted(entry.answers, key=lambda p: (p.answer.correct, not p.answer.given))
            for number, past in enumerate(in_order, 1):
                yield f"Mock of {_day(day)}, {number} of {count}", past


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
