"""An instructor's calculation with steps of its own, which are parsed and never run as code."""

import math
from collections.abc import Callable
from decimal import Decimal
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from metricbook import InputError
from metricbook.working import Working, given, step
from metrictools.documents import Schema

from ...questions.arithmetic import read_arithmetic
from ...questions.mistake import Mistake, Slip
from ...questions.question import LETTERS, NumericQuestion
from ...questions.scales import APART, Scale
from ...questions.steps.derive import MOST
from ..calculation import MOST_DRAWS, Calculation, Problem
from ..catalogue import mistake
from ..dice import Dice
from ..files import Faults, Text, checked_id, made_id
from ..loader import Filler, read_hint
from .stories import LONGEST_STORY, TRIALS

LARGEST, MOST_PLACES, MOST_RANGES = 10**9, 6, 20
FEW = 20  # sets of numbers
SAMPLE = 60  # draws that show whether a formula has a value, and how large its answers are


class _WrongFormula(Schema):
    formula: Text
    why: Text = ""
    mistake: Text = ""


class _Formula(Schema):
    id: str = ""
    story: Text = ""
    ranges: dict[str, Decimal | list[Decimal]] = {}
    steps: dict[str, Text] = {}
    wrong: Text | list[Text | _WrongFormula] = []
    hint: Text = ""
    why: Text = ""
    places: Annotated[int, Meta(ge=0, le=MOST_PLACES)] | None = None


class _Range(NamedTuple):
    low: Decimal
    step: Decimal
    size: int

    def draw(self, dice: Dice) -> Decimal:
        return self.low + self.step * dice.between(0, self.size - 1)


Names = dict[str, Working]


class FormulaCalculation(Calculation, frozen=True, kw_only=True):
    """Every wrong formula is an option, and with none the answer is typed."""

    place: str
    # As `make`, with a sentence to end the story. Joined on later, it would undo the maths.
    make_with_ending: Callable[[Dice, str], Problem | None]

    def ask(self, id: str, dice: Dice, typed: bool) -> NumericQuestion:
        typed = typed or not self.has_options
        for _ in range(MOST_DRAWS):
            if problem := self.make_with_ending(dice, self.scale.instruction if typed else ""):
                question = self._question(id, problem, dice, [] if typed else [*problem.slips])
                options = tuple(
                    o._replace(feedback=problem.key.sentence) if o.correct else o
                    for o in question.options
                )
                return replace(question, stem=(*problem.stem,), options=options, own_names=True)
        raise InputError(
            f"{self.place}: Its ranges give no question. On their numbers a formula has no value, "
            "or two of its answers are too close to tell apart. Move the ranges, or raise places."
        )


def read_formula(keys: dict[str, Any], topic: str, faults: Faults, place: str) -> Calculation:
    """One [[calculation]] with `steps`. All of its faults are raised together."""
    own = faults.checked(keys, _Formula)
    for key in "story", "ranges", "steps":
        if keys.get(key, {}) == {}:
            advice = " Give it, or a built-in skill." if key == "steps" else ""
            faults.add(f"{key} is missing.{advice}")
    id = own.id or made_id(own.story, *own.steps.values())
    with faults.noting():
        checked_id(id)
    wrong = [own.wrong] if isinstance(own.wrong, str) else own.wrong
    slips = [_WrongFormula(each) if isinstance(each, str) else each for each in wrong]
    for what, count, most in [
        ("characters in its story", len(own.story), LONGEST_STORY),
        ("ranges", len(own.ranges), MOST_RANGES),
        ("steps", len(own.steps), MOST),
        ("wrong formulas", len(slips), len(LETTERS) - 1),
    ]:
        if count > most:
            faults.add(f"It has {count:,} {what}, and the limit is {most:,}.")
            faults.stop_at_any()
    ranges = {name: _range(name, bounds, faults) for name, bounds in own.ranges.items()}
    hint, why = read_hint(own.hint, faults, 3), str(Filler({}, faults, 3).line(own.why))
    mistakes = [_mistake(id, topic, slip, faults) for slip in slips]
    if not (ranges and own.steps):
        faults.stop_at_any()
    filler = Filler(dict.fromkeys(ranges, "1"), faults, 3)
    filler.paragraphs(own.story)
    answers = _sample_answers(own.steps, slips, ranges, filler.unused, faults)
    faults.stop_at_any()
    scale = _scale(answers, own.places)

    def make(dice: Dice, ending: str = "") -> Problem | None:
        numbers = {name: each.draw(dice) for name, each in ranges.items()}
        names = _given(numbers)
        try:
            for name, formula in own.steps.items():
                names[name] = key = step(name, read_arithmetic(formula, names))
            others = [_wrong_working(slip.formula, names) for slip in slips]
        except InputError:  # such as a division by zero, on these numbers
            return None
        shown = sorted(round(float(each) / scale.unit) for each in [key, *others])
        if any(b - a <= (APART + 1 if scale.places else 0) for a, b in pairwise(shown)):
            return None
        words = {name: f"{number:f}".replace("-", "−") for name, number in numbers.items()}
        story = Filler(words, faults, 3).paragraphs(f"{own.story.strip()} {ending}")
        return Problem(story, key.reads(why) if why else key, [*map(Slip, mistakes, others)])

    calculation = FormulaCalculation(
        id=id,
        topic=topic,
        hint=hint,
        make=make,
        scale=scale,
        has_options=bool(slips),
        has_few_numbers=math.prod(each.size for each in ranges.values()) < FEW,
        place=place,
        make_with_ending=make,
    )
    for seed in range(TRIALS):
        calculation.ask(id, Dice(seed), typed=False)
    return calculation


def _range(name: str, bounds: Decimal | list[Decimal], faults: Faults) -> _Range:
    """With no step, it moves in the last decimal place that is written."""
    numbers = bounds if isinstance(bounds, list) else [bounds]
    if not name.isidentifier():
        faults.add(f"The name {name!r} must be one word, as in true_negatives.")
    if 1 <= len(numbers) <= 3 and all(n.is_finite() and abs(n) <= LARGEST for n in numbers):
        places = max(0, *(-int(n.as_tuple().exponent) for n in numbers))
        low, high = numbers[0], numbers[:2][-1]
        gap = numbers[2] if numbers[2:] else Decimal(1).scaleb(-places)
        if low <= high and gap > 0 and places <= MOST_PLACES:
            return _Range(low, gap, int((high - low) / gap) + 1)
    faults.add(
        f"ranges.{name} must be one number, [lowest, highest] or [lowest, highest, step], up to "
        f"{LARGEST:,} in size and with {MOST_PLACES} decimal places at most."
    )
    return _Range(Decimal(1), Decimal(1), 99)


def _given(numbers: dict[str, Decimal]) -> Names:
    return {name: given(name, int(n) if n == int(n) else float(n)) for name, n in numbers.items()}


def _wrong_working(formula: str, names: Names) -> Working:
    """It takes the name of the last step, unless it is built on that step."""
    tree, last = read_arithmetic(formula, names), next(reversed(names))
    return step("answer" if last in _names_in(tree) else last, tree)


def _names_in(tree: Working) -> set[str]:
    return {tree.name}.union(*map(_names_in, tree.operands))


def _mistake(id: str, topic: str, wrong: _WrongFormula, faults: Faults) -> Mistake:
    """The mistake that a wrong formula names. With none, one is made that quotes the formula."""
    why, formula = str(Filler({}, faults, 3).line(wrong.why)), wrong.formula.strip()
    if wrong.mistake and why:
        faults.add("A wrong formula takes a mistake, which has its own feedback, or why. Not both.")
    if wrong.mistake:
        with faults.noting():
            return mistake(wrong.mistake.strip())
    return Mistake(
        id=f"{id[:60]}-{made_id(formula)[-5:]}",
        topic=topic,
        title=f"Worked out as {formula}",
        feedback=why or f"That number comes from {formula}.",
    )


def _sample_answers(
    steps: dict[str, str],
    slips: list[_WrongFormula],
    ranges: dict[str, _Range],
    not_in_story: set[str],
    faults: Faults,
) -> list[list[float]]:
    """The key and the wrong answers on some draws. A formula that fails on all has a fault."""
    formulas = {f"steps.{name}": (name, formula) for name, formula in steps.items()}
    formulas |= {f"wrong {number}": ("", slip.formula) for number, slip in enumerate(slips, 1)}
    errors: dict[str, list[str]] = {place: [] for place in formulas}
    answers, used = [], set()
    for seed in range(SAMPLE):
        dice = Dice(seed)
        names, values = _given({name: each.draw(dice) for name, each in ranges.items()}), []
        for place, (name, formula) in formulas.items():
            try:
                tree = read_arithmetic(formula, names)
                values.append(float(tree))
            except InputError as error:
                errors[place].append(str(error))
                tree = Working(seed + 2)  # so that the later ones can be read
            names |= {name: step(name, tree)} if name else {}
        if len(values) == len(formulas):
            answers.append(values[len(steps) - 1 :])
            used = _names_in(names[next(reversed(steps))])
    for place, failed in errors.items():
        if len(failed) == SAMPLE:
            faults.add(f"{place}: {failed[0]}")
    for name in steps:
        if name in ranges:
            faults.add(f"{name} is both a range and a step. Rename one.")
        elif answers and name not in used:
            faults.add(f"The last step is the answer, and it does not use the step {name}.")
    for name in sorted(not_in_story & used if answers else not_in_story):
        if ranges[name].size > 1:
            faults.add(f"The story must give {{{name}}}, or nobody can work out the answer.")
    if not (answers or faults.found):
        faults.add("On its ranges, some formula nearly always has no value. Move them.")
    return answers


def _scale(answers: list[list[float]], places: int | None) -> Scale:
    """Unless `places` is given, enough of them that the usual answer is a poor guess."""
    keys = sorted(key for key, *_ in answers)
    if places is None and all(value.is_integer() for each in answers for value in each):
        places = 0
    elif places is None:
        spread = keys[3 * len(keys) // 4] - keys[len(keys) // 4] or abs(keys[0]) or 1
        places = min(max(2, 1 - math.floor(math.log10(spread))), MOST_PLACES)
    is_share = places > 0 and 0 <= keys[0] <= keys[-1] <= 1
    low, high = (0, 1) if is_share else (-math.inf, math.inf)
    return Scale(low, high, places, max(places, 3) if is_share else places + (places > 0))
