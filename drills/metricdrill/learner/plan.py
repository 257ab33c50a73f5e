"""The study plan: which skills to ask today, and how the days up to the exam look.

FSRS says when each skill is due, but knows no deadline and no limit to a day's work, so both are
added here. The plan is never stored. It is worked out from the answers each time, so a missed day,
a moved exam or a larger bank needs no repair.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from datetime import date, timedelta
from math import ceil
from typing import NamedTuple

from metricbook import InputError

from ..bank import Skill
from ..bank.index import by_any_id
from .memory import Memory, practised, replay
from .placement import known_topics, unchecked
from .records import HELPED, TESTS, Answer, Guidance
from .track import Track

USUAL = 40  # skills in a day, as far as reviews are due to fill it
MOST = 70  # skills in a day, when the exam is near and much went wrong
MOST_NEW = 30
FEWEST = 10  # places that new skills and reviews can each count on in a day
SECOND_TRIES = 15  # in a day
MISSES = 2  # in a row, after which a calculation is asked in steps
WALKED = 5  # skills whose help fades within one sitting; the others take a stage each day
RUN_UP = timedelta(14)  # every skill comes up in these last days, however well it was known
KEPT_FOR_REVIEW = 2  # days before the exam, if the days before them can hold the first pass
DAY = timedelta(1)


class Day(NamedTuple):
    """A day's skills, in the order asked, and those that the days left will have no room for."""

    day: date
    wrong: list[str]  # last time
    review: list[str]
    new: list[str]
    left_out: list[str]

    @property
    def skills(self) -> list[str]:
        return self.wrong + self.review + self.new


class Plan:
    """The plan as it stands on `today`. An exam date that has passed counts as none.

    The `hidden` skills cannot be asked here, but count in the weight of their topics. The `last`
    ones draw on several topics, so they follow all the others.
    """

    def __init__(
        self,
        bank: Sequence[Skill],
        track: Track,
        answers: Sequence[Answer],
        today: date,
        exam: date | None,
        cache: str = "",
        hidden: Container[str] = (),
        last: Container[str] = (),
    ) -> None:
        self.skills = track.skills(skill for skill in bank if skill.id not in hidden)
        self.track, self.today = track, today
        self.exam = exam if exam and exam >= today else None
        self._known = by_any_id(self.skills.values())
        self._rank = _ranks(self.skills.values(), track)
        self._days: dict[str, dict[date, bool]] = defaultdict(dict)  # whether each went cleanly
        self._wrong: dict[str, bool] = {}  # today's skills, and whether the latest answer was
        self._retried: set[str] = set()
        self._misses: dict[str, int] = defaultdict(int)
        self._fading: set[str] = set()  # walked well, so that only the last steps are asked
        self._brought_back: set[tuple[str, Guidance]] = set()
        for answer in answers:
            self.add(answer)
        before = {
            s: sorted(d for d in days.items() if d[0] < today) for s, days in self._days.items()
        }
        self._memories, self.cache = replay(before, cache)  # as they were this morning
        shares = {
            topic: {id: share for id, share in own.items() if id in self.skills}
            for topic, own in track.by_topic(bank).items()
        }
        # Today's checks can bring a topic back tomorrow, but today's plan stands.
        evidence = (a for a in answers if a.day < today or a.mode in TESTS)
        self._placed = placed = known_topics(evidence, self._known)
        self.skipped = {id for t in placed for id in unchecked(shares[t]) if id not in self._days}
        self._order = [id for ids in shares.values() for id in ids if id not in self.skipped]
        self._order.sort(key=lambda id: id in last)

    def add(self, answer: Answer) -> None:
        """Take in an answer, given in any mode. A skill met only in placement is still new."""
        known, aid, correct = self._known.get(answer.skill), answer.aid, answer.correct
        if known is None or aid == "shown" or answer.mode == "placement":
            return
        skill, days = known.id, self._days[known.id]
        day = answer.day if answer.day < self.today else self.today  # later, after a flight west
        helped = aid in HELPED and (aid != "example" or bool(days))
        days[day] = correct and not helped and days.get(day, True)
        if not correct:
            self._misses[skill] += 1
            self._fading.discard(skill)
        elif aid == "steps" and self._misses[skill] >= MISSES:
            self._fading.add(skill)
        elif aid not in ("hint", "example"):
            self._misses[skill] = 0
            self._fading.discard(skill)
        if day == self.today:
            if answer.mode == "study" and self.went_wrong(skill):
                self._retried.add(skill)
            self._wrong[skill] = not correct

    def guidance(self, skill: str) -> Guidance:
        """After two misses, every step. If those go well, the last steps, and then none."""
        if self._misses[skill] < MISSES or not self.skills[skill].numeric:
            return ""
        return "last steps" if skill in self._fading else "steps"

    def comes_back(self, skill: str, guidance: Guidance) -> bool:
        """Whether a skill that was just asked with this guidance is asked again in this sitting.

        It is for its second try, and once for each stage of its help.
        """
        stage = skill, self.guidance(skill)
        walked = {id for id, _ in self._brought_back} | {skill}
        if stage[1] != guidance and stage not in self._brought_back and len(walked) <= WALKED:
            self._brought_back.add(stage)
            return True
        return skill in self.second_tries()

    def is_new(self, skill: str) -> bool:
        return skill not in self._days

    def went_wrong(self, skill: str) -> bool:
        """Whether its latest answer was today's, and wrong."""
        return self._wrong.get(skill, False)

    def second_tries(self) -> list[str]:
        """The skills that a wrong answer today brings back today."""
        waiting = [s for s, wrong in self._wrong.items() if wrong and s not in self._retried]
        return waiting[: max(0, SECOND_TRIES - len(self._retried))]

    def left_today(self) -> Day:
        """This morning's plan, less what has been answered since, plus second tries."""
        _, *lists = self._plan(self.today, self._memories)
        wrong, *others = ([s for s in skills if s not in self._wrong] for skills in lists)
        return Day(self.today, wrong + self.second_tries(), *others)

    def extra(self) -> list[str]:
        """For someone who wants more: the skills still to cover, then the least remembered."""
        rested = _weakest_first(list(self._memories), self.today, self._memories)
        waiting = [s for s in self.uncovered() + rested if s not in self._wrong]
        return list(dict.fromkeys([*waiting, *self._wrong]))[:FEWEST]

    def uncovered(self) -> list[str]:
        return [s for s in self._owed(self.today, self._memories) if s not in self._wrong]

    def forecast(self) -> Iterator[Day]:
        """What is left of today, then each day before the exam, if all goes well from here."""
        memories, plan = dict(self._memories), self.left_today()
        done = {skill: self._days[skill][self.today] for skill in self._wrong}
        results = dict.fromkeys(plan.skills, True) | done
        while True:
            yield plan
            for skill, clean in results.items():
                memories[skill] = practised(memories.get(skill), plan.day, clean)
            if self.exam and plan.day + DAY >= self.exam:
                return
            plan = self._plan(plan.day + DAY, memories)
            results = dict.fromkeys(plan.skills, True)

    def _plan(self, day: date, memories: dict[str, Memory]) -> Day:
        wrong = [skill for skill, memory in memories.items() if not memory.clean]
        wrong = sorted(wrong, key=lambda s: day - memories[s].day)[: MOST - 2 * FEWEST]
        owed = [skill for skill in self._owed(day, memories) if skill not in wrong]
        places, left_out = FEWEST, []
        if self.exam:
            later = max(0, (self.exam - day).days - 1)
            room = min(MOST_NEW, MOST - FEWEST - len(wrong))
            left_out = sorted(owed, key=self._rank.__getitem__)[room + later * MOST_NEW :]
            owed = [skill for skill in owed if skill not in left_out]
            days = max(1, later + 1 - KEPT_FOR_REVIEW, min(later + 1, ceil(len(owed) / MOST_NEW)))
            places = min(room, max(FEWEST, ceil(len(owed) / days)))
        new = owed[:places]
        due = [s for s, m in memories.items() if m.clean and self._due(s, m) <= day]
        due = [skill for skill in due if skill not in new]
        places = max(FEWEST, USUAL - len(wrong) - len(new))
        return Day(day, wrong, _weakest_first(due, day, memories)[:places], new, left_out)

    def _owed(self, day: date, memories: dict[str, Memory]) -> list[str]:
        """Skills never tried; in the run-up, also those last tried before it."""
        since = self.exam - RUN_UP if self.exam and day >= self.exam - RUN_UP else date.min
        return [s for s in self._order if s not in memories or memories[s].day < since]

    def _due(self, skill: str, memory: Memory) -> date:
        if self.exam and self.skills[skill].topic in self._placed:
            return self.exam - DAY
        return min(memory.card.due.date(), self.exam - DAY if self.exam else date.max)


def read_date(text: str, today: date) -> date | None:
    """Days from today, or a date with the year first: 03/04 is March here and April there."""
    if (text := text.strip()).lower() == "none":
        return None
    if days := re.fullmatch(r"(?:in )?(\d{1,3})(?: days?)?", text):
        return today + timedelta(int(days[1]))
    match = re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text)
    if not match:
        raise InputError(
            f"Cannot read the exam date {text[:40]!r}. "
            f"Write it as YYYY-MM-DD, such as {today + timedelta(7)}."
        )
    try:
        exam = date(*map(int, match.groups()))
    except ValueError:
        raise InputError(f"The exam date {match[0]} is not on the calendar (YYYY-MM-DD).") from None
    if exam < today:
        raise InputError(f"The exam date {exam} is in the past: today is {today}.")
    return exam


def _ranks(skills: Iterable[Skill], track: Track) -> dict[str, float]:
    """Lowest for what matters most, so that a plan cut at any rank is still shaped like the exam.

    Each topic's arithmetic, and its words, get places by their share of the exam, as parties get
    seats. They fill them with their most asked skills, and among equals with the first taught.
    """
    groups = defaultdict(list)
    for skill in sorted(skills, key=lambda skill: -track.shares[skill.id]):
        groups[skill.topic, skill.numeric].append(skill.id)
    ranks: dict[str, float] = {}
    for ids in groups.values():
        share = sum(track.shares[id] for id in ids)
        ranks |= {id: (place + 0.5) / share for place, id in enumerate(ids)}
    return ranks


def _weakest_first(skills: list[str], day: date, memories: dict[str, Memory]) -> list[str]:
    """Whatever is likeliest to have been forgotten comes first."""
    return sorted(skills, key=lambda skill: memories[skill].recall(day))
