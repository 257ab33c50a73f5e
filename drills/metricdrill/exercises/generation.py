"""Exercises on generated text."""

import math

import metricbook as mb
from metricbook.metrics.bleu import bleu_of
from metricbook.working import exp, given

from .exercise import ByHand, Function, Scenario, name_exercises, option

_PARCEL = mb.bleu("the parcel is on the way", "the the the parcel parcel is late", max_order=1)

clipped_words = ByHand(
    title="Clip the repeats",
    task='The reference is "the parcel is on the way". The candidate is "the the the parcel parcel '
    "is late\". What is the candidate's **clipped 1-gram precision**?",
    hints=[
        "A word matches at most as many times as the reference has it.",
        'The reference has "the" twice and "parcel" once. Divide by the length of the candidate.',
    ],
    key=_PARCEL.part("p1"),
    mistakes={
        "no-clipping": 6 / _PARCEL.part("c"),
        "repeats-counted-once": 3 / _PARCEL.part("c"),
        "over-reference-length": _PARCEL.part("matched 1-grams") / _PARCEL.part("r"),
    },
)

_SHORT = bleu_of([8, 10, 7, 8, 5, 7, 3, 6, 2, 5])
_C, _R, _BP, _MEAN = map(_SHORT.part, ("c", "r", "BP", "geometric mean"))
_P1, _P2, _P3, _P4 = (_SHORT.part(f"p{n}") for n in (1, 2, 3, 4))

short_translation = ByHand(
    title="BLEU from its parts",
    task="A translation has 8 tokens, and its reference has 10. Its four clipped precisions are "
    "7/8, 5/7, 3/6 and 2/5. What is its **BLEU**, on the scale from 0 to 1?",
    hints=[
        "Multiply the four precisions, and take the square root twice.",
        "The candidate is too short, so multiply by exp(1 − r / c), with r = 10 and c = 8.",
    ],
    key=_SHORT,
    places=3,
    mistakes={
        "brevity-penalty-forgotten": _MEAN,
        "brevity-penalty-upside-down": exp(1 - _C / _R) * _MEAN,
        "brevity-penalty-as-ratio": _C / _R * _MEAN,
        "bleu-arithmetic-mean": _BP * (_P1 + _P2 + _P3 + _P4) / 4,
        "bleu-root-forgotten": _BP * _P1 * _P2 * _P3 * _P4,
        "bleu-unigrams-only": _BP * _P1,
    },
)

_CHAIR = "we will send a new chair on monday", "on monday we will send you a chair today"

in_order = ByHand(
    title="The same words, in the same order",
    task=f'The reference is "{_CHAIR[0]}". The candidate is "{_CHAIR[1]}". What is its '
    "**ROUGE-L recall**?",
    hints=[
        "Find the longest list of words that both texts have in the same order. Gaps are allowed.",
        'The list starts with "we will send". Recall divides by the length of the reference.',
    ],
    key=mb.rouge(*_CHAIR, kind="L", measure="recall"),
    mistakes={
        "lcs-order-ignored": mb.rouge(*_CHAIR, measure="recall"),
        "lcs-as-unbroken-run": given("longest run", 3) / given("reference words", 8),
        "over-candidate-length": mb.rouge(*_CHAIR, kind="L", measure="precision"),
    },
)

three_tries = ByHand(
    title="Three tries",
    task="A model writes 8 programs for one problem, and 2 of them pass the tests. What is "
    "**pass@3**?",
    hints=[
        "First find the chance that three samples, chosen from the eight, all fail.",
        "That chance is C(6, 3) / C(8, 3), which is the same as 6/8 × 5/7 × 4/6.",
    ],
    key=mb.pass_at_k(8, 2, 3),
    mistakes={
        "pass-at-k-with-replacement": 1 - (1 - mb.pass_at_k(8, 2, 1)) ** 3,
        "pass-at-one-instead": mb.pass_at_k(8, 2, 1),
        "pass-at-k-all-fail": 1 - mb.pass_at_k(8, 2, 3),
    },
)

write_brevity_penalty = Function(
    title="The brevity penalty",
    task="Write `brevity_penalty(r, c)`, which returns BLEU's brevity penalty for a reference of "
    "`r` tokens and a candidate of `c` tokens. Both lengths are at least 1.",
    hints=[
        "After `import math`, you can write exp(x) as `math.exp(x)`.",
        "The penalty is exp(1 − r / c) when the candidate is the shorter. Otherwise it is 1.",
    ],
    key=lambda r, c: bleu_of([c, r, c, c]).part("BP"),
    cases=[(7, 4), (10, 9), (5, 5), (6, 12), (3, 1)],
    mistakes={
        "brevity-penalty-on-long": lambda r, c: math.exp(1 - r / c),
        "brevity-penalty-upside-down": lambda r, c: math.exp(1 - c / r) if c < r else 1,
        "brevity-penalty-as-ratio": lambda r, c: min(1, c / r),
    },
)

write_rouge_recall = Function(
    title="ROUGE-1 recall",
    task="Write `rouge_recall(reference, candidate)`, which returns the ROUGE-1 recall. Each text "
    "is a string of lower-case words with no punctuation, and the reference is never empty.",
    hints=[
        "`text.split()` gives a list of words, and `words.count(word)` counts one of them.",
        "For each different word, take the smaller of its two counts. Then add those up.",
    ],
    key=lambda reference, candidate: mb.rouge(reference, candidate, measure="recall"),
    cases=[
        ("the chair is broken", "the chair broke"),
        ("the leg of the table", "the the the table"),
        ("very very late", "it is very late"),
        ("call me", ""),
    ],
    mistakes={
        "over-candidate-length": lambda r, c: mb.rouge(r, c, measure="precision"),
        "no-clipping": lambda r, c: sum(word in r.split() for word in c.split()) / len(r.split()),
        "repeats-counted-once": lambda r, c: len({*r.split()} & {*c.split()}) / len(r.split()),
    },
)

meeting_notes = Scenario(
    title="Notes of a meeting",
    task="A model summarises meetings, and you have a reference summary of each. The worst "
    "failure is to leave out a decision. How should you score the model?",
    hints=["Does leaving something out lower a precision or a recall? How could a model cheat?"],
    options=[
        option(
            "By BLEU, with a limit on length.",
            "BLEU divides by the candidate, so it mainly notices words that should not be there.",
            mistake="bleu-rouge-swap",
        ),
        option(
            "By ROUGE recall, with a limit on length.",
            "ROUGE recall falls when words of the reference are left out. The limit stops a model "
            "from copying the whole meeting.",
            correct=True,
        ),
        option(
            "By ROUGE recall, with no other check.",
            "A model that copies the whole meeting would get a very high recall.",
            mistake="one-number-is-enough",
        ),
        option(
            "By exact match, with no other check.",
            "Two good summaries almost never have the same words, so nearly all would score 0.",
            mistake="text-metrics-confused",
        ),
    ],
)

wrong_dose = Scenario(
    title="A high BERTScore",
    task="A model rewrites the instructions for medicines in simple language. Against references "
    "written by a pharmacist, its BERTScore F1 is 0.94. What does this tell you about the doses "
    "that it states?",
    hints=["What happened to the score when a candidate said fifty instead of five?"],
    options=[
        option(
            "About 94% of the doses are right.",
            "The score comes from the similarities of tokens. It is not a share of right facts.",
            mistake="similar-as-true",
        ),
        option(
            "The doses are right, because BERTScore compares meanings.",
            "A wrong number is one token among many, so it lowers the score only a little.",
            mistake="similar-as-true",
        ),
        option(
            "The doses are right, provided that BLEU is high too.",
            "A sentence with one wrong number still shares most of its n-grams with the reference.",
            mistake="overlap-as-meaning",
        ),
        option(
            "Very little: the doses need a check of their own.",
            "A text can be very similar to its reference and still have one wrong number.",
            correct=True,
        ),
    ],
)

name_exercises("generation", globals())
