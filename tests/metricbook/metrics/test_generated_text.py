"""The lessons' figures for generated text, and inputs on which other tools have gone wrong."""

import json
import pickle
from fractions import Fraction
from itertools import combinations, permutations
from pathlib import Path
from unicodedata import normalize

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from nbconvert.filters import markdown2html

import metricbook as mb
from metricbook.examples import REFUND_CANDIDATES as CANDIDATES
from metricbook.examples import REFUND_REFERENCE as REFERENCE
from metricbook.metrics.corpus import statistics
from metricbook.metrics.matching import marks

CASES = json.loads(Path(__file__).with_name("text_cases.json").read_text("utf-8"))
OF_TEXTS = [mb.bleu, mb.rouge, mb.exact_match, mb.token_f1]

# Clipped matches, BP, BLEU, ROUGE-1's precision, recall and F1, ROUGE-2 and ROUGE-L.
REFUND = {
    "a word dropped": ("6/6 4/5 3/4 2/3", 0.8465, 0.673, 1, 0.857, 0.923, 0.727, 0.923),
    "false": ("6/7 4/6 2/5 1/4", 1, 0.489, 0.857, 0.857, 0.857, 0.667, 0.857),
    "paraphrase": ("0/8 0/7 0/6 0/5", 1, 0, 0, 0, 0, 0, 0),
    "cut short": ("4/4 3/3 2/2 1/1", 0.4724, 0.472, 1, 0.571, 0.727, 0.667, 0.727),
    "repeated": ("1/7 0/6 0/5 0/4", 1, 0, 0.143, 0.143, 0.143, 0, 0.143),
    "padded": ("7/14 6/13 5/12 4/11", 1, 0.432, 0.5, 1, 0.667, 0.632, 0.667),
    "backwards": ("7/7 0/6 0/5 0/4", 1, 0, 1, 1, 1, 0, 0.143),
}


@pytest.mark.parametrize("name", CANDIDATES)
def test_the_refund_example(name):
    texts = REFERENCE, CANDIDATES[name]
    w = mb.bleu(*texts)
    counts = [f"{w.part(f'matched {n}-grams').value}/{w.part(f'{n}-grams').value}" for n in "1234"]
    scores = [w, *(mb.rouge(*texts, measure=m) for m in ("precision", "recall", "f1"))]
    scores += [mb.rouge(*texts, kind) for kind in "2L"]
    found = " ".join(counts), round(w.part("BP"), 4), *(round(score, 3) for score in scores)
    assert found == REFUND[name]


def test_a_corpus_is_pooled_and_not_averaged():
    three = list(CANDIDATES.values())[:3]
    assert round(mb.bleu([REFERENCE] * 3, three), 3) == 0.381
    assert round(sum(mb.bleu(REFERENCE, text) for text in three) / 3, 3) == 0.387


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_reported_case(case):
    result = getattr(mb, case["metric"])(**case["inputs"])
    assert float(result) == pytest.approx(case["expected"], abs=1e-9)


@pytest.mark.parametrize(
    ("reference", "candidate", "match", "f1"),
    [
        ("five working days", "Five working days.", 1, 1),
        ("five working days", "within five days", 0, Fraction(2, 3)),
        ("five days", "days five", 0, 1),
        (["a week", "seven days"], "The seven days", 1, 1),
        ("The The", "the the!", 1, 1),
        ("A", "", 0, 0),
        ("+", "-", 0, 0),
        ("+", " + ", 1, 1),
        ("", "", 1, 1),
        ("", "Paris", 0, 0),
        ("O'Neill", "“O’Neill”", 1, 1),
        ("café", "CAFE\u0301", 1, 1),
        ("café", "cafe", 0, 0),
        ("北京", "北京市。", 0, Fraction(4, 5)),
        (["Paris", ""], "", 0, 0),
        (["Paris", " ", "."], "", 0, 0),
        ([], "", 1, 1),
        ([], "Oslo", 0, 0),
        ("-3 degrees", "3 degrees", 0, Fraction(1, 2)),
    ],
)
def test_short_answers(reference, candidate, match, f1):
    assert mb.exact_match(reference, candidate) == match
    assert mb.token_f1(reference, candidate) == f1
    assert mb.token_f1([reference, "x"], [candidate, "y"]) == Fraction(f1, 2)


DIFFERENT = r"""3 -3 .3 -.3 3% 3‰ <3 >3 2.5 25 2,5 2/5 2:5 2-5 2^5 2_5 2e5 2e-5 2^-5 -25 1,250 1.250
12,50 0,125 0125 1/2 12 -1/2 \frac{1}{23} \frac{12}{3} -\frac{1}{23} ½ -½ π/2 π2 -$7 $7 ٣٫٥ ٣٥
十二 二十 C C# C++ A+ A- A x -x"""


def test_different_numbers_and_names_never_match():
    first, second = zip(*permutations(DIFFERENT.split(), 2), strict=True)
    assert mb.exact_match(first, second) == mb.token_f1(first, second) == 0
    assert mb.exact_match([f"It is {x}." for x in first], [f"it is ({x})" for x in second]) == 0
    assert mb.exact_match(["是-3度", "3 + 4", "- 3"], ["是3度", "3 - 4", "3"]) == 0


@pytest.mark.parametrize(
    "ways",
    [
        ("-3", "−3", "–3", "- 3", "**-3**.", "(-3)", "-$3", "$-3"),
        ("1000", "1,000", "$1,000.", "+1000", "#1000", "...1000!"),
        ("1234567.5", "1,234,567.5", "12,34,567.5"),
        ("50%", "50 %", "50%."),
        ("1914-1918", "1914–1918", "1914 - 1918"),
        ("COVID-19", "covid19"),
        ("U.S.", "the US", "- US", "US —"),
        ("May 5, 1990", "may 5 1990."),
        ("C++", "c++.", "“C++”"),
    ],
)
def test_ways_to_write_one_answer_match(ways):
    assert all(mb.exact_match(*pair) == mb.token_f1(*pair) == 1 for pair in permutations(ways, 2))


def test_an_empty_reference_does_not_lift_the_brevity_penalty():
    assert round(mb.bleu([REFERENCE, ""], "the refund", max_order=1), 3) == 0.082  # e^(1 − 7/2)


def test_rouge_lsum_says_when_no_sentence_is_marked():
    assert "this is ROUGE-L" in str(mb.rouge("Go on. Stop.", "Stop. Go on.", "Lsum"))
    assert "this is ROUGE-L" not in str(mb.rouge("Go on.\nStop.", "Stop.\nGo on.", "Lsum"))


@pytest.mark.parametrize(
    ("reference", "candidate", "f1"),
    [
        ("le café est fermé", normalize("NFD", "Le café est fermé"), 1),
        ("환불 완료", normalize("NFD", "환불 완료"), 1),
        ("किताब मेज़ पर है", "किताब घर पर है", Fraction(3, 4)),
        ("كَتَبَ الولد", "كَتَبَ", Fraction(2, 3)),
        ("退款已到账。", "退款到账", Fraction(8, 9)),
        ("返金しました", "返金した", Fraction(4, 5)),
        ("re\u00adfund sent ❤\ufe0f", "refund sent", 1),
        ("...", "", 0),
    ],
)
@pytest.mark.parametrize("kind", ["1", "L", "Lsum"])
def test_rouge_reads_any_script(reference, candidate, f1, kind):
    assert mb.rouge(reference, candidate, kind) == f1


@pytest.mark.parametrize(
    ("text", "warning"),
    [("退款已到账", "no spaces"), ("คืนเงินแล้ว", "no spaces"), ("cafe\u0301", "NFC")],
)
def test_bleu_warns_of_text_that_its_tokeniser_cannot_read(text, warning):
    assert warning in " ".join(mb.bleu(text, text).notes)
    assert warning not in " ".join(mb.bleu("退款 已 到账 café", "退款 到账").notes)


def test_the_words_are_marked():
    assert "candidate  [the] (the) cat\n" in str(mb.bleu(REFERENCE, "the the cat"))
    assert "[the refund] · refund fails" in str(mb.bleu(REFERENCE, "the refund fails"))
    subsequence = str(mb.rouge("a b c d", "d a x c", "L"))
    assert "reference  [a] b [c] d\ncandidate  d [a] x [c]\n" in subsequence
    assert marks(mb.rouge("a b", "a a")) == {
        "reference": [("a", "matched"), ("b", "")],
        "candidate": [("a", "matched"), ("a", "clipped")],
    }


@pytest.mark.parametrize("metric", OF_TEXTS)
def test_a_text_stays_text(metric):
    text = "<b>$x$</b> | *a* `b` [c](d) \\e &copy; \x1b[2J www.example.com"
    w = metric(text, text)
    page = BeautifulSoup(markdown2html(w._repr_markdown_()), "html.parser")
    assert {tag.name for tag in page.select("td *")} <= {"strong", "span"}
    assert all(len(row("td")) == 2 for row in page.select("tbody tr"))
    assert "\x1b" not in str(w)
    assert str(pickle.loads(pickle.dumps(w))) == str(w)


@pytest.mark.parametrize("metric", OF_TEXTS)
def test_long_input_is_short_to_print(metric):
    text = "x" * 500 + " ".join(f"w{i % 97}" for i in range(2000))
    for w in metric(text, text[3:]), metric(["a b c d"] * 1200, ["a b c e"] * 1200):
        lines = str(w).splitlines()
        assert len(lines) < 50
        assert max(map(len, lines)) <= 80


@pytest.mark.parametrize("metric", OF_TEXTS)
def test_summed_statistics_give_the_metric_of_any_resample(metric):
    candidates, picks = [*CANDIDATES.values(), REFERENCE], [0, 0, 3, 7, 5]
    rows, formula = statistics(metric, [REFERENCE] * 8, candidates)
    expected = metric([REFERENCE] * 5, [candidates[i] for i in picks])
    assert formula(np.array(rows)[picks].sum(axis=0)) == pytest.approx(float(expected))


def test_series_arrays_and_tables_of_references():
    table = pd.DataFrame({"first": ["a b", "c d"], "second": ["x", "c e"]}, index=[7, 3])
    assert mb.rouge(table["first"], np.array(["a b", "c e"])) == 0.75
    assert mb.rouge(table, pd.Series(["a b", "c e"])) == 1


def test_bertscore():
    rows = [[0.9, 0.2, 0.1], [0.3, 0.8, 0.4], [0.1, 0.3, 0.7], [0.2, 0.4, 0.2]]
    assert (mb.bertscore(rows, "precision"), mb.bertscore(rows, "recall")) == (0.7, 0.8)
    assert round(mb.bertscore(np.array(rows, "float32")), 3) == 0.747
    assert mb.bertscore([[1.0000001]]) == 1


def test_pass_at_k():
    assert [round(mb.pass_at_k(10, 3, k), 3) for k in (1, 3, 5)] == [0.3, 0.708, 0.917]
    for correct, k in np.ndindex(11, 10):
        draws = [min(draw) < correct for draw in combinations(range(10), k + 1)]
        assert mb.pass_at_k(10, correct, k + 1) == Fraction(sum(map(int, draws)), len(draws))
    assert "pass@5000" in str(mb.pass_at_k(10_000, 2, 5000))


def test_faithfulness():
    assert mb.faithfulness(3, 4) == 0.75
    assert mb.faithfulness(0, 0).undefined == "the answer makes no claims"


def test_percentile():
    times = [3000, 900] + [200] * 18
    assert [mb.percentile(times, p) for p in (0, 50, 95, 95.1, 100)] == [200, 200, 900, 3000, 3000]
    assert mb.percentile(range(1, 101), 7) == 7  # in floats, 0.07 × 100 is just over 7
    values = np.random.default_rng(0).random(2001)
    for p in (1, 33.3, 95):
        assert mb.percentile(values, p) == np.percentile(values, p, method="inverted_cdf")


@pytest.mark.parametrize(
    ("metric", "arguments", "message"),
    [
        (mb.bleu, ([["a", "b"]], ["a", "b"]), r"\(1 and 2\).*sacreBLEU nests"),
        (mb.bleu, ("a", ["a", "b"]), r"\(1 and 2\)"),
        (mb.bleu, ([[]], ["a"]), r"reference\[0\] is empty"),
        (mb.bleu, ([], []), "is empty"),
        (mb.bleu, ([[["a", "b"]]], ["a b"]), "not text"),
        (mb.bleu, ("a", "a", 0), "max_order"),
        (mb.bleu, ("a", "a" * 100_001), "100,001 characters.*100,000"),
        (mb.rouge, (["a", "b"], ["a", float("nan")]), r"candidate\[1\] is nan"),
        (mb.rouge, ("a", "a", "3"), "'Lsum'"),
        (mb.rouge, ("a", "a", "1", "F"), "'f1'"),
        (mb.rouge, ("a " * 20_001, "a", "L"), "20,000 words"),
        (mb.rouge, ("a\n" * 501, "a", "Lsum"), "500 lines"),
        (mb.exact_match, (42, "42"), "reference is 42, not text"),
        (mb.token_f1, ("a", None), "candidate is None"),
        (mb.bertscore, ([[0.1, 0.2], [0.3]],), "differ in length"),
        (mb.bertscore, ([[90]],), r"similarities\[0\]\[0\] is 90"),
        (mb.pass_at_k, (10, 11, 1), "at most 10"),
        (mb.pass_at_k, (10, 3, 11), "only 10 samples"),
        (mb.faithfulness, (5, 4), "at most claims"),
        (mb.percentile, ([1], 101), "at most 100"),
    ],
)
def test_bad_input(metric, arguments, message):
    with pytest.raises(mb.InputError, match=message):
        metric(*arguments)
