"""The score to expect on fresh questions, and its 90% range.

The chance of a right answer is Φ(level + topic + skill + change), where Φ is the normal
distribution function. So a topic or skill counts for its share of the exam, however often it was
drilled. How far topics and skills differ, and how the learner has changed, is not known. Each
account of that is fitted, and weighs as much as it foretold the answers.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from itertools import product
from math import exp, log, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from ..bank import Skill
from .evidence import Try, Worth

FEWEST = 30  # answers that count, below which there is no estimate
PER_TOPIC = 2  # answers that count, below which a topic is untried
COVERED = 1 / 3  # the least share of the exam that tried topics must make up
LATEST = 300  # answers that are used
GUESS = 0.25
NORMAL = NormalDist()
Z = NORMAL.inv_cdf(0.95)

# Beliefs before any answer, on the scale of Φ: 0 is 50% right, and 1 is 84%.
LEVEL, GAIN = NormalDist(0.3, 0.9), NormalDist(0.9, 0.6)
TOPIC_VARIANCES, SKILL_VARIANCES = (0.02, 0.5), (0.02, 0.5)
DAILY_DRIFT = 0.001  # variance added to the level, so that old answers count for less


class Change(NamedTuple):
    """One way to change. `to_come` is the share of the gain that an answer was still without.

    It is given the answer's age, from 0 (the latest) to 1, and whether its skill was practised.
    """

    prior: float
    to_come: Callable[[float, bool], float]
    drift: float = 0.00005  # variance added to the level with each answer


CHANGES = (
    Change(0.4, lambda age, practised: 0),  # steady
    Change(0.05, lambda age, practised: 0, drift=0.004),  # up and down
    Change(0.3, lambda age, practised: age),  # still improving
    Change(0.15, lambda age, practised: min(1, max(0, 2.5 * age - 0.9))),  # improved, then steady
    Change(0.1, lambda age, practised: not practised),  # better at a skill after meeting it
)


class Readiness(NamedTuple):
    """Shares of an exam's questions, from 0 to 1."""

    expected: float
    low: float
    high: float


def untried(tries: Sequence[Try], skills: Mapping[str, Skill]) -> list[str]:
    """The topics with too few answers that count."""
    counts = Counter(t.topic for t in tries if t.worth is Worth.FRESH)
    return [t for t in dict.fromkeys(s.topic for s in skills.values()) if counts[t] < PER_TOPIC]


def estimate(
    tries: Sequence[Try], skills: Mapping[str, Skill], shares: Mapping[str, float], today: date
) -> Readiness | None:
    """None if the answers are too few, or on too few topics."""
    fresh = [t for t in tries if t.worth is Worth.FRESH][-LATEST:]
    unknown = untried(tries, skills)
    covered = sum(shares[id] for id, skill in skills.items() if skill.topic not in unknown)
    if len(fresh) < FEWEST or round(covered - COVERED, 9) < 0:
        return None

    practised, scores, weights = {t.skill for t in tries}, [], []
    for change, *variances in product(CHANGES, TOPIC_VARIANCES, SKILL_VARIANCES):
        belief = _Belief(skills, change, *variances)
        weights.append(change.prior * exp(belief.learn(fresh, today)))
        scores.append(belief.score(shares, practised))
    middle = fmean([score.mean for score in scores], weights)
    margin = Z * sqrt(fmean([s.variance + (s.mean - middle) ** 2 for s in scores], weights))
    expected, low, high = map(NORMAL.cdf, (middle, middle - margin, middle + margin))

    # People put off the topics, and take hints on the questions, that they cannot do. So the low
    # end supposes that all those would be guesses.
    firsts = [t.worth for t in tries if t.worth in (Worth.FRESH, Worth.HELPED)][-LATEST:]
    shown = covered * firsts.count(Worth.FRESH) / len(firsts)
    return Readiness(expected, min(low, shown * low + (1 - shown) * GUESS), high)


class _Belief:
    """A normal belief about the level, the gain and each topic together, and each skill alone.

    It is updated answer by answer, as in the TrueSkill rating system (assumed density filtering).
    """

    def __init__(
        self, skills: Mapping[str, Skill], change: Change, of_topics: float, of_skills: float
    ) -> None:
        topics = list(dict.fromkeys(skill.topic for skill in skills.values()))
        self.place = {id: 2 + topics.index(skill.topic) for id, skill in skills.items()}
        self.change, self.noise = change, 1 - of_skills
        self.own = dict.fromkeys(skills, (0.0, of_skills))  # each skill's mean and variance
        self.mean = [LEVEL.mean, GAIN.mean] + [0.0] * len(topics)
        variances = [LEVEL.variance, GAIN.variance] + [of_topics] * len(topics)
        places = range(len(variances))
        self.covariance = [[variances[i] * (i == j) for j in places] for i in places]

    def learn(self, tries: Sequence[Try], today: date) -> float:
        """Take in these answers, and return the log of the probability that they were given."""
        total, next_days = 0.0, [*(t.day for t in tries[1:]), today]
        for number, (t, next_day) in enumerate(zip(tries, next_days, strict=True), 1):
            to_come = self.change.to_come(1 - number / len(tries), t.practised)
            mean, variance, links = self._ability(t.skill, to_come)
            step = shrink = 0.0
            credit = 1 if t.correct else t.part_marks
            for sign, weight in (1, credit), (-1, 1 - credit):  # as partly right and partly wrong
                if weight:
                    z = sign * mean / sqrt(variance)
                    chance = NORMAL.cdf(z)
                    surprise = NORMAL.pdf(z) / chance
                    step += weight * sign * surprise / sqrt(variance)
                    shrink += weight * surprise * (surprise + z) / variance
                    total += weight * log(chance)

            self.mean = [m + step * link for m, link in zip(self.mean, links, strict=True)]
            for i, row in enumerate(self.covariance):
                factor = shrink * links[i]
                for j in range(i + 1):
                    row[j] = self.covariance[j][i] = row[j] - factor * links[j]
            own, doubt = self.own[t.skill]
            self.own[t.skill] = own + step * doubt, doubt - shrink * doubt**2
            self.covariance[0][0] += self.change.drift + DAILY_DRIFT * abs((next_day - t.day).days)
        return total

    def score(self, shares: Mapping[str, float], practised: set[str]) -> NormalDist:
        """Today's score on the scale of Φ, with its variance by the delta method."""
        expected, variance, slopes = 0.0, 0.0, [0.0] * len(self.mean)
        for skill, place in self.place.items():
            to_come = self.change.to_come(0, skill in practised)
            mean, spread, _ = self._ability(skill, to_come)
            z = mean / sqrt(spread)
            expected += shares[skill] * NORMAL.cdf(z)
            slope = shares[skill] * NORMAL.pdf(z) / sqrt(spread)
            variance += slope**2 * self.own[skill][1]
            for i, weight in (0, 1), (1, -to_come), (place, 1):
                slopes[i] += slope * weight
        for row, a in zip(self.covariance, slopes, strict=True):
            variance += a * sum(c * b for c, b in zip(row, slopes, strict=True))
        middle = NORMAL.inv_cdf(expected)
        return NormalDist(middle, sqrt(variance) / NORMAL.pdf(middle))

    def _ability(self, skill: str, to_come: float) -> tuple[float, float, list[float]]:
        """The mean and variance of what decides an answer, and its covariance with each part."""
        topic, (own, doubt) = self.place[skill], self.own[skill]
        links = [row[0] - to_come * row[1] + row[topic] for row in self.covariance]
        mean = self.mean[0] - to_come * self.mean[1] + self.mean[topic] + own
        return mean, links[0] - to_come * links[1] + links[topic] + doubt + self.noise, links
