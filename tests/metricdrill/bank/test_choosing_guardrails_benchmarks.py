"""Each key that rests on figures, and each figure in its reasons, worked out from the stem."""

import re
from fractions import Fraction
from math import comb, sqrt

import pytest

from metricdrill.bank.loader import verbal_skills_of

SETS = {
    c.id: c for topic in ("choosing", "guardrails", "benchmarks") for c in verbal_skills_of(topic)
}
NUMBER = r"(?<![\w@.])\d+(?:,\d{3})*(?:\.\d+)?"


def numbers(text):
    return [Fraction(n.replace(",", "")) for n in re.findall(NUMBER, text)]


def every(id, containing=""):
    variants = [v for v in SETS[id].variants if containing in v.stem[0]]
    assert variants
    cases = [
        (v.stem[0], {o.text for o in v.options if o.correct}, [o.feedback for o in v.options])
        for v in variants
    ]
    return pytest.mark.parametrize(("stem", "keys", "reasons"), cases, ids=range(len(cases)))


def said(words, reasons):
    return sum(words in reason for reason in reasons)


def short(value):
    return f"{round(float(value), 3):g}"


def leader(x, y):
    return "X" if x > y else "Y" if y > x else "Neither"


@every("what-decides-the-primary-metric")
def test_the_lower_of_precision_and_recall(stem, keys, reasons):
    tp, fp, fn = numbers(stem)
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    true = {
        "Recall is below precision now": recall < precision,
        "Precision is below recall now": precision < recall,
        "Precision is equal to recall now": precision == recall,
    }
    assert keys & true.keys() == {text for text, holds in true.items() if holds}
    assert said(f"= {short(precision)}, and recall", reasons) == 3
    assert said(f"{fn}) = {short(recall)}.", reasons) == 3


@every("what-decides-the-primary-metric", "the few")
def test_f1_is_the_key_for_two_high_shares_and_not_for_equal_costs(stem, keys, reasons):
    assert "F1 should be the primary metric" in keys
    assert "most" in stem.lower() and not re.search("equally|as bad|same harm|worse", stem)


@every("which-metric-for-a-classifier", "% of")
def test_the_positives_are_rare_enough_to_flatter_accuracy(stem, keys, reasons):
    assert 1 - numbers(stem)[0] / 100 > 0.95
    assert "accuracy" not in keys


@every("guardrail-for-a-forecast", "nine days in ten")
def test_only_the_guardrail_gets_worse(stem, keys, reasons):
    first, second = numbers(stem)
    steady, spike = sorted((first, second))
    spiky = {"MAE": spike / 10, "RMSE": sqrt(spike**2 / 10)}
    was_steady = first == steady
    worse = {name for name, value in spiky.items() if (value > steady) == was_steady}
    assert keys == worse


@every("how-the-score-was-reached")
def test_two_figures_say_what_is_flagged(stem, keys, reasons):
    prevalence = Fraction(re.search(r"(\d+)% are positive", stem)[1]) / 100
    given = {name: Fraction(v) for name, v in re.findall(r"an? (\w+) of (\d(?:\.\d+)?)", stem)}
    recall = given["recall"]
    tp, negatives = prevalence * recall, 1 - prevalence
    if "precision" in given:
        fp = tp / given["precision"] - tp
    elif "specificity" in given:
        fp = negatives * (1 - given["specificity"])
    else:
        fp = negatives - (given["accuracy"] - tp)
    flagged, precision = tp + fp, tp / (tp + fp)
    assert 0 <= fp <= negatives
    true = {
        "It flags nearly all of the items": flagged > 0.95,
        "It flags a few sure cases, and misses the rest": precision > 0.9 and recall < 0.2,
        "It flags most positives, and little else": precision > 0.85 and recall > 0.85,
        "It flags a few items, no better than chance": flagged < 0.05 and precision == prevalence,
    }
    assert keys == {text for text, holds in true.items() if holds}
    if reported := re.search(r"reports (0\.\d+)", stem):
        assert round(tp + negatives - fp, 2) == Fraction(reported[1])


@every("overall-up-slice-down")
def test_the_slice_follows_from_the_total_and_the_rest(stem, keys, reasons):
    before, after, share, *others = (Fraction(n) for n in re.findall(r"(\d+)%", stem))
    share /= 100
    if len(others) < 2:
        # Whether the group now scores 0 or 100, the others can make up the total.
        assert all(0 <= (after - share * group) / (1 - share) <= 100 for group in (0, 100))
        assert keys == {"The figures leave it open"}
        return
    totals = zip((before, after), others, strict=True)
    old, new = ((total - (1 - share) * rest) / share for total, rest in totals)
    assert 0 <= old <= 100 and 0 <= new <= 100
    assert keys == {
        "It went up" if new > old else "It went down" if new < old else "It stayed level"
    }
    moved = short((1 - share) * (others[1] - others[0]))
    assert (
        said(f"= {moved} points, and it moved by {after - before}.".replace("-", "−"), reasons) == 4
    )


@every("guardrail-fails-the-gate")
def test_the_gate(stem, keys, reasons):
    met = []
    for name, rule, scores in re.findall(r"(?:First|Second), (.+?) must be (.+?): (.+?)\. ", stem):
        live, new = numbers(scores)
        (limit,) = numbers(rule) or [live]
        met.append(new <= limit if name in ("MAE", "RMSE") else new >= limit)
        verdict = (
            rf"([\d.]+) {'meets' if met[-1] else 'breaks'} the limit of ([\d.]+) on {name}[,.]"
        )
        assert all(numbers(re.search(verdict, why)[0]) == [new, limit] for why in reasons)
    endings = ["fails both requirements", "fails only the first", "fails only the second"]
    assert keys == {"The candidate " + [*endings, "meets both requirements"][2 * met[0] + met[1]]}


@every("which-floors-are-broken")
def test_four_floors(stem, keys, reasons):
    floor, tp, fn, fp, tn = numbers(stem)
    shares = {
        "recall": (tp, tp + fn),
        "precision": (tp, tp + fp),
        "specificity": (tn, tn + fp),
        "accuracy": (tp + tn, tp + fn + fp + tn),
    }
    assert keys == {f"The floor on {name}" for name, (a, b) in shares.items() if a / b < floor}
    for name, (a, b) in shares.items():
        assert said(f"{name.title()} is {a} / {b} = {short(a / b)},", reasons) == 1


@every("tiny-slice")
def test_luck_is_plainly_in_or_plainly_out(stem, keys, reasons):
    overall, *_, found, count = numbers(stem)
    lower, n, p = found / count < overall, int(count), overall
    tail = range(int(found) + 1) if lower else range(int(found), n + 1)
    chance = sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in tail)
    assert chance > 0.25 or chance < 1e-6
    luck = "but luck could explain that" if chance > 0.25 else "by more than luck explains"
    assert keys == {f"It scores {'lower' if lower else 'higher'}, {luck}"}
    assert (
        said(f"= {short(found / count)}, which is {'lower' if lower else 'higher'}", reasons) == 2
    )
    if chance > 0.25:
        assert (found + 1) / count >= overall if lower else (found - 1) / count < overall


@every("lower-map-may-be-better")
def test_noise_is_a_reason_only_with_a_large_p(stem, keys, reasons):
    _, x, y, p, *_ = numbers(stem)
    assert x > y and not 0.005 < p < 0.08
    assert ("The lead is within the noise" in keys) == (p > 0.05)


@every("unjudged-results", "A script leaves out")
def test_unread_results_leave_precision_open(stem, keys, reasons):
    assert "three relevant among six" in stem and "the other four" in stem
    assert 3 / 10 < 3 / 6 == (3 + 2) / 10 < (3 + 4) / 10
    assert keys == {"The facts do not settle it"} and said("0.5", reasons) == 4


@every("unjudged-results", "half a point")
def test_half_a_point_leaves_precision_open(stem, keys, reasons):
    assert "three relevant results, three useless ones, and four" in stem
    assert keys == {"The facts do not settle it"} and said(short((3 + 4 / 2) / 10), reasons) == 4


@every("higher-mean-fewer-wins")
def test_the_mean_and_the_wins(stem, keys, reasons):
    a, n, b, m, y = numbers(stem)
    mean, wins = (a * n + b * m) / (n + m), n * (a > y) + m * (b > y)
    assert y not in (a, b)
    assert keys == {
        f"{leader(mean, y)} has the higher MAP",
        f"{leader(wins, n + m - wins)} wins on more of the queries",
    }
    assert said(f"= {float(mean):.2f}, and Y's", reasons) == 3
    assert said(f"X wins on {wins} queries, and Y wins on {n + m - wins}.", reasons) == 3


@every("read-a-p-value")
def test_significance_and_size(stem, keys, reasons):
    _, live, x, x_p, y, y_p, level, needed = numbers(stem)
    true = {}
    for name, lead, p in (("X", x - live, x_p), ("Y", y - live, y_p)):
        true[f"{name}'s lead is statistically significant"] = p < level
        true[f"{name}'s lead is of a useful size"] = lead >= needed
        size = "more" if lead > needed else "less"
        assert said(f"{name}'s measured lead is {short(lead)}, which is {size}", reasons) == 1
    assert keys == {text for text, holds in true.items() if holds}


@every("prevalence-in-production", ", of which 500 are spam")
def test_more_spam_at_the_same_prevalence(stem, keys, reasons):
    tested, positives, in_use = numbers(stem)
    assert positives / tested == in_use / 1_000_000
    assert keys == {"Similar recall and similar precision"}


@every("prevalence-in-production", "A crack detector")
def test_more_parts_at_the_same_prevalence(stem, keys, reasons):
    tested, positives, made, cracked = numbers(stem)
    assert positives / tested == cracked / made
    assert keys == {"Similar recall and similar precision"}


@every("need-against-query")
def test_the_title_has_the_words_of_the_query_or_not(stem, keys, reasons):
    query, title = (set(text.lower().split()) for text in re.findall(r" '(.+?)'\.", stem))
    (key,) = keys
    assert ("has every query word" in key) == (query <= title)
