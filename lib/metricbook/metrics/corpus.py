"""A text metric as statistics that add up over the items, so that a corpus can be resampled."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from . import answers, overlap, texts
from .bleu import bleu, bleu_counts, bleu_of
from .texts import Texts

SCORES: dict[object, Callable[..., Sequence[Any]]] = {
    overlap.rouge: overlap.rouge_scores,
    answers.exact_match: answers.exact_match_scores,
    answers.token_f1: answers.token_f1_scores,
}


class Statistics(NamedTuple):
    """A row of numbers for each item, and the metric's value from the sum of any such rows."""

    rows: Sequence[tuple[float, ...]]
    formula: Callable[[Sequence[float]], float]


def statistics(metric: object, reference: Texts, candidate: Texts, **settings: Any) -> Statistics:
    """`metric` is `bleu`, `rouge`, `exact_match` or `token_f1`, and `settings` are its own."""
    corpus = texts.items(reference, candidate, may_have_no_answer=True)
    if metric is bleu:
        smooth = settings.pop("smooth", False)
        rows = bleu_counts(corpus, **settings)
        return Statistics(rows, lambda totals: float(bleu_of([*map(int, totals)], smooth)))
    scores = SCORES[metric](corpus, **settings)
    return Statistics([(float(score), 1) for score in scores], lambda sums: sums[0] / sums[1])
