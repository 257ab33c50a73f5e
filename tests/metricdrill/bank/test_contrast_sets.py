"""Every verbal question must be read: the options stay the same, and the stem decides."""

from collections import Counter

import pytest

from metricbook.chapters import TOPICS
from metricdrill import bank
from metricdrill.bank.loader import verbal_skills_of
from metricdrill.bank.own.guessers import edge
from metricdrill.bank.own.verbal_guessers import VERBAL

every_topic = pytest.mark.parametrize(
    "topic", [topic for topic in TOPICS if verbal_skills_of(topic)]
)


def key(variant):
    return frozenset(option.text for option in variant.options if option.correct)


@every_topic
def test_a_set_has_the_same_options_four_stems_and_three_keys(topic):
    for concept in verbal_skills_of(topic):
        variants = concept.variants
        assert len({frozenset(o.text for o in v.options) for v in variants}) == 1, concept.id
        assert len({v.stem for v in variants}) == len(variants) >= 4, concept.id
        assert len({key(v) for v in variants}) >= 3, concept.id
        assert len({len(key(v)) for v in variants}) == 1, concept.id


@every_topic
def test_each_option_is_the_key_about_as_often_as_the_others(topic):
    for concept in verbal_skills_of(topic):
        times = Counter(text for variant in concept.variants for text in key(variant))
        counts = [times[option.text] for option in concept.variants[0].options]
        assert min(counts) >= 1 and max(counts) <= 2 * min(counts), concept.id


@every_topic
def test_a_wrong_option_has_a_reason_of_its_own(topic):
    for concept in verbal_skills_of(topic):
        for variant in concept.variants:
            of_keys = {o.feedback for o in variant.options if o.correct}
            assert not of_keys & {o.feedback for o in variant.options if not o.correct}, concept.id


@pytest.mark.slow
@every_topic
def test_no_guesser_gains_much_on_one_topic(topic):
    questions = [bank.ask(c, seed) for c in verbal_skills_of(topic) for seed in range(60)]
    cues = {name: guesser for name, guesser in VERBAL.items() if "position" not in name}
    edges = {name: round(edge(guesser, questions)) for name, guesser in cues.items()}
    assert {name: points for name, points in edges.items() if points > 10} == {}


def test_no_id_belongs_to_two_skills():
    ids = Counter(id for source in bank.skills() for id in (source.id, *source.was))
    assert [id for id, count in ids.items() if count > 1] == []
