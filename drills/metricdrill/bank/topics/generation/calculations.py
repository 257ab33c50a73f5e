"""BLEU and its parts, ROUGE, short answers, BERTScore and pass@k."""

from math import e
from typing import Literal

import metricbook as mb
from metricbook.messages import listed
from metricbook.working import column, exp, given, largest, mean, show, sqrt, step, total
from metricdrill.questions.question import Block

from ...calculation import Figures, Problem, calculation, with_setting
from ...catalogue import slip
from ...dice import Dice
from ..stem_tables import numbered, table
from . import slips as wrong
from .sentences import ANSWERS, pair, spans

TRANSLATORS = ("A translation model", "A subtitle translator", "A translator of manuals")
CODERS = ("A code model", "A coding assistant", "A text-to-SQL model", "A model that fixes bugs")
NORMALISED = "Case, punctuation and the articles a, an and the are ignored."

# In hundredths, p1 × p4 and p2 × p3 are the same square, so the fourth root can be taken by hand.
PRECISIONS = (
    (64, 32, 18, 9), (48, 32, 18, 12), (64, 36, 16, 9), (60, 36, 25, 15), (75, 45, 20, 12),
    (60, 45, 20, 15), (72, 48, 27, 18), (81, 54, 24, 16), (80, 50, 32, 20), (64, 50, 32, 25),
    (63, 49, 36, 28), (84, 63, 28, 21), (72, 64, 36, 32), (90, 75, 48, 40), (80, 72, 50, 45),
)  # fmt: skip


def equally_long(reference: str, candidate: str) -> bool:
    """Then precision is recall. It is much quicker to see that here than to work out the slips."""
    return len(reference.split()) == len(candidate.split())


def both_texts(reference: str, candidate: str) -> list[Block]:
    return [f"The reference is '{reference}'.", f"The candidate is '{candidate}'."]


@calculation("clipped-precision", "generation")
def clipped_precision(dice: Dice) -> Problem | None:
    """A word matches at most as often as the reference has it. Divide by the candidate."""
    reference, candidate = pair(dice, "repeat")
    if equally_long(reference, candidate):
        return None
    score = mb.rouge(reference, candidate, "1", "precision")
    m, c, _ = wrong.counts(score)
    marked = [shown for shown in score.shown_with if not isinstance(shown, mb.Working)]
    key = step("clipped precision", m / c).after(*marked).reads(score.sentence)
    slips, extra_slips = wrong.of_clipped_precision(score, reference, candidate)
    ask = "What is the clipped unigram precision that BLEU uses?"
    return Problem([*both_texts(reference, candidate), ask], key, slips, extra_slips)


@calculation("brevity-penalty", "generation")
def brevity_penalty(dice: Dice) -> Problem:
    """With c words of output and r of reference, multiply by exp(1 − r/c) if c is below r."""
    words = dice.pick((200, 400, 500, 1000, 2000, 3000))
    c, r = given("c", words), given("r", words * dice.between(13, 20) // 10)
    g = given("geometric mean", dice.between(30, 80, 5) / 100)
    key = step("BLEU", step("BP", exp(1 - r / c)) * g)
    xs = [tenths / 10 for tenths in range(3, 11)]
    stem: list[Block] = [
        f"{dice.pick(TRANSLATORS)} writes {words} words for a test set whose references have "
        f"{show(r)}. The geometric mean of its four clipped precisions is {show(g)}.",
        table(("x", *xs), ("exp(−x)", *(f"{e**-x:.3f}" for x in xs))),
        "What is its BLEU, on the scale from 0 to 1?",
    ]
    slips, extra_slips = wrong.of_brevity_penalty(key, c, r, g)
    reason = f"The output is too short, so it keeps only {show(key.part('BP'))} of its score."
    return Problem(stem, key.reads(reason), slips, extra_slips)


@calculation("bleu-from-parts", "generation")
def bleu_from_parts(dice: Dice) -> Problem:
    """Take the fourth root of the product, and multiply by the penalty. Try p1 × p4 first."""
    shares = [hundredths / 100 for hundredths in dice.pick(PRECISIONS)]
    p1, p2, p3, p4 = (given(f"p{n}", share) for n, share in enumerate(shares, 1))
    penalty, product = given("BP", dice.between(60, 95, 5) / 100), p1 * p2 * p3 * p4
    g = step("geometric mean", sqrt(sqrt(product)))
    key = step("BLEU", penalty * g)
    stem = [
        f"{dice.pick(TRANSLATORS)} has clipped precisions of {listed(shares)} for n-grams of one "
        f"to four words. Its brevity penalty is {show(penalty)}.",
        "What is its BLEU, on the scale from 0 to 1?",
    ]
    slips, extra_slips = wrong.of_bleu(key, p1, p2, p3, p4)
    reason = f"The geometric mean is {show(g)}, and the brevity penalty lowers it to {show(key)}."
    return Problem(stem, key.reads(reason), slips, extra_slips)


@calculation("corpus-precision", "generation")
def corpus_precision(dice: Dice) -> Problem:
    """BLEU adds up the counts of all the sentences, and then divides once."""
    lengths = dice.shuffled([dice.pick((4, 5)), dice.pick((5, 8, 10)), dice.pick((20, 25, 30))])
    wanted = [n + dice.between(-(n // 4), n // 3) for n in lengths]
    hits = [dice.between(n // 3, min(n, r)) for n, r in zip(lengths, wanted, strict=True)]
    found = [min(n, m + dice.between(0, n // 4)) for n, m in zip(lengths, hits, strict=True)]
    rows = {
        "candidate words": lengths,
        "reference words": wanted,
        "matches before clipping": found,
        "clipped matches": hits,
    }
    c, r, unclipped, m = (column(name, cells) for name, cells in rows.items())
    name = "precision"
    key = step(name, total(m, "matches") / total(c, "words"))
    slips = [slip("mean-of-sentence-scores", mean(m / c), name)]
    extra_slips = [
        slip("over-reference-length", total(m) / total(r), "recall"),
        slip("no-clipping", total(unclipped) / total(c), name),
        slip("best-sentence-only", largest(m / c, name)),
        slip("averaged-twice", total(m) / total(c) / given("sentences", 3), name),
        slip("over-both-texts", total(m) / total(c + r), name),
        slip("over-either-text", total(m) / total(c + r - m), name),
        slip("scores-not-averaged", total(m / c), name),
    ]
    stem: list[Block] = [
        f"{dice.pick(TRANSLATORS)} is tested on a corpus of three sentences.",
        numbered("sentence", rows),
        "What unigram precision goes into its corpus BLEU?",
    ]
    reason = "The counts are pooled before the division, so the long sentence has the most say."
    return Problem(stem, key.reads(reason), slips, extra_slips)


def rouge_recall(dice: Dice, kind: Literal["1", "2", "L"]) -> Problem | None:
    reference, candidate = pair(dice, "move" if kind == "L" or dice.chance(0.4) else "")
    if equally_long(reference, candidate):
        return None
    key = mb.rouge(reference, candidate, kind, "recall")
    if not 0 < key < 1:
        return None
    slips, extra_slips = wrong.of_rouge_recall(key, reference, candidate, kind)
    ask = f"What is the candidate's ROUGE-{kind} recall?"
    return Problem([*both_texts(reference, candidate), ask], key, slips, extra_slips)


@calculation("rouge-1", "generation")
def rouge_1(dice: Dice) -> Problem | None:
    """What share of the reference's words is matched?"""
    return rouge_recall(dice, "1")


@calculation("rouge-2", "generation")
def rouge_2(dice: Dice) -> Problem | None:
    """List the reference's pairs of neighbouring words. What share does the candidate have?"""
    return rouge_recall(dice, "2")


@calculation("rouge-l", "generation")
def rouge_l(dice: Dice) -> Problem | None:
    """Find the most words that both texts have in the same order. Gaps are allowed."""
    return rouge_recall(dice, "L")


@calculation("token-f1", "generation")
def token_f1(dice: Dice) -> Problem:
    """Drop the articles. Then F1 is twice the shared words, over the words of both answers."""
    question, reference, answer = spans(dice)
    key = mb.token_f1(reference, answer)
    slips, extra_slips = wrong.of_overlap_f1(key, reference, answer, "token")
    stem = [
        f"A model is asked '{question}' The reference is '{reference}', and the model answers "
        f"'{answer}'",
        f"{NORMALISED} What is the answer's token F1?",
    ]
    return Problem(stem, key, slips, extra_slips)


@calculation("exact-match", "generation")
def exact_match(dice: Dice) -> Problem:
    """Normalise both answers. Each pair then scores 1 if the two are equal, and 0 if not."""
    n = dice.form("rows", (7, 8))
    right, matches = ("same", "case", "article"), dice.pick((2, 3, 5, 6, 6, n - 1))
    others = dice.sample(("reworded", "longer", "wrong") * 3, n - matches)
    kinds = dice.shuffled([*dice.sample(right * 4, matches), *others])
    rows = []
    for kind, (truth, reworded, longer, near) in zip(kinds, dice.sample(ANSWERS, n), strict=True):
        answers = {"same": truth, "case": truth.upper(), "article": f"the {truth}"}
        rows.append((truth, (answers | {"reworded": reworded, "longer": longer}).get(kind, near)))
    truths, given_answers = ([*cells] for cells in zip(*rows, strict=True))
    size = given("answers", n)

    def accepting(*accepted: str) -> mb.Working:
        return given("accepted", sum(kind in accepted for kind in kinds)) / size

    score = mb.exact_match(truths, given_answers)
    scores = (int(kind in right) for kind in kinds)
    verdicts = table(("answer", "score"), *zip(given_answers, scores, strict=True))
    key = score.alone().after(verdicts)
    slips = [slip("answer-not-normalised", accepting("same"), key.name)]
    extra_slips = [
        slip("answer-not-normalised", accepting("same", "case"), key.name),
        slip("answer-not-normalised", accepting("same", "article"), key.name),
        slip("exact-match-partial-credit", accepting(*right, "longer"), key.name),
        slip("exact-match-partial-credit", accepting(*right, "longer", "wrong"), key.name),
        slip("overlap-as-meaning", accepting(*right, "reworded"), key.name),
        slip("exact-match-partial-credit", mb.token_f1(truths, given_answers).alone()),
    ]
    stem: list[Block] = [
        f"A model answers {n} short questions. {NORMALISED}",
        table(("reference", "answer"), *rows),
        "What is its exact match, as a share of the questions?",
    ]
    return Problem(stem, key, slips, extra_slips)


@calculation("bertscore", "generation")
def bertscore(dice: Dice) -> Problem:
    """Precision averages each candidate token's best match, and recall each reference token's."""
    height, width = dice.form("rows", ((3, 4), (4, 3)))
    rows = [[dice.between(1, 5) / 10 for _ in range(width)] for _ in range(height)]
    for i, j in zip(dice.sample(range(height), 3), dice.sample(range(width), 3), strict=True):
        rows[i][j] = dice.between(5, 9) / 10
    measure = dice.form("metric", ("precision", "recall"))
    key = mb.bertscore(rows, measure)
    slips, extra_slips = wrong.of_bertscore(key, rows, measure)
    stem: list[Block] = [
        "The table gives the similarity of each token of a candidate to each token of its "
        "reference.",
        numbered("reference token", {f"candidate token {i}": r for i, r in enumerate(rows, 1)}),
        f"What is the BERTScore {measure}, with no weighting or rescaling?",
    ]
    return Problem(stem, key, slips, extra_slips)


def samples_of_code(dice: Dice) -> tuple[list[Block], Figures]:
    samples = dice.between(5, 20)
    passing = dice.between(2, min(samples - dice.form("k", (2, 3)), samples // 2))
    story = (
        f"{dice.pick(CODERS)} writes {samples} samples for one task, and {passing} of them pass "
        "the tests."
    )
    return [story], {"samples": samples, "passing": passing}


@calculation("pass-at-k", "generation")
@with_setting(samples_of_code)
def pass_at_k(dice: Dice, figures: Figures) -> Problem:
    """Find the chance that k samples, drawn without replacement, all fail. Subtract it from 1."""
    (samples, passing), tries = figures.values(), dice.form("k", (2, 3))
    key = mb.pass_at_k(samples, passing, tries)
    ask = f"What is the unbiased estimate of pass@{tries}?"
    return Problem([ask], key, *wrong.of_pass_at_k(key, samples, passing, tries))
