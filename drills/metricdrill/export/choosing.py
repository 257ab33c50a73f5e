"""Which questions an export holds, and what to tell whoever exports them."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from metricbook import InputError
from metricbook.messages import how_many

from ..bank.blueprint import Blueprint, quiz_on
from ..bank.verbal import VerbalSkill
from ..classroom.papers import outline
from ..classroom.papers.versions import Versions
from ..questions.question import Form, PartsQuestion, Question, SingleQuestion
from ..selection import Rules, Selector, fingerprint
from .content import BY_SKILL, Layout

LMS = ("moodle", "gift", "qti")
VARIANTS = 5  # of each skill, by default
MOST_QUESTIONS = 5_000
MOST_PICTURES = 100  # on a page

AN_EXAM = (
    "This is an exam: its numbers are those kept for exams. If students will see it before a "
    "paper exam, make the papers first and export again with --unlike."
)
VERBAL_STEMS = "An exam may ask these verbal stems. To leave its own out, add --unlike EXAM."


class Export(NamedTuple):
    questions: list[SingleQuestion]
    layout: Layout
    notes: list[str]


def of_topics(
    file_format: str,
    seed: int,
    n: int | None = None,
    topics: Sequence[str] = (),
    skills: Sequence[str] = (),
    typed: bool = False,
    unlike: Collection[str] = (),
    core: bool = False,
) -> Export:
    """Questions for practice. With no `n`, as many as make a few rounds of every skill."""
    blueprint = quiz_on(topics, skills, typed, core)
    rules = _rules(file_format, unlike)._replace(typed=typed)
    if file_format == "html":
        rules = rules._replace(forms=("plain", "parts", "picture"))
    (section,) = blueprint.section
    usual = sum(
        min(VARIANTS, len(skill.variants)) if isinstance(skill, VerbalSkill) else VARIANTS
        for skill in rules.allowed(section, section.skills())
    )
    _check_size(count := max(usual, 1) if n is None else n)
    drawn = Selector(seed, rules).select(blueprint, count)
    if file_format == "html" and sum(len(question.pictures) for question in drawn) > MOST_PICTURES:
        drawn = Selector(seed, rules._replace(if_named=("parts", "picture"))).select(
            blueprint, count
        )
    questions, notes = suited(file_format, drawn)
    if n is not None and len(drawn) < n:
        notes.append(f"That is fewer than {n:,}, because the topics have no more questions.")
    return Export([replace(question, points=1) for question in questions], BY_SKILL, notes)


def of_blueprint(
    file_format: str, seed: int, blueprint: Blueprint, variants: int, unlike: Collection[str] = ()
) -> Export:
    """The questions on that many papers, none of them twice. For an LMS, they are an exam's."""
    _check_size(variants * blueprint.count)
    rules, remarks = _rules(file_format, unlike)._replace(exam=file_format in LMS), []
    if not unlike:
        remarks.append(AN_EXAM if rules.exam else VERBAL_STEMS)
    versions = Versions(outline.of_blueprint(blueprint, seed, rules), f"export-{seed}", rules)
    found: dict[tuple[str, str], Question] = {}
    positions: dict[str, int] = {}
    for paper in islice(versions.papers(), variants):
        for number, question in enumerate(paper, 1):
            mark = fingerprint(question)
            if mark not in unlike and (mark, question.skill) not in found:
                found[mark, question.skill] = question
                positions |= {part.id: number for part in question.separately()}
    questions, notes = suited(file_format, list(found.values()))
    return Export(questions, Layout(blueprint.title, positions), notes + remarks)


def suited(
    file_format: str, questions: Sequence[Question]
) -> tuple[list[SingleQuestion], list[str]]:
    """The questions as this format can hold them, with a note on each change."""
    kept, notes = list(questions), []
    if file_format == "gift" and any(question.pictures for question in kept):
        kept = [question for question in kept if not question.pictures]
        count = how_many(len(questions) - len(kept), "question")
        notes.append(f"GIFT cannot hold a picture, so it leaves out {count}. Export as moodle.")
    if file_format == "html" and (written := sum(question.kind == "written" for question in kept)):
        kept = [question for question in kept if question.kind != "written"]
        notes.append(f"The page cannot mark a written answer, so it leaves out {written}.")
    if file_format == "gift" and any(map(_has_a_last_option, kept)):
        notes.append(
            'GIFT cannot say that an option stays last. Turn off "Shuffle within questions" in '
            "the quiz, or export as moodle."
        )
    if in_parts := sum(isinstance(question, PartsQuestion) for question in kept):
        count = f"{how_many(in_parts, 'question')} in parts"
        if file_format == "html":
            kept = [question for question in kept if not isinstance(question, PartsQuestion)]
            notes.append(f"The page cannot give follow-through marks, so it leaves out {count}.")
        else:
            notes.append(
                f"This format cannot give follow-through marks. So in {count}, each part is "
                "asked separately, and marked on the true values."
            )
    single = [part for question in kept for part in question.separately()]
    if not single:
        raise InputError(f"Nothing is left to export. {' '.join(notes)}")
    return single, notes


def _has_a_last_option(question: Question) -> bool:
    """True and False keep their order too, but lose nothing if they are shuffled."""
    return any(part.keeps_order and len(part.options) > 2 for part in question.separately())


def _rules(file_format: str, unlike: Collection[str]) -> Rules:
    """No format can follow a student's answers from one part to the next."""
    if_named: tuple[Form, ...] = ("parts", "picture") if file_format == "gift" else ("parts",)
    return Rules(("plain", "parts", "picture", "written"), if_named, unlike=unlike)


def _check_size(n: int) -> None:
    if not 1 <= n <= MOST_QUESTIONS:
        raise InputError(f"Export 1 to {MOST_QUESTIONS:,} questions, not {n}.")
