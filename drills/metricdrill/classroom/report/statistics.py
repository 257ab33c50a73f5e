"""What the marks say about each question, and about the class."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from statistics import correlation, mean, median
from typing import NamedTuple

from metricbook.working.rounding import round_half_up

from ...bank.sections import section_of
from ..marking.marks import Marks, rounded
from . import advice, choices, suspects

FEWEST = 3  # students; the correlation of two is always 1 or −1


class QuestionFigures(NamedTuple):
    """A blank is a wrong answer. An unreadable cell is left out of its question's figures."""

    column: str
    section: str  # that teaches it
    withdrawn: str  # "voided" or "full credit", if it was
    right: int
    counted: int
    discrimination: float | None
    undefined: str  # why there is no discrimination
    wordings: list[choices.Wording]
    evidence: str = ""  # against its key, if there is any

    @property
    def difficulty(self) -> Fraction | None:
        """The share who were right, so that a high one is an easy question."""
        return Fraction(self.right, self.counted) if self.counted else None

    @property
    def shown_discrimination(self) -> str:
        return str(round_half_up(self.discrimination or 0, 2)).replace("-", "−")

    @property
    def is_suspect(self) -> bool:
        """Whether it still counts, though the answers speak against its key."""
        return bool(self.evidence) and not self.withdrawn

    @property
    def warning(self) -> str:
        """What to do about a suspect question."""
        return (
            f"{self.right} of {self.counted} were right, and {self.evidence}. Check the key and "
            f"the wording. If neither is at fault, teach this point again ({self.section}). "
            f"Otherwise, grade again with --void {self.column[1:]}."
        )

    @property
    def doubt(self) -> str:
        """Why the advice does not rest on it, if it does not."""
        return "suspect" if self.is_suspect else self.withdrawn


class Analysis(NamedTuple):
    """The advice rests on the `sound` columns: those neither suspect nor changed for everyone."""

    headline: str
    questions: list[QuestionFigures]
    sound: list[int]
    chapters: list[advice.ChapterFigures]
    mistakes: list[advice.Tally]
    doubtful: list[advice.Tally]  # the mistakes made in suspect questions

    @property
    def weakest(self) -> advice.ChapterFigures | None:
        """The chapter with the lowest share of its points, unless nobody lost any."""
        return next((chapter for chapter in self.chapters if chapter.share < 1), None)

    @property
    def close_behind(self) -> str:
        """The chapters that chance alone may have kept from being the weakest, as a sentence."""
        titles = [c.title for c in self.chapters[1:] if advice.as_weak(self.chapters[0], c)]
        return f" About as weak: {'; '.join(titles)}." if titles else ""

    @property
    def suspects(self) -> list[QuestionFigures]:
        return [question for question in self.questions if question.is_suspect]


def discrimination(right: Sequence[int], rest: Sequence[float]) -> tuple[float | None, str]:
    """The correlation of being right with the score on the other questions, or why it has none."""
    if len(right) < FEWEST:
        return None, f"fewer than {FEWEST} students"
    if len(set(right)) == 1:
        return None, "everyone was right" if right[0] else "nobody was right"
    if len(set(rest)) == 1:
        return None, "the other scores are all equal"
    return correlation(right, rest), ""


def analyse(marks: Marks) -> Analysis:
    scores = [entry.score for entry in marks.scored]
    questions = _questions(marks, scores)
    suspect = [index for index, question in enumerate(questions) if question.is_suspect]
    sound = [index for index, question in enumerate(questions) if not question.doubt]
    return Analysis(
        _headline(marks, scores),
        questions,
        sound,
        advice.chapters(marks, sound),
        advice.mistakes(marks, sound),
        advice.mistakes(marks, suspect),
    )


def _headline(marks: Marks, scores: list[Fraction]) -> str:
    statuses = Counter(entry.status for entry in marks.entries)
    counts = f"{len(scores):,} marked"
    if statuses["provisional"]:
        counts += f" ({statuses['provisional']:,} provisional)"
    counts += "".join(f", {statuses[s]:,} {s}" for s in ("absent", "unmarked") if statuses[s])
    if not scores:
        return f"{counts}."
    return (
        f"{counts}. Out of {rounded(marks.out_of)}: mean {round_half_up(mean(scores), 1)}, median "
        f"{rounded(median(scores))}, lowest {rounded(min(scores))}, highest {rounded(max(scores))}."
    )


def _questions(marks: Marks, scores: list[Fraction]) -> list[QuestionFigures]:
    figures, columns = [], []
    for index, question in enumerate(marks.exam.by_column):
        attempts = [
            suspects.ColumnAnswer(entry.answers[index], float(score - (entry.points[index] or 0)))
            for entry, score in zip(marks.scored, scores, strict=True)
            if entry.answers[index].outcome != "unread"
        ]
        right = [int(attempt.answer.outcome == "right") for attempt in attempts]
        value, why_none = discrimination(right, [attempt.rest for attempt in attempts])
        columns.append((attempts, value))
        figures.append(
            QuestionFigures(
                column=marks.exam.columns[index],
                section=section_of(question.topic, question.skill).label,
                withdrawn=marks.withdrawn.get(index, ""),
                right=sum(right),
                counted=len(right),
                discrimination=value,
                undefined=why_none,
                wordings=choices.wordings(marks, index),
            )
        )
    evidence = suspects.evidence(columns)
    return [each._replace(evidence=why) for each, why in zip(figures, evidence, strict=True)]
