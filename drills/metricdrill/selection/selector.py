"""The order in which topics, skills and questions take their turns."""

import gc
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate, count, islice, pairwise
from pathlib import Path

from msgspec.structs import replace

from metricbook import InputError
from metricbook.messages import how_many
from metrictools.documents import read_document

from .. import bank
from ..bank import Skill
from ..bank.blueprint import Blueprint, Section, quiz_on
from ..bank.dice import SEEDS, Dice, fresh_seed
from ..bank.files import within
from ..bank.verbal import VerbalSkill
from ..questions.question import Kind, Question, VerbalQuestion
from .repeats import fingerprint
from .rules import FORMS, Rules

MOST_QUESTIONS = 100_000
TRIES = 150  # draws from a skill, before concluding that it has nothing better to ask
PRACTICE = Rules()


def draw(
    n: int = 10,
    topics: Iterable[str] | str = (),
    *,
    seed: int | None = None,
    typed: bool = False,
    skills: Iterable[str] = (),
) -> list[Question]:
    """`n` different questions, or fewer if the topics or skills run out. A seed fixes them all.

    Each is in text and takes one answer, unless `skills` names one in parts or on a picture.
    """
    return Selector(seed, Rules(typed=typed)).select(quiz_on(topics, skills, typed), n)


def read_blueprint(path: Path, core: bool = False) -> Blueprint:
    """An instructor's blueprint, if the bank can fill every one of its sections."""
    blueprint = read_document(path, Blueprint)
    with within(str(path)):
        blueprint.narrow(core)
    if len(blueprint.note) > 300:
        raise InputError(f"{path}: The note takes at most 300 characters.")
    filled = Selector(0, Rules(FORMS, if_named=("written",), exam=True)).by_section(blueprint)
    for number, (section, questions) in enumerate(filled, 1):
        if len(questions) < section.count:
            raise InputError(
                f"{path}, section {number}: count is {section.count}, but the bank has only "
                f"{how_many(len(questions), 'different question')} left for it."
            )
    return blueprint


class Selector:
    """It repeats no question, and prefers those never seen, then those seen longest ago.

    `seen` is the learner's history: fingerprints, with higher numbers for later ones. Without it,
    the seed fixes every question. `calculations` is how many come for each verbal question.
    """

    def __init__(
        self,
        seed: int | None,
        rules: Rules = PRACTICE,
        seen: Mapping[str, int] = {},
        calculations: int = 1,
    ) -> None:
        self._seed = fresh_seed() if seed is None else seed
        self._rules, self._seen, self._calculations = rules, seen, calculations
        self._dice = Dice(f"questions-{self._seed}")
        self._clock = count(max(seen.values(), default=0) + 1)
        self._asked: dict[Hashable, int] = {}  # this selector's own questions, by the same clock
        self._turns: Counter[str] = Counter()  # of each skill

    def select(self, blueprint: Blueprint, n: int | None = None) -> list[Question]:
        """Its questions, in the order to ask. `n` scales it. There are fewer if skills run out."""
        questions = [q for _, some in self.by_section(blueprint, n) for q in some]
        if not questions and not self._rules.mistake:
            if all(s.form == "written" for each in blueprint.section for s in each.skills()):
                raise InputError(
                    "A written answer is marked by hand. Ask it on paper or in an LMS."
                )
            raise InputError("No question is left to ask. Choose other topics or skills.")
        return Dice(self._seed).shuffled(questions) if blueprint.is_shuffled else questions

    def by_section(
        self, blueprint: Blueprint, n: int | None = None
    ) -> list[tuple[Section, list[Question]]]:
        n = blueprint.count if n is None else n
        if not 1 <= n <= MOST_QUESTIONS:
            raise InputError(f"Ask for 1 to {MOST_QUESTIONS:,} questions, not {n}.")
        for skill in (skill for section in blueprint.section for skill in section.named()):
            if skill.form != "written":  # a mock leaves those out of a paper exam's blueprint
                self._rules.require(skill)
        sections, counts, filled = blueprint.section, self._counts(blueprint, n), {}
        # Narrow sections go first, so that the wide ones can avoid the skills that they took.
        with _collector_paused():
            for i in sorted(range(len(sections)), key=lambda i: sections[i].breadth):
                filled[i] = list(islice(self.one_by_one(blueprint, i), counts[i]))
        return [(section, filled[i]) for i, section in enumerate(sections)]

    def one_by_one(self, blueprint: Blueprint, index: int = 0) -> Iterator[Question]:
        """One section's questions, in round after round of its skills, until they run out.

        Each pass takes one question from every topic, in a fresh order, and calculations and words
        take turns. A topic is first read when its turn comes, so that a quiz starts quickly.
        """
        section, dice = blueprint.section[index], Dice(f"skills-{self._seed}-{index}")
        usable: dict[str, list[Skill]] = {}  # by topic, less those that have run out
        waiting: dict[str, list[Skill]] = {}  # those that have not had their turn in this round
        lead: Counter[str] = Counter()  # of calculations over words, by topic
        topics = section.topics()
        while topics:
            for topic in dice.shuffled(topics):
                if topic not in usable:
                    usable[topic] = self._rules.allowed(section, section.skills_of(topic))
                if topic not in waiting:
                    waiting[topic] = self._in_order(usable[topic], dice.seed())
                question, left = None, waiting[topic]
                while left and not question:
                    turn = left
                    if len({skill.numeric for skill in left}) == 2:
                        ahead = lead[topic] + lead.total()
                        numeric = ahead < 0 if ahead else dice.chance(0.5)
                        lead[topic] += 1 if numeric else -self._calculations
                        turn = [skill for skill in left if skill.numeric == numeric]
                    skill, question = self._freshest(turn, section.kind)
                    left.remove(skill)
                    if not question:
                        usable[topic].remove(skill)
                if question:
                    yield replace(self._take(question), points=section.points)
            if not (topics := [topic for topic in topics if waiting[topic]]):
                topics, waiting = [topic for topic in usable if usable[topic]], {}

    def ask(self, skill: Skill) -> Question:
        """One question of this skill. It is a repeat only if the skill has no other."""
        question = min(self._candidates(skill, None), key=self._age, default=None)
        if question is None:
            raise InputError(f"The skill {skill.id!r} has no question that may be asked here.")
        return self._take(question)

    def _counts(self, blueprint: Blueprint, n: int) -> list[int]:
        """Each section's share of `n`, rounded up or down at random.

        The running total is what is rounded, so neighbouring sections are right together too.
        """
        weights = [SEEDS * section.count for section in blueprint.section]
        if self._rules.topics or (self._rules.typed and len(weights) > 1):
            for i, section in enumerate(blueprint.section):
                shares = section.shares()
                kept = self._rules.allowed(section, section.skills())
                weights[i] = round(weights[i] * sum(shares[skill.id] for skill in kept))
        if not (total := sum(weights)):
            raise InputError(
                f"{blueprint.title} has no {'calculations' if self._rules.typed else 'questions'} "
                "on that topic. Leave out --topic or --typed, or use --track all."
            )
        start = Dice(f"counts-{self._seed}").between(0, total - 1)
        edges = [(start + n * reached) // total for reached in accumulate(weights, initial=0)]
        return [high - low for low, high in pairwise(edges)]

    def _in_order(self, skills: list[Skill], lot: int) -> list[Skill]:
        """The least asked first. Each skill draws its own lot to break a tie.

        So leaving one skill out does not change the order of the others.
        """
        return sorted(skills, key=lambda s: (self._turns[s.id], Dice(f"{lot}{s.id}").seed()))

    def _freshest(self, skills: list[Skill], kind: Kind | None) -> tuple[Skill, Question | None]:
        """The first skill with a question never seen, or else the one seen longest ago.

        A skill that has run out comes with no question.
        """
        oldest = []
        for skill in skills:
            new = (q for q in self._candidates(skill, kind) if _identity(q) not in self._asked)
            question = min(new, key=self._age, default=None)
            if question is None or not self._age(question):
                return skill, question
            oldest.append((skill, question))
        return min(oldest, key=lambda pair: self._age(pair[1]))

    def _candidates(self, skill: Skill, kind: Kind | None) -> Iterator[Question]:
        """Questions that the rules allow, up to the first that was never seen."""
        typed = self._rules.typed or kind == "number"
        # A verbal skill has only so many questions, and then the rest of its tries are no use.
        met: set[Hashable] = set()
        every = len(skill.variants) if isinstance(skill, VerbalSkill) else TRIES
        for _ in range(TRIES):
            if len(met) == every:
                return
            question = bank.ask(skill, self._dice.seed(), typed=typed)
            met.add((question.stem, _options(question)))
            fits = typed or kind in (None, question.kind)
            if fits and self._rules.allow_question(skill, question):
                yield question
                if not self._age(question):
                    return

    def _age(self, question: Question) -> int:
        """0 if it was never seen, and higher the more lately it was."""
        identity = _identity(question)
        return self._asked.get(identity) or self._seen.get(identity[0], 0)

    def _take(self, question: Question) -> Question:
        self._asked[_identity(question)] = next(self._clock)
        self._turns[question.skill] += 1
        return question


def _identity(question: Question) -> tuple[str, Hashable]:
    """An instructor's questions can share a stem such as "Which is true?", so options count too."""
    return fingerprint(question), _options(question)


def _options(question: Question) -> frozenset[str]:
    options = question.options if isinstance(question, VerbalQuestion) else ()
    return frozenset(option.text for option in options)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Workings hold no cycles, and searching a long draw for some only slows it down."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
