"""One cell, marked as `metricdrill check` would, unless a spreadsheet may have changed it."""

import math
import re
from typing import Literal, NamedTuple

from metricbook import InputError

from ..marking import Band, check_letters, match, unmatched
from ..parsing import read_letters, read_number
from ..scales import Scale
from .manifest import Exam, Item, Slip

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


class Answer(NamedTuple):
    """`feedback` is for the student, and `remark` for the marker."""

    text: str
    outcome: Outcome
    feedback: str = ""
    mistakes: tuple[str, ...] = ()
    slip: Slip | None = None
    remark: str = ""


def mark_cell(exam: Exam, item: Item, text: str) -> Answer:
    if text.casefold() in BLANK:
        return Answer("", "blank")
    if text.casefold() == SPOILT:
        return Answer("", "wrong", "Your answer could not be accepted as written.")
    if DATE.fullmatch(text) and MONTHS.search(text):
        return _unread(text, "is a date, which is what a spreadsheet makes of 2/3.")
    try:
        letters = read_letters(text)
        if item.key is None or (letters and item.options):
            return _letters(item, letters or "")
        return _number(exam, item, text)
    except InputError:
        wanted = sum(option.correct for option in item.options.values())
        if not wanted:
            return _unread(text, "is not a number such as 0.25, 1/4 or 25%.")
        count = "one letter" if wanted == 1 else "two letters"
        return _unread(text, f"is not {count} from A to {max(item.options)}.")


def _letters(item: Item, letters: str) -> Answer:
    check_letters(letters, item.options, sum(o.correct for o in item.options.values()))
    wrong = [item.options[letter] for letter in letters if not item.options[letter].correct]
    if not wrong:
        return Answer(letters, "right", item.reason)
    mistakes = tuple(dict.fromkeys(option.mistake for option in wrong if option.mistake))
    # One mistake can be made in two ways, with two results.
    shown = float(read_number(wrong[0].text)[0]) if item.key else 0
    slips = [slip for slip in item.slips if slip.mistake in mistakes]
    slip = min(slips, key=lambda slip: abs(slip.exact[0] - shown), default=None)
    return Answer(letters, "wrong", " ".join(o.feedback for o in wrong), mistakes, slip)


def _number(exam: Exam, item: Item, text: str) -> Answer:
    assert item.key is not None
    bands = [Band(*number.exact) for number in (item.key, *item.slips)]
    scale = Scale(-math.inf, 1 if item.at_most_one else math.inf, item.places, item.places)
    found, remark = match(text, bands, scale.high), ""
    value = float(read_number(text)[0])
    if text.endswith("%"):
        remark = f"{text} is read as {value:g}."
        # A cell formatted as a percentage adds the sign to what is typed, or shows it times 100.
        for typed in (text.removesuffix("%").strip(), f"{value:g}"):
            if found != 0 and match(typed, bands, scale.high) == 0:
                return _unread(text, f"may be {typed}, in a cell formatted as a percentage.")
    if found is None and text.isdecimal():
        if 1 <= int(text) <= len(item.options):
            return _unread(text, f"may stand for the letter {[*item.options][int(text) - 1]}.")
        if int(text) in DAY_COUNTS and abs(bands[0].value) < DAY_COUNTS.start / 10:
            return _unread(text, "may be a date's number, made of a fraction such as 2/3.")
    if found is None:
        return Answer(text, "wrong", unmatched(text, bands[0].value, scale), remark=remark)
    if found == 0:
        return Answer(text, "right", item.reason, remark=remark)
    slip = item.slips[found - 1]
    feedback = exam.mistakes[slip.mistake].feedback
    return Answer(text, "wrong", feedback, (slip.mistake,), slip, remark)


def _unread(text: str, why: str) -> Answer:
    return Answer(text[:60], "unread", remark=f"{text[:60]!r} {why}")
