"""What the stored answers say: mastery by topic, frequent mistakes and the chapter to reread."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from metricbook.chapters import TOPICS, Chapter

from .. import bank
from ..mistakes import Mistake
from ..summary import Score
from .store import Answer


class Mastery(NamedTuple):
    """A topic's skills. One is mastered if its latest answer was right, and missed if wrong."""

    skills: int
    mastered: int
    missed: int
    score: Score

    @property
    def share(self) -> float:
        return self.mastered / self.skills

    @property
    def percent(self) -> str:
        return Score(self.mastered, self.skills).percent


class Report(NamedTuple):
    """Topics are in the workbook's order; mistakes are counted, the most frequent first."""

    total: Score
    topics: dict[str, Mastery]
    mistakes: list[tuple[Mistake, int]]
    reread: Chapter | None

    def as_json(self) -> dict[str, Any]:
        topics = [
            {
                "topic": topic,
                "mastery": mastery.share,
                "skills": mastery.skills,
                "mastered": mastery.mastered,
                "missed": mastery.missed,
                "answered": mastery.score.answered,
                "right": mastery.score.right,
            }
            for topic, mastery in self.topics.items()
        ]
        mistakes = [
            {
                "mistake": m.id,
                "title": m.title,
                "count": count,
                "feedback": m.feedback,
                "chapter": m.chapter.stem,
            }
            for m, count in self.mistakes
        ]
        return {
            "answered": self.total.answered,
            "right": self.total.right,
            "topics": topics,
            "mistakes": mistakes,
            "reread": self.reread and self.reread.stem,
        }


def report(answers: Sequence[Answer]) -> Report:
    """An answer to a template that is gone still counts in the scores, but masters nothing."""
    named = bank.mistakes()
    latest = {answer.template: answer for answer in answers}
    topics: dict[str, Mastery] = {}
    cures: Counter[Chapter] = Counter()
    for topic, chapter in TOPICS.items():
        skills = bank.templates_of(topic)
        tried = [latest[skill.id] for skill in skills if skill.id in latest]
        missed = [named.get(answer.mistake or "") for answer in tried if not answer.correct]
        cures.update(mistake.chapter if mistake else chapter for mistake in missed)
        if skills:
            score = _score([answer for answer in answers if answer.topic == topic])
            topics[topic] = Mastery(len(skills), len(tried) - len(missed), len(missed), score)
    made = Counter(named[answer.mistake] for answer in answers if answer.mistake in named)
    reread = max(cures, key=cures.__getitem__, default=None)
    return Report(_score(answers), topics, made.most_common(), reread)


def _score(answers: Sequence[Answer]) -> Score:
    return Score(sum(answer.correct for answer in answers), len(answers))
