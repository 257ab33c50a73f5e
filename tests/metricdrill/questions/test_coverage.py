"""The conceptual bank asks what the workbook teaches, and gives nothing away."""

import pytest
from tests.metricdrill.verbal_guessers import VERBAL, edge, gain

from metricbook.chapters import TOPICS
from metricbook.choosing import RULES
from metricdrill import bank, mark
from metricdrill.loader import concepts_of

CONCEPTS = {concept.id: concept for topic in TOPICS for concept in concepts_of(topic)}
OPTIONS = [o for c in CONCEPTS.values() for variant in c.variants for o in variant.options]

FAMILIES = {
    "accuracy-on-imbalance",
    "loss-task-swap",
    "r2-bounded",
    "r2-is-correlation",
    "f1-on-asymmetric-costs",
    "wrong-metric-family",
    "roc-always-better",
}
EXAM_ANSWERS = {
    "explained-variance-metric": "R²",
    "negative-r2": "Guessing the held-out mean",
    "accuracy-against-baseline": "one point better",
    "which-metric-no-miss": "recall",
    "which-metric-both-errors": "F1",
    "loss-for-classes": "cross-entropy",
    "why-mse-for-large-errors": "four times the penalty",
    "was-it-retrieved": "recall@",
    "which-metric-grades-and-position": "nDCG",
    "loss-against-metric": "The loss steers",
}
SELF_CHECKS = [
    "accuracy-equals-majority",
    "lower-map-may-be-better",
    "equal-auc-different-products",
    "ap-below-the-precisions",
    "macro-against-micro-needs",
]


@pytest.fixture(scope="module", params=["by template", "by scenario"])
def questions(request):
    """10,000 verbal questions, shared out as in many short quizzes, or as in a long one."""
    concepts = list(CONCEPTS.values())
    if request.param == "by scenario":
        concepts = [concept for concept in concepts for _ in concept.variants]
    return [bank.ask(concepts[seed % len(concepts)], seed) for seed in range(10_000)]


def test_the_bank_is_large_enough_in_every_topic():
    assert len(CONCEPTS) >= 85
    assert min(len(concepts_of(topic)) for topic in TOPICS) >= 8
    assert sum(bank.ask(concept, 1).kind == "multi" for concept in CONCEPTS.values()) >= 10


def test_every_misconception_is_offered_and_the_seven_families_are_among_them():
    offered = {option.mistake.id for option in OPTIONS if not option.correct}
    assert offered >= FAMILIES


@pytest.mark.parametrize("id", EXAM_ANSWERS)
def test_the_exams_question_types_have_the_exams_answers(id):
    for variant in CONCEPTS[id].variants:
        (key,) = (option.text for option in variant.options if option.correct)
        assert EXAM_ANSWERS[id] in key


@pytest.mark.parametrize("id", SELF_CHECKS)
def test_each_self_check_varies(id):
    assert len({variant.stem for variant in CONCEPTS[id].variants}) >= 4


def test_the_decision_table_is_asked():
    reasons = {option.feedback for option in OPTIONS if option.correct}
    assert [rule.id for rule in RULES if rule.reason not in reasons] == []


def test_the_key_is_marked_right_and_any_other_answer_names_a_mistake():
    for concept in CONCEPTS.values():
        question = bank.ask(concept, 1)
        assert mark(question, question.key_letters).correct
        for letter, option in question.lettered.items():
            if not option.correct:
                verdict = mark(question, letter + question.key_letters[1:])
                assert not verdict.correct
                assert verdict.mistake.chapter in TOPICS.values()


@pytest.mark.parametrize("guesser", VERBAL)
def test_no_guesser_gains_five_points(questions, guesser):
    assert edge(VERBAL[guesser], questions) <= 5


@pytest.mark.parametrize(("id", "chance"), [("negative-r2", 1 / 4), ("flags-nothing", 1 / 10)])
def test_a_leak_would_be_caught_and_a_blind_guess_gains_nothing(id, chance):
    question = bank.ask(CONCEPTS[id], 1)
    assert gain(lambda q: [o.correct for o in q.options], question) == pytest.approx(1 - chance)
    assert gain(lambda q: [0] * len(q.options), question) == pytest.approx(0)
