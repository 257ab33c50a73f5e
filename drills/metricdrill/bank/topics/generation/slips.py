"""Wrong ways to count the words that two texts share."""

from difflib import SequenceMatcher
from itertools import pairwise

import metricbook as mb
from metricbook.working import Working, given
from metricdrill.questions.mistake import Slip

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


def unbroken(reference: str, candidate: str, below: Working, name: str) -> Slip:
    run = SequenceMatcher(None, reference.split(), candidate.split()).find_longest_match()
    return slip("lcs-as-unbroken-run", given("longest run", run.size) / below, name)


def same_place(reference: str, candidate: str, below: Working, name: str) -> Slip:
    same = sum(a == b for a, b in zip(reference.split(), candidate.split(), strict=False))
    return slip("matched-by-position", given("in the same place", same) / below, name)


def separate_pairs(reference: str, candidate: str, name: str) -> Slip:
    pairs, found = [*pairwise(reference.split())][::2], {*pairwise(candidate.split())}
    matches = given("matches", sum(each in found for each in pairs))
    return slip("bigrams-not-overlapping", matches / given("separate pairs", len(pairs)), name)


def other_kind(id: str, reference: str, candidate: str, kind: str, measure: str) -> Slip:
    return slip(id, mb.rouge(reference, candidate, kind, measure).alone())


def other_denominators(m: Working, c: Working, r: Working, name: str) -> list[Slip]:
    """The matches divided by something that mixes the two texts."""
    return [
        slip("overlap-f1-instead", 2 * m / (c + r), "F1"),
        slip("over-both-texts", m / (c + r), name),
        slip("over-either-text", m / (c + r - m), name),
    ]
