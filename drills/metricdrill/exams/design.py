"""Which skills an exam asks, and the questions on each paper."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice, product

from metricbook import InputError

from .. import bank
from ..dice import Dice
from ..question import Kind, Question
from ..template import Template

MOST_QUESTIONS = 100
TRIES = 30  # draws in search of a question that nobody else has
# No vowels, so that no code is a word, a month or a number. Their count is prime, for the check.
CODE_LETTERS = "BCDGHJLMNPQRTVWXZ"


def choose_skills(n: int, topics: Sequence[str], seed: int, typed: bool) -> list[bank.Source]:
    """Topics take turns, with two calculations to each verbal question, in the workbook's order.

    A calculation comes again, with other numbers, once every skill has been used.
    """
    _check_length(n)
    sources = bank.templates(topics, typed=typed)
    dice = Dice(f"skills-{seed}")
    left = dice.shuffled(sources)
    chosen: list[bank.Source] = []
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
        raise InputError(f"-n is {n}, but these topics have only {len(chosen)} questions.")
    return sorted(chosen, key=sources.index)


def named_skills(names: Sequence[str], typed: bool = False) -> list[bank.Source]:
    """The instructor's own choice, in their order."""
    _check_length(len(names))
    skills = [bank.skill(name, typed=typed) for name in names]
    for skill in skills:
        if skills.count(skill) > 1 and not skill.numeric:
            raise InputError(f"The skill {skill.id!r} has no numbers to vary, so ask it only once.")
    return skills


def _check_length(n: int) -> None:
    if not 1 <= n <= MOST_QUESTIONS:
        raise InputError(f"A paper has 1 to {MOST_QUESTIONS} questions, not {n}.")


def variant_codes(seed: int, skills: Sequence[bank.Source], typed: bool) -> list[str]:
    """Three letters and a check letter: one slip of the finger never gives another paper's code."""
    base = len(CODE_LETTERS)
    dice = Dice(f"codes-{seed}-{','.join(skill.id for skill in skills)}{'-typed' * typed}")
    return [
        "".join(CODE_LETTERS[i] for i in (a, b, c, (a + 2 * b + 3 * c) % base))
        for a, b, c in dice.shuffled(product(range(base), repeat=3))
    ]


def deal(skills: Sequence[bank.Source], seed: int, typed: bool) -> Iterator[list[Question]]:
    """One paper after another. None depends on those after it, so a class list can grow."""
    dice = Dice(f"papers-{seed}")
    positions = [_versions(skill, dice, typed) for skill in skills]
    while True:
        paper: list[Question] = []
        for versions in positions:
            stems = [question.stem for question in paper if question.working is not None]
            tried = list(islice(versions, 1))
            while tried[-1].stem in stems and len(tried) < TRIES:
                tried.append(next(versions))
            paper.append(tried[-1])
        yield paper


def _versions(skill: bank.Source, dice: Dice, typed: bool) -> Iterator[Question]:
    """Questions of one kind, none of which comes again until new ones are hard to find."""
    kind: Kind | None = None
    if isinstance(skill, Template):
        kind = "number" if typed else "choice"
    seen: set[object] = set()
    repeats = 0
    while True:
        question = bank.ask(skill, dice.seed(), typed=typed)
        kind = kind or question.kind
        if question.kind != kind:  # numbers for which no fair options were found
            continue
        looks = question.stem, () if skill.numeric else tuple(o.text for o in question.options)
        if looks in seen and (repeats := repeats + 1) < TRIES:
            continue
        if looks in seen:
            seen.clear()
        seen.add(looks)
        repeats = 0
        yield question
