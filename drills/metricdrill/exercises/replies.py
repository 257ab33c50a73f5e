"""What a learner reads after an exercise's check or hint."""

import sys
from contextlib import suppress
from typing import Literal

from metricbook.working.notation import LATEX

from ..questions.feedback import Feedback, Lines, Outcome, in_brief, solution, the_answer
from ..questions.marking import Verdict
from ..questions.mistake import Mistake
from ..questions.printing.markdown import printed
from ..questions.question import NumericQuestion

Status = Literal["Correct", "Not yet", "Not attempted", "Not marked"]
OUTCOMES = {"Correct": Outcome("right", "Right."), "Not yet": Outcome("wrong", "Not quite.")}


class Reply:
    """Markdown for a notebook. Jupyter shows only a cell's last value, so a reply that has not
    been seen is displayed when the same cell asks for another."""

    _unseen: "tuple[int, Reply] | None" = None

    def __init__(self, text: str) -> None:
        self.text = text
        if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
            if Reply._unseen and Reply._unseen[0] == shell.execution_count:
                ipython.display.display(Reply._unseen[1])
            Reply._unseen = shell.execution_count, self

    def _seen(self) -> None:
        if Reply._unseen and Reply._unseen[1] is self:
            Reply._unseen = None

    def __repr__(self) -> str:
        self._seen()
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


class Checked(Reply):
    """The reply to a check. It is true only for a correct answer.

    A notebook shows `text`, if there is one, and otherwise the verdict and the `feedback`.
    """

    def __init__(
        self,
        exercise: str,
        status: Status,
        feedback: str,
        mistake: Mistake | None = None,
        text: str = "",
    ) -> None:
        self.exercise, self.status, self.feedback = exercise, status, feedback
        self.mistake = mistake
        verdict = printed([OUTCOMES.get(status, Outcome("neutral", f"{status}."))])
        super().__init__(text or f"{verdict} {feedback}")

    def __bool__(self) -> bool:
        self._seen()
        return self.status == "Correct"

    def __repr__(self) -> str:
        self._seen()
        return f"{self.exercise}: {self.status}. {self.feedback}"


def explained(verdict: Verdict) -> str:
    """What the quiz would say. After a wrong answer the key is kept back, for another try."""
    question = verdict.question
    outcome, *rest = in_brief(verdict, LATEX)
    assert isinstance(outcome, Outcome)
    if verdict.correct:
        worked = isinstance(question, NumericQuestion)
        reasons: list[Feedback] = [*verdict.feedback.splitlines()]
        return printed([outcome, *(solution(question, LATEX) if worked else reasons)])
    where = outcome.sentence.removeprefix(the_answer(question)).strip()
    hidden = ["right", "wrong"] if _starts_from_the_key(verdict) else ["right"]
    rest = [block for block in rest if not (isinstance(block, Lines) and block.tone in hidden)]
    return printed([outcome._replace(sentence=where), *rest])


def _starts_from_the_key(verdict: Verdict) -> bool:
    """Whether its wrong working would print the key, as "1 − precision = 1 − 0.3" does."""
    question, wrong = verdict.question, verdict.wrong_working
    if isinstance(question, NumericQuestion) and wrong is not None:
        with suppress(KeyError):
            return wrong.part(question.working.name) == question.working
    return False
