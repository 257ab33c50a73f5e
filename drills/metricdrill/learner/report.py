"""What the learner's record says about one track, for the terminal, the notebook and JSON."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from fractions import Fraction
from typing import Any, NamedTuple

from metricbook.chapters import Chapter

from .. import bank
from ..bank import Skill, blueprint
from ..bank.sections import LessonSection, section_of
from ..questions.mistake import Mistake
from ..questions.summary import Score
from .estimate import FEWEST, Readiness, estimate, untried
from .evidence import Worth, weigh
from .mastery import Standing, standings, weakest
from .records import Answer, Attempt, Mock, WrongStep
from .store import Store
from .track import Track, by_any_id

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
    untried: list[str]
    total: Score
    topics: dict[str, Mastery]
    mocks: list[Mock]
    weakest: list[tuple[Skill, Score]]
    exercises: dict[Chapter, Score]  # solved, of all that the chapter has
    mistakes: list[tuple[Mistake, int]]
    taught: dict[Mistake, LessonSection]  # that of the last question on which each was made
    reread: LessonSection | None
    stumbles: dict[str, str]  # for a skill, the step at which it usually goes wrong

    @property
    def empty(self) -> bool:
        return not (self.total.answered or self.worths or self.exercises or self.mocks)

    @property
    def headline(self) -> str:
        if not self.readiness:
            few = "answers" if self.worths[Worth.FRESH] < FEWEST else "topics tried"
            return f"Too few {few} to estimate your score yet."
        expected, low, high = (f"{min(share, 0.99):.0%}" for share in self.readiness)
        return f"Expect about {expected} on fresh questions (90% range: {low} to {high})."

    def as_json(self) -> dict[str, Any]:
        topics = [
            {"topic": topic, "mastery": m.share}
            | {name: count for name, count in m._asdict().items() if name != "score"}
            | _counts(m.score)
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
            "reread": self.reread and self.reread.chapter.stem,
            "reread_section": self.reread and self.reread.heading,
        }


def _counts(score: Score) -> dict[str, float]:
    right = round(float(score.right), 2)
    return {"right": int(right) if right.is_integer() else right, "answered": score.answered}


def track_named(name: str | None) -> Track:
    """The track that the learner chose, or `all`."""
    name = blueprint.remembered(name)
    exam = blueprint.track(name)
    return Track(name, exam.shares(), exam.typed)


def weak_skills(answers: Iterable[Answer], track: Track) -> list[Skill]:
    skills = track.skills(bank.skills())
    return [skills[id] for id in weakest(standings(weigh(answers, skills.values())), track.shares)]


def report(store: Store, solved: Callable[[Sequence[Attempt]], dict[Chapter, Score]]) -> Report:
    """An answer to a skill that is gone still counts in the scores, but shows nothing more.

    `solved` counts the exercises, which only the workbook knows.
    """
    track = track_named(store.setting("track"))
    answers, attempts = store.answers(), store.attempts()
    skills, known = track.skills(bank.skills()), by_any_id(bank.skills())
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
    return Report(
        track.name,
        estimate(tries, skills, track.shares, date.today()),
        Counter(t.worth for t in tries),
        untried(tries, skills),
        _score([answer.credit for answer in given]),
        topics,
        store.mocks(),
        weak[:MOST_WEAK],
        solved(attempts),
        Counter(named[id] for id in made if id in named).most_common(),
        taught,
        _to_reread(topics, [skill for skill, _ in weak]),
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


def _to_reread(topics: dict[str, Mastery], weak: Sequence[Skill]) -> LessonSection | None:
    """The section of the weakest skill, in the topic with the largest share of weak skills.

    The 2 stops one answer from deciding it.
    """
    counts = Counter(skill.topic for skill in weak)
    worst = max(weak, key=lambda s: counts[s.topic] / (topics[s.topic].practised + 2), default=None)
    return section_of(worst.topic, worst.id) if worst else None
