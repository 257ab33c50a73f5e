"""What a learner reads after a check."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["Correct", "Not yet", "Not attempted", "Not marked"]


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a check. It is true only for a correct answer."""

    exercise: str
    status: Status
    feedback: str

    def __bool__(self) -> bool:
        return self.status == "Correct"

    def __repr__(self) -> str:
        return f"{self.exercise}: {self.status}. {self.feedback}"

    def _repr_markdown_(self) -> str:
        sign = {"Correct": "✓ ", "Not yet": "✗ "}.get(self.status, "")
        return f"**{sign}{self.status}.** {self.feedback}"
