"""The exam review's lookup tables, written from the metrics' own declarations."""

from ..chapters import TOPICS
from ..display import Note
from ..metrics.declaration import METRICS, Metric
from ..metrics.inputs import InputError
from .choosing import table


def formula_table(*topics: str) -> Note:
    """How to compute each metric of these topics, or of all."""
    rows = [(m.title, m.formula, m.range, str(m.better)) for m in _scores(topics)]
    return table(("Metric", "Formula", "Range", "Better"), rows)


def use_table(*topics: str) -> Note:
    """What each metric of these topics, or of all, is for."""
    rows = [(m.title, m.rewards, m.use) for m in _scores(topics)]
    return table(("Metric", "What it rewards", "When to use it"), rows)


def _scores(topics: tuple[str, ...]) -> list[Metric]:
    """The metrics of these topics. Curves and thresholds are not scores, so they are left out."""
    for topic in topics:
        if topic not in TOPICS:
            raise InputError(f"{topic!r} is not a topic. Choose from {', '.join(TOPICS)}.")
    return [m for t in topics or TOPICS for m in METRICS.values() if m.better and m.topic == t]
