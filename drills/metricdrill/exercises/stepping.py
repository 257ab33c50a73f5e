"""A by-hand exercise, one step at a time, in the quiz's panel."""

from collections.abc import Callable
from typing import Any

from metricbook import InputError
from metricbook.display import RUN_ALL, bundle
from metricbook.working.markdown import escape
from metricbook.working.notation import LATEX

from ..learner.log import Log
from ..learner.store import Record
from ..learner.tutor import EXAMPLE, Conversation
from ..notebook.panel import Panel
from ..questions.feedback import Feedback
from ..questions.question import NumericQuestion
from ..questions.steps.derive import steps


class Unrecorded(Log):
    """An exercise is not one of the drill's skills, so its answers stay out of the drill's."""

    def save(self, *records: Record, **settings: str | None) -> bool:
        return True


class ExerciseConversation(Conversation):
    """It has no worked example, since an exercise has only its own numbers."""

    def __init__(self, question: NumericQuestion, on_step: Callable[[], None]) -> None:
        super().__init__(question, LATEX, Unrecorded("exercise", print), guidance="steps")
        self._on_step = on_step

    @property
    def commands(self) -> dict[str, str]:
        return {key: label for key, label in super().commands.items() if key not in EXAMPLE}

    def reply(self, line: str) -> list[Feedback]:
        if line.strip().lower() in EXAMPLE:
            raise InputError("For a worked example, look back at the lesson above.")
        asked, said = self.asking, super().reply(line)
        if self.asking != asked:
            self._on_step()
        return said


class Steps(Panel):
    """`page` is the exercise in Markdown. `on_step` is called whenever a step is finished."""

    def __init__(self, question: NumericQuestion, page: str, on_step: Callable[[], None]) -> None:
        super().__init__()
        self._question, self._page, self._on_step = question, page, on_step
        self._start()

    def _start(self) -> None:
        talk = ExerciseConversation(self._question, self._on_step)
        self.ask(talk, self._page, {"Start again": self._start})

    def _repr_mimebundle_(self, **_: object) -> Any:
        """Without a kernel, the steps are listed, with no answers."""
        tasks = (f"{n}. {escape(step.task)}" for n, step in enumerate(steps(self._question), 1))
        live = f"*To have each step checked, {RUN_ALL}.*"
        return bundle(self.widget, "\n\n".join([self._page, "\n".join(tasks), live]))
