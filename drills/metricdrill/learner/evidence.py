"""Which answers say something about a question that the learner has never seen."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from enum import Enum, auto
from typing import NamedTuple

from ..bank import Skill
from ..bank.index import by_any_id
from .records import HELPED, TESTS, Answer

APART = 20  # questions after which a skill's last solution is no longer in mind
FORGOTTEN = timedelta(14)  # after which a stem can show mastery again, as a skill has only a few


class Worth(Enum):
    FRESH = auto()  # a first try, without help, at a new stem
    HELPED = auto()  # the same, after a hint or a worked example, or in steps
    RESTED = auto()  # a first try, without help, at a stem last seen long ago
    REPEAT = auto()  # a second try, or a stem seen lately


class Try(NamedTuple):
    """An answer or a skip. It had `feedback` at once, unless it was in a test."""

    day: date
    skill: str
    topic: str
    correct: bool
    worth: Worth
    feedback: bool
    part_marks: float = 0  # the share of its mark that it earned, if it is not `correct`


def weigh(answers: Iterable[Answer], skills: Iterable[Skill]) -> Iterator[Try]:
    """The answers to these skills, in order. Their worth never depends on their being right."""
    known = by_any_id(skills)
    met: dict[str, tuple[int, Answer]] = {}
    seen: dict[str, date] = {}
    for number, answer in enumerate(answers):
        if not (skill := known.get(answer.skill)):
            continue
        # Format 1 kept no stems. Few of its verbal skills had more than two, so count one each.
        stem = answer.stem or (answer.question if skill.numeric else answer.skill)
        then, last = met.get(skill.id, (0, None))
        in_mind = last and last.day == answer.day and number - then <= APART
        if last and last.mode == answer.mode and answer.mode in TESTS:
            in_mind = False
        if answer.aid in HELPED:
            worth = Worth.REPEAT if stem in seen else Worth.HELPED
        elif answer.aid or in_mind:
            worth = Worth.REPEAT
        elif stem in seen:
            worth = Worth.RESTED if answer.day - seen[stem] >= FORGOTTEN else Worth.REPEAT
        else:
            worth = Worth.FRESH
        if answer.aid != "shown":
            feedback, credit = answer.mode not in TESTS, float(answer.credit)
            yield Try(answer.day, skill.id, skill.topic, answer.correct, worth, feedback, credit)
        met[skill.id], seen[stem] = (number, answer), answer.day
