"""Metrics of the four counts. The bank finds the templates of all three modules here."""

from .imbalance import *  # noqa: F403
from .positives import *  # noqa: F403
from .puzzles import *  # noqa: F403
