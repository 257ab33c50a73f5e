"""A show of hands: what a room votes on, and how the vote went."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from metricbook import InputError

from .. import bank
from ..bank.dice import Dice
from ..bank.distractors import OPTIONS, gap, in_last_places
from ..questions.question import NumericQuestion, Option, SingleQuestion

MOST_QUESTIONS = 100
OTHER = Option("another number", False, "Check your steps against the working.")


class Vote(NamedTuple):
    """The hands raised for each of a question's options."""

    question: SingleQuestion
    hands: tuple[int, ...]

    def share(self, hands: int) -> Fraction | None:
        """None if nobody voted."""
        return Fraction(hands, sum(self.hands)) if any(self.hands) else None

    @property
    def right(self) -> int:
        options = self.question.options
        return sum(n for n, option in zip(self.hands, options, strict=True) if option.correct)


def deal(n: int, topics: Sequence[str], skills: Sequence[str], dice: Dice) -> list[SingleQuestion]:
    """One question of each named skill, in that order, or else `n` on the topics."""
    if skills and topics:
        raise InputError("Give either topics or skills=, not both.")
    if not 1 <= (count := len(skills) or n) <= MOST_QUESTIONS:
        raise InputError(f"Project 1 to {MOST_QUESTIONS} questions, not {count}.")
    if long := [name for name in skills if bank.skill(name).form == "parts"]:
        raise InputError(
            f"{long[0]!r} is in parts, and a show of hands cannot follow each student's answers. "
            "Ask it with quiz(skills=...), or on paper."
        )
    if skills:
        drawn = [bank.ask(bank.skill(name), dice.seed()) for name in skills]
    else:
        drawn = bank.draw(n, topics, seed=dice.seed())
    return [question for question in drawn if isinstance(question, SingleQuestion)]


def variant(question: SingleQuestion, dice: Dice) -> SingleQuestion | None:
    """The same template with another answer or scenario, if it has one."""
    source = bank.skill(question.skill)
    for _ in range(bank.RETRIES):
        other = bank.ask(source, dice.seed())
        if isinstance(other, SingleQuestion) and _gist(other) != _gist(question):
            return other
    return None


def ballot(question: SingleQuestion) -> SingleQuestion:
    """The question with something to vote on.

    One that is answered by typing gets its key and its likeliest mistakes, in order of size.
    Those can give the key away, so the room should see them only after working it out.
    """
    if question.options or not isinstance(question, NumericQuestion):
        return question
    key, scale = question.working, question.scale
    options = {
        in_last_places(key, scale): Option(scale.text(key), True, question.reason, None, key)
    }
    for mistake, working in question.slips:
        size = in_last_places(working, scale)
        if len(options) < OPTIONS and all(abs(size - other) > gap(scale) for other in options):
            options[size] = Option(scale.text(working), False, mistake.feedback, mistake, working)
    return replace(question, options=(*(options[size] for size in sorted(options)), OTHER))


def _gist(question: SingleQuestion) -> object:
    """What someone who saw the answer would remember."""
    if isinstance(question, NumericQuestion):
        return round(question.working, 2)
    return question.stem, {option.text for option in question.options}
