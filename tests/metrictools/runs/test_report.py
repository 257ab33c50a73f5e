"""What `score RUN --qrels FILE` prints."""

import subprocess
import sys

import pytest
from tests.commands import call_metricbook

import metricbook as mb
from metricbook import examples

# Query q2 is the retrieval example: ten results, relevant at 1, 4 and 8.
RUN = "q10 Q0 a 1 1 t\n" + "".join(f"q2 Q0 d{n} {n} {-n} t\n" for n in range(1, 11))
QRELS = "q10 0 a 0\nq2 0 d1 1\nq2 0 d4 1\nq2 0 d8 1\n"


def test_a_row_for_each_query_and_one_for_the_mean(score):
    out = score(RUN, QRELS, "-m recall@5 -m ndcg@5")[1]
    assert [line.split() for line in out.splitlines()[4:7]] == [
        ["q2", "0.6667", "0.6714"],
        ["q10", "0.0000", "0.0000"],
        ["mean", "of", "2", "0.3333", "0.3357"],
    ]
    assert "no relevant document for 1 query, counted as 0: 'q10'" in out


def test_json_has_the_names_as_typed(report):
    found = report(RUN, QRELS, "-m P_5 -m p@5 -m P.5 -m RECIP_RANK")
    assert list(found) == ["task", "size", "metrics", "per_query", "notes"]
    assert found["metrics"] == {"P_5": 0.2, "p@5": 0.2, "P.5": 0.2, "RECIP_RANK": 0.5}
    assert found["per_query"]["q2"] == {"P_5": 0.4, "p@5": 0.4, "P.5": 0.4, "RECIP_RANK": 1}


@pytest.mark.parametrize("option", ["--explain", "--query q2"])
def test_a_querys_working_is_the_librarys(score, report, option):
    working = str(mb.ndcg(examples.RETRIEVAL, 5))
    assert working in score(RUN, QRELS, f"-m ndcg@5 {option}")[1]
    found = report(RUN, QRELS, f"-m ndcg@5 {option}")
    assert found["query_working"] == {"q2": {"ndcg@5": working}}


def test_explain_works_the_mean_and_says_why_a_query_counts_0(score):
    out = score(RUN, QRELS, "--explain --query q10")[1]
    assert "mean P@10 = Σ P@10 / n = 0.3 / 2 = 0.15" in out
    assert "AP is undefined: no relevant document exists.\nNote: In the mean, it counts 0." in out
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("run", "qrels", "options", "remark"),
    [
        (RUN + "q3 Q0 a 1 1 t", QRELS, "", "no judgments for 1 query, left out: 'q3'"),
        (RUN.replace("q2", "Q02"), QRELS, "", "query 'Q02', and the judgments have 'q2'"),
        (RUN.replace("-", ""), QRELS, "", "If these are distances, negate them"),
        (RUN.upper().replace("Q2", "q2"), QRELS, "", "No retrieved document is judged"),
        (RUN, QRELS, "--level 2", "counted as 0 except in DCG and nDCG"),
    ],
    ids=range(5),
)
def test_what_may_mislead_is_pointed_out(report, run, qrels, options, remark):
    assert remark in " ".join(report(run, qrels, options)["notes"])
    assert remark not in " ".join(report(RUN, QRELS)["notes"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-m recall", "as in recall@10"),
        ("-m P", "as in P@10"),
        ("-m p@k", "must be a whole number"),
        ("-m rprec@10", "rprec takes no cut-off"),
        ("-m rmse", "not computed from a run"),
        ("--level -1", "never relevant"),
        ("--query 2", "no query '2'. They have 'q2', 'q10'"),
        ("--by topic", "--by is for a table"),
    ],
)
def test_a_bad_option_exits_2(score, options, cause):
    code, out, err = score(RUN, QRELS, options)
    assert (code, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize("options", ["", "--level 2", "--truth y --pred p"])
def test_a_run_without_its_judgments_asks_for_them(tmp_path, monkeypatch, capsys, options):
    (tmp_path / "r").write_text(RUN)
    code, _, err = call_metricbook(monkeypatch, capsys, "score", tmp_path / "r", *options.split())
    assert code == 2
    assert "TREC run. Name its judgments with --qrels." in err


def test_a_run_does_not_wait_for_numpy(score):
    score(RUN, QRELS)
    words = "-X importtime -m metricbook score a.run --qrels a.qrels"
    done = subprocess.run([sys.executable, *words.split()], capture_output=True, check=True)
    assert b"metrictools.runs.quick" in done.stderr
    assert b"numpy" not in done.stderr


def test_a_working_prints_though_its_exact_fraction_has_thousands_of_digits(score):
    run = "".join(f"q Q0 d{n} {n} {-n} t\n" for n in range(1, 12_001))
    qrels = "".join(f"q 0 d{n} 1\n" for n in range(5001, 12_001))
    expected = sum(found / (5000 + found) for found in range(1, 7001)) / 7000
    code, out, _ = score(run, qrels, "-m map --query q")
    assert code == 0
    assert f"precision averages {expected:.3f}" in out
