"""The words for what is wrong and what settles it, which differ between a sheet and notebooks."""

from typing import NamedTuple

from ..responses import homework
from ..students import matching
from .answers import SPOILT


class Terms(NamedTuple):
    noun: str  # for what holds one student's answers
    confirm: str  # how to say that it is right as it is
    unreadable: str  # may use {who} and {number}
    written: str  # where a written answer's points go
    repeated: str
    settle: str  # above the report's list of problems


SHEET = Terms(
    "row",
    matching.CONFIRM,
    f"Retype it from the paper, or type {SPOILT} if it earns no mark as written.",
    "Type them in its cell.",
    "Delete or correct one",
    f"Correct these in the sheet, and grade it again. Type {SPOILT} for an answer that is to "
    "score nothing.",
)
NOTEBOOKS = Terms(
    "file",
    homework.CONFIRM,
    "Look at the notebook, and add --override {who} {number} POINTS REASON.",
    "Read it in the notebook, and type them into responses.xlsx in the homework's folder.",
    "Delete the one that is not to count",
    "Settle these, and grade again. To move, rename or delete a file in a zip, unpack it first.",
)
