"""A 95% interval for one system's score, or for the difference between two, whatever the task.

A share has the Wilson interval, and anything else the bootstrap. Where the bootstrap would claim
more than the sample shows, there is no interval, and the reason is given instead.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from metricbook import bootstrap, mcnemar, pr_auc, roc_auc, wilson_interval
from metricbook.metrics.columns import in_floats
from metricbook.metrics.resampling import Scorer, interval_of, on_draws, on_sorted, on_sums
from metricbook.working import Working, given

from ..runs.judged import JudgedRun
from ..scoring.columns import Array
from ..scoring.measure import Measure
from ..scoring.predictions import Predictions
from ..scoring.texts import Generated
from .rival import Data

SEED = 0
MOST_RESAMPLES, FEWEST_RESAMPLES = 1000, 200
DRAWN = 20_000_000  # items in all the resamples together, so that more items get fewer resamples
ITEMS_TO_A_CLASS = 1000  # scoring one more class takes about as long as drawing so many
FEWEST = 6  # even five of five for one side happens by luck in over 5% of samples
FEW = 30
MEANS = ("cross_entropy", "brier", "mae", "mse")
WILSON = "the Wilson interval for a share"
PAIRED_WILSON = (
    "built from Wilson intervals for the shares of items that only one of the two gets right. "
    "It includes 0 unless McNemar's exact test also finds a difference"
)

# For each metric that is a share of some rows: whether each of those rows counts towards it.
SHARES: dict[str, Callable[[Array, Array], Array]] = {
    "accuracy": lambda truth, output: truth == output,
    "precision": lambda truth, flagged: truth[flagged],
    "recall": lambda truth, flagged: flagged[truth],
    "specificity": lambda truth, flagged: ~flagged[~truth],
    "false_positive_rate": lambda truth, flagged: flagged[~truth],
}


class Bounds(NamedTuple):
    """An interval and its method in words. With no method there is none, and `remark` says why."""

    low: float = math.nan
    high: float = math.nan
    method: str = ""
    remark: str = ""
    resamples: int = 0


class Sample(NamedTuple):
    """What a metric reads of one system, item by item."""

    measure: Measure
    score: Working
    outputs: Array
    evidence: tuple[int, str]  # the smallest count that it rests on, as in (12, "positives")
    marks: Array = None  # for a share: whether each item of its denominator is in its numerator
    scorer: Scorer | None = None  # the score from how often each item was drawn
    truth: Array = None  # without a scorer, the metric takes this, the outputs and the settings
    settings: Mapping[str, Any] = {}
    drawn: Sequence[float] = ()  # the scorer's value on each resample


def sample_of(data: Data, measure: Measure, score: Working) -> Sample:
    if isinstance(data, JudgedRun):
        values = np.array(data.values(measure), float)
        size, marks = len(values), _marks(values, measure)
        scorer = on_sums(values, lambda summed: summed / size)
        return Sample(measure, score, values, (size, "queries"), marks, scorer)
    if not isinstance(data, Generated):
        return _of_table(data, measure, score)
    rows, formula = data.statistics(measure)
    table = np.array(rows, float)
    marks = None if measure.metric.name == "bleu" else _marks(table[:, 0], measure)
    return Sample(measure, score, table, (data.size, "outputs"), marks, on_sums(table, formula))


def _marks(scores: Array, measure: Measure) -> Array:
    """A mean of scores that are all 0 or 1 is a share."""
    return scores == 1 if measure.metric.high == 1 and np.isin(scores, (0, 1)).all() else None


def _of_table(data: Predictions, measure: Measure, score: Working) -> Sample:
    truth, outputs, settings = data.arguments(measure)
    evidence = data.size, "rows"
    if truth.dtype == bool:
        evidence = min((int(truth.sum()), "positives"), (int((~truth).sum()), "negatives"))
    share = None if "average" in settings else SHARES.get(measure.metric.name)
    marks = share(truth, outputs) if share else None
    if marks is not None:
        evidence = min(evidence, (len(marks), f"rows that {measure.typed} divides by"))
    scorer = _scorer(measure, truth, outputs, settings) if outputs.ndim == 1 else None
    return Sample(measure, score, outputs, evidence, marks, scorer, truth, settings)


def _scorer(
    measure: Measure, truth: Array, outputs: Array, settings: Mapping[str, Any]
) -> Scorer | None:
    """A way to score a draw without building its rows, for an area or for a mean over the rows."""
    function = measure.metric.function
    if function in (roc_auc, pr_auc):
        return on_sorted(function, truth, outputs)
    if measure.metric.name not in MEANS:
        return None
    with in_floats():
        summed, _ = function(truth, outputs, **settings).operands
    return on_sums(_each_row(summed.operands[0]), lambda added: added / len(truth))


def _each_row(term: Working) -> Array:
    """What a metric's working adds up, such as the loss, for every row."""
    if term.operator is None or not term.is_column:
        return float(term) if term.cells is None else term.cells
    with np.errstate(all="ignore"):
        return getattr(np, term.operator.numpy)(*map(_each_row, term.operands))


def with_draws(samples: Sequence[Sample]) -> list[Sample]:
    """Score on one set of draws all the samples that have a scorer, since drawing is slow."""
    size = len(samples[0].outputs)
    scorers = {i: s.scorer for i, s in enumerate(samples) if s.scorer and size >= FEWEST}
    if not scorers or all(each.marks is not None for each in samples):
        return list(samples)
    values = on_draws(list(scorers.values()), size, _resamples(size), SEED)
    drawn = dict(zip(scorers, zip(*values, strict=True), strict=True))
    return [each._replace(drawn=drawn.get(i, ())) for i, each in enumerate(samples)]


def _resamples(work: int) -> int:
    return min(max(DRAWN // work, FEWEST_RESAMPLES), MOST_RESAMPLES)


def interval(sample: Sample) -> Bounds:
    if sample.marks is None or sample.score.undefined:
        return _bootstrap(float(sample.score), [sample], sample.evidence)
    found = wilson_interval(count := int(sample.marks.sum()), size := len(sample.marks))
    return Bounds(found.low if count else 0, found.high if count < size else 1, WILSON)


def difference(first: Sample, second: Sample) -> Bounds:
    """The interval for the first's score minus the second's, on the same items."""
    gap = float(first.score) - float(second.score)
    shares = first.marks is not None and second.marks is not None and math.isfinite(gap)
    if shares and first.measure.metric.name != "precision":  # each flags rows of its own
        return _of_wins(first.marks, second.marks)
    differing = (first.outputs != second.outputs).reshape(len(first.outputs), -1).any(axis=1)
    unlike = int(differing.sum()), "items on which the two differ"
    return _bootstrap(gap, [first, second], min(first.evidence, second.evidence, unlike))


def _of_wins(first: Array, second: Array) -> Bounds:
    """The share of items that only the first has, minus the share that only the second has.

    The two shares' Wilson margins add as their errors do (the method called MOVER).
    """
    size, wins, losses = len(first), int((first & ~second).sum()), int((second & ~first).sum())
    won, lost = wins / size, losses / size
    a, b = wilson_interval(wins, size), wilson_interval(losses, size)
    opposed = math.sqrt(won * lost / ((1 - won) * (1 - lost))) if wins and losses else 0

    def margin(x: float, y: float) -> float:
        return math.sqrt(x * x + y * y + 2 * opposed * x * y)

    low = won - lost - margin(won - a.low, b.high - lost)
    high = won - lost + margin(a.high - won, lost - b.low)
    if mcnemar(wins, losses) >= 0.05:
        low, high = min(low, 0), max(high, 0)
    return Bounds(max(low, -1), min(high, 1), PAIRED_WILSON)


def _bootstrap(value: float, samples: list[Sample], evidence: tuple[int, str]) -> Bounds:
    first, (count, things) = samples[0], evidence
    metric, size = first.measure.metric, len(first.outputs)
    if not math.isfinite(value):
        return Bounds(remark="a score is undefined or infinite")
    if metric.name == "max_error":
        return Bounds(remark="a sample cannot show how large the largest error may be")
    if count < FEWEST:
        return Bounds(remark=f"it takes at least {FEWEST} {things}, and this data has {count}")

    if first.scorer:
        resamples = len(first.drawn)
        whole = [given(metric.title, float(each.score)) for each in samples]
        drawn = [list(scores) for scores in zip(*(each.drawn for each in samples), strict=True)]
        found = interval_of(whole, drawn, size, SEED)
    else:
        classes = len(set(first.truth.tolist())) if metric.inputs.kind == "labels" else 0
        columns = first.outputs.shape[1] if first.outputs.ndim == 2 else 0
        resamples = _resamples(max(size * max(columns, 1), (classes or columns) * ITEMS_TO_A_CLASS))
        against = samples[1].outputs if samples[1:] else None
        found = bootstrap(
            metric.function, first.truth, first.outputs, against, resamples, SEED, **first.settings
        )
    if math.isnan(found.low):
        return Bounds(remark="the score is undefined on most resamples")
    if math.isclose(found.low, found.high, abs_tol=1e-12 * abs(float(first.score))):
        return Bounds(remark="the resamples all agree, which hides how much new data could differ")
    slack = 1e-9 * (found.high - found.low)
    if not found.low - slack <= value <= found.high + slack:
        return Bounds(
            remark="the resamples lie to one side of the score, as with many rare classes"
        )
    remark = ""
    if count < FEW:
        remark = f"there are under {FEW} {things}"
    elif any("left out" in note for note in found.notes):
        remark = "resamples with no score were left out"
    method = f"the middle 95% of {resamples:,} bootstrap resamples, with seed {SEED}"
    return Bounds(found.low, found.high, method, remark, resamples)
