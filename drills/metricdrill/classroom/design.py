"""Which skills an exam asks, and the codes of its papers."""

from collections.abc import Sequence
from itertools import cycle, islice, product

from metricbook import InputError

from .. import bank
from ..bank.blueprint import Blueprint
from ..bank.dice import Dice
from ..bank.verbal import VerbalSkill
from ..dealing import paper
from ..questions.question import Kind
from .versions import Position

MOST_QUESTIONS = 100
# No vowels, so that no code is a word, a month or a number. Their count is prime, for the check.
CODE_LETTERS = "BCDGHJLMNPQRTVWXZ"


def choose_skills(
    n: int, topics: Sequence[str], seed: int, typed: bool, first: Sequence[bank.Skill] = ()
) -> list[bank.Skill]:
    """Topics take turns, with two calculations to each verbal question, in the workbook's order.

    A calculation comes again, with other numbers, once every skill has been used.
    The skills in `first` open the paper, and count towards `n`.
    """
    _check_length(n)
    if n < len(first):
        raise InputError(f"-n is {n}, but --skill names {len(first)} questions.")
    n -= len(first)
    sources = bank.skills(topics, typed=typed)
    dice = Dice(f"skills-{seed}")
    left = dice.shuffled(source for source in sources if source not in first)
    chosen: list[bank.Skill] = []
    order = dice.shuffled(dict.fromkeys(source.topic for source in sources))
    for turn, (place, topic) in enumerate(cycle(enumerate(order))):
        if len(chosen) == n or not left:
            break
        if deck := [source for source in left if source.topic == topic]:
            numeric = (turn // len(order) + place) % 3 < 2
            chosen.append(next((s for s in deck if s.numeric == numeric), deck[0]))
            left.remove(chosen[-1])
    chosen += islice(cycle([source for source in chosen if source.numeric]), n - len(chosen))
    if len(chosen) < n:
        raise InputError(
            f"-n is {n + len(first)}, but these topics have only {len(chosen)} questions."
        )
    return [*first, *sorted(chosen, key=sources.index)]


def named_skills(names: Sequence[str], typed: bool = False) -> list[bank.Skill]:
    """The instructor's own choice, in their order."""
    _check_length(len(names))
    skills = [bank.skill(name, typed=typed) for name in names]
    for skill in skills:
        if skills.count(skill) > 1 and isinstance(skill, VerbalSkill):
            raise InputError(f"The skill {skill.id!r} has no numbers to vary, so ask it only once.")
    return skills


def of_skills(skills: Sequence[bank.Skill], typed: bool = False) -> list[Position]:
    kind: Kind = "number" if typed else "choice"
    kinds: list[Kind | None] = [
        "parts" if skill.form == "parts" else kind if skill.numeric else None for skill in skills
    ]
    return list(map(Position, skills, kinds))


def of_blueprint(blueprint: Blueprint, seed: int) -> list[Position]:
    """The skills of the mock that has this seed, section by section."""
    _check_length(blueprint.count)
    positions = []
    for question in paper(blueprint, seed=seed, in_order=True):
        no_options_found = question.kind == "number" and not question.id.endswith("t")
        kind: Kind = "choice" if no_options_found else question.kind
        positions.append(Position(bank.skill(question.skill), kind, question.points))
    return positions


def _check_length(n: int) -> None:
    if not 1 <= n <= MOST_QUESTIONS:
        raise InputError(f"A paper has 1 to {MOST_QUESTIONS} questions, not {n}.")


def variant_codes(seed: int, positions: Sequence[Position]) -> list[str]:
    """Three letters and a check letter: one slip of the finger never gives another paper's code."""
    base = len(CODE_LETTERS)
    dice = Dice(f"codes-{seed}-{[(p.source.id, p.kind, p.form) for p in positions]}")
    return [
        "".join(CODE_LETTERS[i] for i in (a, b, c, (a + 2 * b + 3 * c) % base))
        for a, b, c in dice.shuffled(product(range(base), repeat=3))
    ]
