"""What a learner is preparing for: the skills, and how much of the exam each one is."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..bank import Skill, blueprint

Shares = Mapping[str, Mapping[str, float]]  # each skill's share of the exam, by topic


class Track(NamedTuple):
    """`shares` gives each skill's share of a mock's questions, by id. They add up to 1."""

    name: str
    shares: Mapping[str, float]
    typed: bool = False  # whether its calculations come without options

    def skills(self, bank: Iterable[Skill]) -> dict[str, Skill]:
        """Its own skills, by id, in the bank's order."""
        return {skill.id: skill for skill in bank if self.shares.get(skill.id)}

    def by_topic(self, bank: Iterable[Skill]) -> Shares:
        """The topic with the largest share comes first, and equals stay in the bank's order."""
        topics: dict[str, dict[str, float]] = {}
        for id, skill in self.skills(bank).items():
            topics.setdefault(skill.topic, {})[id] = self.shares[id]
        return dict(sorted(topics.items(), key=lambda item: -round(sum(item[1].values()), 9)))


def track_named(name: str | None) -> Track:
    """The track that the learner chose, or `all`."""
    name = blueprint.remembered(name)
    exam = blueprint.track(name)
    return Track(name, exam.shares(), exam.typed)
