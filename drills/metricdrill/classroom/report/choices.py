"""What the class answered to one question, counted by meaning: letters differ on every paper."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ...questions.picture import Picture
from ...questions.question import NumericQuestion, SingleQuestion
from ..marking.answers import MarkedCell
from ..marking.marks import Entry, Marks, rounded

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


def faults(answer: MarkedCell) -> list[str]:
    """Why it lost points: the titles of its mistakes, or else what kind of answer it is."""
    if answer.outcome == "right":
        return []
    wrong = UNNAMED if answer.points is None else PARTLY
    other = {"blank": BLANK, "unread": UNREAD, "wrong": wrong}[answer.outcome]
    return [mistake.title for mistake in answer.mistakes] or [other]


def wordings(marks: Marks, index: int) -> list[Wording]:
    """A calculation has one. A verbal question has one for each scenario, with its own key."""
    groups: dict[str, list[Entry]] = defaultdict(list)
    for entry in marks.scored:
        question = entry.answers[index].question
        options = sorted((option.text, option.correct) for option in question.options)
        words = [block for block in question.stem if not isinstance(block, Picture)]
        scenario = "" if isinstance(question, NumericQuestion) else repr((words, options))
        groups[scenario].append(entry)
    found = []
    for group in sorted(groups.values(), key=len, reverse=True):
        answers = [entry.answers[index] for entry in group]
        question = answers[0].question
        if isinstance(question, NumericQuestion):
            choices = _by_mistake(answers)
        else:
            choices = _by_points(answers) if question.kind == "written" else _by_text(answers)
        outcomes = Counter(answer.outcome for answer in answers)
        rest = [AnswerCount(BLANK, outcomes["blank"]), AnswerCount(UNREAD, outcomes["unread"])]
        choices += [choice for choice in rest if choice.students]
        found.append(Wording(group[0].variant, question, len(group), choices))
    return found


def _by_points(answers: list[MarkedCell]) -> list[AnswerCount]:
    given = Counter(answer.points for answer in answers if answer.points is not None)
    return [
        AnswerCount(f"{rounded(points)} out of {answers[0].question.points:g}", given[points])
        for points in sorted(given, reverse=True)
    ]


def _by_text(answers: list[MarkedCell]) -> list[AnswerCount]:
    marked = [answer for answer in answers if answer.outcome in ("right", "wrong")]
    chosen = Counter(a.question.lettered[letter].text for a in marked for letter in a.text)
    options = sorted(answers[0].question.options, key=lambda option: option.text)
    choices = [AnswerCount(option.text, chosen[option.text], option.correct) for option in options]
    if spoilt := sum(not answer.text for answer in marked):
        choices.append(AnswerCount("Marked with no option recorded", spoilt))
    return choices


def _by_mistake(answers: list[MarkedCell]) -> list[AnswerCount]:
    """The numbers differ, so a wrong option or a typed number is known by its mistake."""
    made = Counter(mistake for answer in answers for mistake in answer.mistakes)
    offered = Counter(m for a in answers for m in {o.mistake for o in a.question.options} if m)
    right = Counter(answer.follows_through for answer in answers if answer.outcome == "right")
    choices = [AnswerCount("The right answer", right[False], True)]
    if right[True]:
        choices.append(AnswerCount("Right on their own earlier answers", right[True], True))
    for mistake in sorted({*made, *offered}, key=lambda m: (-made[m], m.id)):
        some = offered[mistake] if 0 < offered[mistake] < len(answers) else None
        choices.append(AnswerCount(mistake.title, made[mistake], offered=some))
    unnamed = sum(answer.is_unnamed for answer in answers)
    return choices + ([AnswerCount(UNNAMED, unnamed)] if unnamed else [])
