"""BLEU: counts from each item, added up, and then one formula."""

from collections.abc import Sequence
from functools import reduce
from operator import mul
from unicodedata import is_normalized

from ..messages import counted
from ..working import Table, Working, exp, given, step
from ..working.layout import WHOLE_TABLE
from ..working.rows import FIRST_ROWS
from . import inputs, texts
from .declaration import TEXTS, declare
from .matching import MarkedWords, by_count, clipped_matches, ngrams
from .texts import Item, Texts


@declare(
    "BLEU",
    task="translation",
    topic="generation",
    inputs=TEXTS,
    aliases=("sacreBLEU",),
    variants={f"bleu_{n}": {"max_order": n} for n in (1, 2, 3, 4)},
    formula="brevity penalty × geometric mean of the clipped n-gram precisions",
    rewards="It rewards a text whose words and phrases are in the reference.",
    use="Use it to compare translation systems on a whole test set.",
    trap="It matches words, not meaning, so a false sentence can beat a true paraphrase.",
)
def bleu(
    reference: Texts,
    candidate: Texts,
    max_order: int = 4,
    smooth: bool = False,
    lowercase: bool = False,
) -> Working:
    """How much of the candidate is in the reference, with a penalty for being too short.

    Pass one text, or a list of them. A list of alternatives can stand for any reference.
    `smooth=True` is sacreBLEU's default smoothing.
    """
    corpus = texts.items(reference, candidate)
    rows = bleu_counts(corpus, max_order, lowercase)
    totals = [sum(cells) for cells in zip(*rows, strict=True)]
    c, r, precisions = given("c", totals[0]), given("r", totals[1]), _precisions(totals, smooth)
    result = step("BLEU", brevity_penalty(c, r) * geometric_mean(precisions))
    marks = _marks(corpus, len(precisions), lowercase)
    by_item = [_by_item(rows, totals)] if len(rows) > 1 else []
    return _explained(result.after(marks, *by_item, *precisions), precisions, corpus)


def brevity_penalty(c: Working, r: Working) -> Working:
    """c is the candidate's length, and r that of the closest reference: the shorter, on a tie."""
    return step("BP", exp(1 - r / c)) if 0 < c < r else given("BP", int(c >= r)).after(c, r)


def geometric_mean(precisions: list[Working]) -> Working:
    return step("geometric mean", reduce(mul, precisions) ** (1 / given("N", len(precisions))))


def _precisions(totals: Sequence[int], smooth: bool) -> list[Working]:
    precisions, halvings = [], 0
    for n, (hits, size) in enumerate(zip(totals[2::2], totals[3::2], strict=True), 1):
        matches, grams = given(f"matched {n}-grams", hits), given(f"{n}-grams", size)
        if smooth and size and totals[2] and not hits:
            halvings += 1
            p = step(f"p{n}", 1 / (2**halvings * grams)).after(matches)
            p = p.noting("Smoothing gives an order with no match half a match, the next a quarter.")
        elif size:
            p = step(f"p{n}", matches / grams)
        else:
            p = given(f"p{n}", 0).after(matches, grams)
            p = p.noting("An order that is longer than the candidate has a precision of 0.")
        precisions.append(p)
    return precisions


def bleu_of(totals: Sequence[int], smooth: bool = False) -> Working:
    """BLEU from bare counts: c, r, and then the matches and the n-grams of each order."""
    c, r, precisions = given("c", totals[0]), given("r", totals[1]), _precisions(totals, smooth)
    return step("BLEU", brevity_penalty(c, r) * geometric_mean(precisions)).after(*precisions)


def bleu_counts(
    corpus: list[Item], max_order: int = 4, lowercase: bool = False
) -> list[tuple[int, ...]]:
    """For each item, the counts that `bleu_of` takes."""
    orders = range(1, inputs.whole("max_order", inputs.number("max_order", max_order, 1, 9)) + 1)
    rows = []
    for item in corpus:
        *references, candidate = _tokens(item, lowercase)
        c = len(candidate)
        row = [c, min((abs(len(each) - c), len(each)) for each in references)[1]]
        for n in orders:
            grams = ngrams(candidate, n)
            row += clipped_matches([ngrams(each, n) for each in references], grams), len(grams)
        rows.append(tuple(row))
    return rows


def _tokens(item: Item, lowercase: bool) -> list[list[str]]:
    return [texts.tokens_13a(text.lower() if lowercase else text) for text in (*item[0], item[1])]


def _explained(result: Working, precisions: list[Working], corpus: list[Item]) -> Working:
    c, r = result.part("c"), result.part("r")
    sentence = f"The candidate has c = {counted(c, 'token')} and the reference r = {r.value}, so "
    sentence += "the brevity penalty (BP) " + ("lowers the score." if c < r else "is 1.")
    if n := next((n for n, p in enumerate(precisions, 1) if not p), 0):
        why = f"No {n}-gram matches" if result.part(f"{n}-grams") else f"There are no {n}-grams"
        sentence += f" {why}, and one precision of 0 makes BLEU 0."
    written = (text for references, text in corpus for text in (*references, text))
    return (
        result.reads(sentence)
        .noting("The counts are added up over the corpus before any division.", len(corpus) > 1)
        .noting(
            "An n-gram may match in any reference. r is the length of the reference that is "
            "closest to c, and of the shorter one on a tie.",
            when=any(len(references) > 1 for references, _ in corpus),
        )
        .noting(
            "Some of this text has no spaces between its words, so BLEU takes a whole phrase for "
            "one token and the score means little. Put spaces between the words first.",
            when=texts.is_unspaced(corpus, run=4),
        )
        .noting(
            "Some accents are stored apart from their letters. As in sacreBLEU, those do not match "
            "the usual form, so normalise the texts to NFC first.",
            when=not all(is_normalized("NFC", text) for text in written),
        )
        .noting("Papers multiply BLEU by 100. The tokeniser is 13a, as in sacreBLEU.")
    )


def _marks(corpus: list[Item], max_order: int, lowercase: bool) -> MarkedWords:
    *references, candidate = _tokens(corpus[0], lowercase)
    rows = {
        f"reference {i}" if references[1:] else "reference": by_count(each, candidate, clip=False)
        for i, each in enumerate(references[:4], 1)
    }
    for n in range(1, max_order + 1):
        marked = by_count(ngrams(candidate, n), *(ngrams(each, n) for each in references))
        rows["candidate" if n == 1 else f"{n}-grams"] = marked
    return MarkedWords(rows, len(corpus))


def _by_item(rows: list[tuple[int, ...]], totals: Sequence[int]) -> Table:
    def cells(name: object, row: Sequence[int]) -> tuple[str, ...]:
        shares = map("{} of {}".format, row[2::2], row[3::2])
        return str(name), *shares, str(row[0]), str(row[1])

    header = ("item", *(f"{n}-grams" for n in range(1, len(totals) // 2)), "c", "r")
    shown = rows if len(rows) <= WHOLE_TABLE else rows[:FIRST_ROWS]
    lines = [cells(*numbered) for numbered in enumerate(shown, 1)]
    if hidden := len(rows) - len(shown):
        lines.append((f"… {hidden} more", *[""] * (len(header) - 1)))
    return Table(header, (*lines, cells("total", totals)))
