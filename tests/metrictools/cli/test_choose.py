import io
import json
import re
import shlex
import sys
import tomllib
from pathlib import Path

import openpyxl
import pytest
from tests.commands import call_metricbook

from metricbook.choosing import RULES, recommend, rules_for, task_of

FILES = {
    "t.csv": "y,p,s,g,kind,guess,amount,forecast\n"
    "yes,yes,0.9,a,cat,cat,10,11\nyes,no,0.4,b,dog,dog,20,18\nno,no,0.6,a,eel,dog,30,30\n"
    "no,no,0.1,b,eel,eel,40,43\nyes,yes,0.8,b,cat,cat,50,50\n",
    "new.txt": "a b c d e\nf g h i\n",
    "old.txt": "a b c d x\nf g h i\n",
    "true.txt": "a b c d e\nf g h j\n",
    "r.run": "1 Q0 a 1 3 t\n1 Q0 b 2 2 t\n2 Q0 c 1 3 t\n2 Q0 d 2 2 t\n",
    "r.qrels": "1 0 a 1\n2 0 d 2\n",
}
LABELS = "--table t.csv --truth y --pred p --positive yes"
SCORES = "--table t.csv --truth y --score s --positive yes --threshold 0.5"
AMOUNTS = "--table t.csv --truth amount --pred forecast"
LINES = "--outputs new.txt --references true.txt"
RUN = "--run r.run --qrels r.qrels"

# Each row's data, the same as answers, and the metrics that the syllabus gives it.
ROWS = {
    "miss": (LABELS, "t.csv|y|p|yes", "recall precision"),
    "false-alarm": (LABELS, "t.csv|y|p|yes", "precision recall"),
    "both": (f"{LABELS} --by g", "t.csv|y|p|g|yes", "f1 f1"),
    "separation": (SCORES, "t.csv|y|s|0.5|yes", "roc_auc precision recall"),
    "rare-positives": (SCORES, "t.csv|y|s|0.5|yes", "pr_auc precision recall"),
    "large-miss": (AMOUNTS, "t.csv|amount|forecast", "rmse mae"),
    "everyday-error": (AMOUNTS, "t.csv|amount|forecast", "mae rmse"),
    "no-better-than-mean": (AMOUNTS, "t.csv|amount|forecast", "r2 mae"),
    "missed-evidence": (f"{RUN} -k 2", "2|r.run|r.qrels|", "recall@2 p@2"),
    "wasted-slots": (f"{RUN} -k 2", "2|r.run|r.qrels|", "p@2 recall@2"),
    "not-on-top": (f"{RUN} -k 2", "2|r.run|r.qrels|", "mrr recall@2"),
    "bad-order": (f"{RUN} -k 2", "2|r.run|r.qrels|", "ndcg@2 recall@2"),
    "poor-ranking": (RUN, "r.run|r.qrels|", "map ap"),
    "unsupported-words": (LINES, "new.txt|true.txt", "bleu"),
    "left-out": (LINES, "new.txt|true.txt", "rouge-1-recall rouge-1-precision"),
    "wrong-answer": ("--table t.csv --truth y --pred p", "t.csv|y|p", "exact_match token_f1"),
}
UNGATED = {
    "next-token": "metricbook.perplexity",
    "failing-tests": "metricbook.pass_at_k",
    "paraphrase": "metricbook.bertscore",
    "unsupported-claim": "metricbook.faithfulness",
    "bad-text": "choose again",
}


class Keyboard(io.StringIO):
    def isatty(self):
        return True

    def readline(self):
        if (line := super().readline()) == "^C\n":
            raise KeyboardInterrupt
        return line


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """A command, with answers between bars as its input."""
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, "utf-8")

    def run(command, answers=None, stdin=io.StringIO):
        typed = "" if answers is None else answers.replace("|", "\n") + "\n"
        monkeypatch.setattr(sys, "stdin", stdin(typed))
        return call_metricbook(monkeypatch, capsys, *shlex.split(command))

    return run


def written(name="contract.toml"):
    return tomllib.loads(Path(name).read_text("utf-8"))


def limits(metrics):
    return ["2" if name in ("rmse", "mae") else "0.25" for name in metrics.split()]


def test_every_row_of_the_table_is_tried_here():
    assert {*ROWS, *UNGATED} == {rule.id for rule in RULES}


@pytest.mark.slow
@pytest.mark.parametrize("failure", ROWS)
def test_flags_and_answers_write_the_same_contract_and_the_gate_takes_it(run, failure):
    flags, answers, metrics = ROWS[failure]
    flags += "".join(f" --limit {limit}" for limit in limits(metrics))
    code, out, _ = run(f"choose --failure {failure} {flags} --harm Harm. --out flags.toml")
    rule = recommend(task_of(failure), failure)
    assert code == 0
    assert re.findall(r"^Step (\d)", out, re.MULTILINE) == list("1234")
    assert all(words in " ".join(out.split()) for words in (rule.reason, rule.why_not))
    assert max(map(len, out.splitlines())) <= 80

    row = [rule.task] if len(rules_for(rule.task)) == 1 else [rule.task, failure]
    code, out, _ = run("choose", "|".join([*row, "Harm.", answers, *limits(metrics), ""]))
    assert (code, written()) == (0, written("flags.toml"))
    assert max(map(len, out.splitlines())) <= 80

    sections = [written()["headline"], *written().get("guardrail", [])]
    assert [section["metric"] for section in sections] == metrics.split()
    assert sections[-1].get("by") == {"both": "g", "poor-ranking": "query"}.get(failure)
    code, out, _ = run("gate contract.toml --json")
    assert (code, json.loads(out)["passed"]) == (0, True)


@pytest.mark.parametrize("failure", ROWS)
def test_with_nothing_decided_it_invents_nothing_and_the_gate_lists_the_blanks(run, failure):
    assert run(f"choose --failure {failure}")[0] == 0
    for section in written()["headline"], *written().get("guardrail", []):
        assert section.get("at_least", section.get("at_most")).startswith("FILL IN")
    code, out, err = run("gate contract.toml")
    first, *blanks = err.splitlines()
    assert (code, out) == (2, "")
    assert "is a draft" in first
    assert len(blanks) == Path("contract.toml").read_text("utf-8").count("FILL IN")


def test_a_draft_filled_in_by_hand_is_then_frozen_and_passes(run):
    run("choose --failure not-on-top")
    path, values = Path("contract.toml"), iter(['"r.run"', '"r.qrels"', "0.7", '"recall@2"', "1"])
    path.write_text(re.sub('"FILL IN.*"', lambda _: next(values), path.read_text("utf-8")), "utf-8")
    line = run("gate contract.toml")[2].splitlines()[-1]
    path.write_text(path.read_text("utf-8").replace("[data]", f"[data]\n{line}"), "utf-8")
    assert run("gate contract.toml")[0] == 0


def test_a_threshold_is_never_assumed_but_the_truth_is_still_frozen(run):
    out = run(f"choose --failure separation {SCORES.removesuffix(' --threshold 0.5')}")[1]
    assert written()["data"]["threshold"].startswith("FILL IN")
    assert len(written()["data"]["truth_sha256"]) == 64
    assert "up are flagged" not in out


@pytest.mark.parametrize("failure", UNGATED)
def test_a_row_that_the_gate_cannot_check_says_what_to_do(run, failure):
    code, out, _ = run(f"choose --failure {failure}")
    assert code == 0
    assert UNGATED[failure] in " ".join(out.split())
    assert run(f"choose --failure {failure} --out c.toml")[0] == 2
    assert not list(Path().glob("*.toml"))


@pytest.mark.parametrize(
    ("failure", "flags", "in_use", "value"),
    [
        ("unsupported-words", f"{LINES} --against new.txt", {"outputs": "new.txt"}, None),
        ("left-out", f"{LINES} --against old.txt", {"outputs": "old.txt"}, (4 / 5 + 3 / 4) / 2),
        ("poor-ranking", f"{RUN} --against r.run", {"run": "r.run"}, 0.75),
        ("everyday-error", f"{AMOUNTS} --against forecast", {"pred": "forecast"}, 1.2),
        ("miss", f"{LABELS} --against copy.csv", {"table": "copy.csv", "pred": "p"}, 2 / 3),
        ("separation", f"{SCORES} --against s", {"score": "s"}, 5 / 6),
        (
            "miss",
            f"{SCORES} --against s --against-threshold 0.85",
            {"score": "s", "threshold": 0.85},
            1 / 3,
        ),
    ],
)
def test_it_writes_a_guardrail_against_the_model_in_use(run, failure, flags, in_use, value):
    Path("copy.csv").write_text(FILES["t.csv"], "utf-8")
    flags += "".join(f" --limit {limit}" for limit in limits(ROWS[failure][2]))
    assert run(f"choose --failure {failure} {flags} --margin 0.05")[0] == 0
    assert (written()["format"], written()["in_use"]) == (3, in_use)
    code, out, _ = run("gate contract.toml --json")
    check = json.loads(out)["checks"][-1]
    assert (code, check["margin"]) == (0, 0.05)
    assert check["in_use"] == pytest.approx(value or check["value"])


def test_the_threshold_of_the_model_in_use_is_never_assumed(run):
    run(f"choose --failure miss {SCORES} --against s --limit 0 --limit 0")
    assert "[in_use] threshold" in run("gate contract.toml")[2]


def test_many_classes_are_averaged_and_it_says_so(run):
    flags = "--table t.csv --truth kind --pred guess --limit 0.8 --limit 0.9"
    assert "macro average" in " ".join(run(f"choose --failure miss {flags}")[1].split())
    checks = json.loads(run("gate contract.toml --json")[1])["checks"]
    found = [(check["metric"], check["passed"]) for check in checks]
    assert found == [("macro_recall", True), ("macro_precision", False)]


def test_at_a_terminal_a_bad_answer_is_asked_again(run):
    Path("contract.toml").write_text("mine")
    answers = "99|1|1||gone.csv|'t.csv'|truth|y|s||maybe|yes|0.5|90|0,9|0.6|0.6||new.toml"
    code, out, _ = run("choose", answers, Keyboard)
    for remark in "not a choice", "no file", "no column", "holds scores", "already exists":
        assert remark in out
    assert (code, Path("contract.toml").read_text("utf-8")) == (0, "mine")
    assert (written("new.toml")["data"]["score"], run("gate new.toml")[0]) == ("s", 0)


def test_it_asks_which_of_two_worksheets_to_read(run):
    book = openpyxl.Workbook()
    for sheet in book.active, book.create_sheet("New model"):
        for row in ["y", "p"], [1, 1], [0, 1]:
            sheet.append(row)
    book.save("b.xlsx")
    assert run("choose", "1|1||b.xlsx|y|p||New model|0|0|")[0] == 0
    assert written()["data"]["sheet"] == "New model"


def test_at_a_terminal_data_that_cannot_be_measured_can_be_left_for_later(run):
    code, out, _ = run("choose", "3|1||t.csv|y|forecast||||", Keyboard)
    assert (code, "Name the data again" in " ".join(out.split())) == (0, True)
    assert written()["data"]["table"].startswith("FILL IN")


@pytest.mark.parametrize(
    ("answers", "stdin", "code", "cause"),
    [
        (None, io.StringIO, 2, "The input ended"),
        ("1|1||t.csv|y", Keyboard, 2, "The input ended"),
        ("1|1||t.csv|^C", Keyboard, 130, ""),
        ("1|8|1||||||", io.StringIO, 2, "'8' is not a choice"),
    ],
)
def test_stopping_early_writes_nothing(run, answers, stdin, code, cause):
    found, _, err = run("choose", answers, stdin)
    assert (found, err.count("\n")) == (code, 1 if cause else 0)
    assert cause in err
    assert not list(Path().glob("*.toml"))


@pytest.mark.parametrize("out", ["", "--out contract.toml"])
def test_no_file_is_replaced(run, out):
    Path("contract.toml").write_text("mine")
    code, _, err = run(f"choose --failure miss {out}")
    assert (code, Path("contract.toml").read_text("utf-8")) == (2, "mine")
    assert "already exists" in err


def test_paths_are_written_relative_to_the_contract(run):
    Path("sub").mkdir()
    run(f"choose --failure poor-ranking {RUN} --level 2 --limit 0 --limit 0 --out sub/c.toml")
    assert written("sub/c.toml")["data"].items() >= {"run": "../r.run", "level": 2}.items()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("mis", "Did you mean miss?"),
        ("miss --task regression", "not a known regression failure"),
        ("miss --limit 90", "Write 90% as 0.9"),
        ("miss --limit nan", "finite"),
        ("miss --limit 1 --limit 1 --limit 1", "recall, precision"),
        ("miss --margin 0.1", "--against"),
        ("miss --against p --margin 5", "Write 1% as 0.01"),
        ("miss --against p --against-threshold 0.5", "with --score"),
        (f"miss {LABELS} --against gone", "no file of that name"),
        ("left-out --outputs new.txt --references t.csv", "has 2 lines and t.csv has 6"),
        ("left-out --outputs new.txt --table t.csv", "no use for --outputs"),
        ("miss -k 5", "no use for --k"),
        ("miss --qrels r.qrels", "no use for --qrels"),
        ("miss --table gone.csv", "There is no file"),
        ("miss --table t.csv --truth y --pred p", "--positive"),
        ("miss --table t.csv --truth y --pred s --positive yes", "with --score"),
        ("miss --out gone/c.toml", "no folder gone"),
        ("separation --threshold inf", "not a number"),
        ("bad-order -k 0", "whole number from 1"),
        ("bad-order --level -1", "never relevant"),
        ("bad-order --run r.qrels --qrels r.run", "swapped"),
    ],
)
def test_bad_flags_exit_2_and_write_nothing(run, flags, cause):
    code, _, err = run(f"choose --failure {flags}")
    assert (code, err.count("\n")) == (2, 1)
    assert cause in err
    assert not list(Path().glob("*.toml"))
