"""What the class answered to one question, counted by meaning: letters differ on every paper."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ..questions.picture import Picture
from .answers import MarkedCell
from .manifest import Exam, Item, Paper
from .marks import Marks

BLANK, UNNAMED, UNREAD = "Left blank", "Wrong, with no known mistake", "Could not be read"


class AnswerCount(NamedTuple):
    text: str
    students: int
    is_key: bool = False
    offered: int | None = None  # to how many students, if not to all


class Wording(NamedTuple):
    """One wording of a question, with a paper that has it."""

    variant: str
    item: Item
    students: int
    choices: list[AnswerCount]


def forms(marks: Marks, index: int) -> list[Wording]:
    """A calculation has one. A verbal question has one for each scenario, with its own key."""
    groups: dict[str, list[tuple[Paper, MarkedCell]]] = defaultdict(list)
    for entry in marks.scored:
        assert entry.paper is not None
        item = entry.paper.items[index]
        options = sorted((option.text, option.correct) for option in item.options.values())
        words = [block for block in item.stem if not isinstance(block, Picture)]
        scenario = "" if item.key else repr((words, options))
        groups[scenario].append((entry.paper, entry.answers[index]))
    found = []
    for group in sorted(groups.values(), key=len, reverse=True):
        answered = [(paper.items[index], answer) for paper, answer in group]
        item = answered[0][0]
        choices = _by_mistake(marks.exam, answered) if item.key else _by_text(answered)
        outcomes = Counter(answer.outcome for _, answer in group)
        rest = [AnswerCount(BLANK, outcomes["blank"]), AnswerCount(UNREAD, outcomes["unread"])]
        choices += [choice for choice in rest if choice.students]
        found.append(Wording(group[0][0].variant, item, len(group), choices))
    return found


def _by_text(answered: list[tuple[Item, MarkedCell]]) -> list[AnswerCount]:
    chosen = Counter(
        item.options[letter].text
        for item, answer in answered
        if answer.outcome != "unread"
        for letter in answer.text
    )
    options = sorted(answered[0][0].options.values(), key=lambda option: option.text)
    choices = [AnswerCount(option.text, chosen[option.text], option.correct) for option in options]
    if spoilt := sum(a.outcome in ("right", "wrong") and not a.text for _, a in answered):
        choices.append(AnswerCount("Marked with no option recorded", spoilt))
    return choices


def _by_mistake(exam: Exam, answered: list[tuple[Item, MarkedCell]]) -> list[AnswerCount]:
    """The numbers differ, so a wrong option or a typed number is known by its mistake."""
    answers = [answer for _, answer in answered]
    made = Counter(id for answer in answers for id in answer.mistakes)
    offered = Counter(
        id for item, _ in answered for id in {o.mistake for o in item.options.values()} if id
    )
    right = Counter(bool(answer.followed) for answer in answers if answer.outcome == "right")
    choices = [AnswerCount("The right answer", right[False], True)]
    if right[True]:
        choices.append(AnswerCount("Right on their own earlier answers", right[True], True))
    for id in sorted({*made, *offered}, key=lambda id: (-made[id], id)):
        some = offered[id] if 0 < offered[id] < len(answers) else None
        choices.append(AnswerCount(exam.mistakes[id].title, made[id], offered=some))
    unnamed = sum(answer.is_unnamed for answer in answers)
    return choices + [AnswerCount(UNNAMED, unnamed)] * bool(unnamed)
