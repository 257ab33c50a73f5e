"""The placement test, and the topics that it or a mock shows a learner to know already."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..bank import Skill
from ..bank.dice import Dice
from .records import HELPED, TESTS, Answer
from .track import Shares

LONGEST = 16  # questions
PER_TOPIC = 2  # the fewest test answers on which a topic can be known
# Of the latest test answers, so many must be right, and such a share. Luck gives a topic's two
# answers one time in 16, but gives this less than one time in 100.
LATEST, RIGHT, OVERALL = 50, 8, 0.6
KNOWN = 0.8  # the share right in a topic, below which it goes back into the plan
CHECKED, FEWEST_CHECKS = 3, 3  # one skill in so many of a known topic is still asked, or so many


def placement(shares: Shares, given: Sequence[Answer], dice: Dice) -> Iterator[str]:
    """The skills to ask, topic by topic. `given` grows meanwhile, and a miss ends a topic."""
    for skills in shares.values():
        for skill in dice.shuffled([*skills])[: max(PER_TOPIC, LONGEST // len(shares))]:
            if len(given) == LONGEST:
                return
            yield skill
            if not given[-1].correct:
                break


def known_topics(answers: Iterable[Answer], skills: Mapping[str, Skill]) -> set[str]:
    """Those that went well in a test which was not guessed, and in each skill first tried since."""
    tested: list[tuple[str, bool]] = []
    firsts: dict[str, dict[str, bool]] = defaultdict(dict)  # by topic and skill
    seen: set[str] = set()
    for a in answers:
        if a.skill in skills and a.aid not in ("shown", "again"):
            topic, right = skills[a.skill].topic, a.correct and a.aid not in HELPED
            if a.mode in TESTS and a.stem not in seen:
                tested.append((topic, right))
                firsts[topic][a.stem] = right
            elif topic in firsts:
                firsts[topic].setdefault(a.skill, right)
        seen.add(a.stem)
    marks, topics = [right for _, right in tested[-LATEST:]], [t for t, _ in tested[-LATEST:]]
    if sum(marks) < max(RIGHT, OVERALL * len(marks)):
        return set()
    return {
        topic
        for topic, own in firsts.items()
        if topics.count(topic) >= PER_TOPIC and sum(own.values()) / len(own) >= KNOWN
    }


def unchecked(skills: Mapping[str, float]) -> list[str]:
    """The skills of a known topic that the plan skips. The most asked are the checks."""
    by_share = sorted(skills, key=lambda skill: -skills[skill])
    return by_share[max(FEWEST_CHECKS, len(skills) // CHECKED) :]
