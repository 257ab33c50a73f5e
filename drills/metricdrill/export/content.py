"""What an export says of each question, and how it groups them, whatever the format."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from metricbook.chapters import TOPICS
from metricbook.working.notation import LATEX

from ..bank.sections import section_of, where_to_read
from ..questions.feedback import Heading, about_option, working
from ..questions.picture import Picture
from ..questions.printing import markup
from ..questions.question import NumericQuestion, Option, Question, SingleQuestion, WrittenQuestion

NAME = "metricdrill"  # of the top category, deck and tag

AS_A_SHARE = "Type a decimal, not a fraction or a percentage."
AS_AN_AMOUNT = "Type a decimal with no unit, not a fraction."


def pictures(questions: Iterable[Question]) -> dict[str, bytes]:
    """The files that their stems refer to, by name."""
    return {file_name(p): markup.drawn(p) for question in questions for p in question.pictures}


def file_name(picture: Picture) -> str:
    return f"{NAME}-{hashlib.sha256(repr(picture).encode()).hexdigest()[:16]}.png"


class Layout(NamedTuple):
    """How an LMS groups questions: by skill, or for an exam by its title and their positions."""

    title: str = ""
    positions: Mapping[str, int] = {}  # by question id

    def groups(self, questions: Iterable[SingleQuestion]) -> list[list[SingleQuestion]]:
        groups: dict[tuple[object, ...], list[SingleQuestion]] = {}
        for question in questions:
            place = self.positions.get(question.id) or TOPICS[question.topic].number
            groups.setdefault((place, question.skill), []).append(question)
        return [groups[place] for place in sorted(groups)]

    def name(self, question: Question) -> str:
        """Its group's: such as "rmse", or in an exam "03 rmse"."""
        position = self.positions.get(question.id)
        return f"{position:02} {question.skill}" if position else question.skill

    def category(self, question: Question) -> str:
        """Its place in a Moodle question bank."""
        exam = " ".join(re.findall(r"\w+", self.title)) or "Exam"
        return f"{NAME}/{exam if self.title else folder(question.topic)}/{self.name(question)}"


BY_SKILL = Layout()


def folder(topic: str) -> str:
    """Such as "05 regression", which sorts in the workbook's order."""
    return f"{TOPICS[topic].number} {topic}"


def stem(question: SingleQuestion, files: str = "") -> str:
    """An LMS reads fewer forms of a number than the drill does, so a typed stem names the form.

    `files` is what the LMS wants before the name of a picture's file.
    """
    blocks = [*question.stem]
    if isinstance(question, NumericQuestion) and not question.options and question.scale.places:
        blocks.append(AS_A_SHARE if question.scale.high == 1 else AS_AN_AMOUNT)
    return markup.page(blocks, lambda picture: files + file_name(picture))


def percent(question: SingleQuestion, option: Option) -> str:
    """Moodle's grade for an option. In a choose-two, one wrong tick cancels both right ones."""
    if option.correct:
        return f"{100 / len(question.key_letters):.5f}".rstrip("0").rstrip(".")
    return "-100" if question.kind == "multi" else "0"


def feedback(question: SingleQuestion, option: Option) -> str:
    """For someone who picked the option: why, and the section that cures the mistake."""
    advice = [where_to_read(section_of(question.topic, question.skill))] if option.mistake else []
    return markup.page([*about_option(question, option, LATEX), *advice])


def solution(question: SingleQuestion) -> str:
    """The key and its working. It names no letter, because an LMS shuffles the options."""
    if isinstance(question, NumericQuestion):
        key = Heading(f"The answer is {question.scale.text(question.working)}.")
        return markup.page([key, *working(question, LATEX)])
    if isinstance(question, WrittenQuestion):
        return markup.page([Heading("A model answer"), *question.model])
    right = (option for option in question.options if option.correct)
    return "".join(markup.page([Heading(option.text), option.feedback]) for option in right)
