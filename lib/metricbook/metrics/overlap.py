"""ROUGE, exact match and token F1: a score for each item, and over a corpus their mean."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import NamedTuple

from ..messages import counted, were
from ..working import Value, Working, column, given, mean, show, step
from ..working.layout import WHOLE_TABLE
from . import columns, inputs, matching, texts
from .declaration import TEXTS, declare
from .inputs import InputError
from .matching import Gram, Marks, by_count, by_place, clipped_matches, ngrams
from .texts import Item, Texts

MEASURES = {"f1": "F1", "recall": "recall", "precision": "precision"}
KINDS = ("1", "2", "L", "Lsum")
MOST_WORDS, MOST_LINES = 20_000, 500  # for a common subsequence, whose cost grows as their square
NORMALISED = (
    "Case, punctuation and the articles a, an and the are ignored, unless the reference has "
    "nothing else."
)

of_texts = partial(declare, topic="generation", inputs=TEXTS)
of_answers = partial(
    of_texts,
    task="short-answer",
    inputs=TEXTS._replace(example=("five working days", "within five days")),
)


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

    def marks(self) -> Marks:
        truth = by_count(self.reference, self.candidate, clip=False)
        return Marks({"reference": truth, "candidate": by_count(self.candidate, self.reference)})


@of_texts(
    "ROUGE",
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
        result = _mean(name, rouge_scores(corpus, kind, measure))
    else:
        p, r, sentence = first.shares("2-gram" if kind == "2" else "word")
        f1 = 2 * p * r / (p + r) if first.matches else given("", 0)
        result = step(name, {"f1": f1, "recall": r, "precision": p}[measure])
        result = result.after(p, r).reads(sentence)
    marks = first.marks() if kind in ("1", "2") else _subsequence(truth, corpus[0][1], kind)
    note = "Words are lower-cased and not stemmed, and punctuation is dropped."
    return _explained(result, marks, corpus, note)


@of_answers(
    "exact match",
    aliases=("em",),
    formula="1 if the normalised answer equals a reference, or else 0",
    rewards="It rewards an answer with just the words of the reference, in their order.",
    use="Use it for short answers that have one right form, such as a name or a date.",
    trap="A right answer in other words scores 0, as a wrong answer does.",
)
def exact_match(reference: Texts, candidate: Texts) -> Working:
    """Whether the answer is a reference, apart from case, punctuation and articles."""
    corpus = texts.items(reference, candidate)
    scores = exact_match_scores(corpus)
    right, answers = given("right answers", sum(scores)), given("answers", len(scores))
    result = step("exact match", right / answers)
    sentence = f"Of {counted(answers, 'answer')}, {were(right)} the same as the reference."
    overlaps = [_answer_overlap(truth, corpus[0][1]) for truth in corpus[0][0]]
    closest = max(overlaps, key=lambda each: (each.reference == each.candidate, each.score()))
    return _explained(result.reads(sentence), closest.marks(), corpus, NORMALISED)


@of_answers(
    "token F1",
    aliases=("squad_f1",),
    formula="2 × precision × recall / (precision + recall), over the tokens of one answer",
    rewards="It rewards an answer that has the reference's words and few others.",
    use="Use it beside exact match, to give part marks to short answers.",
    trap="It ignores order and meaning, so a wrong answer that shares words gets part marks.",
)
def token_f1(reference: Texts, candidate: Texts) -> Working:
    """F1 over the tokens of an answer. A repeated token counts as often as it matches."""
    corpus = texts.items(reference, candidate)
    scores, (first, _) = token_f1_scores(corpus), _best(corpus[0], _answer_overlap)
    if len(corpus) > 1:
        result = _mean("token F1", scores)
    elif scores[0] and not first.matches:
        result = given("token F1", 1).reads("No answer was expected, and none was given.")
    else:
        p, r, sentence = first.shares("token")
        result = step("token F1", 2 * p * r / (p + r) if first.matches else given("", 0))
        result = result.after(p, r).reads(sentence)
    return _explained(result, first.marks(), corpus, NORMALISED)


def _subsequence(reference: str, candidate: str, kind: str) -> Marks:
    a, b = _lines(reference, kind), _lines(candidate, kind)
    places = matching.lcs_by_line(a, b)
    rows = {
        "reference": by_place([*chain(*a)], places),
        "candidate": by_place([*chain(*b)], set(places.values())),
    }
    where = " of two lines" if kind == "Lsum" else ""
    return Marks(rows, matched=f"in the longest common subsequence{where}")


def _mean(name: str, scores: list[Value]) -> Working:
    numbers = column("item", [str(i) for i in range(1, len(scores) + 1)])
    cells = scores if len(scores) <= WHOLE_TABLE else map(float, scores)
    result = step(name, mean(columns.numbers("scores", cells).named("score"), beside=(numbers,)))
    return result.reads(f"This is the mean of the scores of {counted(len(scores), 'item')}.")


def _explained(result: Working, marks: Marks, corpus: list[Item], tokens: str) -> Working:
    several = any(len(references) > 1 for references, _ in corpus)
    return (
        result.after(replace(marks, items=len(corpus)))
        .noting(tokens)
        .noting("Of several references, the one that matches best counts.", when=several)
        .noting("In a script without spaces, each character is a word.", texts.is_unspaced(corpus))
    )


def rouge_scores(corpus: list[Item], kind: str = "1", measure: str = "f1") -> list[Value]:
    inputs.one_of("kind", kind, KINDS)
    inputs.one_of("measure", measure, MEASURES)
    overlap = partial(_rouge_overlap, kind)
    return [_best(item, overlap)[0].score(measure) for item in corpus]


def exact_match_scores(corpus: list[Item]) -> list[Value]:
    pairs = ((texts.answer_tokens(truth, answer) for truth in truths) for truths, answer in corpus)
    return [int(any(truth == answer for truth, answer in each)) for each in pairs]


def token_f1_scores(corpus: list[Item]) -> list[Value]:
    overlaps = ([_answer_overlap(truth, answer) for truth in truths] for truths, answer in corpus)
    return [max(1 if o.reference == o.candidate else o.score() for o in each) for each in overlaps]


def _best(item: Item, overlap: Callable[[str, str], Overlap]) -> tuple[Overlap, str]:
    """The overlap with the reference that gives the best F1, and that reference."""
    found = [(overlap(truth, item[1]), truth) for truth in item[0]]
    return found[0] if len(found) == 1 else max(found, key=lambda pair: _float_f1(pair[0]))


def _float_f1(overlap: Overlap) -> float:
    """In floats, so that a tie between references goes the way that it does in rouge-score."""
    p, r = float(overlap.score("precision")), float(overlap.score("recall"))
    return 2 * p * r / (p + r) if overlap.matches else 0


def _answer_overlap(reference: str, candidate: str) -> Overlap:
    truth, answer = texts.answer_tokens(reference, candidate)
    return Overlap(truth, answer, clipped_matches([truth], answer))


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
