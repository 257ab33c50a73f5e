"""The drill in a notebook: `quiz("regression")` alone, `projector("regression")` for a class."""

from .room import projector
from .widget import quiz

__all__ = ["projector", "quiz"]
