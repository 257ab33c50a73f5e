"""The quiz in a notebook: `quiz("regression")`."""

from .widget import quiz

__all__ = ["quiz"]
