"""What the learner's record says about one track, for the terminal, the notebook and JSON."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from fractions import Fraction
from typing import Any, NamedTuple

from metricbook.chapters import Chapter

from .. import bank
from ..bank import Skill
from ..bank.sections import LessonSection, section_of
from ..questions.mistake import Mistake
from ..questions.summary import Score
from .advice import NextStep, next_step
from .estimate import FEWEST, Readiness, estimate
from .evidence import Worth, weigh
from .mastery import Standing, standings, weakest
from .records import Answer, Attempt, Mock, WrongStep
from .store import Store
from .track import Track, track_named

CAUTION = "This is an estimate for this bank of questions, and no promise of a pass."
MOST_WEAK = 10
LATEST_STEPS = 8  # wrong steps of a skill, among which the usual one is sought


class Mastery(NamedTuple):
    """A topic's skills: `missed` were wrong last time, and `practised` includes the mastered."""

    skills: int
    mastered: int
    practised: int
    missed: int
    score: Score

    @property
    def share(self) -> float:
        return self.mastered / self.skills


class Report(NamedTuple):
    """Topics are in the workbook's order; mistakes are counted, the most frequent first."""

    track: str
    readiness: Readiness | None
    worths: Counter[Worth]
    expected: dict[str, Readiness]  # by topic, without those that were hardly tried
    total: Score
    topics: dict[str, Mastery]
    mocks: list[Mock]
    weakest: list[tuple[Skill, Score]]
    exercises: dict[Chapter, Score]  # solved, of all that the chapter has
    mistakes: list[tuple[Mistake, int]]
    taught: dict[Mistake, LessonSection]  # that of the last question on which each was made
    next_step: NextStep
    stumbles: dict[str, str]  # for a skill, the step at which it usually goes wrong

    @property
    def empty(self) -> bool:
        return not (self.total.answered or self.worths or self.exercises or self.mocks)

    @property
    def headline(self) -> str:
        if not self.readiness:
            few = "answers" if self.worths[Worth.FRESH] < FEWEST else "topics tried"
            return f"Too few {few} to estimate your score yet."
        expected, low, high = in_percent(self.readiness)
        return f"Expect about {expected} on fresh questions (90% range: {low} to {high})."

    def as_json(self) -> dict[str, Any]:
        unknown, reread = dict.fromkeys(Readiness._fields), self.next_step.section
        topics = [
            {"topic": topic, "mastery": m.share}
            | {name: count for name, count in m._asdict().items() if name != "score"}
            | _counts(m.score)
            | (self.expected[topic]._asdict() if topic in self.expected else unknown)
            for topic, m in self.topics.items()
        ]
        mistakes = [
            {
                "mistake": m.id,
                "title": m.title,
                "count": count,
                "feedback": m.feedback,
                "chapter": self.taught[m].chapter.stem,
                "section": self.taught[m].heading or None,
            }
            for m, count in self.mistakes
        ]
        return {
            "readiness": self.readiness and {"track": self.track, **self.readiness._asdict()},
            **_counts(self.total),
            "topics": topics,
            "mocks": [
                {"day": str(day), "track": track, "right": right, "questions": questions}
                for day, track, right, questions in self.mocks
            ],
            "weakest": [
                {"skill": skill.id, "topic": skill.topic, **_counts(score)}
                | {"step": self.stumbles.get(skill.id)}
                for skill, score in self.weakest
            ],
            "exercises": [
                {"chapter": chapter.stem, "solved": solved, "exercises": of}
                for chapter, (solved, of) in self.exercises.items()
            ],
            "mistakes": mistakes,
            "reread": reread and reread.chapter.stem,
            "reread_section": reread and reread.heading,
            "next": {"reason": self.next_step.reason, "command": self.next_step.command},
        }


def in_percent(readiness: Readiness) -> list[str]:
    """Never 100%, which no estimate can promise."""
    return [f"{min(share, 0.99):.0%}" for share in readiness]


def _counts(score: Score) -> dict[str, float]:
    right = round(float(score.right), 2)
    return {"right": int(right) if right.is_integer() else right, "answered": score.answered}


def weak_skills(answers: Iterable[Answer], track: Track) -> list[Skill]:
    skills = track.skills(bank.skills())
    return [skills[id] for id in weakest(standings(weigh(answers, skills.values())), track.shares)]


def report(store: Store, solved: Callable[[Sequence[Attempt]], dict[Chapter, Score]]) -> Report:
    """An answer to a skill that is gone still counts in the scores, but shows nothing more.

    `solved` counts the exercises, which only the workbook knows.
    """
    track = track_named(store.setting("track"))
    answers, attempts, mocks = store.answers(), store.attempts(), store.mocks()
    skills, known = track.skills(bank.skills()), bank.by_id()
    tries = list(weigh(answers, skills.values()))
    found = standings(tries)

    given = [answer for answer in answers if answer.given]
    marks: dict[str, list[int | Fraction]] = {skill.topic: [] for skill in skills.values()}
    for a in given:
        topic = known[a.skill].topic if a.skill in known else a.topic
        marks.get(topic, []).append(a.credit)
    topics = {}
    for topic, own in marks.items():
        ids = [id for id, skill in skills.items() if skill.topic == topic]
        topics[topic] = _mastery(len(ids), [found[id] for id in ids if id in found], _score(own))

    weak = [(skills[id], _score(found[id].marks)) for id in weakest(found, track.shares)]
    named = bank.mistakes()
    # Running a notebook again checks its exercises again, so each of their mistakes counts once.
    slips = dict.fromkeys((attempt.exercise, attempt.mistake) for attempt in attempts)
    made = [*(answer.mistake for answer in answers), *(mistake for _, mistake in slips)]
    taught = {named[id]: LessonSection(named[id].chapter) for id in made if id in named}
    latest = {named[a.mistake]: a for a in answers if a.mistake in named and a.skill in known}
    taught |= {mistake: section_of(known[a.skill].topic, a.skill) for mistake, a in latest.items()}
    whole, by_topic = estimate(tries, track.by_topic(skills.values()), date.today()) or (None, {})
    return Report(
        track.name,
        whole,
        Counter(t.worth for t in tries),
        by_topic,
        _score([answer.credit for answer in given]),
        topics,
        mocks,
        weak[:MOST_WEAK],
        solved(attempts),
        Counter(named[id] for id in made if id in named).most_common(),
        taught,
        next_step(answers, mocks, track),
        _stumbles(store.wrong_steps()),
    )


def _stumbles(wrong: Sequence[WrongStep]) -> dict[str, str]:
    """A step that was the first to go wrong at least twice of late, and more often than not."""
    names: dict[str, list[str]] = {}
    for _, skill, step, last in wrong:
        names.setdefault(skill, []).append(f"the last step, {step}" if last else step)
    found = {}
    for skill, steps in names.items():
        ((step, count),) = Counter(steps[-LATEST_STEPS:]).most_common(1)
        if count >= 2 and 2 * count > len(steps[-LATEST_STEPS:]):
            found[skill] = step
    return found


def _score(marks: Sequence[int | Fraction]) -> Score:
    return Score(sum(marks), len(marks))


def _mastery(skills: int, tried: Sequence[Standing], score: Score) -> Mastery:
    mastered, missed = sum(s.mastered for s in tried), sum(s.missed for s in tried)
    return Mastery(skills, mastered, len(tried), missed, score)
