"""Which skills are mastered, and which are weak."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from .evidence import Try, Worth

RUN = 3  # right answers in a row. With four options, luck gives them one time in 64
SOUND, OUT_OF = 0.75, 8  # a topic with this share right, of at least so many, is not being guessed
RECENT = 20  # a topic's answers that are judged for that
FADE = 0.6  # what an answer weighs in a skill's weakness, against the one after it


class Standing(NamedTuple):
    """A skill that has been tried. `marks` leaves out the right answers that prove nothing."""

    marks: list[bool]
    mastered: bool

    @property
    def missed(self) -> bool:
        return self.marks[-1:] == [False]

    @property
    def weakness(self) -> float:
        """Above 0 until two right answers have followed the last wrong one."""
        weights = [(FADE**age, right) for age, right in enumerate(reversed(self.marks))]
        wrong = sum(weight for weight, right in weights if not right)
        return 0 if all(self.marks[-2:]) else wrong / (1 + sum(weight for weight, _ in weights))


def standings(tries: Iterable[Try]) -> dict[str, Standing]:
    """A wrong answer or a hint always counts against a skill, but only a first try for it."""
    by_skill: dict[str, list[Try]] = defaultdict(list)
    by_topic: dict[str, list[bool]] = defaultdict(list)
    for t in tries:
        by_skill[t.skill].append(t._replace(correct=False) if t.worth is Worth.HELPED else t)
        if t.worth in (Worth.FRESH, Worth.HELPED):
            by_topic[t.topic].append(by_skill[t.skill][-1].correct)
    return {skill: _standing(own, by_topic[own[0].topic]) for skill, own in by_skill.items()}


def weakest(found: Mapping[str, Standing], shares: Mapping[str, float]) -> list[str]:
    """The weak skills: the most often wrong of late first, then the most asked in the exam."""
    weak = [skill for skill, standing in found.items() if standing.weakness]
    return sorted(weak, key=lambda skill: (-found[skill].weakness, -shares[skill]))


def _standing(tries: Sequence[Try], topic: Sequence[bool]) -> Standing:
    counted = [t for t in tries if t.worth is not Worth.REPEAT or not t.correct]
    run = list(takewhile(lambda t: t.correct, reversed(counted)))
    topic = topic[-RECENT:]
    sound = len(topic) >= OUT_OF and sum(topic) >= SOUND * len(topic)
    needed = RUN - (sound and len(run) == len(counted))
    return Standing([t.correct for t in counted], len(run) >= needed and run[0].day != run[-1].day)
