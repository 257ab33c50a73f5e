"""The quiz as a widget. The tutor's panel asks each question in turn, and a summary follows."""

from collections.abc import Callable, Sequence
from typing import Any

from metricbook.display import RUN_ALL, bundle, show
from metricbook.working.markdown import escape
from metricbook.working.notation import LATEX

from ..bank import skill
from ..bank.blueprint import quiz_on
from ..learner.log import Log
from ..learner.records import HELPED
from ..learner.tutor import Conversation
from ..questions.marking import Verdict
from ..questions.printing.markdown import printed
from ..questions.question import Question
from ..selection import Rules, Selector
from . import quiz_summary
from .panel import Panel


def quiz(
    *topics: str,
    n: int = 5,
    seed: int | None = None,
    typed: bool = False,
    skills: Sequence[str] | str = (),
    core: bool = False,
) -> "Quiz":
    """A quiz on these topics, or on all. The numbers are fresh each time, unless given a seed.

    `skills=["f1-in-parts", "roc-point"]` asks just those, and `core=True` only what the chapters
    teach before "Going further".
    """
    names = [skills] if isinstance(skills, str) else list(skills)
    flags = [*(f"--topic {topic}" for topic in topics), *(f"--skill {name}" for name in names)]
    flags += ["--core"] if core else []
    drawn = any(skill(name).form == "picture" for name in names)
    command = "" if drawn else " ".join(["metricdrill quiz", *flags])
    blueprint = quiz_on(topics, names, typed, core)
    rules = Rules(("plain", "parts", "picture"), if_named=(), typed=typed)

    def select(log: Log) -> list[Question]:
        return Selector(seed, rules, log.seen() if seed is None else {}).select(blueprint, n)

    return Quiz(select, command)


class Quiz(Panel):
    """One question at a time: answer, read the feedback, go on; then a summary."""

    def __init__(self, select: Callable[[Log], Sequence[Question]], command: str) -> None:
        super().__init__()
        self._select, self._command = select, command
        self._log = Log("notebook", lambda text: show(self.notice, escape(text)))
        self._start()

    @property
    def verdicts(self) -> list[Verdict]:
        return [talk.verdict for talk in self._talks if talk.verdict]

    def _start(self) -> None:
        self.questions = self._select(self._log)
        self._talks: list[Conversation] = []
        self._next()

    def _next(self) -> None:
        number, count = len(self._talks) + 1, len(self.questions)
        if number > count:
            answers = [talk.recorded for talk in self._talks if talk.recorded]
            helped = sum(answer.correct for answer in answers if answer.aid in HELPED)
            self.end(quiz_summary.summary(self.verdicts, helped), {"Another quiz": self._start})
            return
        self.question = self.questions[number - 1]
        self._talks.append(Conversation(self.question, LATEX, self._log))
        page = f"**Question {number} of {count}**\n\n{printed(self.question.stem)}"
        self.ask(self._talks[-1], page, {"Next" if number < count else "Finish": self._next})

    def _repr_mimebundle_(self, **_: object) -> Any:
        """The live widget, and words for wherever it cannot show. They never vary with the draw."""
        ending = f" In a terminal, the same quiz is* `{self._command}`." if self._command else "*"
        still = f"*For a quiz with fresh numbers, {RUN_ALL}.{ending}"
        return bundle(self.widget, still)
