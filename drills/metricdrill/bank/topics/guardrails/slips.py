"""Mistakes with slices and floors. `name` is the metric that was asked for."""

from metricbook import Working
from metricbook.working import column, mean, total
from metricdrill.questions.mistake import Slip

from ...catalogue import slip

# From the slices to the whole.


def unweighted(name: str, scores: Working) -> Slip:
    return slip("groups-unweighted", mean(scores), name)


def weights_swapped(name: str, scores: Working, sizes: Working) -> Slip:
    swapped = column(sizes.name, sizes.cells[::-1])
    return slip("weights-swapped", total(swapped * scores) / total(swapped), name)


def weighted_by_items(recalls: Working, items: Working) -> Slip:
    return slip("recall-weighted-by-items", total(items * recalls) / total(items), "recall")
