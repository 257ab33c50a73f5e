"""Small pieces of the sentences that read a result."""

from ..working import Working, show


def counted(count: Working | int, noun: str, plural: str = "") -> str:
    """1 flag, 2 flags."""
    return f"{show(count)} {noun if count == 1 else plural or noun + 's'}"


def were(count: Working | int) -> str:
    """1 was, 2 were."""
    return counted(count, "was", "were")


def percent(share: Working) -> str:
    """80.2%, but never a rounded 0% or 100% that claims none or all."""
    text = f"{share:.1%}".replace(".0%", "%")
    if text == "100%" and share < 1:
        return "over 99.9%"
    return "under 0.1%" if text == "0%" and share > 0 else text
