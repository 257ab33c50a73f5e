"""The conceptual bank asks what the workbook teaches, and gives nothing away."""

import re
from collections import Counter
from pathlib import Path

import pytest
from tests.metricdrill.bank.guessing import remembering_score

from metricbook.chapters import TOPICS
from metricbook.choosing import RULES
from metricdrill import bank, mark
from metricdrill.bank.loader import verbal_skills_of
from metricdrill.bank.own.guessers import edge
from metricdrill.bank.own.verbal_guessers import VERBAL

CONCEPTS = {concept.id: concept for topic in TOPICS for concept in verbal_skills_of(topic)}
OPTIONS = [o for c in CONCEPTS.values() for variant in c.variants for o in variant.options]

# A skill, words that pick out some of its stems, and the key that those stems must have.
EXAM_QUESTIONS = [
    ("explained-variance-metric", "proportion of explained variance", "R²"),
    ("negative-r2", "mean of 140. A model always predicts 180", "R² is below 0"),
    (
        "accuracy-against-baseline",
        "96% are harmless.*accuracy of 97%",
        "It makes three quarters as many errors",
    ),
    ("which-metric-no-miss", "cancer that slips through", "recall"),
    ("which-metric-both-errors", "balances", "F1"),
    ("exam-loss-for-task", "exactly one kind", "Categorical cross-entropy"),
    ("exam-loss-for-task", "probability that a payment is fraud", "Binary cross-entropy"),
    ("exam-loss-for-task", "large errors are especially costly", "Mean squared error"),
    ("exam-large-errors", "MSE preferred to MAE", "It gives extra weight to the biggest mistakes"),
    ("was-it-retrieved", "was retrieved in the top k", "recall@k"),
    ("was-it-retrieved", "how relevant each result is and the position", "nDCG@k"),
    ("loss-against-metric", "gradient descent", "Cross-entropy on the training data"),
    ("loss-against-metric", "which checkpoint to release", "F1 on held-out data"),
]
SELF_CHECKS = [
    (
        "accuracy-equals-majority",
        "95% accurate on that set. It was trained",
        "The model could find any share of them",
    ),
    (
        "lower-map-may-be-better",
        "50 test queries.*0.60.*0.55",
        "The lead is within the noise; The test has the wrong mix of queries",
    ),
    (
        "higher-mean-fewer-wins",
        "1.0 on 10 queries, and 0.5 on the other 40",
        "X has the higher MAP; Y wins on more of the queries",
    ),
    ("equal-auc-different-products", "face unlock.*you know what one miss", "their prevalences"),
    ("equal-auc-different-products", "face unlock.*you know how common", "their error costs"),
    ("equal-auc-different-products", "false alarm cost. You", "their operating points"),
    ("ap-below-the-precisions", "1, 4 and 7.*holds 8", "Both the order and missed documents"),
    (
        "macro-against-micro-needs",
        "1 of 1, 1 of 1, 1 of 1 and 10 of 100",
        "Macro is above 0.5, and micro is below 0.5",
    ),
]
# A family of distractor, a skill, words of its stem, and the wrong option that names the family.
FAMILIES = [
    ("accuracy-on-imbalance", "which-metric-no-miss", "rare cancer", "accuracy"),
    ("loss-task-swap", "exam-loss-for-task", "exactly one kind", "Mean squared error"),
    ("r2-bounded", "negative-r2", "always predicts 180", "R² is above 0 but below 1"),
    ("r2-is-correlation", "explained-variance-metric", "explained variance", "Pearson's r"),
    ("f1-on-asymmetric-costs", "which-metric-no-miss", "rare cancer", "F1"),
    ("wrong-metric-family", "metric-for-sentiment", "positive, neutral or negative", "BLEU"),
    ("roc-always-better", "which-metric-for-scores", "1 in 1,000 is fraud", "ROC-AUC"),
]


def asked(skill, words):
    variants = [v for v in bank.skill(skill).variants if re.search(words, " ".join(v.stem))]
    assert variants
    return variants


@pytest.fixture(scope="module", params=["by template", "by scenario"])
def questions(request):
    """4,000 verbal questions, shared out as in many short quizzes, or as in a long one."""
    concepts = list(CONCEPTS.values())
    if request.param == "by scenario":
        concepts = [concept for concept in concepts for _ in concept.variants]
    return [bank.ask(concepts[seed % len(concepts)], seed) for seed in range(4_000)]


def test_the_bank_is_large_enough_in_every_topic_that_has_questions():
    assert len(CONCEPTS) >= 85
    assert min(Counter(concept.topic for concept in CONCEPTS.values()).values()) >= 8
    assert sum(bank.ask(concept, 1).kind == "multi" for concept in CONCEPTS.values()) >= 10


@pytest.mark.parametrize(("skill", "words", "key"), EXAM_QUESTIONS + SELF_CHECKS)
def test_the_exam_questions_and_the_self_checks_are_asked(skill, words, key):
    for variant in asked(skill, words):
        assert "; ".join(sorted(o.text for o in variant.options if o.correct)) == key


@pytest.mark.parametrize(("family", "skill", "words", "text"), FAMILIES)
def test_each_family_of_distractor_is_offered(family, skill, words, text):
    for variant in asked(skill, words):
        assert (text, family) in {(o.text, o.mistake.id) for o in variant.options if o.mistake}


def test_every_mistake_that_the_release_offered_is_still_offered():
    _, *released = Path(__file__).with_name("released-mistakes.txt").read_text("utf-8").splitlines()
    assert set(released) - {option.mistake.id for option in OPTIONS if option.mistake} == set()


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


@pytest.mark.slow
@pytest.mark.parametrize("guesser", VERBAL)
def test_no_guesser_gains_five_points(questions, guesser):
    assert edge(VERBAL[guesser], questions) <= 5


@pytest.mark.parametrize(("id", "chance"), [("negative-r2", 1 / 4), ("flags-nothing", 1 / 10)])
def test_a_leak_would_be_caught_and_a_blind_guess_gains_nothing(id, chance):
    question = bank.ask(CONCEPTS[id], 1)
    leak = edge(lambda q: [o.correct for o in q.options], [question])
    assert leak == pytest.approx(100 * (1 - chance))
    assert edge(lambda q: [0] * len(q.options), [question]) == pytest.approx(0)


@pytest.mark.parametrize("latest", [False, True])
def test_remembering_earlier_keys_scores_at_most_45_percent(questions, latest):
    assert remembering_score(questions, latest=latest) <= 45


@pytest.mark.parametrize("latest", [False, True])
def test_a_key_that_never_changes_would_be_remembered(latest):
    repeated = [bank.ask(CONCEPTS["negative-r2"], 1)] * 10
    assert remembering_score(repeated, latest=latest) == pytest.approx(100 * (1 / 4 + 9) / 10)
