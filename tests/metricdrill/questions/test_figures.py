"""The figures in the conceptual questions, recomputed without the library.

A check takes one scenario, whose numbers it reads as attributes, and returns what its other blanks
should hold. Figures that are written into a question itself are in FIXED.
"""

import re
import tomllib
from fractions import Fraction
from math import log, sqrt

import numpy as np
import pytest
from sklearn import metrics as sk
from sklearn.linear_model import LinearRegression

from metricbook.chapters import TOPICS
from metricdrill.loader import FOLDER

QUESTIONS = {
    question["id"]: question
    for topic in TOPICS
    for question in tomllib.loads((FOLDER / topic / "questions.toml").read_text("utf-8"))[
        "question"
    ]
}
WORDS = ["zero", "one", "two", "three", "four", "five"]


def number(text):
    text = text.lower().replace("−", "-").replace(",", "")
    if text in WORDS:
        return WORDS.index(text)
    return float(Fraction(text.rstrip("%"))) / (100 if text.endswith("%") else 1)


class Scenario(dict):
    def __getattr__(self, blank):
        return number(self[blank])


def fbeta(p, r, beta=1):
    return (1 + beta**2) / (1 / p + beta**2 / r)


def average_precision(s):
    ranks = map(int, re.findall(r"\d+", s["ranks"]))
    total = sum(hits / rank for hits, rank in enumerate(ranks, 1))
    return {"mean": total / 3, "ap": total / s.relevant, "missed": s.relevant - 3}


def f1_against_cost(s):
    assert s.a_fn < s.b_fp and s.a_f1 < s.b_f1
    return {
        "a_f1": fbeta(1, s.a_tp / (s.a_tp + s.a_fn)),
        "b_f1": fbeta(s.b_tp / (s.b_tp + s.b_fp), 1),
        "b_tp": s.a_tp + s.a_fn,
    }


def winners(s):
    half, two = ((fbeta(s.a_p, s.a_r, beta), fbeta(s.b_p, s.b_r, beta)) for beta in (0.5, 2))
    return {
        "half": "{:.3f} for A and {:.3f} for B".format(*half),
        "two": "{:.3f} for A and {:.3f} for B".format(*two),
        "key": f"{'AB'[half[0] < half[1]]} on F0.5, and {'AB'[two[0] < two[1]]} on F2",
    }


def both_rise(s):
    hits = [label == "positive" for label in s["labels"].split(", ")]
    assert s.before < s.after and all(hits[int(s.few) : int(s.more)])
    return {"before": np.mean(hits[: int(s.few)]), "after": np.mean(hits[: int(s.more)])}


def priced(s):
    assert s["key"].startswith("Loose" if s.loose < s.strict else "Strict")
    return {"strict": 20 + 10 * s.price, "loose": 84 + 4 * s.price}


def brier(s):
    def cost(p):
        return sk.brier_score_loss([1, 0], [p, p], sample_weight=[s.rate, 1 - s.rate])

    return {
        "percent": s.rate,
        "square": s.rate**2,
        "at_rate": cost(s.rate),
        "at_one": cost(1),
        "at_square": cost(s.square),
    }


def gradients(s):
    logit, h = log(s.p / (1 - s.p)), 1e-6
    below, above = 1 / (1 + np.exp([h - logit, -h - logit]))
    return {
        "ce": (log(below) - log(above)) / (2 * h),
        "se": ((above - 1) ** 2 - (below - 1) ** 2) / (2 * h),
    }


def offset(s):
    actual = np.array([-s.spread, s.spread])
    return {"r2": sk.r2_score(actual, actual + s.offset)}


def fewer_wins(s):
    assert s.low < s.y < s.x and s.few < s.many
    return {"x": np.average([s.high, s.low], weights=[s.few, s.many])}


def gate(s):
    assert s.h_new > s.h_old >= s.h_floor and s.g_old >= s.g_floor > s.g_new
    assert s.h_new - s.h_old > s.g_old - s.g_new
    return {}


CHECKS = {
    "accuracy-against-baseline": lambda s: {"accuracy": s.negatives + 1},
    "read-a-precision": lambda s: {"percent": s.value},
    "read-a-specificity": lambda s: {"rest": 100 - s.value},
    "why-a-harmonic-mean": lambda s: {
        "f1": fbeta(s.p, s.r),
        "mean": (s.p + s.r) / 2,
        "root": sqrt(s.p * s.r),
        "low": min(s.p, s.r),
    },
    "flags-nothing": lambda s: {"accuracy": 1 - s.bad / s.total},
    "beta-squared-in-counts": lambda s: {"square": s.beta**2, "plus": 1 + s.beta**2},
    "f1-is-not-a-cost": f1_against_cost,
    "trade-off-is-a-tendency": both_rise,
    "metric-can-change-the-winner": winners,
    "equal-auc-different-products": lambda s: {"percent": s.auc},
    "meaning-of-auc": lambda s: {"percent": s.auc},
    "priced-errors-pick-the-threshold": priced,
    "macro-against-micro-needs": lambda s: {
        "needs": s.small + 1,
        "macro": (s.small + s.found / s.relevant) / s.needs,
        "micro": (s.small + s.found) / (s.small + s.relevant),
    },
    "negative-r2": lambda s: {"percent": -s.r2},
    "read-an-r2": lambda s: {"percent": s.r2, "rest": 1 - s.r2},
    "perfect-correlation-poor-r2": offset,
    "mae-is-a-mean": lambda s: {"total": s.mae * s.days},
    "read-a-perplexity": lambda s: {"nats": log(s.value)},
    "gradient-through-a-sigmoid": gradients,
    "brier-is-proper": brier,
    "ap-below-the-precisions": average_precision,
    "precision-ceiling": lambda s: {"value": s.relevant / s.k, "percent": s.value},
    "one-list-four-verdicts": lambda s: {"percent": s.recall},
    "higher-mean-fewer-wins": fewer_wins,
    "read-a-p-value": lambda s: {"percent": s.p},
    "guardrail-fails-the-gate": gate,
    "tiny-slice": lambda s: {"step": 100 / s.count},
}

X, Y = [[1], [2], [3]], [3, 2, 1]
TICKETS, FLAT = [120, 150, 130, 200, 100], [180] * 5
RANKING = [0, 1, 1], [3, 2, 1]
FIXED = {
    "priced-errors-pick-the-threshold": [f"{(84 - 20) / (10 - 4):.2f}"],
    "ap-is-a-step-sum": [
        f"it is {sk.average_precision_score(*RANKING):.3f}",
        f"is {sk.auc([0, 1 / 2, 1], [0, 1 / 2, 2 / 3]):.3f}",
        f"= {np.mean([0, 1 / 2, 2 / 3]):.3f}",
    ],
    "when-training-r2-is-bounded": [
        f"give {LinearRegression(fit_intercept=False).fit(X, Y).score(X, Y):.2f}"
    ],
    "explained-variance-score-differs": [
        f"r2_score is {sk.r2_score(TICKETS, FLAT):.3f}",
        f"explained_variance_score is {sk.explained_variance_score(TICKETS, FLAT):g}.",
        f"average {np.mean(TICKETS):g}",
    ],
    "costliest-prediction": [
        f"≈ {-log(0.01):.2f}",
        f"only {-log(0.4):.2f}",
        f"≈ {-log(0.5):.2f}",
        f"just {-log(0.99):.2f}",
    ],
    "two-tools-two-ndcgs": [
        f"{sk.ndcg_score([[1, 3]], [[2, 1]]):.3f} with linear",
        f"{sk.ndcg_score([[1, 7]], [[2, 1]]):.3f} with exponential",
    ],
}


@pytest.mark.parametrize("id", CHECKS)
def test_the_figures_of_each_scenario(id):
    for scenario in QUESTIONS[id]["scenario"]:
        for blank, value in CHECKS[id](Scenario(scenario)).items():
            printed = scenario[blank]
            if isinstance(value, str):
                assert printed == value
            else:
                decimals = len(printed.partition(".")[2])
                slack = 0.5 * 10**-decimals if decimals and "%" not in printed else 1e-9
                assert number(printed) == pytest.approx(value, abs=slack), (blank, scenario)


@pytest.mark.parametrize("id", FIXED)
def test_the_figures_written_into_a_question(id):
    text = str(QUESTIONS[id]).replace("−", "-")
    assert [figure for figure in FIXED[id] if figure not in text] == []
