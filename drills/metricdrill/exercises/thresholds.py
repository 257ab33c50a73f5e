"""Exercises on thresholds, curves and costs."""

from collections.abc import Callable, Sequence

import metricbook as mb
from metricbook.working import given

from .exercise import ByHand, Function, Scenario, name_exercises, option

_LABELS, _SCORES = [1, 1, 1, 0, 0, 0, 0], [0.9, 0.6, 0.4, 0.7, 0.4, 0.3, 0.1]
_AUC = mb.roc_auc(_LABELS, _SCORES)
_WINS, _TIES, _PAIRS = map(_AUC.part, ("wins", "ties", "pairs"))

count_the_pairs = ByHand(
    title="Count the pairs",
    task="Three positives score 0.9, 0.6 and 0.4. Four negatives score 0.7, 0.4, 0.3 and 0.1. "
    "What is the **ROC-AUC**?",
    hints=[
        "There are 3 × 4 pairs. For each positive, count the negatives with a lower score.",
        "In one pair the two scores are equal. That tie counts as half a win.",
    ],
    key=_AUC,
    mistakes={
        "auc-tie-loses": _WINS / _PAIRS,
        "auc-tie-wins": (_WINS + _TIES) / _PAIRS,
        "auc-tie-dropped": _WINS / (_PAIRS - _TIES),
        "auc-reversed": 1 - _AUC,
    },
)

_RANKED = [1, 0, 0, 1, 1, 0], [6, 5, 4, 3, 2, 1]
_STEPS = mb.pr_auc(*_RANKED)
_SUMMED, _ = _STEPS.operands

sum_the_steps = ByHand(
    title="Sum the steps",
    task="Six items have the scores 6, 5, 4, 3, 2 and 1. In that order, they are: "
    "positive, negative, negative, positive, positive, negative. What is the **PR-AUC** "
    "(average precision)?",
    hints=[
        "Flag the items one at a time. Write down the precision each time you flag a positive.",
        "The first two precisions are 1/1 and 2/4. Find the third, and take the mean.",
    ],
    key=_STEPS,
    mistakes={
        "roc-auc-instead": mb.roc_auc(*_RANKED),
        "pr-auc-over-all-items": _SUMMED / given("items", 6),
        "pr-auc-not-divided": _SUMMED,
        "pr-auc-of-all-flagged": mb.precision(_RANKED[0], [1] * 6),
    },
)

_RARE = mb.Confusion(tp=90, fp=495, fn=10, tn=9405)

behind_the_roc_point = ByHand(
    title="Behind a good ROC point",
    task="A fraud model has a true positive rate (TPR) of 0.9 and a false positive rate (FPR) "
    "of 0.05. Of 10,000 payments, 100 are fraud. What is the model's **precision**?",
    hints=[
        "Turn the rates into counts. The TPR is a share of the 100 frauds, and the FPR is a "
        "share of the 9,900 honest payments.",
        "TP is 90 and FP is 495.",
    ],
    key=mb.precision(_RARE),
    places=3,
    mistakes={
        "fpr-on-everything": mb.precision(mb.Confusion(tp=90, fp=500, fn=10)),
        "every-positive-caught": mb.precision(mb.Confusion(tp=100, fp=495, fn=0)),
        "both-errors-below": given("TP", _RARE.tp) / (_RARE.fp + 100),
        "specificity-instead": mb.specificity(_RARE),
        "base-rate-ignored": mb.recall(_RARE) / (mb.recall(_RARE) + 1 - mb.specificity(_RARE)),
        "recall-instead": mb.recall(_RARE),
        "wrong-share": 1 - mb.precision(_RARE),
        "odds-not-share": given("TP", _RARE.tp) / _RARE.fp,
    },
)

_HIGH, _LOW = mb.Confusion(tp=35, fp=12, fn=15), mb.Confusion(tp=43, fp=72, fn=7)
_EXTRA = given("extra false alarms", _LOW.fp - _HIGH.fp)
_SAVED = given("misses avoided", _HIGH.fn - _LOW.fn)

break_even = ByHand(
    title="The break-even price",
    task="A high threshold gives 12 false alarms and 15 misses. A low threshold gives 72 false "
    "alarms and 7 misses. A false alarm costs 1. At what **price of a miss** do the two "
    "thresholds cost the same?",
    hints=[
        "If a miss costs m, the high threshold costs 12 + 15 × m. What does the low one cost?",
        "Divide the number of extra false alarms by the number of misses that are avoided.",
    ],
    key=_EXTRA / _SAVED,
    mistakes={
        "break-even-upside-down": _SAVED / _EXTRA,
        "break-even-from-totals": given("FP", _LOW.fp) / _LOW.fn,
        "break-even-every-alarm": _LOW.fp / _SAVED,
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
        "auc-tie-loses": _pair_share(lambda p, n: p > n),
        "auc-tie-wins": _pair_share(lambda p, n: p >= n),
        "auc-reversed": _pair_share(lambda p, n: (p < n) + (p == n) / 2),
    },
)


def _total_cost(
    labels: Sequence[int], scores: Sequence[float], threshold: float, fp_cost: float, fn_cost: float
) -> mb.Working:
    cost = mb.expected_cost(labels, scores, threshold=threshold, fp_cost=fp_cost, fn_cost=fn_cost)
    return cost.part("total cost")


write_cost = Function(
    title="The cost of a threshold",
    task="Write `total_cost(labels, scores, threshold, fp_cost, fn_cost)`, which adds up the "
    "prices of all the errors. Each label is 1 for a positive or 0 for a negative. An "
    "item is flagged if its score is at or above the threshold.",
    hints=[
        "A false alarm has label 0 and `score >= threshold`. A miss has label 1 and a lower score.",
        "Count each kind of error, multiply each count by its price, and add the two results.",
    ],
    key=_total_cost,
    cases=[
        ([1, 0, 0, 1, 0], [0.9, 0.8, 0.6, 0.3, 0.1], 0.5, 1, 10),
        ([1, 0, 1, 0], [0.7, 0.4, 0.4, 0.2], 0.4, 2, 5),
        ([1, 1, 0], [0.6, 0.3, 0.2], 0.9, 1, 4),
        ([1, 0, 0], [0.6, 0.3, 0.2], 0, 3, 4),
    ],
    mistakes={
        "prices-swapped": lambda y, s, t, fp, fn: _total_cost(y, s, t, fn, fp),
        "threshold-excluded": lambda y, s, t, fp, fn: _total_cost(y, s, t + 1e-9, fp, fn),
        "cost-per-item-instead": lambda y, s, t, fp, fn: _total_cost(y, s, t, fp, fn) / len(y),
    },
)

equally_good = Scenario(
    title="Face unlock and a spam filter",
    task="A phone's face unlock and a spam filter both have a ROC-AUC of 0.99. Are they equally "
    "good at their jobs?",
    hints=["Each product uses one threshold. What does AUC tell you about any one threshold?"],
    options=[
        option(
            "Yes: AUC does not depend on the threshold, so it compares any two systems.",
            "AUC says nothing about any one threshold, and each product uses just one. Two models "
            "with an AUC of 0.99 can behave very differently at that threshold.",
            mistake="auc-settles-it",
        ),
        option(
            "Yes: both get 99% of their decisions right.",
            "AUC is the share of pairs in the right order. It is not an accuracy.",
            mistake="auc-as-a-rate",
        ),
        option(
            "No: face unlock is worse, because its errors cost more.",
            "The errors of face unlock may cost more, but AUC does not say how many errors it "
            "makes at its threshold. It could make almost none.",
            mistake="auc-settles-it",
        ),
        option(
            "You cannot tell without the prevalence, the cost of each error and the threshold.",
            "Face unlock must work at an FPR near 0. At that FPR, one model with an AUC of 0.99 "
            "can have a TPR of 0.99, and another can have a TPR of 0.",
            correct=True,
        ),
    ],
)

what_to_report = Scenario(
    title="Two fraud models",
    task="One payment in 1,000 is fraud, and analysts check every flag. You have two models "
    "and one test set, and you have not chosen a threshold yet. Which **two** things "
    "should you do?",
    hints=[
        "Which curve shows how many of the flags waste an analyst's time?",
        "One step picks the model. The other tells the analysts what to expect.",
    ],
    options=[
        option(
            "Compare the models by PR-AUC.",
            "PR-AUC needs no threshold, and it compares the false alarms with the few real frauds.",
            correct=True,
        ),
        option(
            "Compare them by accuracy at a threshold of 0.5.",
            "Accuracy says little here, because flagging nothing is 99.9% accurate. Also, a "
            "threshold of 0.5 may suit neither model.",
            mistake="accuracy-on-imbalance",
        ),
        option(
            "Choose a threshold for the winner, and report precision and recall there.",
            "Precision and recall at the chosen threshold tell the analysts what to expect.",
            correct=True,
        ),
        option(
            "Report ROC-AUC alone, since it is always the better area.",
            "ROC-AUC can hide many false alarms. An FPR of 1% looks tiny on a ROC curve, but here "
            "it means ten false alarms for each fraud.",
            mistake="roc-always-better",
        ),
    ],
)

_RAINED = [1] * 9 + [0] * 21 + [1] * 12 + [0] * 8
_ECE = mb.calibration_error(_RAINED, [0.2] * 30 + [0.9] * 20)
_DRY, _WET = given("first gap", 0.1), given("second gap", 0.3)

mind_the_gaps = ByHand(
    title="Is the forecast calibrated?",
    task="A model gives rain a probability of 0.2 on 30 days, and it rains on 9 of them. It gives "
    "0.9 on 20 other days, and it rains on 12 of those. What is its **expected calibration "
    "error**?",
    hints=[
        "For each group, find the share of rainy days, and its distance from the probability.",
        "The gaps are 0.1 and 0.3. Weight them by the 30 days and the 20 days.",
    ],
    key=_ECE,
    places=3,
    mistakes={
        "ece-unweighted": (_DRY + _WET) / 2,
        "ece-gaps-cancel": (20 * _WET - 30 * _DRY) / 50,
        "ece-largest-gap": _WET,
    },
)

name_exercises("thresholds", globals())
