"""The keys of the generation, rag and experiments skills, recomputed from the printed stem."""

import re
import string
from collections import Counter
from itertools import combinations
from math import sqrt
from statistics import stdev

import numpy as np
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu import BLEU
from scipy import special, stats
from sklearn.metrics import cohen_kappa_score


def quoted(stem):
    return re.findall(r"(?<= )'(.+?)'(?=[ .,]|$)", stem.text)


def normalised(text):
    words = text.lower().translate(str.maketrans("", "", string.punctuation)).split()
    return [word for word in words if word not in ("a", "an", "the")]


def clipped_precision(stem):
    reference, candidate = quoted(stem)
    return BLEU(max_ngram_order=1).corpus_score([candidate], [[reference]]).precisions[0] / 100


def brevity_penalty(stem):
    c, r, mean, *_ = stem.numbers()
    return BLEU.compute_bleu([mean] * 4, [1] * 4, c, r).score / 100


def bleu_from_parts(stem):
    *precisions, penalty = stem.numbers()[:5]
    return penalty * BLEU.compute_bleu(precisions, [1] * 4, 1, 1).score / 100


def corpus_precision(stem):
    """Write sentences that have the counts in the table."""
    rows = (stem.row(name) for name in ("clipped matches", "candidate words", "reference words"))
    counts = [[int(n) for n in sentence] for sentence in zip(*rows, strict=True)]
    candidates = ["same " * m + "ours " * (c - m) for m, c, _ in counts]
    references = ["same " * m + "theirs " * (r - m) for m, _, r in counts]
    return BLEU().corpus_score(candidates, [references]).precisions[0] / 100


def rouge_recall(stem):
    kind = "rouge" + re.search(r"ROUGE-(\w) recall", stem.text)[1]
    return RougeScorer([kind]).score(*quoted(stem))[kind].recall


def token_f1(stem):
    _, reference, answer = (Counter(normalised(text)) for text in quoted(stem))
    return 2 * (reference & answer).total() / (reference + answer).total()


def exact_match(stem):
    return np.mean([normalised(a) == normalised(b) for a, b in stem.tables[0].rows])


def bertscore(stem):
    similarities = np.array([stem.row(name) for name in stem.rows])
    return similarities.max(axis=int("precision" in stem.text)).mean()


def pass_at_k(stem):
    n, c, k = stem.numbers()
    return np.mean([min(draw) < c for draw in combinations(range(n), k)])


def judge_kappa(stem):
    return cohen_kappa_score([0, 0, 1, 1], [0, 1, 0, 1], sample_weight=np.ravel(stem.counts()))


def win_rate(stem):
    held = {first: int(n) for first, second, n in stem.tables[0].rows if first == second}
    return held["X wins"] / sum(held.values())


def latency(stem):
    times = np.repeat([int(ms) for ms in stem.tables[0].header[1:]], stem.counts()[0])
    assert len(times) == stem.number("on # requests")
    return np.percentile(times, stem.number("its p#"), method="inverted_cdf")


def margin_of_error(stem):
    _, positives, found, _ = stem.numbers()
    return 100 * 1.96 * stats.sem([i < found for i in range(positives)], ddof=0)


def mcnemar(stem):
    (_, x), (y, _) = stem.counts()
    assert np.sum(stem.counts()) == stem.number("same #")
    return stats.binomtest(x, x + y).pvalue


def ab_test_z(stem):
    """Pearson's chi-squared statistic is z squared."""
    n_a, n_b, a, b = stem.numbers()
    assert a > b
    return sqrt(stats.chi2_contingency([[a, n_a - a], [b, n_b - b]], correction=False).statistic)


def many_tests(stem):
    metrics, countries, level, base, power, printed = stem.numbers()
    assert abs(base**power - printed) < 0.00006
    return stats.binom.sf(0, metrics * countries, level)


LANGUAGE_ORACLES = {
    "clipped-precision": clipped_precision,
    "brevity-penalty": brevity_penalty,
    "bleu-from-parts": bleu_from_parts,
    "corpus-precision": corpus_precision,
    "rouge-1": rouge_recall,
    "rouge-2": rouge_recall,
    "rouge-l": rouge_recall,
    "token-f1": token_f1,
    "exact-match": exact_match,
    "bertscore": bertscore,
    "pass-at-k": pass_at_k,
    "faithfulness": lambda s: sum(s.row("supports it")) / np.sum(s.counts()),
    "context-recall": lambda s: s.number("# of them are needed") / s.number("needs # chunks"),
    "judge-kappa": judge_kappa,
    "win-rate-both-orders": win_rate,
    "bradley-terry": lambda s: special.softmax(s.numbers())[0],
    "latency-percentile": latency,
    "margin-of-error": margin_of_error,
    "mcnemar": mcnemar,
    "ab-test-z": ab_test_z,
    "many-tests": many_tests,
    "fold-spread": lambda s: stdev(s.row("F1 in %")),
}
