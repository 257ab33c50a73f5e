"""A run's numbers are trec_eval's, through pytrec_eval, and they are the library's."""

import random
from statistics import fmean

import pytest
import pytrec_eval
from hypothesis import given, settings
from hypothesis import strategies as st

from metricbook.metrics.declaration import METRICS
from metrictools.runs.judged import JudgedRun
from metrictools.runs.query import Query
from metrictools.scoring.measure import Measure

CUT = ("P", "recall", "success", "ndcg_cut", "map_cut")
NAMES = ["map", "Rprec", "recip_rank", "ndcg", *(f"{n}_{k}" for n in CUT for k in (1, 5, 100))]


def generated(rng, queries, depth):
    """Ties, odd ids, negative grades, and queries that only one of the two files has."""
    ids = [f"{start}{n}" for n in range(depth) for start in ("", "0", "d#", "D", "é", "文")]
    run, qrels = {}, {}
    for query in map(str, range(queries)):
        pool, distinct = rng.sample(ids, 2 * depth), rng.choice([1, 4, 10**5])
        if rng.random() < 0.9:
            retrieved = rng.sample(pool, rng.randint(1, depth))
            run[query] = {each: (rng.randrange(distinct) - 2) / 8 for each in retrieved}
        if rng.random() < 0.9:
            grades = rng.choice([[0], [0, 1], [-1, 0, 0, 1, 2, 3]])
            qrels[query] = {each: rng.choice(grades) for each in pool[: rng.randint(1, depth)]}
            qrels[query][pool[0]] = 0  # pytrec_eval needs one grade that is not negative
    return run, qrels


def as_files(run, qrels, rng=None):
    results = [f"{q} Q0 {d} 0 {score} t\n" for q in run for d, score in run[q].items()]
    judgments = [f"{q} 0 {d} {grade}\n" for q in qrels for d, grade in qrels[q].items()]
    if rng:
        rng.shuffle(results)
        rng.shuffle(judgments)
    return "".join(results), "".join(judgments)


@pytest.mark.slow
@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize(("queries", "depth"), [(60, 8), (30, 200), (6, 3000)])
def test_generated_runs_equal_pytrec_eval(report, queries, depth, level, shuffled):
    rng = random.Random(depth + level)
    run, qrels = generated(rng, queries, depth)
    options = " ".join([f"--level {level}", *(f"-m {name}" for name in NAMES)])
    ours = report(*as_files(run, qrels, rng if shuffled else None), options)

    theirs = pytrec_eval.RelevanceEvaluator(qrels, NAMES, relevance_level=level).evaluate(run)
    theirs = dict.fromkeys(qrels, dict.fromkeys(NAMES, 0)) | theirs
    assert ours["per_query"] == {query: pytest.approx(each) for query, each in theirs.items()}
    means = {name: fmean(each[name] for each in theirs.values()) for name in NAMES}
    assert ours["metrics"] == pytest.approx(means)


@pytest.mark.parametrize("k", [1, 3, 10])
def test_mrr_at_k_is_pytrec_evals_reciprocal_rank_of_the_run_cut_at_k(report, k):
    run, qrels = generated(random.Random(k), queries=60, depth=20)
    top = {q: dict(sorted(run[q].items(), key=lambda item: item[::-1])[-k:]) for q in run}
    theirs = pytrec_eval.RelevanceEvaluator(qrels, ["recip_rank"]).evaluate(top)
    expected = sum(each["recip_rank"] for each in theirs.values()) / len(qrels)
    found = report(*as_files(run, qrels), f"-m mrr@{k}")
    assert found["metrics"] == {f"mrr@{k}": pytest.approx(expected)}


def test_tied_scores_are_ordered_by_id_descending(report):
    """github.com/usnistgov/trec_eval/issues/22"""
    files = as_files({"q": {"a": 1.0, "b": 1.0, "c": 1.0}}, {"q": {"a": 1, "b": 0, "c": 0}})
    found = report(*files, "-m map -m ndcg@10 -m mrr")
    assert found["metrics"] == {"map": 1 / 3, "ndcg@10": 0.5, "mrr": 1 / 3}
    assert "document id, descending" in found["notes"][-1]


def test_a_query_that_the_run_leaves_out_counts_0(report):
    """github.com/cvangysel/pytrec_eval/issues/30"""
    found = report(*as_files({"q1": {"x": 2.0, "a": 1.0}}, {"q1": {"a": 1}, "q2": {"b": 1}}))
    assert found["metrics"]["map"] == 0.25
    assert "no results for 1 judged query, counted as 0: 'q2'" in found["notes"][-1]


@pytest.mark.parametrize(
    ("a", "b", "rank"),
    [("1.00000001", "1", 1), ("1e1", "10.0", 2), ("0", "-0", 2), ("-9", "-inf", 1), ("9", "10", 2)],
)
def test_scores_are_compared_as_doubles(report, a, b, rank):
    found = report(f"q Q0 a 1 {a} t\nq Q0 b 2 {b} t\n", "q 0 a 1\n")
    assert found["metrics"]["mrr"] == 1 / rank


def test_at_level_0_a_judged_document_is_relevant_but_an_unjudged_or_negative_one_is_not(report):
    files = as_files({"q": {"x": 3, "n": 2, "z": 1}}, {"q": {"n": -1, "z": 0}})
    assert report(*files, "--level 0 -m map -m ndcg")["metrics"] == {"map": 1 / 3, "ndcg": 0}


def assert_quick_is_the_library(scores, grades, level, k):
    query = Query("q", {"q": scores}, {"q": grades}, level)
    ranked = [m for m in METRICS.values() if m.inputs.kind in ("ranking", "rankings")]
    measures = [Measure.named(m.name, k=k) for m in ranked if "k" in m.parameters]
    measures += [Measure.named(m.name) for m in ranked if not m.required]
    measures += [Measure.named(name, k=k, gain="exponential") for name in ("dcg", "ndcg")]
    assert {each.metric for each in measures} == set(ranked)
    for measure in measures:
        (quick,) = JudgedRun({"q": query}, level, (), ()).values(measure)
        working = query.working(measure)
        if working.undefined:
            assert quick == 0
        elif isinstance(quick, float):
            assert quick == pytest.approx(float(working), rel=1e-12)
        else:
            assert quick == working.exact


document = st.sampled_from("abcdefghijklmnop")


@pytest.mark.slow
@settings(max_examples=200)
@given(
    st.dictionaries(document, st.sampled_from([-1.0, 0.0, 1.0]) | st.floats(allow_nan=False)),
    st.dictionaries(document, st.integers(-2, 4), min_size=1),
    st.integers(0, 3),
    st.integers(1, 20),
)
def test_the_quick_values_are_the_librarys(scores, grades, level, k):
    assert_quick_is_the_library(scores, grades, level, k)


def test_the_quick_values_are_the_librarys_on_a_deep_list():
    rng = random.Random(0)
    scores = {str(n): float(rng.randrange(2000)) for n in range(3000)}
    assert_quick_is_the_library(scores, {str(n): n % 5 - 1 for n in range(0, 3300, 7)}, 2, 1500)
