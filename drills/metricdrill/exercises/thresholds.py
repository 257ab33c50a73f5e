"""Exercises on thresholds, curves and costs."""

from collections.abc import Callable, Sequence

import metricbook as mb
from metricbook.working import given

from .kinds import ByHand, Function, Option, Scenario

_LABELS, _SCORES = [1, 1, 1, 0, 0, 0, 0], [0.9, 0.6, 0.4, 0.7, 0.4, 0.3, 0.1]
_AUC = mb.roc_auc(_LABELS, _SCORES)
_WINS, _TIES, _PAIRS = map(_AUC.part, ("wins", "ties", "pairs"))

count_the_pairs = ByHand(
    title="Count the pairs",
    task="Three positives score 0.9, 0.6 and 0.4. Four negatives score 0.7, 0.4, 0.3 and 0.1. "
    "What is the **ROC-AUC**?",
    hints=[
        "There are 3 × 4 pairs. For each positive, count the negatives that it beats.",
        "One pair is tied, and counts half.",
    ],
    key=_AUC,
    mistakes={
        "You counted the tied pair as a loss. It counts half.": _WINS / _PAIRS,
        "You counted the tied pair as a win. It counts half.": (_WINS + _TIES) / _PAIRS,
        "You left the tied pair out. It stays in, and counts half.": _WINS / (_PAIRS - _TIES),
        "You counted the pairs that the negative wins.": 1 - _AUC,
    },
)

_RANKED = [1, 0, 0, 1, 1, 0], [6, 5, 4, 3, 2, 1]
_STEPS = mb.pr_auc(*_RANKED)

sum_the_steps = ByHand(
    title="Sum the steps",
    task="From the highest score down, with no ties, six items are: positive, negative, negative, "
    "positive, positive, negative. What is the **PR-AUC** (average precision)?",
    hints=[
        "Lower the threshold one item at a time. Note the precision each time you pass a positive.",
        "The first two are 1/1 and 2/4. Average all three.",
    ],
    key=_STEPS,
    mistakes={
        "That is the ROC-AUC, which counts pairs.": mb.roc_auc(*_RANKED),
        "You divided by all six items. Divide by the positives.": _STEPS * 3 / 6,
        "That is the sum of the precisions. Divide it by the positives.": _STEPS * 3,
        "That is the precision of flagging everything.": mb.precision(_RANKED[0], [1] * 6),
    },
)

_RARE = mb.Confusion(tp=90, fp=495, fn=10, tn=9405)

behind_the_roc_point = ByHand(
    title="Behind a good ROC point",
    task="A fraud model has TPR 0.9 and FPR 0.05. Of 10,000 payments, 100 are fraud. What is its "
    "**precision**?",
    hints=[
        "Turn the rates into counts. TPR is a share of the 100, and FPR of the other 9,900.",
        "TP is 90 and FP is 495.",
    ],
    key=mb.precision(_RARE),
    mistakes={
        "That is near 1 − FPR, or TPR / (TPR + FPR). Neither knows that fraud is rare: "
        "turn the rates into counts.": mb.specificity(_RARE),
        "That is the TPR, which is recall.": mb.recall(_RARE),
        "That is the share of flags that were wrong.": 1 - mb.precision(_RARE),
        "You divided TP by FP. Divide by all the flags.": given("TP", _RARE.tp) / _RARE.fp,
    },
)

_HIGH, _LOW = mb.Confusion(tp=35, fp=12, fn=15), mb.Confusion(tp=43, fp=72, fn=7)
_EXTRA, _SAVED = given("FP", _LOW.fp) - _HIGH.fp, given("FN", _HIGH.fn) - _LOW.fn

break_even = ByHand(
    title="The break-even price",
    task="A high threshold makes 12 false alarms and 15 misses. A low one makes 72 false alarms "
    "and 7 misses. A false alarm costs 1. At what **price of a miss** do the two cost the same?",
    hints=[
        "Call the price m. The high threshold costs 12 + 15m. What does the low one cost?",
        "Divide the extra false alarms by the misses that they save.",
    ],
    key=_EXTRA / _SAVED,
    mistakes={
        "That is upside down: it prices a false alarm in misses.": _SAVED / _EXTRA,
        "You used the low threshold's counts alone. Use the differences between the two.": (
            given("FP", _LOW.fp) / _LOW.fn
        ),
        "Only the *extra* false alarms count: the high threshold has some too.": _LOW.fp / _SAVED,
    },
)


def _pair_share(
    credit: Callable[[float, float], float],
) -> Callable[[Sequence[float], Sequence[float]], float]:
    return lambda ps, ns: sum(credit(p, n) for p in ps for n in ns) / (len(ps) * len(ns))


write_auc = Function(
    title="AUC from pairs",
    task="Write `auc(positives, negatives)` for two lists of scores. If either list is empty there "
    'are no pairs: return `float("nan")`.',
    hints=[
        "`for p in positives for n in negatives` visits every pair.",
        "A pair earns 1 if p > n, and 0.5 if p == n. Divide by the number of pairs.",
    ],
    key=lambda ps, ns: mb.roc_auc([1] * len(ps) + [0] * len(ns), [*ps, *ns]),
    cases=[
        ([0.8, 0.35], [0.4, 0.1]),
        ([0.9, 0.5, 0.5], [0.5, 0.2]),
        ([0.1], [0.3, 0.6, 0.9]),
        ([0.5, 0.5], [0.5]),
        ([0.7, 0.2], []),
    ],
    mistakes={
        "Your function counts a tie as a loss.": _pair_share(lambda p, n: p > n),
        "Your function counts a tie as a win.": _pair_share(lambda p, n: p >= n),
        "Your function counts the pairs that the negative wins.": _pair_share(
            lambda p, n: (p < n) + (p == n) / 2
        ),
    },
)


def _total_cost(
    labels: Sequence[int], scores: Sequence[float], threshold: float, fp_cost: float, fn_cost: float
) -> mb.Working:
    cost = mb.expected_cost(labels, scores, threshold=threshold, fp_cost=fp_cost, fn_cost=fn_cost)
    return cost.part("total cost")


write_cost = Function(
    title="The cost of a threshold",
    task="Write `total_cost(labels, scores, threshold, fp_cost, fn_cost)`. Labels are 0 or 1, and "
    "an item is flagged if its score is at or above the threshold.",
    hints=[
        "A false alarm has label 0 and `score >= threshold`. A miss has label 1 and a lower score.",
        "Count each kind, multiply by its price, and add.",
    ],
    key=_total_cost,
    cases=[
        ([1, 0, 0, 1, 0], [0.9, 0.8, 0.6, 0.3, 0.1], 0.5, 1, 10),
        ([1, 0, 1, 0], [0.7, 0.4, 0.4, 0.2], 0.4, 2, 5),
        ([1, 1, 0], [0.6, 0.3, 0.2], 0.9, 1, 4),
        ([1, 0, 0], [0.6, 0.3, 0.2], 0, 3, 4),
    ],
    mistakes={
        "Your function swaps the two prices.": lambda y, s, t, fp, fn: _total_cost(y, s, t, fn, fp),
        "Your function does not flag a score that equals the threshold.": (
            lambda y, s, t, fp, fn: _total_cost(y, s, t + 1e-9, fp, fn)
        ),
        "Your function gives the cost per item, not the total.": (
            lambda y, s, t, fp, fn: _total_cost(y, s, t, fp, fn) / len(y)
        ),
    },
)

equally_good = Scenario(
    title="Face unlock and a spam filter",
    task="A phone's face unlock and a spam filter both have a ROC-AUC of 0.99. Are they equally "
    "good at their jobs?",
    hints=["Each ships with one threshold. What does AUC tell you about any one threshold?"],
    options=[
        Option(
            "Yes: AUC does not depend on the threshold, so it compares any two systems.",
            "That is what it leaves out. Each product runs at one threshold, and two scorers with "
            "AUC 0.99 can behave very differently there.",
        ),
        Option(
            "Yes: both get 99% of their decisions right.",
            "AUC is the share of pairs in the right order. It is not an accuracy.",
        ),
        Option(
            "No: face unlock is worse, because its errors cost more.",
            "Its errors may cost more, but AUC does not say how many it makes at its threshold. "
            "It could make almost none.",
        ),
        Option(
            "You cannot tell without the prevalence, the cost of each error and the threshold.",
            "Face unlock must work at an FPR near 0, and there two scorers with AUC 0.99 can have "
            "a TPR of 0.99 and of 0.",
            correct=True,
        ),
    ],
)

what_to_report = Scenario(
    title="Two fraud models",
    task="One payment in 1,000 is fraud, and analysts check every flag. You have two models, one "
    "test set and no threshold yet. Which **two** steps are sound?",
    hints=[
        "Which curve shows how many of the flags waste an analyst's time?",
        "One step picks the model. The other tells the analysts what to expect.",
    ],
    options=[
        Option(
            "Compare the models by PR-AUC.",
            "PR-AUC needs no threshold, and it shows false alarms against the few real frauds.",
            correct=True,
        ),
        Option(
            "Compare them by accuracy at a threshold of 0.5.",
            "Flagging nothing is 99.9% accurate, and 0.5 may suit neither model.",
        ),
        Option(
            "Choose a threshold for the winner, and report precision and recall there.",
            "Precision and recall at the shipped threshold are what the analysts will live with.",
            correct=True,
        ),
        Option(
            "Report ROC-AUC alone, since it is always the better area.",
            "Here an FPR of 1% barely shows on a ROC curve, and is ten false alarms per fraud.",
        ),
    ],
)
