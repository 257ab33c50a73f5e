"""Moodle XML: a category for each skill."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from ..questions.printing import markup
from ..questions.question import SingleQuestion, WrittenQuestion
from . import content, ranges
from .xmltree import document, node


def write(questions: Sequence[SingleQuestion], layout: content.Layout = content.BY_SKILL) -> bytes:
    quiz = node("quiz")
    for variants in layout.groups(questions):
        path = _plain("category", layout.category(variants[0]))
        quiz.append(node("question", path, type="category"))
        quiz.extend([_question(question) for question in variants])
    return document(quiz)


def _question(question: SingleQuestion) -> Element:
    if isinstance(question, WrittenQuestion):
        kind, answers = "essay", _essay(question)
    elif question.options:
        kind, answers = "multichoice", _choices(question)
    else:
        kind, answers = "numerical", _numbers(question)
    hints = [question.hint] if question.hint and kind != "essay" else []
    return node(
        "question",
        _plain("name", question.id),
        _stem(question),
        _html("generalfeedback", content.solution(question)),
        node("defaultgrade", f"{question.points:g}"),
        node("penalty", "0.3333333"),
        node("idnumber", question.id),
        *answers,
        *(_html("hint", markup.paragraph(hint)) for hint in hints),
        node("tags", _plain("tag", question.topic), _plain("tag", question.skill)),
        type=kind,
    )


def _stem(question: SingleQuestion) -> Element:
    stem = _html("questiontext", content.stem(question, "@@PLUGINFILE@@/"))
    for name, data in content.pictures([question]).items():
        stem.append(node("file", b64encode(data).decode(), name=name, path="/", encoding="base64"))
    return stem


def _essay(question: WrittenQuestion) -> Iterator[Element]:
    yield node("responseformat", "editor")
    yield node("responserequired", "1")
    yield node("responsefieldlines", str(5 * -(-question.lines // 5)))  # Moodle offers fives
    yield node("attachments", "0")
    yield _html("graderinfo", content.solution(question))
    yield _html("responsetemplate", "")


def _choices(question: SingleQuestion) -> Iterator[Element]:
    yield node("single", "true" if question.kind == "choice" else "false")
    yield node("shuffleanswers", "false" if question.keeps_order else "true")
    yield node("answernumbering", "ABCD")
    for option in question.options:
        yield node(
            "answer",
            node("text", markup.paragraph(option.text)),
            _html("feedback", content.feedback(question, option)),
            fraction=content.percent(question, option),
            format="html",
        )


def _numbers(question: SingleQuestion) -> Iterator[Element]:
    """Moodle takes the first answer that fits, and `*` fits any."""
    for centre, margin, feedback, percent in ranges.in_order(question):
        yield _number(f"{centre:f}", f"{margin:f}", str(percent), feedback)
    yield _number("*", "0", "0", ranges.OTHERWISE)


def _number(centre: str, margin: str, fraction: str, feedback: str) -> Element:
    parts = node("text", centre), _html("feedback", feedback), node("tolerance", margin)
    return node("answer", *parts, fraction=fraction)


def _plain(tag: str, words: str) -> Element:
    return node(tag, node("text", words))


def _html(tag: str, html: str) -> Element:
    return node(tag, node("text", html), format="html")
