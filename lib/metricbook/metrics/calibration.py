"""Whether probabilities mean what they say: of the rows given p, a share p should be positive."""

from collections.abc import Hashable
from fractions import Fraction
from functools import partial
from itertools import pairwise
from operator import truediv

from ..working import Value, Working, column, given, show, step, total
from . import door, inputs
from .averages import Average
from .classes import ByClass, over_classes
from .declaration import PROBABILITIES, declare
from .inputs import Labels, Numbers
from .short import Column

MOST_BINS = 1000


@declare(
    "expected calibration error",
    task="scoring",
    topic="thresholds",
    inputs=PROBABILITIES,
    better="lower",
    aliases=("ECE", "expected calibration error"),
    formula="Σ (rows in a bin × |share positive − mean probability|) / all rows",
    rewards="It rewards probabilities that match how often the positives really occur.",
    use="Use it when people or programs will take the scores as probabilities.",
    trap="Giving every row the prevalence scores 0, and the value depends on the bins.",
)
def calibration_error(
    y_true: Labels,
    probabilities: Numbers,
    *,
    bins: int = 10,
    positive: Hashable = None,
    labels: Labels | None = None,
    average: Average = None,
) -> Working:
    """The mean gap between the probability of the positive class and the share that is positive.

    With a column for each of several classes, it is the mean of each class against the rest.
    Many papers bin only the likeliest class's probability, which gives a different number.
    """
    data = door.scores_or_classes("probabilities", y_true, probabilities, positive, labels, average)
    if isinstance(data, ByClass):
        of_one = partial(calibration_error, bins=bins)
        return over_classes(of_one, data, positive, average, symmetric=True)
    sizes, shares, means = zip(*in_bins(*data, bins), strict=True)
    gap = step("gap", abs(column("share positive", shares) - column("mean p", means)))
    result = step("ECE", total(column("rows", sizes) * gap) / given("n", sum(sizes)))
    return result.reads(
        f"On average, a bin's mean probability is {show(result)} away from its share of positives."
    ).noting(f"0 to 1 is cut into equal bins (bins={bins}), and each includes its upper edge.")


def in_bins(actual: Column, p: Column, bins: int) -> list[tuple[int, Value, Value]]:
    """For each bin that has rows: their number, the share that is positive, and their mean p."""
    bins = int(inputs.number("bins", inputs.whole("bins", bins, low=1), high=MOST_BINS))
    edges = type(p)(range(1, bins + 1)).each(truediv, Fraction(bins))
    positives, negatives = (
        _cut(p.sorted_where(flags), edges) for flags in (actual, actual.equals(False))
    )
    return [
        (n, Fraction(len(yes), n), sum(yes + no) / Fraction(n))
        for yes, no in zip(positives, negatives, strict=True)
        if (n := len(yes + no))
    ]


def _cut(ordered: Column, edges: Column) -> list[list[Value]]:
    """The sorted values, in a list for each bin."""
    values = ordered.tolist()
    return [values[a:b] for a, b in pairwise([0, *ordered.count_below(edges, "right")])]
