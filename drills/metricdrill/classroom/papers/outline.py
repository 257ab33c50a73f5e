"""Which skills an exam asks, and the codes of its papers."""

from collections.abc import Sequence
from itertools import product

from metricbook import InputError

from ... import bank
from ...bank.blueprint import Blueprint, check_core, in_order, quiz_on
from ...bank.dice import Dice
from ...bank.verbal import VerbalSkill
from ...questions.question import NumericQuestion
from ...selection import Rules, Selector
from .versions import ON_PAPER, Position

MOST_QUESTIONS = 100
CALCULATIONS = 2  # for each verbal question, where no blueprint says otherwise
# No vowels, so that no code is a word, a month or a number. Their count is prime, for the check.
CODE_LETTERS = "BCDGHJLMNPQRTVWXZ"


def of_blueprint(blueprint: Blueprint, seed: int, rules: Rules = ON_PAPER) -> list[Position]:
    """The skills of the mock that has this seed, section by section."""
    _check_length(blueprint.count)
    return _positions(Selector(seed, rules), blueprint, blueprint.count, rules.typed)


def of_options(
    n: int = 10,
    topics: Sequence[str] = (),
    skills: Sequence[str] = (),
    seed: int = 0,
    typed: bool = False,
    core: bool = False,
) -> list[Position]:
    """The named skills in their order. Then any topics fill the paper, in the workbook's order."""
    named = [bank.skill(name, typed=typed) for name in skills]
    if core:
        check_core(skills)
    n = len(named) if named and not topics else n
    _check_length(n)
    if n < len(named):
        raise InputError(f"-n is {n}, but --skill names {len(named)} questions.")
    for skill in named:
        if named.count(skill) > 1 and isinstance(skill, VerbalSkill):
            raise InputError(f"The skill {skill.id!r} has no numbers to vary, so ask it only once.")
    selector = Selector(seed, ON_PAPER._replace(typed=typed), calculations=CALCULATIONS)
    first = _positions(selector, in_order(skills), len(named), typed) if named else []
    if len(named) == n:
        return first
    rest = _positions(selector, quiz_on(topics, typed=typed, core=core), n - len(named), typed)
    workbook = bank.skills(topics)
    return first + sorted(rest, key=lambda position: workbook.index(position.skill))


def _positions(selector: Selector, blueprint: Blueprint, n: int, typed: bool) -> list[Position]:
    positions = []
    for section, questions in selector.by_section(blueprint, n):
        if not questions and section.skill:
            raise InputError(
                f"No question of {', '.join(skill.id for skill in section.skills())} is left: it "
                "has too few numbers or stems. If it is your own, widen its ranges or add stems."
            )
        for question in questions:
            kind = question.kind
            if isinstance(question, NumericQuestion):  # whether or not this draw found options
                can = getattr(bank.skill(question.skill), "has_options", True)
                kind = "number" if typed or section.kind == "number" or not can else "choice"
            positions.append(Position(bank.skill(question.skill), kind, question.points))
    if len(positions) < n:
        raise InputError(f"These topics have only {len(positions)} questions left, not {n}.")
    return positions


def _check_length(n: int) -> None:
    if not 1 <= n <= MOST_QUESTIONS:
        raise InputError(f"A paper has 1 to {MOST_QUESTIONS} questions, not {n}.")


def variant_codes(seed: int, positions: Sequence[Position]) -> list[str]:
    """Three letters and a check letter: one slip of the finger never gives another paper's code."""
    base = len(CODE_LETTERS)
    dice = Dice(f"codes-{seed}-{[(p.skill.id, p.kind, p.form) for p in positions]}")
    return [
        "".join(CODE_LETTERS[i] for i in (a, b, c, (a + 2 * b + 3 * c) % base))
        for a, b, c in dice.shuffled(product(range(base), repeat=3))
    ]
