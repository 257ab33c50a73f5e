"""Ways to answer a verbal question without thinking, as a test-wise candidate would try."""

import re
from collections.abc import Callable
from functools import cache

from ...questions.question import SingleQuestion
from .guessers import Guesser, Scores, opposite, position

FILLER = frozenset(
    {"a", "an", "and", "are", "as", "at", "be", "by", "for", "in", "is", "it", "its", "of", "on"}
    | {"or", "s", "that", "the", "to", "with"}
)
ABSOLUTES = "always never all every only must cannot any no none nothing certain guarantees"
HEDGES = "may might could can some often usually about most likely depends unknown perhaps"


@cache
def words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+(?:\.\d+)?", text.lower()))


def each(score: Callable[[str], float]) -> Guesser:
    return lambda question: [score(option.text) for option in question.options]


def containing(vocabulary: str) -> Guesser:
    return each(lambda text: bool(words(text) & words(vocabulary)))


def length_rank(rank: int) -> Guesser:
    def guesser(question: SingleQuestion) -> Scores:
        lengths = each(len)(question)
        return [-abs(length - sorted(lengths)[rank]) for length in lengths]

    return guesser


def echo(ignored: frozenset[str]) -> Guesser:
    return lambda q: [len(words(o.text) & words(q.stem_text) - ignored) for o in q.options]


def shared_words(ignored: frozenset[str]) -> Guesser:
    def guesser(question: SingleQuestion) -> Scores:
        sets = [words(option.text) - ignored for option in question.options]
        return [sum(len(mine & other) for other in sets) - len(mine) for mine in sets]

    return guesser


def has_a_twin(question: SingleQuestion) -> Scores:
    """One of the two options that look most alike."""
    sets = [words(option.text) for option in question.options]
    return [
        max(len(mine & other) / (len(mine | other) or 1) for j, other in enumerate(sets) if i != j)
        for i, mine in enumerate(sets)
    ]


CUES = {
    "longest": each(len),
    "most words": each(lambda text: len(text.split())),
    "echo of the stem": echo(FILLER),
    "echo of the stem, small words too": echo(frozenset()),
    "words shared with other options": shared_words(FILLER),
    "words shared, small words too": shared_words(frozenset()),
    "has a twin": has_a_twin,
    "always or never": containing("always never"),
    "any absolute word": containing(ABSOLUTES),
    "hedged": containing(HEDGES),
    "gives a reason": containing("because since as so"),
    "says because": containing("because"),
    "has a number": each(lambda text: any(letter.isdigit() for letter in text)),
    "has a second clause": each(lambda text: bool(re.search("[,:;]", text))),
}
VERBAL: dict[str, Guesser] = {
    **{f"position {letter}": position(i) for i, letter in enumerate("ABCDE")},
    **CUES,
    **{f"opposite of {name}": opposite(guesser) for name, guesser in CUES.items()},
    "anything but the longest": lambda q: [score < 0 for score in length_rank(-1)(q)],
    "anything but the shortest": lambda q: [score < 0 for score in length_rank(0)(q)],
    "second shortest": length_rank(1),
    "second longest": length_rank(-2),
}
