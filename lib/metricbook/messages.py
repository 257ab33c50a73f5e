"""Phrases that errors and reports share. The sentences that read a result use `metrics.words`."""

from collections.abc import Iterable


def how_many(count: int, noun: str, plural: str = "") -> str:
    """1 row, 1,200 rows."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def suggest(word: str, choices: Iterable[str]) -> str:
    """'Did you mean ...?' for the nearest choice, or nothing if none is near."""
    from difflib import get_close_matches

    by_lower = {choice.lower(): choice for choice in choices}
    close = get_close_matches(word.lower(), by_lower, n=1)
    return f"Did you mean {by_lower[close[0]]}?" if close else ""
