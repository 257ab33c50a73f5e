"""Chapter 07's working, pictures and lab follow the list when a learner changes it."""

import pytest
from tests.notebooks.changed import lesson_with

import metricbook as mb
from metricbook.labs.retrieval import retrieval_lab

LIST = "[1, 4, 8], length=10, relevant=3"


@pytest.mark.slow
def test_another_list_is_swapped_and_scored():
    text = lesson_with("07", {LIST: "[2, 5], length=20, relevant=2"})
    assert "after P@5 0.400 recall@5 1.000 RR 1.000" in text
    assert "AP of the list: 0.450 PR-AUC of its scores: 0.450" in text
    assert "recall@5 is 1, RR is 0.5, AP is 0.45," in text


@pytest.mark.slow
@pytest.mark.parametrize(("relevant", "recall"), [(3, "0"), (0, "undefined")])
def test_a_list_with_no_hit_runs_to_the_end(relevant, recall):
    text = lesson_with("07", {LIST: f"[], length=10, relevant={relevant}"})
    assert f"P@5 is 0, recall@5 is {recall}," in text


def test_the_lab_keeps_the_grades_of_documents_that_were_not_retrieved():
    lab = retrieval_lab(mb.Ranking([4, 0, 1], judged=[4, 2, 1, 1]))
    ndcg = (4 + 1 / 2) / (4 + 2 / 1.58496 + 1 / 2 + 1 / 2.32193)
    assert "recall@5 is 0.5," in lab.caption
    assert f"nDCG@5 is {ndcg:.4f}" in lab.caption
