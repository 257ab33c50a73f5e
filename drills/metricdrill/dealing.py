"""Dealing the questions that a blueprint asks for."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from pathlib import Path

from msgspec.structs import replace

from metricbook import InputError
from metricbook.messages import how_many
from metrictools.documents import read_document

from . import bank
from .bank import Skill
from .bank.blueprint import Blueprint, Section
from .bank.dice import SEEDS, Dice
from .questions.question import Question

# 0 for a question whose stem the learner has never seen, and higher the more lately they have.
Seen = Callable[[Question], int]


def read_blueprint(path: Path) -> Blueprint:
    """An instructor's blueprint, if the bank can fill every one of its sections."""
    blueprint = read_document(path, Blueprint)
    if len(blueprint.note) > 300:
        raise InputError(f"{path}: The note takes at most 300 characters.")
    counts = [section.count for section in blueprint.section]
    dealt = deal(blueprint.section, counts, Dice(0), lambda question: 0)
    for number, (count, questions) in enumerate(zip(counts, dealt, strict=True), 1):
        if len(questions) < count:
            raise InputError(
                f"{path}, section {number}: count is {count}, but the bank has only "
                f"{how_many(len(questions), 'different question')} left for it."
            )
    return blueprint


def paper(
    blueprint: Blueprint,
    n: int | None = None,
    topics: Iterable[str] = (),
    *,
    seed: int,
    typed: bool = False,
    seen: Seen = lambda question: 0,
    in_order: bool = False,
) -> list[Question]:
    """Its questions, shuffled unless `in_order`. `n` scales it; `topics` and `typed` keep a part.

    There are fewer if a section runs out. Without `seen`, the seed fixes them all.
    """
    n = blueprint.count if n is None else n
    if not 1 <= n <= bank.MOST_QUESTIONS:
        raise InputError(f"Ask for 1 to {bank.MOST_QUESTIONS:,} questions, not {n}.")
    wanted = {source.id for source in bank.skills(topics, typed=typed)}
    if any(s.form != "plain" for section in blueprint.section for s in section.sources()):
        wanted |= {source.id for source in bank.on_request(topics, typed=typed)}
    sections, weights = [], []
    for section in blueprint.section:
        if kept := {id: share for id, share in section.shares().items() if id in wanted}:
            in_parts = any(source.form == "parts" for source in section.sources())
            kind = "number" if typed and not in_parts else section.kind
            sections.append(replace(section, topic=(), skill=tuple(kept), kind=kind))
            weights.append(round(SEEDS * section.count * sum(kept.values())))
    if not sections:
        raise InputError(
            f"{blueprint.title} has no {'calculations' if typed else 'questions'} on that topic. "
            "Leave out --topic or --typed, or use --track all."
        )
    dice = Dice(f"mock-{seed}")
    dealt = deal(sections, _apportion(n, weights, dice), dice, seen)
    questions = [
        question if section.points == 1 else dataclasses.replace(question, points=section.points)
        for section, some in zip(sections, dealt, strict=True)
        for question in some
    ]
    return questions if in_order else dice.shuffled(questions)


def deal(
    sections: Sequence[Section], counts: Sequence[int], dice: Dice, seen: Seen
) -> list[list[Question]]:
    """Up to this many questions for each section, and none twice."""
    so_far, pools = _Paper(dice, seen), [section.sources() for section in sections]
    dealt: list[list[Question]] = [[] for _ in sections]
    # Narrow sections go first, so that the wide ones can avoid the skills that they took.
    for i in sorted(range(len(sections)), key=lambda i: len(pools[i])):
        dealt[i] += islice(so_far.questions(sections[i], pools[i]), counts[i])
    return dealt


def _apportion(n: int, weights: list[int], dice: Dice) -> list[int]:
    """Each weight's share of `n`, rounded up or down by lot. So is any run of neighbours' share."""
    total = sum(weights)
    start = dice.between(0, total - 1)
    edges = [(start + n * reached) // total for reached in accumulate(weights, initial=0)]
    return [high - low for low, high in pairwise(edges)]


class _Paper:
    """What one paper holds so far."""

    def __init__(self, dice: Dice, seen: Seen) -> None:
        self._dice, self._seen = dice, seen
        self._dealt: set[Hashable] = set()
        self._asked: Counter[str] = Counter()

    def questions(self, section: Section, sources: list[Skill]) -> Iterator[Question]:
        """Topics take turns, then calculations and words, then skills. Seen stems come last."""
        turns: Counter[Hashable] = Counter()
        lots = {group: self._dice.seed() for source in sources for group in _groups(source)}

        def place(source: Skill) -> list[tuple[int, int]]:
            *wide, id = _groups(source)
            return [*((turns[g], lots[g]) for g in wide), (self._asked[source.id], lots[id])]

        for only_unseen in (True, False):
            left = list(sources)
            while left:
                source = min(left, key=place)
                question = self._freshest(source, section)
                if question is None or (only_unseen and self._seen(question)):
                    left.remove(source)
                    continue
                turns.update(_groups(source))
                self._asked[source.id] += 1
                self._dealt.add(bank.identity(question))
                yield question

    def _freshest(self, source: Skill, section: Section) -> Question | None:
        """A question that fits the section: one never seen, or else the one seen longest ago."""
        fitting = []
        for _ in range(bank.RETRIES):
            question = bank.ask(source, self._dice.seed(), typed=section.kind == "number")
            if section.kind in (None, question.kind) and bank.identity(question) not in self._dealt:
                if not self._seen(question):
                    return question
                fitting.append(question)
        return min(fitting, key=self._seen, default=None)


def _groups(source: Skill) -> tuple[Hashable, ...]:
    """Its topic, the calculations or the words of that topic, and itself."""
    return (source.topic,), (source.topic, source.numeric), source.id
