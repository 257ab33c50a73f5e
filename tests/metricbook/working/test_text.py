"""The working as a learner reads it."""

import pytest
from tests.metricbook.working.pocket_calculator import read

import metricbook as mb
from metricbook import Confusion, Ranking


def test_formula_substitution_result():
    assert str(mb.f1(Confusion(tp=30, fp=20, fn=10, tn=940))).split("\n\n")[1].splitlines() == [
        "precision = TP / (TP + FP) = 30 / (30 + 20) = 30 / 50 = 0.6",
        "recall    = TP / (TP + FN) = 30 / (30 + 10) = 30 / 40 = 0.75",
        "F1 = 2 × precision × recall / (precision + recall)",
        "   = 2 × 0.6 × 0.75 / (0.6 + 0.75)",
        "   = 0.9 / 1.35",
        "   ≈ 0.667",
    ]


def test_a_long_table_shows_its_first_rows_and_the_total():
    (rows,) = read(str(mb.mae(range(5000), [0] * 5000)))[1]
    assert [row["row"] for row in rows] == ["1", "2", "3", "… 4997 more", "total"]
    assert float(rows[-1]["|error|"]) == sum(range(5000))


def test_a_wide_table_continues_below():
    topics = ["account cancellation", "billing and invoices", "shipping", "technical support desk"]
    text = str(mb.accuracy(topics, topics))
    assert max(map(len, text.splitlines())) <= 80
    first, second = read(text)[1]
    matrix = [[(a | b)[topic] for topic in topics] for a, b in zip(first, second, strict=True)]
    assert ["".join(row) for row in matrix] == ["1000", "0100", "0010", "0001"]


def test_unequal_scores_look_unequal():
    (rows,) = read(str(mb.roc_auc([1, 1, 0], [0.99991, 0.99993, 0.99992])))[1]
    assert [row["positive's score"] for row in rows] == ["0.99993", "0.99991", "total"]


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (mb.precision(Confusion(tp=30, fp=20, fn=10)), "Of 50 flagged, 30 were right."),
        (mb.recall(Confusion(tp=1, fp=0, fn=0)), "Of 1 positive, 1 was found."),
        (mb.accuracy([1], [0]), "Of 1 decision, 0 were right."),
        (mb.roc_auc([1, 0], [1, 1]), "0 were in the right order, and 1 was tied."),
        (mb.expected_cost([0, 1], [1, 0], fp_cost=1, fn_cost=2), "1 false alarm and 1 miss cost 3"),
        (mb.best_threshold([0, 0], [1, 2], fp_cost=1, fn_cost=2), "is to flag nothing"),
        (mb.r2([1, 2, 3], [3, 2, 1]), "worse than always predicting the mean"),
        (mb.r2([1, 2, 3], [1, 2, 3]), "removes 100%"),
        (mb.r2([1, 2, 3], [1, 2, 3.001]), "removes over 99.9%"),
        (mb.r2([1, 2, 3], [2, 2, 2.0001]), "removes under 0.1%"),
        (mb.perplexity([1, 1]), "among 1 token at"),
        (mb.cross_entropy([1], [0.99999]), "a probability of over 99.9%"),
        (mb.cross_entropy([1], [0]), "the loss is infinite"),
        (mb.reciprocal_rank(Ranking([0], judged=[1])), "No relevant document was retrieved."),
        (mb.recall_at(Ranking([1], judged=[1]), 3), "Of 1 relevant document, 1 was in the top 3."),
    ],
)
def test_the_sentence_is_true_at_the_edges(result, words):
    assert words in result.sentence


def test_wide_characters_keep_a_table_aligned():
    printed = str(mb.recall(["猫", "dog"], ["猫", "dog"], average="macro"))
    cat, dog = ([x for x in printed.splitlines() if x.startswith(n)][-1] for n in ("猫", "dog"))
    assert len(cat.replace("猫", "xx")) == len(dog)


def test_no_arithmetic_is_shown_on_an_undefined_number():
    assert "MAPE    = Σ share / n is undefined" in str(mb.mape([0, 2, 3], [1, 2, 4]))
