"""How far to trust a share that was counted on a sample, and a gap between two such shares."""

import math
from collections.abc import Sequence
from functools import partial

from ..messages import counted, percent
from ..working import Working, column, given, show, sqrt, step, total
from . import inputs
from .declaration import Inputs, declare
from .inputs import InputError

LISTED = 40  # up to this many disagreements, the working counts the ways exactly
SUMMED = 10**9  # beyond this many, the normal curve gives every digit that is shown

of_samples = partial(declare, task="any", topic="experiments", better=None)


class Interval(Working):
    """A score, with the `low` and `high` ends of its interval. As a number, it is the score."""

    low: float = math.nan
    high: float = math.nan
    results: Sequence[float] = ()  # of a bootstrap, from low to high


@of_samples(
    "Wilson interval",
    aliases=("wilson", "Wilson score interval"),
    inputs=Inputs("proportion", ("successes", "trials"), (30, 40)),
    formula="(k + z² / 2 ± z × √(k × (n − k) / n + z² / 4)) / (n + z²), for k successes in n; "
    "z is 1.96 for 95%",
    rewards="It is narrower with more trials: four times as many make it about half as wide.",
    use="Use it beside a share, such as accuracy, precision or recall.",
    trap="It allows only for the luck of the sample, and not for a biased one.",
)
def wilson_interval(successes: int, trials: int, confidence: float = 0.95) -> Interval:
    """The true shares under which this count would be no surprise. It has `.low` and `.high`."""
    from statistics import NormalDist

    k, n = _counts("successes", successes, "trials", trials)
    level = inputs.number("confidence", confidence)
    if not 0 < level < 1:
        raise InputError(f"confidence is {confidence}, but it must be between 0 and 1, as 0.95 is.")
    z = given("z", -NormalDist().inv_cdf(float(1 - level) / 2))
    share, failures = step("share", k / n), step("failures", n - k)
    centre = step("centre", (k + z**2 / 2) / (n + z**2))
    margin = step("margin", z * sqrt(k * failures / n + z**2 / 4) / (n + z**2))
    low, high = step("low", centre - margin), step("high", centre + margin)
    wanted = f"{show(100 * level, 9)}%"
    result = share.after(share, low, high).reads(
        f"With {show(k)} of {show(n)}, the {wanted} interval for the true share is {show(low)} "
        f"to {show(high)}. About {wanted} of the intervals made this way hold the true share."
    )
    why = f"z is {show(z)} because {wanted} of the standard normal curve lies between −z and z."
    return Interval(**vars(result.noting(why)), low=float(low), high=float(high))


@of_samples(
    "McNemar's test",
    aliases=("McNemar's test",),
    inputs=Inputs("disagreements", ("only_first", "only_second"), (15, 5)),
    formula="the chance that fair coins split the disagreements at least this unevenly",
    rewards="Its p is small when one model wins clearly more of the disagreements.",
    use="Use it to compare two models that are right or wrong on the same items.",
    trap="Its p is not the chance that the two models are equally good.",
)
def mcnemar(only_first: int, only_second: int) -> Working:
    """The exact two-sided p, from how many items only the first or only the second got right."""
    first = given("only first", inputs.whole("only_first", only_first))
    second = given("only second", inputs.whole("only_second", only_second))
    n, fewer = step("disagreements", first + second), int(min(first, second))
    if first == second:
        even = "The two win equally often" if n else "The two never disagree"
        return given("p", 1).after(n).reads(f"{even}, so nothing here tells them apart.")
    if n <= LISTED:
        wins = range(fewer + 1)
        ways = column("ways", [math.comb(int(n), k) for k in wins])
        tail = total(ways, "uneven ways", beside=(column("wins", wins),)) / 2**n
        note = f"Each row counts the ways to choose that many of the {show(n)} (nCr)."
    else:
        tail = Working(_at_most(fewer, int(n)), name="tail")
        note = f"tail is the chance of at most {fewer} heads in {show(n)} tosses of a fair coin."
    p = step("p", 2 * tail).after(n).noting(note)
    split = f"{counted(n, 'disagreement')} would split at least this unevenly"
    return _read(p, f"If the two were equally good, {split}")


@of_samples(
    "two-proportion test",
    aliases=("two-proportion z-test", "ab_test"),
    inputs=Inputs(
        "two samples",
        ("successes_a", "trials_a", "successes_b", "trials_b"),
        (240, 2000, 200, 2000),
    ),
    formula="the p-value of z = (share A − share B) / √(s × (1 − s) × (1 / n of A + 1 / n of B)), "
    "where s is the share in both groups together",
    rewards="Its p is small when the gap between two shares is large for the size of the groups.",
    use="Use it for an A/B test, in which two separate groups of users are compared.",
    trap="It is the wrong test for two models that were scored on the same items.",
)
def two_proportion_test(
    successes_a: int, trials_a: int, successes_b: int, trials_b: int
) -> Working:
    """The two-sided p for the shares of two separate groups, with a pooled standard error."""
    a, n_a = _counts("successes_a", successes_a, "trials_a", trials_a)
    b, n_b = _counts("successes_b", successes_b, "trials_b", trials_b)
    gap = step("gap", step("share A", a / n_a) - step("share B", b / n_b))
    pooled = step("pooled", (a + b) / (n_a + n_b))
    error = step("standard error", sqrt(pooled * (1 - pooled) * (1 / n_a + 1 / n_b)))
    z = step("z", gap / error, unless="every trial had the same outcome")
    if z.undefined:
        return step("p", z)
    p = step("p", 2 * Working(_beyond(float(z)), name="tail")).after(z)
    p = p.noting("tail is the area under the standard normal curve beyond z.")
    few = min(n_a, n_b) * min(pooled, 1 - pooled) < 5
    p = p.noting("With so few successes or failures, this p is only rough.", when=few)
    return _read(p, "If the two true shares were equal, a gap at least this large would appear")


def _counts(name: str, successes: int, of: str, trials: int) -> tuple[Working, Working]:
    k, n = inputs.whole(name, successes), inputs.whole(of, trials, low=1)
    if k > n:
        raise InputError(f"{name} is {k}, which is more than the {n} of {of}. Check their order.")
    names = (each.replace("_a", " A").replace("_b", " B") for each in (name, of))
    return given(next(names), k), given(next(names), n)


def _read(p: Working, supposing: str) -> Working:
    often = percent(p) if p else "under 0.1%"  # a p below 1e-300 is rounded to 0
    verdict = "below 0.05, so the difference is statistically significant"
    if p >= 0.05:
        verdict = "not below 0.05, so this data cannot tell the two apart"
    return p.reads(f"{supposing} in {often} of experiments. p is {verdict}.")


def _beyond(z: float) -> float:
    """The area under the standard normal curve on the far side of z."""
    return math.erfc(abs(z) / math.sqrt(2)) / 2


def _at_most(heads: int, tosses: int) -> float:
    """The chance of at most so many heads, which is under half of the tosses of a fair coin.

    Each count's chance is a known multiple of the next one's, so walk down from the middle.
    """
    if tosses > SUMMED:
        return _beyond((tosses - 2 * heads - 1) / math.sqrt(tosses))
    k, weight, tail = tosses // 2, 1.0, 0.0
    half = 0.0 if tosses % 2 else -0.5  # an exact middle belongs to both halves
    while weight > 1e-300:
        half += weight
        tail += weight if k <= heads else 0
        k, weight = k - 1, weight * k / (tosses - k + 1)
    return tail / (2 * half)
