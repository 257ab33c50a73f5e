"""The words for what is wrong and what settles it, which differ between a sheet and notebooks."""

from typing import NamedTuple

from ..responses import homework
from ..students import matching
from .answers import SPOILT


class Terms(NamedTuple):
    thing: str  # what holds one student's answers
    vouch: str
    unreadable: str  # may use {who} and {number}
    written: str
    repeated: str
    correct: str  # for the report


SHEET = Terms(
    "row",
    matching.VOUCH,
    f"Retype it from the paper, or type {SPOILT} if it earns no mark as written.",
    "Type them in its cell.",
    "Delete or correct one",
    f"Correct these in the sheet, and grade it again. Type {SPOILT} for an answer that is to "
    "score nothing.",
)
NOTEBOOKS = Terms(
    "file",
    homework.VOUCH,
    "Look at the notebook, and add --override {who} {number} POINTS REASON.",
    "Read it in the notebook, and type them into responses.xlsx in the homework's folder.",
    "Delete the one that is not to count",
    "Settle these, and grade again. To move, rename or delete a file in a zip, unpack it first.",
)
