"""How a run went: the score by topic, and the mistakes that were made."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from metricbook.chapters import TOPICS
from metricbook.working.rounding import round_half_up

from .marking import Verdict
from .mistake import Mistake


def whole_percent(share: Fraction) -> str:
    """An eighth is 13%: halves round up, as they do in a working."""
    return f"{round_half_up(100 * share, 0)}%"


class Score(NamedTuple):
    right: int | Fraction  # a question in parts can be partly right
    answered: int

    @property
    def shown(self) -> str:
        """The number right, such as "7" or "2.67"."""
        return f"{round(float(self.right), 2):,.10g}"

    @property
    def percent(self) -> str:
        return whole_percent(Fraction(self.right, self.answered))


class Summary(NamedTuple):
    """Topics are in the workbook's order; mistakes are counted, the most frequent first."""

    total: Score
    topics: dict[str, Score]
    mistakes: list[tuple[Mistake, int]]
    missed: list[Verdict]


def summarise(verdicts: Iterable[Verdict]) -> Summary:
    marked = list(verdicts)
    answered = Counter(verdict.question.topic for verdict in marked)
    right = {t: sum(v.credit for v in marked if v.question.topic == t) for t in answered}
    return Summary(
        Score(sum(right.values()), answered.total()),
        {topic: Score(right[topic], answered[topic]) for topic in TOPICS if answered[topic]},
        Counter(p.mistake for v in marked for p in v.parts or [v] if p.mistake).most_common(),
        [verdict for verdict in marked if not verdict.correct],
    )
