"""A numeric skill: a function from dice to a problem, and how that becomes a question."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct

from metricbook.working import Working
from metricbook.working.arithmetic import is_finite

from ..questions.mistake import Slip
from ..questions.question import Block, Form, Kind, NumericQuestion, Option
from ..questions.scales import SHARE, Scale
from .base import Skill
from .dice import Dice
from .distractors import distractors, draw_key_place, gap, in_last_places

PATIENCE = 15  # problems tried for the key's drawn place, and twice as many again for any place
MOST_DRAWS = 500


class Problem(NamedTuple):
    """One set of numbers. The stem ends with the question; the likeliest slips come first.

    Numbers on which a slip gives the key are drawn again. One of `extra_slips` is left out.
    """

    stem: Sequence[Block]
    key: Working
    slips: Sequence[Slip]
    extra_slips: Sequence[Slip] = ()


MakeProblem = Callable[[Dice], Problem | None]
Figures = dict[str, int]  # a few named whole numbers
N = TypeVar("N")


class StoryProblem(Struct, Generic[N], frozen=True):
    """A problem whose numbers, story and solution are apart, so that each can be exchanged."""

    draw: Callable[[Dice], N]
    story: Callable[[Dice, N], list[Block]]
    solve: Callable[[Dice, N], Problem | None]  # its stem is only the closing question

    def __call__(self, dice: Dice) -> Problem | None:
        numbers = self.draw(dice)
        problem = self.solve(dice, numbers)
        return problem and problem._replace(stem=[*self.story(dice, numbers), *problem.stem])


def with_story(
    draw: Callable[[Dice], N], story: Callable[[Dice, N], list[Block]]
) -> Callable[[Callable[[Dice, N], Problem | None]], StoryProblem[N]]:
    """Give the function below its numbers from `draw`, and put their story before its question."""
    return lambda solve: StoryProblem(draw, story, solve)


class SettingProblem(Struct, Generic[N], frozen=True):
    """A problem whose numbers are drawn with their story, which an instructor may still replace."""

    setting: Callable[[Dice], tuple[list[Block], N]]
    solve: Callable[[Dice, N], Problem | None]  # its stem is only the closing question

    def draw(self, dice: Dice) -> N:
        return self.setting(dice)[1]

    def __call__(self, dice: Dice) -> Problem | None:
        story, numbers = self.setting(dice)
        problem = self.solve(dice, numbers)
        return problem and problem._replace(stem=[*story, *problem.stem])


def with_setting(
    setting: Callable[[Dice], tuple[list[Block], N]],
) -> Callable[[Callable[[Dice, N], Problem | None]], SettingProblem[N]]:
    """As `with_story`, where the setting decides the numbers, so one function gives both."""
    return lambda solve: SettingProblem(setting, solve)


class Calculation(Skill, frozen=True, kw_only=True):
    """A skill that is asked with fresh numbers each time."""

    make: MakeProblem
    scale: Scale
    form: Form = "plain"
    has_options: bool = True  # whether it can be asked with any
    has_few_numbers: bool = False  # too few to keep half of them for exams
    numeric: ClassVar[bool] = True

    @property
    def kinds(self) -> set[Kind]:
        return {"choice", "number"} if self.has_options else {"number"}

    def ask(self, id: str, dice: Dice, typed: bool) -> NumericQuestion:
        place, tried = draw_key_place(dice), 0
        for _ in range(MOST_DRAWS):
            problem = self.make(dice)
            typed = typed or tried == 3 * PATIENCE
            if problem is None or (sized := clear_slips(problem, self.scale, typed)) is None:
                continue
            if typed:
                return self._question(id, problem._replace(slips=[s for _, s in sized]), dice, [])
            key, tried = in_last_places(problem.key, self.scale), tried + 1
            if tried > PATIENCE:
                place = draw_key_place(dice)
            if wrong := distractors(dice, key, sized, self.scale, place):
                # An option's number, if typed, must be diagnosed as that option.
                shown = {in_last_places(slip.working, self.scale): slip for slip in wrong}
                slips = [slip for n, slip in sized if shown.get(n, slip) is slip]
                return self._question(id, problem._replace(slips=slips), dice, wrong)
        raise RuntimeError(f"In the skill {self.id!r}, some slip always comes out as the key.")

    def _question(
        self, id: str, problem: Problem, dice: Dice, wrong: list[Slip]
    ) -> NumericQuestion:
        stem, key, slips, _ = problem
        reason, text = key.sentence or self.hint, self.scale.text
        options = [Option(text(w), False, mistake.feedback, mistake, w) for mistake, w in wrong]
        if options:
            options = dice.shuffled([Option(text(key), True, reason, None, key), *options])
        else:
            stem = [*stem[:-1], f"{stem[-1]} {self.scale.instruction}"]
        return NumericQuestion(
            id=id,
            skill=self.id,
            topic=self.topic,
            stem=tuple(stem),
            hint=self.hint,
            options=tuple(options),
            working=key,
            scale=self.scale,
            slips=tuple(slips),
        )


def solved(skill: Calculation, dice: Dice, numbers: object) -> Problem:
    """What a skill `with_story` asks of these numbers, without its story. It must accept them."""
    assert isinstance(skill.make, StoryProblem)
    problem = skill.make.solve(dice, numbers)
    assert problem
    return problem


def clear_slips(problem: Problem, scale: Scale, typed: bool) -> list[tuple[int, Slip]] | None:
    """Its slips, each with its size in last places. None if the numbers must be drawn again."""

    def sized(slips: Sequence[Slip]) -> list[tuple[int, Slip]]:
        return [(in_last_places(s.working, scale), s) for s in slips if is_finite(s.working.value)]

    if not is_finite(problem.key.value):
        return None
    key, likely = in_last_places(problem.key, scale), sized(problem.slips)
    # No wrong method may give the key: within the tolerance if typed, else once rounded.
    clearance = gap(scale) if typed else gap(scale) // 4
    if any(abs(size - key) <= clearance for size, _ in likely):
        return None
    return likely + [
        (n, slip) for n, slip in sized(problem.extra_slips) if abs(n - key) > clearance
    ]


def hint_of(make: Callable[[Dice], object]) -> str:
    """A skill's hint is the docstring of the function that works it out."""
    function = make.solve if isinstance(make, StoryProblem | SettingProblem) else make
    return " ".join((function.__doc__ or "").split())


def calculation(
    id: str, topic: str, *, scale: Scale = SHARE, form: Form = "plain"
) -> Callable[[MakeProblem], Calculation]:
    """Make a skill of the function below, whose docstring is the hint that a learner sees.

    The function may return None to draw again.
    """
    return lambda make: Calculation(
        id=id, topic=topic, hint=hint_of(make), form=form, make=make, scale=scale
    )
