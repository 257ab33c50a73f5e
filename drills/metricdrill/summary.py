"""How a run went: the score by topic, and the mistakes that were made."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from metricbook.chapters import TOPICS
from metricbook.messages import whole_percent

from .marking import Verdict
from .mistakes import Mistake


class Score(NamedTuple):
    right: int
    answered: int

    @property
    def percent(self) -> str:
        return whole_percent(Fraction(self.right, self.answered))


class Summary(NamedTuple):
    """Topics are in the workbook's order; mistakes are counted, the most frequent first."""

    total: Score
    topics: dict[str, Score]
    mistakes: list[tuple[Mistake, int]]


def summarise(verdicts: Iterable[Verdict]) -> Summary:
    marked = list(verdicts)
    answered = Counter(verdict.question.topic for verdict in marked)
    right = Counter(verdict.question.topic for verdict in marked if verdict.correct)
    return Summary(
        Score(right.total(), answered.total()),
        {topic: Score(right[topic], answered[topic]) for topic in TOPICS if answered[topic]},
        Counter(verdict.mistake for verdict in marked if verdict.mistake).most_common(),
    )
