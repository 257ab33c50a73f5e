"""Warnings that a number may mislead, each given only when the data shows that trap.

The limits are rules of thumb for when to speak up, and no metric depends on them.
"""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

import numpy as np

from metricbook.messages import counted, percent
from metricbook.metrics.inputs import quoted
from metricbook.slices import Slice, Slices, title
from metricbook.working import Working, given, show

from .predictions import USUAL_THRESHOLD, Predictions

NEAR_BASELINE = Fraction(5, 100)
RARE, GOOD_AUC, AUC_GAP = 0.2, 0.8, 0.2
FEWEST_ROWS_TO_DOMINATE = 5
FEW = 30
LAGGING_SHOWN = 3
FAR_BELOW, FAR_ABOVE = Fraction(1, 10), Fraction(3, 2)

Score = Callable[[str], Working]  # a metric of all the rows, by name


def traps(data: Predictions, score: Score, slices: Mapping[str, Slices]) -> list[str]:
    found: list[str] = []
    if data.task == "regression":
        found = [*_negative_r2(score), *_dominant_row(data)]
    elif data.task != "text":
        found = [*_near_baseline(data, score), *_flattering_auc(data, score), *_too_few(data)]
    return [*data.warnings, *found, *_lagging_slices(slices), *_thin_slices(slices)]


def wrong_column(data: Predictions) -> Iterator[str]:
    """Signs that the scores are not those of the positive class."""
    if data.task != "scored" or not 0 < (data.positives or 0) < data.size:
        return
    positive = data.truth == data.positive
    if data.has_probabilities and data.scores.min() >= USUAL_THRESHOLD:
        yield (
            "No score is below 0.5, so the column may hold the model's confidence in the label "
            "that it predicted. These metrics need the probability of the positive class: where "
            "the prediction is negative, that is 1 − confidence."
        )
    elif np.median(data.scores[positive]) < np.median(data.scores[~positive]):
        yield (
            "The positives have a lower median score than the negatives, so the column may hold "
            "the scores of the other class. Check the column, and which class is the positive one."
        )


def _near_baseline(data: Predictions, score: Score) -> Iterator[str]:
    """Accuracy gains little on the baseline, and removes at most half of its errors."""
    if data.predicted is None:
        return
    accuracy, baseline = score("accuracy"), score("baseline_accuracy")
    gain = accuracy - baseline
    if gain <= NEAR_BASELINE and 2 * gain <= 1 - baseline:
        how = "is near" if gain > 0 else "only equals" if gain == 0 else "is below"
        yield (
            f"Accuracy {show(accuracy)} {how} the baseline of {show(baseline)} for always giving "
            "the most common answer. Look at recall and precision instead (chapter 02)."
        )


def _flattering_auc(data: Predictions, score: Score) -> Iterator[str]:
    prevalence = given("positives", data.positives or 0) / data.size
    if data.scores is None or data.positives is None or prevalence > RARE:
        return
    roc, pr = score("roc_auc"), score("pr_auc")
    if roc >= GOOD_AUC and roc - pr >= AUC_GAP:
        yield (
            f"ROC-AUC {show(roc)} flatters: only {percent(prevalence)} of the rows are positive, "
            f"so many false alarms look like few. PR-AUC is {show(pr)} (chapter 03)."
        )


def _too_few(data: Predictions) -> Iterator[str]:
    if data.positives == 0:
        yield "There are no positives, so nothing shows whether the model can find one."
    elif data.positives is not None and data.positives < FEW:
        yield (
            f"Too few positives to tell: with {data.positives}, each one moves recall by "
            f"{show(Fraction(1, data.positives))} (chapter 09)."
        )
    elif data.positives is None:
        sizes = zip(data.classes.values(), np.bincount(data.truth), strict=False)
        if small := [title(name) for name, size in sizes if 0 < size < FEW]:
            yield (
                f"Too few rows to tell in {counted(len(small), 'class', 'classes')}: "
                f"{quoted(small)}. With under {FEW}, a row or two moves a class's recall a lot."
            )


def _negative_r2(score: Score) -> Iterator[str]:
    if (r2 := score("r2")) < 0:
        yield (
            f"R² is negative, {show(r2)}: always predicting the mean would have a smaller "
            "squared error (chapter 05)."
        )


def _dominant_row(data: Predictions) -> Iterator[str]:
    squares = (data.truth - data.predicted) ** 2
    worst = squares.argmax()
    if data.size >= FEWEST_ROWS_TO_DOMINATE and 2 * squares[worst] > squares.sum():
        share = given("share", squares[worst] / squares.sum())
        yield (
            f"One row dominates: row {data.rows[worst]} (actual {show(data.truth[worst])}, "
            f"predicted {show(data.predicted[worst])}) is {percent(share)} of the squared error, "
            "so it largely decides RMSE and R². Check it, and look at MAE (chapter 05)."
        )


def _lagging_slices(slices: Mapping[str, Slices]) -> Iterator[str]:
    """Every slice that is far worse than the whole, largest first. The worst is often tiny."""
    lagging = []
    for part in sorted(_parts(slices), key=lambda part: -part.size):
        gaps = [
            f"{metric} {show(each[part.name].score)} against {show(each.overall)}"
            for metric, each in slices.items()
            if _is_far_worse(each[part.name].score, each)
        ]
        lagging += [(title(part.name), ", ".join(gaps))] if gaps else []
    for name, found in lagging[:LAGGING_SHOWN]:
        yield f"The slice {name!r} does far worse than the whole: {found} (chapter 09)."
    if rest := [name for name, _ in lagging[LAGGING_SHOWN:]]:
        yield f"Also far worse than the whole: {quoted(rest)}."


def _is_far_worse(score: Working, slices: Slices) -> bool:
    if score.undefined or slices.overall.undefined:
        return False
    if slices.lower_is_better:
        return score > slices.overall and score >= slices.overall * FAR_ABOVE
    return slices.overall - score >= FAR_BELOW


def _thin_slices(slices: Mapping[str, Slices]) -> Iterator[str]:
    parts = _parts(slices)
    if thin := [
        title(p.name) for p in parts if (p.size if p.positives is None else p.positives) < FEW
    ]:
        what = "rows" if parts[0].positives is None else "positives"
        yield (
            f"Too few {what} to tell in {counted(len(thin), 'slice')}: {quoted(thin)}. "
            f"With under {FEW}, a gap may be chance."
        )


def _parts(slices: Mapping[str, Slices]) -> list[Slice]:
    """The slices of any one metric, for their names and sizes."""
    return list(next(iter(slices.values())).values()) if slices else []
