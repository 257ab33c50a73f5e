"""Chapters 07 to 09 still give the right working, and a picture, when their data is changed."""

import pytest
from tests.notebooks.workbook import LESSONS

import metricbook as mb
from metricbook.plots import benchmarks, guardrails, retrieval
from metrictools import refresh


@pytest.fixture
def run(monkeypatch):
    """Run a lesson's code, up to its lab, with some of it replaced. Gives its variables."""

    def run(number, changes):
        (path,) = (path for path in LESSONS if path.name.startswith(number))
        monkeypatch.chdir(path.parent)
        cells = (cell.source for cell in refresh.read(path).cells if cell.cell_type == "code")
        code = "\n".join(cells).partition("_lab()")[0].rpartition("\n")[0]
        for old, new in changes.items():
            assert old in code
            code = code.replace(old, new)
        variables = {}
        exec(code, variables)
        return variables

    return run


@pytest.mark.slow
def test_other_needs_and_more_queries(run, capsys):
    changes = {"length=10, relevant=25": "length=20, relevant=30", "= 50, 20,": "= 100, 10,"}
    lesson = run("08", changes)
    assert lesson["counts"][2] == mb.Confusion(tp=4, fp=16, fn=26)
    assert "X 0.55, MAP of Y 0.55\nX wins 10 of 100, Y wins 90 of 100" in capsys.readouterr().out


@pytest.mark.slow
def test_the_slices_add_up_on_other_rows_at_another_threshold(run):
    changes = {"splitlines()))": "splitlines()))[:400]", "\nthreshold = 0.3": "\nthreshold = 0.5"}
    lesson = run("09", changes)
    share, large, small = (float(lesson[name]) for name in ("share", "large", "small"))
    overall = mb.recall(lesson["counts"](lesson["new"]))
    assert (1 - share) * large + share * small == pytest.approx(float(overall))


def test_a_search_with_nothing_to_find_can_be_drawn():
    nothing = mb.Ranking([0, 0, 0], judged=[])
    assert "IDCG@5 is 0.0000" in retrieval.against_the_ideal(nothing, k=5).alt
    assert "undefined" in benchmarks.area_of_ap(nothing).alt


def test_three_slices_can_be_drawn():
    old, new = (mb.by_slice(mb.recall, [1, 1, 1], p, by=list("abc")) for p in ([1, 1, 0], [1] * 3))
    assert "c (1 positives): 0 → 1" in guardrails.before_and_after(old, new).alt


def test_a_floor_that_is_never_met_can_be_drawn():
    picture = guardrails.chasing_recall(["yes", "no"], [0.2, 0.8], positive="yes", floor=0.9)
    assert "at 0 of the 101 thresholds" in picture.alt
