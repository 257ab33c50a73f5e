"""What the class answered to one question, counted by meaning: letters differ on every paper."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ...questions.picture import Picture
from ...questions.question import NumericQuestion, SingleQuestion
from ..exam.model import Paper
from ..marking.answers import MarkedCell
from ..marking.marks import Marks, rounded

BLANK, UNNAMED, UNREAD = "Left blank", "Wrong, with no known mistake", "Not yet marked"
PARTLY = "A written answer, short of full marks"


class AnswerCount(NamedTuple):
    text: str
    students: int
    is_key: bool = False
    offered: int | None = None  # to how many students, if not to all


class Wording(NamedTuple):
    """One wording of a question, with a paper that has it."""

    variant: str
    question: SingleQuestion
    students: int
    choices: list[AnswerCount]

    @property
    def is_calculation(self) -> bool:
        return isinstance(self.question, NumericQuestion)


def wordings(marks: Marks, index: int) -> list[Wording]:
    """A calculation has one. A verbal question has one for each scenario, with its own key."""
    groups: dict[str, list[tuple[Paper, MarkedCell]]] = defaultdict(list)
    for entry in marks.scored:
        assert entry.paper is not None
        question = entry.paper.by_column[index]
        options = sorted((option.text, option.correct) for option in question.options)
        words = [block for block in question.stem if not isinstance(block, Picture)]
        scenario = "" if isinstance(question, NumericQuestion) else repr((words, options))
        groups[scenario].append((entry.paper, entry.answers[index]))
    found = []
    for group in sorted(groups.values(), key=len, reverse=True):
        answered = [(paper.by_column[index], answer) for paper, answer in group]
        question = answered[0][0]
        choices = (_by_mistake if isinstance(question, NumericQuestion) else _by_text)(answered)
        if question.kind == "written":
            given = Counter(answer.points for _, answer in group if answer.points is not None)
            choices = [
                AnswerCount(f"{rounded(points)} out of {question.points:g}", given[points])
                for points in sorted(given, reverse=True)
            ]
        outcomes = Counter(answer.outcome for _, answer in group)
        rest = [AnswerCount(BLANK, outcomes["blank"]), AnswerCount(UNREAD, outcomes["unread"])]
        choices += [choice for choice in rest if choice.students]
        found.append(Wording(group[0][0].variant, question, len(group), choices))
    return found


def _by_text(answered: list[tuple[SingleQuestion, MarkedCell]]) -> list[AnswerCount]:
    chosen = Counter(
        question.lettered[letter].text
        for question, answer in answered
        if answer.outcome != "unread"
        for letter in answer.text
    )
    options = sorted(answered[0][0].options, key=lambda option: option.text)
    choices = [AnswerCount(option.text, chosen[option.text], option.correct) for option in options]
    if spoilt := sum(a.outcome in ("right", "wrong") and not a.text for _, a in answered):
        choices.append(AnswerCount("Marked with no option recorded", spoilt))
    return choices


def _by_mistake(answered: list[tuple[SingleQuestion, MarkedCell]]) -> list[AnswerCount]:
    """The numbers differ, so a wrong option or a typed number is known by its mistake."""
    answers = [answer for _, answer in answered]
    made = Counter(mistake for answer in answers for mistake in answer.mistakes)
    offered = Counter(
        m for question, _ in answered for m in {o.mistake for o in question.options} if m
    )
    right = Counter(answer.follows_through for answer in answers if answer.outcome == "right")
    choices = [AnswerCount("The right answer", right[False], True)]
    if right[True]:
        choices.append(AnswerCount("Right on their own earlier answers", right[True], True))
    for mistake in sorted({*made, *offered}, key=lambda m: (-made[m], m.id)):
        some = offered[mistake] if 0 < offered[mistake] < len(answers) else None
        choices.append(AnswerCount(mistake.title, made[mistake], offered=some))
    unnamed = sum(answer.is_unnamed for answer in answers)
    return choices + ([AnswerCount(UNNAMED, unnamed)] if unnamed else [])
