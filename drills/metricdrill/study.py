"""The study plan: which skills to ask today, and how the days up to the exam look.

A skill is a template. FSRS says when each is due, but knows no deadline and no limit to a day's
work, so both are added here. The plan is never stored. It is worked out from the answers each
time, so a missed day, a moved exam or a larger bank needs no repair.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

from . import bank
from .bank import Source
from .dice import Dice, fresh_seed
from .progress.store import Answer
from .question import Question

DAILY = 30  # skills in a day, unless the exam is too near for that
FEWEST = 10  # places that new skills and reviews can each count on in a day
RUN_UP = timedelta(14)  # every skill comes up in these last days, however well it was known
TRIES = 2  # a skill missed this often in a day's study waits for tomorrow
REMEMBERED = 6  # days of practice replayed for each skill; older ones would only slow the start
DAY = timedelta(1)

# Whole days and no fuzz. The default retention of 0.9 leaves gaps longer than a week's revision.
FSRS = Scheduler(
    desired_retention=0.95, learning_steps=(), relearning_steps=(), enable_fuzzing=False
)


class Memory(NamedTuple):
    """A skill after its latest day of practice, which was `clean` if it held no mistake."""

    card: Card
    day: date
    clean: bool


class Day(NamedTuple):
    """A day's skills: those it takes to cover the bank in time, and those that are due again."""

    day: date
    cover: list[str]
    review: list[str]

    @property
    def load(self) -> int:
        return len(self.cover) + len(self.review)


class Plan:
    """The plan as it stands on `today`. An exam date that has passed counts as none."""

    def __init__(
        self, skills: Iterable[Source], answers: Iterable[Answer], today: date, exam: date | None
    ) -> None:
        self.skills = {skill.id: skill for skill in _topics_in_turn(skills)}
        self.today = today
        self.exam = exam if exam and exam >= today else None
        self._latest: dict[str, Answer] = {}
        self._done: dict[str, bool] = {}  # today's skills, and whether each went cleanly
        self._misses: Counter[str] = Counter()

        history: dict[str, dict[date, bool]] = defaultdict(dict)
        for answer in answers:
            if answer.day >= today:  # later than today after a flight west
                self.add(answer)
            elif answer.template in self.skills:
                days = history[answer.template]
                days[answer.day] = answer.correct and days.get(answer.day, True)
                self._latest[answer.template] = answer
        self._memories: dict[str, Memory] = {}  # as they were this morning
        for skill, days in history.items():
            for day, clean in sorted(days.items())[-REMEMBERED:]:
                _practise(self._memories, skill, day, clean)

    def add(self, answer: Answer) -> None:
        """Take in an answer given today, in any mode."""
        if (skill := answer.template) in self.skills:
            self._latest[skill] = answer
            self._done[skill] = answer.correct and self._done.get(skill, True)
            self._misses[skill] += answer.mode == "study" and not answer.correct

    def again(self, skill: str) -> bool:
        """Whether a mistake brings this skill back today."""
        missed = skill in self._done and not self._latest[skill].correct
        return missed and self._misses[skill] < TRIES

    def left_today(self) -> Day:
        """This morning's plan, less what has been answered since, plus second tries."""
        morning = self._plan(self.today, self._memories)
        owed = self._owed(self.today, self._memories)
        waiting = [skill for skill in owed if skill not in self._done]
        places = max(0, len(morning.cover) - (len(owed) - len(waiting)))
        review = [skill for skill in morning.review if skill not in self._done]
        again = list(filter(self.again, self._done))[: DAILY - len(review)]
        return Day(self.today, waiting[:places], again + review)

    def extra(self) -> list[str]:
        """For someone who wants more: the skills still to cover, then the least remembered."""
        rested = [skill for skill in self._memories if skill not in self._done]
        weakest = _weakest_first(rested, self.today, self._memories)
        return list(dict.fromkeys([*self.uncovered(), *weakest, *self._done]))[:FEWEST]

    def uncovered(self) -> list[str]:
        return [s for s in self._owed(self.today, self._memories) if s not in self._done]

    def forecast(self) -> Iterator[Day]:
        """What is left of today, then each day before the exam, if all goes well from here."""
        memories, plan = dict(self._memories), self.left_today()
        results = dict.fromkeys(plan.cover + plan.review, True) | self._done
        while True:
            yield plan
            for skill, clean in results.items():
                _practise(memories, skill, plan.day, clean)
            if self.exam and plan.day + DAY >= self.exam:
                return
            plan = self._plan(plan.day + DAY, memories)
            results = dict.fromkeys(plan.cover + plan.review, True)

    def question(self, skill: str) -> Question:
        """Fresh numbers, or another scenario than last time if the skill has one."""
        source, dice = self.skills[skill], Dice(fresh_seed())
        seed = self._latest[skill].question.rpartition("-")[2] if skill in self._latest else ""
        before = bank.ask(source, int(seed)).stem if seed.isdecimal() else None
        for _ in range(bank.RETRIES):
            question = bank.ask(source, dice.seed())
            if question.stem != before:
                break
        return question

    def _plan(self, day: date, memories: dict[str, Memory]) -> Day:
        owed, places = self._owed(day, memories), FEWEST
        if self.exam:
            days = (self.exam - day).days
            # The eve is kept for review, unless that would crowd the days before it.
            spare = days > 1 and len(owed) <= (days - 1) * (DAILY - FEWEST)
            places = max(places, ceil(len(owed) / max(1, days - spare)))
        cover = owed[:places]
        due = [s for s in memories if s not in cover and self._due(memories[s]) <= day]
        places = max(FEWEST, DAILY - len(cover))
        return Day(day, cover, _weakest_first(due, day, memories)[:places])

    def _owed(self, day: date, memories: dict[str, Memory]) -> list[str]:
        """Skills never tried; in the run-up to the exam, also those last tried before it."""
        since = self.exam - RUN_UP if self.exam and day >= self.exam - RUN_UP else date.min
        stale = [s for s in self.skills if s in memories and memories[s].day < since]
        return [s for s in self.skills if s not in memories] + _weakest_first(stale, day, memories)

    def _due(self, memory: Memory) -> date:
        due = memory.card.due.date() if memory.clean else memory.day + DAY
        return min(due, self.exam - DAY) if self.exam else due


def _practise(memories: dict[str, Memory], skill: str, day: date, clean: bool) -> None:
    card = memories[skill].card if skill in memories else Card(card_id=0)
    card, _ = FSRS.review_card(card, Rating.Good if clean else Rating.Again, _moment(day))
    memories[skill] = Memory(card, day, clean)


def _weakest_first(skills: list[str], day: date, memories: dict[str, Memory]) -> list[str]:
    """Mistakes, then whatever is likeliest to have been forgotten."""
    now = _moment(day)
    return sorted(
        skills,
        key=lambda s: (memories[s].clean, FSRS.get_card_retrievability(memories[s].card, now)),
    )


def _moment(day: date) -> datetime:
    """FSRS counts spans of 24 hours in UTC. Given only midnights, it counts the learner's days."""
    return datetime.combine(day, time(), UTC)


def _topics_in_turn(skills: Iterable[Source]) -> Sequence[Source]:
    decks = defaultdict(list)
    for skill in skills:
        decks[skill.topic].append(skill)
    return [skill for turn in zip_longest(*decks.values()) for skill in turn if skill]
