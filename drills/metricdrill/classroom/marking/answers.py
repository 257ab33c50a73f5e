"""A row's cells, marked as `metricdrill check` would, unless a spreadsheet may have changed one."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from metricbook import InputError

from ...questions.marking import Verdict, blank, mark, mark_part
from ...questions.mistake import Mistake
from ...questions.parsing import plain_number, read_number
from ...questions.question import NumericQuestion, PartsQuestion, SingleQuestion, WrittenQuestion
from ..exam.model import Paper, exactly

BLANK = {"", "-", "–", "—", "blank"}
SPOILT = "x"  # typed by the marker for an answer that is illegible, or breaks the rules
A_NUMBER = "a number such as 0.25, 1/4 or 25%"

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
NOT_A_SUM = re.compile(r"[\d\s./–—-]+")  # 3-4 or 1/2/3: a date, a range or two answers
POINTS = re.compile(r"[0-9]{0,6}[.,][0-9]{1,2}|[0-9]{1,6}")
DAY_COUNTS = range(36_526, 73_051)  # how a spreadsheet stores the dates of this century

CellOutcome = Literal["right", "wrong", "blank", "unread"]


class MarkedCell(NamedTuple):
    """One answer. The `verdict` is for the student, and the `remark` for the instructor."""

    question: SingleQuestion
    outcome: CellOutcome
    text: str = ""
    verdict: Verdict | None = None
    remark: str = ""
    points: Fraction | None = None  # as typed for a written answer
    is_spoilt: bool = False

    @property
    def earned(self) -> Fraction | None:
        """Its points, unless it cannot be read."""
        if self.outcome == "right":
            return exactly(self.question.points)
        return None if self.outcome == "unread" else self.points or Fraction()

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        return self.verdict.mistakes if self.verdict else ()

    @property
    def is_unnamed(self) -> bool:
        """Whether it is wrong in a way that no known mistake explains."""
        return self.outcome == "wrong" and not self.mistakes and self.points is None

    @property
    def follows_through(self) -> bool:
        """Whether it is right only on the student's own earlier answers."""
        return bool(self.verdict and self.verdict.correct and self.verdict.followed is not None)


def mark_row(paper: Paper, cells: Sequence[str]) -> list[MarkedCell]:
    """One student's answers. A later part is also tried on their own earlier ones."""
    marked: list[MarkedCell] = []
    for question in paper.questions:
        first = len(marked)
        count = len(question.parts) if isinstance(question, PartsQuestion) else 1
        for index in range(first, first + count):
            earlier = [cell.verdict for cell in marked[first:]]
            marked.append(mark_cell(paper.by_column[index], cells[index], earlier))
    return marked


def mark_cell(
    question: SingleQuestion, text: str, earlier: Sequence[Verdict | None] = ()
) -> MarkedCell:
    if isinstance(question, WrittenQuestion):
        return _written(question, text)
    if text.casefold() in BLANK:
        return MarkedCell(question, "blank", verdict=blank(question))
    if text.casefold() == SPOILT:
        return MarkedCell(question, "wrong", is_spoilt=True)
    if DATE.fullmatch(text) and MONTHS.search(text):
        return _unread(question, text, "is a date, which is what a spreadsheet makes of 2/3.")
    numeric = question if isinstance(question, NumericQuestion) else None
    if not numeric and text[2:]:  # an option's own words, such as True
        said = (k for k, o in question.lettered.items() if o.text.casefold() == text.casefold())
        text = next(said, text)
    try:
        verdict = mark_part(numeric, text, earlier) if numeric else mark(question, text)
    except InputError:
        wanted = question.letters_wanted if question.options else A_NUMBER
        return _unread(question, text, f"is not {wanted}.")
    if doubt := _doubt(verdict):
        return _unread(question, text, doubt)
    is_share = numeric and text.endswith("%") and not numeric.in_percent
    converted = is_share or _is_arithmetic(verdict)
    remark = f"{text} is read as {float(read_number(text)[0]):g}." if converted else ""
    outcome: CellOutcome = "right" if verdict.correct else "wrong"
    return MarkedCell(question, outcome, verdict.answer, verdict, remark)


def _written(question: WrittenQuestion, text: str) -> MarkedCell:
    """The cell holds the points that a person gave. An empty one has not been marked yet."""
    if text and text.casefold() in BLANK:
        return MarkedCell(question, "blank", verdict=blank(question))
    worth, typed = exactly(question.points), "0" if text.casefold() == SPOILT else text
    if POINTS.fullmatch(typed) and (points := Fraction(typed.replace(",", "."))) <= worth:
        return MarkedCell(question, "right" if points == worth else "wrong", points=points)
    holds = f", and its cell holds {text[:30]!r}" if text.strip("?") else ""
    needs = f"This written answer needs its points, from 0 to {question.points:g}{holds}."
    return MarkedCell(question, "unread", remark=needs)


def _doubt(verdict: Verdict) -> str:
    """Why a wrong number may not be what the student wrote, if there is a reason."""
    question, text = verdict.question, verdict.answer
    if _is_arithmetic(verdict) and NOT_A_SUM.fullmatch(text):
        return "may be arithmetic, a range or a date. Type the one number that was meant."
    if text.endswith("%") and not verdict.correct:
        # A cell formatted as a percentage adds the sign to what is typed, or shows it times 100.
        for typed in (text.removesuffix("%").strip(), f"{float(read_number(text)[0]):g}"):
            if mark(question, typed).correct:
                return f"may be {typed}, in a cell formatted as a percentage."
    is_unexplained = not verdict.correct and not verdict.mistake
    if isinstance(question, NumericQuestion) and text.isdecimal() and is_unexplained:
        if 1 <= int(text) <= len(question.options):
            return f"may stand for the letter {[*question.lettered][int(text) - 1]}."
        if int(text) in DAY_COUNTS and abs(question.numbers[0].value) < DAY_COUNTS.start / 10:
            return "may be a date's number, made of a fraction such as 2/3."
    return ""


def _is_arithmetic(verdict: Verdict) -> bool:
    try:
        return not plain_number(verdict.answer) and bool(read_number(verdict.answer))
    except InputError:  # letters, or a number with its unit
        return False


def _unread(question: SingleQuestion, text: str, why: str) -> MarkedCell:
    return MarkedCell(question, "unread", text[:60], remark=f"{text[:60]!r} {why}")
