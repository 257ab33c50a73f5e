"""Questions chosen for one learner, who should meet stems that they have not seen."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, cycle

from metricbook import InputError
from metricbook.messages import suggest

from . import bank
from .bank import Skill
from .bank.dice import Dice
from .learner.records import digest
from .questions.mistake import Mistake
from .questions.question import Question, SingleQuestion

DRAWS = 60  # from one skill, before concluding that it has nothing better to ask
GLANCE = 20  # draws that show whether a skill offers a mistake


def mistake_named(id: str) -> Mistake:
    known = bank.mistakes()
    if found := known.get(id.strip().lower()):
        return found
    advice = suggest(id, list(known)) or "`metricdrill progress` lists the ones that you have made."
    raise InputError(f"There is no mistake {id[:40]!r}. {advice}")


class Dealer:
    """`seen` holds the digests of the stems shown before, with higher numbers for later ones."""

    def __init__(self, seen: Mapping[str, int], seed: int, typed: bool = False) -> None:
        self._seen, self._dice, self._typed = dict(seen), Dice(seed), typed
        self._earlier = max(seen.values(), default=0)
        self._turns = count(self._earlier + 1)

    def ask(self, source: Skill) -> Question:
        """A new stem if the skill has one, or else the one seen longest ago."""
        return self._take(self._oldest(self._draws(source, DRAWS)))

    def refreshed(self, questions: Sequence[Question]) -> list[Question]:
        """The same skills, with a newer question in place of each that has been seen."""
        if not self._earlier:
            return list(questions)
        stale = [digest(question) in self._seen for question in questions]
        kept = [q if old else self._take(q) for q, old in zip(questions, stale, strict=True)]
        return [self.ask(_source(q)) if old else q for q, old in zip(kept, stale, strict=True)]

    def in_turn(
        self, sources: Sequence[Skill], n: int, on: Mistake | None = None
    ) -> list[Question]:
        """Up to `n` different questions from these skills, each offering the mistake if given."""
        dealt, spent = [], set()
        for source in cycle(sources):
            draws = (q for q in self._draws(source, DRAWS) if not on or _offers(q, on))
            question = None if source.id in spent else self._oldest(draws)
            if question and self._age(question) <= self._earlier:
                dealt.append(self._take(question))
            else:
                spent.add(source.id)
            if len(dealt) == n or len(spent) == len(sources):
                break
        return dealt

    def tempting(self, mistake: Mistake, n: int) -> list[Question]:
        """Questions on which this mistake can be made: its own topic's, or failing that any."""
        for sources in (bank.skills_of(mistake.topic), bank.skills()):
            usable = (source for source in sources if source.numeric or not self._typed)
            found = [s for s in usable if any(_offers(q, mistake) for q in self._draws(s, GLANCE))]
            if found:
                return self.in_turn(self._dice.shuffled(found), n, mistake)
        return []

    def _draws(self, source: Skill, most: int) -> Iterator[Question]:
        return (bank.ask(source, self._dice.seed(), typed=self._typed) for _ in range(most))

    def _age(self, question: Question) -> int:
        return self._seen.get(digest(question), 0)

    def _oldest(self, questions: Iterator[Question]) -> Question | None:
        seen = []
        for question in questions:
            if not self._age(question):
                return question
            seen.append(question)
        return min(seen, key=self._age, default=None)

    def _take(self, question: Question | None) -> Question:
        assert question
        self._seen[digest(question)] = next(self._turns)
        return question


def _source(question: Question) -> Skill:
    """From its own topic if it is there, which saves reading the others."""
    same = (s for s in bank.skills_of(question.topic) if s.id == question.skill)
    return next(same, None) or bank.skill(question.skill)


def _offers(question: Question, mistake: Mistake) -> bool:
    if isinstance(question, SingleQuestion) and question.options:
        return any(option.mistake == mistake for option in question.options)
    return mistake in question.mistakes
