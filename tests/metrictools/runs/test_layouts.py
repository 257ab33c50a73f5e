"""BEIR, MS MARCO, nested JSON and gzip give the numbers of the same run in TREC's layout."""

import gzip
import json
import random
from pathlib import Path

import pytest
import pytrec_eval

INPUTS = Path(__file__).parents[1] / "inputs"
QRELS = "q 0 a 1\n"
NAMES = ["map", "recip_rank", "ndcg_cut_10", "P_5"]


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
@pytest.mark.parametrize(
    ("run", "qrels", "note"),
    [
        ("search.run", "search.qrels", ""),
        ("search.run", "beir.tsv", ""),
        ("marco.tsv", "search.qrels", "read as ranks"),
        ("run.json", "search.qrels", ""),
        ("search.run", "repeated.qrels", "counts once. There is 1 repeat, in 1 query: 'q1'"),
    ],
)
def test_the_small_files(report, run, qrels, note, packed):
    files = (packed((INPUTS / name).read_bytes()) for name in (run, qrels))
    found = report(*files, "-m map -m ndcg@10 -m mrr@1 -m mrr@10")
    right = {"map": 2 / 3, "ndcg@10": 0.695558643501663, "mrr@1": 0.5, "mrr@10": 0.75}
    assert found["metrics"] == pytest.approx(right)
    assert note in " ".join(found["notes"])


def rows(nested):
    return "".join(f"{q}\t{d}\t{value}\n" for q in nested for d, value in nested[q].items())


def ranked(run, first=1):
    order = {q: sorted(run[q], key=run[q].get, reverse=True) for q in run}
    return rows({q: {d: rank for rank, d in enumerate(order[q], first)} for q in run})


RUNS = {
    "ranks": (ranked, ""),
    "ranks from 0": (lambda run: ranked(run, 0), ""),
    "ranks under a header": (lambda run: "qid pid Rank\n" + ranked(run, 5), ""),
    "sorted ranks": (
        lambda run: "".join(sorted(ranked(run).splitlines(True))),
        "--third-column rank",
    ),
    "scores": (rows, ""),
    "JSON": (lambda run: json.dumps(run, indent=1), ""),
}
JUDGMENTS = [lambda q: "query-id\tcorpus-id\tscore\n" + rows(q) * 2, rows, json.dumps]


@pytest.mark.parametrize("layout", RUNS)
@pytest.mark.parametrize("judgments", JUDGMENTS, ids=["BEIR twice", "no header", "JSON"])
def test_each_layout_equals_pytrec_eval(report, layout, judgments):
    draw, ids = random.Random(1), [f"d{n}" for n in range(300)]
    run = {f"q{n}": {d: draw.uniform(-5, 5) for d in draw.sample(ids, 150)} for n in range(25)}
    qrels = {q: {d: draw.randrange(4) for d in draw.sample(ids, 40)} for q in run}
    write, flag = RUNS[layout]
    ours = report(write(run), judgments(qrels), " ".join([flag, *(f"-m {n}" for n in NAMES)]))
    theirs = pytrec_eval.RelevanceEvaluator(qrels, NAMES).evaluate(run)
    assert ours["per_query"] == {query: pytest.approx(each) for query, each in theirs.items()}


@pytest.mark.parametrize("numbers", ["2 1", "9.0 4.0", "7 3", "inf 2"])
def test_a_column_that_could_be_either_is_asked_about(score, report, numbers):
    run = "q a {}\nq b {}\n".format(*numbers.split())
    code, _, err = score(run, QRELS)
    assert code == 2
    assert "--third-column rank if the lowest is best, or --third-column score" in err
    assert report(run, QRELS, "-m mrr --third-column rank")["metrics"] == {"mrr": 0.5}
    assert report(run, QRELS, "-m mrr --third-column score")["metrics"] == {"mrr": 1}


@pytest.mark.parametrize("numbers", ["1.0 2.5 2.5", "0.11 0.27 0.4"], ids=["ties", "distances"])
def test_fractions_are_not_taken_for_scores_where_the_lowest_may_be_best(score, report, numbers):
    run = "q a {}\nq b {}\nq c {}\n".format(*numbers.split())
    assert "could hold ranks or scores" in score(run, QRELS)[2]
    assert report(run, QRELS, "-m mrr --third-column rank")["metrics"] == {"mrr": 1}


@pytest.mark.parametrize(
    ("run", "qrels"),
    [
        ("#seed = 42\nq Q0 a 1 2 t\n#metoo Q0 b 1 2 t\n", "#made on May 3\nq 0 a 1\n#metoo 0 a 1"),
        ("#qid doc rank\n#metoo b 1\nq a 1\n", "#metoo a 1\nq a 1\n"),
        ("#a Q0 a 1 2 t\n", "#a 0 a 1\n#metoo 0 a 1\n"),
    ],
)
def test_a_query_may_be_a_hashtag(report, run, qrels):
    assert report(run, qrels, "-m mrr")["metrics"] == {"mrr": 0.5}


def test_an_id_keeps_its_spaces_in_json_and_loses_a_tables_quoting(report):
    run = json.dumps({"q": {"page 2": 2, '"Al"_Y': 1}})
    assert report(run, '{"q": {"page 2": 1}}', "-m mrr")["metrics"] == {"mrr": 1}
    assert report(run, 'q\t"""Al""_Y"\t1\n', "-m mrr")["metrics"] == {"mrr": 0.5}


@pytest.mark.parametrize(
    ("run", "qrels", "cause"),
    [
        ("q a 1\nq b c 2\n", QRELS, "line 2: 'q b c 2' has 4 fields"),
        ("q a 1\nq b x\n", QRELS, "line 2: the rank or score 'x' is not a number"),
        ("q a 1\nq a 2\n", QRELS, "lines 1 and 2: query 'q' has document 'a' twice"),
        ("q d rank\nq a 0.5\n", QRELS, "cannot hold ranks"),
        ("query-id corpus-id score\nq a 1\n", "q a 1\nq b 2\n", "swapped"),
        ("q a 0.5", "q d score\nq a 1\nq a 2\n", "lines 2 and 3: query 'q' has document 'a' twice"),
        ('{"q": {"a": 1, "a": 2}}', QRELS, "a.run: query 'q' has document 'a' twice"),
        ('{"q": {"a": NaN}}', QRELS, "query 'q', document 'a': the score is not a number"),
        ('{"q": ["a"]}', QRELS, "its value is not an object"),
        ('{"q": {"a": 1}', QRELS, "not one whole JSON value"),
        ("q a 0.5\n#q a 0.5", "q 0 a 1\n#q 0 a 1", "'#q', which could be a query, or comments"),
        ("q a 0.5", "q 0 page 2 1", "line 1: the grade could be '2' or '1'"),
        ("{}", QRELS, "has no documents"),
        ("q a 0.5", '{"q": {"a": 0.5}}', "the grade 0.5 is not a whole number"),
    ],
)
def test_a_fault_is_named(score, run, qrels, cause):
    code, out, err = score(run, qrels)
    assert (code, out) == (2, "")
    assert cause in err
