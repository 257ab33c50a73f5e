"""A make-up exam: the outline of an earlier one, and what it must not repeat."""

import re
from collections.abc import Sequence
from math import isclose
from pathlib import Path
from typing import NamedTuple

from metricbook import InputError

from ... import bank
from ...bank.dice import FORM_SEEDS, Dice
from ...bank.verbal import VerbalSkill
from ...questions.question import Question
from ...selection.repeats import fingerprint
from ..exam import manifest
from ..exam.model import Exam
from .versions import ON_PAPER, Position, unasked_stems


class Earlier(NamedTuple):
    """The exams that came before: the first, which gives the outline, and all that they asked."""

    folder: Path
    exam: Exam
    asked: frozenset[str]  # the questions' fingerprints
    codes: frozenset[str]  # of the variants

    @classmethod
    def read(cls, folders: Sequence[Path]) -> "Earlier":
        exams = [manifest.load(folder) for folder in folders]
        papers = [paper for exam in exams for paper in exam.papers]
        asked = frozenset(fingerprint(q) for paper in papers for q in paper.questions)
        return cls(folders[0], exams[0], asked, frozenset(paper.variant for paper in papers))

    def check_same_size(self, asked: Sequence[Position]) -> None:
        """The first exam's own options may be given again, but not those of another exam."""
        first = self.exam.papers[0].questions
        count, points = len(first), sum(question.points for question in first)
        if len(asked) != count or not isclose(sum(p.points for p in asked), points):
            raise InputError(
                f"--unlike takes its design from {self.folder}, and the other options ask for "
                "another number of questions or points. Leave them out."
            )

    def outline(self, seed: int) -> tuple[list[Position], list[str]]:
        """Its positions, with a note on each verbal skill that had to give way to another."""
        positions, notes = [*map(self._position, self.exam.papers[0].questions)], []
        for index, position in enumerate(positions):
            if self._has_no_stem_left(position, positions[:index]):
                used = [other.skill for other in positions]
                skills = Dice(seed).shuffled(bank.skills(position.skill.topic))
                skills = [skill for skill in skills if ON_PAPER.allow_skill(skill, named=True)]
                verbal = (s for s in skills if isinstance(s, VerbalSkill) and s not in used)
                others = (position._replace(skill=skill) for skill in verbal)
                if other := next((p for p in others if not self._has_no_stem_left(p, [])), None):
                    positions[index] = other
                    notes.append(
                        f"Question {index + 1} is {other.skill.id}, on the same topic, because "
                        f"{position.skill.id} has no stem left that was not asked before."
                    )
        return positions, notes

    def _position(self, question: Question) -> Position:
        try:
            skill = bank.skill(question.skill)
        except InputError:
            raise InputError(
                f"{self.folder} asks the skill {question.skill[:80]!r}, which is not in the "
                "bank. If it is one of your own, add --bank DIR."
            ) from None
        ON_PAPER.require(skill)
        seed = re.search(r"([0-9]{1,18})t?$", question.id)  # which decides its form
        form = int(seed[1]) % FORM_SEEDS if seed else None
        return Position(skill, question.kind, question.points, form)

    def _has_no_stem_left(self, position: Position, before: Sequence[Position]) -> bool:
        skill = position.skill
        if not isinstance(skill, VerbalSkill):
            return False
        left = unasked_stems(skill, position.kind, self.asked)
        return len(left) <= sum(other.skill is skill for other in before)
