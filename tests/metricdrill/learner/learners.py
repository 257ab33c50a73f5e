"""Simulated learners on a constructed bank. Each knows its own true chance on every skill."""

import random
from collections import Counter
from datetime import date, timedelta
from statistics import fmean
from types import SimpleNamespace

from metricdrill.bank.dice import Dice
from metricdrill.learner.estimate import estimate
from metricdrill.learner.evidence import weigh
from metricdrill.learner.mastery import standings
from metricdrill.learner.placement import placement
from metricdrill.learner.plan import Plan
from metricdrill.learner.records import Answer
from metricdrill.learner.track import Track

START = date(2031, 3, 3)
STEMS = 6  # of each verbal skill
SIZES = (12, 24, 14, 12, 18, 12, 14, 14, 12, 12, 12, 12)
BANK = [
    SimpleNamespace(id=f"skill{topic}.{n}", topic=f"topic{topic}", numeric=n < size // 3, was=())
    for topic, size in enumerate(SIZES)
    for n in range(size)
]


def whole(bank):
    """Topics weigh the same, and so do arithmetic and words within a topic."""
    sizes = Counter((skill.topic, skill.numeric) for skill in bank)
    kinds = Counter(topic for topic, _ in sizes)
    shares = {s.id: 1 / (len(kinds) * kinds[s.topic] * sizes[s.topic, s.numeric]) for s in bank}
    return Track("all", shares)


TRACK = whole(BANK)
SKILLS = TRACK.skills(BANK)
SHARES = TRACK.by_topic(BANK)
TOPICS = list(dict.fromkeys(skill.topic for skill in BANK))


def on(day):
    return START + timedelta(day)


def rising(start, end, over):
    return lambda me, skill: start + (end - start) * min(1, len(me.answers) / over)


ABILITIES = {
    "guesses": lambda me, skill: 0.25,
    "60% throughout": lambda me, skill: 0.6,
    "90% throughout": lambda me, skill: 0.9,
    "90% in half the topics, else guesses": lambda me, s: 0.9 if s.topic in me.topics else 0.25,
    "rises from 40% to 80% over 75 answers": rising(0.4, 0.8, 75),
    "rises from 40% to 90% over all 150": rising(0.4, 0.9, 150),
    "rises from 50% to 70% over all 150": rising(0.5, 0.7, 150),
    "95% in half the skills, else guesses": lambda me, s: 0.95 if s.id in me.skills else 0.25,
    "40% on a new skill, 80% once met": lambda me, s: 0.8 if me.asked[s.id] else 0.4,
}


class Learner:
    """Whatever its ability, it gets right a stem that it has seen, and a second try."""

    def __init__(self, ability, seed):
        self.ability, self.dice = ABILITIES[ability], random.Random(f"{ability} {seed}")
        self.topics = self.dice.sample(TOPICS, len(TOPICS) // 2)
        self.skills = set(self.dice.sample(list(SKILLS), len(SKILLS) // 2))
        self.answers, self.asked = [], Counter()

    @property
    def truth(self):
        """What it would score now, on average, in a mock of fresh questions."""
        return sum(TRACK.shares[skill.id] * self.ability(self, skill) for skill in BANK)

    def answer(self, id, day, mode="quiz", aid=""):
        skill, times = SKILLS[id], self.asked[id]
        stem = times if skill.numeric else times % STEMS
        right = bool(aid) or stem < times or self.dice.random() < self.ability(self, skill)
        self.asked[id] += 1
        name = f"{id}-{stem}"
        self.answers.append(
            Answer(on(day), mode, name, id, skill.topic, "A", right, None, name, aid)
        )
        return self.answers[-1]

    def quiz(self, count=150, daily=30):
        """Each day, a quiz in which the topics take turns."""
        decks = {}
        for number in range(count):
            if number % daily == 0:
                decks = {t: [s.id for s in BANK if s.topic == t] for t in TOPICS}
            if number % len(TOPICS) == 0:
                turns = self.dice.sample(TOPICS, len(TOPICS))
            deck = decks[turns.pop()]
            self.answer(deck.pop(self.dice.randrange(len(deck))), number // daily)
        return self

    def study(self, days, exam, most=None):
        """Follow the plan on these days, or until it has given the `most` answers."""
        for day in days:
            plan = Plan(BANK, TRACK, self.answers, on(day), exam and on(exam))
            while left := plan.left_today().skills:
                for id in left:
                    if len(self.answers) == most:
                        return self
                    aid = "again" * (id in plan.second_tries())
                    plan.add(self.answer(id, day, "study", aid))
        return self

    def mock(self, day, count=50):
        for id in self.dice.choices(list(TRACK.shares), TRACK.shares.values(), k=count):
            self.answer(id, day, "mock")
        return self

    def estimate(self):
        tries = list(weigh(self.answers, BANK))
        return estimate(tries, SHARES, self.answers[-1].day)

    def readiness(self):
        return (found := self.estimate()) and found.whole

    def place(self):
        given = []
        for id in placement(SHARES, given, Dice(self.dice.randrange(10**9))):
            given.append(self.answer(id, 0, "placement"))
        return self

    def mastered(self):
        """The share of all skills that are mastered, and of those practised."""
        found = standings(weigh(self.answers, BANK))
        count = sum(standing.mastered for standing in found.values())
        return count / len(BANK), count / len(found)


def accuracy(learners, by_topic=False):
    """How the estimates compare with the truth, in points, and how many of 100 ranges hold it."""
    pairs = []
    for me in learners:
        found = me.estimate()
        if found and by_topic:
            for topic, readiness in found.topics.items():
                chances = [me.ability(me, SKILLS[id]) for id in SHARES[topic]]
                pairs.append((readiness, fmean(chances, SHARES[topic].values())))
        elif found:
            pairs.append((found.whole, me.truth))
    return SimpleNamespace(
        estimated=len(pairs),
        error=100 * fmean(abs(found.expected - truth) for found, truth in pairs),
        bias=100 * fmean(found.expected - truth for found, truth in pairs),
        width=100 * fmean(found.high - found.low for found, _ in pairs),
        held=100 * fmean(found.low <= truth <= found.high for found, truth in pairs),
    )
