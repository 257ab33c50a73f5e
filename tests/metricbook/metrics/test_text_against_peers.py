"""BLEU against sacreBLEU, ROUGE against rouge-score, and SQuAD's rule, on seeded awkward text."""

import random
import re
import string
from collections import Counter
from statistics import fmean

import pytest
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics import BLEU
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

import metricbook as mb
from metricbook.metrics.texts import tokens_13a

WORDS = "a b c the The cat sat it's 3.5 1,000 2-3 x_y (a) a. , ... &amp; -"
ASCII = [*WORDS.split(), "\n", "\n"]
ANY_SCRIPT = [*ASCII, "café", "cafe\u0301", "Заказ", "退款。", "İ", "\u00a0", "٣.٥"]
SCRAPS = [*map(chr, range(32, 127)), *"..,,--0123\n\t\r é٣\u2028" * 3]
SCRAPS += ["&amp;", "&quot;", "&lt;", "&gt;", "lt;", "quot;", "<skipped>", "-\n"]


def corpus(rng, vocabulary):
    vocabulary = rng.sample(vocabulary, rng.choice([3, 6, len(vocabulary)]))

    def like(words):
        kept = [rng.choice([word, word, word, "", rng.choice(vocabulary)]) for word in words]
        return " ".join(kept)

    sizes = rng.choices([0, 1, 3, 8, 20, 70], k=rng.choice([1, 1, 2, 5]))
    sources = [rng.choices(vocabulary, k=size) for size in sizes]
    references = [[like(words) for _ in range(rng.randint(1, 3))] for words in sources]
    return references, [like(rng.choice([words, words, sources[0]])) for words in sources]


def real(references):
    """sacreBLEU takes None for a missing reference, where we take an empty text."""
    return [text for text in references if text.strip()] or [""]


def test_the_tokeniser_is_13a():
    rng, theirs = random.Random(0), Tokenizer13a()
    for _ in range(5000):
        text = "".join(rng.choices(SCRAPS, k=rng.randint(0, 14)))
        assert tokens_13a(text) == theirs(text.rstrip()).split(), repr(text)


@pytest.mark.slow
@pytest.mark.parametrize("smooth", [False, True])
def test_bleu(smooth):
    for seed in range(200):
        rng = random.Random(seed)
        references, candidates = corpus(rng, ANY_SCRIPT)
        order, lowercase = rng.choice([1, 2, 4, 4, 6]), rng.random() < 0.5
        method = "exp" if smooth else "none"
        peer = BLEU(lowercase=lowercase, smooth_method=method, max_ngram_order=order)
        streams = [[(real(each) + [None] * 2)[i] for each in references] for i in range(3)]
        expected = peer.corpus_score(candidates, streams).score / 100
        if len(candidates) == 1:
            references, candidates = references[0], candidates[0]
        ours = mb.bleu(references, candidates, order, smooth, lowercase)
        assert float(ours) == pytest.approx(expected, abs=1e-9), seed


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["1", "2", "L", "Lsum"])
def test_rouge(kind):
    peer = RougeScorer([name := f"rouge{kind}"])
    for seed in range(100):
        references, candidates = corpus(random.Random(seed), ASCII)
        best = [peer.score_multi(*item)[name] for item in zip(references, candidates, strict=True)]
        by_measure = zip(["precision", "recall", "f1"], zip(*best, strict=True), strict=True)
        for measure, scores in by_measure:
            ours = mb.rouge(references, candidates, kind, measure)
            assert float(ours) == pytest.approx(fmean(scores), abs=1e-12), seed


def squad_scores(references, answer):
    """Exact match and F1 as SQuAD 2.0's evaluation defines them."""

    def tokens(text):
        bare = text.lower().translate(dict.fromkeys(map(ord, string.punctuation)))
        return " ".join(re.split(r"\b(?:an?|the)\b", bare)).split()

    said, golds = tokens(answer), [tokens(text) for text in references if tokens(text)]
    if not golds:
        return not said, not said
    shared = [(Counter(gold) & Counter(said)).total() / len(gold + said) for gold in golds]
    return said in golds, 2 * max(shared)


def test_squads_rule():
    for seed in range(150):
        references, answers = corpus(random.Random(seed), [*ANY_SCRIPT, "-3", "3", "35", "“a”"])
        match, f1 = map(fmean, zip(*map(squad_scores, references, answers), strict=True))
        assert float(mb.exact_match(references, answers, squad=True)) == pytest.approx(match)
        assert float(mb.token_f1(references, answers, squad=True)) == pytest.approx(f1)
    assert mb.exact_match(["-3", "2.5", "C#", "A"], ["3", "25", "C++", "the"], squad=True) == 1
