"""Exact match and token F1, for short answers, and how an answer is normalised for them."""

import re
import string
from functools import cache, partial
from unicodedata import category, normalize

from ..messages import counted, were
from ..working import Value, Working, given, step
from . import texts
from .declaration import TEXTS, declare
from .matching import clipped_matches
from .overlap import Overlap, explained, mean_of_items
from .texts import UNSPACED, Item, Texts

ARTICLES = ("a", "an", "the")
DASHES = "[‐‑‒–−﹣－]"  # each is typed for a hyphen or a minus sign
THOUSANDS = r"(?<![\d.,])[1-9]\d{0,2}(,\d\d)*(,\d{3})+(?!,?\d)"
# The punctuation that is a part of a number or a name.
MEANINGFUL = rf"""(?x) (?=[^\w ]|_|[ ]\W) (
      (?<=\d) (?:[^\w\s]|_)+ (?=\d)                 # 2.5   1/2   10:30   1914-18
    | (?<=\d) [ ][-+*/:][ ] (?=\d)                  # 3 + 4
    | (?<![\w.]) [.,] (?=\d)                        # .5
    | (?<![^\W{UNSPACED}]) (?<!-) - (?=[^\s-])      # -3   -x, but not COVID-19
    | ^-[ ] (?=\d) | (?<=\de) - (?=\d)              # - 3   1e-5
    | [<>]=?[ ]? (?=[-$.]?\d)                       # <5
    | [ ]?[%％‰] | \^ | (?<=\d) / | / (?=\d)         # 5%   2^n   1/x
    | (?<=\w) (?:[+\#]+ | -(?![\w-]))               # C++   C#   A-
    )"""
NUMERALS = "〇零一二两三四五六七八九十百千万亿億๐-๙"  # a run of them is one token
TOKEN = rf"[{NUMERALS}]+|[{UNSPACED}]|[^\s{UNSPACED}]+"

OUR_RULE = (
    "Case, punctuation and the articles a, an and the are ignored. Punctuation that is a part of "
    "a number or a name is kept, as in -2.5 or C++."
)
SQUAD_RULE = (
    "SQuAD's rule ignores case, the articles a, an and the, and all ASCII punctuation. "
    "So it takes -2.5 for 25."
)

of_answers = partial(
    declare,
    topic="generation",
    task="short-answer",
    inputs=TEXTS._replace(example=("five working days", "within five days")),
)


@of_answers(
    "exact match",
    aliases=("EM",),
    variants={name: {"squad": True} for name in ("squad_exact_match", "squad_exact", "squad_em")},
    formula="1 if the normalised answer equals a reference, or else 0",
    rewards="It rewards an answer with just the words of the reference, in their order.",
    use="Use it for short answers that have one right form, such as a name or a date.",
    trap="A right answer in other words scores 0, as a wrong answer does.",
)
def exact_match(reference: Texts, candidate: Texts, squad: bool = False) -> Working:
    """Whether the answer is a reference, apart from case, punctuation and articles.

    With `squad`, texts are normalised as the SQuAD benchmark does it.
    """
    corpus = texts.items(reference, candidate, may_have_no_answer=True)
    scores = exact_match_scores(corpus, squad)
    right, answers = given("right answers", sum(scores)), given("answers", len(scores))
    result = step("SQuAD exact match" if squad else "exact match", right / answers)
    sentence = f"Of {counted(answers, 'answer')}, {were(right)} the same as the reference."
    return _explained(result.reads(sentence), corpus, squad)


@of_answers(
    "token F1",
    variants={name: {"squad": True} for name in ("squad_f1", "squad_token_f1")},
    formula="2 × precision × recall / (precision + recall), over the tokens of one answer",
    rewards="It rewards an answer that has the reference's words and few others.",
    use="Use it beside exact match, to give part marks to short answers.",
    trap="It ignores order and meaning, so a wrong answer that shares words gets part marks.",
)
def token_f1(reference: Texts, candidate: Texts, squad: bool = False) -> Working:
    """F1 over the tokens of an answer. A repeated token counts as often as it matches.

    With `squad`, texts are normalised as the SQuAD benchmark does it.
    """
    corpus = texts.items(reference, candidate, may_have_no_answer=True)
    name, first = "SQuAD F1" if squad else "token F1", _closest(corpus[0], squad)
    if len(corpus) > 1:
        result = mean_of_items(name, token_f1_scores(corpus, squad))
    elif not first.reference and not first.candidate:
        result = given(name, 1).reads("No answer was expected, and none was given.")
    else:
        p, r, sentence = first.shares("token")
        result = step(name, 2 * p * r / (p + r) if first.matches else given("", 0))
        result = result.after(p, r).reads(sentence)
    return _explained(result, corpus, squad)


def exact_match_scores(corpus: list[Item], squad: bool = False) -> list[Value]:
    return [int(any(a == b for a, b in _token_pairs(item, squad))) for item in corpus]


def token_f1_scores(corpus: list[Item], squad: bool = False) -> list[Value]:
    closest = (_closest(item, squad) for item in corpus)
    return [1 if each.reference == each.candidate else each.score() for each in closest]


def _explained(result: Working, corpus: list[Item], squad: bool) -> Working:
    marks = _closest(corpus[0], squad).marks()
    return explained(result, marks, corpus, SQUAD_RULE if squad else OUR_RULE, any_script=not squad)


def _closest(item: Item, squad: bool) -> Overlap:
    """The answer's overlap with the reference that it matches best."""
    overlaps = (Overlap(a, b, clipped_matches([a], b)) for a, b in _token_pairs(item, squad))
    return max(overlaps, key=lambda each: (each.reference == each.candidate, each.score()))


def _token_pairs(item: Item, squad: bool) -> list[tuple[list[str], list[str]]]:
    """The tokens of each reference, beside those of the answer."""
    references, answer = item
    if squad:
        truths = [*filter(None, map(_squad_tokens, references))] or [[]]
        return [(truth, _squad_tokens(answer)) for truth in truths]
    return [_our_tokens(reference, answer) for reference in references]


def _our_tokens(reference: str, answer: str) -> tuple[list[str], list[str]]:
    """Articles or punctuation are kept if the reference has nothing else, as "A" and "+" have."""
    for tokens in _without_articles, _without_punctuation:
        if truth := tokens(reference):
            return truth, tokens(answer)
    return reference.split(), answer.split()


def _without_articles(text: str) -> list[str]:
    return [token for token in _without_punctuation(text) if token not in ARTICLES]


def _without_punctuation(text: str) -> list[str]:
    text = re.sub(DASHES, "-", " ".join(normalize("NFC", text.lower()).split()))
    if "," in text:
        text = re.sub(THOUSANDS, lambda number: number[0].replace(",", ""), text)
    pieces = re.split(MEANINGFUL, text)  # every second piece is punctuation to keep
    pieces[::2] = ["".join(filter(_is_no_punctuation, piece)) for piece in pieces[::2]]
    pieces[1::2] = map(str.strip, pieces[1::2])
    return re.findall(TOKEN, "".join(pieces))


@cache
def _is_no_punctuation(character: str) -> bool:
    return character not in string.punctuation and not category(character).startswith(("P", "Cf"))


def _squad_tokens(text: str) -> list[str]:
    bare = re.sub(f"[{re.escape(string.punctuation)}]", "", text.lower())
    return re.sub(r"\b(a|an|the)\b", " ", bare).split()
