"""Phrases that errors and reports share. The sentences that read a result use `metrics.words`."""

from collections.abc import Iterable
from fractions import Fraction

from .working.rounding import round_half_up


def how_many(count: int, noun: str, plural: str = "") -> str:
    """1 row, 1,200 rows."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def whole_percent(share: Fraction) -> str:
    """An eighth is 13%: halves round up, as they do in a working."""
    return f"{round_half_up(100 * share, 0)}%"


def suggest(word: str, choices: Iterable[str]) -> str:
    """'Did you mean ...?' for the nearest choice, or nothing if none is near."""
    from difflib import get_close_matches

    by_lower = {choice.lower(): choice for choice in choices}
    close = get_close_matches(word.lower(), by_lower, n=1)
    return f"Did you mean {by_lower[close[0]]}?" if close else ""
