"""The score to expect on fresh questions, in all and by topic, and its 90% range.

The chance of a right answer is Φ(start + gain × time + topic + skill), where Φ is the normal
distribution function. So a topic or skill counts for its share of the exam, however often it was
drilled. It is fitted four times: the learner is steady or improving, and a topic's skills are
known alike or not. Each fit weighs as much as it foretold the answers.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import pairwise, product
from math import exp, log, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from .evidence import Try, Worth
from .track import Shares

FEWEST = 30  # answers that count, below which there is no estimate
PER_TOPIC = 2  # answers that count, below which a topic is untried
COVERED = 1 / 3  # the least share of the exam that tried topics must make up
LATEST = 300  # answers that are used
GUESS = 0.25
NORMAL = NormalDist()
Z = NORMAL.inv_cdf(0.95)

# Beliefs before any answer, on the scale of Φ: 0 is 50% right, and 1 is 84%. Each has the start,
# the gain, and the variance of the ups and downs on the way.
STEADY = NormalDist(0.1, 1), NormalDist(0, 0), 0.03
IMPROVING = NormalDist(-0.15, 0.45), NormalDist(1.3, 0.7), 0.45
TOPIC_VARIANCE = 0.3
# The plan repeats what went wrong, so it matters whether a miss was luck or a gap in that skill.
SKILL_VARIANCES = 0, 0.7
DAILY_DRIFT = 0.001  # variance added with each day, so that old answers count for less
# Time is counted in answers with feedback. A new day counts for a few, and the gain takes many.
NEW_DAY, LEARNING = 10, 150


class Readiness(NamedTuple):
    """Shares of an exam's questions, from 0 to 1."""

    expected: float
    low: float
    high: float


class Estimate(NamedTuple):
    whole: Readiness
    topics: dict[str, Readiness]  # without the untried ones


def estimate(tries: Sequence[Try], shares: Shares, today: date) -> Estimate | None:
    """None if the answers are too few, or on too few topics."""
    counts = Counter(t.topic for t in tries if t.worth is Worth.FRESH)
    tried = [topic for topic in shares if counts[topic] >= PER_TOPIC]
    covered = sum(sum(shares[topic].values()) for topic in tried)
    if counts.total() < FEWEST or round(covered - COVERED, 9) < 0:
        return None

    fresh = [t for t in tries if t.worth is Worth.FRESH][-LATEST:]
    firsts = [t for t in tries if t.worth in (Worth.FRESH, Worth.HELPED)]
    priors = product((STEADY, IMPROVING), SKILL_VARIANCES)
    beliefs = [_Belief(list(shares), *change, of_skills) for change, of_skills in priors]
    weights = [exp(belief.learn(fresh, today)) for belief in beliefs]

    def on(topics: Sequence[str], covered: float = 1) -> Readiness:
        scores = [belief.score({topic: shares[topic] for topic in topics}) for belief in beliefs]
        middle = fmean([score.mean for score in scores], weights)
        margin = Z * sqrt(fmean([s.variance + (s.mean - middle) ** 2 for s in scores], weights))
        expected, low, high = map(NORMAL.cdf, (middle, middle - margin, middle + margin))
        # People put off the topics, and take hints on the questions, that they cannot do. So the
        # low end supposes that all those would be guesses.
        unaided = [t.worth is Worth.FRESH for t in firsts if t.topic in topics][-LATEST:]
        shown = covered * fmean(unaided)
        return Readiness(expected, min(low, shown * low + (1 - shown) * GUESS), high)

    return Estimate(on(list(shares), covered), {topic: on([topic]) for topic in tried})


class _Belief:
    """A normal belief about the start, the gain and each topic together, and each skill alone.

    It is updated answer by answer, as in the TrueSkill rating system (assumed density filtering).
    """

    def __init__(
        self,
        topics: Sequence[str],
        start: NormalDist,
        gain: NormalDist,
        drift: float,
        of_skills: float,
    ) -> None:
        self.place = {topic: place for place, topic in enumerate(topics, 2)}
        self.time, self.drift, self.noise = 0.0, drift, 1 - of_skills
        # Each skill's mean and variance.
        self.own: dict[str, tuple[float, float]] = defaultdict(lambda: (0.0, of_skills))
        self.mean = [start.mean, gain.mean] + [0.0] * len(topics)
        variances = [start.variance, gain.variance] + [TOPIC_VARIANCE] * len(topics)
        places = range(len(variances))
        self.covariance = [[variances[i] * (i == j) for j in places] for i in places]

    def learn(self, tries: Sequence[Try], today: date) -> float:
        """Take in these answers, and return the log of the probability that they were given."""
        days = [abs((b - a).days) for a, b in pairwise([*(t.day for t in tries), today])]
        ticks = [t.feedback + NEW_DAY * bool(gap) for t, gap in zip(tries, days, strict=True)]
        ticks[-1] = 0  # no gain is credited that no answer has shown
        total, span = 0.0, max(LEARNING, sum(ticks))
        for t, gap, tick in zip(tries, days, ticks, strict=True):
            mean, variance, links = self._ability(t.topic, t.skill)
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
            self.time += tick / span
            self.covariance[0][0] += self.drift * tick / span + DAILY_DRIFT * gap
        return total

    def score(self, shares: Shares) -> NormalDist:
        """Today's score on the scale of Φ, with its variance by the delta method."""
        expected, variance, slopes = 0.0, 0.0, [0.0] * len(self.mean)
        whole = sum(sum(skills.values()) for skills in shares.values())
        for topic, skills in shares.items():
            for skill, share in skills.items():
                mean, spread, _ = self._ability(topic, skill)
                z = mean / sqrt(spread)
                expected += share / whole * NORMAL.cdf(z)
                slope = share / whole * NORMAL.pdf(z) / sqrt(spread)
                variance += slope**2 * self.own[skill][1]
                for i, weight in (0, 1), (1, self.time), (self.place[topic], 1):
                    slopes[i] += slope * weight
        for row, a in zip(self.covariance, slopes, strict=True):
            variance += a * sum(c * b for c, b in zip(row, slopes, strict=True))
        middle = NORMAL.inv_cdf(expected)
        return NormalDist(middle, sqrt(variance) / NORMAL.pdf(middle))

    def _ability(self, topic: str, skill: str) -> tuple[float, float, list[float]]:
        """The mean and variance of what decides an answer, and its covariance with each part."""
        place, (own, doubt) = self.place[topic], self.own[skill]
        links = [row[0] + self.time * row[1] + row[place] for row in self.covariance]
        mean = self.mean[0] + self.time * self.mean[1] + self.mean[place] + own
        variance = links[0] + self.time * links[1] + links[place] + doubt
        return mean, variance + self.noise, links
