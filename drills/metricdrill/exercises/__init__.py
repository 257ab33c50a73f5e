"""Each chapter's exercises. These files hold the keys: try the exercises before reading them."""

from .kinds import Exercise


def record_nothing() -> None:
    """For a notebook of solutions, whose right answers are not the learner's own."""
    Exercise.recording = False
