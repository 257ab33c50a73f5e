"""When two questions are the same, and which numbers are kept for exams."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from zlib import crc32

from metricbook.working import Table, Working

from ..bank import Skill
from ..bank.calculation import Calculation, StoryProblem
from ..questions.picture import Picture
from ..questions.question import Block, NumericQuestion, Question, block_as_text

NUMBER = re.compile(r"\d+(?:\.\d+)?")
DATUM = re.compile(rf"{NUMBER.pattern}|(?<!\w)'.+?'(?!\w)")  # a number, or a text to be scored
NOT_DATA = re.compile(r"out of 100\b|Give at least \d+ decimal")


def fingerprint(question: Question) -> str:
    """Eight characters that two questions share if one repeats the other.

    They stand for a verbal question's stem, or for a calculation's key and data, whatever its
    story and their order. A question in parts goes by its scene and its first part.
    """
    first = question.separately()[0]
    return fingerprint_of(first.stem, first.answer if isinstance(first, NumericQuestion) else None)


def fingerprint_of(stem: Sequence[Block], key: float | None) -> str:
    """The same, from what an exam's manifest holds. Progress files store these."""
    if key is None and not any(isinstance(block, Picture) for block in stem):
        text = "\n\n".join(map(block_as_text, stem))
    else:
        text = f"{key or 0:.9f} {sorted(set(data(stem)))}"
    return f"{crc32(text.encode()):08x}"


def data(stem: Sequence[Block]) -> list[str]:
    """The numbers, and the texts to be scored, in the order given."""
    return [datum for block in stem for datum in DATUM.findall(_stated(block))]


def is_for_exams(skill: Skill, question: Question) -> bool | None:
    """Half of all numbers are kept for exams, and the rest for practice.

    The numbers alone decide, so the answer is the same under every seed and in every story. It is
    None for a question that either may ask: one in words, or one with too few numbers to share.
    """
    is_words = not (skill.numeric or question.pictures)
    if is_words or (isinstance(skill, Calculation) and skill.has_few_numbers):
        return None
    numbers = fingerprint(question)
    if isinstance(skill, Calculation) and isinstance(skill.make, StoryProblem):
        # One of its stories states the counts and another their totals, but the working is one.
        assert isinstance(question, NumericQuestion)
        numbers = " ".join(sorted(f"{value:.6f}" for value in _starting_values(question.working)))
    return Random(numbers).random() < 0.5


def _starting_values(working: Working) -> Iterator[float]:
    if working.operator is None:
        yield from map(float, working.cells or [working.value])
    for operand in working.operands:
        yield from _starting_values(operand)


def _stated(block: Block) -> str:
    """A row of yes and no stands for the columns that say yes, which is how prose gives it."""
    if isinstance(block, Picture):
        points = (point for plot in block.plots for line in plot.series for point in line.points)
        return "'" + " ".join(f"{x:g},{y:g}" for x, y in points) + "'"
    if not isinstance(block, Table):
        return NOT_DATA.sub("", block)
    if len(block.rows) == 1 and {"yes", "no"} >= set(block.rows[0][1:]):
        columns = zip(block.header, *block.rows, strict=True)
        return " ".join(title for title, cell in columns if cell == "yes")
    cells = " ".join(cell for row in block.rows for cell in row)
    return cells if NUMBER.search(cells) else f"'{cells}'"
