"""The numbers suit their story. Everything here is read from the printed stem."""

import re
from functools import cache

import pytest
from tests.metricdrill.bank.oracles import Stem, labels

from metricdrill import bank, draw
from metricdrill.bank.dice import FORM_SEEDS
from metricdrill.questions.question import NumericQuestion

SOURCES = {source.id: source for source in bank.skills(typed=True)}
BELIEVABLE = {  # the highest share of each that could be positive
    "attachments": 0.03,
    "welds": 0.05,
    "prompts": 0.1,
    "blood samples": 0.1,
    "circuit boards": 0.1,
    "claims": 0.1,
    "forum posts": 0.15,
}


def prevalence(question):
    """The share of positives in a detector's story, or None if the stem has none to find."""
    stem = Stem(question)
    header = stem.tables[0].header if stem.tables else ()
    if "actual positives" in header:
        return sum(stem.row(n)[1] for n in stem.rows) / sum(stem.row(n)[0] for n in stem.rows)
    if header[:1] == ("score",):
        return stem.tables[0].rows[0].count("yes") / len(header[1:])
    if "Those that are" in stem.text:
        highs, lows = (part.count("0.") for part in stem.text.split("Those that are")[1:])
        return highs / (highs + lows)
    if not re.search(r"checks? (the same )?\d", stem.text):
        return None
    n = stem.numbers()[0]
    if "of which" in stem.text:
        return stem.number("of which #") / (100 if "%" in stem.text else n)
    if header[1:] == ("TP", "FP", "FN"):
        tp, _, fn = stem.counts()[0]
        return (tp + fn) / n
    return sum(labels(stem)[0]) / n


@cache
def detector_stories(typed):
    topics = ["classification", "thresholds", "guardrails"]
    drawn = [q for q in draw(700, topics, seed=1, typed=typed) if isinstance(q, NumericQuestion)]
    return [(q, share) for q in drawn if (share := prevalence(q)) is not None]


@pytest.mark.slow
@pytest.mark.parametrize("typed", [False, True])
def test_a_third_of_the_detectors_look_for_something_rare(typed):
    shares = [share for _, share in detector_stories(typed)]
    assert len(shares) > 200
    assert 1 / 3 <= sum(share <= 0.05 for share in shares) / len(shares) <= 2 / 3


@pytest.mark.slow
@pytest.mark.parametrize("typed", [False, True])
def test_no_story_has_more_positives_than_one_could_believe(typed):
    for question, share in detector_stories(typed):
        limits = [most for items, most in BELIEVABLE.items() if items in question.stem_text]
        assert 0.01 <= share <= min([0.6, *limits]), question.id


@pytest.mark.parametrize("name", ["mae", "r2-poor-fit"])
def test_a_forecast_is_positive_and_no_mark_is_over_100(name):
    for seed in range(100):
        stem = Stem(bank.ask(SOURCES[name], seed, typed=True))
        numbers = stem.row("actual") + stem.row("predicted")
        assert min(numbers) > 0
        assert max(numbers) <= 100 or "out of 100" not in stem.text


@pytest.mark.slow
@pytest.mark.parametrize("name", SOURCES)
def test_nothing_is_assumed_and_only_a_false_negative_is_a_miss(name):
    for seed in range(5):
        question = bank.ask(SOURCES[name], seed, typed=True)
        assert "assumed" not in question.solution
        if question.topic in ("regression", "losses"):
            words = f"{question.stem_text} {question.hint} {question.solution}"
            assert not re.search(r"\bmiss(es)?\b", words)


@pytest.mark.parametrize("name", ["f1", "mae", "brier", "recall-at-k", "mrr", "pr-auc"])
def test_seeds_that_end_alike_give_one_form_with_other_numbers(name):
    def shape(question):
        stem = Stem(question)
        return "TP =" in stem.text, *((len(t.header), len(t.rows)) for t in stem.tables)

    alike = [bank.ask(SOURCES[name], 7 + FORM_SEEDS * i) for i in range(12)]
    assert len(set(map(shape, alike))) == 1
    assert len({question.stem for question in alike}) > 9
    assert len({shape(bank.ask(SOURCES[name], seed)) for seed in range(12)}) > 1
