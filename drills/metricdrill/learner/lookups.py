"""What the tutor fetches for a learner: a word from the glossary, or another question."""

from metricbook import InputError

from .. import bank
from ..questions.feedback import Feedback, Heading
from ..questions.question import NumericQuestion, Question
from ..selection import Rules, Selector, fingerprint

TRIES = 20


def looked_up(term: str) -> list[Feedback]:
    """Raises InputError, with the nearest names, if the glossary does not have it."""
    from metrictools.glossary import entries

    said: list[Feedback] = []
    for entry in entries(term.strip(" ?\"'")[:60]):
        facts = {"Formula": entry.formula, "Range": entry.range, "Rewards": entry.rewards}
        lines = [f"{label}: {text}" for label, text in facts.items() if text]
        said += [Heading(entry.title), *filter(None, [entry.means, *lines, entry.trap])]
    return said


def another(question: Question) -> Question:
    """One of the same skill, with other numbers or in another situation, and another answer."""
    skill, own = bank.skill(question.skill), fingerprint(question)
    selector = Selector(None, Rules(typed=skill.numeric), {own: 1})
    for _ in range(TRIES):
        other = selector.ask(skill)
        same_key = isinstance(other, NumericQuestion) and other.answer == question.answer
        if fingerprint(other) != own and not same_key:
            return other
    advice = " Ask for a hint instead." if question.hint else ""
    raise InputError(f"There is no other question like this one to show.{advice}")
