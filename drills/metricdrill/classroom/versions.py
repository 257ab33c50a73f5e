"""Each paper's version of a question: alike in form and size, and with numbers of its own."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from metricbook import InputError
from metricbook.working import Table

from .. import bank
from ..bank.dice import FORMS, Dice
from ..bank.verbal import VerbalSkill
from ..questions.question import Block, Kind, NumericQuestion, Question

SAMPLE = 12  # draws that show which shape is the usual one
TRIES = 150  # repeats in a row, before concluding that there are no new numbers
FEW_TRIES = 20  # where a repeat is only a rearrangement, or cannot be avoided any more
NUMBER = re.compile(r"\d+(?:\.\d+)?")
DATUM = re.compile(rf"{NUMBER.pattern}|(?<!\w)'.+?'(?!\w)")  # a number, or a text to be scored


class Position(NamedTuple):
    """What one question of an exam asks, on every paper."""

    source: bank.Skill
    kind: Kind | None = None  # of a verbal question, None is whichever kind comes first
    points: float = 1
    form: int | None = None  # see `Dice.form`


def fingerprints(stem: Sequence[Block], key: float | None) -> tuple[Hashable, Hashable]:
    """A calculation's key and data, whatever its story: in any order, and then as they stand.

    A verbal question has only its stem.
    """
    if key is None:
        return tuple(stem), tuple(stem)
    # A story may say "a mark out of 100".
    data = [datum for block in stem for datum in DATUM.findall(_stated(block)) if datum != "100"]
    return (round(key, 9), frozenset(data)), (round(key, 9), *data)


def _fingerprints_of(question: Question) -> tuple[Hashable, Hashable]:
    """Those of its first part, if it has parts, which is how a manifest holds the scene."""
    first = question.separately()[0]
    return fingerprints(first.stem, first.answer if isinstance(first, NumericQuestion) else None)


def _stated(block: Block) -> str:
    """A row of yes and no stands for the columns that say yes, which is how prose gives it."""
    if not isinstance(block, Table):
        return str(block)
    if len(block.rows) == 1 and {"yes", "no"} >= set(block.rows[0][1:]):
        return " ".join(
            h for h, cell in zip(block.header, *block.rows, strict=True) if cell == "yes"
        )
    cells = " ".join(cell for row in block.rows for cell in row)
    return cells if NUMBER.search(cells) else f"'{cells}'"


def shape(question: Question) -> Hashable:
    """Its kind, the size of each table, and how many numbers each paragraph has."""
    sizes = (
        (len(b.header), len(b.rows)) if isinstance(b, Table) else len(NUMBER.findall(b))
        for b in question.stem
        if isinstance(b, str | Table)
    )
    return question.kind, *sizes


class PaperDealer:
    """Papers, one after another. None depends on those after it, so a class list can grow.

    It avoids the fingerprints in `earlier`, and notes each position at which it had to repeat.
    """

    def __init__(
        self, positions: Sequence[Position], seed: int, earlier: frozenset[Hashable] = frozenset()
    ) -> None:
        self._dice, self._earlier = Dice(f"papers-{seed}{'-again' * bool(earlier)}"), earlier
        self._positions, self._papers = positions, 0
        self._notes: dict[tuple[int, str], str] = {}
        self._taken: set[Hashable] = set()  # the verbal stems that belong to some position
        self._on_paper: set[Hashable] = set()
        self._versions = [
            self._scenarios(number, p.source, p.kind)
            if isinstance(p.source, VerbalSkill)
            else self._numbers(number, p)
            for number, p in enumerate(positions, 1)
        ]

    @property
    def notes(self) -> list[str]:
        return [note for _, note in sorted(self._notes.items())]

    def papers(self) -> Iterator[list[Question]]:
        while True:
            self._papers, self._on_paper = self._papers + 1, set()
            dealt = zip(map(next, self._versions), self._positions, strict=True)
            yield [replace(question, points=position.points) for question, position in dealt]

    def _scenarios(
        self, number: int, concept: VerbalSkill, kind: Kind | None
    ) -> Iterator[Question]:
        """Half of the stems at most, so that a make-up exam can have the others."""
        free = [stem for stem in concept.stems(kind) if stem not in self._taken]
        if not (fresh := [stem for stem in free if stem not in self._earlier]):
            self._note(number, "repeats a stem of the earlier exam: it has no other")
        sharing = sum(later.source is concept for later in self._positions[number - 1 :])
        stems = self._dice.sample(
            fresh or free or concept.stems(kind), len(fresh) // (2 * sharing) or 1
        )
        self._taken.update(stems)
        looks: set[Hashable] = set()
        for seed in iter(self._dice.seed, None):
            (question,) = bank.ask(concept, seed).separately()
            if question.stem in stems and question.kind == (kind := kind or question.kind):
                # An order of options comes round again only when the others are hard to find.
                if (look := (question.stem, question.options)) not in looks:
                    looks.add(look)
                    yield question
                elif self._dice.chance(1 / FEW_TRIES):
                    looks.clear()

    def _numbers(self, number: int, position: Position) -> Iterator[Question]:
        """New data while there are any, then old data rearranged, and only then repeats."""
        alike, earlier = self._alike(number, position), self._earlier
        seen: set[Hashable] = set()
        level, tries = 0, FEW_TRIES
        while True:
            for question in islice(alike, tries):
                marks = _fingerprints_of(question)
                if not any(marks[level] in used for used in (seen, earlier, self._on_paper)):
                    break
            else:
                if level == 0:
                    level, tries = 1, TRIES
                    continue
                if seen:
                    where = f"at paper {self._papers}, so some papers share theirs"
                    self._note(number, f"ran out of new numbers {where}")
                    seen, tries = set(), tries if earlier else FEW_TRIES
                    continue
                if earlier:
                    self._note(number, "repeats numbers of the earlier exam: it has no others")
                    earlier = frozenset()
                    continue
            seen.update(marks)
            self._on_paper.update(marks)
            yield question

    def _alike(self, number: int, position: Position) -> Iterator[Question]:
        """Questions of one form, and of the shape that is usual for it."""
        source, kind, _, form = position
        form = self._dice.between(0, FORMS - 1) if form is None else form
        seeds = (self._dice.seed() * FORMS + form for _ in count())
        drawn = (bank.ask(source, seed, typed=kind == "number") for seed in seeds)
        sample = [question for question in islice(drawn, SAMPLE) if kind in (None, question.kind)]
        if not sample:
            raise InputError(
                f"Question {number} ({source.id}) cannot be given fair options. "
                'Widen its ranges, or ask for a typed answer with kind = "number".'
            )
        ((usual, _),) = Counter(map(shape, sample)).most_common(1)
        for batch in (sample, drawn):
            yield from (question for question in batch if shape(question) == usual)

    def _note(self, number: int, what: str) -> None:
        note = f"Question {number} ({self._positions[number - 1].source.id}) {what}."
        self._notes.setdefault((number, what.split()[0]), note)
