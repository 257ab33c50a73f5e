"""The drill in a notebook: `quiz("regression")` alone, `projector("regression")` for a class."""

from .projector_widget import projector
from .quiz_widget import quiz

__all__ = ["projector", "quiz"]
