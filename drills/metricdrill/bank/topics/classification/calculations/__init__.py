"""Metrics of the four counts. The bank finds the skills of all three modules here.

They are in the order in which the study plan teaches them.
"""

# isort: skip_file
from .positives import *  # noqa: F403
from .imbalance import *  # noqa: F403
from .puzzles import *  # noqa: F403
