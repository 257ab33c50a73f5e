"""Wrong ways to count the words that two texts share."""

import math
from itertools import pairwise

import metricbook as mb
from metricbook.working import Working, column, exp, given, largest, mean, sqrt, step, total
from metricdrill.questions.mistake import Slip, Slips

from ...catalogue import slip


def counts(score: Working, unit: str = "word") -> tuple[Working, Working, Working]:
    """The matches and the sizes of the candidate and the reference, from a ROUGE or token F1."""
    return score.part("matches"), score.part(f"candidate {unit}s"), score.part(f"reference {unit}s")


def unclipped(words: str, other: str, below: Working, name: str) -> Slip:
    found = sum(word in other.split() for word in words.split())
    return slip("no-clipping", given("words found", found) / below, name)


def once_each(reference: str, candidate: str, below: Working, name: str) -> Slip:
    shared = {*reference.split()} & {*candidate.split()}
    return slip("repeats-counted-once", given("different matches", len(shared)) / below, name)


def same_place(reference: str, candidate: str, below: Working, name: str) -> Slip:
    same = sum(a == b for a, b in zip(reference.split(), candidate.split(), strict=False))
    return slip("matched-by-position", given("in the same place", same) / below, name)


def other_kind(id: str, reference: str, candidate: str, kind: str, measure: str) -> Slip:
    return slip(id, mb.rouge(reference, candidate, kind, measure).alone())


def other_denominators(m: Working, c: Working, r: Working, name: str) -> list[Slip]:
    """The matches divided by something that mixes the two texts."""
    return [
        slip("overlap-f1-instead", 2 * m / (c + r), "F1"),
        slip("over-both-texts", m / (c + r), name),
        slip("over-either-text", m / (c + r - m), name),
    ]


# Every slip of one metric, the likeliest first.


def of_clipped_precision(score: Working, reference: str, candidate: str) -> Slips:
    (m, c, r), name = counts(score), "precision"
    slips = [
        unclipped(candidate, reference, c, name),
        slip("over-reference-length", m / r, "recall"),
    ]
    different = given("different words", len({*candidate.split()}))
    extra_slips = [
        once_each(reference, candidate, c, name),
        slip("denominator-clipped", m / different, name),
        other_kind("wrong-ngram-order", reference, candidate, "2", name),
        *other_denominators(m, c, r, name),
        same_place(reference, candidate, c, name),
    ]
    return slips, extra_slips


def of_brevity_penalty(key: Working, c: Working, r: Working, g: Working) -> Slips:
    slips = [
        slip("brevity-penalty-forgotten", g, "BLEU"),
        slip("brevity-penalty-as-ratio", step("BP", c / r) * g, "BLEU"),
    ]
    penalties = (
        ("brevity-penalty-upside-down", exp(1 - c / r)),
        ("brevity-penalty-one-dropped", exp(-(r / c))),
        ("brevity-penalty-exp-dropped", 2 - r / c),
        ("brevity-penalty-as-loss", 1 - exp(1 - r / c)),
    )
    extra_slips = [slip(id, step("BP", penalty) * g, "BLEU") for id, penalty in penalties]
    extra_slips += [
        slip("brevity-penalty-only", key.part("BP")),
        slip("brevity-penalty-subtracted", g - (1 - key.part("BP")), "BLEU"),
    ]
    return slips, extra_slips


def of_bleu(key: Working, p1: Working, p2: Working, p3: Working, p4: Working) -> Slips:
    penalty, g, product = key.part("BP"), key.part("geometric mean"), p1 * p2 * p3 * p4
    slips = [
        slip("bleu-arithmetic-mean", penalty * ((p1 + p2 + p3 + p4) / 4), "BLEU"),
        slip("bleu-root-forgotten", penalty * product, "BLEU"),
    ]
    extra_slips = [
        slip("brevity-penalty-forgotten", g, "BLEU"),
        slip("bleu-unigrams-only", penalty * p1, "BLEU"),
        slip("bleu-four-grams-only", penalty * p4, "BLEU"),
        slip("bleu-square-root", penalty * sqrt(product), "BLEU"),
        slip("brevity-penalty-divided", g / penalty, "BLEU"),
        slip("brevity-penalty-subtracted", g - (1 - penalty), "BLEU"),
    ]
    return slips, extra_slips


def of_rouge_recall(key: Working, reference: str, candidate: str, kind: str) -> Slips:
    name = "recall"
    m, c, r = counts(key, "2-gram" if kind == "2" else "word")
    slips = [slip("over-candidate-length", m / c, "precision")]
    if kind == "1":
        extra_slips = [
            unclipped(reference, candidate, r, name),
            once_each(reference, candidate, r, name),
            other_kind("wrong-ngram-order", reference, candidate, "2", name),
            same_place(reference, candidate, r, name),
        ]
    elif kind == "2":
        pairs, found = [*pairwise(reference.split())][::2], {*pairwise(candidate.split())}
        matches = given("matches", sum(pair in found for pair in pairs))
        extra_slips = [
            slip("ngrams-miscounted", m / given("reference words", r.value + 1), name),
            other_kind("wrong-ngram-order", reference, candidate, "1", name),
            slip("bigrams-not-overlapping", matches / given("separate pairs", len(pairs)), name),
        ]
    else:
        from difflib import SequenceMatcher  # only this slip needs it

        run = SequenceMatcher(None, reference.split(), candidate.split()).find_longest_match()
        slips.append(other_kind("lcs-order-ignored", reference, candidate, "1", name))
        extra_slips = [
            slip("lcs-as-unbroken-run", given("longest run", run.size) / r, name),
            same_place(reference, candidate, r, name),
        ]
    extra_slips += [*other_denominators(m, c, r, name), slip("lengths-compared", c / r, name)]
    return slips, extra_slips


def of_overlap_f1(key: Working, reference: str, answer: str, unit: str) -> Slips:
    (m, c, r), p, recall = counts(key, unit), key.part("precision"), key.part("recall")
    slips = [slip("overlap-precision-not-f1", p), slip("overlap-recall-not-f1", recall)]
    as_typed = [word for word in answer.split() if word in reference.split()]
    words = given("words of both", len(f"{reference} {answer}".split()))
    extra_slips = [
        slip("f1-arithmetic-mean", (p + recall) / 2, "F1"),
        slip("f1-two-dropped", p * recall / (p + recall), "F1"),
        slip("exact-match-instead", mb.exact_match(reference, answer).alone()),
        slip("f1-not-divided", 2 * p * recall, "F1"),
        slip("answer-not-normalised", mb.rouge(reference, answer).alone("F1")),
        slip("answer-not-normalised", 2 * given("matches", len(as_typed)) / words, "F1"),
        slip("over-either-text", m / (c + r - m), "F1"),
        slip("f1-doubled-on-top-only", 2 * m / (c + r - m), "F1"),
    ]
    return slips, extra_slips


def of_bertscore(key: Working, rows: list[list[float]], measure: str) -> Slips:
    height, width = len(rows), len(rows[0])
    other = "recall" if measure == "precision" else "precision"
    lines = rows if measure == "precision" else [[*cells] for cells in zip(*rows, strict=True)]
    best, cells = column("best", map(max, lines)), column("cell", [x for row in rows for x in row])
    slips = [
        slip("bertscore-direction", key.part(other)),
        slip("bertscore-all-cells", mean(cells), measure),
    ]
    diagonal = [rows[i][i] for i in range(min(height, width))]
    close = given("tokens above 0.5", sum(max(line) > 0.5 for line in lines))
    extra_slips = [
        slip("bertscore-other-length", total(best) / given("other tokens", len(lines[0])), measure),
        slip("bertscore-token-dropped", mean(column("best", sorted(best.cells)[1:])), measure),
        slip("bertscore-best-cell", largest(cells, measure)),
        slip("matched-by-position", mean(column("cell", diagonal)), measure),
        slip("bertscore-thresholded", close / given("tokens", len(lines)), measure),
        slip("over-both-texts", total(best) / given("all tokens", height + width), measure),
        slip("overlap-f1-instead", mb.bertscore(rows).alone()),
    ]
    return slips, extra_slips


def of_pass_at_k(key: Working, samples: int, passing: int, tries: int) -> Slips:
    n, c, k = given("n", samples), given("c", passing), given("k", tries)
    failing, every = key.part("C(n − c, k)"), key.part("C(n, k)")
    all_pass = given("C(c, k)", math.comb(passing, tries)) / every
    one_passes = c * given("C(n − c, k − 1)", math.comb(samples - passing, tries - 1)) / every
    slips = [
        slip("pass-at-k-with-replacement", 1 - (1 - c / n) ** k, key.name),
        slip("pass-at-one-instead", c / n, "pass@1"),
    ]
    extra_slips = [
        slip("pass-at-k-all-fail", failing / every, key.name),
        slip("pass-at-k-added", k * c / n, key.name),
        slip("pass-at-k-all-pass", all_pass, key.name),
        slip("pass-at-k-exactly-one", one_passes, key.name),
        slip("pass-at-k-any-sample", given("some sample passes", 1), key.name),
        slip("pass-at-k-counts-swapped", 1 - all_pass, key.name),
        slip("pass-at-k-mixed-counts", 1 - failing / n**k, key.name),
    ]
    return slips, extra_slips
