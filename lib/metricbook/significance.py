"""Whether one system's lead over another, on the same queries, stands out from the noise."""

import math

from .metrics.columns import Argument, same_length
from .metrics.inputs import InputError, Numbers
from .working import Working, given, mean, sqrt, step, total

ROUNDING = 1e-12  # differences that agree to this share of their size are taken to be the same


def paired_t(first: Numbers, second: Numbers) -> Working:
    """The mean difference between two systems' scores, counted in standard errors."""
    same_length(a := Argument("first", first), b := Argument("second", second))
    if len(a) < 2:
        raise InputError("A paired t-test needs the scores of at least two queries.")
    differences = a.numbers().named("first") - b.numbers().named("second")
    # The totals enter as plain numbers: a table with a row for each query would bury the working.
    n, lead = given("n", len(a)), given("lead", mean(differences).value)
    squares = given("squared deviations", total((differences - lead) ** 2).value)
    if squares <= n * (ROUNDING * lead) ** 2:
        squares = given(squares.name, 0)
    spread = step("standard deviation", sqrt(squares / (n - 1)))
    error = step("standard error", spread / sqrt(n))
    return step("t", lead / error, unless="the difference is the same on every query")


def paired_p(first: Numbers, second: Numbers) -> Working:
    """The two-sided p-value of `paired_t`, to within 1e-12. It is undefined where t is."""
    t = paired_t(first, second)
    if t.undefined:
        return step("p", t)
    return given("p", _both_tails(abs(float(t)), degrees=int(t.part("n")) - 1))


def _both_tails(t: float, degrees: int) -> float:
    """The chance that Student's distribution falls further from 0 than t.

    Put t = √degrees × tan(angle), and its density is proportional to cos(angle) ** (degrees − 1)
    from 0 to π/2. Integration by parts gives the area under each power of the cosine from the
    area under the power two below it.
    """
    angle = math.atan(t / math.sqrt(degrees))
    cos, sin = math.cos(angle), math.sin(angle)
    power, whole, tail = (0, math.pi / 2, math.pi / 2 - angle) if degrees % 2 else (1, 1.0, 1 - sin)
    for k in range(power + 2, degrees, 2):
        whole = whole * (k - 1) / k
        tail = (tail * (k - 1) - cos ** (k - 1) * sin) / k
    return max(tail / whole, 0.0)
