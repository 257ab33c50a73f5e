"""The same values as trec_eval, through pytrec_eval."""

import random
from statistics import fmean

import numpy as np
import pandas as pd
import pytest
import pytrec_eval
from hypothesis import given
from hypothesis import strategies as st

import metricbook as mb


def trec_eval(ids, judgments, *measures):
    run = {name: float(-rank) for rank, name in enumerate(ids)}
    return pytrec_eval.RelevanceEvaluator({"q": judgments}, measures).evaluate({"q": run})["q"]


def check(ranking, ids, judgments, k):
    ours = {
        f"P_{k}": mb.precision_at(ranking, k),
        f"recall_{k}": mb.recall_at(ranking, k),
        f"success_{k}": mb.success_at(ranking, k),
        f"map_cut_{k}": mb.average_precision(ranking, k),
        f"ndcg_cut_{k}": mb.ndcg(ranking, k),
        "map": mb.average_precision(ranking),
        "ndcg": mb.ndcg(ranking),
        "recip_rank": mb.reciprocal_rank(ranking),
        "Rprec": mb.r_precision(ranking),
    }
    theirs = trec_eval(ids, judgments, *ours)
    assert {name: float(value) for name, value in ours.items()} == pytest.approx(theirs)

    gains = {name: 2**grade - 1 for name, grade in judgments.items()}
    (exponential,) = trec_eval(ids, gains, f"ndcg_cut_{k}").values()
    assert float(mb.ndcg(ranking, k, gain="exponential")) == pytest.approx(exponential)


document = st.sampled_from("abcdefghijklmnop")
results = st.lists(document, min_size=1, unique=True)
qrels = st.dictionaries(document, st.integers(0, 3)).filter(lambda grades: any(grades.values()))


@given(results, qrels, st.integers(1, 20))
def test_one_ranking(ids, judgments, k):
    check(mb.Ranking.from_ids(ids, judgments), ids, judgments, k)


@pytest.mark.parametrize("length", [30, 1000, 3000])
@pytest.mark.parametrize("box", [list, np.array, lambda cells: pd.Series(cells[::-1])[::-1]])
def test_long_rankings_in_any_container(length, box):
    rng = random.Random(length)
    judgments = {f"d{n}": rng.choice([0, 0, 1, 2, 3]) for n in range(length + 20)}
    ids = rng.sample(sorted(judgments), length)
    grades, judged = [judgments[name] for name in ids], list(judgments.values())
    check(mb.Ranking(box(grades), judged=box(judged)), ids, judgments, length - 5)
    check(mb.Ranking.from_ids(box(ids), judgments), ids, judgments, 10)


@given(st.sets(st.integers(1, 12), min_size=1), st.integers(0, 4), st.integers(1, 15))
def test_positions(positions, missed, k):
    ranking = mb.Ranking.from_positions(
        sorted(positions), length=12, relevant=len(positions) + missed
    )
    judgments = dict.fromkeys(map(str, [*positions, *range(20, 20 + missed)]), 1)
    check(ranking, [str(rank) for rank in range(1, 13)], judgments, k)


@pytest.mark.slow
@given(st.lists(st.tuples(results, qrels), min_size=1, max_size=5), st.sampled_from([1, 1, 1, 210]))
def test_means_over_queries(queries, copies):
    rankings = [mb.Ranking.from_ids(*query) for query in queries] * copies
    theirs = [trec_eval(*query, "map", "recip_rank") for query in queries]
    assert float(mb.mrr(rankings)) == pytest.approx(fmean(q["recip_rank"] for q in theirs))
    assert float(mb.mean_average_precision(rankings)) == pytest.approx(
        fmean(q["map"] for q in theirs)
    )
