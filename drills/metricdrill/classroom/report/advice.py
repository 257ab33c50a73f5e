"""What to reteach, and to whom: the class's chapters and mistakes, with names."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from metricbook import InputError
from metricbook.messages import how_many

from ... import bank
from ...bank.sections import section_of
from ...questions.mistake import Mistake
from ...questions.question import NumericQuestion, SingleQuestion
from ...questions.summary import whole_percent
from ...selection import draw
from ..marking.marks import Entry, Marks

LONGEST_QUIZ, SHORTEST_QUIZ = 5, 3
RETEACH_BELOW = Fraction(3, 5)  # of a chapter's points


class Tally(NamedTuple):
    """Students who made a mistake, of those who answered a question that could show it."""

    mistake: Mistake
    who: list[Entry]
    could: int  # how many students had the chance
    sat: int  # how many were marked
    columns: list[str]
    skills: tuple[str, ...]
    sections: list[str]  # that teach them

    @property
    def made(self) -> int:
        return len(self.who)

    @property
    def sentence(self) -> str:
        whole = f"{self.made} of the {self.sat} marked ({percent(self.made, self.sat)})"
        if self.could == self.sat:
            return whole
        return f"{whole}; {percent(self.made, self.could)} of the {self.could} who had the chance"

    @property
    def command(self) -> str:
        return _quiz(self.skills, self.mistake.topic)


class ChapterFigures(NamedTuple):
    """A blank and a wrong answer of any kind count alike. An unreadable cell is left out."""

    topic: str
    title: str
    columns: list[str]
    share: Fraction  # of the points
    answers: Counter[str]  # "right", "named", "unnamed", "wrong" (if written) or "blank"
    behind: list[Entry]  # with half its points or fewer, the lowest first

    @property
    def verdict(self) -> str:
        """The advice, if this is the weakest chapter. One question may only have been hard."""
        stop = "" if self.title.endswith("?") else "."
        if self.share >= RETEACH_BELOW:
            return f"No chapter needs reteaching. The weakest is {self.title}{stop}"
        if len(self.columns) == 1:
            return f"The weakest is {self.title}{stop} It had only one question."
        return f"Reteach {self.title}{stop}"

    @property
    def sentence(self) -> str:
        words = {
            "right": "right",
            "named": "with a known mistake",
            "unnamed": "wrong in some other way",
            "wrong": "short of full marks",
            "blank": "blank",
        }
        counts = [f"{self.answers[kind]:,} {words[kind]}" for kind in words if self.answers[kind]]
        return (
            f"The class earned {whole_percent(self.share)} of the points in "
            f"{', '.join(self.columns)}. Of {how_many(self.answers.total(), 'answer')}: "
            f"{', '.join(counts)}."
        )


def percent(part: int, whole: int) -> str:
    return whole_percent(Fraction(part, whole)) if whole else "undefined"


def follow_up(topic: str) -> str:
    return f"metricdrill quiz --topic {topic}"


@cache
def _quiz(skills: tuple[str, ...], topic: str) -> str:
    """A quiz on these skills that is as long as it says. Failing that, one on the topic."""
    with suppress(InputError):  # the instructor's own skill, which no student has
        # A terminal shows no pictures.
        ids = sorted({source.id for source in map(bank.skill, skills) if source.form != "picture"})
        if ids and (n := len(draw(LONGEST_QUIZ, seed=0, skills=ids))) >= SHORTEST_QUIZ:
            return " ".join([f"metricdrill quiz -n {n}", *(f"--skill {id}" for id in ids)])
    return f"metricdrill quiz -n {LONGEST_QUIZ} --topic {topic}"


def by_topic(marks: Marks, indices: Sequence[int] | None = None) -> dict[str, list[int]]:
    """These columns, or all that count towards the score, by their topic."""
    counting = [index for index, worth in enumerate(marks.worth) if worth]
    groups = defaultdict(list)
    for index in counting if indices is None else indices:
        groups[marks.exam.by_column[index].topic].append(index)
    return dict(sorted(groups.items(), key=lambda group: marks.exam.chapters[group[0]]))


def result(marks: Marks, entry: Entry, indices: Sequence[int]) -> tuple[Fraction, Fraction]:
    """What one student earned, and could have, in those of these columns that could be read."""
    read = {i: points for i in indices if (points := entry.points[i]) is not None}
    return sum(read.values(), Fraction()), sum((marks.worth[i] for i in read), Fraction())


def chapters(marks: Marks, indices: Sequence[int]) -> list[ChapterFigures]:
    """The weakest first. Of two that are level, the one that rests on more questions."""
    found = []
    for topic, group in by_topic(marks, indices).items():
        results = [(entry, *result(marks, entry, group)) for entry in marks.scored]
        shares = [(entry, earned / possible) for entry, earned, possible in results if possible]
        if not shares:
            continue
        _, earned, possible = zip(*results, strict=True)
        share = Fraction(sum(earned), sum(possible))
        answers = Counter(
            "named" if answer.mistakes else "unnamed" if answer.is_unnamed else answer.outcome
            for entry in marks.scored
            for index in group
            if (answer := entry.answers[index]).outcome != "unread"
        )
        behind = [e for e, own in sorted(shares, key=lambda pair: pair[1]) if 2 * own <= 1]
        columns = [marks.exam.columns[index] for index in group]
        title = marks.exam.chapters[topic]
        found.append(ChapterFigures(topic, title, columns, share, answers, behind))
    return sorted(found, key=lambda figures: (figures.share, -len(figures.columns)))


def as_weak(weakest: ChapterFigures, other: ChapterFigures) -> bool:
    """Whether another chapter is weak too, and within one standard error of the weakest."""
    variance = sum(c.share * (1 - c.share) / c.answers.total() for c in (weakest, other))
    return other.share < RETEACH_BELOW and (other.share - weakest.share) ** 2 <= variance


def mistakes(marks: Marks, indices: Sequence[int]) -> list[Tally]:
    """Those made in these columns, with the most students first."""
    exam, scored = marks.exam, marks.scored
    who: dict[Mistake, list[Entry]] = defaultdict(list)
    where: dict[Mistake, set[int]] = defaultdict(set)
    could: Counter[Mistake] = Counter()
    for entry in scored:
        answers = {index: entry.answers[index] for index in indices}
        for index, answer in answers.items():
            for mistake in answer.mistakes:
                where[mistake].add(index)
        made = {mistake for answer in answers.values() for mistake in answer.mistakes}
        for mistake in made:
            who[mistake].append(entry)
        answered = [a.question for a in answers.values() if a.text and a.outcome != "unread"]
        could.update(made.union(*map(_detectable, answered)))
    tallies = []
    for mistake, entries in who.items():
        columns = [exam.columns[index] for index in sorted(where[mistake])]
        asked = [exam.by_column[index] for index in where[mistake]]
        skills = tuple(sorted({question.skill for question in asked}))
        sections = sorted({section_of(q.topic, q.skill).label for q in asked})
        tallies.append(
            Tally(mistake, entries, could[mistake], len(scored), columns, skills, sections)
        )
    return sorted(tallies, key=lambda tally: (-tally.made, tally.could, tally.mistake.id))


def _detectable(question: SingleQuestion) -> set[Mistake]:
    """The mistakes on offer, or for a typed answer, the first to give each number."""
    if isinstance(question, NumericQuestion) and not question.options:
        numbers = reversed(question.numbers)
        return {*{round(n.value, 9): n.slip.mistake for n in numbers if n.slip}.values()}
    return {option.mistake for option in question.options if option.mistake}
