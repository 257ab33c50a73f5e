"""A show of hands: what a room votes on, and how the vote went."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from metricbook import InputError

from .. import bank
from ..bank.blueprint import check_core, in_order, quiz_on
from ..bank.distractors import OPTIONS, gap, in_last_places
from ..questions.question import NumericQuestion, Option, SingleQuestion
from ..selection import Rules, Selector

MOST_QUESTIONS = 100
TRIES = 12  # at a second question with another right answer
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


def pairs(
    n: int, topics: Sequence[str], skills: Sequence[str], seed: int | None, core: bool = False
) -> list[tuple[SingleQuestion, SingleQuestion | None]]:
    """A question of each named skill, or else `n` on the topics. Each has one for a second vote."""
    if skills and topics:
        raise InputError("Give either topics or skills=, not both.")
    if not 1 <= (count := len(skills) or n) <= MOST_QUESTIONS:
        raise InputError(f"Project 1 to {MOST_QUESTIONS} questions, not {count}.")
    if long := [name for name in skills if bank.skill(name).form == "parts"]:
        raise InputError(
            f"{long[0]!r} is in parts, and a show of hands cannot follow each student's answers. "
            "Ask it with quiz(skills=...), or on paper."
        )
    if core:
        check_core(skills)
    selector = Selector(seed, Rules(("plain", "picture"), if_named=()))
    drawn = selector.select(in_order(skills) if skills else quiz_on(topics, core=core), count)
    return [(q, second(q, selector)) for question in drawn for q in question.separately()]


def second(question: SingleQuestion, selector: Selector) -> SingleQuestion | None:
    """The same skill with another right answer, or failing that another stem, if it has one."""
    others = []
    for _ in range(TRIES):
        (other,) = selector.ask(bank.skill(question.skill)).separately()
        if _right_answer(other) != _right_answer(question):
            return other
        others.append(other)
    return next((other for other in others if other.stem != question.stem), None)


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


def _right_answer(question: SingleQuestion) -> object:
    """As someone who saw it would remember it."""
    if isinstance(question, NumericQuestion):
        return round(question.working, 2)
    return {option.text for option in question.options if option.correct}
