"""Chapters 10 and 11: their figures, what their prose says of the real outputs, and their labs."""

import json
import math
import re
import tomllib

import ipywidgets as widgets
import pytest
from tests.notebooks.changed import lesson_with
from tests.notebooks.workbook import EXERCISES, ROOT, lesson_text

import metricbook as mb
from metricbook.labs.generation import STYLES, text_lab
from metricbook.labs.rag import judge_lab

DATA = ROOT / "notebooks" / "data"
REAL = json.loads((DATA / "model_outputs.json").read_text("utf-8"))

FIGURES = {
    "10": [
        "6/6 4/5 3/4 2/3 BP 0.8465 BLEU 0.673 ROUGE-1 precision 1.000, recall 0.857",
        "6/7 4/6 2/5 1/4 BP 1.0000 BLEU 0.489 ROUGE-1 precision 0.857, recall 0.857",
        "0/8 0/7 0/6 0/5 BP 1.0000 BLEU 0.000 ROUGE-1 precision 0.000, recall 0.000",
        "4/4 3/3 2/2 1/1 BP 0.4724 BLEU 0.472 ROUGE-1 precision 1.000, recall 0.571",
        "1/7 0/6 0/5 0/4 BP 1.0000 BLEU 0.000 ROUGE-1 precision 0.143, recall 0.143",
        "7/14 6/13 5/12 4/11 BP 1.0000 BLEU 0.432 ROUGE-1 precision 0.500, recall 1.000",
        "7/7 0/6 0/5 0/4 BP 1.0000 BLEU 0.000 ROUGE-1 precision 1.000, recall 1.000",
        "ROUGE-1 F1: a word dropped 0.923, false 0.857, paraphrase 0, cut short 0.727, "
        "repeated 0.143, padded 0.667, backwards 1.",
        "ROUGE-2 F1: a word dropped 0.727, false 0.667, paraphrase 0, cut short 0.667, "
        "repeated 0, padded 0.632, backwards 0.",
        "ROUGE-L F1: a word dropped 0.923, false 0.857, paraphrase 0, cut short 0.727, "
        "repeated 0.143, padded 0.667, backwards 0.143.",
        "BLEU of the corpus: 0.358 mean of the scores: 0.216",
        f"in lower case: {(6 / 7 * 4 / 6 * 2 / 5 * 1 / 8) ** 0.25:.3f}",
        "Five working days. exact match 1, token F1 1.000",
        "within five days exact match 0, token F1 0.667",
        "2 × 0.7 × 0.8 / (0.7 + 0.8) = 1.12 / 1.5 ≈ 0.747",
        "pass@1 0.300, shortcut 0.300 pass@3 0.708, shortcut 0.657 pass@5 0.917",
        "exact match 0.750",  # 9 of 12
        "6 words, ROUGE-1 recall 0.154",  # 2 of 13
        "36 words, ROUGE-1 recall 0.462",  # 6 of 13
        "week with days",
    ],
    "11": [
        "context recall 0.667 context precision 0.400",
        "precision@5 0.40 as in Ragas 0.75",
        "recall@5 0.67 as in Ragas 0.75",
        "supported / claims = 3 / 4 = 0.75",
        "Answer: thirty days faithfulness 1, exact match 0",
        "Answer: 3 days",
        "agreement 0.88, recall of bad answers 0.30",
        "(0.88 − 0.836) / (1 − 0.836) = 0.044 / 0.164 ≈ 0.268",
        "right against wrong: 12 hold",
        "right against right: 6 hold, 5 A both times, 1 B both times",
        "−ln(0.818) ≈ 0.201",
        "the most common answer is long and flattering (100%)",
        "to 3.00. People's score is highest, 1.34, at a penalty of 0.5, and ends at 0.00",
        "mean 375 ms, median 200 ms",
        "nearest rank: 900 ms interpolated: 1005 ms",
    ],
}


@pytest.mark.parametrize(("number", "figure"), [(n, f) for n in FIGURES for f in FIGURES[n]])
def test_a_figure_is_computed(number, figure):
    assert figure in lesson_text(number)


def test_the_stored_outputs_are_of_the_stored_texts():
    shop = tomllib.loads((DATA / "shop.toml").read_text("utf-8"))
    assert REAL["pages"] == shop["pages"]
    assert list(REAL["sentences"]) == shop["sentences"]
    assert [item["question"] for item in REAL["answers"]] == list(shop["questions"])
    assert REAL["summaries"][0]["summary"] == shop["messages"][0]["text"]  # the copy


def test_bertscore_and_perplexity_do_not_notice_what_is_false():
    def bertscore(rows):
        p, r = (sum(map(max, each)) / len(each) for each in (rows, list(zip(*rows, strict=True))))
        return 2 * p * r / (p + r)

    sentences = REAL["sentences"].values()
    _, fifty, paraphrase, never, chairs, _ = (bertscore(s["similarities"]) for s in sentences)
    assert min(fifty, never) > paraphrase > 3 * chairs
    assert f"{fifty:.2f} the refund arrives within fifty" in lesson_text("10")
    true, _, _, false, _, jumbled = (
        math.prod(s["probabilities"]) ** (-1 / len(s["probabilities"])) for s in sentences
    )
    assert false == pytest.approx(true, rel=0.05)
    assert jumbled > 100 * true


def test_the_workings_follow_changed_data(monkeypatch):
    monkeypatch.chdir(ROOT / "notebooks")
    text = lesson_with("10", {"correct = 10, 3": "correct = 10, 5", "five days": "days"})
    assert "pass@3 0.917, shortcut 0.875" in text  # 1 − 10 / 120 and 1 − 0.5³
    assert "5/5 3/4 2/3 1/2 BP 0.6703" in text
    text = lesson_with("11", {"tp=3, fn=7": "tp=10, fn=0", "[900, 3000]": "[500, 700]"})
    assert "(0.95 − 0.78) / (1 − 0.78)" in text
    assert "median 200 ms, mean 240 ms, p95 500 ms" in text


@pytest.mark.parametrize(
    ("name", "key"),
    {
        "generation.clipped_words": 4 / 7,
        "generation.short_translation": math.exp(-0.25) * 0.125**0.25,
        "generation.in_order": 5 / 8,
        "generation.three_tries": 1 - 6 / 8 * 5 / 7 * 4 / 6,
        "rag.five_claims": 3 / 5,
        "rag.kind_judge": 0.06 / 0.26,
        "rag.reward_loss": math.log(1 + math.e),
        "rag.ten_requests": 700,
    }.items(),
)
def test_an_exercise_has_its_key_and_names_each_of_its_mistakes(name, key):
    exercise = EXERCISES[name]
    assert float(exercise.key) == pytest.approx(key)
    for mistake, working in exercise.mistakes.items():
        assert exercise.check(round(float(working), exercise.places)).mistake.id == mistake


def typed(text):
    """The lab once this candidate is typed, and the HTML of its marked words."""
    lab = text_lab()
    lab.controls[0].value = text
    (words,) = (w for w in lab.widget.children[1].children if isinstance(w, widgets.HTML))
    return lab, words.value


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "the refund arrives within five working days never",
            f"BLEU is {(7 / 8 * 6 / 7 * 5 / 6 * 4 / 5) ** 0.25:.3f}, ROUGE-1 recall is 1 ",
        ),
        ("expect your money back in about a week", "BLEU is 0, ROUGE-1 recall is 0 "),
        ("the refund arrives five working days", "BLEU is 0, ROUGE-1 recall is 0.857"),
        ("The Refund arrives within five working days", "BLEU is 1,"),
        ("the refund arrives five working days", "No 4-gram matches"),
        ("the refund arrives", "too short for a 4-gram"),
        ("  ", "The candidate is empty."),
        ("word " * 100_000, "Only the first 200 characters of the candidate count."),
        ("退款 $x^$ \x00", "BLEU is 0,"),
    ],
    ids=["false", "true", "gap", "capitals", "why", "short", "empty", "long", "symbols"],
)
def test_what_the_text_lab_says(text, said):
    assert said in typed(text)[0].caption


def test_the_text_lab_says_why_a_short_text_scores_0_against_itself():
    caption = text_lab("I love you", "I love you").caption
    assert "BLEU is 0, ROUGE-1 recall is 1 " in caption and "too short for a 4-gram" in caption


@pytest.mark.parametrize(
    "counts", [(0, 7, 5, 85), (0, 0, 5, 85), (333, 668, 7, 9000), (8, 1, 1, 0), (4, 0, 0, 0)]
)
def test_the_judge_lab_starts_from_the_lessons_counts(counts):
    tp, fn, fp, tn = counts
    caption = judge_lab(mb.Confusion(tp=tp, fn=fn, fp=fp, tn=tn)).caption
    assert f"fails {tp} of {tp + fn} bad answers, and {fp} of {fp + tn} good" in caption


def test_the_matches_light_up_and_the_repeats_are_clipped():
    row = typed("the the cat refund")[1].split("<br>")[1]
    marked = re.findall(r'4px;([^"]+)">(\w+)<', row)
    marks = "matched", "clipped", "", "matched"
    assert marked == list(zip(map(STYLES.get, marks), ["the", "the", "cat", "refund"], strict=True))


def test_typed_markup_stays_text():
    words = typed("<img src=x> & <script>")[1]
    assert set(re.findall(r"</?(\w+)", words)) == {"div", "b", "span", "br"}
    assert "&lt;" in words


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ((10, 30, 5), "0.88, and kappa is 0.268"),
        ((10, 0, 0), "0.9, and kappa is 0."),
        ((10, 100, 5), "0.95, and kappa is 0.773"),  # 0.17 / 0.22
        ((1, 0, 0), "0.99, and kappa is 0."),
    ],
)
def test_the_things_to_try_with_the_judge(settings, said):
    lab = judge_lab()
    lab.set(dict(zip(lab.controls, settings, strict=True)))
    assert lab.caption.removesuffix(".").endswith(f"Agreement is {said}".removesuffix("."))
