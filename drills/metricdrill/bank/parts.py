"""A skill in parts: one scene, and several numbers to type. Later ones follow from earlier."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import ClassVar, NamedTuple

from metricbook.working import Working

from ..questions.mistake import Slip
from ..questions.question import Block, Form, Kind, NumericQuestion, PartsQuestion
from ..questions.scales import SHARE, Scale
from .base import Skill
from .calculation import MOST_DRAWS, Calculation, Problem, clear_slips, hint_of, solved
from .dice import Dice


class Part(NamedTuple):
    """`ask` must make sense with the scene alone. Its slips are as in a `Problem`."""

    ask: str
    key: Working
    slips: Sequence[Slip]
    extra_slips: Sequence[Slip] = ()
    scale: Scale = SHARE

    @classmethod
    def of(cls, skill: Calculation, dice: Dice, numbers: object) -> "Part":
        """What a skill `with_story` asks of these numbers."""
        (ask,), key, slips, extra_slips = solved(skill, dice, numbers)
        return cls(str(ask), key, slips, extra_slips, skill.scale)


class Scene(NamedTuple):
    stem: Sequence[Block]
    parts: Sequence[Part]


class CalculationInParts(Skill, frozen=True, kw_only=True):
    """A skill whose questions have parts. Each is typed: options would hint at the others."""

    make: Callable[[Dice], Scene | None]
    form: Form = "parts"
    numeric: ClassVar[bool] = True

    @property
    def kinds(self) -> set[Kind]:
        return {"parts"}

    def ask(self, id: str, dice: Dice, typed: bool) -> PartsQuestion:
        for _ in range(MOST_DRAWS):
            scene = self.make(dice)
            if scene and (parts := self._parts(id, scene.parts)):
                stem = tuple(scene.stem)
                return PartsQuestion(
                    id=id, skill=self.id, topic=self.topic, stem=stem, hint=self.hint, parts=parts
                )
        raise RuntimeError(f"In the skill {self.id!r}, some slip always comes out as the key.")

    def _parts(self, id: str, parts: Sequence[Part]) -> tuple[NumericQuestion, ...]:
        """None of them, if a slip or an answer copied from another part would be marked right."""
        if any(abs(a.key - b.key) <= 2 * b.scale.unit for a, b in combinations(parts, 2)):
            return ()
        asked = []
        for number, (ask, key, slips, extra_slips, scale) in enumerate(parts):
            sized = clear_slips(Problem((), key, slips, extra_slips), scale, typed=True)
            if sized is None:
                return ()
            part = NumericQuestion(
                id=id,
                skill=self.id,
                topic=self.topic,
                stem=(f"{ask} {scale.instruction}",),
                hint=self.hint,
                working=key,
                scale=scale,
                slips=tuple(slip for _, slip in sized),
                earlier=tuple(before.key for before in parts[:number]),
            )
            asked.append(part)
        return tuple(asked)


def in_parts(id: str, topic: str) -> Callable[[Callable[[Dice], Scene | None]], CalculationInParts]:
    """As `calculation`, for a function that returns a scene."""
    return lambda make: CalculationInParts(id=id, topic=topic, hint=hint_of(make), make=make)
