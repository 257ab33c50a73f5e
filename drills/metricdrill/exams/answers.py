"""One cell, marked as `metricdrill check` would, unless a spreadsheet may have changed it."""

import re
from typing import Literal, NamedTuple

from metricbook import InputError

from ..marking import Verdict, mark
from ..parsing import read_number
from .manifest import Exam, Item, StoredSlip
from .record import restore

BLANK = {"", "-", "–", "—", "blank"}
SPOILT = "x"  # typed by the marker for an answer that is illegible, or breaks the rules

MONTH = r"[^\W\d_]{3,9}\.?"  # in any language
DATE = re.compile(
    rf"(\d{{1,4}}([-/.])\d\d?\2(\d\d?|\d{{4}})|\d\d?\.?[-/ ]{MONTH}([-/ ]\d+)?|{MONTH}[-/ ]\d+)"
    r"( [\d:]+( ?[AP]M)?)?|\d+月\d+日"
)
MONTHS = re.compile(
    r"\d[-/.]\d|月|\b(jan|gen|ene|f[eé][bv]|m[aä]r|mrz|mrt|a[pvb]r|ma[iyg]|mei|ju|giu|lug|aug|ao"
    r"|ago|se[pt]|o[cktu]t|nov|d[eéi][cz])",
    re.IGNORECASE,
)
DAY_COUNTS = range(36_526, 73_051)  # how a spreadsheet stores the dates of this century

Outcome = Literal["right", "wrong", "blank", "unread"]


class MarkedCell(NamedTuple):
    """`feedback` is for the student, and `remark` for the marker."""

    text: str
    outcome: Outcome
    feedback: str = ""
    mistakes: tuple[str, ...] = ()
    slip: StoredSlip | None = None
    remark: str = ""


def mark_cell(exam: Exam, item: Item, text: str) -> MarkedCell:
    if text.casefold() in BLANK:
        return MarkedCell("", "blank")
    if text.casefold() == SPOILT:
        return MarkedCell("", "wrong", "Your answer could not be accepted as written.")
    if DATE.fullmatch(text) and MONTHS.search(text):
        return _unread(text, "is a date, which is what a spreadsheet makes of 2/3.")
    question = restore(exam, item)
    try:
        verdict = mark(question, text)
    except InputError:
        wanted = question.letters_wanted if item.options else "a number such as 0.25, 1/4 or 25%"
        return _unread(text, f"is not {wanted}.")
    if doubt := _doubt(verdict):
        return _unread(text, doubt)
    slips = zip(item.slips, question.slips, strict=True)
    return MarkedCell(
        verdict.answer,
        "right" if verdict.correct else "wrong",
        verdict.feedback,
        tuple(mistake.id for mistake in verdict.mistakes),
        next((stored for stored, slip in slips if slip.working is verdict.wrong_working), None),
        f"{text} is read as {float(read_number(text)[0]):g}." if text.endswith("%") else "",
    )


def _doubt(verdict: Verdict) -> str:
    """Why a wrong number may not be what the student wrote, if there is a reason."""
    question, text = verdict.question, verdict.answer
    if text.endswith("%") and not verdict.correct:
        # A cell formatted as a percentage adds the sign to what is typed, or shows it times 100.
        for typed in (text.removesuffix("%").strip(), f"{float(read_number(text)[0]):g}"):
            if mark(question, typed).correct:
                return f"may be {typed}, in a cell formatted as a percentage."
    if text.isdecimal() and not verdict.correct and not verdict.mistake:
        if 1 <= int(text) <= len(question.options):
            return f"may stand for the letter {[*question.lettered][int(text) - 1]}."
        if int(text) in DAY_COUNTS and abs(question.numbers[0].value) < DAY_COUNTS.start / 10:
            return "may be a date's number, made of a fraction such as 2/3."
    return ""


def _unread(text: str, why: str) -> MarkedCell:
    return MarkedCell(text[:60], "unread", remark=f"{text[:60]!r} {why}")
