"""The figures of the regression, losses and retrieval questions, recomputed without the library.

A judge takes one scenario. It checks the figures that the reasons quote, and returns the names of
the options that the stem's figures make true.
"""

import re
import tomllib
from fractions import Fraction
from itertools import permutations
from math import exp, isclose, log, log2, sqrt

import numpy as np
import pytest
from sklearn import metrics as sk
from sklearn.linear_model import LinearRegression

from metricdrill.bank.files import FOLDER

SETS = {
    question["id"]: question
    for topic in ("regression", "losses", "retrieval")
    for question in tomllib.loads((FOLDER / topic / "questions.toml").read_text("utf-8"))[
        "question"
    ]
}
NUMBER = re.compile(r"-?\d+(?:\.\d+|/\d+)?")
JUDGES = {}


class Scenario(dict):
    """A blank's text by key, its number by attribute, and its numbers by `all`."""

    def all(self, blank):
        return [float(Fraction(n)) for n in NUMBER.findall(self[blank].replace("−", "-"))]

    def __getattr__(self, blank):
        (value,) = self.all(blank)
        return value

    def quotes(self, **figures):
        """Each of these blanks that the scenario has is right to its last decimal."""
        for blank in figures.keys() & self.keys():
            places = max(len(self[blank].partition(".")[2]), 2)
            assert abs(getattr(self, blank) - figures[blank]) <= 0.5001 * 10**-places, blank


def judge(function):
    JUDGES[function.__name__.replace("_", "-")] = function
    return function


def true(**options):
    return {name for name, holds in options.items() if holds}


def lower(prefix, x, y):
    assert not isclose(x, y)
    return f"{prefix}_{'x' if x < y else 'y'}"


def change(before, after):
    return "same" if isclose(before, after) else "up" if after > before else "down"


# Regression.


@judge
def exam_explained_variance(s):
    scores = dict(re.findall(r"(\S+) of (0\.\d)", s["scores"].replace("determination", "R²")))
    r2, r, mae, rmse = (float(scores.get(name, "nan")) for name in ("R²", "r", "MAE", "RMSE"))
    assert not (r2 > r**2 or mae > rmse)  # no forecast could have such scores
    share = 1 - r2 if "unexplained" in s["stem"] else r2
    return {{20: "twenty", 40: "forty", 60: "sixty", 80: "eighty"}[round(100 * share)]}


@judge
def exam_negative_r2(s):
    def possible(model):
        if not s.all(model) or "above" in s[model]:
            return s[model] == "a negative R²"
        return s.all(model)[0] >= 0 if "MSE" in s[model] else s.all(model)[0] <= 1

    return {["neither", "x", "y", "both"][possible("x") + 2 * possible("y")]}


@judge
def negative_r2(s):
    if "guess" in s:
        r2 = sk.r2_score([s.mean - 1, s.mean + 1], [s.guess] * 2)
    else:
        r2 = 1 - s.mse / s.variance if "mse" in s else 1
    s.quotes(r2=r2)
    return true(negative=r2 < 0, zero=r2 == 0, between=0 < r2 < 1, one=r2 == 1)


@judge
def read_an_r2(s):
    rss_over_tss = 1 - s.r2
    return {f"{'less' if rss_over_tss < 1 else 'more'}_{abs(rss_over_tss - 1) * 100:.0f}"}


@judge
def perfect_correlation_poor_r2(s):
    if "offset" in s:
        actual = np.array([-s.spread, s.spread])
        predicted = actual + s.offset
    else:
        actual, predicted = s.all("actual"), s.all("predicted")
    r2 = sk.r2_score(actual, predicted)
    r = round(np.corrcoef(actual, predicted)[0, 1], 9) if np.std(predicted) else None
    s.quotes(r2=r2)
    return true(
        high=r == 1 and r2 > 0,
        low=r == 1 and r2 < 0,
        mirror=r == -1 and r2 < 0,
        flat=r is None and r2 == 0,
    )


@judge
def r2_on_two_data_sets(s):
    if "RMSE is the same" in s["stem"]:
        return {lower("spread", -1 / (1 - s.x), -1 / (1 - s.y))}
    return {lower("errors", -(1 - s.x), -(1 - s.y))}


@judge
def mae_is_a_mean(s):
    if "median" in s["metric"]:
        return true(half=s.value >= 8)
    total = s.days * (s.value**2 if "RMSE" in s["metric"] else s.value)
    kind = "sizes" if "MAE" in s["metric"] else "squares" if "MSE" in s["metric"] else "signed"
    return true(**{kind: total == 80})


@judge
def rmse_far_above_mae(s):
    assert abs(s.bias) <= s.mae <= s.rmse < s.mae * sqrt(100) / 2  # possible in 100 days
    if s.rmse == s.mae:
        days_too_low = 50 * (1 + s.bias / s.mae)
        assert isclose(days_too_low, round(days_too_low))
    sizes = "even" if s.rmse == s.mae else "uneven"
    return {f"{sizes}_{'one' if abs(s.bias) == s.mae else 'both'}"}


@judge
def one_large_error_or_many(s):
    x, y = np.array(s.all("x")), np.array(s.all("y"))
    s.quotes(x_sum=sum(abs(x)), y_sum=sum(abs(y)), x_squares=x @ x, y_squares=y @ y)
    return {lower("mae", sum(abs(x)), sum(abs(y))), lower("rmse", x @ x, y @ y)}


@judge
def training_against_held_out(s):
    x_gap, y_gap = s.x_train - s.x_held, s.y_train - s.y_held
    assert min(x_gap, y_gap) < 0.05 and max(x_gap, y_gap) > 0.2
    return {lower("rmse", 1 - s.x_held, 1 - s.y_held), lower("over", -x_gap, -y_gap)}


def test_the_line_with_no_intercept():
    x, y = [[1], [2], [3]], [3, 2, 1]
    r2 = LinearRegression(fit_intercept=False).fit(x, y).score(x, y)
    assert f"R² is −{-r2:.2f}" in str(SETS["when-training-r2-is-bounded"])


def test_what_the_explained_variance_score_forgives():
    y, flat = np.array([120, 150, 130, 200, 100]), [180] * 5
    assert sk.explained_variance_score(y, flat) == 0
    assert f"−{-sk.r2_score(y, flat):.3f}" in str(SETS["explained-variance-score-differs"])
    assert sk.explained_variance_score(y, y + 50) == 1 > sk.r2_score(y, y + 50)
    for wrong_scale in (2 * y, y / 2, 280 - y):
        assert sk.explained_variance_score(y, wrong_scale) < 1
        assert np.corrcoef(y, wrong_scale)[0, 1] ** 2 == pytest.approx(1)


# Losses.


@judge
def costliest_prediction(s):
    said = {"lowest": 0.01, "low": 0.4, "high": 0.6, "highest": 0.99}
    given = {name: 1 - p if "not" in s["truth"] else p for name, p in said.items()}
    for name, p in given.items():
        assert f"−ln {p:.2g} ≈ {-log(p):.2f}" in s["reasons"][name]
    if "threshold" in s["stem"]:
        given = {name: p for name, p in given.items() if (p > 0.5) == ("are right" in s["stem"])}
    return {(max if "the high" in s["stem"] else min)(given, key=lambda name: -log(given[name]))}


@judge
def read_a_perplexity(s):
    words = {"one": 1, "three": 3, "eight": 8, "twenty": 20}
    if "loss" in s:
        perplexity = exp(s.loss) if s["unit"] == "nats" else 2**s.loss
    else:
        perplexity = exp(-log(s.p if "p" in s else 1 / words[s["choices"]]))
    return {name for name, value in words.items() if value == round(perplexity)}


@judge
def compare_two_perplexities(s):
    if "story" in s:
        return {"unknown"}
    x, y = (2 ** s.all(m)[0] if "bits" in s[m] else s.all(m)[0] for m in "xy")
    s.quotes(x_value=x, y_value=y, value=x)
    return true(x=x < y, y=y < x, equal=x == y)


@judge
def gradient_through_a_sigmoid(s):
    def loss(logit):
        p = 1 / (1 + exp(-logit))
        return (p - s.y) ** 2 if s["loss"] == "squared error" else -log(p if s.y else 1 - p)

    logit = log(s.p / (1 - s.p))
    slope = (loss(logit + 1e-6) - loss(logit - 1e-6)) / 2e-6
    s.quotes(gradient=slope)
    assert not 0.06 < abs(slope) < 0.94
    return {f"{'raise' if slope < 0 else 'lower'}_{'steep' if abs(slope) > 0.5 else 'flat'}"}


@judge
def brier_is_proper(s):
    outcomes = [1] * int(s.rate) + [0] * int(100 - s.rate)
    score = sk.mean_squared_error if s["loss"] == "squared error" else sk.mean_absolute_error
    said = {"never": 0, "low": 0.3, "high": 0.7, "always": 1}
    costs = {name: score(outcomes, [p] * 100) for name, p in said.items()}
    for name, cost in costs.items():
        assert f"Saying {said[name]} costs {cost:.2f}" in s["reasons"][name]
    return {min(costs, key=costs.get)}


@judge
def same_accuracy_different_loss(s):
    before, after = np.array(s.all("before")), np.array(s.all("after"))
    losses = [sk.log_loss([1, 1], p, labels=[0, 1]) for p in (before, after)]
    s.quotes(loss_before=losses[0], loss_after=losses[1])
    return {f"{change(*losses)}_{change(sum(before > 0.5), sum(after > 0.5))}"}


@judge
def softmax_label_and_loss(s):
    p = dict(zip(["cat", "dog", "fox", "owl"], s.all("probabilities"), strict=True))
    loss = -log(p[s["truth"]])
    assert isclose(sum(p.values()), 1) and s["top"] == max(p, key=p.get)
    s.quotes(p=p[s["truth"]], loss=loss)
    right = s["top"] == s["truth"]
    return true(right_label=right, wrong_label=not right, below=loss < 1, above=loss > 1)


# Retrieval.


def hits(ranks, k):
    return sum(rank <= k for rank in ranks)


def precisions(ranks):
    return [hits(ranks, rank) / rank for rank in ranks]


def dcg(grades, gain=lambda grade: grade, logarithm=log2):
    return sum(gain(grade) / logarithm(rank + 1) for rank, grade in enumerate(grades[:3], 1))


def ndcg(grades, others, **settings):
    return dcg(grades, **settings) / dcg(sorted(grades + others, reverse=True), **settings)


@judge
def ap_below_the_precisions(s):
    at_hits = precisions(s.all("ranks"))
    s.quotes(mean=np.mean(at_hits), ap=sum(at_hits) / s.relevant)
    missed, order = len(at_hits) < s.relevant, min(at_hits) < 1
    return {["neither", "order", "missed", "both"][2 * missed + order]}


@judge
def what_to_divide_by(s):
    ranks = s.all("ranks")
    if "add up the precisions" in s["stem"]:
        top = sum(precisions(ranks))
    else:
        top = hits(ranks, s.k if "k" in s else s.length)
    divisors = {"k": 5, "length": s.length, "hits": len(ranks), "relevant": s.relevant}
    assert len(set(divisors.values())) == 4
    return {name for name, divisor in divisors.items() if abs(top / divisor - s.value) < 5e-4}


@judge
def swap_inside_top_k(s):
    def scores(ranks, relevant):
        gain = sum(1 / log2(rank + 1) for rank in ranks if rank <= 5)
        ideal = sum(1 / log2(rank + 2) for rank in range(min(relevant, 5)))
        found = hits(ranks, 5)
        return found / 5, found / relevant, 1 / ranks[0], gain / ideal

    if "old" in s:
        before, after = scores([s.old], 1), scores([s.new], 1)
    else:
        ranks = s.all("ranks")
        before, after = scores(ranks, len(ranks)), scores(ranks, len(ranks) + 1)
    rows = zip(["precision", "recall", "rr", "ndcg"], before, after, strict=True)
    return {name for name, old, new in rows if (old == new) == ("stay the same" in s["stem"])}


@judge
def what_mrr_cannot_see(s):
    x, y = s.all("x"), s.all("y")
    s.quotes(x_first=x[0], y_first=y[0])
    first = {"same": "same", "up": "higher"}[change(1 / y[0], 1 / x[0])]
    found = {"same": "same", "up": "more", "down": "less"}[change(hits(y, 10), hits(x, 10))]
    return {f"{first}_{found}"}


@judge
def raise_the_cutoff(s):
    before, after = (hits(s.all("ranks"), k) for k in (s.few, s.more))
    s.quotes(before=before, after=after)
    return {f"{change(before, after)}_{change(before / s.few, after / s.more)}"}


@judge
def success_is_not_recall(s):
    ranks = s.all("ranks")
    found = hits(ranks, s.k)
    scores = {
        "success": min(found, 1),
        "recall": found / s.relevant,
        "precision": found / s.k,
        "rr": 1 / ranks[0],
    }
    s.quotes(**scores)
    return {name for name, score in scores.items() if isclose(score, s.value)}


@judge
def perfect_ndcg(s):
    grades, others = s.all("grades"), s.all("others")
    s.quotes(ndcg=ndcg(grades, others))
    reorder = any(dcg(order) > dcg(grades) for order in permutations(grades))
    replaced = [[*grades[:i], other, *grades[i + 1 :]] for i in range(3) for other in others]
    replace = any(dcg(new) > dcg(grades) for new in replaced)
    return {["neither", "reorder", "replace", "either"][2 * replace + reorder]}


@judge
def two_tools_two_ndcgs(s):
    def score(others=(s.other,), **settings):
        if s["metric"] == "DCG":
            return dcg(s.all("grades"), **settings)
        return ndcg(s.all("grades"), list(others), **settings)

    scores = {
        "gain": score(gain=lambda grade: 2**grade - 1),
        "ideal": score(others=()),
        "base": score(logarithm=log),
        "scores": score(),
    }
    return {name for name in scores if isclose(scores[name], score()) == ("not" in s["effect"])}


@judge
def r_precision_equals_recall(s):
    found = hits([s.first], s.k)
    precision, recall = found / s.k, found / s.relevant
    return true(
        precision=precision > recall,
        recall=recall > precision,
        equal=precision == recall > 0,
        zero=precision == recall == 0,
    )


@judge
def precision_ceiling(s):
    s.quotes(hits=s.precision * s.k)
    shares = {"fifth": 0.2, "quarter": 0.25, "half": 0.5, "all": 1}
    return {name for name, share in shares.items() if isclose(s.hits / s.relevant, share)}


@judge
def one_list_four_verdicts(s):
    found = 10 * s.precision
    assert isclose(found / s.recall, round(found / s.recall)) and 1 / s.rr + found - 1 <= 10
    return {f"{'top' if s.rr == 1 else 'late'}_{'most' if s.recall > 0.5 else 'few'}"}


@pytest.mark.parametrize("id", JUDGES)
def test_the_figures_are_right_and_make_only_the_key_true(id):
    for case in SETS[id]["case"]:
        stem = case.get("stem") or SETS[id]["stem"]
        reasons = case["right"] | {name: why for name, (_, why) in case["wrong"].items()}
        for blanks in case["scenario"]:
            scenario = Scenario(blanks, stem=stem, reasons=reasons)
            assert JUDGES[id](scenario) == case["right"].keys(), blanks


def test_the_self_check_on_average_precision_is_asked():
    scenarios = [s for case in SETS["ap-below-the-precisions"]["case"] for s in case["scenario"]]
    assert {"ranks": "1, 4 and 7", "relevant": "8", "mean": "0.643", "ap": "0.241"} in scenarios
