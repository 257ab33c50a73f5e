"""ROUGE: the words that two texts share. The score of a corpus is the mean over its items."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import NamedTuple

from ..messages import counted
from ..working import Value, Working, column, given, mean, show, step
from ..working.layout import WHOLE_TABLE
from . import columns, inputs, matching, texts
from .declaration import TEXTS, declare
from .inputs import InputError
from .matching import Gram, MarkedWords, by_count, by_place, clipped_matches, ngrams
from .texts import Item, Texts

MEASURES = {"f1": "F1", "recall": "recall", "precision": "precision"}
KINDS = ("1", "2", "L", "Lsum")
MOST_WORDS, MOST_LINES = 20_000, 500  # for a common subsequence, whose cost grows as their square


class Overlap(NamedTuple):
    """A reference and a candidate as tokens or n-grams, and how many of those match."""

    reference: Sequence[Gram]
    candidate: Sequence[Gram]
    matches: int

    def score(self, measure: str = "f1") -> Value:
        r, c = len(self.reference), len(self.candidate)
        below = r + c if measure == "f1" else 2 * r if measure == "recall" else 2 * c
        return Fraction(2 * self.matches, below) if self.matches else 0

    def shares(self, unit: str) -> tuple[Working, Working, str]:
        """Precision, recall, and their counts in words. A share of nothing counts 0."""
        matches = given("matches", self.matches)
        made = given(f"candidate {unit}s", len(self.candidate))
        wanted = given(f"reference {unit}s", len(self.reference))
        p = step("precision", matches / made) if made else given("precision", 0).after(made)
        r = step("recall", matches / wanted) if wanted else given("recall", 0).after(wanted)
        sizes = f"the candidate's {counted(made, unit)} and the reference's {show(wanted)}"
        return p.after(matches), r, f"Of {sizes}, the number that match is {show(matches)}."

    def marks(self) -> MarkedWords:
        truth = by_count(self.reference, self.candidate, clip=False)
        output = by_count(self.candidate, self.reference)
        return MarkedWords({"reference": truth, "candidate": output})


@declare(
    "ROUGE",
    topic="generation",
    inputs=TEXTS,
    task="summary",
    variants={
        f"rouge{gap}{kind.lower()}{end}": {"kind": kind} | ({"measure": end[1:]} if end else {})
        for kind in KINDS
        for gap in ("_", "")
        for end in ("", "_f1", "_recall", "_precision")
    },
    formula="recall = matches / reference n-grams; precision = matches / candidate n-grams; F1",
    rewards="It rewards a text that covers the words of the reference.",
    use="Use it for summaries, where the usual failure is to leave something out.",
    trap="Padding raises its recall, and ROUGE-1 ignores the order of the words.",
)
def rouge(reference: Texts, candidate: Texts, kind: str = "1", measure: str = "f1") -> Working:
    """The words ("1"), pairs ("2") or longest common subsequence ("L") that two texts share.

    "Lsum" takes each line as a sentence. `measure` is "f1", "recall" or "precision".
    """
    corpus = texts.items(reference, candidate)
    inputs.one_of("kind", kind, KINDS)
    inputs.one_of("measure", measure, MEASURES)
    name = f"ROUGE-{kind} {MEASURES[measure]}"
    first, truth = _best(corpus[0], partial(_rouge_overlap, kind))
    if len(corpus) > 1:
        result = mean_of_items(name, rouge_scores(corpus, kind, measure))
    else:
        p, r, sentence = first.shares("2-gram" if kind == "2" else "word")
        f1 = 2 * p * r / (p + r) if first.matches else given("", 0)
        result = step(name, {"f1": f1, "recall": r, "precision": p}[measure])
        result = result.after(p, r).reads(sentence)
    marks = first.marks() if kind in ("1", "2") else _subsequence(truth, corpus[0][1], kind)
    note = "Words are lower-cased and not stemmed, and punctuation is dropped."
    if kind == "Lsum" and not texts.has_line_breaks(corpus):
        result = result.noting(
            "Each text is one line, so this is ROUGE-L. End each sentence with \\n."
        )
    return explained(result, marks, corpus, note)


def _subsequence(reference: str, candidate: str, kind: str) -> MarkedWords:
    a, b = _lines(reference, kind), _lines(candidate, kind)
    places = matching.lcs_by_line(a, b)
    rows = {
        "reference": by_place([*chain(*a)], places),
        "candidate": by_place([*chain(*b)], set(places.values())),
    }
    where = " of two lines" if kind == "Lsum" else ""
    return MarkedWords(rows, matched=f"in the longest common subsequence{where}")


def mean_of_items(name: str, scores: list[Value]) -> Working:
    numbers = column("item", [str(i) for i in range(1, len(scores) + 1)])
    cells = scores if len(scores) <= WHOLE_TABLE else map(float, scores)
    result = step(name, mean(columns.numbers("scores", cells).named("score"), beside=(numbers,)))
    return result.reads(f"This is the mean of the scores of {counted(len(scores), 'item')}.")


def explained(
    result: Working, marks: MarkedWords, corpus: list[Item], tokens: str, any_script: bool = True
) -> Working:
    """The result with the first item's words marked, and notes on how texts were compared."""
    unspaced = any_script and texts.is_unspaced(corpus)
    several = any(len(references) > 1 for references, _ in corpus)
    return (
        result.after(marks._replace(items=len(corpus)))
        .noting(tokens)
        .noting("Of several references, the one that matches best counts.", when=several)
        .noting("In a script without spaces, each character is a word.", when=unspaced)
    )


def rouge_scores(corpus: list[Item], kind: str = "1", measure: str = "f1") -> list[Value]:
    inputs.one_of("kind", kind, KINDS)
    inputs.one_of("measure", measure, MEASURES)
    overlap = partial(_rouge_overlap, kind)
    return [_best(item, overlap)[0].score(measure) for item in corpus]


def _best(item: Item, overlap: Callable[[str, str], Overlap]) -> tuple[Overlap, str]:
    """The overlap with the reference that gives the best F1, and that reference."""
    found = [(overlap(truth, item[1]), truth) for truth in item[0]]
    return found[0] if len(found) == 1 else max(found, key=lambda pair: _float_f1(pair[0]))


def _float_f1(overlap: Overlap) -> float:
    """In floats, so that a tie between references goes the way that it does in rouge-score."""
    p, r = float(overlap.score("precision")), float(overlap.score("recall"))
    return 2 * p * r / (p + r) if overlap.matches else 0


def _rouge_overlap(kind: str, reference: str, candidate: str) -> Overlap:
    if kind in ("1", "2"):
        wanted, made = (ngrams(texts.words(text), int(kind)) for text in (reference, candidate))
        return Overlap(wanted, made, clipped_matches([wanted], made))
    a, b = _lines(reference, kind), _lines(candidate, kind)
    if kind == "L":
        return Overlap(a[0], b[0], matching.lcs_length(a[0], b[0]))
    return Overlap([*chain(*a)], [*chain(*b)], len(matching.lcs_by_line(a, b)))


def _lines(text: str, kind: str) -> list[list[str]]:
    lines = [texts.words(line) for line in (text.split("\n") if kind == "Lsum" else [text])]
    lines = [*filter(None, lines)] or [[]]
    if len(lines) > MOST_LINES or sum(map(len, lines)) > MOST_WORDS:
        raise InputError(
            f"The text that starts {text[:20]!r} is too long. ROUGE-L takes {MOST_WORDS:,} words, "
            f"and ROUGE-Lsum takes them in up to {MOST_LINES} lines. Pass a corpus as a list."
        )
    return lines
