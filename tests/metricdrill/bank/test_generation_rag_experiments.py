"""Each key that rests on figures, and each figure in its reasons, worked out from the stem."""

import re
from itertools import combinations
from math import exp, log, sqrt
from statistics import geometric_mean, mean, stdev

import numpy as np
import pytest
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu import BLEU
from scipy import special, stats
from tests.metricdrill.bank.language_oracles import normalised

from metricdrill import bank
from metricdrill.bank.loader import verbal_skills_of

SETS = {c.id: c for topic in ("generation", "rag", "experiments") for c in verbal_skills_of(topic)}
NUMBER = r"(?<![\w.-])−?\d+(?:,\d{3})*(?:\.\d+)?"
SCORE = re.compile(r"an? ([a-z]+(?: [a-z]+)?) of (0\.\d+)")


def numbers(text):
    return [float(n.replace(",", "").replace("−", "-")) for n in re.findall(NUMBER, text)]


def quoted(text):
    return re.findall(r"(?<= )'(.+?)'(?!\w)", text)


def every(id, containing=""):
    """The stems of a set, each with its keys and with all its reasons, both as one text."""
    cases = [
        (
            v.stem[0],
            " | ".join(o.text for o in v.options if o.correct),
            " ".join(o.feedback for o in v.options),
        )
        for v in SETS[id].variants
        if containing in v.stem[0]
    ]
    assert cases
    return pytest.mark.parametrize(("stem", "keys", "reasons"), cases, ids=range(len(cases)))


def rouge(reference, candidate):
    return RougeScorer(["rouge1"]).score(reference, candidate)["rouge1"]


def bleu(reference, candidate):
    return BLEU(smooth_method="none").corpus_score([candidate], [[reference]])


def short(value):
    return f"{round(value, 3):g}".replace("-", "−")


@every("parts-of-bleu", "'. Its unigram precision is")
def test_clipping_gives_the_fraction(stem, keys, reasons):
    score = bleu(*quoted(stem))
    assert f"is {score.counts[0]}/{score.totals[0]}," in stem
    assert score.sys_len == score.ref_len and "clipping" in keys


@every("parts-of-bleu", "0.47")
def test_only_the_penalty_lowers_the_short_candidate(stem, keys, reasons):
    score = bleu(*quoted(stem))
    assert score.counts == score.totals and round(score.score) == 47 and "brevity" in keys


@every("parts-of-bleu", "Its four precisions")
def test_the_two_means_of_the_precisions(stem, keys, reasons):
    *precisions, score, arithmetic = numbers(stem)
    assert score == (round(geometric_mean(precisions), 2) if all(precisions) else 0)
    assert arithmetic == pytest.approx(mean(precisions)) and "geometric" in keys


@every("extra-words-and-missing-words")
def test_which_side_has_unmatched_words(stem, keys, reasons):
    score, recall = bleu(*quoted(stem)), rouge(*quoted(stem)).recall
    matches, c, r = score.counts[0], score.sys_len, score.ref_len
    assert f"precision is {'exactly' if matches == c else 'below'} 1" in keys
    assert f"recall is {'exactly' if recall == 1 else 'below'} 1" in keys
    assert (f"All {c} " if matches == c else f"{matches} of the candidate's {c} ") in reasons
    assert (f"all {r} " if matches == r else f"{matches} of the reference's {r} ") in reasons


@every("edit-the-candidate")
def test_an_edit_moves_the_two_scores(stem, keys, reasons):
    reference, *candidates = quoted(stem)
    old, new = (rouge(reference, candidate) for candidate in candidates)
    moves = {1: "rises", 0: "stays level", -1: "falls"}
    precision, recall = (moves[np.sign(new[i] - old[i])] for i in (0, 1))
    assert keys == f"The precision {precision}, and the recall {recall}"
    a, b = (bleu(reference, candidate) for candidate in candidates)
    assert f"{a.counts[0]}/{a.sys_len} to {b.counts[0]}/{b.sys_len}" in reasons
    assert f"{b.counts[0]}/{b.ref_len}." in reasons


@every("read-the-rouge-scores")
def test_three_rouge_scores_fit_one_description(stem, keys, reasons):
    p, r, ordered = numbers(stem)
    fits = {
        "stops": p == 1 and 0.5 < r == ordered < 1,
        "adds": p < 1 and r == ordered == 1,
        "order": p == r == 1 > ordered,
        "few": max(p, r) <= 0.2,
    }
    assert ordered <= r and all((word in keys) == holds for word, holds in fits.items())


@every("overlap-against-meaning")
def test_the_share_of_the_reference(stem, keys, reasons):
    reference, candidate = quoted(stem)
    recall, n = rouge(reference, candidate).recall, len(reference.split())
    assert recall != 0.5 and ("above" if recall > 0.5 else "below") in keys
    assert f"{round(recall * n)} of the reference's {n} words" in reasons


@every("exact-match-against-token-f1")
def test_two_scores_of_a_short_answer(stem, keys, reasons):
    a, b = map(normalised, quoted(stem))
    f1 = rouge(" ".join(a), " ".join(b)).fmeasure
    assert numbers(keys) == [a == b, pytest.approx(f1)]
    assert ("2 × 1 / 4" in reasons) == (f1 == pytest.approx(0.5) and len(a + b) == 4)


@every("size-of-pass-at-k")
def test_pass_at_k_by_listing_the_draws(stem, keys, reasons):
    n, c, k = map(int, numbers(stem))
    chance, ends = mean(min(draw) < c for draw in combinations(range(n), k)), numbers(keys)
    assert c / n < 0.5
    if len(ends) == 1:
        assert chance == ends[0]
    else:
        assert ends[0] < chance < ends[1] and f"is {short(chance)}." in reasons


@every("which-half-to-mend")
def test_the_half_below_the_target(stem, keys, reasons):
    low = {"context" in name: float(x) < numbers(stem)[0] for name, x in SCORE.findall(stem)}
    start = {(1, 0): "The retriever", (0, 1): "The generator", (1, 1): "Both", (0, 0): "Neither"}
    assert keys.startswith(start[low[True], low[False]])


@every("swap-the-order")
def test_the_model_in_the_chosen_place(stem, keys, reasons):
    rounds = re.findall(r"(?:With|A =) ([XY]).*?(?:picks the|says) '?(first|second|A|B)", stem)
    early = [choice in ("first", "A") for _, choice in rounds]
    winners = {"XY"[(ahead == "X") != e] for (ahead, _), e in zip(rounds, early, strict=True)}
    assert {ahead for ahead, _ in rounds} == {"X", "Y"}
    if len(winners) == 1:
        assert f"win for {winners.pop()}" in keys
    else:
        assert ("earlier" if early[0] else "later") in keys


@every("judge-against-a-person")
def test_agreement_and_bad_answers_caught(stem, keys, reasons):
    n, passed, caught, slipped, harsh = map(int, numbers(stem))
    assert n == passed + caught + slipped + harsh and passed + caught != 80 and caught != slipped
    assert f"{'over' if passed + caught > 80 else 'under'} 80%" in keys
    assert f"{'over' if caught > slipped else 'under'} half" in keys
    assert f"= {passed + caught} of" in reasons and f"failed {caught + slipped} " in reasons


@every("read-a-judges-kappa")
def test_kappa_from_agreement_and_chance(stem, keys, reasons):
    agreement, chance = numbers(stem)  # a judge that passes all agrees by chance on every pass
    kappa, ends = (agreement - chance) / (100 - chance), numbers(keys)
    assert f"({agreement:g} − {chance:g}) / (100 − {chance:g}) = {short(kappa)}." in reasons
    if len(ends) == 2:
        assert ends[0] < kappa < ends[1]
    else:
        assert kappa < 0 if "Below" in keys else kappa == 0


@every("read-two-rewards")
def test_the_preference_and_its_loss(stem, keys, reasons):
    x, y = numbers(stem)
    p = special.softmax([x, y])[int("prefers Y" in stem)]
    assert f"expects {'X' if x > y else 'Y'}" in keys and f"{p:.2f}," in reasons
    assert ("below" if -log(p) < log(2) else "above") in keys


@every("spot-the-reward-hacking")
def test_people_choose_the_checkpoint(stem, keys, reasons):
    rewards, wins = numbers(stem)[:4], numbers(stem)[4:]
    best = wins.index(max(wins))
    assert rewards == sorted(rewards) and keys == f"Checkpoint {best + 1}"
    assert wins[:best] == sorted(wins[:best]) and wins[best:] == sorted(wins[best:], reverse=True)
    assert f"{max(wins):g}% of the time" in reasons


@every("mean-against-p95")
def test_the_mean_and_the_p95(stem, keys, reasons):
    n, fast, quick, slow = map(int, numbers(stem))
    times = [quick] * fast + [slow] * (n - fast)
    p95 = np.percentile(times, 95, method="inverted_cdf")
    for name, value in (("mean", mean(times)), ("p95", p95)):
        assert value != 500 and f"{name} is {'over' if value > 500 else 'under'}" in keys
    assert f"is {mean(times):,g} ms" in reasons and f"rank {-(-n * 19 // 20)} is {p95:,}" in reasons


@every("width-of-an-interval")
def test_the_width_follows_the_metrics_own_count(stem, keys, reasons):
    counts = numbers(stem)
    old, new = counts if len(counts) == 2 else counts[::2]
    assert {0.25: "quarter", 0.5: "Half", 1: "Equally", 2: "Twice"}[sqrt(old / new)] in keys


@every("flaw-in-an-interval", "the standard error is")
def test_an_interval_of_one_standard_error(stem, keys, reasons):
    right, n, _, error, low, high, _ = numbers(stem)
    assert error == round(stats.binom.std(n, right / n) / n, 3) and "too few" in keys
    assert [low, high] == pytest.approx([right / n - error, right / n + error])


@every("flaw-in-an-interval", "uses the share ± 1.96")
def test_an_interval_at_the_edge(stem, keys, reasons):
    count, n, z, _, low, high, _ = numbers(stem)
    margin = z * sqrt(count * (n - count) / n**3)
    assert [low, high] == [round(count / n + sign * margin, 2) for sign in (-1, 1)]
    assert "fails near" in keys


@every("read-the-interval-of-a-gap")
def test_where_the_interval_lies(stem, keys, reasons):
    _, low, high, worth = numbers(stem)
    fits = {
        "useful": worth < low,
        "too little": 0 < low < high < worth,
        "worse": high < 0,
        "not statistically": low < 0 < worth < high,
    }
    assert all((word in keys) == holds for word, holds in fits.items())


@every("read-an-ab-result")
def test_the_p_value_and_then_the_size_of_the_gap(stem, keys, reasons):
    new, old, p, worth = numbers(stem)
    margin = 1.96 * abs(new - old) / stats.norm.isf(p / 2)
    low, high = new - old - margin, new - old + margin
    fits = {
        "useful": worth < low,
        "too little": 0 < low < high < worth,
        "worse": high < 0,
        "chance": low < 0 < high,
    }
    assert all((word in keys) == holds for word, holds in fits.items())


@every("read-the-disagreements")
def test_the_exact_p_is_far_from_the_level(stem, keys, reasons):
    n, both, x, y, _ = numbers(stem)
    p = stats.binomtest(int(x), int(x + y)).pvalue
    assert both + x + y < n and not 0.01 < p < 0.3
    assert f"{'X' if x > y else 'Y'} has" in keys and ("significant" in keys) == (p < 0.05)
    printed = re.search(r"exact p is (0\.\d+)", reasons)[1]
    assert printed == f"{p:.{len(printed) - 2}f}"


@every("read-the-three-scores")
def test_the_first_place_where_the_score_is_poor(stem, keys, reasons):
    goal, *scores = numbers(stem)
    good = [score >= goal for score in scores]
    assert good == sorted(good, reverse=True)
    assert ("underfits", "overfits", "leaked", "good enough")[sum(good)] in keys


@every("mend-the-bootstrap")
def test_the_size_of_a_draw(stem, keys, reasons):
    n, size = numbers(stem)[:2]
    assert ("size" in keys) == (size != n)


@every("read-the-folds")
def test_the_mean_and_spread_of_the_folds(stem, keys, reasons):
    x, y = numbers(stem)[:5], numbers(stem)[5:]
    for measure, words, places in ((mean, "higher", 2), (stdev, "larger", 3)):
        assert f"{'X' if measure(x) > measure(y) else 'Y'} has the {words}" in keys
        assert f"{measure(x):.{places}f} for X and {measure(y):.{places}f} for Y" in reasons


def test_the_figures_about_luck_and_power():
    looks = np.random.default_rng(0).normal(size=(50_000, 10)).cumsum(axis=1)
    false_wins = (abs(looks) > 1.96 * np.sqrt(np.arange(1, 11))).any(axis=1).mean()
    power = stats.norm.cdf(0.02 / sqrt((0.1 * 0.9 + 0.12 * 0.88) / 3840) - 1.96)
    assert (false_wins, 1 - 0.95**20, power) == pytest.approx((0.19, 0.64, 0.8), abs=0.008)
    words = str([SETS[id].variants for id in ("flaw-in-an-ab-test", "name-the-probability")])
    assert all(figure in words for figure in ("about 19%", "64% of", "3,840"))


@pytest.mark.parametrize(("id", "sign"), [("brevity-penalty", -1), ("bradley-terry", 1)])
def test_the_exponentials_given_are_right(id, sign):
    table = bank.rebuild(f"{id}-1").stem[1]
    xs, values = (numbers(" ".join(row[1:])) for row in (table.header, *table.rows))
    assert values == [round(exp(sign * x), 3) for x in xs]
