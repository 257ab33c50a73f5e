"""What the marks say about each question, and about the class."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from statistics import correlation, mean, median
from typing import NamedTuple

from metricbook.messages import whole_percent
from metricbook.working.rounding import round_half_up

from ..mistakes import Mistake
from .manifest import Item, Skill
from .marks import Entry, Marks

FEWEST = 3  # students; the correlation of two is always 1 or −1


class QuestionFigures(NamedTuple):
    """A blank is a wrong answer. An unreadable cell is left out of its question's figures."""

    column: str
    skill: Skill
    right: int
    blank: int
    counted: int
    discrimination: float | None
    undefined: str  # why there is no discrimination
    commonest: list[tuple[str, int]]  # the mistakes made most often

    @property
    def difficulty(self) -> Fraction | None:
        """The share who were right, so that a high one is an easy question."""
        return Fraction(self.right, self.counted) if self.counted else None


class Tally(NamedTuple):
    """Students who made a mistake, of those who answered a question that could show it."""

    id: str
    mistake: Mistake
    made: int
    could: int
    sat: int
    columns: list[str]
    skills: list[str]

    @property
    def sentence(self) -> str:
        whole = f"{self.made} of the {self.sat} marked ({percent(self.made, self.sat)})"
        if self.could == self.sat:
            return whole
        return f"{whole}; {percent(self.made, self.could)} of the {self.could} who had the chance"

    @property
    def command(self) -> str:
        """Fresh questions of the kinds in which the mistake was made."""
        return " ".join(["metricdrill quiz -n 5", *(f"--skill {id}" for id in self.skills)])


class TopicFigures(NamedTuple):
    topic: str
    columns: list[str]
    right: int
    counted: int


class Analysis(NamedTuple):
    headline: str
    scores: list[int]
    questions: list[QuestionFigures]
    mistakes: list[Tally]  # the most students first
    topics: list[TopicFigures]  # the weakest first
    unnamed: int  # wrong answers that match no known mistake


def follow_up(topic: str) -> str:
    return f"metricdrill quiz --topic {topic}"


def percent(part: int, whole: int) -> str:
    return whole_percent(Fraction(part, whole)) if whole else "undefined"


def discrimination(right: Sequence[int], rest: Sequence[int]) -> tuple[float | None, str]:
    """The correlation of being right with the score on the other questions, or why it has none."""
    if len(right) < FEWEST:
        return None, f"fewer than {FEWEST} students"
    if len(set(right)) == 1:
        return None, "everyone was right" if right[0] else "nobody was right"
    if len(set(rest)) == 1:
        return None, "the other scores are all equal"
    return correlation(right, rest), ""


def analyse(marks: Marks) -> Analysis:
    scored = marks.scored
    questions = [_question(marks, scored, index) for index in range(len(marks.exam.skills))]
    answers = [answer for entry in scored for answer in entry.answers]
    return Analysis(
        _headline(marks),
        [entry.score for entry in scored],
        questions,
        _mistakes(marks, scored),
        _topics(questions),
        sum(answer.outcome == "wrong" and not answer.mistakes for answer in answers),
    )


def _headline(marks: Marks) -> str:
    statuses = Counter(entry.status for entry in marks.entries)
    scores = [entry.score for entry in marks.scored]
    counts = f"{len(scores):,} marked"
    if statuses["provisional"]:
        counts += f" ({statuses['provisional']:,} provisional)"
    counts += "".join(f", {statuses[s]:,} {s}" for s in ("absent", "unmarked") if statuses[s])
    if not scores:
        return f"{counts}."
    average = round_half_up(mean(map(Fraction, scores)), 1)
    return (
        f"{counts}. Out of {len(marks.exam.skills)}: mean {average}, median {median(scores):g}, "
        f"lowest {min(scores)}, highest {max(scores)}."
    )


def _question(marks: Marks, scored: list[Entry], index: int) -> QuestionFigures:
    read = [(e.answers[index], e.score) for e in scored if e.answers[index].outcome != "unread"]
    right = [int(answer.outcome == "right") for answer, _ in read]
    rest = [score - point for (_, score), point in zip(read, right, strict=True)]
    made = Counter(mistake for answer, _ in read for mistake in answer.mistakes)
    return QuestionFigures(
        marks.exam.columns[index],
        marks.exam.skills[index],
        sum(right),
        sum(answer.outcome == "blank" for answer, _ in read),
        len(read),
        *discrimination(right, rest),
        sorted((m, n) for m, n in made.items() if n == max(made.values())),
    )


def _mistakes(marks: Marks, scored: list[Entry]) -> list[Tally]:
    made: Counter[str] = Counter()
    could: Counter[str] = Counter()
    where: dict[str, set[int]] = defaultdict(set)
    for entry in scored:
        assert entry.paper is not None
        theirs: set[str] = set()
        possible: set[str] = set()
        for index, (item, answer) in enumerate(zip(entry.paper.items, entry.answers, strict=True)):
            theirs.update(answer.mistakes)
            if answer.text and answer.outcome != "unread":
                possible |= _detectable(item)
            for id in answer.mistakes:
                where[id].add(index)
        made.update(theirs)
        could.update(possible | theirs)
    exam = marks.exam
    names = [f"{q} ({skill.id})" for q, skill in zip(exam.columns, exam.skills, strict=True)]
    tallies = []
    for id in made:
        columns = [names[index] for index in sorted(where[id])]
        skills = sorted({exam.skills[index].id for index in where[id]})
        tallies.append(
            Tally(id, exam.mistakes[id], made[id], could[id], len(scored), columns, skills)
        )
    return sorted(tallies, key=lambda tally: (-tally.made, tally.could, tally.id))


def _detectable(item: Item) -> set[str]:
    """The mistakes on offer, or for a typed answer, the first to give each number."""
    if item.options:
        return {option.mistake for option in item.options.values() if option.mistake}
    first = {round(slip.exact[0], 9): slip.mistake for slip in reversed(item.slips)}
    return set(first.values())


def _topics(questions: list[QuestionFigures]) -> list[TopicFigures]:
    groups = defaultdict(list)
    for question in questions:
        if question.counted:
            groups[question.skill.topic].append(question)
    topics = [
        TopicFigures(
            topic,
            [question.column for question in group],
            sum(question.right for question in group),
            sum(question.counted for question in group),
        )
        for topic, group in groups.items()
    ]
    return sorted(topics, key=lambda figures: figures.right / figures.counted)
