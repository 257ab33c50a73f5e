"""Hints in degrees, derived from the question. None of them states the answer."""

import re

from metricbook.working.notation import Notation

from .feedback import Feedback, Outcome
from .question import NumericQuestion, Option, SingleQuestion
from .steps.walk import Walk
from .steps.wording import explained


def hints(question: SingleQuestion, notation: Notation) -> list[list[Feedback]]:
    """The idea first. Then the formula and the first step, or else options that are ruled out."""
    found: list[tuple[str, list[Feedback]]] = [(question.hint, [])] if question.hint else []
    if isinstance(question, NumericQuestion):
        found.append(("Here is the formula.", [*explained(question, notation)]))
        if first_step := Walk(question, 1).opening(notation):
            found.append(("Here is the first step.", first_step))
    elif question.is_choice:
        for letter, option in _to_rule_out(question):
            found.append((f"You can rule out {letter}. {option.feedback}".strip(), []))
    return [
        [
            Outcome(
                "neutral", f"Hint {number} of {len(found)}:" if number > 1 else "Hint:", sentence
            ),
            *more,
        ]
        for number, (sentence, more) in enumerate(found, 1)
    ]


def _to_rule_out(question: SingleQuestion) -> list[tuple[str, Option]]:
    """Up to two, but never the last wrong one. A reason that echoes the key's comes last."""
    key = _words(" ".join(f"{o.text} {o.feedback}" for o in question.options if o.correct))
    wrong = [(letter, o) for letter, o in question.lettered.items() if not o.correct]
    wrong.sort(key=lambda pair: len(_words(pair[1].feedback) & key))
    return wrong[:-1][:2]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
