"""Ways to answer a calculation without thinking, and how far any guesser beats chance.

A guesser gives every option a score and picks the highest, or the highest two in a choose-two.
To try another cue, add a line to NUMERIC.
"""

import re
from collections.abc import Callable, Sequence
from itertools import combinations
from math import comb
from statistics import fmean
from typing import Any

from ...questions.question import SingleQuestion

Scores = Sequence[Any]  # one for each option: numbers, or tuples of them
Guesser = Callable[[SingleQuestion], Scores]


def values(question: SingleQuestion) -> list[float]:
    return [float(option.text.replace("−", "-")) for option in question.options]


def position(index: int) -> Guesser:
    return lambda question: [i == index for i in range(len(question.options))]


def size_rank(rank: int) -> Guesser:
    return lambda question: [x == sorted(values(question))[rank] for x in values(question)]


def nearest_mean(question: SingleQuestion) -> Scores:
    xs = values(question)
    return [-round(abs(x - sum(xs) / len(xs)), 9) for x in xs]


def closest_pair(question: SingleQuestion) -> Scores:
    xs = values(question)
    return [-round(min(abs(x - y) for y in xs if y != x), 9) for x in xs]


def outer_of_closest_pair(question: SingleQuestion) -> Scores:
    return list(zip(closest_pair(question), opposite(nearest_mean)(question), strict=True))


def inner_of_closest_pair(question: SingleQuestion) -> Scores:
    return list(zip(closest_pair(question), nearest_mean(question), strict=True))


def complement_pair(question: SingleQuestion) -> Scores:
    xs = values(question)
    paired = {x for pair in combinations(xs, 2) if abs(sum(pair) - 1) < 0.0015 for x in pair}
    return [x in paired for x in xs]


def least_round(question: SingleQuestion) -> Scores:
    return [len(option.text.partition(".")[2].rstrip("0")) for option in question.options]


def in_the_stem(question: SingleQuestion) -> Scores:
    printed = [float(n) for n in re.findall(r"\d+(?:\.\d+)?", question.stem_text)]
    printed += [int(n) / 100 for n in re.findall(r"(\d+)%", question.stem_text)]
    return [x in printed for x in values(question)]


def nearest_to(target: float) -> Guesser:
    return lambda question: [-abs(x - target) for x in values(question)]


def half_or_double(question: SingleQuestion) -> Scores:
    """Many slips drop or add a factor of 2."""
    xs = values(question)
    return [any(x != y and min(abs(x - 2 * y), abs(y - 2 * x)) < 0.0025 for y in xs) for x in xs]


def opposite(guesser: Guesser) -> Guesser:
    return lambda question: [-score for score in guesser(question)]


SIZE_RANKS = {f"size rank {rank + 1}": size_rank(rank) for rank in range(4)}
NUMERIC: dict[str, Guesser] = {
    **{f"position {letter}": position(i) for i, letter in enumerate("ABCD")},
    **SIZE_RANKS,
    "nearest the mean": nearest_mean,
    "furthest from the mean": opposite(nearest_mean),
    "closest pair": closest_pair,
    "outer one of the closest pair": outer_of_closest_pair,
    "inner one of the closest pair": inner_of_closest_pair,
    "not the closest pair": opposite(closest_pair),
    "complement pair": complement_pair,
    "printed in the stem": in_the_stem,
    "not printed in the stem": opposite(in_the_stem),
    "half or double another": half_or_double,
    "nearest to 0.5": nearest_to(0.5),
    "nearest to 0.7": nearest_to(0.7),
    "least round": least_round,
    "most round": opposite(least_round),
}


def chance(question: SingleQuestion) -> float:
    """The chance that a blind guess is fully right."""
    return 1 / comb(len(question.options), len(question.key_letters))


def chance_of_success(scores: Scores, question: SingleQuestion) -> float:
    """The chance that the highest scores are the keys. Ties are broken at random."""
    wanted = len(question.key_letters)
    cut = sorted(scores)[-wanted]
    marks = list(zip(scores, (option.correct for option in question.options), strict=True))
    sure = [correct for score, correct in marks if score > cut]
    tied = [correct for score, correct in marks if score == cut]
    more = wanted - len(sure)
    return all(sure) * comb(sum(tied), more) / comb(len(tied), more)


def edge(guesser: Guesser, questions: Sequence[SingleQuestion]) -> float:
    """The points by which a guesser beats chance."""
    return 100 * fmean(chance_of_success(guesser(q), q) - chance(q) for q in questions)
