import json
import math

import openpyxl
import pytest
import sacrebleu
from rouge_score.rouge_scorer import RougeScorer

OUTPUTS = ["The refund arrives within five days.", "", "Call us if the screen is dark."]
FIRST = ["The refund arrives within five working days.", "No.", "Call us if the screen stays dark."]
SECOND = ["You get the refund within five days.", "No, sorry.", "If the screen is dark, call us."]
LINES, TABLE = "out.txt --references a.txt", "t --truth y --pred p --task text"


def lines(texts):
    return "\n".join(texts) + "\n"


def jsonl(*pairs):
    return {"t": lines(json.dumps({"y": y, "p": p}) for y, p in pairs)}


def test_files_of_lines_and_json_lines_agree_with_sacrebleu_and_rouge_score(score):
    files = {"out.txt": lines(OUTPUTS), "a.txt": lines(FIRST), "b.txt": lines(SECOND)}
    found = score(f"{LINES} --references b.txt", files)
    pairs = [([a, b], output) for a, b, output in zip(FIRST, SECOND, OUTPUTS, strict=True)]
    bleu = sacrebleu.corpus_bleu(OUTPUTS, [FIRST, SECOND], smooth_method="none").score
    rouge = [RougeScorer(["rougeL"]).score_multi(*pair)["rougeL"].fmeasure for pair in pairs]
    assert (found["task"], found["size"]) == ("text", 3)
    assert found["metrics"]["bleu"] == pytest.approx(bleu / 100)
    assert found["metrics"]["rouge-l"] == pytest.approx(sum(rouge) / 3)
    assert all(words in str(found["notes"]) for words in ("13a", "no smoothing", "in line 2"))
    assert score(TABLE, jsonl(*pairs))["metrics"] == found["metrics"]


@pytest.mark.slow
def test_a_long_corpus_and_its_long_slices_score_as_their_items_do(score):
    rows = ["a b c d e,a b c d,short"] * 1001 + ["a b c d,a b c d,whole"] * 1001
    found = score(f"{TABLE} -m bleu -m em --by g", {"t": lines(["y,p,g", *rows])})
    assert found["metrics"] == pytest.approx({"bleu": math.exp(1 - 9 / 8), "em": 0.5})
    short = found["slices"]["short"]["metrics"]
    assert short == pytest.approx({"bleu": math.exp(1 - 5 / 4), "em": 0})


@pytest.mark.parametrize(
    "saved",
    [
        b"a b\n\nc d",
        b"a b\r\n\r\nc d\r\n",
        b"a b\r\rc d\r",
        b"a\rb\n\nc\x0cd\n",
        "a\u2028b\n\nc\x85d\n".encode(),
        "a b\n\nc d\n".encode("utf-8-sig"),
        "a b\r\n\r\nc d\r\n".encode("utf-16"),
    ],
)
def test_only_a_real_line_end_splits_and_an_empty_line_keeps_its_place(score, saved):
    found = score(f"{LINES} -m em", {"out.txt": saved, "a.txt": "a b\nx\nc d\n"})
    assert (found["size"], found["metrics"]) == (3, {"em": pytest.approx(2 / 3)})


def test_an_empty_line_among_the_references_is_no_answer_to_match(score):
    files = {"out.txt": "\nb\n", "a.txt": "a\nb\n", "b.txt": "\nc\n"}
    assert score(f"{LINES} --references b.txt -m em", files)["metrics"] == {"em": 0.5}


def test_cells_are_not_tidied_as_labels_are_and_can_be_sliced(score):
    table = "y,p,g\nNA,NA,a\n1.0,1,a\nyes,,a\nTrue,1,b\nnull,null,b\n5,5,Total\n"
    found = score("t --truth y --pred p -m em --by g", {"t": table})
    slices = {name: part["metrics"]["em"] for name, part in found["slices"].items()}
    assert slices == pytest.approx({"a": 1 / 3, "b": 1 / 2, "Total": 1})


def test_in_json_lines_null_is_an_empty_output_and_a_number_is_as_written(score):
    table = '{"y": "null", "p": null}\n{"y": [1.50, 7], "p": "1.50"}\n{"y": "", "p": ""}\n'
    found = score(f"{TABLE} -m rouge-1", {"t": table})
    assert (found["size"], found["metrics"]) == (3, {"rouge-1": pytest.approx(1 / 3)})


def test_only_the_names_that_say_squad_take_two_numbers_for_one(score):
    files = {"out.txt": "3\n25\n12\nC++\n1,000\n", "a.txt": "-3\n2.5\n1/2\nC#\n1000\n"}
    found = score(f"{LINES} -m em -m token_f1 -m squad-exact-match -m squad_f1", files)
    assert list(found["metrics"].values()) == [0.2, 0.2, 1, 1]


@pytest.mark.parametrize(
    "saved",
    [
        lambda texts: texts,
        lambda texts: [*texts, "", None],
        lambda texts: [{"text": text, "answer_start": 3} for text in texts],
        str,
        lambda texts: str(texts).replace(",", "\n"),  # as NumPy prints an array
        json.dumps,
    ],
)
def test_several_references_or_none_as_they_are_saved(score, saved):
    references = ["1987", "in 1987"], ["O'Neill"], [], [], [], ["Lima"]
    outputs = "in 1987", "the ONeill", "", "", "Oslo", ""
    found = score(f"{TABLE} -m em", jsonl(*zip(map(saved, references), outputs, strict=True)))
    assert found["metrics"] == {"em": pytest.approx(4 / 6)}


def test_a_list_is_one_text_where_the_model_answers_with_lists_or_json_says_so(score):
    assert score(f"{TABLE} -m em", jsonl(("['x', 'y']", "['x','z']")))["metrics"] == {"em": 0}
    assert score(f"{TABLE} -m em", jsonl((["['x', 'y']"], "x")))["metrics"] == {"em": 0}


def harness_log():
    answers = {"strict": ["18", "[invalid]", "[invalid]", "7"], "loose": ["18", "40", "12", "7"]}
    rows = (
        {"target": target, "resps": [[answer]], "filtered_resps": [answer], "filter": name}
        for name, each in answers.items()
        for target, answer in zip(["18", "40", "12", "9"], each, strict=True)
    )
    return {"t": lines(map(json.dumps, rows))}


@pytest.mark.parametrize("column", ["filtered_resps", "resps"])
def test_the_log_of_lm_evaluation_harness(score, column):
    found = score(f"t --truth target --pred {column} --by filter -m em", harness_log())
    slices = {name: part["metrics"]["em"] for name, part in found["slices"].items()}
    assert slices == {"strict": 0.25, "loose": 0.75}


def test_a_harness_log_needs_no_task_and_its_filters_are_not_pooled(score):
    options = "t --truth target --pred filtered_resps"
    assert score(f"{options} --by filter", harness_log())["task"] == "text"
    assert "--by filter" in score(options, harness_log(), fails=True)


def test_a_formula_with_no_value_is_not_scored_as_text(score, tmp_path):
    book = openpyxl.Workbook()
    for row in ["y", "p"], ["Paris", "=A2"]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    assert "formula" in score("t.xlsx --truth y --pred p --task text", {}, fails=True)


def test_rouge_lsum_takes_a_slice_whose_texts_are_one_sentence_each(score):
    table = 'y,p,g\n"Go on.\nStop.","Stop.\nGo on.",a\nDr. No,Dr. No,b\n'
    assert score(f"{TABLE} -m rouge-lsum --by g", {"t": table})["metrics"] == {"rouge-lsum": 1}


@pytest.mark.parametrize(
    ("options", "files", "cause"),
    [
        (LINES, {"out.txt": "a\nb\n\n"}, "out.txt has 3 lines and a.txt has 2"),
        (f"{LINES} --against old.txt", {"old.txt": "a\n"}, "old.txt has 1 line and a.txt has 2"),
        (LINES, {"out.txt": "a\n" + "b" * 100_001}, "line 2 has over 100,000"),
        (f"{LINES} -m f1", {}, "Choose from bleu"),
        (f"{LINES} --by g", {}, "Slices need a table"),
        (f"{LINES} --truth y", {}, "Drop one"),
        ("a.txt --references a.txt", {}, "both the references and"),
        (TABLE, jsonl(("a", ["a", "b"])), "row 1, column 'p'"),
        (TABLE, jsonl(("0", [["-1.2", "False"], ["-3.4", "False"]])), "log-likelihood"),
        (TABLE, jsonl(([["a"], ["b"]], "a")), "or a list of texts"),
        (TABLE, jsonl(("['a']", "a"), ("['b']", "b"), ("['c']", "['c']")), "output in row 3"),
        (f"{LINES} -m rouge-lsum", {}, "between sentences"),
        (f"{TABLE} -m rouge-lsum", jsonl(("Go on. Stop.", "Stop. Go on.")), "between sentences"),
        (f"{TABLE} --positive a", jsonl(("a", "a")), "no positive class"),
        ("t --truth y --pred p", jsonl(("a b", "a c"), ("d e", "d f")), "--task text"),
    ],
)
def test_a_fault_is_named(score, options, files, cause):
    assert cause in score(options, {"out.txt": "a\nb\n", "a.txt": "a\nb\n"} | files, fails=True)
