"""Mistakes in testing a difference."""

import math

from metricbook.working import Value, Working, given, sqrt
from metricdrill.questions.mistake import Slip

from ...catalogue import slip


def of_mcnemar(key: Working, fewer: int, more: int) -> list[Slip]:
    n, uneven = key.part("disagreements"), key.part("uneven ways")
    ways = given("ways", math.comb(fewer + more, fewer))
    return [
        slip("one-sided-p", uneven / 2**n, "p"),
        slip("exact-count-only", 2 * ways / 2**n, "p"),
        slip("exact-count-only", ways / 2**n, "p"),
        slip("observed-split-left-out", 2 * (uneven - ways) / 2**n, "p"),
        slip("share-as-p", given("fewer wins", fewer) / n, "p"),
        slip("share-as-p", given("more wins", more) / n, "p"),
        slip("p-complement", 1 - key, "1 − p"),
    ]


def of_z(z: Working, users: Value) -> list[Slip]:
    """For two arms of so many `users` each."""
    gap, p, n = z.part("gap"), z.part("pooled"), given("users in an arm", users)
    variance = p * (1 - p)
    errors = (
        ("one-arm-noise", sqrt(variance / n)),
        ("arms-pooled-as-one", sqrt(variance / (2 * n))),
        ("standard-errors-added", 2 * sqrt(variance / n)),
        ("standard-error-without-n", sqrt(variance)),
        ("standard-error-factor-dropped", sqrt(p * 2 / n)),
        ("standard-error-half-rooted", variance * sqrt(2 / n)),
        ("z-over-margin", 1.96 * z.part("standard error")),
    )
    return [slip(id, gap / error, "z") for id, error in errors]
