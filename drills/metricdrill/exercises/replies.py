"""What a learner reads after an exercise's check or hint."""

import sys
from typing import Literal

from ..questions.mistake import Mistake

Status = Literal["Correct", "Not yet", "Not attempted", "Not marked"]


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
    """The reply to a check. It is true only for a correct answer."""

    def __init__(
        self, exercise: str, status: Status, feedback: str, mistake: Mistake | None = None
    ) -> None:
        self.exercise, self.status, self.feedback = exercise, status, feedback
        self.mistake = mistake
        sign = {"Correct": "✓ ", "Not yet": "✗ "}.get(status, "")
        super().__init__(f"**{sign}{status}.** {feedback}")

    def __bool__(self) -> bool:
        self._seen()
        return self.status == "Correct"

    def __repr__(self) -> str:
        self._seen()
        return f"{self.exercise}: {self.status}. {self.feedback}"
