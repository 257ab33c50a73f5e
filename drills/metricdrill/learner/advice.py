"""The one thing to do next, which `progress` and a mock's result both give."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .. import bank
from ..bank import Skill
from ..bank.index import by_any_id
from ..bank.sections import LessonSection, section_of, where_to_read
from .evidence import weigh
from .history import mock_starts
from .mastery import standings, weakest
from .records import Answer, Mock
from .track import Track


class NextStep(NamedTuple):
    reason: str
    command: str
    section: LessonSection | None = None  # to reread first

    @property
    def words(self) -> str:
        """All but the command, which follows."""
        reading = f"{where_to_read(self.section, 'Reread')} Then run:" if self.section else "Run:"
        return f"{self.reason} {reading}"


def next_step(answers: Sequence[Answer], mocks: Sequence[Mock], track: Track) -> NextStep:
    """Mend what the last mock missed, and then the weak skills. With neither, carry on."""
    skills = track.skills(bank.skills())
    found, known = standings(weigh(answers, skills.values())), by_any_id(skills.values())
    weak = [(skills[id], track.shares[id]) for id in weakest(found, track.shares)]
    missed: list[tuple[Skill, float]] = []
    if starts := mock_starts(answers, mocks):
        start, mock = max(starts.items())
        end = start + mock.questions
        mended = {a.skill for a in answers[end:] if a.correct and not a.aid}
        wrong = [a for a in answers[start:end] if not (a.correct or a.aid or a.skill in mended)]
        missed = [(known[a.skill], 1 - float(a.credit)) for a in wrong if a.skill in known]
    if not (missed or weak):
        if not mocks or len(found) == len(skills):
            return NextStep("Your answers show no weak skill.", "metricdrill mock")
        return NextStep("Some skills are still untried.", "metricdrill study")

    topics: dict[str, float] = defaultdict(float)
    sections: dict[tuple[str, LessonSection], float] = defaultdict(float)
    for skill, marks in missed or weak:
        topics[skill.topic] += marks
        sections[skill.topic, section_of(skill.topic, skill.id)] += marks
    topic, section = max(sections, key=lambda key: (topics[key[0]], sections[key]))
    reason = "Your last mock shows the most work left" if missed else "You have the most to gain"
    return NextStep(f"{reason} in {topic}.", f"metricdrill quiz --topic {topic} --weak", section)
