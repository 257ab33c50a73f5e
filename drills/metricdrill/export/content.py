"""Which questions an export holds, and what it says of each, whatever the format."""

import hashlib
import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import islice

from metricbook import InputError
from metricbook.chapters import TOPICS
from metricbook.messages import how_many
from metricbook.working.notation import LATEX

from .. import bank
from ..bank.blueprint import Blueprint
from ..bank.verbal import VerbalSkill
from ..classroom import design
from ..classroom.versions import PaperDealer
from ..questions import markup
from ..questions.feedback import Heading, about_option, where_to_read, working
from ..questions.picture import Picture
from ..questions.question import NumericQuestion, Option, PartsQuestion, Question, SingleQuestion

NAME = "metricdrill"  # of the top category, deck and tag
VARIANTS = 5  # of each template, by default
MOST_QUESTIONS = 5_000

AS_A_SHARE = "Type a decimal, not a fraction or a percentage."
AS_AN_AMOUNT = "Type a decimal with no unit, not a fraction."


def draw(
    n: int | None, topics: Sequence[str], seed: int, typed: bool, skills: Sequence[str] = ()
) -> list[Question]:
    """What `bank.draw` gives. With no `n`, as many as make a few rounds of every template."""
    if n is None:
        sources = [bank.skill(name, typed=typed) for name in skills]
        sources += bank.skills(topics, typed=typed) if topics or not skills else []
        n = sum(
            min(VARIANTS, len(source.variants)) if isinstance(source, VerbalSkill) else VARIANTS
            for source in {source.id: source for source in sources}.values()
        )
    elif not 1 <= n <= MOST_QUESTIONS:
        raise InputError(f"Export 1 to {MOST_QUESTIONS:,} questions, not {n}.")
    return bank.draw(n, topics, seed=seed, typed=typed, skills=skills)


def of_blueprint(blueprint: Blueprint, variants: int, seed: int) -> list[Question]:
    """The questions on that many papers of the exam, none of them twice."""
    if (n := variants * blueprint.count) > MOST_QUESTIONS:
        raise InputError(f"Export 1 to {MOST_QUESTIONS:,} questions, not {n}.")
    papers = PaperDealer(design.of_blueprint(blueprint, seed), seed).papers()
    found: dict[Hashable, Question] = {}
    for paper in islice(papers, variants):
        for number, question in enumerate(paper, 1):
            placed = replace(question, slot=(blueprint.title, number))
            found.setdefault(bank.identity(question), placed)
    return list(found.values())


def suited(kind: str, questions: Sequence[Question]) -> tuple[list[SingleQuestion], list[str]]:
    """The questions as this format can hold them, and what to tell whoever exports them."""
    kept, notes = list(questions), []
    if kind == "gift" and any(question.pictures for question in kept):
        kept = [question for question in kept if not question.pictures]
        count = how_many(len(questions) - len(kept), "question")
        notes.append(f"GIFT cannot hold a picture, so it leaves out {count}. Export as moodle.")
    if in_parts := sum(isinstance(question, PartsQuestion) for question in kept):
        count = f"{how_many(in_parts, 'question')} in parts"
        if kind == "html":
            kept = [question for question in kept if not isinstance(question, PartsQuestion)]
            notes.append(f"The page cannot give follow-through marks, so it leaves out {count}.")
        else:
            notes.append(
                f"This format cannot give follow-through marks. So in {count}, each part is "
                "asked separately, and marked on the true values."
            )
    single = [part for question in kept for part in question.separately()]
    if kind == "html" and (typed := sum(not question.options for question in single)):
        offered = [q if q.options else bank.rebuild(q.id.removesuffix("t")) for q in single]
        single = [q for q in offered if isinstance(q, SingleQuestion) and q.options]
        notes.append(
            f"The page cannot mark a typed number. Of {how_many(typed, 'such question')}, it "
            f"gives options to {typed - len(offered) + len(single):,} and leaves out any others."
        )
    if not single:
        raise InputError(f"Nothing is left to export. {' '.join(notes)}")
    return single, notes


def pictures(questions: Iterable[Question]) -> dict[str, bytes]:
    """The files that their stems refer to, by name."""
    return {file_name(p): markup.drawn(p) for question in questions for p in question.pictures}


def file_name(picture: Picture) -> str:
    return f"{NAME}-{hashlib.sha256(repr(picture).encode()).hexdigest()[:16]}.png"


def grouped(questions: Iterable[SingleQuestion]) -> list[list[SingleQuestion]]:
    """The variants of each position of an exam, or else of each template by chapter and name."""
    groups: dict[tuple[object, ...], list[SingleQuestion]] = {}
    for question in questions:
        place = question.slot or TOPICS[question.topic].number, question.skill
        groups.setdefault(place, []).append(question)
    return [groups[place] for place in sorted(groups)]


def group_name(question: Question) -> str:
    """Such as "rmse", or in an exam "03 rmse"."""
    return f"{question.slot[1]:02} {question.skill}" if question.slot else question.skill


def folder(topic: str) -> str:
    """Such as "05 regression", which sorts in the workbook's order."""
    return f"{TOPICS[topic].number} {topic}"


def category(question: Question) -> str:
    """Its place in a Moodle question bank."""
    title = " ".join(re.findall(r"\w+", question.slot[0])) or "Exam" if question.slot else ""
    return f"{NAME}/{title or folder(question.topic)}/{group_name(question)}"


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
    """For someone who picked the option: why, and the chapter that cures the mistake."""
    advice = [where_to_read(option.mistake.chapter)] if option.mistake else []
    return markup.page([*about_option(question, option, LATEX), *advice])


def solution(question: SingleQuestion) -> str:
    """The key and its working. It names no letter, because an LMS shuffles the options."""
    if isinstance(question, NumericQuestion):
        key = Heading(f"The answer is {question.scale.text(question.working)}.")
        return markup.page([key, *working(question, LATEX)])
    right = (option for option in question.options if option.correct)
    return "".join(markup.page([Heading(option.text), option.feedback]) for option in right)
