"""The data of the worked examples. All of it is constructed."""

import math
from statistics import NormalDist

from .metrics.counts import Confusion
from .metrics.ranked_list import Ranking

# Moderation: 1,000 messages, 40 of them violations. One model at two thresholds, and no model.
STRICT = Confusion(tp=30, fp=20, fn=10, tn=940)
LOOSE = Confusion(tp=36, fp=84, fn=4, tn=876)
FLAG_NOTHING = Confusion(tp=0, fp=0, fn=40, tn=960)
STRICT_THRESHOLD = 0.7
LOOSE_THRESHOLD = 0.4

# Tickets: five months of support tickets. The predictions are reconstructed to give every total
# that the source prints; its own table of them is lost.
TICKETS_ACTUAL = (120, 150, 130, 200, 100)
TICKETS_PREDICTED = (110, 155, 140, 170, 105)
TICKETS_FLAT = (180,) * 5

# Retrieval: ten results, and all three relevant documents among them.
RETRIEVAL = Ranking.from_positions([1, 4, 8], length=10, relevant=3)

# Refund: one reference, and candidates that each show one thing about BLEU and ROUGE.
REFUND_REFERENCE = "the refund arrives within five working days"
REFUND_CANDIDATES = {
    "a word dropped": "the refund arrives within five days",
    "false": "the refund arrives within fifty working days",
    "paraphrase": "you get your money back in a week",
    "cut short": "the refund arrives within",
    "repeated": "the the the the the the the",
    "padded": f"thanks for asking {REFUND_REFERENCE} or so we hope",
    "backwards": "days working five within arrives refund the",
}


def moderation_scores() -> tuple[list[int], list[float]]:
    """Labels and scores for the 1,000 messages, which give STRICT and LOOSE at their thresholds."""
    violations = _scores(STRICT.tp, LOOSE.tp, LOOSE.tp + LOOSE.fn)
    harmless = _scores(STRICT.fp, LOOSE.fp, LOOSE.fp + LOOSE.known_tn())
    return [1] * len(violations) + [0] * len(harmless), violations + harmless


def _scores(above_strict: int, above_loose: int, n: int) -> list[float]:
    """n scores from 0 to 1, high to low, with just so many at or above each threshold.

    They are evenly spaced quantiles of a bell curve, stretched to pass through both thresholds
    and squashed into 0..1 by a sigmoid.
    """
    bell = NormalDist()
    strict, loose = (math.log(t / (1 - t)) for t in (STRICT_THRESHOLD, LOOSE_THRESHOLD))
    at_strict, at_loose = bell.inv_cdf(1 - above_strict / n), bell.inv_cdf(1 - above_loose / n)
    slope = (strict - loose) / (at_strict - at_loose)
    quantiles = (bell.inv_cdf(1 - (i + 0.5) / n) for i in range(n))
    return [round(1 / (1 + math.exp(-loose - slope * (z - at_loose))), 4) for z in quantiles]
