"""Whether the answers to a question speak against its key, by more than chance explains.

Each question has two signs of a wrong key, and each sign is a one-sided z-test. One level is
divided among the exam's tests, so a longer exam raises no more false alarms. Only the tests that
point against a key take a share, and their p-values are doubled to pay for that choice
(conditional Bonferroni). A class that guesses shows neither sign.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from math import hypot, sqrt
from statistics import NormalDist, fmean, pstdev
from typing import NamedTuple

from ...questions.question import NumericQuestion, VerbalQuestion
from ..marking.answers import MarkedCell

LEVEL = 0.025  # for the whole exam


class ColumnAnswer(NamedTuple):
    answer: MarkedCell
    rest: float  # the student's points on the other questions


def evidence(columns: Sequence[tuple[Sequence[ColumnAnswer], float | None]]) -> list[str]:
    """For each question's attempts and discrimination: why its key is in doubt, or nothing."""
    signs = [_signs(*column) for column in columns]
    tests = sum(z > 0 for pair in signs for z, _ in pair)
    critical = NormalDist().inv_cdf(1 - LEVEL / 2 / max(tests, 1))
    return [why if z > critical else "" for z, why in map(max, signs)]


def _signs(
    attempts: Sequence[ColumnAnswer], discrimination: float | None
) -> list[tuple[float, str]]:
    """Each sign's z-score, and what it shows."""
    standard_errors = discrimination * sqrt(len(attempts) - 1) if discrimination else 0
    # Where strong students do find the key, a popular wrong answer is only a good trap.
    lead = _lead_of_a_wrong_answer(attempts) if attempts and standard_errors < 1 else 0
    return [
        (-standard_errors, "strong students were wrong more often than weak ones"),
        (lead, "even strong students preferred one wrong answer to the key"),
    ]


def _lead_of_a_wrong_answer(attempts: Sequence[ColumnAnswer]) -> float:
    """A weighted sign test of the key against its best rival, as a z-score.

    A vote weighs 1 plus the student's standard score on the other questions. A verbal question has
    a key for each of its scenarios, so each key meets its own rival.
    """
    scores = [attempt.rest for attempt in attempts]
    mean, spread = fmean(scores), pstdev(scores) or 1
    votes: dict[Hashable, dict[Hashable, list[float]]] = defaultdict(lambda: defaultdict(list))
    for answer, rest in attempts:
        if (meaning := _meaning(answer)) is not None:
            options = answer.question.options if isinstance(answer.question, VerbalQuestion) else ()
            key = frozenset(option.text for option in options if option.correct)
            votes[key][meaning].append(1 + (rest - mean) / spread)
    signed: list[float] = []
    for answers in votes.values():
        right = answers.pop("right", [])
        rival = max(answers.values(), key=sum, default=[])
        if sum(rival) > sum(right):
            signed += [*rival, *(-weight for weight in right)]
    return sum(signed) / (hypot(*signed) or 1)


def _meaning(answer: MarkedCell) -> Hashable:
    """What an answer says on any paper. Two stray typed numbers have nothing in common."""
    if answer.outcome == "right":
        return "right"
    if not answer.text or (answer.is_unnamed and not answer.question.options):
        return None
    if isinstance(answer.question, NumericQuestion):
        return answer.mistakes
    return frozenset(answer.question.lettered[letter].text for letter in answer.text)
