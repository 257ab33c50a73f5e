"""A make-up exam: the design of an earlier one, and what it must not repeat."""

import re
from collections.abc import Hashable, Sequence
from math import isclose
from pathlib import Path
from typing import NamedTuple

from metricbook import InputError
from metricbook.working import Table

from .. import bank
from ..bank.dice import FORMS, Dice
from ..bank.verbal import VerbalSkill
from . import manifest
from .versions import Position, fingerprints


class Earlier(NamedTuple):
    """The exams that came before: the first, which gives the design, and all that they asked."""

    folder: Path
    exam: manifest.Exam
    asked: frozenset[Hashable]
    codes: frozenset[str]

    @classmethod
    def read(cls, folders: Sequence[Path]) -> "Earlier":
        exams = [manifest.load(folder) for folder in folders]
        papers = [paper for exam in exams for paper in exam.papers]
        asked = frozenset(mark for paper in papers for item in paper.items for mark in _marks(item))
        return cls(folders[0], exams[0], asked, frozenset(paper.variant for paper in papers))

    def check_same_design(self, asked: Sequence[Position]) -> None:
        """The first exam's own options may be given again, but not those of another exam."""
        count = sum(item.part <= 1 for item in self.exam.papers[0].items)
        points = sum(skill.points for skill in self.exam.skills)
        if len(asked) != count or not isclose(sum(p.points for p in asked), points):
            raise InputError(
                f"--unlike takes its design from {self.folder}, and the other options ask for "
                "another number of questions or points. Leave them out."
            )

    def design(self, seed: int) -> tuple[list[Position], list[str]]:
        """Its positions, with a note on each verbal skill that had to give way to another."""
        positions: list[Position] = []
        notes = []
        for skill, item in zip(self.exam.skills, self.exam.papers[0].items, strict=True):
            if item.part > 1:  # the parts of one question share its points equally
                points = round(skill.points * item.part, 2)
                positions[-1] = positions[-1]._replace(points=points)
                continue
            try:
                source = bank.skill(skill.id)
            except InputError:
                raise InputError(
                    f"{self.folder} asks the skill {skill.id[:80]!r}, which is not in the bank. "
                    "If it is one of your own, add --bank DIR."
                ) from None
            found = re.search(r"([0-9]{1,18})t?$", item.id)
            form = int(found[1]) % FORMS if found else None
            positions.append(
                Position(source, "parts" if item.part else skill.kind, skill.points, form)
            )
        for index, position in enumerate(positions):
            if self._is_spent(position, positions[:index]):
                used = [other.source for other in positions]
                sources = Dice(seed).shuffled(bank.skills(position.source.topic))
                others = (position._replace(source=s) for s in sources if not s.numeric)
                fresh = (p for p in others if p.source not in used and not self._is_spent(p, []))
                if other := next(fresh, None):
                    positions[index] = other
                    notes.append(
                        f"Question {index + 1} is {other.source.id}, on the same topic, because "
                        f"{position.source.id} has no stem left that was not asked before."
                    )
        return positions, notes

    def _is_spent(self, position: Position, before: Sequence[Position]) -> bool:
        source = position.source
        if not isinstance(source, VerbalSkill):
            return False
        left = set(source.stems(position.kind)) - self.asked
        return len(left) <= sum(other.source is source for other in before)


def _marks(item: manifest.Item) -> tuple[Hashable, Hashable]:
    stem = [
        Table(b.header, b.rows) if isinstance(b, manifest.StoredTable) else b for b in item.stem
    ]
    return fingerprints(stem, float(item.key.exact[0]) if item.key else None)
