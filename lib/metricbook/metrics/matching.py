"""What two lists of tokens have in common, and how that is marked on the words."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Literal, NamedTuple

from ..working import Working
from ..working.expression import Prose
from ..working.text import wrapped

SHOWN = 40  # words of a text; of its n-grams, a quarter as many
BRACKETS = {"matched": "[%s]", "clipped": "(%s)", "": "%s"}

Gram = str | tuple[str, ...]


def ngrams(tokens: Sequence[str], n: int) -> Sequence[Gram]:
    """Every run of n tokens."""
    return tokens if n == 1 else list(zip(*[tokens[i:] for i in range(n)], strict=False))


def allowance(references: Sequence[Sequence[Gram]]) -> Counter[Gram]:
    """How often each n-gram may match: the most times that any one reference has it."""
    return reduce(or_, map(Counter, references))


def clipped_matches(references: Sequence[Sequence[Gram]], candidate: Sequence[Gram]) -> int:
    """How many of the candidate's n-grams match, each no more often than its allowance."""
    distinct = set(candidate)
    if len(distinct) == len(candidate):  # nothing repeats, so nothing is clipped
        return len(distinct) - len(distinct.difference(*references))
    allowed = allowance(references)
    return sum([min(n, allowed[gram]) for gram, n in Counter(candidate).items() if gram in allowed])


def _lcs_columns(reference: Sequence[str], candidate: Sequence[str]) -> Iterator[int]:
    """The usual table of longest common subsequences, with each column held in one integer.

    Bit i is 0 where reference word i makes the subsequence longer (Hyyrö, 2004).
    """
    places: dict[str, int] = {}
    for i, word in enumerate(reference):
        places[word] = places.get(word, 0) | 1 << i
    yield (column := (ones := (1 << len(reference)) - 1))
    for word in candidate:
        if same := column & places.get(word, 0):
            column = ((column + same) | (column - same)) & ones
        yield column


def lcs_length(reference: Sequence[str], candidate: Sequence[str]) -> int:
    """The most words that both have in the same order, with gaps allowed."""
    *_, last = _lcs_columns(reference, candidate)
    return len(reference) - last.bit_count()


def lcs(reference: Sequence[str], candidate: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The places of those words in each text, last first. Ties go as in rouge-score."""
    columns = list(_lcs_columns(reference, candidate))
    i, j = len(reference), len(candidate)
    while i and j:
        if reference[i - 1] == candidate[j - 1]:
            i, j = i - 1, j - 1
            yield i, j
        elif columns[j] >> (i - 1) & 1:
            i -= 1
        else:
            j -= 1


def lcs_by_line(reference: list[list[str]], candidate: list[list[str]]) -> dict[int, int]:
    """`lcs` for every pair of lines. A word matches no more often than the candidate has it."""
    unused = Counter(word for line in candidate for word in line)
    places, start = {}, 0
    for line in reference:
        found: dict[int, int] = {}
        offset = 0
        for other in candidate:
            found |= {i: offset + j for i, j in lcs(line, other)}
            offset += len(other)
        for i in sorted(found):
            if unused[line[i]]:
                unused[line[i]] -= 1
                places[start + i] = found[i]
        start += len(line)
    return places


class Word(NamedTuple):
    """A token or an n-gram. A clipped one is in the reference, but fewer times."""

    text: str
    mark: Literal["matched", "clipped", ""]


def by_count(grams: Sequence[Gram], *others: Sequence[Gram], clip: bool = True) -> list[Word]:
    """Each n-gram, marked by whether the other texts have one left for it to match."""
    left, marked = allowance(others), []
    for gram in grams:
        text = gram if isinstance(gram, str) else " ".join(gram)
        if left[gram]:
            left[gram] -= 1
            marked.append(Word(text, "matched"))
        else:
            marked.append(Word(text, "clipped" if clip and gram in left else ""))
    return marked


def by_place(tokens: Sequence[str], places: Container[int]) -> list[Word]:
    return [Word(token, "matched" if i in places else "") for i, token in enumerate(tokens)]


class MarkedWords(NamedTuple):
    """The marked words above a working. In a corpus, they are those of the first item."""

    rows: dict[str, list[Word]]
    items: int = 1
    matched: str = "matched"

    def table(self) -> Prose:
        lines = []
        for label, words in self.rows.items():
            grams = bool(words) and " " in words[0].text
            most = SHOWN // 4 if grams else SHOWN
            pieces = [BRACKETS[word.mark] % _tidy(word.text) for word in words[:most]]
            if len(words) > most:
                pieces.append(f"… {len(words) - most:,} more")
            first, *rest = wrapped(pieces or ["—"], " · " if grams else " ", 66)
            lines += [(label, first), *(("", line) for line in rest)]
        key = f"[{self.matched}]"
        if any(word.mark == "clipped" for words in self.rows.values() for word in words):
            key += "  (clipped: more often than in the reference)"
        return Prose(("text" if self.items == 1 else "first item", key), tuple(lines))


def marks(working: Working) -> dict[str, list[Word]]:
    """The marked words of a text metric's result, by row: "reference", "candidate", "2-grams"."""
    return next(item.rows for item in working.shown_with if isinstance(item, MarkedWords))


def _tidy(text: str) -> str:
    """Shorten a word to fit on a line, and replace any control characters."""
    most = 60 if text.isascii() else 30
    text = text if len(text) <= most else text[: most - 1] + "…"
    return "".join(character if character.isprintable() else "?" for character in text)
