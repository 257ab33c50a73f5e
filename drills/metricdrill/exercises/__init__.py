"""Each chapter's exercises. These files hold the keys: try the exercises before reading them."""

from collections.abc import Sequence
from importlib import import_module

from metricbook.chapters import CHAPTERS, TOPICS, Chapter

from ..learner.records import Attempt
from ..questions.summary import Score
from .exercise import Exercise
from .quoting import watch_cells

watch_cells()


def record_nothing() -> None:
    """For a notebook of solutions, whose right answers are not the learner's own."""
    Exercise.recording = False


def solved_by_chapter(attempts: Sequence[Attempt]) -> dict[Chapter, Score]:
    """How many exercises are solved, in each chapter in which one has been tried."""
    solved, found = {attempt.exercise for attempt in attempts if attempt.correct}, {}
    for name, chapter in {"start": CHAPTERS[0], **TOPICS, "review": CHAPTERS[-1]}.items():
        if any(attempt.exercise.startswith(f"{name}.") for attempt in attempts):
            module = import_module(
                ".confusion" if name == "classification" else f".{name}", __name__
            )
            own = [item for item in vars(module).values() if isinstance(item, Exercise)]
            found[chapter] = Score(sum(exercise.id in solved for exercise in own), len(own))
    return found
