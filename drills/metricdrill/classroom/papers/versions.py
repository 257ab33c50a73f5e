"""Each paper's version of a question: alike in form and size, and with numbers of its own."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from msgspec.structs import replace

from metricbook import InputError
from metricbook.working import Table

from ... import bank
from ...bank.dice import FORM_SEEDS, Dice
from ...bank.verbal import VerbalSkill
from ...questions.question import Block, Kind, Question
from ...selection import Rules
from ...selection.repeats import NUMBER, data, fingerprint, fingerprint_of

ON_PAPER = Rules(("plain", "parts", "picture", "written"), if_named=("written",), exam=True)
SAMPLE = 24  # draws that show which shape is the usual one
FORM_TRIES = 8
TRIES = 150  # repeats in a row, before concluding that there are no new numbers
FEW_TRIES = 20  # where a repeat is only a rearrangement, or cannot be avoided any more

Stem = tuple[Block, ...]


class Position(NamedTuple):
    """What one question of an exam asks, on every paper."""

    skill: bank.Skill
    kind: Kind | None = None  # of a verbal question, None is whichever kind comes first
    points: float = 1
    form: int | None = None  # see `Dice.form`


def unasked_stems(skill: VerbalSkill, kind: Kind | None, asked: Collection[str]) -> list[Stem]:
    return [stem for stem in skill.stems(kind) if fingerprint_of(stem, None) not in asked]


def _shape(question: Question) -> Hashable:
    """Its kind, the size of each table, and how many numbers each paragraph has."""
    sizes = (
        (len(b.header), len(b.rows)) if isinstance(b, Table) else len(NUMBER.findall(b))
        for b in question.stem
        if isinstance(b, str | Table)
    )
    return question.kind, *sizes


class Versions:
    """Papers, one after another. None depends on those after it, so a class list can grow.

    It repeats what is in `rules.unlike` only if it must, and notes each position where it did.
    """

    def __init__(self, positions: Sequence[Position], seed: int | str, rules: Rules = ON_PAPER):
        self._dice = Dice(f"make-up-{seed}" if rules.unlike else f"papers-{seed}")
        self._positions, self._rules, self._papers = positions, rules, 0
        self._notes: dict[tuple[int, str], str] = {}
        self._taken: set[Hashable] = set()  # the verbal stems that belong to some position
        self._on_paper: set[Hashable] = set()
        self._versions = [
            self._verbal(number, p.skill, p.kind)
            if isinstance(p.skill, VerbalSkill)
            else self._calculations(number, p)
            for number, p in enumerate(positions, 1)
        ]

    @property
    def notes(self) -> list[str]:
        return [note for _, note in sorted(self._notes.items())]

    def papers(self) -> Iterator[list[Question]]:
        while True:
            self._papers, self._on_paper = self._papers + 1, set()
            paper = zip(map(next, self._versions), self._positions, strict=True)
            yield [replace(question, points=position.points) for question, position in paper]

    def _verbal(self, number: int, skill: VerbalSkill, kind: Kind | None) -> Iterator[Question]:
        """Half of the stems at most, so that a make-up exam can have the others."""
        free = [stem for stem in skill.stems(kind) if stem not in self._taken]
        if not (fresh := [s for s in unasked_stems(skill, kind, self._rules.unlike) if s in free]):
            self._note(number, "repeats a stem of the earlier exam: it has no other")
        sharing = sum(later.skill is skill for later in self._positions[number - 1 :])
        stems = self._dice.sample(
            fresh or free or skill.stems(kind), len(fresh) // (2 * sharing) or 1
        )
        self._taken.update(stems)
        looks: set[Hashable] = set()
        for seed in iter(self._dice.seed, None):
            (question,) = bank.ask(skill, seed).separately()
            if question.stem in stems and question.kind == (kind := kind or question.kind):
                # An order of options comes round again only when the others are hard to find.
                if (look := (question.stem, question.options)) not in looks:
                    looks.add(look)
                    yield question
                elif self._dice.chance(1 / FEW_TRIES):
                    looks.clear()

    def _calculations(self, number: int, position: Position) -> Iterator[Question]:
        """New data while there are any, then old data rearranged, and only then repeats."""
        alike, earlier = self._alike(number, position), self._rules.unlike
        seen: set[Hashable] = set()
        may_rearrange, tries = False, FEW_TRIES
        while True:
            for question in islice(alike, tries):
                numbers = fingerprint(question)
                in_order = (numbers, *data(question.stem))
                key = in_order if may_rearrange else numbers
                if numbers not in earlier and key not in seen and key not in self._on_paper:
                    break
            else:  # none was new: ask for less, or take the last one if there is no less to ask
                if not may_rearrange:
                    may_rearrange, tries = True, TRIES
                    continue
                if seen:
                    where = f"at paper {self._papers}, so some papers share theirs"
                    self._note(number, f"ran out of new numbers {where}")
                    seen, tries = set(), tries if earlier else FEW_TRIES
                    continue
                if earlier:
                    self._note(number, "repeats numbers of the earlier exam: it has no others")
                    earlier = ()
                    continue
            seen.update([numbers, in_order])
            self._on_paper.update([numbers, in_order])
            yield question

    def _alike(self, number: int, position: Position) -> Iterator[Question]:
        """Questions of one form, and of the shape that is usual for it."""
        skill, kind, _, form = position
        rules = self._rules._replace(unlike=())
        # A form may have no numbers for an exam, or none that the earlier exam has not used.
        for wanted in [self._rules] * FORM_TRIES + [rules] * FORM_TRIES:
            form = self._dice.between(0, FORM_SEEDS - 1) if form is None else form
            drawn = self._of_form(skill, form, kind)
            allowed = [q for q in islice(drawn, SAMPLE) if wanted.allow_question(skill, q)]
            if sample := [question for question in allowed if kind in (None, question.kind)]:
                break
            form = None
        else:
            raise InputError(
                f"Question {number} ({skill.id}) cannot be given fair options. "
                'Widen its ranges, or ask for a typed answer with kind = "number".'
            )
        ((usual, _),) = Counter(map(_shape, sample)).most_common(1)
        for batch in (sample, drawn):
            yield from (q for q in batch if _shape(q) == usual and rules.allow_question(skill, q))

    def _of_form(self, skill: bank.Skill, form: int, kind: Kind | None) -> Iterator[Question]:
        seeds = (self._dice.seed() * FORM_SEEDS + form for _ in count())
        return (bank.ask(skill, seed, typed=kind == "number") for seed in seeds)

    def _note(self, number: int, what: str) -> None:
        note = f"Question {number} ({self._positions[number - 1].skill.id}) {what}."
        self._notes.setdefault((number, what.split()[0]), note)
