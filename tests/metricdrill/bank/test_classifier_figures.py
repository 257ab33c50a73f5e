"""The figures in the questions on classification, thresholds and many classes.

Each oracle reads the numbers of a printed stem, without the library. It returns the options
that those numbers make true, and every figure that a reason may quote.
"""

import re
from fractions import Fraction
from itertools import accumulate, product
from statistics import mean

import pytest

from metricdrill.bank.loader import verbal_skills_of

SETS = {
    c.id: c for t in ("classification", "thresholds", "multiclass") for c in verbal_skills_of(t)
}
ORACLES = {}


def numbers(text):
    found = re.findall(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?", text)
    return [Fraction(number.replace(",", "")) for number in found]


def oracle(function):
    ORACLES[function.__name__.replace("_", "-")] = function
    return function


def fbeta(beta, p, r):
    return (1 + beta**2) / (1 / p + beta**2 / r)


def f1(tp, fp, fn):
    return tp / (tp + (fp + fn) / 2)


def trend(before, after):
    return "holds" if before == after else "rises" if after > before else "falls"


def winner(a, b):
    assert a != b
    return "A" if a > b else "B"


def pair_share(positives, negatives):
    return mean(Fraction((p > n) + (p >= n), 2) for p, n in product(positives, negatives))


@oracle
def exam_accuracy_on_imbalance(stem, accuracy, negatives):
    gain = accuracy - negatives
    fits = {
        "only a little ahead of": 0 < gain <= 1,
        "a long way ahead of": gain >= 20,
        "exactly level with": gain == 0,
        "less accurate than": gain < 0,
    }
    return [f"It is {words} the majority-class baseline" for words in fits if fits[words]], []


@oracle
def accuracy_against_baseline(stem, negatives, accuracy):
    base, errors = 100 - negatives, 100 - accuracy
    words = {2: "twice", 1: "just", 0.75: "three quarters", 0.25: "one quarter"}
    return [f"It makes {words[errors / base]} as many errors"], [
        base,
        errors,
        *(100 - base * ratio for ratio in words),
    ]


@oracle
def accuracy_equals_majority(stem, total, share, accuracy, fact=None):
    rare, errors = int(total * (100 - share) / 100), int(total * (100 - accuracy) / 100)
    splits = [(fp, errors - fp) for fp in range(errors + 1)]
    facts = {
        "no false alarms": lambda fp, fn: fp == 0,
        r"\d false alarms": lambda fp, fn: fp == fact,
        "specificity": lambda fp, fn: 1 - fp / (total - rare) == fact,
        "true negatives": lambda fp, fn: total - rare - fp == fact,
        "as misses": lambda fp, fn: fp == fn,
        "in total": lambda fp, fn: rare - fn + fp == fact,
    }
    for words, holds in facts.items():
        if re.search(words, stem):
            [(fp, fn)] = [split for split in splits if holds(*split)]
            found = {0: "all", 0.5: "half", 1: "none"}[fn / rare]
            return [f"The model finds {found} of them"], [rare, rare / 2, fp, fn]
    return ["The model could find any share of them"], [rare, rare / 2]


@oracle
def why_a_harmonic_mean(stem, p, r):
    score = fbeta(1, p, r)
    return [text for text in ("0.1", "0.3", "0.5", "0.7") if abs(float(text) - score) < 0.03], [
        2,
        score,
        (p + r) / 2,
    ]


@oracle
def flags_nothing(stem, total, positives, flagged=0, tp=0):
    if "everything" in stem:
        flagged, tp = total, positives
    fp, fn = flagged - tp, positives - tp
    recall, specificity = tp / positives, 1 - fp / (total - positives)
    precision, accuracy = tp / flagged if flagged else 0, 1 - (fp + fn) / total
    balanced = (recall + specificity) / 2
    claims = {
        "Its recall is 1": recall == 1,
        "Its precision is 1": precision == 1,
        "Its accuracy is above 0.9": accuracy > 0.9,
        "Its balanced accuracy is 0.5": balanced == 0.5,
        "Its F1 is above 0.8": f1(tp, fp, fn) > 0.8,
    }
    rates = [recall, specificity, precision, accuracy, balanced, f1(tp, fp, fn)]
    return [text for text, true in claims.items() if true], [tp, fp, fn, fp + fn, *rates]


@oracle
def beta_squared_in_counts(stem, *figures):
    """The weights come from comparing the printed score with each weighted harmonic mean."""
    p, r = 0.3, 0.8
    scores = {
        r"F2|β = 2": fbeta(2, p, r),
        r"F0\.5|β = 1/2": fbeta(0.5, p, r),
        "β = √2": fbeta(2**0.5, p, r),
        "β = 1/√2": fbeta(2**-0.5, p, r),
    }
    if "/P" in stem:
        score = figures[0] / (figures[1] / p + figures[2] / r)
    else:
        [score] = [value for words, value in scores.items() if re.search(words, stem)]
    weights = {
        **{f"Recall has {w} times the weight of precision": w for w in (2, 4)},
        **{f"Precision has {w} times the weight of recall": 1 / w for w in (2, 4)},
    }
    fits = [text for text, w in weights.items() if score == pytest.approx(fbeta(w**0.5, p, r))]
    return fits, weights.values()


@oracle
def f1_is_not_a_cost(stem, *counts):
    a, b = counts[:3], counts[3:]
    assert a[0] + a[2] == b[0] + b[2]  # one test set
    scores, errors = (f1(*a), f1(*b)), (sum(a[1:]), sum(b[1:]))
    return [f"{winner(*scores)} on F1, and {winner(*errors[::-1])} on cost"], scores + errors


@oracle
def trade_off_is_a_tendency(stem, *figures):
    *labels, _, few, more = figures
    before, after = sum(labels[: int(few)]), sum(labels[: int(more)])
    key = f"Precision {trend(before / few, after / more)} and recall {trend(before, after)}"
    return [key], [before, after, sum(labels)]


@oracle
def metric_can_change_the_winner(stem, a_p, a_r, b_p, b_r):
    half, two = ((fbeta(beta, a_p, a_r), fbeta(beta, b_p, b_r)) for beta in (0.5, 2))
    return [f"{winner(*half)} on F0.5, and {winner(*two)} on F2"], half + two


@oracle
def lower_the_threshold(stem, old, new, *_):
    """A change is certain if it happens for every number of crossing items that is allowed."""
    mixed = re.search("mix|each class", stem)
    positives = [1, 9] if mixed or re.search("(six|four) positives", stem) else [0]
    negatives = [1, 9] if mixed or re.search(r"\d negatives", stem) else [0]
    certain = []
    for p, n in product(positives, negatives):
        rates = [(tp, fp, tp / (tp + fp)) for tp, fp in [(10, 10), (10 + p, 10 + n)]]
        moves = map(trend, *(rates if new < old else rates[::-1]))
        names = ["Recall", "The FPR", "Precision"]
        certain.append({" ".join(pair) for pair in zip(names, moves, strict=True)})
    return [text for text in set.intersection(*certain) if "holds" not in text], []


@oracle
def roc_flatters_rare_positives(stem, total, positives, tpr, fpr):
    tp, fp = positives * tpr, (total - positives) * fpr
    alerts, found = "right" if tp > fp else "false", "found" if tpr > 0.5 else "missed"
    return [f"Most alerts are {alerts}, and most positives are {found}"], [tp, fp]


@oracle
def priced_errors_pick_the_threshold(stem, positives, *figures):
    *counts, alarm, miss = figures
    errors = zip([*counts[::2], 0], [*counts[1::2], positives], strict=True)
    costs = [fp * alarm + fn * miss for fp, fn in errors]
    texts = [*(f"Use the {x} threshold" for x in ("high", "middle", "low")), "Flag nothing at all"]
    return [t for t, cost in zip(texts, costs, strict=True) if cost == min(costs)], [0, *costs]


@oracle
def auc_with_ties(stem, *scores):
    pairs = list(product(scores[:2], scores[2:]))
    wins, ties = sum(p > n for p, n in pairs), sum(p == n for p, n in pairs)
    return [f"{float(pair_share(scores[:2], scores[2:])):.2f}"], [wins, ties, 1, 2, 3, 4]


@oracle
def ap_is_a_step_sum(stem, *figures):
    labels = numbers(stem.partition("where")[0])
    precisions = [tp / rank for rank, tp in enumerate(accumulate(labels), 1)]
    assert [Fraction(text) for text in re.findall(r"\d/\d", stem)] == precisions
    assert labels[0] == 0  # so it does not matter where the curve is taken to start
    hits, others = ([i for i, y in enumerate(labels) if y == label] for label in (1, 0))
    areas = {
        "As a step sum under the PR points": mean(precisions[i] for i in hits),
        "With straight lines between the PR points": mean(
            mean(precisions[i - 1 : i + 1]) for i in hits
        ),
        "As the mean precision over every rank": mean(precisions),
        "As the share of pairs in the right order": 1 - pair_share(hits, others),
    }
    return [text for text, area in areas.items() if abs(area - figures[-1]) < 0.01], areas.values()


@oracle
def read_calibration(stem, low, first, high, second):
    assert max(low, first) < 50 < min(high, second)
    fits = {
        "calibrated": low == first and high == second,
        "too high": low > first and high > second,
        "too low": low < first and high < second,
        "too extreme": low < first and high > second,
    }
    return [f"They are {words} in both groups" for words in fits if fits[words]], []


@oracle
def macro_against_micro_needs(stem, *figures):
    found, relevant = figures[::2], figures[1::2]
    macro = mean(a / b for a, b in zip(found, relevant, strict=True))
    micro = sum(found) / sum(relevant)
    a, b = ("above" if average > 0.5 else "below" for average in (macro, micro))
    return [f"Macro is {a} 0.5, and micro is {b} 0.5"], [macro, micro, sum(found), sum(relevant)]


@oracle
def micro_high_macro_low(stem, classes, percent, micro, macro, good):
    share = percent / 100
    small = (share * classes * macro - micro) / (share * classes - 1)
    large = classes * macro - (classes - 1) * small
    a, b = ("good" if recall > good else "poor" for recall in (large, small))
    return [f"{a.title()} on the large class, {b} on the small ones"], [large, small]


@oracle
def constant_answer_many_classes(stem, classes, percent):
    assert percent / 100 > 1 / classes
    score = 1 / classes if re.search("balanced|macro", stem) else percent / 100
    return [f"{float(score):.2f}"], [0, 1, 2, 4, 5, 20, 25, 50, 80]


@pytest.mark.parametrize("id", ORACLES)
def test_the_figures_make_the_key_true_and_the_reasons_quote_them(id):
    for variant in SETS[id].variants:
        stem = " ".join(variant.stem)
        true, figures = ORACLES[id](stem, *numbers(stem))
        assert sorted(true) == sorted(o.text for o in variant.options if o.correct), stem
        known = [*figures, *numbers(stem)]
        for option in variant.options:
            for quoted in numbers(option.feedback):
                assert any(abs(quoted - figure) < 0.00051 for figure in known), option.feedback


def test_each_worked_average_of_f1_fits_its_method_and_no_other():
    checked = 0
    for variant in SETS["how-macro-f1-is-made"].variants:
        stem = " ".join(variant.stem)
        if "sums them up" not in stem:
            continue
        a, b, c, d, reported = numbers(stem)
        if "P =" in stem:
            rival = fbeta(1, (a + c) / 2, (b + d) / 2)
            values = {"plain mean": (fbeta(1, a, b) + fbeta(1, c, d)) / 2, "their F1": rival}
        else:
            values = {"plain mean": (c + d) / 2, "class size": (a * c + b * d) / (a + b)}
        [method] = [words for words, value in values.items() if value == reported]
        assert next(o.text for o in variant.options if o.correct).endswith(method)
        checked += 1
    assert checked == 3
