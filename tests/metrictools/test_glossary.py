"""Every term leads to its entry, and the entry to a chapter that uses it."""

import json
import re
from functools import cache

import pytest
from tests.commands import ROOT, call_metricbook

from metricbook.chapters import TOPICS
from metricbook.metrics.declaration import METRICS
from metrictools import glossary
from metrictools.scoring.measure import Measure

LOOKED_UP = {
    "coefficient of determination": "R²",
    "Pearson's r": "Pearson's r",
    "class imbalance": "class imbalance",
    "overfitting": "overfitting",
    "fairness": "fairness",
    "sensitivity": "recall",
    "TPR": "recall",
    "TNR": "specificity",
    "PPV": "precision",
    "type I error": "false positive",
    "type II error": "false negative",
    "known-item search": "known-item search",
    "log loss": "cross-entropy",
    "binary cross-entropy": "binary cross-entropy",
    "categorical cross-entropy": "categorical cross-entropy",
    "softmax": "softmax",
    "statistically significant": "statistically significant",
    "Goodhart's law": "Goodhart's law",
    "hallucination": "hallucination",
    "loss function": "loss",
    "evaluation metric": "metric",
    "data leakage": "leakage",
    "LLM": "large language model",
    "LLM-as-a-judge": "judge",
} | {
    word: word
    for word in """differentiable, outlier, cross-validation, confidence interval, margin of error,
        null hypothesis, position bias, reward hacking, KL penalty, KL divergence, quantisation,
        primary metric, mean, variance, logarithm, nat""".replace("\n       ", "").split(", ")
}
SPELLINGS = {
    "GOODHARTS LAW": "Goodhart's law",
    "goodhart’s-law?": "Goodhart's law",
    "pearson r": "Pearson's r",
    "Type-2 errors": "false negative",
    "fairness (per slice)": "fairness",
    "misses": "false negative",
    "R^2": "R²",
    "adjusted R²": "adjusted R²",
    "Cohen's κ": "Cohen's kappa",
    "F-beta": "Fβ",
    "F1 score": "F1",
    "F2-score": "Fβ, with beta = 2",
    "F0.5": "Fβ, with beta = 0.5",
    "p@5": "precision@k, with k = 5",
    "P@k": "precision@k",
    "recall at 10": "recall@k, with k = 10",
    "Recall at k": "recall@k",
    "hit rate": "success@k",
    "normalized DCG": "nDCG@k",
    "micro": "micro average",
    "macro-averaged F1": "macro average",
    "proportion of explained variance": "R²",
}


@pytest.fixture
def explain(monkeypatch, capsys):
    return lambda *words: call_metricbook(monkeypatch, capsys, "explain", *words)


@cache
def prose(topic):
    notebook = json.loads((ROOT / "notebooks" / f"{TOPICS[topic].stem}.ipynb").read_text("utf-8"))
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    return " ".join("".join(cell["source"]) for cell in cells)


def is_used(word, topic):
    return re.search(rf"\b{re.escape(word)}s?\b", prose(topic), re.IGNORECASE)


@pytest.mark.slow
@pytest.mark.parametrize(("typed", "title"), (LOOKED_UP | SPELLINGS).items())
def test_a_term_is_found_quoted_or_not(explain, typed, title):
    code, out, _ = explain(typed)
    assert (code, out.splitlines()[0]) == (0, title)
    assert explain(*typed.split())[1] == out


@pytest.mark.parametrize("word", LOOKED_UP)
def test_the_chapter_that_an_entry_names_uses_the_word(word):
    assert all(is_used(word, entry.topic) for entry in glossary.entries(word))


@pytest.mark.slow
@pytest.mark.parametrize("word", glossary.words(), ids=lambda word: word.title)
def test_a_word_has_one_entry_and_is_taught_in_its_chapter(word):
    assert any(is_used(name, word.topic) for name in (word.title, *word.aliases))
    for name in word.title, *word.aliases:
        assert [entry for entry in glossary.entries(name) if entry.means] == [word]
    assert all(map(glossary.entries, word.see))
    assert word.means.endswith(".")
    assert max(map(len, str(word).splitlines())) <= 80


@pytest.mark.slow
@pytest.mark.parametrize("metric", METRICS.values(), ids=METRICS)
def test_a_metric_gives_its_declaration_and_then_its_example(explain, metric):
    entry, _, example = " ".join(explain(metric.title)[1].split()).partition(" See --help ")
    facts = metric.formula, metric.range, metric.rewards, metric.use, metric.trap
    assert all(fact in entry for fact in (*facts, metric.chapter.title))
    assert example
    for name in glossary.entry_of(metric).aliases:
        assert glossary.metric_named(name)[0] is metric


def test_an_average_of_a_metric_explains_both(explain):
    titles = [entry.title for entry in glossary.entries("weighted_recall")]
    assert titles == ["weighted average", "recall"]


def test_with_numbers_there_is_only_the_working(explain):
    code, out, _ = explain("Cohen's", "kappa", "--actual", "a,b", "--predicted", "a,b")
    assert code == 0
    assert "Chapter" not in out


def test_the_baseline_judges_no_model_but_can_still_be_scored(explain):
    assert "is better" not in explain("baseline accuracy")[1]
    assert Measure.named("baseline_accuracy").metric.better == "neither"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["halucination"], "Did you mean hallucination?"),
        (["goodheart", "law"], "Did you mean Goodhart's law?"),
        (["sensitivty"], "Did you mean sensitivity?"),
        (["zzzz"], "'zzzz'. `metricbook explain` lists them."),
        (["?"], "No metric or word"),
        (["macro", "rmse"], "no macro average"),
        (["softmax", "--tp", "3"], "Leave out --tp."),
    ],
)
def test_a_term_that_is_not_found_gets_advice(explain, words, message):
    code, out, err = explain(*words)
    assert (code, out) == (2, "")
    assert message in err
