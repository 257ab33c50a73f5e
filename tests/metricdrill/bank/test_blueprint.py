"""Blueprints, the built-in tracks, and the questions chosen from them."""

import re
from collections import Counter

import pytest
from tests.commands import EXAM_ROUTE

from metricbook import InputError
from metricdrill import bank
from metricdrill.bank.blueprint import Blueprint, track, tracks
from metricdrill.bank.sections import section_of
from metricdrill.questions.question import NumericQuestion
from metricdrill.selection import Rules, Selector, fingerprint
from metrictools.documents import read_document


def paper(blueprint, n=None, topics=(), *, seed, typed=False, seen={}):  # noqa: B006
    return Selector(seed, Rules(topics=topics, typed=typed), seen).select(blueprint, n)


def written(tmp_path, sections):
    path = tmp_path / "exam.toml"
    path.write_text(f'version = 1\ntitle = "Midterm"\n{sections}', "utf-8")
    return read_document(path, Blueprint)


def test_a_file_gives_the_counts_and_kinds_that_it_asks_for(tmp_path):
    first = '[[section]]\ntopic = "classification"\ncount = 4\nkind = "number"\npoints = 2\n'
    blueprint = written(tmp_path, first + '[[section]]\nskill = "r2"')
    questions = paper(blueprint, seed=1)
    assert Counter(q.kind for q in questions if q.topic == "classification") == {"number": 4}
    assert [q.skill for q in questions if q.topic != "classification"] == ["r2"]
    assert blueprint.minutes_for(5) == 5


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("count = 2", "Give either topic or skill"),
        ('topic = "losses"\nskill = "r2"', "Give either topic or skill"),
        ('topic = ["losses", "regresion"]', "Did you mean regression"),
        ('skill = "rmes"', "There is no skill 'rmes'"),
        ('skill = "r2"\nkind = "multi"', 'No question on this skill has kind = "multi"'),
        ('skill = "r2"\nkind = "essay"', "essay"),
        ('skill = "r2"\ncount = 0', "count is 0"),
    ],
)
def test_a_fault_is_named_with_its_section(tmp_path, keys, cause):
    with pytest.raises(InputError, match=f"exam.toml, section 2.*{cause}"):
        written(tmp_path, f'[[section]]\nskill = "f1"\n[[section]]\n{keys}')


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("n", "minutes"), [(50, 60), (10, 12)])
def test_nca_genl_has_the_shape_of_the_exam(n, minutes, seed):
    blueprint = track("nca-genl")
    questions = paper(blueprint, None if n == 50 else n, seed=seed)
    assert (len(questions), blueprint.minutes_for(n)) == (n, minutes)
    assert all(question.options for question in questions)
    assert sum(isinstance(question, NumericQuestion) for question in questions) <= n / 5
    assert sum(question.kind == "multi" for question in questions) == n / 10


TEN_THINGS = """explained-variance negative-r2 accuracy-on-imbalance no-missed-positive
    balance-precision-recall loss-for-task large-errors was-it-retrieved grades-and-position
    loss-or-metric"""


@pytest.mark.parametrize("seed", range(3))
def test_every_nca_genl_mock_asks_the_ten_things(seed):
    asked = {question.skill for question in paper(track("nca-genl"), seed=seed)}
    assert asked >= {f"exam-{thing}" for thing in TEN_THINGS.split()}


def test_nca_genl_asks_plain_questions_from_the_cores_of_the_exam_route():
    for skill in map(bank.skill, track("nca-genl").shares()):
        taught = section_of(skill.topic, skill.id)
        assert taught.core and taught.chapter in EXAM_ROUTE, skill.id
        for variant in getattr(skill, "variants", ()):
            stem = " ".join(variant.stem)
            assert not re.search(r"(?i)\bprecisely|headline|two statements", stem), stem
            assert len(stem.split()) <= 60, stem


def test_retrieval_types_its_calculations_and_keeps_to_its_chapter():
    questions = paper(track("retrieval"), seed=3)
    topics = {"retrieval", "benchmarks", "classification", "thresholds", "multiclass"}
    assert {question.topic for question in questions} == topics
    assert [q.kind for q in questions if isinstance(q, NumericQuestion)] == ["number"] * 15


@pytest.mark.parametrize("n", [1, 9, 50])
def test_all_takes_the_same_number_from_each_topic(n):
    counts = Counter(question.topic for question in paper(track("all"), n, seed=n))
    shares = [counts[topic] for topic in {source.topic for source in bank.skills()}]
    assert sum(shares) == n and max(shares) - min(shares) <= 1


@pytest.mark.slow
@pytest.mark.parametrize("name", tracks())
def test_a_paper_is_fixed_by_its_seed_and_repeats_nothing(name):
    blueprint = track(name)
    questions, shares = paper(blueprint, seed=7), blueprint.shares()
    assert [q.id for q in questions] == [q.id for q in paper(blueprint, seed=7)]
    assert len(set(map(fingerprint, questions))) == blueprint.count
    assert all(bank.rebuild(q.id).as_json() == q.as_json() for q in questions)
    assert sum(shares.values()) == pytest.approx(1)
    assert {question.skill for question in questions} <= shares.keys()


def test_topics_and_typed_keep_a_part_of_a_track():
    questions = paper(track("nca-genl"), 6, ["regression"], seed=1, typed=True)
    assert [(q.topic, q.kind) for q in questions] == [("regression", "number")] * 6
    with pytest.raises(InputError, match="no questions on that topic"):
        paper(track("retrieval"), 5, ["losses"], seed=1)


def test_unseen_stems_come_first_and_then_those_seen_longest_ago(tmp_path):
    blueprint = written(tmp_path, '[[section]]\nskill = "which-metric-for-a-search"')
    every = paper(blueprint, 100, seed=1)  # which runs out
    stems = list(dict.fromkeys(question.stem for question in every))
    assert 3 < len(stems) < 100
    chosen = paper(blueprint, 3, seed=2, seen={fingerprint(q): n for n, q in enumerate(every)})
    assert {question.stem for question in chosen} == set(stems[:3])


def test_an_unknown_track_gets_a_suggestion():
    with pytest.raises(InputError, match=r"Did you mean nca-genl.*all, nca-genl, retrieval"):
        track("NCA GENL")
