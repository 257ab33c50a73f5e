"""A row's cells, marked as `metricdrill check` would, unless a spreadsheet may have changed one."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from metricbook import InputError

from ..questions.feedback import contrast, equations
from ..questions.marking import Verdict, mark, mark_part
from ..questions.parsing import read_number
from ..questions.question import NumericQuestion
from .manifest import Exam, Item, Line, StoredSlip
from .record import TREE, lines, restore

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
    followed: Sequence[Line] = ()  # for a follow-through mark, the working on the student's numbers
    verdict: Verdict | None = None  # for the parts that follow it

    @property
    def is_unnamed(self) -> bool:
        """Whether it is wrong in a way that no known mistake explains."""
        return self.outcome == "wrong" and not self.mistakes


def mark_row(exam: Exam, items: Sequence[Item], cells: Sequence[str]) -> list[MarkedCell]:
    """One student's answers. A later part is also tried on their own earlier ones."""
    marked: list[MarkedCell] = []
    for item, text in zip(items, cells, strict=True):
        before = marked[1 - item.part :] if item.part > 1 else []
        marked.append(mark_cell(exam, item, text, [cell.verdict for cell in before]))
    return marked


def mark_cell(
    exam: Exam, item: Item, text: str, earlier: Sequence[Verdict | None] = ()
) -> MarkedCell:
    if text.casefold() in BLANK:
        return MarkedCell("", "blank")
    if text.casefold() == SPOILT:
        return MarkedCell("", "wrong", "Your answer could not be accepted as written.")
    if DATE.fullmatch(text) and MONTHS.search(text):
        return _unread(text, "is a date, which is what a spreadsheet makes of 2/3.")
    question = restore(exam, item)
    try:
        verdict = (
            mark_part(question, text, earlier)
            if isinstance(question, NumericQuestion)
            else mark(question, text)
        )
    except InputError:
        wanted = question.letters_wanted if item.options else "a number such as 0.25, 1/4 or 25%"
        return _unread(text, f"is not {wanted}.")
    if doubt := _doubt(verdict):
        return _unread(text, doubt)
    slips = zip(item.slips, getattr(question, "slips", ()), strict=True)
    slip = next((stored for stored, s in slips if s.working is verdict.wrong_working), None)
    own = [] if verdict.followed is None else equations(verdict.followed, TREE)
    if verdict.mistake and verdict.wrong_working is not None and verdict.followed is not None:
        steps = contrast(verdict.wrong_working, verdict.followed, TREE)
        slip = StoredSlip("0", "0", verdict.mistake.id, *map(lines, steps))
    is_share = text.endswith("%") and not getattr(question, "in_percent", False)
    return MarkedCell(
        verdict.answer,
        "right" if verdict.correct else "wrong",
        verdict.feedback,
        tuple(mistake.id for mistake in verdict.mistakes),
        slip,
        f"{text} is read as {float(read_number(text)[0]):g}." if is_share else "",
        lines(own if verdict.correct else []),
        verdict if item.part else None,
    )


def _doubt(verdict: Verdict) -> str:
    """Why a wrong number may not be what the student wrote, if there is a reason."""
    question, text = verdict.question, verdict.answer
    if text.endswith("%") and not verdict.correct:
        # A cell formatted as a percentage adds the sign to what is typed, or shows it times 100.
        for typed in (text.removesuffix("%").strip(), f"{float(read_number(text)[0]):g}"):
            if mark(question, typed).correct:
                return f"may be {typed}, in a cell formatted as a percentage."
    if (
        isinstance(question, NumericQuestion)
        and text.isdecimal()
        and not verdict.correct
        and not verdict.mistake
    ):
        if 1 <= int(text) <= len(question.options):
            return f"may stand for the letter {[*question.lettered][int(text) - 1]}."
        if int(text) in DAY_COUNTS and abs(question.numbers[0].value) < DAY_COUNTS.start / 10:
            return "may be a date's number, made of a fraction such as 2/3."
    return ""


def _unread(text: str, why: str) -> MarkedCell:
    return MarkedCell(text[:60], "unread", remark=f"{text[:60]!r} {why}")
