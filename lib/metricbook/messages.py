"""Phrases that errors, reports and the sentences under a working share."""

from collections.abc import Iterable

from .working import Working, show


def how_many(count: int, noun: str, plural: str = "") -> str:
    """1 row, 1,200 rows."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def counted(count: Working | int, noun: str, plural: str = "") -> str:
    """1 flag, 1200 flags: in the digits of the working above."""
    return f"{show(count)} {noun if count == 1 else plural or noun + 's'}"


def were(count: Working | int) -> str:
    """1 was, 2 were."""
    return counted(count, "was", "were")


def listed(items: Iterable[object], before_last: str = " and ") -> str:
    """A, B and C."""
    *most, last = map(str, items)
    return ", ".join(most) + before_last + last if most else last


def percent(share: Working) -> str:
    """80.2%, but never a rounded 0% or 100% that claims none or all."""
    text = f"{share:.1%}".replace(".0%", "%")
    if text == "100%" and share < 1:
        return "over 99.9%"
    return "under 0.1%" if text == "0%" and share > 0 else text


def suggest(word: str, choices: Iterable[str]) -> str:
    """'Did you mean ...?' for the nearest choice, or nothing if none is near."""
    from difflib import get_close_matches

    by_lower = {choice.lower(): choice for choice in choices}
    close = get_close_matches(word.lower(), by_lower, n=1)
    return f"Did you mean {by_lower[close[0]]}?" if close else ""
